//! The parts of a game, and recording them.

use std::sync::Arc;

use super::recorder::{Recorder, with};
use super::{
    Array, Cancel, Flag, Num, Program, Purpose, Reported, Scorecard, Span, Statistic, Var, VarId,
    purpose, when,
};
use crate::stats::{Meaning, Rank};
use crate::text::{Language, Text};

/// The trial has not ended by the game's own rules.
pub const PLAYING: VarId = 0;
/// The round or turn, from 1. Engines keep it, and stop a trial that would pass the limit.
pub const CLOCK: VarId = 1;
/// Set by the batch roller for the lanes in which the setup starts a new trial.
pub const FRESH: VarId = 2;
/// The step just played finished a round or turn.
pub const TICKED: VarId = 3;

/// A game with everything that a spec fixes about it.
pub trait Rules: Send + Sync {
    /// Declares the state, and then gives the parts in the order of [`Script`]'s methods.
    fn record(&self, script: &mut Script);

    /// The most nodes in a step. A longer one that picks among rows takes minutes to prepare.
    fn longest_step(&self) -> usize {
        300_000
    }

    /// Why the exact engine should not even try, if that is so.
    fn unsolvable(&self) -> Option<Text> {
        None
    }

    /// How a user could make it smaller, in the game's own words, by steps not yet taken.
    fn remedy(&self, _too_large_for: Oversize) -> Option<Text> {
        None
    }

    /// The name of the user's rule that has this number.
    fn rule_name(&self, _rule: usize) -> &str {
        ""
    }

    /// Smaller games whose metrics are this one's between them, for the exact engine to solve
    /// in its place.
    fn pieces(&self) -> Vec<Box<dyn Rules>> {
        Vec::new()
    }

    /// How each of its formulas was read, in words.
    fn readings(&self, _language: Language) -> Vec<String> {
        Vec::new()
    }

    /// Someone's tactics are yet to be searched for. Until they are, it can't be played.
    fn is_smart(&self) -> bool {
        false
    }

    /// For a game with best play, the same game with the default tactics in its place.
    fn without_best_play(&self) -> Option<Box<dyn Rules>> {
        None
    }

    /// The same game, where its one parameter says which entries of these lists count.
    fn with_merged_lists(&self, _lists: &[MergedList]) -> Option<Box<dyn Rules>> {
        None
    }
}

/// A group's priority list that holds several, so that they can share a program.
pub struct MergedList<'a> {
    pub group: &'a str,
    /// For each entry, whether each of the several has it.
    pub entries: Vec<Arc<[bool]>>,
}

/// Why a recording was given up.
#[derive(Clone, Copy, Debug)]
pub enum Abort {
    HugeNumbers,
    LongStep,
    /// By its number for [`super::unrolling`].
    LongRule(usize),
    Cancelled,
}

/// What a cell is too large for.
#[derive(Clone, Copy, Debug)]
pub enum Oversize {
    /// One step, as it is recorded.
    Step,
    Exact,
    BestPlay,
}

/// A game as engines see it.
#[derive(Debug, Default)]
pub struct Recording {
    /// One stage, or for the exact engine one for each [`pause`].
    pub setup: Vec<Program>,
    pub step: Option<Program>,
    /// The step keeps its branches, until it is [flattened](Self::flatten).
    pub(super) has_tape: bool,
    /// The most rounds or turns.
    pub limit: i32,
    pub tidy: Program,
    pub situation: Program,
    pub watch: Program,
    pub watched: Vec<Reported>,
    pub finish: Program,
    pub entries: Vec<Reported>,
    /// What each var can hold between two parts.
    pub spans: Vec<Span>,
    /// For flattening: what each can hold within a step too, and what the rules promise of it.
    pub(super) held: Vec<Span>,
    pub(super) bounds: Vec<Span>,
    pub(super) arrays: Vec<Arc<Array>>,
    pub(super) longest_step: usize,
    pub names: Vec<&'static str>,
    pub counters: Vec<VarId>,
    /// The index of each [`super::Parameter`], and the var that must be given its value.
    pub parameters: Vec<(usize, VarId)>,
    /// The vars that matter after each stage of the setup. The last list holds for every step.
    pub live: Vec<Vec<VarId>>,
}

impl Recording {
    pub fn new(rules: &dyn Rules, purpose: Purpose, cancel: &Cancel) -> Result<Self, Abort> {
        Self::with_room(rules, purpose, None, None, cancel).0
    }

