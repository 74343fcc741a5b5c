//! Reads weapons: a name, a table, or a weighted choice of them.

use super::catalogue::Catalogue;
use super::house::WeaponRules;
use super::limits;
use crate::games::pool::setup::{Bulk, Weapon, WeaponOption};
use crate::games::pool::successes::Successes;
use crate::spec::shelf::{Definition, choose_each_once};
use crate::spec::{Field, Reader, Role, Source};
use crate::text::{self, Named, both};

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
    let shelf = &catalogue.weapons;
    let table = match (changes, field.is_table()) {
        (None, true) => shelf.complete(field.table()),
        (None, false) => shelf.get(field.pick(&shelf.names)?),
        (Some(changes), true) => shelf.complete(changes.over_reader(&field.table())),
        (Some(changes), false) => shelf.complete_over(changes, field.pick(&shelf.names).or(usual)),
    };
    Some(define(&table, catalogue))
}

pub fn define(table: &Definition, catalogue: &Catalogue) -> Weapon {
    let arms = &catalogue.arms;
    let ranged = table.key("ranged", "It is shot or thrown").flag_or(false);
    let for_guns = |key, about| {
        let field = table.key(key, about);
        if field.is_written() && !ranged {
            field.idle(
                both!(
                    "only a ranged weapon has `{key}`",
                    "`{key}` бывает только у дальнобойного оружия"
                ),
                both!("add `ranged = true`", "добавьте `ranged = true`"),
            );
        }
        field
    };
    let mut range = for_guns("range", "Where short range ends, in metres");
    if ranged && !range.is_present() {
        range = range.source(Source::Assumed);
    }
    let magazine = for_guns("magazine", "Shots between reloads, or \"none\" for no limit");
    let reload = for_guns("reload", "Actions that a reload takes");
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
        reload: match reload.is_present() {
            true => gun_number(reload, ranged),
            false => reload,
        }
        .whole_or(1, 1..=limits::RELOAD),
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
        automatic.idle(
            both!(
                "only a ranged weapon can be automatic",
                "автоматическим бывает только дальнобойное оружие"
            ),
            both!("add `ranged = true`", "добавьте `ranged = true`"),
        );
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
        let remedy = both!(
            "add `damage = 1`, or start from a known weapon with `base = \"knife\"`",
            "добавьте `damage = 1` или возьмите за основу известное оружие: `base = \"knife\"`"
        );
        field.error(
            both!("`{}` has no `damage`", "у `{}` нет `damage`", table.table.path()),
            remedy,
        );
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
        let cause = both!(
            "a weapon takes at most {most} options, and this one has {given}",
            "опций у оружия может быть не больше {most}, а здесь их {given}"
        );
        extra.error(
            cause,
            both!(
                "take some off, or raise `rules.max_options`",
                "снимите лишние или увеличьте `rules.max_options`"
            ),
        );
    }
    let fits = |option: &WeaponOption| ranged || matches!(option, Flashlight | Grip | Mounted);
    for (option, entry) in &chosen {
        if !fits(option) {
            let cause = both!(
                "`{}` fits only a ranged weapon",
                "`{}` подходит только дальнобойному оружию",
                option.name()
            );
            entry.idle(
                cause,
                both!(
                    "take it off, or add `ranged = true`",
                    "снимите эту опцию или добавьте `ranged = true`"
                ),
            );
        }
    }
    chosen.into_iter().map(|(option, _)| option).filter(fits).collect()
}
