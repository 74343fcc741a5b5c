//! What describes a manoeuvre, and how a turn carries that out. The entries are in [`list`].

mod effects;
mod list;

pub use list::Action;

use super::Fight;
use super::tactics::Plan;
use super::targeting::Outlook;
use crate::games::combat::{Lineup, Who};
use crate::games::pool::house::Numbers;
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Group, Stance};
use crate::program::{Flag, Num, when};
use crate::text::{Named, Text, text};

struct Manoeuvre {
    name: &'static str,
    class: Class,
    dice: Dice,
    is_possible: fn(&Fight, &Opening) -> Flag,
    /// Besides its damage.
    does: &'static [Does],
}

#[derive(Clone, Copy)]
enum Class {
    /// A strike or a shot, as suits the weapon in hand.
    Plain,
    /// With a melee weapon, or else bare hands.
    Melee {
        harms: bool,
    },
    Shot {
        harms: bool,
    },
    /// It needs an automatic weapon, and enough in the magazine.
    Burst {
        bullets: fn(&Numbers) -> i32,
    },
    /// Willpower that is spent with it goes on Defense.
    NoRoll {
        needs_gun: bool,
    },
    /// It makes a roll of its own, which is no attack.
    Test,
}

/// What it adds to the attack roll.
enum Dice {
    Usual,
    Own(fn(&Numbers) -> i32),
    /// The penalty that all called strikes and shots share.
    Called,
}

/// Each function of two combatants takes the attacker and then the target.
#[derive(Clone, Copy)]
enum Does {
    /// Until its next turn.
    Take(Stance),
    /// In place of an attack roll.
    Act(fn(&Fight, &Plan)),
    /// With whether it hit.
    HitOrMiss(fn(&Fight, Who, Who, Flag)),
    /// To a target that is still in.
    OnHit(fn(&Fight, Who, Who)),
    OnHitIf(fn(&Fight, Who) -> Flag, fn(&Fight, Who, Who)),
    /// With the points of a hit, after its first target has taken them.
    ToFurtherTargets(fn(&Fight, &Plan, Num)),
    /// With the points that it rolled, which no one target takes.
    ToAnArea(fn(&Fight, &Plan, Num)),
}

/// What decides whether a manoeuvre is possible.
struct Opening<'a> {
    outlook: &'a Outlook,
    /// It is in no clinch.
    is_free: Flag,
    /// It can go for another target than the outlook's.
    picks_its_target: Flag,
}

/// Declares [`Action`], with a variant for each entry.
macro_rules! manoeuvres {
    ($($action:ident { $($field:ident: $value:expr,)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action,)+
        }

        impl $crate::text::Named for Action {
            const ALL: &'static [Self] = &[$(Self::$action,)+];

            fn name(self) -> &'static str {
                self.manoeuvre().name
            }
        }

        impl Action {
            pub(super) fn manoeuvre(self) -> &'static Manoeuvre {
                static ENTRIES: &[Manoeuvre] = &[$(Manoeuvre { $($field: $value,)+ },)+];
                &ENTRIES[self as usize]
            }
        }
    };
}
use manoeuvres;

impl Action {
    fn class(self) -> Class {
        self.manoeuvre().class
    }

    pub fn is_melee(self) -> bool {
        matches!(self.class(), Class::Melee { .. })
    }

    pub fn is_burst(self) -> bool {
        matches!(self.class(), Class::Burst { .. })
    }

    pub fn is_shot(self) -> bool {
        matches!(self.class(), Class::Shot { .. } | Class::Burst { .. })
    }

    /// It needs a ranged weapon.
    pub fn is_ranged(self) -> bool {
        self.is_shot() || matches!(self.class(), Class::NoRoll { needs_gun: true })
    }

    pub fn is_attack(self) -> bool {
        !matches!(self.class(), Class::NoRoll { .. } | Class::Test)
    }

    /// It is an attack that deals no damage.
    pub fn is_harmless(self) -> bool {
        matches!(self.class(), Class::Melee { harms: false } | Class::Shot { harms: false })
    }

    pub(super) fn has_no_roll(self) -> bool {
        matches!(self.class(), Class::NoRoll { .. })
    }

