//! The joint odds of all the readings of some pools.
//!
//! It goes through the faces from the top, branches on how many dice show each, and merges equal
//! states. A reading only ever grows, so the readings are kept out of the states: each state has
//! the odds of their totals so far, which a branch shifts and scales.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::deals::Dealer;
use super::mixture::Mixture;
use super::series::{NumberOdds, add_scaled, binomial};
use super::{MOST_ROWS, Merged, NEGLIGIBLE, NodeValues, ROW, Rows, Solver, Stop};
use crate::formula::graph::{FormulaOp, Id};
use crate::formula::tree::Keep;
use crate::order::Order;

/// Readings share a state's row of odds while they have no more totals than this between them.
const SHARED: i64 = 4096;

/// Several readings as the digits of one number, the widest lowest, so that they add as one.
struct Digits {
    /// For each reading: what one of it is worth, its lowest total, and how many it has.
    places: Vec<(i64, i64, i64)>,
    /// Places that are worth this much or more are a part of the state.
    in_state: i64,
}

impl Digits {
    fn new(spans: &[[i64; 2]]) -> Result<Self, Stop> {
        let mut places: Vec<_> =
            spans.iter().map(|[least, most]| (0, *least, most - least + 1)).collect();
        let mut order: Vec<usize> = (0..spans.len()).collect();
        order.order_by_key(|&at| -places[at].2);
        let (mut worth, mut in_state) = (1_i64, i64::MAX);
        for at in order {
            places[at].0 = worth;
            let next = worth
                .checked_mul(places[at].2)
                .filter(|&next| next < 1 << 60)
                .ok_or(Stop::TooLarge)?;
            if worth > 1 && next > SHARED {
                in_state = in_state.min(worth);
            }
            worth = next;
        }
        Ok(Self { places, in_state })
    }

    fn read(&self, totals: impl IntoIterator<Item = (i64, f64)>) -> Rows {
        let lowest: i64 = self.places.iter().map(|(worth, least, _)| worth * least).sum();
        let digit = |total: i64, &(worth, least, count): &(i64, i64, i64)| {
            (least + ((total - lowest) / worth).rem_euclid(count)) as i32
        };
        let row =
            |total| self.places.iter().map(|place| digit(total, place)).collect::<NodeValues>();
        totals.into_iter().map(|(total, probability)| (row(total), probability)).collect()
    }
}

/// The dice that each source has left, what each pool and reading remembers, and the readings
/// that don't fit the row of odds.
type WalkState = (SmallVec<[i32; 8]>, i64);

/// The odds of each total from `least` up.
#[derive(Default)]
struct TotalOdds {
    least: i64,
    odds: Vec<f64>,
}

impl TotalOdds {
    fn add(&mut self, other: &Self, shift: i64, factor: f64) {
        let least = other.least + shift;
        if self.odds.is_empty() {
            self.least = least;
        } else if least < self.least {
            // Room for more, since totals tend to arrive in falling order.
            let room = (self.least - least) as usize + self.odds.len() / 4;
            self.odds.splice(..0, std::iter::repeat_n(0.0, room));
            self.least -= room as i64;
        }
        let start = (least - self.least) as usize;
        self.odds.resize(self.odds.len().max(start + other.odds.len()), 0.0);
        add_scaled(&mut self.odds[start..], &other.odds, factor);
    }

    /// Drops the negligible ends, and gives what is left.
    fn trim(&mut self) -> f64 {
        self.odds
            .truncate(self.odds.iter().rposition(|&p| p >= NEGLIGIBLE).map_or(0, |last| last + 1));
        let first = self.odds.iter().position(|&p| p >= NEGLIGIBLE).unwrap_or(0);
        self.odds.drain(..first);
        self.least += first as i64;
        self.odds.iter().sum()
    }
}

/// A pool or a reading, as the walk through the faces sees it.
struct Follower<'a> {
    op: &'a FormulaOp,
    /// Its sources if it is all of their dice, and else the followers that it is made of.
    parts: Vec<usize>,
    is_whole: bool,
    /// The number that is kept, or the weight of the face under way.
    number: i64,
    /// Where in the state its memory is.
    memory: usize,
    /// For a reading, its place among the digits.
    worth: i64,
}

