//! Counts finished trials, in integers, so that the order of adding can't change a result.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub(in crate::engine) trials: u64,
    pub(in crate::engine) columns: Vec<Sums>,
    /// The watched columns, at each step from 0.
    pub(in crate::engine) steps: Vec<Vec<Sums>>,
}

/// One column's values, as sums or as counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sums {
    pub sum: i128,
    pub squares: i128,
    /// For each value from the lowest possible. Empty unless the column has a histogram.
    pub counts: Vec<u64>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.trials += other.trials;
        merge_each(&mut self.columns, other.columns, Sums::merge);
        merge_each(&mut self.steps, other.steps, |own, other| merge_each(own, other, Sums::merge));
    }
}

fn merge_each<T: Default>(own: &mut Vec<T>, other: Vec<T>, merge: impl Fn(&mut T, T)) {
    own.resize_with(own.len().max(other.len()), T::default);
    own.iter_mut().zip(other).for_each(|(own, other)| merge(own, other));
}

impl Sums {
    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        merge_each(&mut self.counts, other.counts, |own, other| *own += other);
    }
}
