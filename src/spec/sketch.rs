//! A spec's keys as a form shows them: one cell, read as far as its errors allow.

use super::experiment::{UnreadSpec, read_cell, read_head};
use super::reader::{self, Mode, Setting};
use super::tree::SpecNode;
use super::{Games, Kind, LoadedSpec, Options, Outline, Override};
use crate::text::SourceSpan;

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
        let (settings, head, include) = (cell.settings, head.settings, loaded.include);
        Some(Self { kind, settings, head, outline, swept, variants, include })
    }
}
