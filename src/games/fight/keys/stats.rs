//! Reads `[stats]`, and each group's values for them.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use crate::games::combat::rules::{Derived, Draft, StatKey, check_word};
use crate::games::fight::setup::{GroupStats, HP};
use crate::order::Order;
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::{Drawn, Field, Reader, Role};
use crate::text::{mistake, text};

const POINTS: RangeInclusive<i32> = 1..=100_000;
const VALUES: RangeInclusive<i32> = -1_000_000..=1_000_000;
const MOST_STATS: usize = 100;
/// A group's other keys, and the names that every formula has.
const TAKEN: [&str; 12] = [
    "preset",
    "count",
    "arrives",
    "attacks",
    "tactics",
    "choices",
    "abilities",
    "max_hp",
    "one_of",
    "round",
    "foes",
    "allies",
];

struct Declared<'a> {
    name: &'a str,
    /// Its line under `[stats]`.
    default: Field<'a>,
    /// Someone gives it dice.
    is_rolled: bool,
}

/// From `hp` on, with those that hold dice last.
pub struct Stats<'a> {
    all: Vec<Declared<'a>>,
    needs_hp: bool,
}

impl<'a> Stats<'a> {
    pub fn read(
        top: &Reader<'a>,
        presets: &Definitions<'a>,
        groups: &[Definition<'a>],
        has_out: bool,
    ) -> Self {
        let table = top.table("stats", "What every combatant has, each with its default");
        let hp = table.key("hp", "The hit points of a group that gives none");
        let needs_hp = !has_out && !hp.is_present();
        let mut all = vec![Declared { name: "hp", default: hp, is_rolled: false }];
        for (name, default) in table.entries("A number, a range, a formula, or { roll = DICE }") {
            if top.spelling().find(name, ["hp"]).is_some() {
                continue;
            }
            if let Err(mistake) = check_word(name) {
                default.report_key(mistake);
            } else if top.spelling().find(name, TAKEN).is_some() {
                let mistake =
                    mistake!(BadValue, "`{name}` has a meaning of its own in a fight", name);
                default.report_key(mistake.help(text!("call the stat something else")));
            }
            if all.len() > MOST_STATS {
                let mistake =
                    mistake!(Limit, "there are more than {most} stats", most = MOST_STATS);
                default.report_key(mistake.help(text!("keep those that the rules read")));
                break;
            }
            all.push(Declared { name, is_rolled: default.has_key("roll"), default });
        }
        let all = RefCell::new(all);
        let find_dice = |table: &Definition<'a>| {
            for stat in &mut all.borrow_mut()[1..] {
                stat.is_rolled |= table.table.key(stat.name, "").has_key("roll");
            }
        };
        presets.each_written(find_dice);
        groups.iter().for_each(find_dice);
        let mut all = all.into_inner();
        all.order_by_key(|stat| stat.is_rolled);
        Self { all, needs_hp }
    }

    pub fn names(&self) -> Vec<(String, bool)> {
        self.all.iter().map(|stat| (stat.name.to_owned(), stat.is_rolled)).collect()
    }

    /// A preset may lack what a `whole` group needs.
    pub fn of_group(&self, table: &Definition<'a>, whole: bool, draft: &mut Draft) -> GroupStats {
        let (mut values, mut keys) = (vec![Drawn::Range(0, 0); self.all.len()], Vec::new());
        for ((index, stat), drawn) in self.all.iter().enumerate().zip(&mut values) {
            let about = if index == HP { "Hit points" } else { "One of the game's stats" };
            let (given, default) = (table.table.key(stat.name, about), &stat.default);
            if stat.is_rolled {
                let usual = roll(index, default, draft);
                let given = given.is_present().then(|| given.role(Role::Stat));
                let which = given.map_or(usual, |given| roll(index, &given, draft));
                *drawn = Drawn::Range(which, which);
                continue;
            }
            let is_needed = index == HP && whole && self.needs_hp;
            if is_needed && !given.is_present() && table.table.is_present() {
                given.missing(text!("add a line such as `hp = 10`, here or under [stats]"));
            }
            let allowed = if index == HP { POINTS } else { VALUES };
            let least = i32::from(index == HP);
            let usual =
                (!Derived::is_formula(default)).then(|| default.drawn_or(least, allowed.clone()));
            let mut formula = None;
            let read = |usual| given.clone().role(Role::Stat).drawn_stat_or(usual, allowed.clone());
            match usual {
                _ if Derived::is_formula(&given) => formula = Some(given),
                Some(Drawn::Range(low, high)) if low == high => *drawn = read(low),
                _ if given.is_present() => *drawn = read(least),
                Some(usual) => *drawn = usual,
                None => formula = Some(default.clone()),
            }
            keys.push(StatKey { name: stat.name, formula, allowed, drawn });
        }
        let derived = Derived::read(draft, &mut keys);
        GroupStats { stats: values, derived }
    }
}

/// The index of a stat's dice among all that it can hold. A number is dice that always show it.
fn roll(stat: usize, field: &Field, draft: &mut Draft) -> i32 {
    let term = stat - 1;
    if field.has_key("roll") {
        return draft
            .roll(term, &field.table().key("roll", "Dice that are thrown each time it is read"));
    }
    if !field.is_whole() {
        field.refuse::<()>(text!(
            "a whole number, or dice as in {{ roll = \"d8\" }}, since it holds dice elsewhere"
        ));
    }
    draft.roll(term, field)
}
