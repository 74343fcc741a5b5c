//! Draws mixed fights, as a game master would fill a budget.

use indexmap::IndexSet;

use super::matchmaker::Matchmaker;
use super::{Mix, PointScale, RatedFight};
use crate::engine::Lots;

const MOST_KINDS: usize = 3;
/// The chances that fights are drawn for.
const NEAR: (f64, f64) = (0.05, 0.95);
/// Few monsters make few fights, so drawing stops after this many tries for each that is wanted.
const TRIES: usize = 30;
/// One mix in this many is never fitted to, so that even a small bestiary has some to check on.
const HELD_BACK: usize = 3;
pub const FEWEST_CHECKS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Fit,
    Check,
}

pub fn is_near(scale: &PointScale, cell: usize, mix: &Mix) -> bool {
    (NEAR.0..=NEAR.1).contains(&scale.chance(cell, mix))
}

/// Up to so many in each cell, of which none is among those `played`.
pub fn near_budgets(
    matchmaker: &Matchmaker,
    scale: &PointScale,
    played: &[RatedFight],
    wanted: usize,
    (purpose, round): (Use, usize),
) -> Vec<(usize, Mix)> {
    let mut drawn = Vec::new();
    for cell in 0..scale.curves.len() {
        let in_cell = played.iter().filter(|fight| fight.cell == cell);
        let mut seen: IndexSet<Mix> = in_cell.map(|fight| fight.mix.clone()).collect();
        let known = seen.len();
        for nth in 0..wanted * TRIES {
            // One try has no bearing on the next, so similar specs get much the same fights.
            let mut lots = Lots::new(&[round, cell, nth].map(|part| part as u64));
            let budget = scale.budget(cell, NEAR.0 + lots.share() * (NEAR.1 - NEAR.0));
            // Filling stops short of the budget, by half a monster as a rule.
            let mix = filling(scale, budget * 1.1, matchmaker.most, &mut lots);
            let suits = |mix: &Mix| purpose == Use::Check || !is_held_back(mix);
            seen.extend(mix.filter(|mix| is_near(scale, cell, mix) && suits(mix)));
            if seen.len() == known + wanted {
                break;
            }
        }
        drawn.extend(seen.into_iter().skip(known).map(|mix| (cell, mix)));
    }
    drawn
}

fn is_held_back(mix: &Mix) -> bool {
    let name: Vec<u64> = mix.0.iter().map(|&count| count as u64).collect();
    Lots::new(&name).below(HELD_BACK) == 0
}

/// One to three kinds, with as many as `budget` pays for. None if it pays for nobody.
pub fn filling(scale: &PointScale, budget: f64, most: usize, lots: &mut Lots) -> Option<Mix> {
    let (mut mix, mut left) = (Mix(vec![0; scale.points.len()]), budget);
    let mut chosen: Vec<(usize, f64)> = Vec::new();
    for _ in 0..=lots.below(MOST_KINDS.min(most)) {
        let is_open = |&monster: &usize| mix.0[monster] == 0 && scale.points[monster] <= left;
        let open: Vec<_> = (0..mix.0.len()).filter(is_open).collect();
        if let Some(&monster) = open.get(lots.below(open.len().max(1))) {
            chosen.push((monster, 0.1 + lots.share()));
            (mix.0[monster], left) = (1, left - scale.points[monster]);
        }
    }
    while mix.size() < most {
        // Each kind has its share of the points, and the one furthest behind gets the next.
        let filled = |&&(monster, share): &&(usize, f64)| {
            mix.0[monster] as f64 * scale.points[monster] / share
        };
        let open = chosen.iter().filter(|choice| scale.points[choice.0] <= left);
        let Some(&(monster, _)) = open.min_by(|a, b| filled(a).total_cmp(&filled(b))) else {
            break;
        };
        mix.0[monster] += 1;
        left -= scale.points[monster];
    }
    (!chosen.is_empty()).then_some(mix)
}
