//! What describes a manoeuvre, and how a turn carries that out. The entries are in [`list`].

mod effects;
mod list;

pub use list::Action;

use super::Fight;
use super::targeting::Outlook;
use super::turn::Turn;
use crate::games::combat::{Arena, BuiltIn, Who};
use crate::games::pool::house::Numbers;
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Group, Stance};
use crate::program::{Flag, Num, when};
use crate::text::{Named, Text, text};

struct Manoeuvre {
    class: Class,
    dice: DiceBonus,
    is_possible: fn(&Fight, &Opening) -> Flag,
    /// Besides its damage.
    does: &'static [Does],
}

#[derive(Clone, Copy)]
enum Class {
    /// A strike or a shot, as suits the weapon in hand.
    Plain,
    /// With a melee weapon, or else bare hands.
    Melee { harms: bool },
    /// It needs a ranged weapon.
    Shot,
    /// It needs an automatic weapon, and enough in the magazine.
    Burst { bullets: fn(&Numbers) -> i32 },
    /// Willpower that is spent with it goes on Defense.
    NoRoll { needs_gun: bool },
    /// It makes a roll of its own, which is no attack.
    Test,
}

/// What it adds to the attack roll.
enum DiceBonus {
    Usual,
    Adds(fn(&Numbers) -> i32),
    /// The penalty that all called strikes and shots share.
    Called,
}

/// Each function of two combatants takes the attacker and then the target.
#[derive(Clone, Copy)]
enum Does {
    /// Until its next turn.
    Take(Stance),
    /// In place of an attack roll.
    Act(fn(&Fight, &Turn)),
    /// With whether it hit.
    HitOrMiss(fn(&Fight, Who, Who, Flag)),
    /// To a target that is still in.
    OnHit(fn(&Fight, Who, Who)),
    OnHitIf(fn(&Fight, Who) -> Flag, fn(&Fight, Who, Who)),
    /// With the points of a hit, after its first target has taken them.
    ToFurtherTargets(fn(&Fight, &Turn, Num)),
    /// With the points that it rolled, which no one target takes.
    ToAnArea(fn(&Fight, &Turn, Num)),
}

/// What decides whether a manoeuvre is possible.
struct Opening<'a> {
    outlook: &'a Outlook,
    target: Who,
    /// It is in no clinch.
    is_free: Flag,
    /// It can go for another target than that.
    picks_its_target: Flag,
}

/// Declares [`Action`], with a variant for each entry.
macro_rules! manoeuvres {
    ($($action:ident = $name:literal { $($field:ident: $value:expr,)+ })+) => {
        $crate::text::named! {
            pub enum Action {
                $($action = $name,)+
            }
        }

        pub(super) static ENTRIES: &[Manoeuvre] = &[$(Manoeuvre { $($field: $value,)+ },)+];
    };
}
use manoeuvres;

impl Action {
    fn manoeuvre(self) -> &'static Manoeuvre {
        &list::ENTRIES[self as usize]
    }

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
        matches!(self.class(), Class::Shot | Class::Burst { .. })
    }

    /// It needs a ranged weapon.
    pub fn is_ranged(self) -> bool {
        self.is_shot() || matches!(self.class(), Class::NoRoll { needs_gun: true })
    }

    /// It is an attack that deals no damage.
    pub fn is_harmless(self) -> bool {
        matches!(self.class(), Class::Melee { harms: false })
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

impl BuiltIn for Action {
    fn is_attack(self) -> bool {
        !matches!(self.class(), Class::NoRoll { .. } | Class::Test)
    }

    fn picks_a_foe(self) -> bool {
        self.is_attack() && !self.has_one_target()
    }

    fn has_one_target(self) -> bool {
        matches!(self, Self::BreakFree | Self::Finish)
    }
}

/// Goes through all that every manoeuvre does.
fn each_effect(apply: &dyn Fn(Action, Does)) {
    for &action in Action::ALL {
        action.manoeuvre().does.iter().for_each(|&does| apply(action, does));
    }
}

impl Fight<'_> {
    pub(super) fn is_possible(&self, action: Action, outlook: &Outlook, target: Who) -> Flag {
        let opening = Opening {
            outlook,
            target,
            is_free: !self.is_clinched(outlook.actor),
            picks_its_target: self.roster.flag(outlook.actor, &Group::plays_best),
        };
        let is_possible = (action.manoeuvre().is_possible)(self, &opening);
        let bullets = action.bullets(self.numbers);
        is_possible & bullets.map_or(Flag::TRUE, |bullets| self.can_fire(bullets, outlook))
    }

    pub(super) fn add_manoeuvre(&self, dice: &mut DicePool, turn: &Turn) {
        let mut called =
            Some(turn.is_any(|action| matches!(action.manoeuvre().dice, DiceBonus::Called)));
        for &action in Action::ALL {
            match action.manoeuvre().dice {
                DiceBonus::Adds(amount) => {
                    dice.add_if(turn.is(action), amount(self.numbers), Text::name(action.name()))
                }
                DiceBonus::Called if let Some(called) = called.take() => {
                    dice.add(called.then(self.called_dice(turn)), text!("called"));
                }
                _ => {}
            }
        }
    }

    /// Carries out a turn that makes no attack roll.
    pub(super) fn act_otherwise(&self, turn: &Turn) {
        each_effect(&|action, does| {
            if let Does::Act(act) = does {
                when(turn.is(action), || act(self, turn));
            }
        });
    }

    pub(super) fn hit_area(&self, turn: &Turn, hit: Flag, points: Num) {
        each_effect(&|action, does| {
            if let Does::ToAnArea(effect) = does {
                when(turn.is(action), || effect(self, turn, points.only_if(hit)));
            }
        });
    }

    /// All that follows an attack's damage to its target.
    pub(super) fn follow_through(&self, turn: &Turn, hit: Flag, points: Num) {
        each_effect(&|action, does| {
            if let Does::ToFurtherTargets(effect) = does {
                when(turn.is(action) & hit, || effect(self, turn, points));
            }
        });
        let (actor, target) = (turn.outlook.actor, turn.target);
        let is_in = self.is_in(target);
        each_effect(&|action, does| {
            let (applies, effect) = match does {
                Does::HitOrMiss(effect) => {
                    return when(turn.is(action), || effect(self, actor, target, hit));
                }
                Does::OnHit(effect) => (turn.has_effect_of(action) & hit & is_in, effect),
                Does::OnHitIf(test, effect) => {
                    (turn.has_effect_of(action) & test(self, target) & hit & is_in, effect)
                }
                _ => return,
            };
            when(applies & !self.is_immune(action, target), || effect(self, actor, target));
        });
    }
}
