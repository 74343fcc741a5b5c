//! Keys and tactics that do nothing: an error if that is so in every cell, and else a warning.

use std::collections::BTreeMap;

use super::document::Span;
use super::{Diagnostic, Experiment, Mistake};

/// By where each is written.
#[derive(Default)]
pub struct IdleKeys(BTreeMap<Span, Idle>);

struct Idle {
    first_cell: usize,
    cells: usize,
    /// Those of the first cell. The keys of one flag share a place, so there can be several.
    mistakes: Vec<Mistake>,
}

impl IdleKeys {
    pub fn add(&mut self, cell: usize, mut found: Vec<Diagnostic>) {
        found.sort();
        for same in found.chunk_by(|a, b| a.at == b.at) {
            let mistakes = || same.iter().map(|own| own.mistake.clone()).collect();
            let new = || Idle { first_cell: cell, cells: 0, mistakes: mistakes() };
            self.0.entry(same[0].at).or_insert_with(new).cells += 1;
        }
    }

    /// Adds what was found in later cells.
    pub fn extend(&mut self, later: Self) {
        for (at, idle) in later.0 {
            let cells = idle.cells;
            self.0.entry(at).and_modify(|own| own.cells += cells).or_insert(idle);
        }
    }

    /// Adds the errors to `problems`, and gives the warnings.
    pub fn judge(self, experiment: &Experiment, problems: &mut Vec<Diagnostic>) -> Vec<String> {
        let (all, mut warnings) = (experiment.cells(), Vec::new());
        // A search is loaded with its first setting alone, and a later one may use the key.
        let is_search = experiment.options.settings.iter().any(|(flag, _)| *flag == "--vary");
        for (at, Idle { first_cell, cells, mistakes }) in self.0 {
            if is_search {
                warnings.push(format!("skipped where it can't apply: {}", mistakes[0].cause));
            } else if cells == all {
                problems.extend(mistakes.into_iter().map(|mistake| mistake.at(at)));
            } else {
                let (cause, first) = (&mistakes[0].cause, experiment.describe(first_cell));
                warnings.push(format!(
                    "skipped in {cells} of {all} cells, first where {first}: {cause}"
                ));
            }
        }
        warnings
    }
}
