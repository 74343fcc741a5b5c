//! Turns a game into the code that the batch roller runs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dice::Aid;
use super::growth::without_sure_checks;
use super::hoist::with_dice_first;
use super::probe::Probe;
use crate::engine::machine::{Code, Col, Layout};
use crate::engine::{Failure, Simd};
use crate::lanes::{
    CLOCK, Entry, FRESH, Measure, Op, PLAYING, Program, Purpose, Recording, Ref, Rules, Span,
    TICKED, VarId,
};

/// Short turns are joined up to this many nodes.
const LONGEST_STRIDE: usize = 400;

/// A game, ready to be played any number of times.
pub struct Sampler {
    pub(super) layout: Layout,
    /// Starts a trial in every lane.
    pub(super) setup: Routine,
    pub(super) pace: Pace,
    /// Observes the fresh lanes: those about to be refilled.
    pub(super) finish: Routine,
    /// Observes every lane, for games whose lanes all end together.
    pub(super) finish_all: Option<Routine>,
    pub(super) playing: Col,
    pub(super) fresh: Col,
    pub(super) limit: i32,
    pub(super) entries: Vec<Entry>,
    pub(super) watched: Vec<Entry>,
}

/// How a game goes on after its setup.
pub(super) enum Pace {
    /// It doesn't.
    OneRoll,
    /// Each lane at its own. `refill` starts a trial in the fresh lanes alone.
    Free { step: Routine, refill: Routine },
    /// All lanes in step. `opening` observes what is watched, and `turn` steps and then does.
    /// If a turn is short, `stride` plays this many, so that the state stays in registers.
    Turns { opening: Routine, turn: Routine, stride: Option<(Box<Routine>, usize)> },
}

pub struct Routine {
    pub code: Code,
    /// For each of its rolls.
    pub aids: Vec<Aid>,
    pub probes: Vec<Probe>,
}

impl Sampler {
    pub fn new(rules: &dyn Rules, simd: Simd) -> Result<Self, Failure> {
        let mut game = Recording::new(rules, Purpose::Sample)?;
        if game.has_choices() {
            return Err(Failure::Fault("best play was sent to the batch roller"));
        }
        game.pack_fixed_rows();
        let plays_on = game.step.is_some();
        game.setup[0].stores.retain(|&(var, _)| var != TICKED && (plays_on || var != PLAYING));
        let mut layout = Layout::new(&game.spans, simd);
        let [playing, fresh] = [PLAYING, FRESH].map(|var| layout.var(var));
        let mut routine = |program: &Program, histograms: &[bool]| {
            Routine::new(&mut layout, &with_dice_first(program), histograms, simd)
        };
        let histograms = histograms(&game);
        let pace = match &game.step {
            None => Pace::OneRoll,
            Some(step) if game.watched.is_empty() => Pace::Free {
                step: routine(&with_clock(step, &game), &[]),
                refill: routine(&in_fresh_lanes(&game), &[]),
            },
            Some(step) => {
                let (watch, histograms) = watched(&game);
                let turn = followed_by(whole_turn(step, &game), &watch);
                let (limit, most) = (game.limit as usize, LONGEST_STRIDE / turn.nodes.len());
                let count = limit / limit.div_ceil(most.max(1));
                let stride = (count > 1).then(|| {
                    let turns = (1..count).fold(turn.clone(), |turns, _| followed_by(turns, &turn));
                    (routine(&turns, &histograms.repeat(count)).into(), count)
                });
                let [opening, turn] = [watch, turn].map(|program| routine(&program, &histograms));
                Pace::Turns { opening, turn, stride }
            }
        };
        Ok(Self {
            setup: routine(&game.setup[0], &[]),
            finish_all: (!matches!(pace, Pace::Free { .. }))
                .then(|| routine(&game.finish, &histograms)),
            pace,
            finish: routine(&finished(&game), &histograms),
            layout,
            playing,
            fresh,
            limit: game.limit,
            entries: game.entries,
            watched: game.watched,
        })
    }

    pub(super) fn watch_probes(&self) -> &[Probe] {
        if let Pace::Turns { turn, .. } = &self.pace { &turn.probes } else { &[] }
    }
}

impl Routine {
    pub fn new(layout: &mut Layout, program: &Program, histograms: &[bool], simd: Simd) -> Self {
        let code = layout.compile(program);
        let aids = code.stages.iter().flat_map(|stage| Aid::for_stage(&stage.asks, simd.level()));
        let columns = code.observed.iter().zip(&program.observed).zip(histograms);
        let probes = columns.map(|((&col, &value), &histogram)| {
            let span = program.span(value);
            Probe { col, span, histogram: histogram || span.width() <= 2 }
        });
        Self { aids: aids.collect(), probes: probes.collect(), code }
    }
}

