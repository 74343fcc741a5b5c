//! Reads a group of combatants, over its preset.

use std::ops::RangeInclusive;

use super::catalogue::Catalogue;
use super::usage::Usage;
use super::{limits, merit, modifier, stats, tactics, weapon};
use crate::games::combat::refuse_for_the_party;
use crate::games::pool::setup::{
    Action, Affinity, Circumstance, Combatant, Cover, Fear, Group, Side, Spend, Stress, Tactic,
    Vision,
};
use crate::spec::definitions::Definition;
use crate::spec::{Drawn, Field, NumberSource, Role};
use crate::text::text;

const WALK: i32 = 5;
const HUMANITY: i32 = 7;
/// Elegance and Intelligence, which the book's enemies lack.
const ASSUMED_AFFINITY: i32 = 2;

/// A combatant's keys that are no names in formulas.
pub const KEYS: [&str; 23] = [
    "hp",
    "cover",
    "cover_nearby",
    "barrier",
    "peek",
    "small",
    "ambush",
    "camouflage",
    "vision",
    "flashlight",
    "fear",
    "stress",
    "weapon",
    "sidearm",
    "holstered",
    "unarmed",
    "merits",
    "spend",
    "story_goal",
    "scene",
    "minions",
    "stance",
    "dots",
];

/// What a table of stats stands for, which decides the keys that it takes and needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CombatantRole {
    Fighter(Side),
    Attacker,
    Target,
    Preset,
}

impl CombatantRole {
    fn needs(self, key: &str) -> bool {
        match self {
            Self::Fighter(_) => matches!(key, "hp" | "defense" | "violence"),
            Self::Attacker => key == "violence",
            Self::Target => matches!(key, "hp" | "defense"),
            Self::Preset => false,
        }
    }

    fn side(self) -> Side {
        match self {
            Self::Fighter(side) => side,
            Self::Attacker | Self::Preset => Side::Party,
            Self::Target => Side::Foes,
        }
    }
}

pub fn check_preset<'a>(table: &Definition<'a>, catalogue: &Catalogue<'a>) {
    let mut group = read("", table, CombatantRole::Preset, catalogue);
    read_affinities(table, &mut group, &Usage::default());
}

/// Reads all but Elegance and Intelligence, which [`read_affinities`] adds.
pub fn read<'a>(
    name: &str,
    table: &Definition<'a>,
    part: CombatantRole,
    known: &Catalogue<'a>,
) -> Group {
    let flag = |key, about| table.key(key, about).flag_or(false);
    let (modifier, circumstances) = modifiers(table);
    // A formula is read once the stats that it may name have been.
    let key = |key, about| {
        let field = table.key(key, about);
        if part.needs(key) {
            check_given(table, key, &field);
        }
        stats::formula(table, key).is_none().then_some(field)
    };
    let unarmed = weapon::unarmed(known);
    let weapons = weapon::drawn(&table.table, known);
    let is_armed_as_meant = !weapons.is_empty() || !table.key("weapon", "").is_present();
    let traits = Combatant {
        story_goal: false,
        hp: stat(key("hp", "Hit points"), 1, 1..=limits::HP),
        defense: stat(key("defense", "Dice off melee attacks"), 0, limits::STAT),
        violence: affinity(key("violence", "Dice for attacks"), 0),
        elegance: Drawn::Range(0, 0),
        intelligence: Drawn::Range(0, 0),
        willpower: stat(key("willpower", "Points of Willpower"), 0, limits::STAT),
        initiative: stat(key("initiative", "Added to the initiative die"), 0, limits::CHANGE),
        speed: stat(key("speed", "Metres walked in a turn"), WALK, limits::STAT),
        modifier,
        circumstances,
        armour: stat(key("armour", "Points off each hit"), 0, limits::STAT),
        shield: stat(key("shield", "Added to Defense"), 0, limits::STAT),
        humanity: stat(key("humanity", "Humanity"), HUMANITY, 1..=limits::HUMANITY),
        cover: table.key("cover", "The cover that it starts in").choice_or(Cover::None),
        cover_nearby: table
            .key("cover_nearby", "What `take-cover` gains")
            .choice_or(Cover::Partial),
        barrier: table
            .key("barrier", "The durability of its cover, if that can be shot through")
            .whole_or(0, limits::STAT),
        peek: flag("peek", "In full cover, it leans out to fire"),
        small: flag("small", "It is a small target"),
        ambush: flag("ambush", "It sneaks up before the fight"),
        camouflage: flag("camouflage", "It wears camouflage, which helps an ambush"),
        vision: table.key("vision", "What it sees with").choice_or(Vision::Normal),
        flashlight: flag("flashlight", "It carries a light"),
        fear: Fear::None,
        stress: Stress::Fear,
        weapon: if weapons.is_empty() { vec![(unarmed.clone(), 1)] } else { weapons },
        sidearm: weapon::sidearm(&table.table, known),
        holstered: flag("holstered", "It starts with empty hands, and must draw"),
        unarmed,
        merits: merit::list(&table.key("merits", "Its merits"), known),
        spend: Spend::Attack,
    };
    let mut group = Group::read((part.side(), name), table, &known.draft, traits);
    group.abilities.extend(group.traits.merits.iter().flat_map(|merit| &merit.abilities));
    group.lent_abilities = group.arms().flat_map(|weapon| &weapon.abilities).copied().collect();
    if stats::has_formulas(table) || known.stats.has_numbers() {
        read_affinities(table, &mut group, &Usage::default());
    }
    stats::derive(table, &mut group, known, part == CombatantRole::Preset);
    if matches!(part, CombatantRole::Fighter(_) | CombatantRole::Preset) {
        group.fear =
            table.key("fear", "It forces a stress test on its enemies").choice_or(Fear::None);
        group.stress = table.key("stress", "What that test is against").choice_or(Stress::Fear);
        let is_checked = part != CombatantRole::Preset && is_armed_as_meant;
        let check = |group: &Group, tactic: &Tactic, earlier: &[Tactic], entry: &Field| {
            if is_checked {
                tactics::check(group, tactic, earlier, entry);
            }
        };
        group = group.enlisted(table, part == CombatantRole::Preset, &known.draft, &check);
        let goal = table.key("story_goal", "Winning their scene returns a point of Willpower");
        group.story_goal = goal.flag_or(false);
        if group.story_goal && part == CombatantRole::Fighter(Side::Party) {
            refuse_for_the_party(&goal);
        }
    }
    group.spend = tactics::spend(table, &group, part == CombatantRole::Preset);
    if part != CombatantRole::Preset {
        check_alive(table, &group);
    }
    group
}

