//! A book's own points, held against the fitted ones and against the same fights.

use libm::{exp, log};

use super::scale::{PointScale, WinCurve};
use super::{RatedFight, Ratings};
use crate::order::Order;
use crate::spec::PublishedPoints;
use crate::text::named;

/// A price is wrong only if it, or the monster's worth, is this many times the other.
pub const MISPRICED: f64 = 1.25;

pub struct PriceCheck {
    pub published: PublishedPoints,
    /// The published points, with curves that are fitted to them.
    pub scale: PointScale,
    /// The published points that one fitted point comes to.
    pub unit: f64,
    /// The fights of the check in which every monster has a price.
    pub checked: usize,
    /// The mean error on those, of the fitted points and of the published.
    pub errors: Option<[f64; 2]>,
}

named! {
    pub enum Mispricing {
        /// It is worth more than its points.
        Cheap = "cheap",
        Dear = "dear",
    }
}

/// The middle one, so that a few that are far out don't move it. None if there are none.
pub fn middle_ratio(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let mut logs: Vec<_> = ratios.map(log).collect();
    logs.order_by(f64::total_cmp);
    Some(exp((logs.get(logs.len() / 2)? + logs[(logs.len() - 1) / 2]) / 2.0))
}

impl PriceCheck {
    /// `fights` are those that the `ratings` were fitted to.
    pub(super) fn new(
        published: &PublishedPoints,
        ratings: &Ratings,
        fights: &[RatedFight],
    ) -> Self {
        let fitted = &ratings.scale;
        let ratio =
            |at: usize| Some(published.points[at].filter(|&it| it > 0.0)? / fitted.points[at]);
        let all = 0..fitted.points.len();
        let on_scale = all.clone().filter(|&monster| !ratings.is_off_scale[monster]);
        let unit = middle_ratio(on_scale.filter_map(ratio))
            .or_else(|| middle_ratio(all.filter_map(ratio)));
        let unit = unit.expect("some monster has points");
        let curve = |curve: &WinCurve| WinCurve { even: curve.even * unit, ..*curve };
        let mut scale = PointScale {
            points: published.points.iter().map(|points| points.unwrap_or(0.0)).collect(),
            curves: fitted.curves.iter().map(curve).collect(),
        };
        let priced = |fights: &[RatedFight]| -> Vec<_> {
            fights.iter().filter(|fight| published.prices(fight.mix.kinds())).cloned().collect()
        };
        scale.fit_budgets(&priced(fights));
        let checks = priced(&ratings.checks);
        let error = |scale: &PointScale| {
            checks.iter().map(|fight| scale.error(fight).abs()).sum::<f64>() / checks.len() as f64
        };
        let errors = (!checks.is_empty()).then(|| [fitted, &scale].map(error));
        Self { published: published.clone(), scale, unit, checked: checks.len(), errors }
    }
}

impl Ratings {
    /// Its price must lie outside its margin too.
    pub fn mispricing(&self, monster: usize) -> Option<Mispricing> {
        let PriceCheck { published, unit, .. } = self.prices.as_ref()?;
        let (price, worth) = (published.points[monster]? / unit, self.scale.points[monster]);
        if self.is_off_scale[monster] {
            return (price * MISPRICED < worth).then_some(Mispricing::Cheap);
        }
        let is_wrong = price.max(worth) > price.min(worth) * MISPRICED
            && (price - worth).abs() > self.margins[monster];
        is_wrong.then_some(if price < worth { Mispricing::Cheap } else { Mispricing::Dear })
    }
}
