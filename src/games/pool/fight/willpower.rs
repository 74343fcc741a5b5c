//! Spending Willpower: one point a round at most.

use super::Fight;
use crate::games::combat::{Lineup, Who, who};
use crate::games::pool::setup::{Spend, Tactics};
use crate::program::{Flag, tell, when};
use crate::text::{Text, text};

impl Fight<'_> {
    pub(super) fn can_spend(&self, spender: Who) -> Flag {
        let state = &self.state;
        state.willpower.get(spender).gt(0)
            & !state.will.braced.get(spender)
            & !state.will.hasty.get(spender)
    }

    /// Spends a point where that is `wanted` and possible, and says where it did.
    pub(super) fn spend(&self, spender: Who, wanted: Flag) -> Flag {
        let (points, spends) =
            (self.state.willpower.get(spender), wanted & self.can_spend(spender));
        when(spends, || self.state.willpower.set(spender, (points - 1).max(0)));
        spends
    }

    /// Points for Defense and Initiative are spent as the round begins.
    pub(super) fn spend_for_the_round(&self) {
        let state = &self.state;
        for (row, group) in self.roster.rows.iter().enumerate() {
            let me = who(row);
            let habits =
                [Spend::Defense, Spend::Initiative].map(|purpose| group.may_spend_on(purpose));
            let may = state.is_in(me) & state.willpower.get(me).gt(0) & habits.contains(&true);
            when(may & self.faces_anyone(me), || {
                let [defense, initiative] = match &group.tactics {
                    Tactics::Best(_) => self.choose_for_the_round(row),
                    Tactics::List(tactics) => {
                        // A tactic's own `willpower` key overrides the habit.
                        let outlook = self.look(me, false);
                        let mut overridden = Flag::FALSE;
                        for tactic in tactics.iter().rev() {
                            let (own, found) = self.aim(group, tactic, &outlook, Flag::FALSE);
                            let taken = found
                                & self.calls_for(tactic, &own)
                                & self.is_possible(tactic.action, &own);
                            overridden =
                                taken.either(tactic.willpower.is_some().into(), overridden);
                        }
                        habits.map(|habit| !overridden & habit)
                    }
                };
                when(self.spend(me, defense | initiative), || {
                    state.will.braced.set(me, defense);
                    state.will.hasty.set(me, initiative);
                    tell!(
                        "  {who} spends Willpower on {note}",
                        who = self.roster.name(me),
                        note = Text::either(
                            defense,
                            text!("spent on" | "Defense"),
                            text!("spent on" | "Initiative")
                        )
                    );
                });
            });
        }
    }
}
