//! Points for each monster, and a budget for each party.
//!
//! The points are fitted to mixed fights, rounded, and then checked on fights that the fit has
//! not seen. All work is counted, so the ratings are the same on any threads.

mod draw;
mod margins;
mod matchmaker;
mod misjudged;
mod published;
mod round;
mod scale;
mod suggest;

pub use matchmaker::{Mix, RatedFight};
pub use misjudged::Misjudged;
pub use published::{MISPRICED, Mispricing, PriceCheck, middle_ratio};
pub use scale::PointScale;
pub use suggest::{Lack, Suggestion};

use super::Error;
use crate::engine::{Monitor, Task, with_threads};
use crate::spec::{Bestiary, Experiment};
use crate::stats::Name;
use crate::text::{Warning, mistake};
use draw::Use;
use matchmaker::Matchmaker;

/// The budgets are for these many twentieths of a chance.
pub const TWENTIETHS: std::ops::RangeInclusive<u32> = 1..=19;
/// A fight's own error is then about a point of chance, far less than that of any points.
const FITTING_TRIALS: u64 = 2048;
const CHECKING_TRIALS: u64 = 4096;
/// The first round finds where the budgets are, and the second is drawn nearer to them.
const ROUNDS: usize = 2;
/// The fights of a round or of the check: for each monster, and in each cell at least.
const FOR_A_MONSTER: usize = 24;
const IN_A_CELL: usize = 50;

pub struct Ratings {
    pub monsters: Vec<String>,
    /// The chance that the budgets are for.
    pub objective: Name,
    /// With whole points.
    pub scale: PointScale,
    /// For each monster, how far its points may be from those that endless fights would give.
    pub margins: Vec<f64>,
    /// The most monsters in one fight.
    pub most: usize,
    /// For each monster, whether one alone beats every party, so that it may be worth more.
    pub is_off_scale: Vec<bool>,
    /// How many fights the points were fitted to.
    pub fitted: usize,
    pub checks: Vec<RatedFight>,
    /// With too few other fights to be had, the check has those of the fit, on fresh dice.
    pub is_rechecked: bool,
    pub misjudged: Vec<Misjudged>,
    /// If the spec names the points that its book gives.
    pub prices: Option<PriceCheck>,
    pub suggestions: Vec<Suggestion>,
    /// Each cell and band that has no suggestion.
    pub lacking: Vec<(usize, usize, Lack)>,
    /// The fight with the largest unfinished share.
    pub most_unfinished: Option<RatedFight>,
    /// The monsters that, one at a time, mostly make a stalemate with every party.
    pub stalling: Vec<usize>,
    pub warnings: Vec<Warning>,
}

impl Ratings {
    /// The points at which `cell` has this chance. None if no fight that was allowed has as many.
    pub fn budget(&self, cell: usize, chance: f64) -> Option<u64> {
        let dearest = self.scale.points.iter().copied().fold(0.0, f64::max);
        let budget = self.scale.budget(cell, chance).round();
        (budget <= dearest * self.most as f64).then_some(budget as u64)
    }

    /// The mean of the checks' errors, and the check with the largest.
    pub fn errors(&self) -> Option<(f64, &RatedFight)> {
        let size = |fight: &RatedFight| self.scale.error(fight).abs();
        let worst = self.checks.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        Some((self.checks.iter().map(size).sum::<f64>() / self.checks.len() as f64, worst))
    }
}

/// The names of the bands that have a budget, by their places, with their chances.
pub fn levels(experiment: &Experiment) -> Vec<(usize, f64)> {
    let bands = experiment.head.layout.bands.clone().unwrap_or_default();
    let chances = bands.0.into_iter().map(|band| band.1).enumerate();
    chances.filter(|&(_, chance)| chance > 0.0 && chance < 1.0).collect()
}

pub fn rate(
    experiment: &Experiment,
    bestiary: &Bestiary,
    monitor: &Monitor,
) -> Result<Ratings, Error> {
    with_threads(experiment.options.threads, || {
        rate_in(&mut Matchmaker::new(experiment, bestiary, monitor.task(experiment.options.simd))?)
    })
}

/// The points, before they are checked.
pub struct FittedPoints {
    /// With whole points, and as it was before they were rounded.
    pub scale: PointScale,
    pub unrounded: PointScale,
    pub margins: Vec<f64>,
    fights: Vec<RatedFight>,
    /// The fights of the check, each with its cell.
    pub to_check: Vec<(usize, Mix)>,
    is_rechecked: bool,
}

/// The points that [`rate`] gives, for a caller that needs no more.
pub fn points(
    experiment: &Experiment,
    bestiary: &Bestiary,
    task: Task,
) -> Result<FittedPoints, Error> {
    fit(&mut Matchmaker::new(experiment, bestiary, task.part(2.0))?)
}

