//! The last resort: throws the dice in every way that they can fall.

use super::{Merged, NodeValues, ROW, Rows, Solver, Stop};
use crate::formula::graph::Id;
use crate::formula::thrower::{DiceThrower, FaceSource};

/// A way is not followed once it is less likely than this. The budget allows ten million.
const UNLIKELY: f64 = 1e-26;

/// Each die's side and sides, and how far this replay has got.
#[derive(Default)]
struct Replay {
    dice: Vec<(i32, i32)>,
    followed: usize,
    probability: f64,
    throws: usize,
}

impl FaceSource for Replay {
    fn side(&mut self, sides: i32) -> i32 {
        self.throws += 1;
        if self.is_spent() {
            return 0;
        }
        if self.followed == self.dice.len() {
            self.dice.push((0, sides));
        }
        self.probability /= f64::from(sides);
        self.followed += 1;
        self.dice[self.followed - 1].0
    }

    fn is_spent(&self) -> bool {
        self.probability < UNLIKELY
    }
}

impl Solver<'_> {
    pub(super) fn replay(&mut self, outputs: &[Id], given: &[Id]) -> Result<Rows, Stop> {
        let (mut thrower, mut script) = (DiceThrower::new(self.graph, given), Replay::default());
        given.iter().for_each(|&id| thrower.values[id] = self.values[id]);
        let (mut merged, mut results) = (Merged::<NodeValues>::default(), Vec::new());
        loop {
            (script.followed, script.probability, script.throws) = (0, 1.0, 0);
            thrower.throw(outputs, &mut script, &mut results);
            *merged.entry(results.drain(..).collect()).or_default() += script.probability;
            self.meter.spend(2 * ROW + 10 * self.graph.nodes.len() + 30 * script.throws)?;
            while script.dice.pop_if(|(side, sides)| *side + 1 == *sides).is_some() {}
            match script.dice.last_mut() {
                Some((side, _)) => *side += 1,
                None => return Ok(merged.into_iter().collect()),
            }
        }
    }
}
