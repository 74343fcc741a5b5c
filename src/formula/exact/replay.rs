//! The last resort: throws the dice in every way that they can fall.

use super::series::hypergeometric;
use super::{Merged, NodeValues, ROW, Rows, Solver, Stop};
use crate::formula::graph::Id;
use crate::formula::thrower::{DiceThrower, FaceSource};

/// A way is not followed once it is less likely than this. The budget allows ten million.
const UNLIKELY: f64 = 1e-26;

/// Each choice with its number of options, and how far this replay has got.
#[derive(Default)]
struct Replay {
    choices: Vec<(i32, i32)>,
    followed: usize,
    probability: f64,
    work: usize,
    /// The whole trial, and then each `until` that this way has come to.
    stretches: Vec<Stretch>,
    entered: usize,
    failed: Option<usize>,
}

/// All the ways that go on from one point. Those in which its condition fails are shared out
/// among the others, which is what throwing anew comes to.
#[derive(Default)]
struct Stretch {
    until: Id,
    choices_before: usize,
    /// The results, or the stretch whose condition failed.
    ends: Merged<Result<NodeValues, usize>>,
}

impl Replay {
    fn choose(&mut self, options: usize) -> usize {
        if self.followed == self.choices.len() {
            self.choices.push((0, options as i32));
        }
        self.followed += 1;
        self.choices[self.followed - 1].0 as usize
    }
}

impl FaceSource for Replay {
    fn side(&mut self, sides: i32) -> i32 {
        self.work += 30;
        if self.is_spent() {
            return 0;
        }
        self.probability /= f64::from(sides);
        self.choose(sides as usize) as i32
    }

    /// It goes by how many of each kind there are, so that no hand comes up in several orders.
    fn deal(&mut self, left: &mut [i32], mut cards: i32, dealt: &mut dyn FnMut(usize)) {
        let mut others: i32 = left.iter().sum();
        for (kind, here) in left.iter_mut().enumerate() {
            if cards <= 0 {
                return;
            }
            others -= *here;
            let odds = hypergeometric(cards, *here, others);
            self.work += ROW + 10 * odds.len();
            let (count, chance) = match self.is_spent() {
                true => (odds[0].0, 1.0),
                false => odds[self.choose(odds.len())],
            };
            (0..count).for_each(|_| dealt(kind));
            (*here, cards) = (*here - count, cards - count);
            self.probability *= chance;
        }
    }

    fn is_spent(&self) -> bool {
        self.probability < UNLIKELY || self.failed.is_some()
    }

    fn cut_short(&mut self) {
        self.probability *= f64::from(self.failed.is_some());
    }

    fn begin_until(&mut self, until: Id) -> usize {
        if !self.is_spent() {
            self.entered += 1;
            if self.entered == self.stretches.len() {
                let choices_before = self.followed;
                self.stretches.push(Stretch { until, choices_before, ..Stretch::default() });
            }
        }
        self.entered
    }

    fn throws_anew(&mut self, until: usize) -> bool {
        if !self.is_spent() {
            self.failed = Some(until);
        }
        false
    }
}

impl Solver<'_> {
    pub(super) fn replay(&mut self, outputs: &[Id], given: &[Id]) -> Result<Rows, Stop> {
        let (mut thrower, mut script) = (DiceThrower::new(self.graph, given), Replay::default());
        given.iter().for_each(|&id| thrower.values[id] = self.values[id]);
        script.stretches.push(Stretch::default());
        let mut results = Vec::new();
        loop {
            (script.followed, script.probability, script.work) = (0, 1.0, 0);
            (script.entered, script.failed) = (0, None);
            results.clear();
            thrower.throw(outputs, &mut script, &mut results);
            if script.probability >= UNLIKELY {
                let end = script.failed.map_or(Ok(NodeValues::from_slice(&results)), Err);
                *script.stretches[script.entered].ends.entry(end).or_default() +=
                    script.probability;
            }
            self.meter.spend(2 * ROW + 10 * self.graph.nodes.len() + script.work)?;
            while script.choices.pop_if(|(chosen, options)| *chosen + 1 == *options).is_some() {}
            while script.stretches.len() > 1
                && let Some(over) =
                    script.stretches.pop_if(|last| last.choices_before >= script.choices.len())
            {
                self.share_out(over, &mut script.stretches)?;
            }
            let Some((chosen, _)) = script.choices.last_mut() else {
                let ends = script.stretches.remove(0).ends.into_iter();
                return Ok(ends.filter_map(|(end, weight)| Some((end.ok()?, weight))).collect());
            };
            *chosen += 1;
        }
    }

    fn share_out(&mut self, mut over: Stretch, outer: &mut [Stretch]) -> Result<(), Stop> {
        let failed = over.ends.swap_remove(&Err(outer.len())).unwrap_or(0.0);
        let held: f64 = over.ends.values().sum();
        if held + failed > 0.0 {
            self.note_chance(over.until, held / (held + failed));
        }
        self.meter.spend(ROW * over.ends.len())?;
        let outer = &mut outer[outer.len() - 1].ends;
        for (end, weight) in over.ends {
            *outer.entry(end).or_default() += weight * (held + failed) / held;
        }
        Ok(())
    }
}
