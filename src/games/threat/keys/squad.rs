//! `[squad.NAME]` and `[presets.NAME]`: soldiers and their tactics.

use std::sync::LazyLock;

use super::smart::{self, Ground};
use super::{character, house, limits};
use crate::games::threat::house::CheckRules;
use crate::games::threat::setup::{
    Action, Fact, Sight, SoldierGroup, SoldierTactic, Target, Weapon,
};
use crate::spec::definitions::Definitions;
use crate::spec::lists::choose_each_once;
use crate::spec::repertoire::SMART;
use crate::spec::tree::Table;
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::{Named, mistake, text};

pub static PRESETS: LazyLock<Table> =
    LazyLock::new(|| Table::built_in(include_str!("../built_in/presets.toml")));

const ABOUT_TACTICS: &str = "A priority list of actions, or \"smart\" to search for one";

/// What the rest of the mission tells about its soldiers.
pub struct Context<'a> {
    pub rules: &'a CheckRules,
    pub kinds: &'a [&'a str],
    pub ground: Ground,
}

/// With the table of each.
pub fn read<'a>(top: &Reader<'a>, context: &Context) -> (Vec<SoldierGroup>, Vec<Reader<'a>>) {
    let about = "Your own presets of soldiers, or changes to the built-in ones";
    let presets = Definitions::new(top, "presets", about, &PRESETS, Some("preset"));
    presets.each_written(|preset| drop(context.group("", &preset.table, false)));
    let rifleman = presets.get(0).table;
    let group = |(name, table)| {
        let table = presets.complete(table).table.over_reader(&rifleman);
        (context.group(name, &table, true), table)
    };
    let about = "The soldiers, in the order in which they act";
    let (squad, tables): (Vec<_>, Vec<_>) =
        top.named_tables("squad", about).into_iter().map(group).unzip();
    check_size(&top.key("squad", about), &squad);
    (squad, tables)
}

fn check_size(header: &Field, squad: &[SoldierGroup]) {
    let soldiers: i32 = squad.iter().map(|group| group.count).sum();
    header.report_key(if squad.is_empty() {
        let remedy = text!("add [squad.riflemen], with `count = 6` below it");
        mistake!(MissingKey, "the mission has no squad").help(remedy)
    } else if soldiers == 0 {
        mistake!(BadValue, "the squad has no soldiers", "give a group a `count` of 1 or more")
    } else if soldiers > limits::SOLDIERS || squad.len() > limits::GROUPS {
        let most = limits::SOLDIERS;
        mistake!(Limit, "the squad has more than {most} soldiers or groups", "use fewer", most)
    } else {
        return;
    });
}