    /// For a sample of about so many trials. The more they are, the longer a step is worth having.
    /// It may lack all but the `metrics`, if those are given, and the unfinished share.
    pub fn for_trials(
        rules: &dyn Rules,
        trials: u64,
        metrics: Option<&[&str]>,
        cancel: &Cancel,
    ) -> Result<Self, Abort> {
        let room = (trials / 4).min(rules.longest_step() as u64 / 3) as usize;
        let record = |room| Self::with_room(rules, Purpose::Sample, room, metrics, cancel);
        match record(Some(room).filter(|&room| room > 2000)) {
            (Err(_), true) => record(None).0,
            (recording, _) => recording,
        }
    }

    /// Also says whether the rules have [taken the room](super::takes_room) for a step.
    fn with_room(
        rules: &dyn Rules,
        purpose: Purpose,
        room: Option<usize>,
        metrics: Option<&[&str]>,
        cancel: &Cancel,
    ) -> (Result<Self, Abort>, bool) {
        with(|recorder| {
            *recorder = Recorder::new(purpose, cancel.clone(), rules.longest_step());
            recorder.room = room;
            recorder.declare("playing", Span::FLAG, -1);
            recorder.declare("clock", Span::of(1), 1);
            recorder.declare("fresh", Span::FLAG, 0);
            recorder.declare("ticked", Span::FLAG, 0);
        });
        let mut script = Script(Self { limit: 1, ..Self::default() }, metrics);
        rules.record(&mut script);
        let (mut recording, recorder) = (script.0, with(std::mem::take));
        if let Some(cause) = recorder.abort {
            return (Err(cause), recorder.has_taken_room);
        }
        recording.spans = recorder.vars.iter().map(|var| var.span).collect();
        recording.names = recorder.vars.iter().map(|var| var.name).collect();
        let counters = recorder.vars.iter().enumerate().filter(|(_, var)| var.is_counter);
        recording.counters = counters.map(|(id, _)| id).collect();
        recording.parameters = recorder.parameters;
        recording.spans[PLAYING] = Span::FLAG;
        recording.spans[FRESH] = Span::FLAG;
        recording.spans[TICKED] = Span::FLAG;
        if recording.has_tape {
            let each = recorder.vars.iter().zip(&recording.spans);
            recording.held = each.map(|(var, span)| var.held.hull(*span)).collect();
            recording.bounds = recorder.vars.iter().map(|var| var.bounds).collect();
            recording.arrays = recorder.arrays.into_iter().map(|state| state.array).collect();
            recording.longest_step = rules.longest_step();
        }
        recording.verify_after("recording");
        recording.prune(purpose);
        (Ok(recording), false)
    }

    /// The column of the finish that best play maximises.
    pub fn objective(&self) -> Option<usize> {
        self.entries.iter().find_map(|entry| match entry.measure {
            Statistic::Chance { column } if entry.name.rank() == Rank::Objective => Some(column),
            _ => None,
        })
    }

    /// Some step asks a player to decide.
    pub fn has_choices(&self) -> bool {
        self.step.as_ref().is_some_and(|step| step.questions().next().is_some())
    }
}

