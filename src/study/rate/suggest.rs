//! A few fights for each budget, which really have about its chance.

use itertools::Itertools;

use super::matchmaker::Matchmaker;
use super::{FITTING_TRIALS, Mix, RatedFight, Ratings, draw, levels};
use crate::engine::Lots;
use crate::order::Order;
use crate::study::Error;

const DRAWN: usize = 60;
const AUDITIONED: usize = 8;
const SUGGESTED: usize = 3;
/// A fight whose chance is further than this from its budget's is no example of it.
const FURTHEST: f64 = 0.12;

#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The place of its band.
    pub band: usize,
    /// Played on other dice than those that chose it.
    pub fight: RatedFight,
}

pub fn for_budgets(
    matchmaker: &mut Matchmaker,
    ratings: &Ratings,
    share: f64,
) -> Result<Vec<Suggestion>, Error> {
    let (mut budgets, mut auditions) = (Vec::new(), Vec::new());
    for cell in 0..matchmaker.experiment.cells() {
        for (band, chance) in levels(matchmaker.experiment) {
            let Some(budget) = ratings.budget(cell, chance) else { continue };
            let lots = Lots::new(&[matchmaker.seed, matchmaker.sampled, cell as u64, band as u64]);
            let first = auditions.len();
            auditions.extend(fullest(ratings, budget as f64, lots).map(|mix| (cell, mix)));
            budgets.push((band, chance, first..auditions.len()));
        }
    }
    let played = matchmaker.play(auditions, FITTING_TRIALS, share / 3.0)?;
    let (mut bands, mut chosen) = (Vec::new(), Vec::new());
    for (band, chance, places) in budgets {
        let mut near: Vec<_> = played[places].iter().collect();
        near.retain(|fight| (fight.chance() - chance).abs() <= FURTHEST);
        // One that falls short of its band is the worse surprise.
        let miss =
            |fight: &RatedFight| (fight.chance() - chance).max(3.0 * (chance - fight.chance()));
        near.order_by(|a, b| miss(a).total_cmp(&miss(b)));
        for fight in near.into_iter().take(SUGGESTED) {
            bands.push(band);
            chosen.push((fight.cell, fight.mix.clone()));
        }
    }
    let fights = matchmaker.publish(chosen, share * 2.0 / 3.0)?;
    Ok(bands.into_iter().zip(fights).map(|(band, fight)| Suggestion { band, fight }).collect())
}

/// The mixes that leave least of `budget`, each of other kinds.
fn fullest(ratings: &Ratings, budget: f64, mut lots: Lots) -> impl Iterator<Item = Mix> {
    let scale = &ratings.scale;
    let drawn = (0..DRAWN).filter_map(|_| draw::filling(scale, budget, ratings.most, &mut lots));
    let mut drawn: Vec<_> = drawn.collect();
    drawn.order_by(|a, b| scale.total(b).total_cmp(&scale.total(a)));
    let kinds = |mix: &Mix| mix.kinds().map(|kind| kind.0).collect::<Vec<_>>();
    drawn.into_iter().unique_by(kinds).take(AUDITIONED)
}
