//! How a trace ends a scene, and what a player sees when best play has a decision to make.

use super::round::Stage;
use super::{Fight, Out};
use crate::games::combat::rules::Arena;
use crate::games::combat::{Ruleset, Side, who};
use crate::program::{Flag, Topic, fact, tell, when};
use crate::text::{Text, text};

const SCENE: Topic = Topic { name: "scene", label: &text!("Scene") };
const ROUND: Topic = Topic { name: "round", label: &text!("Round") };
const SIDES: [Topic; 2] = [
    Topic { name: "party", label: &text!("Party") },
    Topic { name: "foes", label: &text!("Foes") },
];
const TO_ACT: Topic = Topic { name: "to act", label: &text!("To act") };
const ATTACK: Topic = Topic { name: "attack", label: &text!("Attack number") };
const SPENT: Topic = Topic { name: "spent", label: &text!("Slots spent") };

impl<R: Ruleset> Fight<'_, R> {
    pub(super) fn tell_ending(&self) {
        let (scene, won) = (self.scene.get(), self.is_won());
        let has_fled = |side| {
            Flag::any(self.roster.side(side).map(|row| {
                let was_here = scene.is(self.roster.rows[row].muster.scene) | (side == Side::Party);
                self.is_out(who(row), Out::Fled) & was_here
            }))
        };
        let victories = vec![
            text!("Every foe is down: the party wins."),
            text!("Every foe has fled or is down: the party wins."),
            text!("Every foe is down: the party wins the scene."),
            text!("Every foe has fled or is down: the party wins the scene."),
        ];
        let victory = || has_fled(Side::Foes).count() + scene.lt(self.scenes).then(2);
        when(won, || tell!(Text::one_of(victory(), victories)));
        let escape = text!(
            "The party has fled: nobody of it is left in the fight, and at least one got away."
        );
        let defeat = text!("Nobody of the party is left standing: it loses.");
        when(!won, || tell!(Text::either(has_fled(Side::Party), escape, defeat)));
    }

    pub(super) fn tell_situation(&self) {
        if self.scenes > 1 {
            fact(SCENE, self.scene.get());
        }
        let (round, last) = (self.round_seen.get(), super::last_round_seen(self.spec));
        if last > 1 {
            let is_last = round.is(last) & (last < self.spec.max_rounds);
            fact(ROUND, Text::either(is_last, text!("{round} or later", round), round));
        }
        R::tell_party(self);
        self.tell_side(Side::Foes);
        let is_new = self.schedule.is_at(&|stage, _| stage == Stage::Prepare);
        let (is_new, names) = (is_new & R::decides_for_the_round(self), self.still_to_act());
        fact(TO_ACT, Text::either(is_new, text!("new round: {names}", names), names));
        when(self.repeats(), || fact(ATTACK, self.progress.made.get() + 1));
        let (mut has_any, mut spent) = (Flag::FALSE, Text::EMPTY);
        for (slot, is_spent) in self.spec.book.slots.iter().zip(&self.progress.is_spent) {
            spent += Text::when(is_spent.get(), Text::when(has_any, ", ") + Text::name(slot));
            has_any |= is_spent.get();
        }
        when(has_any, || fact(SPENT, spent));
    }

    /// The fact that lists a side's members.
    pub fn tell_side(&self, side: Side) {
        let (mut has_any, mut members) = (Flag::FALSE, Text::EMPTY);
        for row in self.roster.side(side) {
            let (name, is_listed) = (
                self.name(who(row)),
                self.claim_to_a_turn(who(row)).gt(0) | self.is_out(who(row), Out::Reserve),
            );
            let stats = self.hp_words(row) + self.all_details(row);
            let member = Text::when(has_any, "; ") + text!("{who}: {stats}", who = name, stats);
            members += Text::when(is_listed, member);
            has_any |= is_listed;
        }
        fact(SIDES[side as usize], members);
    }

    pub fn hp_words(&self, row: usize) -> Text {
        text!("{hp} HP", hp = Text::parts(self.hp(who(row)), R::PER_HP))
    }

    /// All that can differ about a row but its HP, each part after a comma.
    pub fn all_details(&self, row: usize) -> Vec<Text> {
        let rounds = self.roll_call.due(who(row));
        let due = text!("arrives in {rounds} {rounds|round|rounds}", rounds);
        let (tracks, uses) =
            (self.referee.tracks_held(row, false), self.referee.uses_left(who(row)));
        let absence = vec![
            detail(self.is_lingering(who(row)), text!("down")),
            self.reserve_words(row),
            detail(rounds.gt(0), due),
        ];
        [R::details(self, row), self.user_stat_words(row, false), tracks, uses, absence].concat()
    }

    /// What a trace says of a row as it is made.
    pub(super) fn introduction(&self, row: usize) -> Text {
        let more = [self.user_stat_words(row, true), self.referee.tracks_held(row, true)];
        R::introduction(self, row) + more.concat() + self.reserve_words(row)
    }

    fn reserve_words(&self, row: usize) -> Text {
        detail(self.is_out(who(row), Out::Reserve), text!("in reserve"))
    }
}

/// A further part of a list, where it `holds`.
pub fn detail(holds: Flag, words: impl Into<Text>) -> Text {
    Text::when(holds, vec![", ".into(), words.into()])
}
