//! A spec's groups with the minions that they have in reserve.

use super::muster::Summoner;
use super::{Group, MOST_COMBATANTS, Muster, Ruleset, Side};
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::{Field, Reader};
use crate::text::{Named, mistake, text};

pub const KEY: &str = "minions";

/// Every group of a fight, before its keys are read. Minions come after the rest.
#[derive(Default)]
pub struct Lineup<'a> {
    pub places: Vec<(Side, String)>,
    pub tables: Vec<Definition<'a>>,
    reserves: Vec<Reserve>,
}

struct Reserve {
    side: Side,
    preset: usize,
    /// Each written group that has some, with how many for each of its members.
    summoners: Vec<(usize, i32)>,
}

impl<'a> Lineup<'a> {
    /// With no minions.
    pub fn of(groups: impl IntoIterator<Item = (Side, &'a str, Definition<'a>)>) -> Self {
        let (places, tables) =
            groups.into_iter().map(|(side, name, table)| ((side, name.to_owned()), table)).unzip();
        Self { places, tables, reserves: Vec::new() }
    }

    /// The groups under `[party]` and `[foes]`.
    pub fn read(top: &Reader<'a>, presets: &Definitions<'a>) -> Self {
        let sides = [(Side::Party, "The players' groups"), (Side::Foes, "Their enemies")];
        let mut lineup = Self::of(sides.into_iter().flat_map(|(side, about)| {
            let tables = top.named_tables(side.name(), about).into_iter();
            tables.map(move |(name, table)| (side, name, presets.complete(table)))
        }));
        // A stat of that name came first.
        if !top.table("stats", "").key(KEY, "").is_present() {
            (0..lineup.tables.len()).for_each(|group| lineup.add_minions_of(group, presets));
        }
        lineup
    }

    fn add_minions_of(&mut self, group: usize, presets: &Definitions<'a>) {
        let (side, mut total) = (self.places[group].0, 0);
        let mut waiting = read_minions(&self.tables[group], &presets.names);
        while let Some((preset, each)) = waiting.pop() {
            total += each;
            if total > MOST_COMBATANTS {
                return self.tables[group].key(KEY, "").report(mistake!(
                    Limit,
                    "with their own minions, these come to more than {most} for each member",
                    "have fewer, and no preset among the minions of its own minions",
                    most = MOST_COMBATANTS
                ));
            }
            let known = self.reserves.iter().position(|it| (it.side, it.preset) == (side, preset));
            if known.is_none() {
                let mut name = presets.keys[preset].to_owned();
                while crate::text::find(&name, self.places.iter().map(|(_, name)| name)).is_some() {
                    name += "-summoned";
                }
                self.places.push((side, name));
                self.tables.push(presets.get(preset));
                self.reserves.push(Reserve { side, preset, summoners: Vec::new() });
            }
            let at = known.unwrap_or(self.reserves.len() - 1);
            self.reserves[at].summoners.push((group, each));
            let theirs =
                read_minions(&self.tables[self.written() + at], &presets.names).into_iter();
            waiting.extend(theirs.map(|(preset, more)| (preset, each * more)));
        }
    }

    fn written(&self) -> usize {
        self.tables.len() - self.reserves.len()
    }

    /// Gives the minions among `groups`, which were read from this, their numbers and scenes.
    pub fn muster<R: Ruleset>(&self, groups: &mut [Group<R>]) {
        for (at, Reserve { preset, summoners, .. }) in (self.written()..).zip(&self.reserves) {
            let summoners = summoners
                .iter()
                .map(|&(group, each)| Summoner::new(group, &groups[group].muster, each));
            groups[at].muster =
                Muster::of_minions(*preset, summoners.collect(), groups[at].muster.attacks);
            if groups[at].is_smart() || groups[at].plays_best() {
                let cause = text!("minions can't have smart tactics or best play");
                self.tables[at]
                    .key("tactics", "")
                    .error(cause, text!("give them a list of tactics"));
            }
        }
    }
}

/// Each preset that a group or a preset has as minions, with how many, from the last listed.
pub(super) fn read_minions(table: &Definition, presets: &[impl AsRef<str>]) -> Vec<(usize, i32)> {
    let minions = table.table.table(KEY, "Presets that it has in reserve, to summon");
    let read = |(name, field): (&str, Field)| {
        let (each, syntax) = (field.whole(0..=MOST_COMBATANTS)?, field.syntax());
        let preset = syntax.find(name, presets);
        if preset.is_none() {
            field.report_key(syntax.unknown(text!("unknown preset"), name, presets));
        }
        Some((preset?, each))
    };
    minions.entries("How many for each member").into_iter().rev().filter_map(read).collect()
}
