//! Sets of whole numbers that can be endless, and arithmetic that never leaves a result out.

use crate::order::Order;

/// It stands for no end at all.
pub const ENDLESS: i64 = 1 << 60;
/// Past this many runs, the gaps between the outermost are filled.
const MOST_RUNS: usize = 16;
/// The remainders of up to this divisor are followed, and none of their gaps is filled.
pub const MOST_MODULUS: i64 = 128;

/// The first and last of each run, rising, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NumberSet(pub Vec<[i64; 2]>);

/// Arithmetic on the numbers themselves, or on their remainders.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Modulus(pub Option<i64>);

pub const WHOLE: Modulus = Modulus(None);

/// What is near to endless stays so, whatever is added to it.
fn limited(number: i64) -> i64 {
    if number.unsigned_abs() > ENDLESS as u64 >> 8 { ENDLESS * number.signum() } else { number }
}

impl NumberSet {
    pub fn of(value: i64) -> Self {
        Self::between(value, value)
    }

    pub fn between(least: i64, most: i64) -> Self {
        Self::new([[least, most]])
    }

    /// A run that goes backwards is empty.
    pub fn new(runs: impl IntoIterator<Item = [i64; 2]>) -> Self {
        let mut runs: Vec<[i64; 2]> = runs.into_iter().filter(|run| run[0] <= run[1]).collect();
        // No run lies wholly at an end that isn't there.
        let near = ENDLESS >> 8;
        runs.iter_mut()
            .for_each(|run| *run = [limited(run[0].min(near)), limited(run[1].max(-near))]);
        if !runs.is_sorted_by_key(|run| run[0]) {
            runs.order_by_key(|run| run[0]);
        }
        runs.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1] + 1;
            kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
            touches
        });
        Self(runs)
    }

    pub fn ends(&self) -> Option<[i64; 2]> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    pub fn single(&self) -> Option<i64> {
        self.ends().filter(|[least, most]| least == most).map(|[only, _]| only)
    }

    pub fn count(&self) -> i64 {
        self.0.iter().fold(0, |count, [first, last]| (count + (last - first + 1)).min(ENDLESS))
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&[first, last]| first..=last)
    }

    pub fn contains(&self, value: i64) -> bool {
        self.0.iter().any(|run| (run[0]..=run[1]).contains(&value))
    }

    pub fn or(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub fn and(&self, other: &Self) -> Self {
        self.paired(other, &|a, b| [a[0].max(b[0]), a[1].min(b[1])])
    }

    /// `op` gives a run for each pair of runs.
    pub fn paired(&self, other: &Self, op: &dyn Fn([i64; 2], [i64; 2]) -> [i64; 2]) -> Self {
        Self::new(self.0.iter().flat_map(|&a| other.0.iter().map(move |&b| op(a, b))))
    }

    pub fn negated(&self) -> Self {
        Self::new(self.0.iter().map(|[first, last]| [-last, -first]))
    }

    /// With so many of its lowest values each as a run of its own, for [`Self::paired`] alone.
    pub fn picked_apart(&self, mut values: i64) -> Self {
        let mut runs = Vec::new();
        for &[first, last] in &self.0 {
            let apart = if first == -ENDLESS { 0 } else { values.min(last - first) };
            runs.extend(
                (first..first + apart).map(|value| [value; 2]).chain([[first + apart, last]]),
            );
            values -= apart;
        }
        Self(runs)
    }

    /// Two parts of a set with several values. An endless one gives its nearer values first.
    pub fn halves(&self) -> [Self; 2] {
        let last = match self.ends().expect("it has values") {
            [least, most] if least == -ENDLESS && most == ENDLESS => 0,
            [least, _] if least == -ENDLESS => {
                return self.negated().halves().map(|it| it.negated());
            }
            [least, ENDLESS] => least + least.abs().max(8),
            [least, most] => (least + most) >> 1,
        };
        [self.and(&Self::between(-ENDLESS, last)), self.and(&Self::between(last + 1, ENDLESS))]
    }
}

impl Modulus {
    pub fn fit(self, mut set: NumberSet) -> NumberSet {
        if let Some(modulus) = self.0 {
            let wrapped = set.0.iter().flat_map(|&[first, last]| {
                let (start, length) = (first.rem_euclid(modulus), (last - first).min(modulus));
                [
                    [start, (start + length).min(modulus - 1)],
                    [0, (start + length - modulus).min(modulus - 1)],
                ]
            });
            return NumberSet::new(wrapped);
        }
        let (runs, nearest) =
            (&mut set.0, |runs: &[[i64; 2]]| runs.partition_point(|run| run[1] < 0));
        if runs.len() > MOST_RUNS {
            let start = nearest(runs).saturating_sub(MOST_RUNS / 2).min(runs.len() - MOST_RUNS);
            let [least, most] = [runs[0][0], runs[runs.len() - 1][1]];
            *runs = runs[start..start + MOST_RUNS].to_vec();
            (runs[0][0], runs[MOST_RUNS - 1][1]) = (least, most);
        }
        set
    }

    pub fn sum(self, a: &NumberSet, b: &NumberSet) -> NumberSet {
        self.fit(a.paired(b, &|a, b| [a[0] + b[0], a[1] + b[1]]))
    }

    /// The sums of any number of values from `each` that is in `counts`. Below 0, that is none.
    pub fn sums(self, each: &NumberSet, counts: &NumberSet) -> NumberSet {
        let (each, none) = (self.fit(each.clone()), NumberSet::of(0));
        let some = |&[fewest, most]: &[i64; 2]| {
            let (fewest, most) = (fewest.max(0), most.max(0));
            self.sum(
                &self.times(&each, fewest),
                &self.times(&each.or(&none), limited(most - fewest)),
            )
        };
        self.fit(NumberSet::new(counts.0.iter().flat_map(|run| some(run).0)))
    }

    /// A count that is endless needs `each` to have 0.
    fn times(self, each: &NumberSet, count: i64) -> NumberSet {
        match (&each.0[..], count) {
            (_, 0) => NumberSet::of(0),
            (&[run], _) if self == WHOLE || count < 1 << 40 => {
                self.fit(NumberSet::new([run.map(|end| end.saturating_mul(count))]))
            }
            (_, 1) => each.clone(),
            // Every remainder that can come up has done so by then.
            (_, ENDLESS) if self != WHOLE => self.times(each, MOST_MODULUS),
            (_, ENDLESS) => {
                let near = self.times(each, MOST_RUNS as i64);
                let steps = [each.negated(), each.clone()].map(|set| {
                    set.and(&NumberSet::between(1, ENDLESS)).ends().map(|[least, _]| least)
                });
                let from = |step: i64| step.saturating_mul(MOST_RUNS as i64);
                near.or(&match steps {
                    [None, Some(up)] => NumberSet::between(from(up), ENDLESS),
                    [Some(down), None] => NumberSet::between(-ENDLESS, -from(down)),
                    _ => NumberSet::between(-ENDLESS, ENDLESS),
                })
            }
            _ => {
                let half = self.times(each, count / 2);
                let even = self.sum(&half, &half);
                if count % 2 == 0 { even } else { self.sum(&even, each) }
            }
        }
    }
}
