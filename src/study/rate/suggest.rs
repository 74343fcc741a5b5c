//! A few fights for each budget, which really lie in its band.

use itertools::Itertools;

use super::matchmaker::Matchmaker;
use super::{FITTING_TRIALS, Mix, PointScale, RatedFight, Ratings, draw, levels};
use crate::engine::Lots;
use crate::order::Order;
use crate::study::Error;

const DRAWN: usize = 60;
const AUDITIONED: usize = 8;
const SUGGESTED: usize = 3;
/// How often a fight that is too hard for its band is tried again with one monster fewer.
const LIGHTENINGS: usize = 3;
/// A fight's own trials may yet put it in another band, so more are played than are wanted.
const SPARE: usize = 2;

#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The place of its band.
    pub band: usize,
    /// Played on other dice than those that chose it.
    pub fight: RatedFight,
}

/// Why a band has no fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lack {
    /// Even the most monsters that a fight may have don't fill its budget.
    NoBudget,
    /// Its budget pays for no monster.
    TooPoor,
    /// Every fight that was tried within its budget is in another band.
    NoneInBand,
}

type Suggested = (Vec<Suggestion>, Vec<(usize, usize, Lack)>);

/// `seen` are the fights that have been played so far, any of which may suit.
pub fn for_budgets(
    matchmaker: &mut Matchmaker,
    ratings: &Ratings,
    seen: &[RatedFight],
    share: f64,
) -> Result<Suggested, Error> {
    let (experiment, scale) = (matchmaker.experiment, &ratings.scale);
    let wanted = (0..experiment.cells()).cartesian_product(levels(experiment));
    let wanted: Vec<_> = wanted
        .map(|(cell, (band, least))| (cell, band, least, ratings.budget(cell, least)))
        .collect();

    let mut next = Vec::new();
    for &(cell, band, least, budget) in &wanted {
        let mixes =
            |budget| fullest(ratings, budget as f64, Lots::new(&[cell as u64, band as u64]));
        next.extend(budget.into_iter().flat_map(mixes).map(|mix| (least, (cell, mix))));
    }
    let mut tried = Vec::new();
    for _ in 0..=LIGHTENINGS {
        let (leasts, fights): (Vec<f64>, Vec<_>) = next.into_iter().unzip();
        let played = matchmaker.play(fights, FITTING_TRIALS, 0.0)?;
        let too_hard =
            leasts.into_iter().zip(&played).filter(|(least, fight)| fight.chance() < *least);
        let lighter = |(least, fight): (f64, &RatedFight)| {
            Some((least, (fight.cell, lightened(scale, &fight.mix)?)))
        };
        next = too_hard.filter_map(lighter).collect();
        tried.extend(played);
    }
    tried.extend_from_slice(seen);

    let bands = experiment.head.layout.bands.clone().unwrap_or_default();
    // A table shows whole percents, which must not put it in the band above.
    let lies_in = |band: usize, fight: &RatedFight| {
        let shown = (fight.chance() * 100.0).round().min(99.0) / 100.0;
        bands.place(fight.chance()) == band && bands.place(shown) >= band
    };
    let (mut places, mut chosen) = (Vec::new(), Vec::new());
    for (place, &(cell, band, _, budget)) in wanted.iter().enumerate() {
        let is_paid = |mix| budget.is_some_and(|budget| scale.total(mix) <= budget as f64);
        let suits = |fight: &&RatedFight| fight.cell == cell && lies_in(band, fight);
        let mut near: Vec<_> =
            tried.iter().filter(suits).filter(|fight| is_paid(&fight.mix)).collect();
        near.order_by(|a, b| a.chance().total_cmp(&b.chance()));
        for fight in near.into_iter().unique_by(|fight| kinds(&fight.mix)).take(SUGGESTED + SPARE) {
            places.push(place);
            chosen.push((cell, fight.mix.clone()));
        }
    }
    let published = matchmaker.publish(chosen, share)?;

    let cheapest = scale.points.iter().copied().fold(f64::INFINITY, f64::min);
    let (mut suggestions, mut lacking) = (Vec::new(), Vec::new());
    for (place, &(cell, band, _, budget)) in wanted.iter().enumerate() {
        let own = places
            .iter()
            .zip(&published)
            .filter(|(at, fight)| **at == place && lies_in(band, fight));
        let before = suggestions.len();
        suggestions.extend(
            own.take(SUGGESTED).map(|(_, fight)| Suggestion { band, fight: fight.clone() }),
        );
        let lack = match budget {
            None => Lack::NoBudget,
            Some(budget) if (budget as f64) < cheapest => Lack::TooPoor,
            Some(_) => Lack::NoneInBand,
        };
        lacking.extend((suggestions.len() == before).then_some((cell, band, lack)));
    }
    Ok((suggestions, lacking))
}

fn kinds(mix: &Mix) -> Vec<usize> {
    mix.kinds().map(|kind| kind.0).collect()
}

/// With one fewer of its cheapest kind, unless that leaves nobody.
fn lightened(scale: &PointScale, mix: &Mix) -> Option<Mix> {
    let cheapest =
        kinds(mix).into_iter().min_by(|&a, &b| scale.points[a].total_cmp(&scale.points[b]));
    let mut lighter = mix.clone();
    lighter.0[cheapest?] -= 1;
    (lighter.size() > 0).then_some(lighter)
}

/// The mixes that leave least of `budget`, each of other kinds.
fn fullest(ratings: &Ratings, budget: f64, mut lots: Lots) -> impl Iterator<Item = Mix> {
    let scale = &ratings.scale;
    let drawn = (0..DRAWN).filter_map(|_| draw::filling(scale, budget, ratings.most, &mut lots));
    let mut drawn: Vec<_> = drawn.collect();
    drawn.order_by(|a, b| scale.total(b).total_cmp(&scale.total(a)));
    drawn.into_iter().unique_by(kinds).take(AUDITIONED)
}
