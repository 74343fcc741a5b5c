//! Turns a game into the code that the batch roller runs.

use super::defer::with_work_deferred;
use super::hoist::{with_dice_first, with_dice_for_all};
use super::lobby::{LobbyColumns, constant_part};
use super::observe::Observed;
use super::parts::{
    finished, in_all_lanes, in_fresh_lanes, joined, watched, whole_turn, with_clock,
};
use super::rarity::flatten;
use super::roller::RollPlan;
use crate::engine::{Failure, Task};
use crate::machine::{Col, MachineCode, MemoryMap, Simd};
use crate::program::{FRESH, PLAYING, Program, Recording, Reported, Rules, Statistic, TICKED};
use crate::stats::Ending;
use crate::text::text;

/// The turns of a short game have no more nodes than this between them.
const SHORT_GAME: usize = 800;

/// A game, ready to be played any number of times.
pub struct Sampler {
    pub(super) layout: MemoryMap,
    pub(super) schedule: PartOrder,
    pub(super) lobby: Option<LobbyColumns>,
    pub(super) playing: Col,
    pub(super) fresh: Col,
    /// The index of each parameter, and its column.
    pub(super) parameters: Vec<(usize, Col)>,
    pub(super) limit: i32,
    pub(super) entries: Vec<Reported>,
    pub(super) watched: Vec<Reported>,
}

/// How a game is played. `setup` starts the first trials in the fresh lanes, and `finish`
/// observes the fresh ones.
pub(super) enum PartOrder {
    /// A short game from start to end, so that its state stays in registers. It observes what
    /// is watched at each turn, and then what is noted at the finish. Idle lanes may hold anything.
    Whole(CompiledPart),
    /// Each lane at its own pace. `refill` starts a trial in the fresh lanes alone, or with a
    /// [lobby](Sampler::lobby) gives them what is the same in every trial.
    Free { setup: CompiledPart, step: CompiledPart, refill: CompiledPart, finish: CompiledPart },
    /// All lanes in step. `opening` observes what is watched, and `turn` steps and then does.
    Turns { setup: CompiledPart, opening: CompiledPart, turn: CompiledPart, finish: CompiledPart },
}

pub struct CompiledPart {
    pub code: MachineCode,
    /// For each of its rolls.
    pub plans: Vec<RollPlan>,
    pub observed: Vec<Observed>,
}

impl Sampler {
    /// For about so many trials in all.
    pub fn new(rules: &dyn Rules, trials: u64, task: Task) -> Result<Self, Failure> {
        Failure::unless_searched(rules)?;
        Self::compile(Recording::for_trials(rules, trials, None, task.cancel())?, task)
    }

    /// Fails as [`Self::new`] would, and compiles nothing.
    pub fn admit(rules: &dyn Rules, trials: u64, task: Task) -> Result<(), Failure> {
        let mut game = Recording::for_trials(rules, trials, None, task.cancel())?;
        Ok(flatten(&mut game, task.cancel())?)
    }

    /// One that plays faster, since its outcomes have only these metrics and the unfinished share.
    pub fn for_metrics(
        rules: &dyn Rules,
        metrics: &[&str],
        trials: u64,
        task: Task,
    ) -> Result<Self, Failure> {
        Failure::unless_searched(rules)?;
        let game = Recording::for_trials(rules, trials, Some(metrics), task.cancel())?;
        let mut names = game.entries.iter().map(|entry| &entry.name);
        let open = names.find(|name| name.ending() == Some(Ending::Open)).cloned();
        Self::compile(game.narrowed(&[metrics, open.as_deref().as_slice()].concat()), task)
    }

    fn compile(mut game: Recording, task: Task) -> Result<Self, Failure> {
        if game.has_choices() {
            return Err(Failure::Fault(text!("best play was sent to the batch roller")));
        }
        flatten(&mut game, task.cancel())?;
        Ok(Self::of_flattened(game, task.simd))
    }

