//! From points to chances, and fitting that to played fights.
//!
//! A cell's log-odds fall in a straight line with the logarithm of a fight's points.

use libm::{exp, log};

use super::{Mix, RatedFight};

/// A chance this near 0 or 1 tells only on which side of the budgets a fight is.
pub const SURE: f64 = 0.01;
/// Twice the points then turn 85% into 15%, as in most fights of a few a side.
const USUAL_SLOPE: f64 = 5.0;
const SLOPES: (f64, f64) = (0.5, 60.0);
const SWEEPS: usize = 60;
/// In log-odds and logarithms of points.
const LONGEST_STEP: f64 = 0.5;
const SETTLED: f64 = 1e-3;
/// No monster gets less than this share of the dearest one's points.
const WIDEST_RANGE: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct PointScale {
    /// For each monster.
    pub points: Vec<f64>,
    /// For each cell.
    pub curves: Vec<WinCurve>,
}

#[derive(Clone, Copy, Debug)]
pub struct WinCurve {
    /// The points at which the chance is a half.
    pub even: f64,
    pub slope: f64,
}

/// One number that is fitted.
#[derive(Clone, Copy)]
enum Knob {
    Points(usize),
    Even(usize),
    Slope(usize),
}

impl PointScale {
    /// From fights of one kind: a monster is worth less, the more of it a cell could take.
    pub fn guessed(ladders: &[RatedFight], monsters: usize, cells: usize) -> Self {
        let (mut points, mut even) = (vec![0.0; monsters], vec![0.0; cells]);
        let mut tops = vec![vec![0.0; monsters]; cells];
        for fight in ladders {
            let chance = fight.chance().clamp(SURE, 1.0 - SURE);
            for (monster, count) in fight.mix.kinds() {
                tops[fight.cell][monster] = log(count as f64) + log_odds(chance) / USUAL_SLOPE;
            }
        }
        for (cell, tops) in tops.iter().enumerate() {
            even[cell] = tops.iter().sum::<f64>() / monsters as f64;
            for (points, top) in points.iter_mut().zip(tops) {
                *points += (even[cell] - top) / cells as f64;
            }
        }
        let curve = |even| WinCurve { even: exp(even), slope: USUAL_SLOPE };
        Self {
            points: points.into_iter().map(exp).collect(),
            curves: even.into_iter().map(curve).collect(),
        }
    }

    pub fn total(&self, mix: &Mix) -> f64 {
        mix.kinds().map(|(monster, count)| self.points[monster] * count as f64).sum()
    }

    pub fn chance(&self, cell: usize, mix: &Mix) -> f64 {
        let WinCurve { even, slope } = self.curves[cell];
        1.0 / (1.0 + exp(slope * log(self.total(mix) / even)))
    }

    pub fn budget(&self, cell: usize, chance: f64) -> f64 {
        let WinCurve { even, slope } = self.curves[cell];
        even * exp(-log_odds(chance) / slope)
    }

    /// Above 0 if the fight went better than its points say.
    pub fn error(&self, fight: &RatedFight) -> f64 {
        fight.chance() - self.chance(fight.cell, &fight.mix)
    }

    pub fn fit(&mut self, fights: &[RatedFight]) {
        let knobs = (0..self.points.len()).map(Knob::Points).chain(self.of_curves());
        self.turn(knobs.collect(), fights);
        let least = self.points.iter().copied().fold(0.0, f64::max) * WIDEST_RANGE;
        self.points.iter_mut().for_each(|point| *point = point.max(least));
    }

    /// Leaves the points as they are.
    pub fn fit_budgets(&mut self, fights: &[RatedFight]) {
        self.turn(self.of_curves().collect(), fights);
    }

    fn of_curves(&self) -> impl Iterator<Item = Knob> + use<> {
        (0..self.curves.len()).flat_map(|cell| [Knob::Even(cell), Knob::Slope(cell)])
    }

    /// Fisher scoring of the binomial likelihood, one knob at a time.
    fn turn(&mut self, knobs: Vec<Knob>, fights: &[RatedFight]) {
        let touched = |knob: &Knob| -> Vec<&RatedFight> {
            let touches = |fight: &&RatedFight| match *knob {
                Knob::Points(monster) => fight.mix.0[monster] > 0,
                Knob::Even(cell) | Knob::Slope(cell) => fight.cell == cell,
            };
            fights.iter().filter(touches).collect()
        };
        let touched: Vec<_> = knobs.iter().map(touched).collect();
        for _ in 0..SWEEPS {
            let mut longest = 0_f64;
            for (&knob, fights) in knobs.iter().zip(&touched) {
                let step = self.step(knob, fights);
                let (value, (least, most)) = match knob {
                    Knob::Points(monster) => (&mut self.points[monster], (0.0, f64::MAX)),
                    Knob::Even(cell) => (&mut self.curves[cell].even, (0.0, f64::MAX)),
                    Knob::Slope(cell) => (&mut self.curves[cell].slope, SLOPES),
                };
                *value = (*value * exp(step)).clamp(least, most);
                longest = longest.max(step.abs());
            }
            if longest < SETTLED {
                break;
            }
        }
    }

    /// By how much to move the logarithm of `knob`.
    fn step(&self, knob: Knob, fights: &[&RatedFight]) -> f64 {
        // The information starts above 0, so that a knob which nothing pins down stays put.
        let (mut score, mut information) = (0.0, 0.05);
        for fight in fights {
            let (WinCurve { even, slope }, total) =
                (self.curves[fight.cell], self.total(&fight.mix));
            let (played, said) = (fight.chance(), self.chance(fight.cell, &fight.mix));
            if played.max(said) <= SURE || played.min(said) >= 1.0 - SURE {
                continue;
            }
            let pull = match knob {
                Knob::Points(monster) => {
                    -slope * self.points[monster] * fight.mix.0[monster] as f64 / total
                }
                Knob::Even(_) => slope,
                Knob::Slope(_) => slope * log(even / total),
            };
            score += (played - said) * pull;
            information += (said * (1.0 - said)).max(SURE) * pull * pull;
        }
        (score / information).clamp(-LONGEST_STEP, LONGEST_STEP)
    }
}

fn log_odds(chance: f64) -> f64 {
    log(chance / (1.0 - chance))
}
