//! The odds of one whole number, and of sums of such numbers.

use super::{MOST_ROWS, Merged, NEGLIGIBLE, ROW, Stop, WorkMeter};
use crate::order::Order;

/// Each value with its probability, rising. The probabilities may add up to less than 1.
#[derive(Clone, Debug, Default)]
pub struct NumberOdds(pub Vec<(i64, f64)>);

impl NumberOdds {
    pub fn of(value: i64) -> Self {
        Self(vec![(value, 1.0)])
    }

    /// A value may come more than once.
    pub fn new(odds: impl IntoIterator<Item = (i64, f64)>) -> Self {
        Self::sorted(odds.into_iter().collect())
    }

    fn sorted(mut odds: Vec<(i64, f64)>) -> Self {
        if !odds.is_sorted_by_key(|outcome| outcome.0) {
            odds.order_by_key(|outcome| outcome.0);
        }
        odds.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
            next.0 == kept.0
        });
        odds.retain(|outcome| outcome.1 >= NEGLIGIBLE);
        Self(odds)
    }

    pub fn weight(&self) -> f64 {
        self.0.iter().map(|outcome| outcome.1).sum()
    }

    pub fn scaled(&self, factor: f64) -> impl Iterator<Item = (i64, f64)> {
        self.0.iter().map(move |&(value, probability)| (value, probability * factor))
    }

    /// The values from its lowest to its highest.
    fn width(&self) -> u64 {
        self.0.first().zip(self.0.last()).map_or(0, |(low, high)| high.0.abs_diff(low.0) + 1)
    }

    /// The odds of the sum of two independent numbers.
    pub fn plus(&self, other: &Self, meter: &mut WorkMeter) -> Result<Self, Stop> {
        let (short, long) =
            if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        let Some(&(lowest, _)) = short.0.first() else { return Ok(Self::default()) };
        let (pairs, width) =
            (short.0.len().saturating_mul(long.0.len()), short.width() + long.width());
        if width > pairs.saturating_mul(ROW).min(4 * MOST_ROWS) as u64 {
            meter.spend_on(pairs, 3 * ROW)?;
            let mut sums = Merged::default();
            for (a, p) in &short.0 {
                long.0.iter().for_each(|(b, q)| *sums.entry(a + b).or_default() += p * q);
            }
            return Ok(Self::new(sums));
        }
        let (width, long_width) = (width as usize, long.width() as usize);
        let (start, is_dense) = (long.0[0].0, long_width < 4 * long.0.len());
        meter.spend(8 * width)?;
        match is_dense {
            true => meter.spend(short.0.len().saturating_mul(long_width) / 2)?,
            false => meter.spend_on(pairs, 2)?,
        }
        let (mut sums, mut dense) = (vec![0.0; width], Vec::new());
        if is_dense {
            dense.resize(long_width, 0.0);
            long.0.iter().for_each(|&(value, q)| dense[(value - start) as usize] = q);
        }
        for &(value, p) in &short.0 {
            let sums = &mut sums[(value - lowest) as usize..];
            match is_dense {
                true => add_scaled(sums, &dense, p),
                false => long.0.iter().for_each(|&(b, q)| sums[(b - start) as usize] += p * q),
            }
        }
        Ok(Self((lowest + start..).zip(sums).filter(|outcome| outcome.1 >= NEGLIGIBLE).collect()))
    }

    /// The odds of a sum of throws that `go` on, and then one that `stops`: at most `depth` in all.
    /// If it `is_capped`, that many that go on are a result too.
    pub fn chain(
        [goes, stops]: [&Self; 2],
        depth: i32,
        is_capped: bool,
        meter: &mut WorkMeter,
    ) -> Result<Self, Stop> {
        let top = goes.0.last().map_or(0, |last| last.0);
        let width = stops.width() as i64 + top * i64::from(depth - 1);
        let is_dense = width <= 64 * (goes.0.len() + stops.0.len()) as i64 * i64::from(depth);
        if let (Some(&(lowest, _)), Some((1.., _))) = (stops.0.first(), goes.0.first())
            && is_dense
            && !is_capped
            && width <= 4 * MOST_ROWS as i64
        {
            // Each sum follows from the lower ones.
            meter.spend_on(width as usize, 8 + 2 * goes.0.len())?;
            let mut sums = vec![0.0; width.max(0) as usize];
            stops
                .0
                .iter()
                .take(sums.len())
                .for_each(|&(value, p)| sums[(value - lowest) as usize] = p);
            for at in 0..sums.len() {
                let steps = goes.0.iter().take_while(|step| step.0 as usize <= at);
                let sum =
                    sums[at] + steps.map(|&(step, p)| p * sums[at - step as usize]).sum::<f64>();
                sums[at] = if sum < NEGLIGIBLE { 0.0 } else { sum };
            }
            return Ok(Self::new((lowest..).zip(sums)));
        }
        let (mut ends, mut going) = (Merged::default(), Self::of(0));
        for _ in 0..depth {
            let ended = going.plus(stops, meter)?;
            meter.spend(ROW * ended.0.len())?;
            ended.0.into_iter().for_each(|(sum, p)| *ends.entry(sum).or_default() += p);
            going = going.plus(goes, meter)?;
        }
        Ok(Self::new(ends.into_iter().chain(going.0.into_iter().filter(|_| is_capped))))
    }

    /// The odds of the sum of `count` such numbers.
    pub fn times(&self, count: i32, meter: &mut WorkMeter) -> Result<Self, Stop> {
        // Sums that leave gaps grow too fast to be worth doubling.
        if count < 4 || self.width() > 4 * self.0.len() as u64 {
            return (0..count).try_fold(Self::of(0), |sum, _| sum.plus(self, meter));
        }
        let half = self.times(count / 2, meter)?;
        let even = half.plus(&half, meter)?;
        if count % 2 == 0 { Ok(even) } else { even.plus(self, meter) }
    }
}

