//! Reads the kinds `pool` and `contest`.

use super::catalogue::{Catalogue, unless_merits_are_listed};
use super::house::{self, House};
use super::usage::Usage;
use super::{limits, merit, modifier};
use crate::formula::Glossary;
use crate::games::pool::circumstances::with_skill;
use crate::games::pool::house::HouseRules;
use crate::games::pool::setup::{Circumstance, Contest, Merit, Pool, Roll, Ties};
use crate::spec::{Field, Reader, Role};
use crate::text::{Named, Text, mistake, text};

const CHANCE: Text = text!("roll" | "chance");

pub fn pool(top: &Reader) -> Option<Pool> {
    // Here `dice` is the pool, and can define no dice of the user's.
    let dice = top.dialect().into();
    let (rules, [roll]) = rolls(top, &unless_merits_are_listed(top), dice, [top.clone()]);
    Some(Pool { rules, roll: roll? })
}

pub fn contest(top: &Reader) -> Option<Contest> {
    let side = |key: &'static str, about| {
        let field = top.key(key, about);
        if !field.is_present() {
            let remedy = text!("add [{key}], with a line such as `dice = 5` below it", key);
            field.error(text!("the contest has no side `{key}`", key), remedy);
        }
        field.table()
    };
    let sides = [side("a", "The side whose chance to win is reported"), side("b", "Its rival")];
    let (rules, [a, b]) = rolls(top, top, top.custom_dice(), sides);
    let ties = top.key("ties", "What settles a tie").choice_or(Ties::Coin);
    Some(Contest { rules, a: a?, b: b?, ties })
}

fn rolls<'a, const N: usize>(
    top: &Reader<'a>,
    above_merits: &Reader<'a>,
    dice: Glossary,
    tables: [Reader<'a>; N],
) -> (HouseRules, [Option<Roll>; N]) {
    let house = House::open(top, dice);
    let willpower = tables.each_ref().map(|table| {
        table.key("willpower", "Whether a point of Willpower is spent on the roll").flag_or(false)
    });
    let catalogue = Catalogue::read(top, above_merits, house.arms(), &|_| Default::default());
    let rules = house.finish(&Usage::of_rolls(willpower.contains(&true)));
    let rolls =
        std::array::from_fn(|side| roll(&tables[side], willpower[side], &rules, &catalogue));
    (rules, rolls)
}

fn roll<'a>(
    table: &Reader<'a>,
    willpower: bool,
    rules: &HouseRules,
    catalogue: &Catalogue<'a>,
) -> Option<Roll> {
    let pool = table.key("dice", "The affinity, in d10s; 0 is a chance roll").role(Role::Stat);
    let pool = if table.is_present() { pool.required("5") } else { pool };
    let dice = pool.pool(10, limits::CHANGE);
    let (modifier, mut circumstances) = modifiers(table);
    let merits = merits(table, catalogue);
    for merit in &merits {
        let named = Circumstance::ALL.iter().find(|circumstance| circumstance.name() == merit.name);
        circumstances.extend(named.filter(|named| !circumstances.contains(named)));
    }
    let helped = table.key("helpers", "The dice of each helper, whose successes add dice");
    let roll = Roll {
        dice: dice.unwrap_or(0),
        modifier,
        circumstances,
        merits,
        willpower,
        needed: table.key("needed", "Successes needed to pass").whole_or(1, 1..=limits::DICE),
        target: house::target(table, rules.target),
        again: house::again(table, rules.again),
        rote: table
            .key("rote", "Each failed die of the first throw is thrown again")
            .flag_or(false),
        rolls: table
            .key("rolls", "The most rolls in which to gather the successes needed")
            .whole(1..=limits::ROLLS),
        helpers: helpers(&helped),
    };
    if rules.successes.is_some() {
        house::refuse_beside_successes(table, &["target", "again"]);
        house::refuse_beside_successes(table, if roll.rote { &["rote"] } else { &[] });
    }
    if roll.dice + modifier > limits::DICE {
        let cause =
            text!("with its modifier, this pool has {dice} dice", dice = roll.dice + modifier);
        pool.error(cause, text!("roll at most {most}", most = limits::DICE));
    }
    let help = roll.most_help(rules);
    if help > limits::DICE {
        let most = limits::DICE;
        let cause =
            text!("these helpers could add {help} dice, and the limit is {most}", help, most);
        helped.error(cause, text!("have fewer helpers, or give them fewer dice"));
    }
    if dice == Some(0) && is_bare(&roll) {
        pool.nickname(&CHANCE);
    }
    if dice.is_some() && roll.pool(rules, help).size(rules).span().most <= 0 {
        warn_of_house_dice(table, &roll);
    }
    dice.map(|_| roll)
}

/// For a chance roll, which they leave as it is.
fn warn_of_house_dice(table: &Reader, roll: &Roll) {
    let book = HouseRules::default();
    let differs = [roll.rote, roll.target != book.target, roll.again != book.again];
    for (key, differs) in ["rote", "target", "again"].into_iter().zip(differs) {
        let field = table.clone().unrecorded().key(key, "");
        if differs && field.is_present() {
            field.warn(mistake!(
                Doubtful,
                "`{key}` does nothing where the roll is a chance roll",
                "it applies only to pools of 1 die or more, after modifiers",
                key
            ));
        }
    }
}

/// Nothing adds to its dice or takes from them.
fn is_bare(roll: &Roll) -> bool {
    roll.modifier == 0
        && !roll.willpower
        && roll.helpers.is_empty()
        && roll.merits.iter().all(|merit| merit.dice == 0)
        && with_skill(&roll.circumstances, &roll.merits).is_empty()
}

fn helpers(field: &Field) -> Vec<i32> {
    let entries = field.items();
    if entries.len() > limits::HELPERS {
        let cause = text!("there are {count} helpers", count = entries.len());
        field.error(cause, text!("have at most {most}", most = limits::HELPERS));
        return Vec::new();
    }
    entries.iter().filter_map(|entry| entry.pool(10, limits::STAT)).collect()
}

fn modifiers(table: &Reader) -> (i32, Vec<Circumstance>) {
    let field = table.key("modifier", "Dice added: a number, or a list of numbers and names");
    if !modifier::is_listed(&field) {
        let number = field.whole_or(0, limits::CHANGE);
        if field.is_present() {
            return (number, Vec::new());
        }
    }
    modifier::list(&field)
}

fn merits<'a>(table: &Reader<'a>, catalogue: &Catalogue<'a>) -> Vec<Merit> {
    let field = table.key("merits", "The merits that apply to this roll");
    if field.is_table() && table.path().is_empty() {
        return Vec::new();
    }
    let merits = merit::list(&field, catalogue);
    for merit in merits.iter().filter(|merit| !merit.abilities.is_empty()) {
        field.warn(mistake!(
            Idle,
            "the abilities of `{merit}` apply only in a fight",
            "give what they add here as a `modifier`",
            merit = merit.name
        ));
    }
    for merit in merits.iter().filter(|merit| merit.when.is_some()) {
        let cause =
            text!("`{merit}` has a `when`, which only a fight can answer", merit = merit.name);
        field.error(cause, text!("give its dice as a `modifier`"));
    }
    merits
}
