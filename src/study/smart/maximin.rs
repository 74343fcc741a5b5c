//! Which lists are published: one side's best reply, or with both sides searched, the lists whose
//! worst case is highest against the best reply to them.

use indexmap::IndexSet;

use super::climb::climb;
use super::playtest::{LAST_LOOK, Lists, Pairing, Playtest};
use super::race::ListRace;
use crate::engine::{Failure, Task};

/// How often the first side answers the replies so far. Best replies can go round for ever.
const ROUNDS: usize = 2;
/// The share of a whole search's budget that one gets which starts from lists already found.
const WARM: f64 = 0.6;

pub struct Settled {
    pub published: Pairing,
    /// Each side's best reply to plain play. It is plain for a side that has no repertoire.
    pub against_plain: Pairing,
    /// With both sides searched: each side's other lists that might do better in `published`.
    pub switches: [Vec<Lists>; 2],
}

/// With `switches`, it also looks for what the first side could gain in the end.
pub fn settle(playtest: &Playtest, switches: bool, task: Task) -> Result<Settled, Failure> {
    let searched = playtest.sides.iter().filter(|repertoires| !repertoires.is_empty()).count();
    let warm = if searched == 2 { 2 * ROUNDS + usize::from(switches) } else { 0 };
    let task = task.part(1.0 / (searched as f64 + warm as f64 * WARM + f64::from(searched == 2)));
    let reply = |side: usize, opponents: &[Lists], start: Lists, share: f64| {
        climb(&ListRace::new(playtest, side, opponents), start, share, task.part(share))
    };
    let mut against_plain = [playtest.plain(0), playtest.plain(1)];
    for side in (0..2).filter(|&side| !playtest.sides[side].is_empty()) {
        against_plain[side] = reply(side, &[playtest.plain(1 - side)], playtest.plain(side), 1.0)?;
    }
    if searched < 2 {
        let published = against_plain.clone();
        return Ok(Settled { published, against_plain, switches: Default::default() });
    }

    // The lists of one side that do best against those of the other.
    let best = |side: usize, candidates: &IndexSet<Lists>, opponents: &[Lists]| {
        let race = ListRace::new(playtest, side, opponents);
        let mut best = (f64::NEG_INFINITY, &candidates[0]);
        for lists in candidates {
            let worth = race.worst(lists, LAST_LOOK)?;
            best = if worth > best.0 { (worth, lists) } else { best };
        }
        Ok::<_, Failure>(best.1.clone())
    };
    let [mut first, mut second] = against_plain.clone().map(|lists| IndexSet::from([lists]));
    let mut latest = first[0].clone();
    for round in 0..=ROUNDS {
        // Its reply to plain play may be a poor start, so the first reply starts afresh.
        let opponents = [latest.clone()];
        let (start, share) = match round {
            0 => (playtest.plain(1), 1.0),
            _ => (best(1, &second, &opponents)?, WARM),
        };
        second.insert(reply(1, &opponents, start, share)?);
        if round == ROUNDS {
            break;
        }
        let replies = Vec::from_iter(second.iter().cloned());
        latest = reply(0, &replies, best(0, &first, &replies)?, WARM)?;
        if !first.insert(latest.clone()) {
            task.report((2 * (ROUNDS - round) - 1) as f64 * WARM);
            break;
        }
    }
    let chosen = best(0, &first, &Vec::from_iter(second.iter().cloned()))?;
    let answer = best(1, &second, std::slice::from_ref(&chosen))?;
    let mut others = [Vec::new(), Vec::new()];
    if switches {
        let opponents = [answer.clone()];
        others[0].push(reply(0, &opponents, best(0, &first, &opponents)?, WARM)?);
        second.shift_remove(&answer);
        if !second.is_empty() {
            others[1].push(best(1, &second, std::slice::from_ref(&chosen))?);
        }
        others[0].retain(|lists| *lists != chosen);
    }
    Ok(Settled { published: [chosen, answer], against_plain, switches: others })
}