impl Context<'_> {
    /// A preset is read in the same way, but need not suit the mission unless it is `fielded`.
    fn group(&self, name: &str, table: &Reader, fielded: bool) -> SoldierGroup {
        use Action::*;
        table.remarks(&|_| false);
        let count = table.key("count", "How many there are").role(Role::Stat);
        let count = count.whole_or(1, 0..=limits::SOLDIERS);
        let limit = table.key("choices", "The actions that smart tactics choose among");
        let (choices, chosen): (Vec<_>, Vec<_>) =
            choose_each_once(&limit, Action::ALL).into_iter().unzip();
        let list = table.key("tactics", ABOUT_TACTICS);
        let is_smart = list.is_only(SMART);
        let usual = character::risk(table, self.rules, None);
        let (tactics, entries): (Vec<_>, Vec<_>) = match is_smart {
            true if limit.is_present() => (smart::stand_in(choices.clone()), chosen),
            true => (smart::stand_in(Action::ALL.to_vec()), Vec::new()),
            false => self.tactics(table, usual).into_iter().unzip(),
        };
        if is_smart && limit.is_present() && limit.items().is_empty() {
            let cause = text!("the search has nothing to choose from");
            limit.error(cause, text!("list an action, such as \"single\""));
        } else if fielded
            && limit.is_present()
            && tactics.iter().any(|tactic| !choices.contains(&tactic.action) || !list.is_written())
        {
            let cause = text!("`choices` is for smart tactics");
            limit.idle(cause, text!("set `tactics = \"smart\"`, or remove `choices`"));
        }
        let uses =
            |actions: &[Action]| tactics.iter().any(|tactic| actions.contains(&tactic.action));
        let shoots = uses(&[Single, Burst, Suppress, Snipe]);
        let key = |key, matters: bool, about| {
            let field = table.key(key, about);
            if matters && field.is_present() { field.source(NumberSource::Assumed) } else { field }
        };
        let stat = |name, matters, about| key(name, matters, about).role(Role::Stat);
        let bonus = |name, matters, about| stat(name, matters, about).stat_or(0, limits::BONUS);
        let mut group = SoldierGroup {
            name: name.to_owned(),
            count,
            accuracy: bonus("accuracy", shoots, "Bonus to shooting"),
            strength: bonus(
                "strength",
                uses(&[Grenade, Melee, Scare, Breakthrough, Carry]),
                "Bonus to grenades, melee, scaring, breaking through and carrying",
            ),
            endurance: bonus("endurance", true, "Bonus to trouble rolls and carrying"),
            armour: bonus("armour", true, "Bonus to trouble rolls"),
            driving: bonus("driving", uses(&[Drive]), "Bonus to driving"),
            medicine: bonus("medicine", uses(&[Aid]), "Bonus to first aid"),
            sights: bonus("sights", shoots, "Bonus to shooting, from sights"),
            braced: key("braced", shoots, "He shoots from a rest").flag_or(false),
            weapon: key("weapon", uses(&[Burst]), "His gun").choice_or(Weapon::Ak74),
            ammo: stat("ammo", shoots, "Rounds at the start").whole_or(0, limits::ROUNDS),
            grenades: stat("grenades", true, "Grenades at the start").whole_or(0, limits::GRENADES),
            radio: table.key("radio", "He has a radio").flag_or(false),
            commander: table.key("commander", "He can rally the squad").flag_or(false),
            threat: stat("threat", false, "Threat at the start").whole_or(0, limits::THREAT),
            target: self.target(&key("target", true, "Which kind of enemy he aims at")),
            tactics,
            is_smart,
        };
        if is_smart && !limit.is_present() {
            group.tactics = smart::stand_in(smart::usual_choices(&group, self.ground));
        }
        for (tactic, entry) in group.tactics.iter().zip(&entries).filter(|_| fielded) {
            self.check(tactic.action, entry, &group);
        }
        group
    }

    fn target(&self, field: &Field) -> Target {
        let names: Vec<_> = ["weakest", "strongest"].iter().chain(self.kinds).collect();
        match field.pick(&names) {
            None | Some(0) => Target::Weakest,
            Some(1) => Target::Strongest,
            Some(place) => Target::Kind(place - 2),
        }
    }

    /// Each with the field that names its action.
    fn tactics<'a>(&self, table: &Reader<'a>, usual: i32) -> Vec<(SoldierTactic, Field<'a>)> {
        let tactic = |entry: Field<'a>| {
            let path = entry.is_written().then(|| entry.path());
            if !entry.is_table() {
                let action = entry.choice()?;
                return Some((SoldierTactic { path, action, risk: usual, when: None }, entry));
            }
            let table = house::in_force(&entry.table(), path.is_some());
            let named = table.key("do", "The action").required("\"single\"");
            let (action, risk) = (named.choice(), character::risk(&table, self.rules, Some(usual)));
            let when = table.key("when", "When it applies").when_among(&sights(self.kinds));
            Some((SoldierTactic { path, action: action?, risk, when }, named))
        };
        character::tactics(table).into_iter().filter_map(tactic).collect()
    }

    /// A built-in preset's tactic that can't be used is just skipped.
    fn check(&self, action: Action, entry: &Field, group: &SoldierGroup) {
        let (cause, remedy) = match action {
            _ if !entry.is_written() => return,
            _ if action.needs_vehicle() && !self.ground.has_vehicle => (
                text!("`{action}` needs a vehicle, and the squad has none", action = action.name()),
                text!(
                    "add `shelter = \"vehicle\"` to start inside one, or `vehicle = true` to start beside it"
                ),
            ),
            Action::Rally if !group.commander => (
                text!("`{action}` needs a commander", action = action.name()),
                text!("give this group `preset = \"commander\"` or `commander = true`"),
            ),
            Action::CallSupport if !group.radio => (
                text!("`{action}` needs a radio", action = action.name()),
                text!("give this group `radio = true`"),
            ),
            _ => return,
        };
        entry.idle(cause, remedy);
    }
}

pub fn sights(kinds: &[&str]) -> Vec<(String, Sight)> {
    let facts = Fact::ALL.iter().map(|&fact| (fact.name().to_owned(), Sight::Fact(fact)));
    let kinds = kinds.iter().enumerate();
    let russian =
        kinds.clone().filter_map(|(kind, name)| Some((kind, super::SYNTAX.russian_name(name)?)));
    let kinds = kinds.map(|(kind, &name)| (kind, name)).chain(russian);
    facts
        .chain(kinds.map(|(kind, name)| (format!("enemies.{name}"), Sight::Enemies(kind))))
        .collect()
}
