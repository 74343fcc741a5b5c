//! Reads merits: their definitions, and a character's list of them.

use super::catalogue::{Catalogue, merit_definitions, unless_merits_are_listed};
use super::limits;
use crate::games::pool::setup::{Changes, Merit};
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::lists::{is_too_long, pick_each_once};
use crate::spec::{Field, Offer, Reader, Role};
use crate::text::{mistake, text};

/// A list of merits, each of which has those that it requires beside it.
pub fn list(field: &Field, catalogue: &Catalogue) -> Vec<Merit> {
    let defined = &catalogue.merits;
    let picked = pick_each_once(&field.clone().role(Role::Purchases), &defined.names);
    if is_too_long(field, picked.len()) {
        return Vec::new();
    }
    let has = |wanted: &usize| picked.iter().any(|(place, _)| place == wanted);
    let read = |(place, entry): &(usize, Field)| {
        let (merit, requires) = define(&defined.get(*place), catalogue);
        for missing in requires.iter().filter(|required| !has(required)) {
            let missing = defined.names[*missing];
            let cause =
                text!("the merit `{merit}` requires `{missing}`", merit = merit.name, missing);
            entry.error(cause, text!("add \"{missing}\" to the list", missing));
        }
        merit
    };
    let merits: Vec<Merit> = picked.iter().map(read).collect();
    check_sums(field, &merits);
    merits
}

pub fn offers(top: &Reader) -> Vec<Offer> {
    let defined = merit_definitions(&unless_merits_are_listed(top));
    let offer = |place| {
        let (table, name) = (defined.get(place), |place: usize| defined.names[place].to_owned());
        let requires = required(&table, &defined).into_iter().map(name).collect();
        let price = dots(&table).unsigned_abs();
        Offer { name: name(place), price, unit: text!("dot"), requires }
    };
    (0..defined.names.len()).map(offer).collect()
}

fn check_sums(field: &Field, merits: &[Merit]) {
    let amounts = |Merit { changes, dice, .. }: &Merit| {
        let affinities =
            changes.violence.abs().max(changes.elegance.abs()).max(changes.intelligence.abs());
        [affinities + dice.abs(), changes.initiative.abs(), changes.speed.abs()]
    };
    let sum = |which: usize| merits.iter().map(|merit| amounts(merit)[which]).sum::<i32>();
    if (0..3).any(|which| sum(which) > limits::DICE) {
        let cause =
            text!("these merits change a pool or a stat by more than {most}", most = limits::DICE);
        field.error(cause, text!("make their changes smaller"));
    }
}

/// A merit, and where those that it requires are among the definitions.
pub fn define(table: &Definition, catalogue: &Catalogue) -> (Merit, Vec<usize>) {
    let when = table.key("when", "When its dice are added, as in a tactic");
    let merit = Merit {
        name: table.name.unwrap_or_default().to_owned(),
        dots: dots(table),
        changes: changes(table),
        dice: table.key("dice", "Dice added to attack rolls").whole_or(0, limits::CHANGE),
        when: catalogue.draft.when(&when),
        abilities: catalogue.draft.abilities(&table.key("abilities", "Those that its owner has")),
        perk: table.key("perk", "The special effect of a built-in merit").choice(),
    };
    let does_more =
        merit.changes != Changes::default() || merit.perk.is_some() || !merit.abilities.is_empty();
    if when.is_present() && !table.key("dice", "").is_present() {
        let cause = text!("`when` governs a merit's `dice`, and it has none");
        when.idle(cause, text!("add `dice = 1`"));
    } else if when.is_present() && does_more {
        when.warn(mistake!(
            Doubtful,
            "`when` governs only the `dice` of the merit `{merit}`: its other changes apply always",
            "give those a merit of their own, with no `when`",
            merit = merit.name
        ));
    }
    (merit, required(table, &catalogue.merits))
}

fn dots(table: &Definition) -> i32 {
    table.key("dots", "Its cost").whole_or(1, 0..=limits::DOTS)
}

fn required(table: &Definition, defined: &Definitions) -> Vec<usize> {
    let requires = table.key("requires", "Merits that its owner must also have");
    requires.pick_all(&defined.names).into_iter().map(|(place, _)| place).collect()
}

fn changes(table: &Definition) -> Changes {
    let change = |key, about| table.key(key, about).whole_or(0, limits::CHANGE);
    let floor = |key, about| table.key(key, about).whole_or(0, limits::STAT);
    Changes {
        hp: change("hp", "Added to HP"),
        defense: change("defense", "Added to Defense"),
        violence: change("violence", "Added to Violence"),
        elegance: change("elegance", "Added to Elegance"),
        intelligence: change("intelligence", "Added to Intelligence"),
        willpower: change("willpower", "Added to Willpower"),
        initiative: change("initiative", "Added to Initiative"),
        speed: change("speed", "Added to Speed"),
        armour: change("armour", "Added to armour"),
        shield: change("shield", "Added to the shield"),
        unarmed_damage: change("unarmed_damage", "Added to the damage of bare hands"),
        natural_armour: floor("natural_armour", "Armour that counts when less is worn"),
        walks: floor("walks", "Metres that its owner can walk, at the least"),
        runs: floor("runs", "Metres that its owner can run, at the least"),
    }
}