impl Follower<'_> {
    /// A pool gives its dice that show this face, and those that it has left below. A reading
    /// gives what it gains. `fallen` has the same for the followers before it.
    #[inline]
    fn follow(
        &self,
        shown: &[i32],
        fallen: &[(i64, i64)],
        state: &mut [i32],
        is_next: bool,
    ) -> (i64, i64) {
        let add = |a: (i64, i64), b: (i64, i64)| (a.0 + b.0, a.1 + b.1);
        if self.is_whole {
            return self
                .parts
                .iter()
                .map(|&at| (shown[at].into(), state[at].into()))
                .fold((0, 0), add);
        }
        let ((here, below), memory) = (fallen[self.parts[0]], &mut state[self.memory..]);
        let mut raise = |slot: usize, value: i64| {
            let gain = (value - i64::from(memory[slot])).max(0);
            memory[slot] += gain as i32;
            gain
        };
        match *self.op {
            FormulaOp::Join | FormulaOp::LastPool => {
                self.parts.iter().map(|&at| fallen[at]).fold((0, 0), add)
            }
            FormulaOp::Cancel => ((here - fallen[self.parts[1]].0).max(0), 0),
            FormulaOp::Keep(Keep { drops, highest }) => {
                let (number, mut taken) =
                    (self.number, (here.min((self.number - below).max(0)), below.min(self.number)));
                if highest {
                    taken.0 = here.min(number - i64::from(memory[0]));
                    memory[0] += taken.0 as i32;
                    taken.1 = below.min(number - i64::from(memory[0]));
                }
                if drops { (here - taken.0, below - taken.1) } else { taken }
            }
            FormulaOp::Total => (here * self.number, 0),
            FormulaOp::Sets => ((here > 1).into(), 0),
            FormulaOp::LargestSet => (raise(0, here), 0),
            FormulaOp::LongestRun => {
                memory[1] = if here == 0 { 0 } else { 1 + if is_next { memory[1] } else { 0 } };
                let gain = (memory[1] - memory[0]).max(0);
                memory[0] += gain;
                (gain.into(), 0)
            }
            // The memory is how many more dice the first pool has shown than the second.
            _ => {
                let lead = i64::from(memory[0]);
                let other = fallen[self.parts[1]].0;
                memory[0] = (lead + here - other) as i32;
                (other.min(lead.max(0)), 0)
            }
        }
    }
}

