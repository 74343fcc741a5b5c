//! Every status. Each is a field of its group, as in `fight.body.dazed`.

use super::{Status, StatusEffect, statuses};
use crate::games::combat::Lasts;
use crate::games::pool::fight::ground::slowed;
use crate::games::pool::setup::{Action, Spend, Stance};
use crate::program::{Flag, Num};
use crate::text::{Named, text};

statuses! {
    /// What comes of handling a gun.
    pub struct Gun {
        /// Actions spent on a reload that is not finished.
        reloading: Num {
            most: |_, group| group.weapons().map(|weapon| weapon.reload - 1).fold(0, i32::max),
        }
        /// Turns spent aiming.
        aim: Num {
            most: |room, group| i32::from(group.may(Action::Aim)) * room.numbers.aim_turns,
        }
        /// Shots fired from a bipod on one aim.
        aimed_shots: Num {
            most: |room, group| i32::from(group.may(Action::Aim)) * (room.numbers.bipod_shots - 1),
        }
        covering: Flag {
            most: |_, group| group.may(Action::CoveringFire).into(),
            lasts: Lasts::UntilItsTurn,
        }
        /// The points of damage that its covering fire rolled.
        covering_points: Num {
            most: |room, group| i32::from(group.may(Action::CoveringFire)) * room.most_points,
            lasts: Lasts::UntilItsTurn,
        }
        /// Each of its turns sets this anew as it ends.
        flash_blind: Flag {
            changes: &[StatusEffect::Dice(|bearer, dice| {
                dice.chance_if(bearer.has(), text!("blinded by its own shot"))
            })],
        }
    }

    /// How it stands, and what has been done to it.
    pub struct Body {
        stance: Num {
            most: |room, group| {
                let takes = |action: &Action| action.stance().is_some() && group.may(*action);
                let has_any = room.has_stances || Action::ALL.iter().any(takes);
                i32::from(has_any) * (Stance::ALL.len() as i32 - 1)
            },
            lasts: Lasts::UntilItsTurn,
            words: &[text!("all-out"), text!("evasive"), text!("dodging"), text!("running")],
            changes: &[
                StatusEffect::Defense(|bearer, defense| {
                    let evasion = bearer.numbers.evasive_defense;
                    bearer.is_at(Stance::Dodge as i32).select(
                        defense * bearer.numbers.dodge_factor,
                        defense + bearer.is_at(Stance::Evasive as i32).then(evasion),
                    )
                }),
                StatusEffect::NoDefense(|bearer| bearer.is_at(Stance::AllOut as i32)),
            ],
        }
        prone: Flag {}
        /// Each of its turns uses one up.
        lost_actions: Num {
            most: |room, _| room.numbers.fall_rounds + 1,
            words: &[text!("out of action")],
        }
        /// Rounds, counting this one.
        dazed: Num {
            most: |room, _| room.numbers.daze_rounds + 1,
            lasts: Lasts::Rounds,
            words: &[text!("dazed")],
            changes: &[StatusEffect::NoDefense(|bearer| bearer.has())],
        }
        maimed: Flag {
            words: &[text!("maimed")],
            changes: &[StatusEffect::Pace(|bearer, metres| slowed(metres, bearer.has(), bearer.numbers.maim_speed))],
        }
        /// The other's row.
        clinch: Num {
            most: |room, _| room.last_row,
            none: -1,
            words: &[text!("clinched")],
            changes: &[StatusEffect::Pace(|bearer, metres| metres.only_if(!bearer.has()))],
        }
        /// Its ambush has worked, which serves an attack in the first round.
        unseen: Flag {
            most: |_, group| group.ambush.into(),
            lasts: Lasts::Rounds,
        }
    }

    /// What a point of Willpower has bought.
    pub struct Will {
        /// Defense for this round.
        braced: Flag {
            most: |_, group| group.may_spend_on(Spend::Defense).into(),
            lasts: Lasts::Rounds,
        }
        /// Defense, with an action that has no roll.
        guarded: Flag {
            lasts: Lasts::UntilItsTurn,
        }
        /// Initiative for this round.
        hasty: Flag {
            most: |_, group| group.may_spend_on(Spend::Initiative).into(),
            lasts: Lasts::Rounds,
        }
    }
}
