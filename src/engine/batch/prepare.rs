//! Turns a game into the code that the batch roller runs.

use super::probe::Probe;
use super::throw::Stairs;
use crate::engine::machine::{AskKind, Code, Col, Layout};
use crate::engine::{Failure, Simd};
use crate::lanes::{
    CLOCK, Entry, FRESH, Measure, Op, PLAYING, Program, Purpose, Recording, Ref, Rules, Span,
    TICKED,
};

/// A game, ready to be played any number of times.
pub struct Sampler {
    pub(super) layout: Layout,
    /// Starts a trial in every lane.
    pub(super) setup: Routine,
    /// Starts one in the fresh lanes alone. None if lanes must keep in step.
    pub(super) refill: Option<Routine>,
    pub(super) step: Option<Routine>,
    pub(super) watch: Routine,
    /// Observes the fresh lanes: those about to be refilled.
    pub(super) finish: Routine,
    /// Observes every lane, for a game of one roll.
    pub(super) finish_all: Option<Routine>,
    pub(super) playing: Col,
    pub(super) fresh: Col,
    /// For the watch: the trial has not ended by the game's own rules.
    pub(super) going: Col,
    pub(super) limit: i32,
    pub(super) entries: Vec<Entry>,
    pub(super) watched: Vec<Entry>,
}

pub struct Routine {
    pub code: Code,
    /// For each of its rolls.
    pub stairs: Vec<Option<Stairs>>,
    pub probes: Vec<Probe>,
}

impl Sampler {
    pub fn new(rules: &dyn Rules, simd: Simd) -> Result<Self, Failure> {
        Self::of(Recording::new(rules, Purpose::Sample)?, simd)
    }

    fn of(mut game: Recording, simd: Simd) -> Result<Self, Failure> {
        let plays_on = game.step.is_some();
        game.setup[0].stores.retain(|&(var, _)| var != TICKED && (plays_on || var != PLAYING));
        if game.has_choices() {
            return Err(Failure::Fault("best play was sent to the batch roller"));
        }
        let mut layout = Layout::new(&game.spans, simd);
        let [playing, fresh, going] = [PLAYING, FRESH, TICKED].map(|var| layout.var(var));
        let mut routine = |program: &Program, histograms: &[bool]| {
            Routine::new(&mut layout, program, histograms, simd)
        };
        let refills = game.step.is_some() && game.watched.is_empty();
        let (watch, watch_histograms) = watched(&game);
        Ok(Self {
            setup: routine(&game.setup[0], &[]),
            refill: refills.then(|| routine(&in_fresh_lanes(&game), &[])),
            step: game.step.as_ref().map(|step| routine(&with_clock(step, &game), &[])),
            watch: routine(&watch, &watch_histograms),
            finish: routine(&finished(&game), &histograms(&game)),
            finish_all: game.step.is_none().then(|| routine(&game.finish, &histograms(&game))),
            layout,
            playing,
            fresh,
            going,
            limit: game.limit,
            entries: game.entries,
            watched: game.watched,
        })
    }
}

impl Routine {
    pub fn new(layout: &mut Layout, program: &Program, histograms: &[bool], simd: Simd) -> Self {
        let code = layout.compile(program);
        let stairs = code.asks().map(|ask| match &ask.kind {
            AskKind::Throw(throws) => Stairs::new(ask, throws, simd.level()),
            _ => None,
        });
        let columns = code.observed.iter().zip(&program.observed).zip(histograms);
        let probes = columns.map(|((&col, &value), &histogram)| {
            let span = program.span(value);
            Probe { col, span, histogram: histogram || span.width() <= 2 }
        });
        Self { stairs: stairs.collect(), probes: probes.collect(), code }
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
    let mut take = |var| {
        let store = program.stores.iter().position(|&(stored, _)| stored == var);
        let stored = store.map(|index| program.stores.remove(index).1);
        stored.unwrap_or_else(|| program.append(Op::Load(var), &[], game.spans[var]))
    };
    let (playing, ticked, clock) = (take(PLAYING), take(TICKED), take(CLOCK));
    let mut flag = |op, a, b| program.append(op, &[a, b], Span::FLAG);
    let ticked = flag(Op::And, ticked, playing);
    let has_time = flag(Op::Greater, Ref::Const(game.limit), clock);
    let (goes_on, timed_out) =
        (flag(Op::And, has_time, ticked), flag(Op::AndNot, has_time, ticked));
    let playing = flag(Op::AndNot, timed_out, playing);
    let clock = program.append(Op::Sub, &[clock, goes_on], game.spans[CLOCK]);
    program.stores.extend([(PLAYING, playing), (CLOCK, clock)]);
    // A trial that ran out of time is still going, as far as the watch is concerned.
    if !game.watched.is_empty() {
        program.stores.push((TICKED, ticked));
    }
    program
}

fn finished(game: &Recording) -> Program {
    let mut program = game.finish.clone();
    let fresh = program.append(Op::Load(FRESH), &[], Span::FLAG);
    program.observed =
        game.finish.observed.iter().map(|&value| masked(&mut program, fresh, value)).collect();
    program
}

/// A column for each watched entry.
fn watched(game: &Recording) -> (Program, Vec<bool>) {
    let mut program = game.watch.clone();
    let [all, going] = [FRESH, TICKED].map(|var| program.append(Op::Load(var), &[], Span::FLAG));
    let columns = game.watched.iter().map(|entry| match entry.measure {
        Measure::Distribution { column, .. } => {
            (masked(&mut program, going, game.watch.observed[column]), true)
        }
        Measure::Mean { column, .. } => {
            (masked(&mut program, all, game.watch.observed[column]), false)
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
