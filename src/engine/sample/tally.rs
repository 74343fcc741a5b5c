//! Counts finished trials, in integers, so that the order of adding can't change a result.

use crate::order::Order;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    pub(in crate::engine) trials: u64,
    pub(in crate::engine) columns: Vec<Sums>,
    /// The watched columns, at each step from 0.
    pub(in crate::engine) steps: Vec<Vec<Sums>>,
}

/// One column's values, as sums or as counts.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Sums {
    pub sum: i128,
    pub squares: i128,
    /// For each value from the lowest possible. Empty unless the column has a histogram.
    pub counts: Vec<u64>,
    /// The values that lie too far above the lowest for `counts`: how far, and how often.
    pub far: Vec<(u32, u64)>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.trials += other.trials;
        merge_each(&mut self.columns, other.columns, Sums::merge);
        merge_each(&mut self.steps, other.steps, |sums, other| {
            merge_each(sums, other, Sums::merge)
        });
    }

    /// How many far values it holds.
    pub(super) fn far_values(&self) -> usize {
        self.steps.iter().flatten().chain(&self.columns).map(|sums| sums.far.len()).sum()
    }
}

fn merge_each<T: Default>(totals: &mut Vec<T>, other: Vec<T>, merge: impl Fn(&mut T, T)) {
    totals.resize_with(totals.len().max(other.len()), T::default);
    totals.iter_mut().zip(other).for_each(|(total, other)| merge(total, other));
}

impl Sums {
    /// How far each value is above the lowest, in rising order, and its count.
    pub fn counted(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..).zip(self.counts.iter().copied()).chain(self.far.iter().copied())
    }

    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        merge_each(&mut self.counts, other.counts, |count, other| *count += other);
        if !other.far.is_empty() {
            self.far.extend(other.far);
            self.far.order();
            self.far.dedup_by(|later, earlier| {
                (later.0 == earlier.0).then(|| earlier.1 += later.1).is_some()
            });
        }
    }
}
