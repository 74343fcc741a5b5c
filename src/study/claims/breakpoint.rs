//! The value along an axis at which a claim begins or ceases to hold.

use indexmap::IndexSet;

use crate::order::Order;
use crate::spec::{Axis, Grid};
use crate::study::results::Breakpoint;

/// Sweeping these changes how a cell is measured, and not the game.
const NOT_OF_THE_GAME: [&str; 3] = ["seed", "trials", "precision"];

/// Whether the claim holds in a cell.
type Holds<'a> = &'a dyn Fn(usize) -> bool;

/// Tries the counts first, and then every other axis of numbers but `by`.
pub fn find(axes: &[Axis], by: Option<usize>, cells: &[usize], holds: Holds) -> Option<Breakpoint> {
    let is_numeric = |axis: &Axis| {
        axis.values.iter().all(|value| value.number.is_some())
            && !NOT_OF_THE_GAME.contains(&axis.path.as_str())
    };
    let mut numeric: Vec<_> =
        (0..axes.len()).filter(|&axis| Some(axis) != by && is_numeric(&axes[axis])).collect();
    numeric.order_by_key(|&axis| !axes[axis].path.ends_with(".count"));
    numeric.into_iter().find_map(|axis| along(axes, axis, cells, holds))
}

/// Follows the whole axis through each covered cell, even past the claim's `where`: a claim
/// about three foes or more may well hold from two.
fn along(axes: &[Axis], axis: usize, covered: &[usize], holds: Holds) -> Option<Breakpoint> {
    let values = &axes[axis].values;
    let grid = Grid::of(axes);
    let starts: IndexSet<_> = covered.iter().map(|&cell| grid.moved(cell, axis, 0)).collect();
    let mut rising: Vec<_> = (0..values.len()).collect();
    let number = |value: usize| values[value].number.unwrap_or_default();
    rising.order_by(|&a, &b| number(a).total_cmp(&number(b)));

    let holds_at =
        |&value: &usize| starts.iter().all(|&start| holds(grid.moved(start, axis, value)));
    let holding: Vec<bool> = rising.iter().map(holds_at).collect();
    let turns: Vec<_> = (1..holding.len()).filter(|&at| holding[at] != holding[at - 1]).collect();
    let &[turn] = &turns[..] else { return None };
    let upwards = holding[turn];
    Some(Breakpoint { axis, value: rising[if upwards { turn } else { turn - 1 }], upwards })
}
