//! Each character's stats and other keys, across the cells of an experiment.

mod block;

use indexmap::{IndexMap, IndexSet};

use block::Blank;
pub use block::KeyValues;

use crate::spec::layout::{StatBlockChoice, changes_participants};
use crate::spec::{Experiment, Grid, Member, Override};

#[derive(Clone, Debug, Default)]
pub struct StatBlocks {
    /// The keys of the stats in which anyone differs from the game's default.
    pub stats: Vec<String>,
    pub rows: Vec<StatBlock>,
}

#[derive(Clone, Debug)]
pub struct StatBlock {
    pub name: String,
    /// If this name has other blocks too: where it has this one, as axes with their values.
    pub cases: IndexSet<Vec<(usize, usize)>>,
    pub keys: KeyValues,
}

/// Those that the spec asks for.
pub fn of(experiment: &Experiment) -> StatBlocks {
    let names = match &experiment.head.layout.stat_blocks {
        StatBlockChoice::Nobody => return StatBlocks::default(),
        StatBlockChoice::Everyone => None,
        StatBlockChoice::Named(names) => Some(names),
    };
    let cases = Cases::of(experiment);
    let present = |&cell: &usize| {
        experiment
            .syntax()
            .participants(&experiment.keys(cell, &[]), &experiment.settings_in_use(cell, &[]))
    };
    let everyone: IndexSet<Member> = cases.cells.iter().flat_map(present).collect();
    let named = |name: &String| {
        everyone.iter().find(|known| known.name == *name).cloned().unwrap_or_else(|| preset(name))
    };
    match names {
        Some(names) => cases.blocks(&names.iter().map(named).collect::<Vec<_>>()),
        None => cases.blocks(&Vec::from_iter(everyone)),
    }
}

const PRESETS: &str = "presets.";

fn preset(name: &str) -> Member {
    Member { name: name.to_owned(), path: format!("{PRESETS}{name}") }
}

/// Every combination on the axes that can make someone else of a character.
struct Cases<'a> {
    experiment: &'a Experiment,
    axes: Vec<usize>,
    grid: Grid,
    /// For each, its cell with the first value of every other axis.
    cells: Vec<usize>,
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
        Self { experiment, cells: (0..grid.cells()).map(cell).collect(), axes, grid }
    }

    fn blocks(&self, members: &[Member]) -> StatBlocks {
        let blank = Blank::of(self.experiment);
        let found: Vec<_> =
            self.cells.iter().map(|&cell| self.in_case(cell, members, &blank)).collect();
        let mut rows = Vec::new();
        for (at, member) in members.iter().enumerate() {
            let blocks: Vec<_> = found.iter().map(|blocks| blocks[at].as_ref()).collect();
            rows.extend(self.rows(member, &blocks));
        }
        let mut stats = blank.stats.clone();
        stats.retain(|key| rows.iter().any(|row| !blank.is_usual(key, &row.keys)));
        for row in &mut rows {
            row.keys.retain(|key, _| stats.contains(key) || !blank.stats.contains(key));
        }
        StatBlocks { stats: stats.into_iter().collect(), rows }
    }

    /// A block for each of `members` who is there. What another axis changes has no value.
    fn in_case(&self, cell: usize, members: &[Member], blank: &Blank) -> Vec<Option<KeyValues>> {
        let Experiment { axes, grid, .. } = self.experiment;
        let mut blocks = self.in_cell(cell, members, blank);
        for axis in (0..axes.len()).filter(|axis| !self.axes.contains(axis)) {
            let last = grid.moved(cell, axis, axes[axis].values.len() - 1);
            for (block, other) in blocks.iter_mut().zip(self.in_cell(last, members, blank)) {
                let (Some(other), block) = (other, block) else { continue };
                let block = block.get_or_insert_with(|| other.clone());
                let keys = block.keys().chain(other.keys());
                let differing = keys.filter(|key| block.get(*key) != other.get(*key));
                let differing: Vec<_> = differing.map(|key| (key.clone(), None)).collect();
                block.extend(differing);
            }
        }
        blocks
    }

    fn in_cell(&self, cell: usize, members: &[Member], blank: &Blank) -> Vec<Option<KeyValues>> {
        let (experiment, syntax) = (self.experiment, self.experiment.syntax());
        let keys = experiment.keys(cell, &[]);
        // A preset that nobody starts from is read once the cell changes it, if only by nothing.
        let is_preset = |member: &&Member| member.path.starts_with(PRESETS);
        let unchanged = |member: &Member| Override::new(&member.path, "{}", syntax).ok();
        let extra: Vec<_> = members.iter().filter(is_preset).filter_map(unchanged).collect();
        let settings = experiment.settings_in_use(cell, &extra);
        let present = syntax.participants(&keys, &settings);
        let is_there =
            |member: &Member| member.path.starts_with(PRESETS) || present.contains(member);
        let block = |member| is_there(member).then(|| blank.filled(&member.path, &settings));
        members.iter().map(block).collect()
    }

    /// One for each distinct block, of those that `member` has in each case.
    fn rows(&self, member: &Member, blocks: &[Option<&KeyValues>]) -> Vec<StatBlock> {
        let present =
            || blocks.iter().enumerate().filter_map(|(case, block)| Some((case, (*block)?)));
        let matters = |&side: &usize| {
            let mut lines = IndexMap::new();
            present().any(|(case, block)| {
                *lines.entry(self.grid.moved(case, side, 0)).or_insert(block) != block
            })
        };
        let sides: Vec<_> = (0..self.axes.len()).filter(matters).collect();
        let mut rows: Vec<StatBlock> = Vec::new();
        for (case, keys) in present() {
            let at = rows.iter().position(|row| row.keys == *keys).unwrap_or_else(|| {
                let (name, keys) = (member.name.clone(), keys.clone());
                rows.push(StatBlock { name, cases: IndexSet::new(), keys });
                rows.len() - 1
            });
            let place = sides.iter().map(|&side| (self.axes[side], self.grid.position(case, side)));
            rows[at].cases.extend((!sides.is_empty()).then(|| place.collect()));
        }
        rows
    }
}
