//! Finds which of many lists beats the one in hand, with more trials for those that may.

use super::list::List;
use super::playtest::{Contender, LAST_LOOK, Lists, Playtest, pairing};
use crate::engine::{Failure, in_parallel};
use crate::order::Order;
use crate::study::gauge::DiceFor;

/// The most that go on after each look.
const SURVIVORS: [usize; LAST_LOOK + 1] = [24, 6, 2, 1];
/// In standard errors: how far behind a list is dropped, and how far ahead it is taken at once.
const BEHIND: f64 = 1.5;
const AHEAD: f64 = 4.0;
/// In standard errors of the last look: what a part of a list must earn, and any change at all.
const PRICE: f64 = 0.7;
const DOUBT: f64 = 1.5;

/// One side's lists, judged by their worst case among those of the other side.
#[derive(Clone, Copy)]
pub struct ListRace<'a> {
    pub playtest: &'a Playtest<'a>,
    pub side: usize,
    pub opponents: &'a [Lists],
    dice: DiceFor,
}

pub struct Finish {
    pub winner: Option<usize>,
    /// What each list gained over the one in hand, as far as it was played.
    pub gains: Vec<f64>,
    /// The least gain that the first look can see.
    pub noise: f64,
}

struct Runner<'a> {
    index: usize,
    /// One for each opponent.
    contenders: Vec<Contender<'a>>,
    /// What it must gain to be worth its length.
    price: f64,
    net: f64,
}

/// The standard error of a chance, which stays above 0 at the ends.
fn error(chance: f64, trials: u64) -> f64 {
    let trials = trials as f64;
    ((chance * (1.0 - chance) + 2.0 / trials) / trials).sqrt()
}

impl<'a> ListRace<'a> {
    pub fn new(playtest: &'a Playtest<'a>, side: usize, opponents: &'a [Lists]) -> Self {
        Self { playtest, side, opponents, dice: DiceFor::Choosing }
    }

    pub fn for_shortening(self) -> Self {
        Self { dice: DiceFor::Shortening, ..self }
    }

    fn contenders(&self, lists: &Lists) -> Vec<Contender<'a>> {
        let against = |opponent| Contender::new(pairing(self.side, lists, opponent), self.dice);
        self.opponents.iter().map(against).collect()
    }

    /// The chance of what this side wants. None if it can't be played.
    fn worth(&self, contender: &Contender<'a>, look: usize) -> Result<Option<f64>, Failure> {
        let chance = self.playtest.chance(contender, look)?;
        Ok(chance.map(|chance| if self.side == 0 { chance } else { 1.0 - chance }))
    }

    /// Its worst case.
    pub fn worst(&self, lists: &Lists, look: usize) -> Result<f64, Failure> {
        Ok(self.worst_of(&self.contenders(lists), look)?.0)
    }

    /// The first of those whose worst case is highest. There must be one.
    pub fn best(&self, mut candidates: Vec<Lists>) -> Result<Lists, Failure> {
        let mut best = (f64::NEG_INFINITY, 0);
        for (at, lists) in candidates.iter().enumerate().filter(|_| candidates.len() > 1) {
            let worth = self.worst(lists, LAST_LOOK)?;
            best = if worth > best.0 { (worth, at) } else { best };
        }
        Ok(candidates.swap_remove(best.1))
    }

    /// With the opponent that brings it about.
    fn worst_of(&self, contenders: &[Contender<'a>], look: usize) -> Result<(f64, usize), Failure> {
        let each = in_parallel(contenders.len(), |at| self.worth(&contenders[at], look))?;
        let each = each.into_iter().zip(0..).filter_map(|(worth, at)| Some((worth?, at)));
        Ok(each.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0)))
    }

    /// The least gain that the search can tell from none, at this chance.
    pub fn resolution(&self, chance: f64) -> f64 {
        // Near certainty, gains that it could see are too small to be worth remembering.
        error(chance.min(0.9), self.playtest.trials(LAST_LOOK))
    }

    /// A list wins by gaining more than its extra length costs, so of equals the shortest does.
    pub fn run(&self, holder: &Lists, rivals: &[Lists]) -> Result<Finish, Failure> {
        let held = self.contenders(holder);
        let (bar, hardest) = self.worst_of(&held, 2)?;
        let size = |lists: &Lists| lists.iter().map(List::size).sum::<usize>() as f64;
        let runner = |(index, lists): (usize, &Lists)| {
            let longer = size(lists) - size(holder);
            // Only the last cuts are made in doubt, or a list could be cut and restored for ever.
            let doubt = match self.dice {
                DiceFor::Shortening => -DOUBT,
                _ if longer < 0.0 => 0.0,
                _ => DOUBT,
            };
            let price = self.resolution(bar) * (PRICE * longer + doubt);
            let mut contenders = self.contenders(lists);
            contenders.swap(0, hardest);
            Runner { index, contenders, price, net: 0.0 }
        };
        let mut runners: Vec<Runner> = rivals.iter().enumerate().map(runner).collect();
        let noise = error(bar, self.playtest.trials(0));
        let mut finish = Finish { winner: None, gains: vec![-1.0; rivals.len()], noise };
        for (look, most) in SURVIVORS.into_iter().enumerate() {
            let bar = if look == LAST_LOOK { self.worst_of(&held, look)?.0 } else { bar };
            let noise = error(bar, self.playtest.trials(look));
            let gains = self.gains(&runners, bar, BEHIND * noise, look)?;
            for (runner, gain) in runners.iter_mut().zip(gains) {
                (finish.gains[runner.index], runner.net) = (gain, gain - runner.price);
            }
            runners.order_by(|a, b| b.net.total_cmp(&a.net));
            let lead = runners.first().map_or(0.0, |runner| runner.net);
            let spread = error((bar + lead).clamp(0.0, 1.0), self.playtest.trials(look)).max(noise);
            runners
                .retain(|runner| runner.net > (lead - 2.0 * BEHIND * spread).max(-BEHIND * noise));
            // Where nothing ever succeeds, all lists would tie to the last look.
            runners.retain(|runner| {
                self.dice == DiceFor::Shortening || bar + finish.gains[runner.index] > 0.0
            });
            runners.truncate(most);
            let is_clear = lead > AHEAD * spread && (runners.len() == 1 || look > 0);
            if is_clear || lead > 0.0 && look == LAST_LOOK {
                finish.winner = Some(runners[0].index);
            }
            if finish.winner.is_some() || runners.is_empty() {
                break;
            }
        }
        Ok(finish)
    }

    /// Each meets no more opponents once it is further than `slack` from earning its price.
    fn gains(
        &self,
        runners: &[Runner<'a>],
        bar: f64,
        slack: f64,
        look: usize,
    ) -> Result<Vec<f64>, Failure> {
        let (mut gains, mut going) =
            (vec![1.0_f64; runners.len()], Vec::from_iter(0..runners.len()));
        for opponent in 0..self.opponents.len() {
            let met: Vec<_> = going.iter().map(|&at| &runners[at].contenders[opponent]).collect();
            if look == 0 {
                self.playtest.screen(&met)?;
            }
            let worths = in_parallel(met.len(), |at| self.worth(met[at], look))?;
            for (&at, worth) in going.iter().zip(worths) {
                gains[at] = gains[at].min(worth.map_or(-1.0, |worth| worth - bar));
            }
            going.retain(|&at| gains[at] >= runners[at].price - slack);
        }
        Ok(gains)
    }
}
