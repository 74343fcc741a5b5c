//! A round, as a list of stages.
//!
//! The sampler plays all that a turn comes to in one step. The exact engine ends a step before a
//! second stage throws dice, so equal states merge in between, and the ways that each stage can go
//! add up and don't multiply. Each attack of several is a step of its own for the same reason.

use std::ops::Range;

use super::Fight;
use super::order::{Again, TurnOrder};
use crate::games::combat::rules::{Arena, Resets, Trigger};
use crate::games::combat::{Group, Roster, Ruleset, Setup, Side, who};
use crate::program::{
    Flag, Local, Purpose, Var, end_trial, pick, purpose, takes_room, tell, tick, when,
};

/// With more rows, the code for each one's turn would leave the cache.
const MOST_SPREAD: usize = 24;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    /// Between two scenes.
    Rest,
    /// A later scene's order. The first scene's is rolled in the setup.
    FirstRoll,
    FightStart,
    /// Whether anyone is down from the start, where nothing calls for that in each round.
    FirstTest,
    /// Arrivals, and tracks that reset.
    Open,
    RoundStart,
    Reroll,
    /// What the game does once the round's order is known.
    Prepare,
    TurnStart,
    Action,
    TurnEnd,
    RoundEnd,
}

impl Stage {
    fn event(self) -> Option<Trigger> {
        match self {
            Self::Rest => Some(Trigger::Rest),
            Self::FightStart => Some(Trigger::FightStart),
            Self::RoundStart => Some(Trigger::RoundStart),
            Self::TurnStart => Some(Trigger::TurnStart),
            Self::TurnEnd => Some(Trigger::TurnEnd),
            Self::RoundEnd => Some(Trigger::RoundEnd),
            _ => None,
        }
    }
}

/// As much of a stage as is played at once. One that goes through the rows has a part for each.
struct Beat {
    stage: Stage,
    parts: Range<usize>,
    is_last: bool,
}

pub struct Schedule {
    beats: Vec<Beat>,
    /// The index of the next.
    beat: Var,
    /// A step ends before a second roll, and before a decision.
    pub is_staged: bool,
    tests_each_round: bool,
    /// A step has a turn for each row in a listed order, and so knows each time whose it is.
    is_spread_out: bool,
}

impl Schedule {
    /// With only the stages that the spec has a use for.
    pub fn new<R: Ruleset>(spec: &Setup<R>, roster: &Roster<R>, order: &TurnOrder) -> Self {
        use Stage::*;
        let (book, scenes) = (&spec.book, spec.scenes());
        let in_scene = |scene| roster.rows.iter().filter(|group| group.is_in_scene(scene)).count();
        let entrants = (1..=scenes).map(in_scene).max().unwrap_or(0);
        let listeners = |event| listeners(spec, roster, event).len();
        let resets = |moment| book.tracks.iter().any(|track| track.resets == moment);
        let (downfall, has_latecomers) =
            (spec.game.downfall(), roster.anyone(&|group| group.muster.arrives > 1));
        let tests_each_round = downfall.has_formulas() && has_latecomers
            || book.heeds(downfall, &|track| track.resets == Resets::Round);
        let opens = tests_each_round
            || order.again == Again::Once
            || book.has_event(Trigger::RoundEnd)
            || resets(Resets::Round)
            || has_latecomers;
        let stages = [
            (Rest, if scenes > 1 { listeners(Trigger::Rest) } else { 0 }),
            (FirstRoll, if scenes > 1 && order.is_rolled_first { entrants } else { 0 }),
            (FightStart, listeners(Trigger::FightStart)),
            (FirstTest, (downfall.has_formulas() && !tests_each_round).into()),
            (Open, opens.into()),
            (RoundStart, listeners(Trigger::RoundStart)),
            (Reroll, if order.again == Again::Never { 0 } else { entrants }),
            (Prepare, R::prepares(spec).into()),
            (TurnStart, (book.has_event(Trigger::TurnStart) || resets(Resets::Turn)).into()),
            (Action, 1),
            (TurnEnd, book.has_event(Trigger::TurnEnd).into()),
            (RoundEnd, listeners(Trigger::RoundEnd)),
        ];
        let is_staged = spec.has_best_play() || purpose() == Purpose::Solve;
        let mut beats = Vec::new();
        for (stage, parts) in stages {
            let length = if is_staged { 1 } else { parts.max(1) };
            let each = (0..parts).step_by(length).map(|start| start..start + length);
            beats.extend(each.map(|some| Beat { stage, is_last: some.end == parts, parts: some }));
        }
        let beat = Var::new("stage", 0..=beats.len() as i32 - 1, 0);
        let is_even = order.listed.is_some() && scenes == 1 && roster.rows.len() <= MOST_SPREAD;
        let is_spread_out = is_even && !is_staged && takes_room();
        Self { beat, beats, is_staged, tests_each_round, is_spread_out }
    }