/// With the only metrics that are wanted, unless all are.
pub struct Script<'a>(Recording, Option<&'a [&'a str]>);

impl Script<'_> {
    /// No other metric is wanted, so the rules needn't keep count of any.
    pub fn wants_only(&self, known: &[Meaning]) -> bool {
        let is_known = |name: &&str| known.iter().any(|meaning| meaning.name == *name);
        self.1.is_some_and(|wanted| wanted.iter().all(is_known))
    }

    /// What happens once, as a trial begins. A game of one roll needs no more than this.
    pub fn setup(&mut self, rule: impl FnOnce()) {
        with(|recorder| recorder.in_setup = true);
        rule();
        self.0.setup = with(|recorder| {
            recorder.in_setup = false;
            recorder.end_stage();
            std::mem::take(&mut recorder.stages)
        });
    }

    /// What happens over and over, until it calls [`end_trial`] or has called [`tick`]
    /// `limit` times. It is recorded a few times, until the range of each var is settled.
    pub fn step(&mut self, limit: i32, rule: impl Fn()) {
        self.0.has_tape = purpose() == Purpose::Sample;
        self.turn(limit, rule);
    }

    /// In its place, for a step that will be [watched](Self::watch). That can have no regions, and
    /// so is recorded with no tape, which is quicker.
    pub fn turn(&mut self, limit: i32, rule: impl Fn()) {
        let has_tape = self.0.has_tape;
        self.0.limit = limit;
        with(|recorder| recorder.in_step = true);
        self.0.step = Some(settled(|| {
            let sampling = purpose() == Purpose::Sample;
            with(|recorder| {
                recorder.vars[PLAYING].span = if sampling { Span::FLAG } else { Span::of(-1) };
                recorder.tape = has_tape.then(Default::default);
                recorder.set(TICKED, Flag::FALSE.0);
                let counters =
                    (0..recorder.vars.len()).filter(|&var| recorder.vars[var].is_counter);
                for counter in counters.collect::<Vec<_>>() {
                    if recorder.purpose == Purpose::Solve {
                        recorder.set(counter, Num::ZERO.0);
                    }
                }
            });
            when(Var::<Flag>::at(PLAYING).get(), &rule);
        }));
        with(|recorder| {
            (recorder.in_step, recorder.tape) = (false, None);
            recorder.vars[CLOCK].span = Span { least: 1, most: limit };
        });
    }

    /// Erases what can no longer matter, so that the exact engine sees equal states as equal.
    pub fn tidy(&mut self, rule: impl Fn()) {
        if purpose() == Purpose::Solve {
            self.0.tidy = settled(rule);
        }
    }

    /// Tells what a player sees when best play asks for a decision, with [`super::fact`].
    pub fn situation(&mut self, rule: impl FnOnce()) {
        if purpose() == Purpose::Solve && self.0.has_choices() {
            with(|recorder| recorder.telling = true);
            rule();
            self.0.situation = with(|recorder| recorder.cut(&[]));
        }
    }

    /// What is noted at the start and after each step, which must then be a whole turn.
    /// A distribution counts the trials that have not ended, and a mean counts them all.
    pub fn watch(&mut self, note: impl FnOnce(&mut Scorecard)) {
        (self.0.watch, self.0.watched) = observe(note);
    }

    /// What is noted when the trial is over.
    pub fn finish(&mut self, note: impl FnOnce(&mut Scorecard)) {
        (self.0.finish, self.0.entries) = observe(note);
    }
}

fn observe(note: impl FnOnce(&mut Scorecard)) -> (Program, Vec<Reported>) {
    let mut card = Scorecard::default();
    note(&mut card);
    (with(|recorder| recorder.cut(&card.columns)), card.entries)
}

/// Records `rule` until no var ends up outside the range that it was assumed to start in.
fn settled(rule: impl Fn()) -> Program {
    loop {
        rule();
        let program = with(|recorder| recorder.cut(&[]));
        if !with(|recorder| recorder.abort.is_none() && recorder.widen(&program)) {
            return program;
        }
    }
}

impl Recorder {
    fn end_stage(&mut self) {
        let stage = self.cut(&[]);
        for &(var, value) in &stage.stores {
            self.vars[var].alias = self.as_parameter(&stage, value);
            let state = &mut self.vars[var];
            let before = if self.stages.is_empty() { stage.span(value) } else { state.span };
            state.span = before.hull(stage.span(value));
        }
        self.stages.push(stage);
    }

    /// A var that grows is taken to grow to its bound, so that this ends quickly. Where that would
    /// give it wider lanes, it first gets two chances to stay as it is.
    fn widen(&mut self, program: &Program) -> bool {
        let mut widened = false;
        for &(var, value) in &program.stores {
            self.vars[var].changed = Some(program.span(value));
        }
        for (var, state) in self.vars.iter_mut().enumerate() {
            let Some(stored) = state.changed.take().filter(|_| var > TICKED) else { continue };
            widened |= state.alias.take().is_some() | !state.span.covers(stored);
            if stored.least < state.span.least {
                state.span.least = stored.least.min(state.bounds.least);
            }
            if stored.most > state.span.most {
                let needed = state.span.hull(stored).bytes();
                let waits = needed < state.bounds.bytes() && !state.is_counter && state.growths < 2;
                state.span.most = stored.most.max(if waits { i32::MIN } else { state.bounds.most });
                state.growths += 1;
            }
        }
        widened
    }
}

/// The trial is over once this step is.
pub fn end_trial() {
    Var::<Flag>::at(PLAYING).set(false);
}

/// This step is the last of its round or turn.
pub fn tick() {
    Var::<Flag>::at(TICKED).set(true);
}

/// A point in the setup where the exact engine merges equal states. Only vars survive it.
pub fn pause() {
    with(|recorder| {
        if recorder.purpose == Purpose::Solve && recorder.in_setup && recorder.guards.is_empty() {
            recorder.end_stage();
        }
    });
}
