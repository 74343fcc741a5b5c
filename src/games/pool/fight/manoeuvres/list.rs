//! Every manoeuvre, in the order that messages, reports and best play list them.

use super::{Class, Dice, Does, Manoeuvre, Opening, manoeuvres};
use crate::games::combat::Lineup;
use crate::games::pool::fight::Fight;
use crate::games::pool::house::ChargeFells;
use crate::games::pool::setup::{Cover, Stance};
use crate::program::{Flag, when};
use crate::text::{Label, both};

const ALWAYS: fn(&Fight, &Opening) -> Flag = |_, _| Flag::TRUE;
const IN_REACH: fn(&Fight, &Opening) -> Flag = |_, at| at.outlook.can_strike();
const IN_SIGHT: fn(&Fight, &Opening) -> Flag = |_, at| at.outlook.can_shoot;

manoeuvres! {
    Attack {
        name: "attack", russian: "атака",
        class: Class::Plain, dice: Dice::Usual,
        // Out of reach, it closes in.
        is_possible: ALWAYS,
        does: &[],
    }
    Wait {
        name: "wait", russian: "ждать",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: ALWAYS,
        does: &[Does::Act(|fight, plan| fight.tell_of(plan.outlook.actor, Label::new("waits", "ждёт")))],
    }
    AllOut {
        name: "all-out", russian: "ва-банк",
        class: Class::Melee { harms: true }, dice: Dice::Own(|numbers| numbers.all_out_dice),
        is_possible: IN_REACH,
        does: &[Does::Take(Stance::AllOut)],
    }
    Evasive {
        name: "evasive", russian: "от обороны",
        class: Class::Melee { harms: true }, dice: Dice::Own(|numbers| numbers.evasive_dice),
        is_possible: IN_REACH,
        does: &[Does::Take(Stance::Evasive)],
    }
    Dodge {
        name: "dodge", russian: "уворот",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: ALWAYS,
        does: &[
            Does::Take(Stance::Dodge),
            Does::Act(|fight, plan| fight.tell_of(plan.outlook.actor, Label::new("dodges", "уворачивается"))),
        ],
    }
    Charge {
        name: "charge", russian: "с разбега",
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
        name: "push", russian: "толкнуть",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            let state = &fight.state;
            state.advance.set(target, state.advance.get(target) - fight.numbers.push_distance);
            state.cover.set(target, Cover::None as i32);
            fight.release(target);
            fight.tell_effect(target, both!("is pushed back {} m", "отлетает на {} м", fight.numbers.push_distance));
        })],
    }
    Trip {
        name: "trip", russian: "уронить",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| fight.fall(target))],
    }
    Clinch {
        name: "clinch", russian: "клинч",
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
                fight.tell_effect(target, Label::new("is held in a clinch", "попадает в клинч"));
            },
        )],
    }
    BreakFree {
        name: "break-free", russian: "освободиться",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: |_, at| !at.is_free,
        does: &[Does::OnHit(|fight, actor, target| {
            fight.release(actor);
            fight.tell_effect(target, Label::new("is shaken off, and the clinch ends", "теряет хватку, и клинч кончается"));
        })],
    }
    Disarm {
        name: "disarm", russian: "обезоружить",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: |fight, at| {
            at.outlook.can_strike()
                & (at.picks_its_target | fight.is_armed(at.outlook.melee_target))
        },
        does: &[Does::OnHitIf(
            |fight, target| fight.is_armed(target),
            |fight, _, target| {
                fight.take_in_hand(target, fight.hands(target));
                fight.tell_effect(target, Label::new("is disarmed", "теряет оружие"));
            },
        )],
    }
    Daze {
        name: "daze", russian: "ошарашить",
        class: Class::Melee { harms: false }, dice: Dice::Usual,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.state.body.dazed.set(target, fight.numbers.daze_rounds + 1);
            fight.tell_effect(target, Label::new("is dazed, and loses its own Defense", "ошарашен и теряет собственную Защиту"));
        })],
    }
    Maim {
        name: "maim", russian: "травма",
        class: Class::Melee { harms: false }, dice: Dice::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.state.body.maimed.set(target, true);
            fight.tell_effect(target, Label::new("is maimed, and slowed", "получает травму и замедляется"));
        })],
    }
    Shock {
        name: "shock", russian: "шок",
        class: Class::Melee { harms: false }, dice: Dice::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, _, target| {
            fight.lose_actions(target);
            fight.tell_effect(target, Label::new("is in shock", "в шоке"));
        })],
    }
    Knockout {
        name: "knockout", russian: "оглушение",
        class: Class::Melee { harms: false }, dice: Dice::Called,
        is_possible: IN_REACH,
        does: &[Does::OnHit(|fight, actor, target| fight.knock_out(actor, target))],
    }
    Finish {
        name: "finish", russian: "добить",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: |fight, at| fight.helpless(at.outlook).0,
        does: &[Does::Act(|fight, plan| fight.finish_off(&plan.outlook))],
    }
    MediumBurst {
        name: "medium-burst", russian: "средняя очередь",
        class: Class::Burst { bullets: |numbers| numbers.medium_burst_bullets },
        dice: Dice::Own(|numbers| numbers.medium_burst_dice),
        is_possible: IN_SIGHT,
        does: &[],
    }
    LongBurst {
        name: "long-burst", russian: "длинная очередь",
        class: Class::Burst { bullets: |numbers| numbers.long_burst_bullets },
        dice: Dice::Own(|numbers| numbers.long_burst_dice),
        is_possible: IN_SIGHT,
        does: &[Does::ToFurtherTargets(|fight, plan, points| fight.rake(plan, points))],
    }
    CoveringFire {
        name: "covering-fire", russian: "огонь на прикрытие",
        class: Class::Burst { bullets: |numbers| numbers.covering_fire_bullets },
        dice: Dice::Own(|numbers| numbers.covering_fire_dice),
        is_possible: |_, at| at.outlook.is_in_range(),
        does: &[Does::ToAnArea(|fight, plan, points| {
            fight.lay_down_fire(plan.outlook.actor, points)
        })],
    }
    Aim {
        name: "aim", russian: "прицелиться",
        class: Class::NoRoll { needs_gun: true }, dice: Dice::Usual,
        is_possible: |fight, Opening { outlook, .. }| {
            outlook.ranged & fight.state.gun.aim.get(outlook.actor).lt(fight.numbers.aim_turns)
        },
        does: &[Does::Act(|fight, plan| fight.take_aim(&plan.outlook))],
    }
    CalledShot {
        name: "called-shot", russian: "выстрел по цели",
        class: Class::Shot { harms: true }, dice: Dice::Called,
        is_possible: IN_SIGHT,
        // It does what the strike named by its tactic's `effect` does.
        does: &[],
    }
    TakeCover {
        name: "take-cover", russian: "в укрытие",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: |fight, at| {
            fight.state.cover.get(at.outlook.actor).lt(fight.cover_nearby(at.outlook.actor))
        },
        does: &[Does::Act(|fight, plan| fight.take_cover(plan.outlook.actor))],
    }
    Reload {
        name: "reload", russian: "перезарядка",
        class: Class::NoRoll { needs_gun: true }, dice: Dice::Usual,
        is_possible: |fight, at| {
            fight.state.ammo.get(at.outlook.actor).lt(fight.magazine(at.outlook.arm))
        },
        does: &[Does::Act(|fight, plan| fight.reload(&plan.outlook))],
    }
    Draw {
        name: "draw", russian: "выхватить оружие",
        class: Class::NoRoll { needs_gun: false }, dice: Dice::Usual,
        is_possible: |fight, at| fight.state.spare.get(at.outlook.actor).ge(0),
        does: &[Does::Act(|fight, plan| fight.draw(plan.outlook.actor))],
    }
    Flee {
        name: "flee", russian: "бежать",
        class: Class::Test, dice: Dice::Usual,
        is_possible: |_, at| at.is_free,
        does: &[Does::Act(|fight, plan| fight.flee(plan))],
    }
}
