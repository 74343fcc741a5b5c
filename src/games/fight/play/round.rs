//! A round, as a list of stages.
//!
//! The sampler plays all that a turn comes to in one step. The exact engine ends a step before a
//! second stage throws dice, so equal states merge in between, and the ways that each stage can go
//! add up and don't multiply. Each attack of several is a step of its own for the same reason.

use super::{Fight, Roster};
use crate::games::combat::rules::Event;
use crate::games::combat::{Lineup, who};
use crate::games::fight::setup::Setup;
use crate::program::{Flag, Local, Purpose, purpose, tell, tick, when};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// An event for everyone, as it comes to this row. It says whether that is the last.
    Everyone(Event, usize, bool),
    /// Arrivals, and tracks that reset.
    Open,
    /// This row takes its place in the round's order.
    Place(usize),
    TurnStart,
    Action,
    TurnEnd,
}

impl Stage {
    /// Those that the spec has a use for.
    pub fn all(spec: &Setup, roster: &Roster) -> Vec<Self> {
        let book = &spec.book;
        let everyone = |event| -> Vec<Self> {
            let rows: Vec<_> =
                roster.all().filter(|&row| book.group_has(&roster.rows[row].name, event)).collect();
            rows.iter().map(|row| Self::Everyone(event, *row, rows.last() == Some(row))).collect()
        };
        let places = roster.all().filter(|_| spec.reorders).map(Self::Place);
        let opening: Vec<Self> = places.chain(everyone(Event::RoundStart)).collect();
        let opens = !opening.is_empty()
            || spec.out.is_some()
            || book.tracks.iter().any(|track| track.resets)
            || roster.anyone(&|group| group.muster.arrives > 1);
        let mut stages = everyone(Event::FightStart);
        stages.extend(opens.then_some(Self::Open).into_iter().chain(opening));
        stages.extend(book.has_event(Event::TurnStart).then_some(Self::TurnStart));
        stages.push(Self::Action);
        stages.extend(book.has_event(Event::TurnEnd).then_some(Self::TurnEnd));
        stages.extend(everyone(Event::RoundEnd));
        stages
    }

    fn is_of_a_turn(&self) -> bool {
        matches!(self, Self::TurnStart | Self::Action | Self::TurnEnd)
    }

    fn throws(self, spec: &Setup) -> bool {
        match self {
            Self::Everyone(event, ..) => spec.book.throws_on(event),
            Self::Open => false,
            Self::Place(_) | Self::Action => true,
            Self::TurnStart => spec.book.throws_on(Event::TurnStart),
            Self::TurnEnd => spec.book.throws_on(Event::TurnEnd),
        }
    }
}

impl Fight<'_> {
    pub(super) fn step(&self) {
        // A player sees all that comes before a decision, so that begins a step.
        let has_player = self.spec.has_best_play();
        let is_staged = has_player || purpose() == Purpose::Solve;
        let has_thrown = Local::<Flag>::new(false);
        for (index, &stage) in (0..).zip(&self.stages) {
            let waits = is_staged && stage.throws(self.spec);
            when(self.stage.get().is(index) & !(has_thrown.get() & waits), || {
                self.play(index, stage);
                if waits || has_player {
                    has_thrown.set(true);
                }
            });
        }
    }

    pub(super) fn first_stage(&self, wanted: &dyn Fn(&Stage) -> bool) -> Option<i32> {
        self.stages.iter().position(wanted).map(|index| index as i32)
    }

    /// Plays a stage, and moves on from it unless the fight is over.
    fn play(&self, index: i32, stage: Stage) {
        let (actor, referee) = (self.turn.actor.get(), &self.referee);
        if stage.is_of_a_turn() && !self.stages.contains(&Stage::Open) {
            when(self.turn.begins_round.get(), || tell!("Round {round}", round = self.round.get()));
            self.turn.begins_round.set(false);
        }
        let mut is_done = Flag::TRUE;
        match stage {
            Stage::Everyone(event, row, is_last) => {
                referee.fire(self, event, who(row));
                if !is_last {
                    return self.stage.set(index + 1);
                }
            }
            Stage::Open => self.open_round(),
            Stage::Place(row) => self.take_place_anew(row),
            Stage::TurnStart => referee.fire(self, Event::TurnStart, actor),
            Stage::Action => is_done = !self.take_action(actor),
            Stage::TurnEnd => referee.fire(self, Event::TurnEnd, actor),
        }
        let next = self.stages.get(index as usize + 1);
        let ends_turn = stage.is_of_a_turn() && !next.is_some_and(Stage::is_of_a_turn);
        if ends_turn && self.spec.book.tracks.iter().any(|track| track.fades) {
            when(is_done & self.is_in(actor) & !self.standing.is_either_gone(), || {
                referee.fade_tracks(actor);
                self.test_out_now(Some(actor));
            });
        }
        self.end_if_over();
        when(is_done & !self.standing.is_either_gone(), || {
            let move_on =
                || if next.is_some() { self.stage.set(index + 1) } else { self.close_round() };
            if !ends_turn {
                return move_on();
            }
            let went_round = self.turn.pass(self);
            self.stage.set(self.first_stage(&Stage::is_of_a_turn).expect("there is an action"));
            when(went_round, move_on);
        });
    }

    fn open_round(&self) {
        tell!("Round {round}", round = self.round.get());
        for (row, arrives) in self.roll_call.begin_round().into_iter().enumerate() {
            when(arrives & self.is_in(who(row)), || {
                tell!("  {who} arrives", who = self.roster.name(who(row)))
            });
        }
        self.referee.reset_tracks();
        self.test_out_now(None);
    }

    fn close_round(&self) {
        let last = self.spec.max_rounds;
        when(self.round.get().is(last), || tell!("Time runs out with the fight unfinished."));
        self.round.set((self.round.get() + 1).min(last));
        self.round_seen.set((self.round_seen.get() + 1).min(super::last_round_seen(self.spec)));
        if self.spec.reorders {
            self.drop_order();
        }
        let is_once = |stage: &Stage| matches!(stage, Stage::Everyone(Event::FightStart, ..));
        self.stage.set(self.first_stage(&|stage| !is_once(stage)).expect("there is an action"));
        tick();
    }
}
