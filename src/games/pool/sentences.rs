//! The game's rulings, as a report says them.

use crate::spec::Ruling;
use crate::text::text;

pub const RULINGS: &[Ruling] = &[
    ("rules.willpower_on_chance", "three-dice", |_| {
        text!(
            "Willpower turns a pool of no dice into a real one: all below 0 is dropped, and then its dice are added."
        )
    }),
    ("rules.willpower_on_chance", "add", |_| {
        text!("Willpower's dice are added to a pool as it stands, even below 0.")
    }),
    ("rules.willpower_on_chance", "chance-dice", |_| {
        text!("On a chance roll, Willpower adds more chance dice.")
    }),
    ("rules.ammunition", "counted", |_| text!("Every bullet is counted.")),
    ("rules.ammunition", "coin", |_| {
        text!("Only a burst can empty a magazine, on the flip of a coin.")
    }),
    ("rules.ammunition", "unlimited", |_| text!("Bullets never run out.")),
    ("rules.charge_fells", "always", |_| text!("A charge fells its target, hit or miss.")),
    ("rules.charge_fells", "on-hit", |_| text!("A charge fells its target only if it hits.")),
    ("rules.defense_point_blank", "false", |_| {
        text!("Defense doesn't count against a shot, even in contact.")
    }),
    ("rules.defense_point_blank", "true", |_| text!("Defense counts against a shot in contact.")),
    ("rules.armour_softens", "false", |_| {
        text!("Armour lessens lethal damage, but doesn't make it superficial.")
    }),
    ("rules.armour_softens", "true", |_| {
        text!("Lethal damage to anyone in armour is superficial.")
    }),
    ("rules.medium_range_factor", "*", |value| {
        text!("Medium range ends at {value} × a weapon's range.", value)
    }),
    ("rules.long_range_factor", "*", |value| {
        text!("Long range ends at {value} × a weapon's range.", value)
    }),
    ("rules.extreme_range_factor", "*", |value| {
        text!("A chance roll reaches {value} × a weapon's range.", value)
    }),
];
