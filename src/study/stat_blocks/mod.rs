//! Each character's stats, other keys and rules, across the cells of an experiment.

mod block;
mod rules;

use std::cell::OnceCell;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use block::Blank;
pub use block::KeyValues;
pub use rules::{HeldRules, WordedRule, in_force};

use crate::spec::layout::{StatBlockChoice, changes_participants};
use crate::spec::reader::Setting;
use crate::spec::tree::{SpecNode, Table};
use crate::spec::{Experiment, Grid, Member, Override, PRESETS};

#[derive(Clone, Debug, Default)]
pub struct StatBlocks {
    /// The keys of the stats in which anyone differs from the game's default.
    pub stats: Vec<String>,
    pub rows: Vec<StatBlock>,
}

#[derive(Clone, Debug)]
pub struct StatBlock {
    pub name: String,
    /// Whose it is. Its name is that of its preset where that says more.
    pub member: Member,
    /// It is a preset, or one of the opponents.
    pub is_monster: bool,
    /// If this name has other blocks too: where it has this one, as axes with their values.
    pub cases: IndexSet<Vec<(usize, usize)>>,
    pub keys: KeyValues,
    /// The stats that are worth giving where it stands on its own.
    pub stats: Vec<String>,
    /// Those that not everyone has.
    pub rules: Vec<WordedRule>,
}

/// Those that the spec asks for.
pub fn of(experiment: &Experiment) -> StatBlocks {
    let names = match &experiment.head.layout.stat_blocks {
        StatBlockChoice::Nobody => return StatBlocks::default(),
        StatBlockChoice::Everyone => None,
        StatBlockChoice::Named(names) => Some(names),
    };
    let (cases, mut everyone, mut reserves) = (Cases::of(experiment), IndexSet::new(), Vec::new());
    for &cell in &cases.cells {
        let (keys, settings) = (experiment.keys(cell, &[]), experiment.settings_in_use(cell, &[]));
        everyone.extend(experiment.syntax().participants(&keys, &settings));
        reserves.extend(experiment.syntax().in_reserve(&keys, &settings));
    }
    let named = |name: &String| {
        let preset = || Member { name: name.clone(), path: format!("{PRESETS}.{name}") };
        everyone.iter().find(|known| known.name == *name).cloned().unwrap_or_else(preset)
    };
    let members: IndexSet<_> = match names {
        Some(names) => names.iter().map(named).collect(),
        None => everyone.iter().cloned().chain(reserves.iter().map(named)).collect(),
    };
    cases.blocks(&Vec::from_iter(members))
}

/// The table that it is in.
fn side(member: &Member) -> &str {
    member.path.split('.').next().unwrap_or_default()
}

/// A member as one case has it.
#[derive(Clone)]
struct Appearance {
    keys: KeyValues,
    preset: Option<String>,
    /// It is only so many of a preset that the user wrote, and on the side of the monsters.
    is_its_preset: bool,
    /// One in which it takes part.
    cell: usize,
}

/// Every combination on the axes that can make someone else of a character.
struct Cases<'a> {
    experiment: &'a Experiment,
    axes: Vec<usize>,
    grid: Grid,
    /// For each, its cell with the first value of every other axis.
    cells: Vec<usize>,
    /// The rules of each of those, once they have been asked for.
    rules: Vec<OnceCell<HeldRules>>,
}

impl<'a> Cases<'a> {
    fn of(experiment: &'a Experiment) -> Self {
        let all = &experiment.axes;
        let axes: Vec<_> =
            (0..all.len()).filter(|&axis| changes_participants(&all[axis])).collect();
        let grid = Grid::new(axes.iter().map(|&axis| all[axis].values.len()));
        let cell = |case| {
            let place = axes.iter().zip(grid.place(case));
            place.fold(0, |cell, (&axis, at)| experiment.grid.moved(cell, axis, at))
        };
        let cells: Vec<_> = (0..grid.cells()).map(cell).collect();
        Self { experiment, rules: vec![OnceCell::new(); cells.len()], cells, axes, grid }
    }

