//! Every manoeuvre, in the order that messages, reports and best play list them.

use super::{Class, DiceBonus, Does, Manoeuvre, Opening, manoeuvres};
use crate::games::combat::Arena;
use crate::games::pool::fight::Fight;
use crate::games::pool::house::ChargeFells;
use crate::games::pool::setup::{Cover, Stance};
use crate::program::{Flag, tell, when};

const ALWAYS: fn(&Fight, &Opening) -> Flag = |_, _| Flag::TRUE;
const IN_REACH: fn(&Fight, &Opening) -> Flag = |_, at| at.outlook.can_strike();
const IN_SIGHT: fn(&Fight, &Opening) -> Flag = |_, at| at.outlook.can_shoot;

manoeuvres! {
    Attack = "attack" {
        class: Class::Plain, dice: DiceBonus::Usual,
        // Out of reach, it closes in.
        is_possible: ALWAYS,
        does: &[],
    }
    Wait = "wait" {
        class: Class::NoRoll { needs_gun: false }, dice: DiceBonus::Usual,
        is_possible: ALWAYS,
        does: &[Does::Act(|fight, turn| tell!("  {who} waits", who = fight.name(turn.outlook.actor)))],
    }
    AllOut = "all-out" {
        class: Class::Melee { harms: true }, dice: DiceBonus::Adds(|numbers| numbers.all_out_dice),
        is_possible: IN_REACH,
        does: &[Does::Take(Stance::AllOut)],
    }
    Evasive = "evasive" {
        class: Class::Melee { harms: true }, dice: DiceBonus::Adds(|numbers| numbers.evasive_dice),
        is_possible: IN_REACH,
        does: &[Does::Take(Stance::Evasive)],
    }
    Dodge = "dodge" {
        class: Class::NoRoll { needs_gun: false }, dice: DiceBonus::Usual,
        is_possible: ALWAYS,
        does: &[
            Does::Take(Stance::Dodge),
            Does::Act(|fight, turn| tell!("  {who} dodges", who = fight.name(turn.outlook.actor))),
        ],
    }
    Charge = "charge" {
        class: Class::Melee { harms: true }, dice: DiceBonus::Usual,
        is_possible: |_, Opening { outlook, is_free, .. }| {
            outlook.nearest.gt(0) & outlook.nearest.le(outlook.run) & *is_free
        },
        does: &[Does::HitOrMiss(|fight, actor, target, hit| {
            fight.fall(actor);
            let fells = hit | (fight.rules.charge_fells == ChargeFells::Always);
            let stands_firm = fight.is_immune(Action::Charge, target);
            when(fells & fight.is_in(target) & !stands_firm, || fight.fall(target));
        })],
    }
    Push = "push" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.advance.set(target, fight.advance.get(target) - fight.numbers.push_distance);
            fight.cover.set(target, Cover::None as i32);
            fight.release(target);
            tell!("    {who} is pushed back {distance} m", who = fight.name(target), distance = fight.numbers.push_distance);
        })],
    }
    Trip = "trip" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| fight.fall(target))],
    }
    Clinch = "clinch" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Usual,
        is_possible: |fight, at| {
            at.outlook.can_strike()
                & at.is_free
                & (at.picks_its_target | !fight.is_clinched(at.target))
        },
        does: &[Does::OnHitIf(
            |fight, target| !fight.is_clinched(target),
            |fight, actor, target| {
                fight.body.clinch.set(actor, target);
                fight.body.clinch.set(target, actor);
                tell!("    {who} is held in a clinch", who = fight.name(target));
            },
        )],
    }
    BreakFree = "break-free" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Usual,
        is_possible: |_, at| !at.is_free,
        does: &[Does::OnHit(|fight, actor, target| {
            fight.release(actor);
            tell!("    {who} is shaken off, and the clinch ends", who = fight.name(target));
        })],
    }
    Disarm = "disarm" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Usual,
        is_possible: |fight, at| {
            at.outlook.can_strike()
                & (at.picks_its_target | fight.is_armed(at.target))
        },
        does: &[Does::OnHitIf(
            |fight, target| fight.is_armed(target),
            |fight, _, target| {
                fight.take_in_hand(target, fight.hands(target));
                tell!("    {who} is disarmed", who = fight.name(target));
            },
        )],
    }
    Daze = "daze" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.body.dazed.set(target, fight.numbers.daze_rounds + 1);
            tell!("    {who} is dazed, and loses its own Defense", who = fight.name(target));
        })],
    }
    Maim = "maim" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.body.maimed.set(target, true);
            tell!("    {who} is maimed, and slowed", who = fight.name(target));
        })],
    }
    Shock = "shock" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.lose_actions(target);
            tell!("    {who} is in shock", who = fight.name(target));
        })],
    }
    Knockout = "knockout" {
        class: Class::Melee { harms: false }, dice: DiceBonus::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, actor, target| fight.knock_out(actor, target))],
    }
    Finish = "finish" {
        class: Class::NoRoll { needs_gun: false }, dice: DiceBonus::Usual,
        is_possible: |fight, at| fight.helpless(at.outlook).0,
        does: &[Does::Act(|fight, turn| fight.finish(&turn.outlook))],
    }
    MediumBurst = "medium-burst" {
        class: Class::Burst { bullets: |numbers| numbers.medium_burst_bullets },
        dice: DiceBonus::Adds(|numbers| numbers.medium_burst_dice),
        is_possible: IN_SIGHT,
        does: &[],
    }
    LongBurst = "long-burst" {
        class: Class::Burst { bullets: |numbers| numbers.long_burst_bullets },
        dice: DiceBonus::Adds(|numbers| numbers.long_burst_dice),
        is_possible: IN_SIGHT,
        does: &[Does::ToFurtherTargets(|fight, turn, points| fight.rake(turn, points))],
    }
    CoveringFire = "covering-fire" {
        class: Class::Burst { bullets: |numbers| numbers.covering_fire_bullets },
        dice: DiceBonus::Adds(|numbers| numbers.covering_fire_dice),
        is_possible: |_, at| at.outlook.is_in_range(),
        does: &[Does::ToAnArea(|fight, turn, points| {
            fight.lay_down_fire(turn.outlook.actor, points)
        })],
    }
    Aim = "aim" {
        class: Class::NoRoll { needs_gun: true }, dice: DiceBonus::Usual,
        is_possible: |fight, Opening { outlook, .. }| {
            outlook.ranged & fight.gun.aim.get(outlook.actor).lt(fight.numbers.aim_turns)
        },
        does: &[Does::Act(|fight, turn| fight.take_aim(&turn.outlook))],
    }
    CalledShot = "called-shot" {
        class: Class::Shot, dice: DiceBonus::Called,
        is_possible: IN_SIGHT,
        // It does what the strike named by its tactic's `effect` does.
        does: &[],
    }
    TakeCover = "take-cover" {
        class: Class::NoRoll { needs_gun: false }, dice: DiceBonus::Usual,
        is_possible: |fight, at| {
            fight.cover.get(at.outlook.actor).lt(fight.cover_nearby(at.outlook.actor))
        },
        does: &[Does::Act(|fight, turn| fight.take_cover(turn.outlook.actor))],
    }
    Reload = "reload" {
        class: Class::NoRoll { needs_gun: true }, dice: DiceBonus::Usual,
        is_possible: |fight, at| {
            fight.ammo.get(at.outlook.actor).lt(fight.magazine(at.outlook.arm))
        },
        does: &[Does::Act(|fight, turn| fight.reload(&turn.outlook))],
    }
    Draw = "draw" {
        class: Class::NoRoll { needs_gun: false }, dice: DiceBonus::Usual,
        is_possible: |fight, at| fight.spare.get(at.outlook.actor).ge(0),
        does: &[Does::Act(|fight, turn| fight.draw(turn.outlook.actor))],
    }
    Flee = "flee" {
        class: Class::Test, dice: DiceBonus::Usual,
        is_possible: |_, at| at.is_free,
        does: &[Does::Act(|fight, turn| fight.try_to_flee(turn))],
    }
}
