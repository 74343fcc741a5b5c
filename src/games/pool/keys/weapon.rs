//! Reads weapons: a name, a table, or a weighted choice of them.

use super::catalogue::Catalogue;
use super::house::WeaponRules;
use super::limits;
use crate::games::pool::setup::{Bulk, Weapon, WeaponOption};
use crate::games::pool::successes::Successes;
use crate::spec::definitions::Definition;
use crate::spec::lists::choose_each_once;
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::{self, Named, text};

/// In the order of [`WeaponRules::damage`].
const CLASSES: [&str; 3] = ["common", "professional", "military"];
/// For a gun that states none.
const ASSUMED_RANGE: i32 = 25;

fn bare_hands(catalogue: &Catalogue) -> usize {
    text::find("unarmed", &catalogue.weapons.names).expect("it is built in")
}

pub fn unarmed(catalogue: &Catalogue) -> Weapon {
    define(&catalogue.weapons.get(bare_hands(catalogue)), catalogue)
}

/// The weapons that one is drawn from, with their weights. It is empty if none is given.
pub fn drawn<'a>(owner: &Reader<'a>, catalogue: &Catalogue<'a>) -> Vec<(Weapon, u32)> {
    let about = "A weapon's name, a table of its own, or a `one_of`";
    let (changes, field) = owner.changed("weapon", about);
    let usual = changes.as_ref().map(|_| bare_hands(catalogue));
    let alternatives = field.one_of().unwrap_or_else(|| vec![(field.clone(), 1)]).into_iter();
    let weapons = alternatives.filter_map(|(field, weight)| {
        Some((one(&field, changes.clone(), usual, catalogue)?, weight))
    });
    weapons.filter(|(_, weight)| *weight > 0).collect()
}

pub fn sidearm<'a>(owner: &Reader<'a>, catalogue: &Catalogue<'a>) -> Option<Weapon> {
    let (changes, field) = owner.changed("sidearm", "The weapon that `draw` changes to");
    one(&field, changes, None, catalogue)
}

/// The weapon in `field` with `changes` made. If it holds none, they are made to the `usual` one.
fn one<'a>(
    field: &Field<'a>,
    changes: Option<Reader<'a>>,
    usual: Option<usize>,
    catalogue: &Catalogue<'a>,
) -> Option<Weapon> {
    let defined = &catalogue.weapons;
    let table = match (changes, field.is_table()) {
        (None, true) => defined.complete(field.table()),
        (None, false) => defined.get(field.pick(&defined.names)?),
        (Some(changes), true) => defined.complete(changes.over_reader(&field.table())),
        (Some(changes), false) => {
            defined.complete_over(changes, field.pick(&defined.names).or(usual))
        }
    };
    Some(define(&table, catalogue))
}

pub fn define(table: &Definition, catalogue: &Catalogue) -> Weapon {
    let arms = &catalogue.arms;
    let ranged = table.key("ranged", "It is shot or thrown").flag_or(false);
    let for_guns = |key, about| {
        let field = table.key(key, about);
        if field.is_written() && !ranged {
            field
                .idle(text!("only a ranged weapon has `{key}`", key), text!("add `ranged = true`"));
        }
        field
    };
    let mut range = for_guns("range", "Where short range ends, in metres");
    if ranged && !range.is_present() {
        range = range.source(NumberSource::Assumed);
    }
    let magazine = for_guns("magazine", "Shots between reloads, or \"none\" for no limit");
    let reload = for_guns("reload", "Actions that a reload takes");
    let is_tuned = ranged && reload.is_present();
    let automatic = table.key("automatic", "It can fire bursts");
    let weapon = Weapon {
        name: table.name.unwrap_or("weapon").to_owned(),
        damage: damage(table, arms),
        lethal: table.key("lethal", "It deals aggravated damage").flag_or(true),
        ranged,
        range: gun_number(range, ranged).whole_or(ASSUMED_RANGE, 1..=limits::METRES),
        magazine: match magazine.is_word("none") {
            true => None,
            false => gun_number(magazine, ranged).whole(1..=limits::MAGAZINE).filter(|_| ranged),
        },
        reload: gun_number(reload, is_tuned).whole_or(1, 1..=limits::RELOAD),
        automatic: automatic.flag_or(false) && ranged,
        bulk: table.key("bulk", "Its size, which costs Initiative").choice_or(Bulk::Light),
        short_barrel: table.key("short_barrel", "A stock adds to its range").flag_or(false),
        options: options(table, ranged, arms),
        abilities: catalogue
            .draft
            .abilities(&table.key("abilities", "They apply while it is in hand")),
        successes: Successes::read(
            &table.key("successes", "A formula in `dice` that replaces its attack roll"),
            &arms.dice,
        ),
    };
    if !ranged && automatic.is_written() && automatic.flag() == Some(true) {
        automatic
            .idle(text!("only a ranged weapon can be automatic"), text!("add `ranged = true`"));
    }
    weapon
}

fn gun_number(field: Field, ranged: bool) -> Field {
    if ranged { field.role(Role::RuleNumber) } else { field }
}

fn damage(table: &Definition, arms: &WeaponRules) -> i32 {
    let about = "Points added to a hit: a number, or common, professional or military";
    let field = table.key("damage", about);
    if !field.is_present() && !table.key("base", "").is_present() {
        let remedy =
            text!("add `damage = 1`, or start from a known weapon with `base = \"knife\"`");
        field.error(text!("`{path}` has no `damage`", path = table.table.path()), remedy);
    }
    let class = (!field.is_numeric()).then(|| field.pick(&CLASSES));
    match class {
        Some(class) if field.is_present() => class.map_or(0, |class| arms.damage[class]),
        _ if field.is_written() => field.role(Role::Stat).whole_or(0, limits::STAT),
        _ => field.whole_or(0, limits::STAT),
    }
}

fn options(table: &Definition, ranged: bool, arms: &WeaponRules) -> Vec<WeaponOption> {
    use WeaponOption::{Flashlight, Grip, Mounted};
    let chosen = choose_each_once(&table.key("options", "Sights and fittings"), WeaponOption::ALL);
    if let Some((_, extra)) = chosen.get(arms.max_options) {
        let (most, given) = (arms.max_options, chosen.len());
        let cause =
            text!("a weapon takes at most {most} options, and this one has {given}", most, given);
        extra.error(cause, text!("take some off, or raise `rules.max_options`"));
    }
    let fits = |option: &WeaponOption| ranged || matches!(option, Flashlight | Grip | Mounted);
    for (option, entry) in &chosen {
        if !fits(option) {
            let cause = text!("`{option}` fits only a ranged weapon", option = option.name());
            entry.idle(cause, text!("take it off, or add `ranged = true`"));
        }
    }
    chosen.into_iter().map(|(option, _)| option).filter(fits).collect()
}