    fn blocks(&self, members: &[Member]) -> StatBlocks {
        let blank = Blank::of(self.experiment);
        let found: Vec<_> =
            self.cells.iter().map(|&cell| self.in_case(cell, members, &blank)).collect();
        let mut rows: Vec<StatBlock> = Vec::new();
        for (at, member) in members.iter().enumerate() {
            let seen: Vec<_> = found.iter().map(|case| case[at].as_ref()).collect();
            for row in self.rows(member, &seen) {
                let is_twin = |known: &StatBlock| known.name == row.name && known.keys == row.keys;
                rows.extend((!rows.iter().any(is_twin)).then_some(row));
            }
        }
        let is_unusual = |key: &str, row: &StatBlock| !blank.is_usual(key, &row.keys);
        let mut stats = blank.stats.clone();
        stats.retain(|key| rows.iter().any(|row| is_unusual(key, row)));
        // A stat that most of its sort have is missed if it isn't there.
        let telling = |row: &StatBlock| {
            let fellows = || rows.iter().filter(|other| other.is_monster == row.is_monster);
            let is_common =
                |key| 2 * fellows().filter(|it| is_unusual(key, it)).count() > fellows().count();
            let has = stats.iter().filter(|key| row.keys.contains_key(*key));
            has.filter(|key| is_unusual(key, row) || is_common(key)).cloned().collect()
        };
        let telling: Vec<Vec<String>> = rows.iter().map(telling).collect();
        for (row, telling) in rows.iter_mut().zip(telling) {
            row.keys.retain(|key, _| stats.contains(key) || !blank.stats.contains(key));
            row.stats = telling;
        }
        StatBlocks { stats: stats.into_iter().collect(), rows }
    }

    /// One for each of `members` who is there. What another axis changes has no value.
    fn in_case(&self, cell: usize, members: &[Member], blank: &Blank) -> Vec<Option<Appearance>> {
        let Experiment { axes, grid, .. } = self.experiment;
        let mut all = self.in_cell(cell, members, blank);
        for axis in (0..axes.len()).filter(|axis| !self.axes.contains(axis)) {
            let last = grid.moved(cell, axis, axes[axis].values.len() - 1);
            for (first, other) in all.iter_mut().zip(self.in_cell(last, members, blank)) {
                let Some(other) = other else { continue };
                let (block, other) =
                    (&mut first.get_or_insert_with(|| other.clone()).keys, &other.keys);
                let keys = block.keys().chain(other.keys());
                let differing = keys.filter(|key| block.get(*key) != other.get(*key));
                let differing: Vec<_> = differing.map(|key| (key.clone(), None)).collect();
                block.extend(differing);
            }
        }
        all
    }

    fn in_cell(&self, cell: usize, members: &[Member], blank: &Blank) -> Vec<Option<Appearance>> {
        let (experiment, syntax) = (self.experiment, self.experiment.syntax());
        let keys = experiment.keys(cell, &[]);
        // A preset that nobody starts from is read once the cell changes it, if only by nothing.
        let presets = members.iter().filter(|member| side(member) == PRESETS);
        let unchanged = |member: &Member| Override::new(&member.path, "{}", syntax).ok();
        let settings =
            experiment.settings_in_use(cell, &presets.filter_map(unchanged).collect_vec());
        let present = syntax.participants(&keys, &settings);
        let appearance = |member: &Member| {
            (side(member) == PRESETS || present.contains(member)).then_some(())?;
            let path = format!("{}.preset", member.path);
            let base = settings.iter().find(|setting| setting.path == path);
            let preset = base.and_then(|Setting { value, .. }| Some(value.as_ref()?.to_string()));
            let is_its_preset = preset.as_ref().is_some_and(|it| self.is_only(member, it, &keys));
            Some(Appearance {
                keys: blank.filled(&member.path, &settings),
                preset,
                is_its_preset,
                cell,
            })
        };
        members.iter().map(appearance).collect()
    }

