//! Everything under `[rules]`: the book's numbers, the assumed ones, and the switches.

use super::events::Events;
use super::setup::Action;
use crate::dice::Dice;
use crate::spec::rule_numbers;
use crate::text::named;

/// How a d20 is read, in every kind of experiment.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckRules {
    pub numbers: CheckNumbers,
    pub bonus: Bonus,
    pub trouble_bonus: Bonus,
    pub fumble: Fumble,
}

named! {
    /// What a roll's bonus counts for.
    pub enum Bonus {
        Adds = "adds",
        /// Only for reaching a confident success.
        Widens = "widens",
    }
}

named! {
    /// What a roll below threat does to a roll above the difficulty.
    pub enum Fumble {
        Overrides = "overrides",
        FailuresOnly = "failures-only",
    }
}

rule_numbers! {
    pub struct CheckNumbers {
        die: "die" = 20 in 1..=100, Book, "Sides of the die, for checks, trouble and each turn's danger";
        confident: "confident" = 20 in 1..=200, Book, "The lowest result that is a confident success, or escapes trouble";
        danger: "danger" = 23 in 0..=200, Book, "A turn's danger is this minus the die";
        max_risk: "max_risk" = 5 in 0..=20, Book, "The most risk or caution on one roll";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MissionRules {
    pub checks: CheckRules,
    pub events: Events,
    pub numbers: Numbers,
    /// In the order of [`Action`].
    pub actions: Vec<ActionNumbers>,
    /// Weights, in the order of [`Harm`] and of [`SevereHarm`].
    pub harm: Vec<u64>,
    pub severe_harm: Vec<u64>,
    pub trouble_resets: bool,
    pub fumble_harm: bool,
    /// A death depresses the soldiers who see it.
    pub morale: bool,
    /// Civilians rule out grenades and support.
    pub spare_civilians: bool,
}

impl MissionRules {
    pub fn of(&self, action: Action) -> &ActionNumbers {
        &self.actions[action as usize]
    }
}

/// What an action costs and deals.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionNumbers {
    pub rounds: i32,
    pub damage: Dice,
    /// A confident success multiplies the damage by this.
    pub confident_factor: i32,
}

named! {
    pub enum Harm {
        Wound = "wound",
        Noticed = "noticed",
        Jam = "jam",
        Burning = "burning",
        WeaponLost = "weapon-lost",
        RadioDetuned = "radio-detuned",
        EngineStalled = "engine-stalled",
        WheelsDamaged = "wheels-damaged",
        LostInTheCity = "lost-in-the-city",
    }
}

named! {
    pub enum SevereHarm {
        Death = "death",
        HeavyWound = "heavy-wound",
        Detonation = "detonation",
    }
}

rule_numbers! {
    pub struct Numbers {
        braced_bonus: "braced_bonus" = 1 in 0..=50, Book, "Bonus for shooting braced";
        confident_grenade_damage: "confident_grenade_damage" = 20 in 0..=10_000, Book, "Damage that a confident throw of a grenade adds";
        overheat_threat: "overheat_threat" = 1 in 0..=100, Book, "Threat that a burst from an AK-74 adds";
        suppress_relief: "suppress_relief" = 1 in 0..=100, Book, "Threat that suppression removes";
        confident_suppress_relief: "confident_suppress_relief" = 3 in 0..=100, Book, "Threat that confident suppression removes";
        scare_relief: "scare_relief" = 1 in 0..=100, Book, "Threat that scaring removes";
        confident_scare_relief: "confident_scare_relief" = 3 in 0..=100, Book, "Threat that confident scaring removes";
        rally_relief: "rally_relief" = 3 in 0..=100, Book, "Threat that a rally removes";
        encourage_relief: "encourage_relief" = 2 in 0..=100, Book, "Threat that encouragement removes";

        pressure_divisor: "pressure_divisor" = 3 in 1..=1000, Assumed, "Enemy pressure that gives one standing soldier a point of threat";
        open_threat: "open_threat" = 1 in 0..=100, Assumed, "Threat for a turn in the open";
        wound_threat: "wound_threat" = 1 in 0..=100, Assumed, "Threat for a turn with a wound";
        heavy_wound_threat: "heavy_wound_threat" = 2 in 0..=100, Assumed, "Threat for a turn with a heavy wound";
        burning_threat: "burning_threat" = 2 in 0..=100, Assumed, "Threat for a turn on fire";
        noticed_threat: "noticed_threat" = 2 in 0..=100, Assumed, "Threat for being noticed";
        detonation_threat: "detonation_threat" = 2 in 0..=100, Assumed, "Threat for the others when a soldier's grenades go off";
        depression_penalty: "depression_penalty" = 2 in 0..=50, Assumed, "What depression takes from action rolls";
        wheels_penalty: "wheels_penalty" = 4 in 0..=50, Assumed, "What damaged wheels take from rolls to drive a block";
        confident_drive_blocks: "confident_drive_blocks" = 2 in 1..=100, Assumed, "Blocks that confident driving covers";
        full_load: "full_load" = 180 in 0..=100_000, Assumed, "Rounds that restocking or looting fills a soldier up to";
    }
}
