//! Changes that one click makes to a spec.

use serde::Serialize;
use serde_json::Value;

use crate::spec::{Experiment, Override, VARIANT, write};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SpecOffer {
    /// The variant that the changes go to.
    pub variant: Option<String>,
    pub edits: Vec<OfferedEdit>,
    /// They replace the user's own work, so they go to a copy of the spec.
    pub is_for_a_copy: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum OfferedEdit {
    Set {
        path: Vec<String>,
        value: Value,
    },
    /// As `Set`, and it wins over the sweep.
    Apply {
        path: Vec<String>,
        value: Value,
    },
    Drop {
        path: Vec<String>,
    },
}

impl SpecOffer {
    /// `changes`, in the variant of `cell`.
    pub fn of(experiment: &Experiment, cell: usize, changes: &[Override]) -> Self {
        let edit = |Override { path, node }| OfferedEdit::Apply {
            path: path.segments().iter().map(|segment| segment.name.to_string()).collect(),
            value: write::json(&node),
        };
        let mut place = experiment.axes.iter().zip(experiment.grid.place(cell));
        let variant = place.find(|(axis, _)| axis.path == VARIANT);
        Self {
            variant: variant.map(|(axis, at)| axis.values[at].label.clone()),
            edits: changes.iter().cloned().flat_map(Override::leaves).map(edit).collect(),
            is_for_a_copy: false,
        }
    }
}
