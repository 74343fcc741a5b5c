//! A turn's plan, as the manoeuvres see it.

use super::Fight;
use super::targeting::Outlook;
use crate::games::combat::{BuiltIn, Move, Plan, Who};
use crate::games::pool::setup::{Action, Effect, Group, Manner, PoolFight, Spend};
use crate::program::{Flag, Local};
use crate::text::Named;

pub struct Turn {
    pub outlook: Outlook,
    pub target: Who,
    actions: Vec<Flag>,
    /// It takes an action of the user's.
    is_custom: Flag,
    effects: [Flag; 3],
    /// What it would flee with, for each affinity.
    pub flees_with: [Flag; 3],
    /// It wants to spend a point on this action; and once it acts, it has.
    pub willpower: Flag,
    /// Its shot has blinded it.
    pub flashed: Local<Flag>,
}

impl Turn {
    pub fn is(&self, action: Action) -> Flag {
        self.actions[action as usize]
    }

    pub fn is_any(&self, test: fn(Action) -> bool) -> Flag {
        Flag::any(Action::ALL.iter().filter(|&&action| test(action)).map(|&action| self.is(action)))
    }

    /// It rolls no pool, so Willpower that is spent with it goes on Defense.
    pub fn has_no_roll(&self) -> Flag {
        self.is_any(Action::has_no_roll) | self.is_custom
    }

    /// It takes this action, or a called shot to the same effect.
    pub fn has_effect_of(&self, action: Action) -> Flag {
        effect_of(action).map_or(self.is(action), |effect| self.effects[effect as usize])
    }

    /// Its action is a melee roll, and can be carried out.
    pub fn strikes(&self) -> Flag {
        self.is_any(Action::is_melee)
            | self.is(Action::Attack) & !self.outlook.ranged & self.outlook.can_strike()
    }

    pub fn shoots(&self) -> Flag {
        self.is_any(Action::is_shot) | self.is(Action::Attack) & self.outlook.can_shoot
    }

    fn add(&mut self, action: Action, manner: Manner, taken: Flag) {
        self.actions[action as usize] |= taken;
        self.flees_with[manner.with as usize] |= taken & (action == Action::Flee);
        let called = (action == Action::CalledShot).then_some(manner.effect);
        if let Some(effect) = called.or(effect_of(action)) {
            self.effects[effect as usize] |= taken;
        }
    }

    /// Leaves it only in the trials where it `goes_ahead`.
    pub fn narrow(&mut self, goes_ahead: Flag) {
        let flags = self.actions.iter_mut().chain(&mut self.effects).chain([&mut self.is_custom]);
        flags.for_each(|flag| *flag &= goes_ahead);
    }
}

/// The effect that a called shot can borrow from a strike.
fn effect_of(strike: Action) -> Option<Effect> {
    match strike {
        Action::Maim => Some(Effect::Maim),
        Action::Shock => Some(Effect::Shock),
        Action::Knockout => Some(Effect::Knockout),
        _ => None,
    }
}

impl Fight<'_> {
    pub(super) fn turn_of(&self, plan: &Plan<PoolFight>) -> Turn {
        let has_a_target = |action: Move<Action>| action.built_in().is_none_or(Action::is_attack);
        let mut turn = Turn {
            outlook: plan.outlook,
            target: plan.target(&has_a_target),
            actions: vec![Flag::FALSE; Action::ALL.len()],
            is_custom: plan.takes(&|action| action.custom().is_some()),
            effects: [Flag::FALSE; 3],
            flees_with: [Flag::FALSE; 3],
            willpower: Flag::FALSE,
            flashed: Local::new(false),
        };
        let mut is_overridden = Flag::FALSE;
        for choice in &plan.choices {
            if let Move::BuiltIn(action) = choice.action {
                turn.add(action, choice.manner, choice.taken);
            }
            turn.willpower |= choice.taken & (choice.manner.willpower == Some(true));
            is_overridden |= choice.taken & choice.manner.willpower.is_some();
        }
        let has_habit = |group: &Group| group.spend == Spend::Attack && !group.plays_best();
        let by_habit = self.roster.flag(plan.actor, &has_habit);
        turn.willpower |= by_habit & !is_overridden & (turn.strikes() | turn.shoots());
        self.choose_manner(&mut turn);
        turn.willpower &= !self.repeats();
        turn
    }
}
