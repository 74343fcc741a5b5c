//! Which cell of the old spec each cell of the new one stands for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Revision;
use crate::spec::{Axis, Experiment};

/// For each new cell, the old one with the same values. Where one spec sweeps a key and the other
/// fixes it, that setting counts. An axis that the old spec knows nothing of leads to one cell.
pub fn twins(Revision { old, new }: Revision) -> Vec<Option<usize>> {
    if old.kind.name != new.kind.name {
        return vec![None; new.cells()];
    }
    let sources: Vec<_> = old.axes.iter().map(|axis| (like(axis, new), fixed(axis, new))).collect();
    let positions = |axis: &'_ Axis| -> FxHashMap<String, usize> {
        axis.values.iter().map(|value| value.label.clone()).zip(0..).collect()
    };
    let positions: Vec<_> = old.axes.iter().map(positions).collect();
    let added = new.axes.iter().enumerate().filter(|(_, axis)| like(axis, old).is_none());
    let kept: Vec<_> = added.filter_map(|(at, axis)| Some((at, fixed(axis, old)?))).collect();
    let twin = |cell: usize| {
        kept.iter().all(|&(axis, value)| new.grid.position(cell, axis) == value).then_some(())?;
        let place =
            sources.iter().zip(&positions).map(|(&(swept, fixed), positions)| match swept {
                Some(at) => {
                    positions.get(&new.axes[at].values[new.grid.position(cell, at)].label).copied()
                }
                None => fixed,
            });
        Some(old.grid.cell_at(place.collect::<Option<Vec<_>>>()?))
    };
    (0..new.cells()).map(twin).collect()
}

/// How many cells have no twin, in the old spec and in the new.
pub fn unshared(revision: Revision, twins: &[Option<usize>]) -> [usize; 2] {
    let met: FxHashSet<_> = twins.iter().flatten().collect();
    [revision.old.cells() - met.len(), twins.iter().filter(|twin| twin.is_none()).count()]
}

/// The place of the same axis in the `other` spec.
fn like(axis: &Axis, other: &Experiment) -> Option<usize> {
    other.syntax().spelling.find(&axis.path, other.axes.iter().map(|axis| &axis.path))
}

/// The place on `axis` of the value that the `other` spec has fixed for its key.
fn fixed(axis: &Axis, other: &Experiment) -> Option<usize> {
    like(axis, other).is_none().then_some(())?;
    let settings = other.settings_in_use(0, &[]).into_iter().rev();
    let value = settings.filter(|it| it.path == axis.path).find_map(|it| it.value)?.to_string();
    axis.values.iter().position(|known| known.label == value)
}
