//! Stats that are written as formulas.

use std::ops::RangeInclusive;

use super::catalogue::Catalogue;
use super::limits;
use crate::dice::Dice;
use crate::games::combat::rules::{Derived, StatKey};
use crate::games::pool::setup::Group;
use crate::spec::definitions::Definition;
use crate::spec::limits::{DICE_COUNT, DICE_SIDES};
use crate::spec::{Field, Role};
use crate::text::{self, mistake};

/// In the order of `stats_mut`.
const STATS: [(&str, RangeInclusive<i32>); 12] = [
    ("hp", 1..=limits::HP),
    ("willpower", limits::STAT),
    ("humanity", 1..=limits::HUMANITY),
    ("defense", limits::STAT),
    ("violence", limits::STAT),
    ("elegance", limits::STAT),
    ("intelligence", limits::STAT),
    ("initiative", limits::CHANGE),
    ("speed", limits::STAT),
    ("modifier", limits::CHANGE),
    ("armour", limits::STAT),
    ("shield", limits::STAT),
];
const AFFINITIES: [&str; 3] = ["violence", "elegance", "intelligence"];

/// The text of a stat that is a formula. A lone word that is no stat is left to the usual reading,
/// which knows the named modifiers, and so is an affinity such as `"5d10"`.
pub fn formula<'a>(table: &Definition<'a>, key: &'static str) -> Option<&'a str> {
    let field = table.table.key(key, "");
    let text = field.peek().filter(|_| Derived::is_formula(&field))?;
    let is_word =
        text.trim().chars().all(|letter| letter.is_alphabetic() || " -_".contains(letter));
    let is_stat = |word| field.spelling().find(word, STATS.iter().map(|(name, _)| name)).is_some();
    let is_pool = text::dice(text).is_some_and(|dice| dice.sides == 10 && dice.plus == 0);
    let is_other = is_word && !text.split([' ', '-']).any(is_stat) && !is_fudge(text);
    (!(is_other || is_pool && AFFINITIES.contains(&key))).then_some(text)
}

fn is_fudge(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("df")
}

pub fn has_formulas(table: &Definition) -> bool {
    STATS.iter().any(|(key, _)| formula(table, key).is_some())
}

/// A preset's formulas may be meant for stats that only a group gives, so any result will do.
pub fn derive<'a>(
    table: &Definition<'a>,
    group: &mut Group,
    known: &Catalogue<'a>,
    is_preset: bool,
) {
    let keys = STATS.into_iter().zip(group.traits.stats_mut()).map(|((name, allowed), drawn)| {
        let formula = formula(table, name).map(|text| {
            let field = table.table.key(name, "");
            warn_of_d10s(name, text, &field);
            field
        });
        let allowed = if is_preset { i32::MIN..=i32::MAX } else { allowed };
        StatKey { name, formula, allowed, drawn }
    });
    (group.user_stats, group.derived) = known.stats.of_group(table, keys.collect(), &known.draft);
    // Plain dice can slide, so `tune` and `weigh` are told of them. Slid d10s could become a pool.
    for (name, allowed) in STATS.into_iter().filter(|_| !is_preset) {
        let fits = |dice: &Dice| {
            (1..=DICE_COUNT).contains(&dice.count)
                && dice.sides <= DICE_SIDES
                && limits::CHANGE.contains(&dice.plus)
                && allowed.contains(&dice.least())
                && allowed.contains(&dice.most())
                && !(dice.sides == 10 && AFFINITIES.contains(&name))
        };
        if formula(table, name).and_then(text::dice).filter(fits).is_some() {
            table.table.key(name, "").role(Role::Stat).dice(allowed);
        }
    }
}

fn warn_of_d10s(name: &str, text: &str, field: &Field) {
    let lower = text.to_lowercase();
    let mut sides = lower.split(['d', 'к', 'д']).skip(1);
    let is_ten =
        |rest: &str| rest.split(|letter: char| !letter.is_ascii_digit()).next() == Some("10");
    if AFFINITIES.contains(&name) && sides.any(is_ten) {
        field.warn(mistake!(
            Doubtful,
            "these d10s are thrown, and their result is the number of dice in `{name}`",
            "for a pool of five dice write 5 or \"5d10\", and put a bonus under `modifier`",
            name
        ));
    }
}
