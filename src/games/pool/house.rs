//! Everything under `[rules]`: the book's numbers, and the switches between readings.

use super::successes::Successes;
use crate::spec::rule_numbers;
use crate::text::{Language, named};

#[derive(Clone, Debug, PartialEq)]
pub struct HouseRules {
    pub numbers: Numbers,
    /// The lowest face that succeeds in a fight.
    pub target: i32,
    /// The lowest face that adds a die in a fight, if any does.
    pub again: Option<i32>,
    /// It replaces every pool of one die or more.
    pub successes: Option<Successes>,
    pub willpower_on_chance: WillpowerOnChance,
    pub weapon_damage: WeaponDamage,
    pub ammunition: Ammunition,
    pub charge_fells: ChargeFells,
    pub initiative: InitiativeRuling,
    pub defense_point_blank: bool,
    pub armour_softens: bool,
    pub humanity: bool,
    /// The chance that a knockout blow that lands takes its target out.
    pub knockout: f64,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            numbers: Numbers::default(),
            target: 8,
            again: Some(10),
            successes: None,
            willpower_on_chance: WillpowerOnChance::ThreeDice,
            weapon_damage: WeaponDamage::Successes,
            ammunition: Ammunition::Counted,
            charge_fells: ChargeFells::Always,
            initiative: InitiativeRuling::Once,
            defense_point_blank: false,
            armour_softens: false,
            humanity: false,
            knockout: 0.5,
        }
    }
}

impl HouseRules {
    pub fn readings(&self, language: Language) -> Vec<String> {
        self.successes.iter().map(|formula| formula.reading("rules.successes", language)).collect()
    }
}

named! {
 /// What a point of Willpower does for a pool of no dice.
    pub enum WillpowerOnChance {
        ThreeDice = "three-dice",
        Add = "add",
        ChanceDice = "chance-dice",
    }
}

named! {
    /// What a weapon's damage is added to.
    pub enum WeaponDamage {
        Successes = "successes",
        Dice = "dice",
    }
}

named! {
    pub enum Ammunition {
        Counted = "counted",
        Coin = "coin",
        Unlimited = "unlimited",
    }
}

named! {
    /// When a charge fells its target. The one who charges always falls.
    pub enum ChargeFells {
        Always = "always",
        OnHit = "on-hit",
    }
}

named! {
    /// When the turn order is rolled.
    pub enum InitiativeRuling {
        Once = "once",
        EachRound = "each-round",
    }
}