/// These two are rarely rolled, so they count as assumptions only where `usage` rolls them.
pub fn read_affinities(table: &Definition, group: &mut Group, usage: &Usage) {
    let escapes = group.tactics.list.iter().filter(|tactic| tactic.is(Action::Flee));
    let flees_with = |wanted| escapes.clone().any(|tactic| tactic.manner.with == wanted);
    let read = |key, about, is_rolled, derived: &Drawn| {
        if stats::formula(table, key).is_some() {
            return derived.clone();
        }
        let field = if is_rolled { table.key(key, about) } else { table.table.key(key, about) };
        let is_assumed = is_rolled && !field.is_present();
        let field = if is_assumed { field.source(NumberSource::Assumed) } else { field };
        affinity(Some(field), ASSUMED_AFFINITY)
    };
    let sneaks = group.ambush || flees_with(Affinity::Elegance);
    let thinks = usage.tests_intelligence() || flees_with(Affinity::Intelligence);
    group.elegance = read("elegance", "Dice for ambushes and escapes", sneaks, &group.elegance);
    group.intelligence = read("intelligence", "Dice for stress tests", thinks, &group.intelligence);
}

fn check_given(table: &Definition, key: &str, field: &Field) {
    field.starts_as("3");
    // A misspelt preset has been reported already.
    let has_bad_preset = table.name.is_none() && table.key("preset", "").is_present();
    if !field.is_present() && table.table.is_present() && !has_bad_preset {
        field.missing(text!(
            "add a line such as `{key} = 3`, or a preset such as `preset = \"dangerous\"`",
            key
        ));
    }
}

fn stat(field: Option<Field>, default: i32, allowed: RangeInclusive<i32>) -> Drawn {
    let read = |field: Field| field.role(Role::Stat).drawn_stat_or(default, allowed);
    field.map_or(Drawn::Range(default, default), read)
}

/// A stat that the book writes as dice, such as `"4d10"`.
fn affinity(field: Option<Field>, default: i32) -> Drawn {
    let Some(field) = field.clone().filter(modifier::is_listed) else {
        return stat(field, default, limits::STAT);
    };
    let dice = field.role(Role::Stat).pool(10, limits::STAT).unwrap_or(default);
    Drawn::Range(dice, dice)
}

fn modifiers(table: &Definition) -> (Drawn, Vec<Circumstance>) {
    let about = "Dice added to its attack rolls: a number, or a list of numbers and names";
    let field = table.key("modifier", about);
    if stats::formula(table, "modifier").is_some() {
        return (Drawn::Range(0, 0), Vec::new());
    } else if !modifier::is_listed(&field) {
        let drawn = stat(Some(field.clone()), 0, limits::CHANGE);
        if field.is_present() {
            return (drawn, Vec::new());
        }
    }
    let (sum, circumstances) = modifier::list(&field);
    (Drawn::Range(sum, sum), circumstances)
}

fn check_alive(table: &Definition, group: &Group) {
    let change: i32 = group.merits.iter().map(|merit| merit.changes.hp).sum();
    if group.hp.ends().0 + change < 1 && table.key("hp", "").is_present() {
        let cause = text!("these merits leave `{group}` with no HP", group = group.name);
        table.key("merits", "").error(cause, text!("raise its `hp`, or drop a merit"));
    }
}