    /// The first beat of this stage, or of a later one if it has none.
    fn start_of(&self, stage: Stage) -> usize {
        self.beats.partition_point(|beat| beat.stage < stage)
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.beats.iter().any(|beat| beat.stage == stage)
    }

    /// Whether the next beat is one that is `wanted`, by its stage and whether it begins that.
    pub fn is_at(&self, wanted: &dyn Fn(Stage, bool) -> bool) -> Flag {
        let beats = self.beats.iter().map(|beat| wanted(beat.stage, beat.parts.start == 0).into());
        pick(self.beat.get(), beats)
    }
}

/// The rows that have an ability for an event.
fn listeners<R: Ruleset>(spec: &Setup<R>, roster: &Roster<R>, event: Trigger) -> Vec<usize> {
    let bands = roster.bands.iter().filter(|band| spec.book.group_has(band.index, event));
    let bands = bands.filter(|band| event != Trigger::Rest || band.group.side == Side::Party);
    bands.flat_map(|band| band.rows.clone()).collect()
}

impl<R: Ruleset> Fight<'_, R> {
    pub(super) fn step(&self) {
        let schedule = &self.schedule;
        let [mut has_thrown, mut has_played, mut is_over] = [Flag::FALSE; 3];
        let turn = schedule.start_of(Stage::TurnStart)..schedule.start_of(Stage::RoundEnd);
        for (index, beat) in schedule.beats.iter().enumerate() {
            if schedule.is_spread_out && turn.contains(&index) {
                let is_next = schedule.beat.get().is(index as i32) & (index == turn.start);
                when(is_next, || {
                    self.order.listed.iter().flatten().for_each(|&row| self.play_turn(row, &turn));
                    when(!self.is_either_gone(), || self.go_on_from(turn.end - 1));
                    is_over |= is_next & self.is_either_gone();
                });
                self.note_no_falls();
                continue;
            }
            let decides = self.decides(beat.stage);
            let throws = decides | (schedule.is_staged && self.throws(beat.stage));
            // A player sees all that comes before a decision, so that begins a step.
            let waits = has_thrown & throws | has_played & decides;
            let is_next = schedule.beat.get().is(index as i32) & !waits;
            when(is_next, || {
                let is_done = self.play(beat);
                if beat.stage == Stage::Rest && beat.is_last {
                    return self.begin_next_scene();
                }
                let ends = self.is_either_gone() & beat.is_last;
                when(is_done & !ends, || self.move_on(index));
                is_over |= is_next & ends;
            });
            self.note_no_falls();
            has_thrown |= is_next & throws;
            has_played |= is_next & (beat.stage != Stage::Prepare);
        }
        when(is_over, || self.end_scene());
        self.note_no_falls();
    }

    /// The whole of a row's turn, which has these beats, if it has one.
    fn play_turn(&self, row: usize, beats: &Range<usize>) {
        let (group, me) = (self.roster.rows[row], who(row));
        let slots = if self.spec.has_other_slots(group) { self.spec.book.slots.len() } else { 1 };
        self.give_turn((me, self.place(me)));
        when(self.claim_to_a_turn(me).gt(0), || {
            for beat in &self.schedule.beats[beats.clone()] {
                let times = if beat.stage == Stage::Action {
                    slots + group.muster.attacks as usize - 1
                } else {
                    1
                };
                let is_due = Local::<Flag>::new(true);
                for _ in 0..times {
                    when(is_due.get() & !self.is_either_gone(), || is_due.set(!self.play(beat)));
                    self.note_no_falls();
                }
                self.progress.reset();
            }
        });
    }

    /// The first row's first turn with all that comes before it, and with no turn order.
    pub fn play_one_turn(&self) {
        let is_wanted = |beat: &&Beat| !matches!(beat.stage, Stage::Reroll | Stage::RoundEnd);
        let mut goes_on = Flag::TRUE;
        for beat in self.schedule.beats.iter().filter(is_wanted) {
            when(goes_on, || _ = self.play(beat));
            goes_on = if beat.is_last { !self.is_either_gone() } else { goes_on };
        }
    }

    fn throws(&self, stage: Stage) -> bool {
        match stage {
            Stage::Rest => true,
            _ if let Some(event) = stage.event() => self.spec.book.throws_on(event),
            Stage::Open => self.has_latecomers(),
            _ => !matches!(stage, Stage::FirstTest | Stage::Prepare),
        }
    }

    fn decides(&self, stage: Stage) -> Flag {
        match stage {
            Stage::Prepare => R::decides_for_the_round(self),
            Stage::Action => self.roster.flag(self.actor(), &Group::plays_best),
            _ => Flag::FALSE,
        }
    }

    /// Says where it is done, and has no further action to come.
    fn play(&self, Beat { stage, parts, is_last }: &Beat) -> Flag {
        let (schedule, actor, mut is_done) = (&self.schedule, self.actor(), Flag::TRUE);
        self.is_opening.set(*stage < Stage::Prepare);
        if *stage == schedule.beats[schedule.start_of(Stage::TurnStart)].stage {
            when(!self.has_acted(), || R::begin_turn(self, actor));
        }
        match (stage, stage.event()) {
            (Stage::TurnStart, Some(event)) => {
                let mut goes_on = Flag::TRUE;
                if self.spec.book.tracks.iter().any(|track| track.resets == Resets::Turn) {
                    self.referee.reset_tracks(Resets::Turn, actor);
                    if self.heeds(&|track| track.resets == Resets::Turn) {
                        self.test_out_now(Some(actor));
                        goes_on = !self.is_either_gone();
                    }
                }
                when(goes_on, || self.referee.fire(self, event, actor));
            }
            (Stage::TurnEnd, Some(event)) => self.referee.fire(self, event, actor),
            (_, Some(event)) => self.fire_for_all(event, parts.clone()),
            (Stage::FirstTest, _) => {
                let may_be_new = schedule.has(Stage::FightStart) || self.scenes > 1;
                when(self.begins_down.get() | may_be_new, || {
                    self.test_out_now(None);
                    self.give_turn_to_first();
                });
            }
            (Stage::Open, _) => self.open_round(),
            (Stage::Prepare, _) => R::prepare_round(self),
            (Stage::Action, _) => {
                let may_be_out =
                    self.lingers || self.has_latecomers() || schedule.has(Stage::TurnStart);
                is_done = !self.take_action(actor, self.is_in(actor) | !may_be_out);
            }
            _ => self.roll_anew(parts.clone(), *is_last, *stage == Stage::Reroll),
        }
        self.is_opening.set(false);
        if self.ends_a_turn(*stage) && self.spec.book.tracks.iter().any(|track| track.fades) {
            when(
                is_done & (self.is_in(actor) | self.is_lingering(actor)) & !self.is_either_gone(),
                || {
                    self.referee.fade_tracks(actor);
                    if self.heeds(&|track| track.fades) {
                        self.test_out_now(Some(actor));
                    }
                },
            );
        }
        is_done
    }

    fn ends_a_turn(&self, stage: Stage) -> bool {
        stage == Stage::TurnEnd || stage == Stage::Action && !self.schedule.has(Stage::TurnEnd)
    }

    /// Group by group, and through a group's members in turn order.
    fn fire_for_all(&self, event: Trigger, parts: Range<usize>) {
        let minds_order = self.spec.book.minds_order(event);
        for &row in &listeners(self.spec, &self.roster, event)[parts] {
            let (is_found, member) = match minds_order {
                true => self.call_next_member(row),
                false => (Flag::TRUE, who(row)),
            };
            when(is_found, || self.referee.fire(self, event, member));
        }
    }

    /// From a beat that is done, in a fight that goes on.
    fn move_on(&self, from: usize) {
        if !self.ends_a_turn(self.schedule.beats[from].stage) {
            return self.go_on_from(from);
        }
        let went_round = self.pass_turn();
        self.schedule.beat.set(self.schedule.start_of(Stage::TurnStart) as i32);
        when(went_round, || self.go_on_from(from));
    }

    /// The same where there is no turn to pass.
    fn go_on_from(&self, from: usize) {
        let schedule = &self.schedule;
        let (stage, next) = (schedule.beats[from].stage, schedule.beats.get(from + 1));
        match next.map(|beat| beat.stage) {
            None => self.close_round(),
            Some(Stage::Reroll) if stage != Stage::Reroll => {
                let is_settled = self.order.is_settled.get();
                when(is_settled, || self.move_on(schedule.start_of(Stage::Prepare) - 1));
                when(!is_settled, || self.go_to(from + 1));
            }
            Some(next) => {
                if stage < Stage::Prepare && next >= Stage::Prepare && self.may_lose_the_first()
                    || stage == Stage::Prepare && self.order.has_haste
                {
                    self.give_turn_to_first();
                }
                self.go_to(from + 1);
            }
        }
    }

    /// Between two rounds, the one who was to go first may go down, or an event may take its turn.
    fn may_lose_the_first(&self) -> bool {
        let stages = [Stage::FightStart, Stage::RoundStart, Stage::RoundEnd];
        self.schedule.tests_each_round || stages.iter().any(|&stage| self.schedule.has(stage))
    }

    fn go_to(&self, beat: usize) {
        if beat == self.schedule.start_of(Stage::Open) {
            tell!("Round {round}", round = self.round.get());
        }
        self.schedule.beat.set(beat as i32);
    }

    pub(super) fn begin_at(&self, stage: Stage) {
        self.go_to(self.schedule.start_of(stage));
    }

    /// Whether the actor's turn comes next, and nothing of it has been played.
    pub fn is_between_turns(&self) -> Flag {
        let first = self.schedule.start_of(Stage::TurnStart);
        self.schedule.beat.get().is(first as i32) & !self.has_acted()
    }

    fn open_round(&self) {
        if self.has_latecomers() {
            let arrives = self.roll_call.begin_round();
            for (row, &arrives) in self.roster.all().map(who).zip(&arrives) {
                when(arrives & self.is_in(row), || tell!("  {who} arrives", who = self.name(row)));
            }
            R::welcome(self, &arrives);
        }
        self.roster.all().for_each(|row| self.referee.reset_tracks(Resets::Round, who(row)));
        if self.schedule.tests_each_round {
            self.test_out_now(None);
        }
    }

    fn close_round(&self) {
        let (round, last) = (self.round.get(), self.spec.max_rounds);
        R::end_round(self);
        when(round.is(last), || tell!("Time runs out with the fight unfinished."));
        when(round.lt(last), || tell!("Round {round}", round = round + 1));
        // With one scene the engine's clock is the round, so exact states needn't hold it.
        when(round.is(last) & (self.scenes > 1), end_trial);
        self.round.set((round + 1).min(last));
        self.round_seen.set((self.round_seen.get() + 1).min(super::last_round_seen(self.spec)));
        self.schedule.beat.set(self.schedule.start_of(Stage::Open) as i32);
        tick();
    }
}
