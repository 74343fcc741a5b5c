//! The user's own actions: whom they can be used on, and taking them. They reach any distance.

use super::Fight;
use super::strike::Blow;
use super::tactics::Plan;
use crate::games::combat::rules::Aim;
use crate::games::combat::{Who, who};
use crate::games::pool::setup::{Group, Quarry, Side, Tactic};
use crate::program::{Flag, when};

impl Fight<'_> {
    pub(super) fn aim_of(&self, action: usize) -> Aim {
        self.spec.book.actions[action].aim
    }

    /// The side that one of `group` uses the action on.
    pub(super) fn side_for(&self, group: &Group, action: usize) -> Side {
        if self.aim_of(action).is_hostile() { group.side.enemy() } else { group.side }
    }

    /// Whether a tactic with an action of the user's could be used on `row`.
    pub(super) fn serves(&self, tactic: &Tactic, actor: Who, row: usize) -> Flag {
        let Some(action) = tactic.own else { return Flag::FALSE };
        let reached = self.referee.is_in_reach(self, self.aim_of(action), actor, row);
        if !reached.is_possible() || !Quarry::admits(tactic.target.as_ref(), self.roster.rows[row])
        {
            return Flag::FALSE;
        }
        reached
            & self.referee.allows(self, action, actor, who(row))
            & self.holds(&tactic.among, actor, who(row))
    }

    /// Whether the plan is an action of the user's with such an aim.
    pub(super) fn takes_own(&self, plan: &Plan, test: fn(Aim) -> bool) -> Flag {
        let taken = plan.own.iter().filter(|(action, ..)| test(self.aim_of(*action)));
        Flag::any(taken.map(|own| own.2))
    }

    pub(super) fn take_own_action(&self, plan: &Plan, blow: &Blow) {
        let actor = plan.outlook.actor;
        for action in 0..self.spec.book.actions.len() {
            let entries = || plan.own.iter().filter(|own| own.0 == action);
            let fits = |row: usize| {
                Flag::any(
                    entries().map(|(_, tactic, taken)| *taken & self.serves(tactic, actor, row)),
                )
            };
            when(plan.takes(action), || {
                let before = self.state.hp.get(plan.target);
                self.referee.act(self, action, actor, plan.target, &fits);
                blow.hit.set(self.state.hp.get(plan.target).lt(before));
            });
        }
    }
}
