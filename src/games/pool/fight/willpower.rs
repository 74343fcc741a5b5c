//! Spending Willpower: one point a round at most.

use super::Fight;
use crate::games::combat::{Arena, Who, who};
use crate::games::pool::setup::Spend;
use crate::program::{Flag, tell, when};

impl Fight<'_> {
    pub(super) fn can_spend(&self, spender: Who) -> Flag {
        self.willpower.get(spender).gt(0)
            & !self.will.braced.get(spender)
            & !self.will.hasty.get(spender)
    }

    /// Spends a point where that is `wanted` and possible, and says where it did.
    pub(super) fn spend(&self, spender: Who, wanted: Flag) -> Flag {
        let (points, spends) = (self.willpower.get(spender), wanted & self.can_spend(spender));
        when(spends, || self.willpower.set(spender, (points - 1).max(0)));
        spends
    }

    /// Points for Defense and Initiative are spent as the round begins.
    pub(super) fn spend_for_the_round(&self) {
        for (row, group) in self.roster.rows.iter().enumerate() {
            let me = who(row);
            let habits =
                [Spend::Defense, Spend::Initiative].map(|purpose| group.may_spend_on(purpose));
            let may = self.is_in(me) & self.willpower.get(me).gt(0) & habits.contains(&true);
            when(may & self.faces_anyone(me), || {
                let [defense, initiative] = match group.plays_best() {
                    true => self.choose_for_the_round(row),
                    false => {
                        // A tactic's `willpower` key overrides the habit.
                        let (outlook, mut overridden) = (self.look(me, false), Flag::FALSE);
                        for tactic in group
                            .tactics
                            .list
                            .iter()
                            .rev()
                            .filter(|tactic| self.spec.slot_of(tactic.action) == 0)
                        {
                            let taken = self.would_take(group, me, &outlook, tactic);
                            overridden =
                                taken.either(tactic.manner.willpower.is_some().into(), overridden);
                        }
                        habits.map(|habit| !overridden & habit)
                    }
                };
                when(self.spend(me, defense | initiative), || {
                    self.will.braced.set(me, defense);
                    self.will.hasty.set(me, initiative);
                    let who = || self.name(me);
                    when(defense, || tell!("  {who} spends Willpower on Defense", who = who()));
                    when(initiative, || {
                        tell!("  {who} spends Willpower on Initiative", who = who())
                    });
                });
            });
        }
    }
}
