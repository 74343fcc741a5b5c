//! Reads `[rules]`.

use std::slice;

use super::limits;
use super::usage::Usage;
use crate::formula::Glossary;
use crate::games::pool::house::{HouseRules, Numbers};
use crate::games::pool::successes::Successes;
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::text;

/// The few numbers that weapons are defined by, which are read before the rest.
pub struct WeaponRules {
    /// For common, professional and military weapons.
    pub damage: [i32; 3],
    pub max_options: usize,
    /// What formulas are read by.
    pub dice: Glossary,
}

pub struct House<'a> {
    table: Reader<'a>,
    numbers: Numbers,
    dice: Glossary,
}

fn is_about_arms(key: &str) -> bool {
    key.starts_with("damage.") || key == "max_options"
}

impl<'a> House<'a> {
    pub fn open(top: &Reader<'a>, dice: Glossary) -> Self {
        let table = top.table("rules", "House rules: the book's numbers, and its readings");
        let mut house = Self { table, numbers: Numbers::default(), dice };
        house.read_numbers(is_about_arms, |_| true);
        house
    }

    pub fn arms(&self) -> WeaponRules {
        let Numbers { common_damage, professional_damage, military_damage, .. } = self.numbers;
        WeaponRules {
            damage: [common_damage, professional_damage, military_damage],
            max_options: self.numbers.max_options.unsigned_abs() as usize,
            dice: self.dice.clone(),
        }
    }

    fn read_numbers(&mut self, wanted: impl Fn(&str) -> bool, matters: impl Fn(&str) -> bool) {
        let idle = self.table.clone().unrecorded();
        for rule in Numbers::KEYS.iter().filter(|rule| wanted(rule.key)) {
            let table = if matters(rule.key) { &self.table } else { &idle };
            table.rule_numbers(slice::from_ref(rule), &mut self.numbers);
        }
    }

    /// Every key is accepted by every kind, so that one file of house rules serves them all.
    /// Only those that this experiment can touch are listed as its assumptions.
    pub fn finish(mut self, usage: &Usage) -> HouseRules {
        let book = HouseRules::default();
        let idle = self.table.clone().unrecorded();
        let in_fights = if usage.fight { self.table.clone() } else { idle.clone() };
        let switch = |key, about| ruling(&in_fights, key, about, usage);

        let humanity = switch("humanity", "Dealing damage calls for a test of Humanity")
            .flag_or(book.humanity);
        self.read_numbers(
            |key| !is_about_arms(key),
            |key| usage.touches(key) && (humanity || !key.starts_with("humanity")),
        );
        let knockout = if usage.touches("knockout") { &self.table } else { &idle }
            .key("knockout", "The chance that a knockout blow takes its target out")
            .role(Role::RuleNumber)
            .source(NumberSource::Assumed);
        let on_chance = "What Willpower does for a pool of no dice";
        let about = "A formula in `dice` that replaces every pool of one die or more";
        let successes = Successes::read(&self.table.key("successes", about), &self.dice);
        if successes.is_some() {
            refuse_beside_successes(&self.table, &["target", "again"]);
        }
        HouseRules {
            successes,
            target: target(&self.table, book.target),
            again: again(&self.table, book.again),
            willpower_on_chance: ruling(&self.table, "willpower_on_chance", on_chance, usage)
                .choice_or(book.willpower_on_chance),
            weapon_damage: switch("weapon_damage", "What a weapon's damage is added to")
                .choice_or(book.weapon_damage),
            ammunition: switch("ammunition", "How bullets are kept track of")
                .choice_or(book.ammunition),
            charge_fells: switch("charge_fells", "When a charge fells its target")
                .choice_or(book.charge_fells),
            initiative: switch("initiative", "When the turn order is rolled")
                .choice_or(book.initiative),
            defense_point_blank: switch(
                "defense_point_blank",
                "Defense counts against shots in contact",
            )
            .flag_or(book.defense_point_blank),
            armour_softens: switch("armour_softens", "Armour makes lethal damage superficial")
                .flag_or(book.armour_softens),
            humanity,
            knockout: knockout.probability_or(book.knockout),
            numbers: self.numbers,
        }
    }
}

fn ruling<'a>(
    table: &Reader<'a>,
    key: &'static str,
    about: &'static str,
    usage: &Usage,
) -> Field<'a> {
    let field = table.key(key, about).role(Role::RuleSwitch);
    let is_plain_in_book = matches!(key, "humanity" | "weapon_damage" | "initiative");
    if usage.touches(key) && !is_plain_in_book { field.source(NumberSource::Ruling) } else { field }
}

pub fn target(table: &Reader, default: i32) -> i32 {
    table.key("target", "The lowest face that is a success").whole_or(default, limits::FACE)
}

pub fn again(table: &Reader, default: Option<i32>) -> Option<i32> {
    let field = table.key("again", "The lowest face that adds a die, or \"none\"");
    if field.is_word("none") {
        return None;
    }
    let face = field.text().and_then(|text| text.trim().parse::<i32>().ok());
    if face.is_some_and(|face| face < *limits::FACE.start()) {
        let cause = text!("every die would add another, so the roll would never stop");
        field.error(cause, text!("give a face from 2 to 10, or \"none\" for no added dice"));
        return default;
    }
    if field.is_present() && !field.is_numeric() {
        return field.refuse(text!("a face from 2 to 10"));
    }
    match default {
        Some(face) => Some(field.whole_or(face, limits::FACE)),
        None => field.whole(limits::FACE),
    }
}

pub fn refuse_beside_successes(table: &Reader, keys: &[&'static str]) {
    for (key, field) in keys.iter().map(|&key| (key, table.key(key, ""))) {
        if field.is_present() {
            let cause = text!(
                "`{key}` can't be used with `rules.successes`, which says how dice count",
                key
            );
            field.error(cause, text!("remove it, and write it into that formula"));
        }
    }
}
