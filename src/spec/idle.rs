//! Keys and tactics that do nothing: an error if that is so in every cell, and else a warning.

use std::collections::BTreeMap;

use super::Experiment;
use crate::order::Order;
use crate::text::{Code, Diagnostic, SourceSpan, Warning, text};

/// By where each is written.
#[derive(Default)]
pub struct IdleKeys(BTreeMap<SourceSpan, Idle>);

struct Idle {
    first_cell: usize,
    cells: usize,
    /// Those of the first cell. The keys of one flag share a place, so there can be several.
    mistakes: Vec<Diagnostic>,
}

impl IdleKeys {
    pub fn add(&mut self, cell: usize, mut found: Vec<Diagnostic>) {
        found.order();
        for same in found.chunk_by(|a, b| a.at == b.at) {
            let new = || Idle { first_cell: cell, cells: 0, mistakes: same.to_vec() };
            self.0.entry(same[0].at).or_insert_with(new).cells += 1;
        }
    }

    /// Adds what was found in later cells.
    pub fn extend(&mut self, later: Self) {
        for (at, idle) in later.0 {
            let cells = idle.cells;
            self.0.entry(at).and_modify(|known| known.cells += cells).or_insert(idle);
        }
    }

    /// Adds the errors to `problems`, and gives the warnings.
    pub fn judge(self, experiment: &Experiment, problems: &mut Vec<Diagnostic>) -> Vec<Warning> {
        let (all, mut warnings) = (experiment.cells(), Vec::new());
        for (at, Idle { first_cell, cells, mistakes }) in self.0 {
            // A later setting of a search may use the key.
            let skipped = if experiment.options.is_search {
                text!("skipped where it can't apply")
            } else if cells < all {
                let first = experiment.describe(first_cell);
                text!(
                    "skipped in {cells} of {all} {all|cell|cells}, first where {first}",
                    cells,
                    all,
                    first
                )
            } else {
                problems.extend(mistakes);
                continue;
            };
            let Diagnostic { mistake, key, .. } = &mistakes[0];
            let mistake = Code::Idle.because(&mistake.cause).within(skipped);
            warnings.push(Warning(mistake.at(at).about(&**key)));
        }
        warnings
    }
}