impl Solver<'_> {
    pub(super) fn readings(&mut self, pools: &[Id], readings: &[Id]) -> Result<Rows, Stop> {
        let (nodes, mut pools) = (&self.graph.nodes, pools.to_vec());
        pools.retain(|&id| !matches!(nodes[id].op, FormulaOp::Deck(_)));
        let pools = &pools[..];
        let span =
            |&id: &Id| [nodes[id].span.least.min(0).into(), nodes[id].span.most.max(0).into()];
        let digits = Digits::new(&readings.iter().map(span).collect::<Vec<_>>())?;
        let adds_up = readings.iter().all(|&id| nodes[id].op == FormulaOp::Total)
            && pools.iter().all(|&id| {
                !matches!(nodes[id].op, FormulaOp::Keep(_) | FormulaOp::Cancel | FormulaOp::Draw)
            });
        if !adds_up {
            let mixture = self.mixture(pools, None)?;
            return Ok(digits.read(self.walk(&mixture, pools, readings, &digits)?));
        }
        // Each die of one term adds to the totals on its own, with all that comes of it.
        let is_one_term = matches!(nodes[pools[0]].op, FormulaOp::Dice(_) | FormulaOp::Several)
            && pools[1..]
                .iter()
                .all(|&id| matches!(nodes[id].op, FormulaOp::Reroll | FormulaOp::LastPool));
        let mixture = self.mixture(pools, is_one_term.then_some(1))?;
        let totals = self.sums(&mixture, readings, &digits)?;
        let count = if is_one_term { self.values[nodes[pools[0]].args[0]] } else { 1 };
        Ok(digits.read(totals.times(count, &mut self.meter)?.0))
    }

    /// For readings to which each die adds a weight of its own.
    fn sums(
        &mut self,
        mixture: &Mixture,
        readings: &[Id],
        digits: &Digits,
    ) -> Result<NumberOdds, Stop> {
        let mut multiples = Vec::new();
        for (index, source) in mixture.sources.iter().enumerate() {
            let weight = |face: i64| {
                let each = readings.iter().zip(&digits.places).map(|(&id, (worth, ..))| {
                    let args = &self.graph.nodes[id].args;
                    let copies =
                        mixture.pools[&args[0]].iter().filter(|&&member| member == index).count();
                    worth
                        * copies as i64
                        * i64::from(self.graph.of_face(args[1], face as i32, &self.values))
                });
                each.sum()
            };
            let one = NumberOdds::new(source.faces.0.iter().map(|&(face, p)| (weight(face), p)));
            self.meter.spend_on(source.faces.0.len(), ROW * readings.len())?;
            multiples.push(vec![NumberOdds::of(0), one]);
        }
        let mut all = Vec::new();
        for (counts, weight) in &mixture.counts {
            let mut sum = NumberOdds(vec![(0, *weight)]);
            for (&count, known) in counts.iter().zip(&mut multiples).filter(|pair| *pair.0 > 0) {
                while known.len() <= count as usize {
                    known.push(known[known.len() - 1].plus(&known[1], &mut self.meter)?);
                }
                sum = sum.plus(&known[count as usize], &mut self.meter)?;
            }
            self.meter.spend(2 * ROW * sum.0.len())?;
            all.extend(sum.0);
        }
        Ok(NumberOdds::new(all))
    }

    fn walk(
        &mut self,
        mixture: &Mixture,
        pools: &[Id],
        readings: &[Id],
        digits: &Digits,
    ) -> Result<Merged<i64>, Stop> {
        let (graph, sources) = (self.graph, mixture.sources.len());
        let (mut followers, mut length) = (Vec::new(), sources);
        let worths = pools.iter().map(|_| 0).chain(digits.places.iter().map(|place| place.0));
        for (&id, worth) in pools.iter().chain(readings).zip(worths) {
            let (node, whole) = (&graph.nodes[id], mixture.pools.get(&id).cloned());
            let is_cancelled = |&id: &Id| graph.nodes[id].op == FormulaOp::Cancel;
            let (number, slots) = match node.op {
                // It would need to know how many dice are left below, before they are cancelled.
                FormulaOp::Keep(Keep { highest: false, .. })
                    if graph
                        .reach(&[id], &|id| graph.nodes[id].op.is_pool())
                        .iter()
                        .any(is_cancelled) =>
                {
                    return Err(Stop::Tangled);
                }
                FormulaOp::Keep(keep) => {
                    (self.values[node.args[1]].max(0).into(), keep.highest.into())
                }
                FormulaOp::LargestSet | FormulaOp::Beats => (0, 1),
                FormulaOp::LongestRun => (0, 2),
                _ => (0, 0),
            };
            let made_of =
                || node.args.iter().filter_map(|arg| pools.binary_search(arg).ok()).collect();
            let (is_whole, parts) = (whole.is_some(), whole.unwrap_or_else(made_of));
            followers.push(Follower {
                op: &node.op,
                parts,
                is_whole,
                number,
                memory: length,
                worth,
            });
            length += slots;
        }

        // For each face: the sources that have it, its share of them, and that of the faces below.
        let mut faces = IndexMap::<i64, Vec<(usize, f64, f64)>, FxBuildHasher>::default();
        for (index, source) in mixture.sources.iter().enumerate() {
            self.meter.spend(20 * ROW * source.faces.0.len())?;
            source.faces.0.iter().fold(0.0, |below, &(face, share)| {
                let dice = source.deck.is_none().then_some((index, share, below));
                faces.entry(face).or_default().extend(dice);
                below + share
            });
        }
        let mut faces: Vec<_> = faces.into_iter().collect();
        faces.order_by_key(|face| -face.0);

        let mut states = IndexMap::<WalkState, TotalOdds, FxBuildHasher>::default();
        for (counts, weight) in &mixture.counts {
            let start = counts.iter().copied().chain(vec![0; length - sources]).collect();
            states.entry((start, 0)).or_default().add(
                &TotalOdds { least: 0, odds: vec![1.0] },
                0,
                *weight,
            );
        }
        let (mut shown, mut fallen) = (vec![0; sources], vec![(0, 0); followers.len()]);
        let mut dealer = Dealer::new(graph, mixture);
        for (index, (face, shares)) in faces.iter().enumerate() {
            dealer.turn_to(*face as i32);
            for (follower, &id) in followers[pools.len()..].iter_mut().zip(readings) {
                if *follower.op == FormulaOp::Total {
                    follower.number =
                        graph.of_face(graph.nodes[id].args[1], *face as i32, &self.values).into();
                }
            }
            let is_next = index > 0 && faces[index - 1].0 == face + 1;
            let mut splits = FxHashMap::<(usize, i32), Vec<(i32, f64)>>::default();
            shown.fill(0);
            for ((before, in_state), mut totals) in std::mem::take(&mut states) {
                let weight = totals.trim();
                for &(source, share, below) in shares {
                    let dice = before[source];
                    splits.entry((source, dice)).or_insert_with(|| binomial(dice, share, below));
                }
                let branches: SmallVec<[_; 4]> =
                    shares.iter().map(|&(at, ..)| (at, &splits[&(at, before[at])])).collect();
                let (draws, deals) = dealer.deals(&before, &mut self.meter)?;
                let ways = branches
                    .iter()
                    .fold(deals.len().max(1), |ways, branch| ways.saturating_mul(branch.1.len()));
                self.meter.spend_on(ways, 5 * (branches.len() + draws.len()))?;
                for way in 0..ways {
                    let (mut rest, mut factor, mut state) =
                        (way, 1.0, SmallVec::from_slice(&before));
                    for &(source, odds) in &branches {
                        let (count, probability) = odds[rest % odds.len()];
                        (shown[source], state[source]) = (count, before[source] - count);
                        (rest, factor) = (rest / odds.len(), factor * probability);
                    }
                    if let Some((counts, probability)) = deals.get(rest) {
                        for (&source, &count) in draws.iter().zip(counts) {
                            (shown[source], state[source]) = (count, before[source] - count);
                        }
                        factor *= probability;
                    }
                    if weight * factor < NEGLIGIBLE {
                        continue;
                    }
                    let mut gains = [0, in_state];
                    for (at, follower) in followers.iter().enumerate() {
                        fallen[at] = follower.follow(&shown, &fallen, &mut state, is_next);
                        gains[usize::from(follower.worth >= digits.in_state)] +=
                            fallen[at].0 * follower.worth;
                    }
                    let after = states.entry((state, gains[1])).or_default();
                    let room = if after.odds.is_empty() {
                        0
                    } else {
                        (totals.least + gains[0]).abs_diff(after.least)
                    };
                    let growth =
                        (room + totals.odds.len() as u64).saturating_sub(after.odds.len() as u64);
                    self.meter.spend_on(growth.try_into().unwrap_or(usize::MAX), 12)?;
                    self.meter.spend(ROW / 2 + 8 * followers.len() + totals.odds.len() / 2)?;
                    after.add(&totals, gains[0], factor);
                }
                if states.len() > MOST_ROWS / 2 {
                    return Err(Stop::TooLarge);
                }
            }
        }
        let mut ends = Merged::default();
        for ((_, in_state), totals) in states {
            self.meter.spend(ROW * totals.odds.len() / 2)?;
            for (total, probability) in (in_state + totals.least..)
                .zip(totals.odds)
                .filter(|outcome| outcome.1 >= NEGLIGIBLE)
            {
                *ends.entry(total).or_default() += probability;
            }
        }
        Ok(ends)
    }
}
