//! Turns a game into the code that the batch roller runs.

use super::dice::Aid;
use super::hoist::with_dice_first;
use super::parts::{
    finished, in_all_lanes, in_fresh_lanes, joined, watched, whole_turn, with_clock,
};
use super::probe::Probe;
use crate::engine::machine::{Code, Col, Layout};
use crate::engine::{Failure, Simd};
use crate::lanes::{Entry, FRESH, Measure, PLAYING, Program, Purpose, Recording, Rules, TICKED};

/// The turns of a short game have no more nodes than this between them.
const SHORT_GAME: usize = 800;

/// A game, ready to be played any number of times.
pub struct Sampler {
    pub(super) layout: Layout,
    pub(super) pace: Pace,
    pub(super) playing: Col,
    pub(super) fresh: Col,
    pub(super) limit: i32,
    pub(super) entries: Vec<Entry>,
    pub(super) watched: Vec<Entry>,
}

/// How a game is played. `setup` starts the first trials in the fresh lanes, and `finish`
/// observes the fresh ones.
pub(super) enum Pace {
    /// A short game from start to end, so that its state stays in registers. It observes what
    /// is watched at each turn, and then what is noted at the finish.
    Whole(Routine),
    /// Each lane at its own pace. `refill` starts a trial in the fresh lanes alone.
    Free { setup: Routine, step: Routine, refill: Routine, finish: Routine },
    /// All lanes in step. `opening` observes what is watched, and `turn` steps and then does.
    Turns { setup: Routine, opening: Routine, turn: Routine, finish: Routine },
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
        game.setup[0].stores.retain(|&(var, _)| var != TICKED);
        let mut layout = Layout::new(&game.spans, simd);
        let [playing, fresh] = [PLAYING, FRESH].map(|var| layout.var(var));
        let pace = Pace::new(&game, |program, histograms| {
            Routine::new(&mut layout, &with_dice_first(program), histograms, simd)
        });
        let Recording { limit, entries, watched, .. } = game;
        Ok(Self { layout, pace, playing, fresh, limit, entries, watched })
    }

    /// The turns that are watched, counting the start.
    pub(super) fn watched_turns(&self) -> usize {
        if self.watched.is_empty() { 0 } else { self.limit as usize + 1 }
    }

    /// Those of a watched turn, and those of the finish.
    pub(super) fn probes(&self) -> (&[Probe], &[Probe]) {
        match &self.pace {
            Pace::Whole(Routine { probes, .. }) => {
                let each_turn = self.watched.len();
                (&probes[..each_turn], &probes[each_turn * self.watched_turns()..])
            }
            Pace::Free { finish, .. } => (&[], &finish.probes),
            Pace::Turns { turn, finish, .. } => (&turn.probes, &finish.probes),
        }
    }
}

impl Pace {
    /// `routine` also takes whether each observed column needs a histogram.
    fn new(game: &Recording, mut routine: impl FnMut(&Program, &[bool]) -> Routine) -> Self {
        let (setup, finish, at_end) = (&in_all_lanes(game), finished(game), histograms(game));
        let whole = |parts: &[&Program]| Program { stores: Vec::new(), ..joined(parts) };
        let Some(step) = &game.step else {
            return Self::Whole(routine(&whole(&[setup, &finish]), &at_end));
        };
        if game.watched.is_empty() {
            let [setup, step, refill] = [setup, &with_clock(step, game), &in_fresh_lanes(game)]
                .map(|program| routine(program, &[]));
            return Self::Free { setup, step, refill, finish: routine(&finish, &at_end) };
        }
        let ((watch, each_turn), turns) = (watched(game), game.limit as usize);
        let turn = joined(&[&whole_turn(step, game), &watch]);
        if turns * turn.nodes.len() <= SHORT_GAME {
            let parts = [vec![setup, &watch], vec![&turn; turns], vec![&finish]];
            let histograms = [each_turn.repeat(turns + 1), at_end].concat();
            return Self::Whole(routine(&whole(&parts.concat()), &histograms));
        }
        let [opening, turn] = [watch, turn].map(|program| routine(&program, &each_turn));
        Self::Turns { setup: routine(setup, &[]), opening, turn, finish: routine(&finish, &at_end) }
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