rule_numbers! {
    /// Changes to a pool are signed, as they are added to it.
    pub struct Numbers {
        willpower_dice: "willpower_dice" = 3 in 0..=50, Book, "Dice that a point of Willpower adds to a roll";
        willpower_defense: "willpower_defense" = 2 in 0..=50, Book, "Defense that a point of Willpower adds for a round";
        willpower_initiative: "willpower_initiative" = 2 in 0..=50, Book, "Initiative that a point of Willpower adds for a round";
        initiative_die: "initiative_die" = 10 in 1..=100, Book, "Sides of the initiative die";
        lethal_half_hp: "lethal_half_hp" = 2 in 1..=10, Book, "Half HP that a point of aggravated damage costs";
        superficial_half_hp: "superficial_half_hp" = 1 in 1..=10, Book, "Half HP that a point of superficial damage costs";
        common_damage: "damage.common" = 1 in 0..=50, Book, "Damage of common weapons";
        professional_damage: "damage.professional" = 2 in 0..=50, Book, "Damage of professional weapons";
        military_damage: "damage.military" = 3 in 0..=50, Book, "Damage of military weapons";

        fit_for_task: "modifiers.fit-for-task" = 1 in -50..=50, Book, "Dice for fitting tools";
        best_for_task: "modifiers.best-for-task" = 2 in -50..=50, Book, "Dice for the best tools or preparation";
        drawback: "modifiers.drawback" = -1 in -50..=50, Book, "Dice for a drawback";
        bad_idea: "modifiers.bad-idea" = -2 in -50..=50, Book, "Dice for a bad idea";
        bad_weather: "modifiers.bad-weather" = -2 in -50..=50, Book, "Dice in bad weather";
        dim_light: "modifiers.dim-light" = -2 in -50..=50, Book, "Dice in dim light";
        dazzle: "modifiers.dazzle" = -2 in -50..=50, Book, "Dice when dazzled";
        smoke: "modifiers.smoke" = -2 in -50..=50, Book, "Dice in smoke";
        dense_terrain: "modifiers.dense-terrain" = -2 in -50..=50, Book, "Dice in dense terrain";
        specialisation: "modifiers.specialisation" = 1 in -50..=50, Book, "Dice for a specialisation";
        expertise: "modifiers.expertise" = 2 in -50..=50, Book, "Dice for expertise, in place of the specialisation";
        danger_sense: "modifiers.danger-sense" = 2 in -50..=50, Book, "Dice for sensing danger";
        camouflage: "modifiers.camouflage" = 1 in -50..=50, Book, "Dice for sneaking in camouflage";
        intimidation: "modifiers.intimidation" = 1 in -50..=50, Book, "Dice for an intimidating manner";
        good_looks: "modifiers.good-looks" = 1 in -50..=50, Book, "Dice for good looks";
        rhetoric: "modifiers.rhetoric" = 1 in -50..=50, Book, "Dice for rhetoric";
        entheogens: "modifiers.entheogens" = 2 in -50..=50, Book, "Dice for entheogens";

        all_out_dice: "all_out_dice" = 2 in -50..=50, Book, "Dice for an all-out attack";
        evasive_dice: "evasive_dice" = -2 in -50..=50, Book, "Dice for an evasive attack";
        evasive_defense: "evasive_defense" = 1 in 0..=50, Book, "Defense gained by an evasive attack";
        dodge_factor: "dodge_factor" = 2 in 1..=10, Book, "What a dodge multiplies Defense and shield by";
        counter_dice: "counter_dice" = 1 in 0..=50, Book, "Dice against an attacker who was dodged";
        called_dice: "called_dice" = -3 in -50..=50, Book, "Dice for a called strike or shot";
        push_distance: "push_distance" = 2 in 1..=100, Assumed, "Metres that a push opens";
        fall_rounds: "fall_rounds" = 1 in 0..=10, Book, "Rounds after this one in which a fall or shock costs the action";
        daze_rounds: "daze_rounds" = 1 in 0..=10, Book, "Rounds after this one that a daze lasts";
        maim_speed: "maim_speed_percent" = 50 in 0..=100, Book, "Percent of its speed that a maimed combatant keeps";
        terrain_speed: "hard_terrain_speed_percent" = 50 in 0..=100, Book, "Percent of speed kept on hard terrain";
        run_factor: "run_factor" = 2 in 1..=10, Book, "How many times Speed a run covers";

        medium_burst_dice: "medium_burst_dice" = 1 in -50..=50, Book, "Dice for a medium burst";
        medium_burst_bullets: "medium_burst_bullets" = 8 in 1..=1000, Assumed, "Bullets in a medium burst";
        long_burst_dice: "long_burst_dice" = 2 in -50..=50, Book, "Dice for a long burst";
        long_burst_bullets: "long_burst_bullets" = 18 in 1..=1000, Assumed, "Bullets in a long burst";
        long_burst_targets: "long_burst_targets" = 3 in 1..=10, Book, "Targets of a long burst";
        long_burst_falloff: "long_burst_falloff" = 1 in 0..=50, Book, "Points fewer for each further target of a long burst";
        covering_fire_dice: "covering_fire_dice" = 2 in -50..=50, Book, "Dice for covering fire";
        covering_fire_bullets: "covering_fire_bullets" = 30 in 1..=1000, Assumed, "Bullets in covering fire";
        aim_dice: "aim_dice" = 1 in 0..=50, Book, "Dice for each turn of aiming";
        aim_turns: "aim_turns" = 3 in 1..=10, Book, "The most turns of aiming that count";

        medium_range: "medium_range_factor" = 2 in 1..=100, Ruling, "Medium range ends at this many times a weapon's range";
        long_range: "long_range_factor" = 4 in 1..=100, Ruling, "Long range ends at this many times a weapon's range";
        extreme_range: "extreme_range_factor" = 8 in 1..=100, Ruling, "Chance rolls reach this many times a weapon's range";
        medium_range_dice: "medium_range_dice" = -2 in -50..=50, Book, "Dice at medium range";
        long_range_dice: "long_range_dice" = -4 in -50..=50, Book, "Dice at long range";
        cover_dice: "cover_dice" = -2 in -50..=50, Book, "Dice for a shot at a target in partial cover";
        running_dice: "running_dice" = -2 in -50..=50, Book, "Dice for a shot at a running target";
        small_target_dice: "small_target_dice" = -3 in -50..=50, Book, "Dice for a shot at a small target";
        peek_dice: "peek_dice" = -5 in -50..=50, Book, "Dice for a shot at one who peeks from full cover";

        sight_dice: "sight_dice" = 1 in -50..=50, Book, "Dice from a sight, in its range band";
        scope_range_factor: "scope_range_factor" = 2 in 1..=10, Book, "What a sniper scope multiplies long range by";
        stock_range: "stock_range_percent" = 20 in 0..=1000, Book, "Percent of range that a stock adds to a short barrel";
        silencer_damage: "silencer_damage" = -1 in -50..=50, Book, "Change in damage from a silencer";
        bipod_shots: "bipod_shots" = 2 in 1..=10, Book, "Shots that one aim lasts for, with a bipod";
        max_options: "max_options" = 3 in 0..=14, Book, "The most options on one weapon";
        option_initiative: "option_initiative" = -1 in -50..=50, Book, "Initiative for each weapon option";
        heavy_initiative: "heavy_initiative" = -2 in -50..=50, Book, "Initiative with a heavy two-handed weapon";
        huge_initiative: "huge_initiative" = -4 in -50..=50, Book, "Initiative with a huge weapon";

        superficial_minutes: "heal_superficial_minutes" = 20 in 1..=1_000_000, Assumed, "Minutes for a point of superficial damage to heal";
        aggravated_minutes: "heal_aggravated_minutes" = 2880 in 1..=1_000_000, Book, "Minutes for a point of aggravated damage to heal";
        willpower_minutes: "regain_willpower_minutes" = 1440 in 1..=1_000_000, Book, "Minutes for a point of Willpower to return";
        fast_healer_factor: "fast_healer_factor" = 2 in 1..=10, Book, "How many times faster a fast healer heals";
        humanity_aggravated: "humanity_aggravated" = 4 in 0..=10, Book, "Above this Humanity, dealing aggravated damage calls for a test";
        humanity_superficial: "humanity_superficial" = 5 in 0..=10, Book, "Above this Humanity, dealing superficial damage calls for a test";
        humanity_loss: "humanity_loss" = 1 in 0..=10, Assumed, "Humanity that a failed test costs";
    }
}