    fn is_only(&self, member: &Member, preset: &str, keys: &Table) -> bool {
        let Experiment { kind, head, .. } = self.experiment;
        let entry = |table, name: &str| {
            keys.table(table)?.entries.iter().find(|entry| entry.name().trim() == name)
        };
        let group = entry(side(member), &member.name).and_then(|group| group.node.as_table());
        let adds_nothing =
            |it: &Table| it.entries.iter().all(|key| block::UNSHOWN.contains(&&*key.folded));
        kind.game.opponents(kind) == Some(side(member))
            && group.is_some_and(adds_nothing)
            && entry(PRESETS, preset).is_some_and(|it| !self.experiment.is_built_in(it.key.at))
            && head.layout.labels.iter().all(|(name, _)| *name != member.name)
    }

    /// One for each distinct block, of those that `member` has in each case.
    fn rows(&self, member: &Member, seen: &[Option<&Appearance>]) -> Vec<StatBlock> {
        let present = || seen.iter().enumerate().filter_map(|(case, it)| Some((case, (*it)?)));
        let is_recast = side(member) != PRESETS && !present().map(|(_, it)| &it.preset).all_equal();
        let name = |it: &Appearance| {
            let own = it.preset.clone().filter(|_| is_recast || it.is_its_preset);
            own.unwrap_or_else(|| member.name.clone())
        };
        let mut by_name: IndexMap<String, Vec<_>> = IndexMap::new();
        present().for_each(|(case, it)| by_name.entry(name(it)).or_default().push((case, it)));
        by_name.into_iter().flat_map(|(name, seen)| self.versions(member, name, &seen)).collect()
    }

    /// The same, for the cases in which it has one `name`.
    fn versions(
        &self,
        member: &Member,
        name: String,
        seen: &[(usize, &Appearance)],
    ) -> Vec<StatBlock> {
        let matters = |&side: &usize| {
            let mut lines = IndexMap::new();
            seen.iter().any(|(case, Appearance { keys, .. })| {
                *lines.entry(self.grid.moved(*case, side, 0)).or_insert(keys) != keys
            })
        };
        let sides: Vec<_> = (0..self.axes.len()).filter(matters).collect();
        let (kind, mut rows) = (self.experiment.kind, Vec::<StatBlock>::new());
        for &(case, Appearance { keys, cell, .. }) in seen {
            let at = rows.iter().position(|row| row.keys == *keys).unwrap_or_else(|| {
                rows.push(StatBlock {
                    name: name.clone(),
                    member: member.clone(),
                    is_monster: [Some(PRESETS), kind.game.opponents(kind)]
                        .contains(&Some(side(member))),
                    cases: IndexSet::new(),
                    keys: keys.clone(),
                    stats: Vec::new(),
                    rules: self.rules_of(member, case, *cell),
                });
                rows.len() - 1
            });
            let place = sides.iter().map(|&side| (self.axes[side], self.grid.position(case, side)));
            rows[at].cases.extend((!sides.is_empty()).then(|| place.collect()));
        }
        rows
    }

    fn rules_of(&self, member: &Member, case: usize, cell: usize) -> Vec<WordedRule> {
        let (experiment, kind) = (self.experiment, self.experiment.kind);
        let own = |all: &HeldRules| {
            let held =
                all.iter().filter(|(_, holders)| holders.iter().flatten().contains(&member.name));
            held.map(|(rule, _)| rule.clone()).collect()
        };
        // A preset's rules are in play once someone starts from it.
        let fielded = kind.game.opponents(kind).filter(|_| side(member) == PRESETS).map(|side| {
            let path = [side, &member.name, "preset"];
            Override::at(&path, SpecNode::word(&member.name), experiment.syntax())
        });
        let read = || rules::in_cell(experiment, cell, fielded.as_slice());
        match fielded.is_none() && cell == self.cells[case] {
            true => own(self.rules[case].get_or_init(read)),
            false => own(&read()),
        }
    }
}