fn in_fresh_lanes(game: &Recording) -> Program {
    let mut program = game.setup[0].clone();
    let fresh = program.append(Op::Load(FRESH), &[], Span::FLAG);
    for index in 0..program.stores.len() {
        let (var, value) = program.stores[index];
        let old = program.append(Op::Load(var), &[], game.spans[var]);
        program.stores[index].1 = program.append(Op::Select, &[fresh, value, old], game.spans[var]);
    }
    program
}

/// The step, and then the clock: a trial that ticks goes on to the next round if there is one.
fn with_clock(step: &Program, game: &Recording) -> Program {
    let mut program = step.clone();
    let [playing, ticked, clock] =
        [PLAYING, TICKED, CLOCK].map(|var| take_store(&mut program, var, game));
    let mut flag = |op, a, b| program.append(op, &[a, b], Span::FLAG);
    let ticked = flag(Op::And, ticked, playing);
    let has_time = flag(Op::Greater, Ref::Const(game.limit), clock);
    let (goes_on, timed_out) =
        (flag(Op::And, has_time, ticked), flag(Op::AndNot, has_time, ticked));
    let playing = flag(Op::AndNot, timed_out, playing);
    let clock = program.append(Op::Sub, &[clock, goes_on], game.spans[CLOCK]);
    program.stores.extend([(PLAYING, playing), (CLOCK, clock)]);
    program
}

/// A step that always ticks, and its clock. The table stops at the last turn.
fn whole_turn(step: &Program, game: &Recording) -> Program {
    let mut program = without_sure_checks(step, game);
    let [playing, clock] = [PLAYING, CLOCK].map(|var| take_store(&mut program, var, game));
    let next = program.append(Op::Sub, &[clock, playing], Span { least: 1, most: game.limit + 1 });
    let clock = program.append(Op::Min, &[next, Ref::Const(game.limit)], game.spans[CLOCK]);
    program.stores.retain(|&(var, _)| var != TICKED);
    program.stores.extend([(PLAYING, playing), (CLOCK, clock)]);
    program
}

fn followed_by(mut first: Program, next: &Program) -> Program {
    let stored: FxHashMap<VarId, Ref> = first.stores.iter().copied().collect();
    let stored_again: FxHashSet<VarId> = next.stores.iter().map(|&(var, _)| var).collect();
    first.stores.retain(|(var, _)| !stored_again.contains(var));
    next.rewritten(first, |program, node| match node.op {
        Op::Load(var) if let Some(&value) = stored.get(&var) => value,
        _ => program.push(node),
    })
}

/// What `var` holds after the program, which no longer stores it.
fn take_store(program: &mut Program, var: VarId, game: &Recording) -> Ref {
    let store = program.stores.iter().position(|&(stored, _)| stored == var);
    let stored = store.map(|index| program.stores.remove(index).1);
    stored.unwrap_or_else(|| program.append(Op::Load(var), &[], game.spans[var]))
}

fn finished(game: &Recording) -> Program {
    let mut program = game.finish.clone();
    let fresh = program.append(Op::Load(FRESH), &[], Span::FLAG);
    program.observed =
        game.finish.observed.iter().map(|&value| masked(&mut program, fresh, value)).collect();
    program
}

/// A column for each watched entry. In a distribution's, the lowest value is one that it can't
/// take, and stands for the trials that have ended.
fn watched(game: &Recording) -> (Program, Vec<bool>) {
    let mut program = game.watch.clone();
    let [seated, playing] =
        [FRESH, PLAYING].map(|var| program.append(Op::Load(var), &[], Span::FLAG));
    let columns = game.watched.iter().map(|entry| match entry.measure {
        Measure::Distribution { column, .. } => {
            let value = game.watch.observed[column];
            let ended = program.span(value).least - 1;
            let span = Span { least: ended, ..program.span(value) };
            (program.append(Op::Select, &[playing, value, Ref::Const(ended)], span), true)
        }
        Measure::Mean { column, .. } => {
            (masked(&mut program, seated, game.watch.observed[column]), false)
        }
        _ => unreachable!("only distributions and means are watched"),
    });
    let (observed, histograms) = columns.unzip();
    (Program { observed, ..program }, histograms)
}

fn masked(program: &mut Program, counted: Ref, value: Ref) -> Ref {
    let span = program.span(value);
    match span.single() {
        Some(only) => Ref::Const(only),
        None => program.append(Op::Select, &[counted, value, Ref::Const(span.least)], span),
    }
}

fn histograms(game: &Recording) -> Vec<bool> {
    let mut wanted = vec![false; game.finish.observed.len()];
    for entry in &game.entries {
        if let Measure::Distribution { column, .. } | Measure::Curve { column, .. } = entry.measure
        {
            wanted[column] = true;
        }
    }
    wanted
}