    pub(super) fn of_flattened(mut game: Recording, simd: Simd) -> Self {
        game.pack_fixed_rows();
        game.setup[0].stores.retain(|&(var, _)| var != TICKED);
        let mut layout = MemoryMap::new(&game.spans, simd).with_arrays_of(game.step.as_ref());
        let [playing, fresh] = [PLAYING, FRESH].map(|var| layout.var(var));
        let lobby = LobbyColumns::new(&game, &mut layout);
        let schedule = PartOrder::new(&game, lobby.is_some(), |program, histograms, is_step| {
            game.verify_part(program, "scheduling");
            let program = rewritten(program, is_step);
            game.verify_part(&program, "rewriting");
            CompiledPart::new(&mut layout, &program, histograms, is_step, simd)
        });
        let parameters =
            game.parameters.iter().map(|&(index, var)| (index, layout.var(var))).collect();
        let Recording { limit, entries, watched, .. } = game;
        Self { layout, schedule, lobby, playing, fresh, parameters, limit, entries, watched }
    }

    /// Roughly how many operations it holds.
    pub fn size(&self) -> usize {
        let routines = match &self.schedule {
            PartOrder::Whole(whole) => vec![whole],
            PartOrder::Free { setup, step, refill, finish } => vec![setup, step, refill, finish],
            PartOrder::Turns { setup, opening, turn, finish } => vec![setup, opening, turn, finish],
        };
        routines.iter().map(|routine| routine.code.cost()).sum()
    }

    /// The turns that are watched, counting the start.
    pub(super) fn watched_turns(&self) -> usize {
        if self.watched.is_empty() { 0 } else { self.limit as usize + 1 }
    }

    /// Those of a watched turn, and those of the finish.
    pub(super) fn observed(&self) -> (&[Observed], &[Observed]) {
        match &self.schedule {
            PartOrder::Whole(CompiledPart { observed, .. }) => {
                let each_turn = self.watched.len();
                (&observed[..each_turn], &observed[each_turn * self.watched_turns()..])
            }
            PartOrder::Free { finish, .. } => (&[], &finish.observed),
            PartOrder::Turns { turn, finish, .. } => (&turn.observed, &finish.observed),
        }
    }
}

impl PartOrder {
    /// `compile` also takes whether each observed column needs a histogram, and whether the
    /// program is the step of lanes that go at their own pace.
    fn new(
        game: &Recording,
        has_lobby: bool,
        mut compile: impl FnMut(&Program, &[bool], bool) -> CompiledPart,
    ) -> Self {
        let unwatched = game.step.as_ref().filter(|_| game.watched.is_empty());
        let free_step = unwatched.map(|step| compile(&with_clock(step, game), &[], true));
        let mut routine =
            |program: &Program, histograms: &[bool]| compile(program, histograms, false);
        let (setup, finish, at_end) = (&in_all_lanes(game), finished(game), histograms(game));
        let whole = |parts: &[&Program]| Program { stores: Vec::new(), ..joined(parts) };
        let Some(step) = &game.step else {
            return Self::Whole(routine(&whole(&[setup, &game.finish]), &at_end));
        };
        if let Some(step) = free_step {
            let refill = if has_lobby { &constant_part(&game.setup[0]) } else { &game.setup[0] };
            let [setup, refill] =
                [setup, &in_fresh_lanes(refill, game)].map(|program| routine(program, &[]));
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

impl CompiledPart {
    pub fn new(
        layout: &mut MemoryMap,
        program: &Program,
        histograms: &[bool],
        is_step: bool,
        simd: Simd,
    ) -> Self {
        let code = if is_step { layout.compile_step(program) } else { layout.compile(program) };
        let plans = RollPlan::for_each(&code, simd.level());
        let columns = code.observed.iter().zip(&program.observed).zip(histograms);
        let observed = columns.map(|((&col, &value), &histogram)| {
            let span = program.span(value);
            Observed { col, span, histogram: histogram || span.width() <= 2 }
        });
        Self { plans, observed: observed.collect(), code }
    }
}

/// The same work, in the form that the machine does fastest.
pub fn rewritten(program: &Program, is_step: bool) -> Program {
    if is_step { with_dice_for_all(program) } else { with_work_deferred(with_dice_first(program)) }
}

fn histograms(game: &Recording) -> Vec<bool> {
    let mut wanted = vec![false; game.finish.observed.len()];
    for entry in &game.entries {
        if let Statistic::Distribution { column, .. } | Statistic::Curve { column, .. } =
            entry.measure
        {
            wanted[column] = true;
        }
    }
    wanted
}
