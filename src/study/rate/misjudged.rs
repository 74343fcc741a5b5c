//! The monsters and pairs whose fights go otherwise than their points say.

use indexmap::IndexMap;

use super::{PointScale, RatedFight, draw};
use crate::order::Order;

/// A monster answers for a fight in which it has this share of the points.
const MAINLY: f64 = 2.0 / 3.0;
const FEWEST_FIGHTS: usize = 4;
/// The mean error that is worth a game master's notice.
const NOTABLE: f64 = 0.05;
/// The share of its fights that must err the same way.
const AGREEING: f64 = 0.75;
const MOST_NAMED: usize = 6;

#[derive(Clone, Debug)]
pub struct Misjudged {
    /// One that makes up most of a fight, or two that are in it together.
    pub monsters: Vec<usize>,
    /// Set if it is so in this cell, but not over all of them.
    pub cell: Option<usize>,
    pub fights: usize,
    /// Their mean. Above 0 if they are easier than their points say.
    pub error: f64,
}

/// The worst first.
pub fn find(scale: &PointScale, fights: &[RatedFight]) -> Vec<Misjudged> {
    let mut errors: IndexMap<(Vec<usize>, Option<usize>), Vec<f64>> = IndexMap::new();
    for fight in fights.iter().filter(|fight| draw::is_near(scale, fight.cell, &fight.mix)) {
        let mut note = |key| errors.entry(key).or_default().push(scale.error(fight));
        for (monster, count) in fight.mix.kinds() {
            if scale.points[monster] * count as f64 >= MAINLY * scale.total(&fight.mix) {
                note((vec![monster], None));
                note((vec![monster], Some(fight.cell)));
            }
            for (other, _) in fight.mix.kinds().filter(|kind| kind.0 > monster) {
                note((vec![monster, other], None));
            }
        }
    }
    let notable = |((monsters, cell), errors): ((Vec<usize>, Option<usize>), Vec<f64>)| {
        let fights = errors.len();
        let error = errors.iter().sum::<f64>() / fights as f64;
        let agreeing = errors.iter().filter(|&each| each * error > 0.0).count() as f64;
        (fights >= FEWEST_FIGHTS && error.abs() >= NOTABLE && agreeing >= AGREEING * fights as f64)
            .then_some(Misjudged { monsters, cell, fights, error })
    };
    let all: Vec<_> = errors.into_iter().filter_map(notable).collect();
    let is_said = |misjudged: &Misjudged| {
        let overall =
            |other: &Misjudged| other.cell.is_none() && other.monsters == misjudged.monsters;
        misjudged.cell.is_some() && all.iter().any(overall)
    };
    let mut named: Vec<_> = all.iter().filter(|misjudged| !is_said(misjudged)).cloned().collect();
    named.order_by(|a, b| b.error.abs().total_cmp(&a.error.abs()));
    // Pairs are many, and would crowd the monsters out.
    let some = |size| {
        named.iter().filter(move |misjudged| misjudged.monsters.len() == size).take(MOST_NAMED)
    };
    some(1).chain(some(2)).cloned().collect()
}
