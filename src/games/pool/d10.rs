//! A pool of d10s, counted for successes.

use std::cell::Cell;

use rand::{Rng, RngExt};

use crate::dice::{Handful, Thrown};

const FACES: i32 = 10;

/// Explosions have no limit, so a table of odds must stop somewhere: where less than
/// this is left. A billion trials a second would not get there in a million years.
const NEGLIGIBLE: f64 = 1e-24;

thread_local! {
    static LAST: Cell<Option<(D10s, Vec<f64>)>> = const { Cell::new(None) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct D10s {
    pub dice: i32,
    /// The lowest face that succeeds; 2 or more.
    pub target: i32,
    /// The lowest face that adds a die; 2 or more.
    pub again: Option<i32>,
    /// Each failed die of the first throw is thrown once more.
    pub rote: bool,
    /// The result is twice the successes, plus one if the first die ended on a 1.
    pub marks_botch: bool,
}

impl Handful for D10s {
    fn throw(&self, rng: &mut dyn Rng) -> Thrown {
        let (mut successes, mut botch) = (0, false);
        let mut shown = Vec::new();
        for die in 0..self.dice {
            let mut face = rng.random_range(1..=FACES);
            let mut text = face.to_string();
            if self.rote && !self.succeeds(face) {
                face = rng.random_range(1..=FACES);
                text += &format!(">{face}");
            }
            botch |= die == 0 && face == 1;
            successes += i32::from(self.succeeds(face));
            while self.explodes(face) {
                face = rng.random_range(1..=FACES);
                text += &format!("+{face}");
                successes += i32::from(self.succeeds(face));
            }
            shown.push(text);
        }
        let result = if self.marks_botch { 2 * successes + i32::from(botch) } else { successes };
        Thrown { result, faces: shown.join(" ") }
    }

    fn probabilities(&self) -> (i32, Vec<f64>) {
        let others = self.all_but_one();
        let all = self.with_first_throw(&others);
        if !self.marks_botch {
            return (0, all);
        }
        let thrown_last = if self.rote { self.share(|face| !self.succeeds(face)) } else { 1.0 };
        let one = thrown_last / f64::from(FACES);
        let botched = |successes: usize| one * others.get(successes).unwrap_or(&0.0);
        let pairs = all.iter().enumerate().map(|(k, p)| [(p - botched(k)).max(0.0), botched(k)]);
        (0, pairs.flatten().collect())
    }
}

impl D10s {
    /// Dice on which only a 10 succeeds.
    pub fn chance(dice: i32) -> Self {
        Self { dice, target: FACES, again: Some(FACES), rote: false, marks_botch: false }
    }

    fn succeeds(&self, face: i32) -> bool {
        face >= self.target
    }

    fn explodes(&self, face: i32) -> bool {
        self.again.is_some_and(|again| face >= again)
    }

    /// Rules ask for pools of rising size, so this goes on from the last where it can.
    fn all_but_one(&self) -> Vec<f64> {
        let is_smaller = |(last, _): &(Self, _)| {
            last.dice <= self.dice && Self { dice: self.dice, ..*last } == *self
        };
        let (from, start) =
            LAST.take().filter(is_smaller).map_or((1, vec![1.0]), |(last, odds)| (last.dice, odds));
        let odds = (from..self.dice).fold(start, |so_far, _| self.with_first_throw(&so_far));
        LAST.set(Some((*self, odds.clone())));
        odds
    }

    fn share(&self, of: impl Fn(i32) -> bool) -> f64 {
        (1..=FACES).filter(|&face| of(face)).count() as f64 / f64::from(FACES)
    }

    /// The share of faces that do or don't succeed, and do or don't add a die.
    fn faces(&self, succeed: bool, explode: bool) -> f64 {
        self.share(|face| self.succeeds(face) == succeed && self.explodes(face) == explode)
    }

    /// The odds of the successes so far plus those of one die of the first throw.
    fn with_first_throw(&self, so_far: &[f64]) -> Vec<f64> {
        let plain = self.with_die(so_far);
        if !self.rote {
            return plain;
        }
        let fails = self.share(|face| !self.succeeds(face));
        let (stops, goes_on) = (self.faces(true, false), self.faces(true, true));
        let rethrown = |k: usize| fails * plain.get(k).unwrap_or(&0.0);
        let kept = |k| stops * one_below(so_far, k) + goes_on * one_below(&plain, k);
        trimmed((0..=plain.len()).map(|k| rethrown(k) + kept(k)).collect())
    }

    /// The same for a die that is not rethrown. An exploding face leads to another such
    /// die, so each entry follows from the one before it.
    fn with_die(&self, so_far: &[f64]) -> Vec<f64> {
        let settles = 1.0 - self.faces(false, true);
        let (fails, stops) = (self.faces(false, false), self.faces(true, false));
        let goes_on = self.faces(true, true);
        let mut odds: Vec<f64> = Vec::new();
        while odds.len() <= so_far.len() || odds[odds.len() - 1] > NEGLIGIBLE * NEGLIGIBLE.sqrt() {
            let k = odds.len();
            let miss = fails * so_far.get(k).unwrap_or(&0.0);
            let hit = stops * one_below(so_far, k) + goes_on * one_below(&odds, k);
            odds.push((miss + hit) / settles);
        }
        trimmed(odds)
    }
}

fn one_below(odds: &[f64], successes: usize) -> f64 {
    successes.checked_sub(1).and_then(|fewer| odds.get(fewer)).copied().unwrap_or(0.0)
}

fn trimmed(mut odds: Vec<f64>) -> Vec<f64> {
    while odds.last().is_some_and(|&last| last < NEGLIGIBLE) {
        odds.pop();
    }
    odds
}

#[cfg(test)]
#[path = "../../../tests/internal/throws.rs"]
mod tests;
