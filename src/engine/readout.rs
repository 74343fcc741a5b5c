//! Turns what an engine added up into the metrics and distributions that the game asked for.

use std::ops::Range;

use crate::program::{Reported, Statistic, VarId};
use crate::stats::{Curve, Distribution, Evidence, LEAST_CHANCE, Method, Metric, Outcome, Spread};

/// An engine's sums over the observed columns.
pub trait Totals {
    fn chance(&self, column: usize) -> Evidence;
    /// None if `given` never held.
    fn mean(&self, column: usize, per_unit: i32, given: Option<usize>) -> Option<Evidence>;
    fn total(&self, counter: VarId, per_unit: i32) -> Evidence;
    fn distribution(&self, column: usize, per_unit: i32) -> Distribution;
    /// The steps by which a curve's event is known to be neither impossible nor certain.
    fn open_steps(&self, _column: usize) -> Range<usize> {
        0..0
    }
}

/// The totals of a watched step have a column for each entry.
pub fn outcome<T: Totals>(
    method: Method,
    trials: u64,
    (entries, end): (&[Reported], &T),
    (watched, steps): (&[Reported], &[T]),
    limit: i32,
) -> Outcome {
    let (metrics, distributions, curves, spreads, tactics) = Default::default();
    let mut found = Outcome { method, trials, metrics, distributions, curves, spreads, tactics };
    let last_step = if watched.is_empty() { last_step(entries, end) } else { limit as usize };
    for Reported { name, measure } in entries {
        let name = name.clone();
        match *measure {
            Statistic::Distribution { column, per_unit, tails } => {
                found.distributions.push((name, end.distribution(column, per_unit).with(tails)));
            }
            Statistic::Curve { column, falling } => {
                let mut values = curve(&end.distribution(column, 1), falling, last_step);
                let open = end.open_steps(column);
                for value in values.iter_mut().take(open.end).skip(open.start) {
                    *value = value.clamp(LEAST_CHANCE, 1_f64.next_down());
                }
                found.curves.push(Curve { name, values });
            }
            Statistic::Tactic(ref inner) => {
                let has_fired = evidence(inner, end).is_some_and(|uses| uses.value() > 0.0);
                found.tactics.push((name, has_fired));
            }
            _ => {
                let is_chance = matches!(measure, Statistic::Chance { .. }) || name.is_share();
                let metric = |evidence| Metric { name, is_chance, evidence };
                found.metrics.extend(evidence(measure, end).map(metric));
            }
        }
    }
    for (column, Reported { name, measure }) in watched.iter().enumerate() {
        let name = name.clone();
        if let Statistic::Distribution { per_unit, .. } = *measure {
            let steps = steps.iter().map(|step| step.distribution(column, per_unit)).collect();
            found.spreads.push(Spread { name, steps });
        } else if let Statistic::Mean { per_unit, .. } = *measure {
            let means = steps.iter().filter_map(|step| step.mean(column, per_unit, None));
            found.curves.push(Curve { name, values: means.map(|mean| mean.value()).collect() });
        }
    }
    found.metrics.shrink_to_fit();
    found.distributions.shrink_to_fit();
    found.curves.shrink_to_fit();
    found.spreads.shrink_to_fit();
    found.tactics.shrink_to_fit();
    found
}

fn evidence(measure: &Statistic, totals: &impl Totals) -> Option<Evidence> {
    match *measure {
        Statistic::Chance { column } => Some(totals.chance(column)),
        Statistic::Mean { column, per_unit, given } => totals.mean(column, per_unit, given),
        Statistic::Total { counter, per_unit } => Some(totals.total(counter, per_unit)),
        _ => None,
    }
}

/// The last step at which any curve moves.
fn last_step(entries: &[Reported], end: &impl Totals) -> usize {
    let lasts = entries.iter().filter_map(|entry| match entry.measure {
        Statistic::Curve { column, .. } => end.distribution(column, 1).weights().pop(),
        _ => None,
    });
    lasts.map(|(step, _)| step as usize).max().unwrap_or(0).max(1)
}

fn curve(steps: &Distribution, falling: bool, last_step: usize) -> Box<[f64]> {
    let mut weights = vec![0.0; last_step + 1];
    steps.weights().into_iter().for_each(|(step, weight)| weights[step as usize] = weight);
    let whole: f64 = weights.iter().sum();
    weights[0] = 0.0;
    let mut so_far = 0.0;
    let values = weights.iter().map(|weight| {
        so_far += weight;
        (if falling { whole - so_far } else { so_far } / whole).clamp(0.0, 1.0)
    });
    values.collect()
}
