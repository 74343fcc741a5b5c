//! What a trace tells of a fight, and what a player sees when best play has a decision to make.

use super::Fight;
use crate::games::combat::{Lineup, Side, Who, next_after, who};
use crate::games::fight::setup::HP;
use crate::program::{Flag, Num, Topic, Word, fact, tell, when, words};
use crate::text::{Label, Phrase};

const ROUND: Topic = Topic { name: "round", label: Label::new("Round", "Раунд") };
const PARTY: Topic = Topic { name: "party", label: Label::new("Party", "Герои") };
const FOES: Topic = Topic { name: "foes", label: Label::new("Foes", "Противники") };
const TO_ACT: Topic =
    Topic { name: "to act", label: Label::new("To act", "Очередь хода") };
const ATTACK: Topic =
    Topic { name: "attack", label: Label::new("Attack number", "Номер атаки") };

const AND_LATER: Label = Label::new(" or later", " или позже");
const DUE: Label = Label::new(", rounds until it arrives: ", ", раундов до прихода: ");

impl Fight<'_> {
    /// Each plain stat of a row but HP. Those that are the same in every trial are `shown` or not.
    fn stat_words(&self, row: usize, are_fixed_shown: bool) -> Vec<Word> {
        let stats =
            self.spec.stats.iter().zip(&self.stats).zip(&self.roster.rows[row].stats).skip(HP + 1);
        let shown = stats.filter(|((own, _), drawn)| {
            !own.1 && (are_fixed_shown || drawn.ends().0 < drawn.ends().1)
        });
        shown
            .flat_map(|((own, vars), _)| {
                [", ".into(), Phrase::name(&own.0).into(), " ".into(), vars.row(row).get().into()]
            })
            .collect()
    }

    pub(super) fn introduce(&self, row: usize) {
        let me = who(row);
        tell!(
            "{}: {} HP{}",
            "{}: Здоровье {}{}",
            self.roster.name(me),
            self.hp.get(me),
            self.stat_words(row, true)
        );
    }

    pub(super) fn tell_harm(&self, victim: Who, amount: Num, before: Num, left: Num) {
        let name = || self.roster.name(victim);
        when(amount.is(0), || tell!("    {} loses no HP", "    {} не теряет Здоровья", name()));
        when(amount.gt(0), || {
            let fall =
                || Word::either(left.is(0), Label::new(", and is down", ", и он выбывает"), "");
            tell!(
                "    {} takes {}: from {} to {} HP{}",
                "    {} получает урон {}: Здоровье с {} до {}{}",
                name(),
                amount,
                before,
                left,
                fall()
            );
        });
    }

    pub(super) fn tell_ending(&self) {
        let is_beaten = self.standing.of(Side::Party).is(0);
        tell!(Word::either(
            is_beaten,
            Label::new(
                "Nobody of the party is left in the fight.",
                "Никого из героев не осталось в бою."
            ),
            Label::new("The party wins.", "Герои побеждают.")
        ));
    }

    pub(super) fn tell_situation(&self) {
        let last = super::last_round_seen(self.spec);
        if last > 1 {
            let is_last = self.round_seen.get().is(last) & (last < self.spec.max_rounds);
            fact!(ROUND, self.round_seen.get(), Word::If(is_last, vec![AND_LATER.into()]));
        }
        fact!(PARTY, self.list(Side::Party));
        fact!(FOES, self.list(Side::Foes));
        let (mut next, mut this_round, mut order) = (self.turn.actor.get(), Flag::TRUE, Vec::new());
        for listed in self.roster.all() {
            order.push(Word::If(
                this_round,
                vec![if listed > 0 { ", " } else { "" }.into(), self.roster.name(next)],
            ));
            let after = next_after(self, self.place(next)).0;
            this_round &= self.place(after).gt(self.place(next));
            next = after;
        }
        fact!(TO_ACT, order);
        when(self.repeat.made().gt(0), || fact!(ATTACK, self.repeat.made() + 1));
    }

    fn list(&self, side: Side) -> Vec<Word> {
        let mut listed = Flag::FALSE;
        let members = self.roster.side(side).map(|row| {
            let (me, due) = (who(row), self.roll_call.due(who(row)));
            let words = vec![
                Word::either(listed, "; ", ""),
                self.roster.name(me),
                ": ".into(),
                words!("{} HP", "Здоровье {}", self.hp.get(me)),
                self.stat_words(row, false).into(),
                self.referee.tracks_held(row).into(),
                self.referee.uses_left(me).into(),
                Word::If(due.gt(0), vec![DUE.into(), due.into()]),
            ];
            listed |= self.is_listed(me);
            Word::If(self.is_listed(me), words)
        });
        members.collect()
    }
}
