//! A spec's keys as a form shows them: one cell, read as far as its errors allow.

use super::diagnostics::SourceText;
use super::experiment::{UnreadSpec, read_cell, read_head};
use super::reader::{self, Mode, Setting};
use super::tree::SpecNode;
use super::{Bundled, Games, Kind, LoadedSpec, Options, Outline, Override, RuleName};
use crate::text::{SourceSpan, Text};

pub struct Sketch {
    pub kind: &'static Kind,
    /// Those of the cell that has the first value of each axis.
    pub settings: Vec<Setting>,
    /// Those about the experiment as a whole.
    pub head: Vec<Setting>,
    pub outline: Outline,
    /// Each axis, with its list or range.
    pub swept: Vec<Override>,
    pub variants: Vec<String>,
    pub include: Option<SpecNode>,
    /// The path of each key that must be given, with a value that would do.
    pub needed: Vec<(String, String)>,
    pub rule_names: Vec<RuleName>,
    /// How many mistakes that cell has.
    pub problems: usize,
    /// Of each of the spec's sources.
    homes: Vec<SourceHome>,
}

/// Where something is written.
#[derive(Clone, PartialEq)]
pub enum SourceHome {
    File(String),
    Sheet(Text),
    BuiltIn(Text),
}

impl Sketch {
    /// With the named variant laid over it. None if its text or its kind can't be read.
    pub fn new(loaded: LoadedSpec, games: Games, variant: Option<&str>) -> Option<Self> {
        let spec = UnreadSpec::new(loaded, games, &Options::new()).ok()?;
        let UnreadSpec { loaded, kind, head, cells, .. } = spec;
        let (swept, variants) = (cells.swept(), cells.variant_names());

        let mut place = vec![0; swept.len()];
        place.push(variants.iter().position(|name| Some(&**name) == variant).unwrap_or(usize::MAX));
        let (keys, syntax, at) =
            (cells.cell(&place, &[]).0, kind.game.syntax(), SourceSpan::COMPUTED);
        let cell = reader::read(&keys, at, syntax, Mode::Record, &|top| read_cell(kind, top));

        let mut outline =
            Outline { axes: cells.axes(), pinned: cells.pinned.clone(), ..Outline::default() };
        outline.include_participants(&keys, &cell.settings, syntax);
        if let Some(job) = cell.value.filter(|_| cell.problems.is_empty()) {
            // Running the spec reports what is wrong here.
            drop(outline.include(&*job.rules));
        }
        let head = reader::read(&head, at, syntax, Mode::Record, &|top| read_head(top, &outline));
        let home = |(at, source): (usize, &SourceText)| match () {
            () if loaded.bundled.iter().any(|sources| sources.contains(&at)) => {
                SourceHome::BuiltIn(source.name.clone())
            }
            () if source.cells.is_empty() => SourceHome::File(source.name.english()),
            () => SourceHome::Sheet(source.name.clone()),
        };
        Some(Self {
            kind,
            homes: loaded.sources.iter().enumerate().map(home).collect(),
            needed: [cell.needed, head.needed].concat(),
            rule_names: cell.rule_names,
            problems: cell.problems.len(),
            settings: cell.settings,
            head: head.settings,
            outline,
            swept,
            variants,
            include: loaded.include,
        })
    }

    /// The user's own, other than spreadsheets.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.homes
            .iter()
            .filter_map(|home| if let SourceHome::File(name) = home { Some(&**name) } else { None })
    }

    pub fn includes_bundled(&self, name: &str) -> bool {
        self.homes.contains(&SourceHome::BuiltIn(Bundled::source_name(name)))
    }

    /// None for a default, or what a game itself defines.
    pub fn home(&self, at: SourceSpan) -> Option<&SourceHome> {
        self.homes.get(at.source)
    }
}