#[inline]
pub fn add_scaled(sums: &mut [f64], more: &[f64], factor: f64) {
    let length = sums.len().min(more.len());
    let (sums, more) = (&mut sums[..length], &more[..length]);
    for at in 0..length {
        sums[at] += factor * more[at];
    }
}

/// The odds of how many of `dice` fit, where the share `fits` of the faces do and `others` don't.
pub fn binomial(dice: i32, fits: f64, others: f64) -> Vec<(i32, f64)> {
    if fits == 0.0 || others == 0.0 {
        return vec![(if fits == 0.0 { 0 } else { dice }, 1.0)];
    }
    let likeliest = (f64::from(dice + 1) * fits / (fits + others)) as i32;
    let ratio = |count: i32| f64::from(dice - count) / f64::from(count + 1) * fits / others;
    from_the_peak(likeliest.min(dice), &ratio)
}

/// The odds of how many of `cards` fit, drawn from a deck in which so many `fit` and `others` don't.
pub fn hypergeometric(cards: i32, fit: i32, others: i32) -> Vec<(i32, f64)> {
    let (fewest, most) = ((cards - others).max(0), cards.min(fit));
    let [cards, fit, others] = [cards, fit, others].map(f64::from);
    let likeliest = ((cards + 1.0) * (fit + 1.0) / (fit + others + 2.0)) as i32;
    let ratio = |more: i32| {
        let count = f64::from(fewest + more);
        (fit - count) * (cards - count) / ((count + 1.0) * (others - cards + count + 1.0))
    };
    let mut odds = from_the_peak(likeliest.clamp(fewest, most) - fewest, &ratio);
    odds.iter_mut().for_each(|outcome| outcome.0 += fewest);
    odds
}

/// The odds of the dice that explode before `dice` have failed to, if each does with this chance.
pub fn negative_binomial(dice: i32, explodes: f64) -> Vec<(i32, f64)> {
    let likeliest = (f64::from(dice - 1).max(0.0) * explodes / (1.0 - explodes)) as i32;
    from_the_peak(likeliest, &|count| explodes * f64::from(dice + count) / f64::from(count + 1))
}

/// `ratio` gives the odds of one more than a count, over those of that count. Working outwards
/// keeps a thousand dice from underflowing.
fn from_the_peak(peak: i32, ratio: &dyn Fn(i32) -> f64) -> Vec<(i32, f64)> {
    let is_likely = |outcome: &(i32, f64)| outcome.0 >= 0 && outcome.1 >= NEGLIGIBLE;
    let down = |&(count, p): &(i32, f64)| {
        (count > 0).then(|| (count - 1, p / ratio(count - 1))).filter(is_likely)
    };
    let up = |&(count, p): &(i32, f64)| Some((count + 1, p * ratio(count))).filter(is_likely);
    let mut odds: Vec<_> = std::iter::successors(Some((peak, 1.0)), down).collect();
    odds.reverse();
    odds.extend(std::iter::successors(up(&(peak, 1.0)), up));
    let total: f64 = odds.iter().map(|outcome| outcome.1).sum();
    odds.iter_mut().for_each(|outcome| outcome.1 /= total);
    odds
}