    pub(super) fn is_test(self) -> bool {
        matches!(self.class(), Class::Test)
    }

    /// For a burst.
    pub fn bullets(self, numbers: &Numbers) -> Option<i32> {
        if let Class::Burst { bullets } = self.class() { Some(bullets(numbers)) } else { None }
    }

    pub(super) fn stance(self) -> Option<Stance> {
        let stance = |does: &Does| if let Does::Take(stance) = *does { Some(stance) } else { None };
        self.manoeuvre().does.iter().find_map(stance)
    }

    pub fn hits_an_area(self) -> bool {
        self.manoeuvre().does.iter().any(|does| matches!(does, Does::ToAnArea(_)))
    }

    /// Its damage can reach others than its target.
    pub(super) fn spreads(self) -> bool {
        let spreads = |does: &Does| matches!(does, Does::ToAnArea(_) | Does::ToFurtherTargets(_));
        self.manoeuvre().does.iter().any(spreads)
    }
}

/// Goes through all that every manoeuvre does. A seed's results depend on the order in which rules
/// are recorded, so that order is kept apart from the one that people see.
fn each_effect(apply: &dyn Fn(Action, Does)) {
    use Action::*;
    const FIRST: [Action; 8] = [Wait, Dodge, Aim, Reload, Draw, TakeCover, Charge, Trip];
    for &action in FIRST.iter().chain(Action::ALL.iter().filter(|own| !FIRST.contains(own))) {
        action.manoeuvre().does.iter().for_each(|&does| apply(action, does));
    }
}

impl Fight<'_> {
    pub(super) fn is_possible(&self, action: Action, outlook: &Outlook) -> Flag {
        let opening = Opening {
            outlook,
            is_free: !self.state.is_clinched(outlook.actor),
            picks_its_target: self.roster.flag(outlook.actor, &Group::plays_best),
        };
        let is_possible = (action.manoeuvre().is_possible)(self, &opening);
        let bullets = action.bullets(self.numbers);
        is_possible & bullets.map_or(Flag::TRUE, |bullets| self.can_fire(bullets, outlook))
    }

    pub(super) fn add_manoeuvre(&self, dice: &mut DicePool, plan: &Plan) {
        let mut called = Some(plan.is_any(|own| matches!(own.manoeuvre().dice, Dice::Called)));
        for &action in Action::ALL {
            match action.manoeuvre().dice {
                Dice::Own(own) => {
                    dice.add(plan.is(action).then(own(self.numbers)), Text::name(action.name()))
                }
                Dice::Called if let Some(called) = called.take() => {
                    dice.add(called.then(self.called_dice(plan)), text!("called"));
                }
                _ => {}
            }
        }
    }

    /// Carries out a plan that makes no attack roll.
    pub(super) fn act_otherwise(&self, plan: &Plan) {
        each_effect(&|action, does| {
            if let Does::Act(act) = does {
                when(plan.is(action), || act(self, plan));
            }
        });
    }

    pub(super) fn hit_area(&self, plan: &Plan, hit: Flag, points: Num) {
        each_effect(&|action, does| {
            if let Does::ToAnArea(effect) = does {
                when(plan.is(action), || effect(self, plan, points.only_if(hit)));
            }
        });
    }

    /// All that follows an attack's damage to its target.
    pub(super) fn follow_through(&self, plan: &Plan, hit: Flag, points: Num) {
        each_effect(&|action, does| {
            if let Does::ToFurtherTargets(effect) = does {
                when(plan.is(action) & hit, || effect(self, plan, points));
            }
        });
        let (actor, target) = (plan.outlook.actor, plan.target);
        let is_in = self.state.is_in(target);
        each_effect(&|action, does| {
            let (applies, effect) = match does {
                Does::HitOrMiss(effect) => {
                    return when(plan.is(action), || effect(self, actor, target, hit));
                }
                Does::OnHit(effect) => (plan.has_effect_of(action) & hit & is_in, effect),
                Does::OnHitIf(test, effect) => {
                    (plan.has_effect_of(action) & test(self, target) & hit & is_in, effect)
                }
                _ => return,
            };
            when(applies, || effect(self, actor, target));
        });
    }
}
