//! How sure each monster's points are, by fitting them again without some of the fights.

use libm::{exp, log};

use super::{PointScale, RatedFight};

const FOLDS: usize = 10;
/// Student's quantile for 95%, with one degree of freedom fewer than that.
const QUANTILE: f64 = 2.262;

/// In whole points of the `rounded` scale, with what rounding has moved each by.
pub fn of(fitted: &PointScale, rounded: &PointScale, fights: &[RatedFight]) -> Vec<f64> {
    let refit = |fold: usize| {
        let kept = fights.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
        let mut scale = fitted.clone();
        scale.fit(&kept.map(|(_, fight)| fight.clone()).collect::<Vec<_>>());
        let unit = unit(rounded) / unit(&scale);
        scale.points.iter().map(|points| points * unit).collect()
    };
    let refits: Vec<Vec<f64>> = (0..FOLDS).map(refit).collect();
    let margin = |monster: usize| {
        let (each, folds) = (refits.iter().map(|points| points[monster]), FOLDS as f64);
        let mean = each.clone().sum::<f64>() / folds;
        let squares: f64 = each.map(|points| (points - mean) * (points - mean)).sum();
        let error = (squares * (folds - 1.0) / folds).sqrt();
        (QUANTILE * error + (mean - rounded.points[monster]).abs()).ceil()
    };
    (0..rounded.points.len()).map(margin).collect()
}

/// Points mean something only beside the budgets, so two scales are compared by those.
fn unit(scale: &PointScale) -> f64 {
    exp(scale.curves.iter().map(|curve| log(curve.even)).sum::<f64>() / scale.curves.len() as f64)
}
