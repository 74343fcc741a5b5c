//! Rounds fitted points to numbers that are easy to add.

use super::RatedFight;
use super::scale::{PointScale, WinCurve};

/// The cheapest monster gets from the first to the second, before rounding.
const CHEAPEST: (f64, f64) = (5.0, 30.0);
/// One that is worth less than this share of the dearest gets only a token.
const TOKEN: f64 = 0.01;
/// From one unit to the next that is tried.
const STRIDE: f64 = 1.02;
/// Smaller numbers may cost this much more error, in chance.
const TOLERATED: f64 = 0.0015;

/// Of all units, the smallest whose rounding costs about as little as any.
pub fn rounded(scale: &PointScale, fights: &[RatedFight]) -> PointScale {
    let dearest = scale.points.iter().copied().fold(0.0, f64::max);
    let cheapest = scale.points.iter().copied().fold(dearest, f64::min).max(dearest * TOKEN);
    let sizes = std::iter::successors(Some(CHEAPEST.0), |size| Some(size * STRIDE));
    let tried = |size: f64| {
        let unit = size / cheapest;
        let curve = |curve: &WinCurve| WinCurve { even: curve.even * unit, ..*curve };
        let scale = PointScale {
            points: scale.points.iter().map(|points| easy(points * unit)).collect(),
            curves: scale.curves.iter().map(curve).collect(),
        };
        let error = fights.iter().map(|fight| scale.error(fight).abs()).sum::<f64>();
        (scale, error / fights.len() as f64)
    };
    let mut all: Vec<_> = sizes.take_while(|&size| size <= CHEAPEST.1).map(tried).collect();
    let least = all.iter().map(|rounding| rounding.1).fold(f64::INFINITY, f64::min);
    all.swap_remove(all.iter().position(|rounding| rounding.1 <= least + TOLERATED).unwrap_or(0)).0
}

fn easy(points: f64) -> f64 {
    let step = match points {
        ..3.5 => 1.0,
        ..100.0 => 5.0,
        ..300.0 => 10.0,
        ..1000.0 => 50.0,
        _ => 100.0,
    };
    ((points / step).round() * step).max(1.0)
}
