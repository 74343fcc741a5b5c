//! Every manoeuvre, in the order that messages, reports and best play list them.

use super::{Class, Dice, Does, Manoeuvre, Opening, manoeuvres};
use crate::games::combat::Lineup;
use crate::games::pool::fight::Fight;
use crate::games::pool::house::ChargeFells;
use crate::games::pool::setup::{Cover, Stance};
use crate::program::{Flag, when};
use crate::text::text;

const ALWAYS: fn(&Fight, &Opening) -> Flag = |_, _| Flag::TRUE;
const IN_REACH: fn(&Fight, &Opening) -> Flag = |_, at| at.outlook.can_strike();
const IN_SIGHT: fn(&Fight, &Opening) -> Flag = |_, at| at.outlook.can_shoot;

manoeuvres! {
    Attack {
        name: "attack",
        class: Class::Plain, dice: Dice::Usual,
        // Out of reach, it closes in.
        is_possible: ALWAYS,
        does: &[],
    }
    Wait {
        name: "wait",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: ALWAYS,
        does: &[Does::Act(|fight, plan| fight.tell_of(plan.outlook.actor, text!("waits")))],
    }
    AllOut {
        name: "all-out",
        class: Class::Melee { harms: true }, dice: Dice::Own(|numbers| numbers.all_out_dice),
        is_possible: IN_REACH,
        does: &[Does::Take(Stance::AllOut)],
    }
    Evasive {
        name: "evasive",
        class: Class::Melee { harms: true }, dice: Dice::Own(|numbers| numbers.evasive_dice),
        is_possible: IN_REACH,
        does: &[Does::Take(Stance::Evasive)],
    }
    Dodge {
        name: "dodge",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: ALWAYS,
        does: &[
            Does::Take(Stance::Dodge),
            Does::Act(|fight, plan| fight.tell_of(plan.outlook.actor, text!("dodges"))),
        ],
    }
    Charge {
        name: "charge",
        class: Class::Melee { harms: true }, dice: Dice::Usual,
        is_possible: |_, Opening { outlook, is_free, .. }| {
            outlook.nearest.gt(0) & outlook.nearest.le(outlook.run) & *is_free
        },
        does: &[Does::HitOrMiss(|fight, actor, target, hit| {
            fight.fall(actor);
            let fells = hit | (fight.rules.charge_fells == ChargeFells::Always);
            when(fells & fight.state.is_in(target), || fight.fall(target));
        })],
    }
    Push {
        name: "push",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            let state = &fight.state;
            state.advance.set(target, state.advance.get(target) - fight.numbers.push_distance);
            state.cover.set(target, Cover::None as i32);
            fight.release(target);
            fight.tell_effect(target, text!("is pushed back {distance} m", distance = fight.numbers.push_distance));
        })],
    }
    Trip {
        name: "trip",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| fight.fall(target))],
    }
    Clinch {
        name: "clinch",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: |fight, at| {
            at.outlook.can_strike()
                & at.is_free
                & (at.picks_its_target | !fight.state.is_clinched(at.outlook.melee_target))
        },
        does: &[Does::OnHitIf(
            |fight, target| !fight.state.is_clinched(target),
            |fight, actor, target| {
                fight.state.body.clinch.set(actor, target);
                fight.state.body.clinch.set(target, actor);
                fight.tell_effect(target, text!("is held in a clinch"));
            },
        )],
    }
    BreakFree {
        name: "break-free",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: |_, at| !at.is_free,
        does: &[Does::OnHit(|fight, actor, target| {
            fight.release(actor);
            fight.tell_effect(target, text!("is shaken off, and the clinch ends"));
        })],
    }
    Disarm {
        name: "disarm",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: |fight, at| {
            at.outlook.can_strike()
                & (at.picks_its_target | fight.is_armed(at.outlook.melee_target))
        },
        does: &[Does::OnHitIf(
            |fight, target| fight.is_armed(target),
            |fight, _, target| {
                fight.take_in_hand(target, fight.hands(target));
                fight.tell_effect(target, text!("is disarmed"));
            },
        )],
    }
    Daze {
        name: "daze",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.state.body.dazed.set(target, fight.numbers.daze_rounds + 1);
            fight.tell_effect(target, text!("is dazed, and loses its own Defense"));
        })],
    }
    Maim {
        name: "maim",
        class: Class::Melee { harms: false }, dice: Dice::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.state.body.maimed.set(target, true);
            fight.tell_effect(target, text!("is maimed, and slowed"));
        })],
    }
    Shock {
        name: "shock",
        class: Class::Melee { harms: false }, dice: Dice::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.lose_actions(target);
            fight.tell_effect(target, text!("is in shock"));
        })],
    }
    Knockout {
        name: "knockout",
        class: Class::Melee { harms: false }, dice: Dice::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, actor, target| fight.knock_out(actor, target))],
    }
    Finish {
        name: "finish",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: |fight, at| fight.helpless(at.outlook).0,
        does: &[Does::Act(|fight, plan| fight.finish_off(&plan.outlook))],
    }
    MediumBurst {
        name: "medium-burst",
        class: Class::Burst { bullets: |numbers| numbers.medium_burst_bullets },
        dice: Dice::Own(|numbers| numbers.medium_burst_dice),
        is_possible: IN_SIGHT,
        does: &[],
    }
    LongBurst {
        name: "long-burst",
        class: Class::Burst { bullets: |numbers| numbers.long_burst_bullets },
        dice: Dice::Own(|numbers| numbers.long_burst_dice),
        is_possible: IN_SIGHT,
        does: &[Does::ToFurtherTargets(|fight, plan, points| fight.rake(plan, points))],
    }
    CoveringFire {
        name: "covering-fire",
        class: Class::Burst { bullets: |numbers| numbers.covering_fire_bullets },
        dice: Dice::Own(|numbers| numbers.covering_fire_dice),
        is_possible: |_, at| at.outlook.is_in_range(),
        does: &[Does::ToAnArea(|fight, plan, points| {
            fight.lay_down_fire(plan.outlook.actor, points)
        })],
    }
    Aim {
        name: "aim",
        class: Class::NoRoll { needs_gun: true }, dice: Dice::Usual,
        is_possible: |fight, Opening { outlook, .. }| {
            outlook.ranged & fight.state.gun.aim.get(outlook.actor).lt(fight.numbers.aim_turns)
        },
        does: &[Does::Act(|fight, plan| fight.take_aim(&plan.outlook))],
    }
    CalledShot {
        name: "called-shot",
        class: Class::Shot { harms: true }, dice: Dice::Called,
        is_possible: IN_SIGHT,
        // It does what the strike named by its tactic's `effect` does.
        does: &[],
    }
    TakeCover {
        name: "take-cover",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: |fight, at| {
            fight.state.cover.get(at.outlook.actor).lt(fight.cover_nearby(at.outlook.actor))
        },
        does: &[Does::Act(|fight, plan| fight.take_cover(plan.outlook.actor))],
    }
    Reload {
        name: "reload",
        class: Class::NoRoll { needs_gun: true }, dice: Dice::Usual,
        is_possible: |fight, at| {
            fight.state.ammo.get(at.outlook.actor).lt(fight.magazine(at.outlook.arm))
        },
        does: &[Does::Act(|fight, plan| fight.reload(&plan.outlook))],
    }
    Draw {
        name: "draw",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: |fight, at| fight.state.spare.get(at.outlook.actor).ge(0),
        does: &[Does::Act(|fight, plan| fight.draw(plan.outlook.actor))],
    }
    Flee {
        name: "flee",
        class: Class::Test, dice: Dice::Usual,
        is_possible: |_, at| at.is_free,
        does: &[Does::Act(|fight, plan| fight.flee(plan))],
    }
}