/// It is half of the work.
fn fit(matchmaker: &mut Matchmaker) -> Result<FittedPoints, Error> {
    let (cells, monsters) = (matchmaker.experiment.cells(), matchmaker.bestiary.monsters.clone());
    let wanted = (FOR_A_MONSTER * monsters.len()).div_ceil(cells).max(IN_A_CELL);
    // Rounding can turn the least noise into another unit, and printed points must stay put.
    matchmaker.seed = Some(0);
    let mut fights = matchmaker.ladders(FITTING_TRIALS, 0.1)?;
    check_contested(matchmaker, &fights)?;
    let mut scale = PointScale::guessed(&fights, monsters.len(), cells);
    scale.fit(&fights);
    for round in 0..ROUNDS {
        let drawn = draw::near_budgets(matchmaker, &scale, &fights, wanted, (Use::Fit, round));
        fights.extend(matchmaker.play(drawn, FITTING_TRIALS, 0.4 / ROUNDS as f64)?);
        scale.fit(&fights);
    }
    let (fitted, mut scale) = (scale.clone(), round::rounded(&scale, &fights));
    let margins = margins::of(&fitted, &scale, &fights);
    scale.fit_budgets(&fights);
    matchmaker.seed = None;

    let mut drawn = draw::near_budgets(matchmaker, &scale, &fights, wanted, (Use::Check, ROUNDS));
    let is_rechecked = drawn.len() < draw::FEWEST_CHECKS;
    if is_rechecked {
        let near = fights.iter().filter(|fight| draw::is_near(&scale, fight.cell, &fight.mix));
        drawn.extend(near.map(|fight| (fight.cell, fight.mix.clone())));
    }
    Ok(FittedPoints { scale, unrounded: fitted, margins, fights, to_check: drawn, is_rechecked })
}

fn rate_in(matchmaker: &mut Matchmaker) -> Result<Ratings, Error> {
    let FittedPoints { scale, margins, fights, to_check, is_rechecked, .. } = fit(matchmaker)?;
    let Bestiary { monsters, published, .. } = matchmaker.bestiary.clone();
    let checks = matchmaker.play(to_check, CHECKING_TRIALS, 0.3)?;
    let seen = if is_rechecked { checks.clone() } else { [&fights[..], &checks].concat() };
    let mut ratings = Ratings {
        objective: matchmaker.objective.clone(),
        most: matchmaker.most,
        is_off_scale: (0..monsters.len()).map(|monster| is_off_scale(monster, &fights)).collect(),
        fitted: fights.len(),
        misjudged: misjudged::find(&scale, &seen),
        prices: None,
        suggestions: Vec::new(),
        lacking: Vec::new(),
        most_unfinished: most_unfinished(fights.iter().chain(&checks)).cloned(),
        stalling: (0..monsters.len()).filter(|&monster| stalls(monster, &fights)).collect(),
        margins,
        warnings: matchmaker.experiment.warnings.clone(),
        monsters,
        scale,
        checks,
        is_rechecked,
    };
    ratings.prices = published.map(|published| PriceCheck::new(&published, &ratings, &fights));
    (ratings.suggestions, ratings.lacking) =
        suggest::for_budgets(matchmaker, &ratings, &seen, 0.2)?;
    Ok(ratings)
}

fn most_unfinished<'f>(fights: impl Iterator<Item = &'f RatedFight>) -> Option<&'f RatedFight> {
    let shares = fights.filter_map(|fight| Some((fight.unfinished?.value(), fight)));
    shares.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, fight)| fight)
}

fn stalls(monster: usize, fights: &[RatedFight]) -> bool {
    let mut alone =
        fights.iter().filter(|fight| fight.mix.size() == 1 && fight.mix.0[monster] == 1);
    alone.all(|fight| fight.unfinished.is_some_and(|share| share.value() > 0.5))
}

fn is_off_scale(monster: usize, fights: &[RatedFight]) -> bool {
    let mut with_it = fights.iter().filter(|fight| fight.mix.0[monster] > 0);
    with_it.all(|fight| fight.chance() <= scale::SURE)
}

/// A party that always wins, or never, says nothing about points.
fn check_contested(matchmaker: &Matchmaker, ladders: &[RatedFight]) -> Result<(), Error> {
    let (experiment, objective) = (matchmaker.experiment, &matchmaker.objective);
    for cell in 0..experiment.cells() {
        let chances = || ladders.iter().filter(|fight| fight.cell == cell).map(RatedFight::chance);
        let place = experiment.place(cell);
        let mistake = if chances().all(|chance| chance <= scale::SURE) {
            mistake!(
                NoAnswer,
                "`{objective}` is next to 0% against any one monster{place}",
                "make the heroes stronger or more, or add weaker monsters",
                objective,
                place
            )
        } else if chances().all(|chance| chance >= 1.0 - scale::SURE) {
            let most = matchmaker.most;
            mistake!(
                NoAnswer,
                "`{objective}` is next to 100% against {most} of any monster{place}",
                "add stronger monsters, or raise `most` under [rating]",
                objective,
                most,
                place
            )
        } else {
            continue;
        };
        return Err(experiment.refusal(mistake).into());
    }
    Ok(())
}
