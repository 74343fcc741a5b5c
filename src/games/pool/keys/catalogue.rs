//! The presets, weapons and merits that a spec can name: the built-in ones, and its own.

use std::sync::LazyLock;

use super::house::WeaponRules;
use super::{combatant, merit, weapon};
use crate::games::combat::rules::{Draft, Symbols};
use crate::games::combat::{GameStats, Lineup, Term, UserStats};
use crate::games::pool::fight::TERMS;
use crate::games::pool::setup::PoolFight;
use crate::spec::Reader;
use crate::spec::definitions::Definitions;
use crate::spec::tree::Table;

pub static PRESETS: LazyLock<Table> =
    LazyLock::new(|| Table::built_in(include_str!("../built_in/presets.toml")));
pub static WEAPONS: LazyLock<Table> =
    LazyLock::new(|| Table::built_in(include_str!("../built_in/weapons.toml")));
pub static MERITS: LazyLock<Table> =
    LazyLock::new(|| Table::built_in(include_str!("../built_in/merits.toml")));

pub struct Catalogue<'a> {
    pub presets: Definitions<'a>,
    pub weapons: Definitions<'a>,
    pub merits: Definitions<'a>,
    pub arms: WeaponRules,
    /// The user's own rules.
    pub draft: Draft<'a>,
    pub stats: UserStats<'a>,
    pub terms: Vec<Term<PoolFight>>,
    pub lineup: Lineup<'a>,
}

impl<'a> Catalogue<'a> {
    /// Also checks each of the spec's own definitions, whether or not anything uses it.
    /// The merits are defined in `above_merits`.
    pub fn read(
        top: &Reader<'a>,
        above_merits: &Reader<'a>,
        arms: WeaponRules,
        lineup: &dyn Fn(&Definitions<'a>) -> Lineup<'a>,
    ) -> Self {
        let defined =
            |key, about, built_in, base| Definitions::new(top, key, about, built_in, base);
        let presets = defined("presets", "Your own presets, or changes", &PRESETS, Some("preset"));
        let lineup = lineup(&presets);
        let is_taken = |name: &str| {
            let terms = TERMS.iter().map(|term| &*term.name);
            top.spelling().find(name, terms.chain(combatant::KEYS)).is_some()
        };
        let stats = UserStats::read::<PoolFight>(
            top,
            &presets,
            &lineup.tables,
            GameStats { own: &[], is_taken: &is_taken },
        );
        let terms = stats.terms();
        let symbols = Symbols::new(top, &terms, &lineup.places, &presets.names, arms.dice.clone());
        let catalogue = Self {
            presets,
            weapons: defined("weapons", "Your own weapons, or changes", &WEAPONS, Some("base")),
            merits: merit_definitions(above_merits),
            draft: Draft::read(top, symbols),
            stats,
            terms,
            lineup,
            arms,
        };
        catalogue.presets.each_written(|entry| combatant::check_preset(entry, &catalogue));
        catalogue.weapons.each_written(|entry| drop(weapon::define(entry, &catalogue)));
        catalogue.merits.each_written(|entry| drop(merit::define(entry, &catalogue)));
        catalogue
    }
}

pub fn merit_definitions<'a>(top: &Reader<'a>) -> Definitions<'a> {
    Definitions::new(top, "merits", "Your own merits, or changes", &MERITS, None)
}

/// In a `pool`, the top-level `merits` may be the roller's list, and then defines none.
pub fn unless_merits_are_listed<'a>(top: &Reader<'a>) -> Reader<'a> {
    let merits = top.key("merits", "");
    if merits.is_present() && !merits.is_table() { top.without_keys() } else { top.clone() }
}
