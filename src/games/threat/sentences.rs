//! The game's rulings, as a report says them.

use crate::spec::Ruling;
use crate::text::text;

pub const RULINGS: &[Ruling] = &[
    ("rules.bonus", "adds", |_| text!("A bonus is added to the roll.")),
    ("rules.bonus", "widens", |_| text!("A bonus helps only to reach a confident success.")),
    ("rules.trouble_bonus", "adds", |_| text!("A bonus is added to a roll for trouble.")),
    ("rules.trouble_bonus", "widens", |_| {
        text!("On a roll for trouble, a bonus helps only to reach a confident success.")
    }),
    ("rules.fumble", "overrides", |_| {
        text!("A roll below threat is a fumble, even if it beats the difficulty.")
    }),
    ("rules.fumble", "failures-only", |_| text!("A roll above the difficulty is never a fumble.")),
    ("rules.trouble_resets", "false", |_| text!("Threat stays as it is after trouble does harm.")),
    ("rules.trouble_resets", "true", |_| text!("Threat returns to 0 after trouble does harm.")),
    ("rules.fumble_harm", "true", |_| text!("A fumbled action also draws an ordinary harm.")),
    ("rules.fumble_harm", "false", |_| text!("A fumbled action draws no harm.")),
];
