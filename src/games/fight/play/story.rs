//! What a trace tells of a fight, and what a player sees when best play has a decision to make.

use super::Fight;
use crate::games::combat::{Lineup, Side, Who, next_after, who};
use crate::games::fight::setup::HP;
use crate::program::{Flag, Num, Topic, fact, tell, when};
use crate::text::{Text, text};

const ROUND: Topic = Topic { name: "round", label: &text!("Round") };
const PARTY: Topic = Topic { name: "party", label: &text!("Party") };
const FOES: Topic = Topic { name: "foes", label: &text!("Foes") };
const TO_ACT: Topic = Topic { name: "to act", label: &text!("To act") };
const ATTACK: Topic = Topic { name: "attack", label: &text!("Attack number") };

const AND_LATER: Text = text!(" or later");
const DUE: Text = text!(", rounds until it arrives: ");

impl Fight<'_> {
    /// Each plain stat of a row but HP. Those that are the same in every trial are `shown` or not.
    fn stat_words(&self, row: usize, are_fixed_shown: bool) -> Vec<Text> {
        let stats =
            self.spec.stats.iter().zip(&self.stats).zip(&self.roster.rows[row].stats).skip(HP + 1);
        let shown = stats.filter(|((own, _), drawn)| {
            !own.1 && (are_fixed_shown || drawn.ends().0 < drawn.ends().1)
        });
        shown
            .flat_map(|((own, vars), _)| {
                [", ".into(), Text::name(&own.0), " ".into(), vars.row(row).get().into()]
            })
            .collect()
    }

    pub(super) fn introduce(&self, row: usize) {
        let me = who(row);
        tell!(
            "{who}: {hp} HP{stats}",
            who = self.roster.name(me),
            hp = self.hp.get(me),
            stats = self.stat_words(row, true)
        );
    }

    pub(super) fn tell_harm(&self, victim: Who, amount: Num, before: Num, left: Num) {
        let name = || self.roster.name(victim);
        when(amount.is(0), || tell!("    {name} loses no HP", name = name()));
        when(amount.gt(0), || {
            let fall = || Text::either(left.is(0), text!(", and is down"), "");
            tell!(
                "    {name} takes {amount}: from {before} to {left} HP{fall}",
                name = name(),
                amount,
                before,
                left,
                fall = fall()
            );
        });
    }

    pub(super) fn tell_ending(&self) {
        let is_beaten = self.standing.of(Side::Party).is(0);
        tell!(Text::either(
            is_beaten,
            text!("Nobody of the party is left in the fight."),
            text!("The party wins.")
        ));
    }

    pub(super) fn tell_situation(&self) {
        let last = super::last_round_seen(self.spec);
        if last > 1 {
            let is_last = self.round_seen.get().is(last) & (last < self.spec.max_rounds);
            fact(ROUND, Text::from(self.round_seen.get()) + Text::when(is_last, AND_LATER));
        }
        fact(PARTY, self.list(Side::Party));
        fact(FOES, self.list(Side::Foes));
        let (mut next, mut this_round, mut order) = (self.turn.actor.get(), Flag::TRUE, Vec::new());
        for listed in self.roster.all() {
            order.push(Text::when(
                this_round,
                vec![if listed > 0 { ", " } else { "" }.into(), self.roster.name(next)],
            ));
            let after = next_after(self, self.place(next)).0;
            this_round &= self.place(after).gt(self.place(next));
            next = after;
        }
        fact(TO_ACT, order);
        when(self.repeat.made().gt(0), || fact(ATTACK, self.repeat.made() + 1));
    }

    fn list(&self, side: Side) -> Vec<Text> {
        let mut listed = Flag::FALSE;
        let members = self.roster.side(side).map(|row| {
            let (me, due) = (who(row), self.roll_call.due(who(row)));
            let words = vec![
                Text::either(listed, "; ", ""),
                self.roster.name(me),
                ": ".into(),
                text!("{hp} HP", hp = self.hp.get(me)),
                self.stat_words(row, false).into(),
                self.referee.tracks_held(row).into(),
                self.referee.uses_left(me).into(),
                Text::when(due.gt(0), vec![DUE, due.into()]),
            ];
            listed |= self.is_listed(me);
            Text::when(self.is_listed(me), words)
        });
        members.collect()
    }
}
