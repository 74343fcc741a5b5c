//! A pool of d10s, counted for successes.

use std::cell::Cell;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use crate::dice::{Handful, Throw, Thrown};
use crate::program::{Purpose, purpose};
use crate::stats::LEAST_CHANCE;
use crate::text::Text;

const FACES: i32 = 10;

/// Explosions have no limit, so a table of odds must stop somewhere: where less than
/// this is left. A billion trials a second would not get there in a million years.
const NEGLIGIBLE: f64 = 1e-24;

/// Every table of odds has fewer successes than these, and one with more would be too long to keep.
const WORTH_REACHING: RangeInclusive<i32> = 21..=1000;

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
    /// The result is twice the successes, plus one if the first die first showed a 1.
    pub marks_botch: bool,
}

impl Handful for D10s {
    fn throw(&self, rng: &mut dyn Rng) -> Thrown {
        let (mut successes, mut botch) = (0, false);
        let mut shown = Vec::new();
        for die in 0..self.dice {
            let mut face = rng.random_range(1..=FACES);
            let mut text = face.to_string();
            botch |= die == 0 && face == 1;
            if self.rote && !self.succeeds(face) {
                face = rng.random_range(1..=FACES);
                text += &format!(">{face}");
            }

            loop {
                if self.succeeds(face) {
                    successes += 1;
                    text.push('✓');
                }
                if !self.explodes(face) {
                    break;
                }
                face = rng.random_range(1..=FACES);
                text += &format!("+{face}");
            }
            shown.push(text);
        }
        let result = if self.marks_botch { 2 * successes + i32::from(botch) } else { successes };
        Thrown { result, faces: Text::verbatim(shown.join(" ")) }
    }

    fn probabilities(&self) -> (i32, Vec<f64>) {
        let others = self.all_but_one();
        let mut all = self.with_first_throw(&others, 0);
        all.iter_mut().for_each(|chance| *chance = chance.max(LEAST_CHANCE));
        if !self.marks_botch {
            return (0, all);
        }
        let after_a_one = if self.rote { self.with_die(&others, 0) } else { others };
        let one = 1.0 / f64::from(FACES);
        let botched = |successes: usize| one * after_a_one.get(successes).unwrap_or(&0.0);
        let pairs = all.iter().enumerate().map(|(k, p)| [(p - botched(k)).max(0.0), botched(k)]);
        (0, pairs.flatten().collect())
    }
}

/// A pool whose table of odds also has the chance of `reach` successes or more, however small, so
/// that the solver doesn't take that many for impossible.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Reaching {
    pool: D10s,
    reach: i32,
}

impl Handful for Reaching {
    fn throw(&self, rng: &mut dyn Rng) -> Thrown {
        self.pool.throw(rng)
    }

    fn probabilities(&self) -> (i32, Vec<f64>) {
        let Self { pool, reach } = *self;
        let reach = if pool.again.is_some() { reach } else { reach.min(pool.dice) } as usize;
        let ((least, mut odds), result) =
            (pool.probabilities(), reach << u8::from(pool.marks_botch));
        if odds.len() <= result {
            let add_die = |so_far: Vec<f64>, _| pool.with_first_throw(&so_far, 2 * reach);
            let tail: f64 = (0..pool.dice).fold(vec![1.0], add_die)[reach..].iter().sum();
            odds.resize(result, 0.0);
            odds.push(tail.max(LEAST_CHANCE));
        }
        (least, odds)
    }
}

impl D10s {
    /// As a throw for rules that tell up to `reach` successes apart.
    pub fn reaching(self, reach: i32) -> Throw {
        if purpose() == Purpose::Solve && WORTH_REACHING.contains(&reach) {
            Throw::custom(Reaching { pool: self, reach })
        } else {
            Throw::custom(self)
        }
    }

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
        let odds = (from..self.dice).fold(start, |so_far, _| self.with_first_throw(&so_far, 0));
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

    /// The odds of the successes so far plus those of one die of the first throw. The first
    /// `kept` entries stay, however small.
    fn with_first_throw(&self, so_far: &[f64], kept: usize) -> Vec<f64> {
        let plain = self.with_die(so_far, kept);
        if !self.rote {
            return plain;
        }
        let fails = self.share(|face| !self.succeeds(face));
        let (stops, goes_on) = (self.faces(true, false), self.faces(true, true));
        let rethrown = |k: usize| fails * plain.get(k).unwrap_or(&0.0);
        let stands = |k| stops * one_below(so_far, k) + goes_on * one_below(&plain, k);
        trimmed((0..=plain.len()).map(|k| rethrown(k) + stands(k)).collect(), kept)
    }

    /// The same for a die that is not rethrown. An exploding face leads to another such
    /// die, so each entry follows from the one before it.
    fn with_die(&self, so_far: &[f64], kept: usize) -> Vec<f64> {
        let settles = 1.0 - self.faces(false, true);
        let (fails, stops) = (self.faces(false, false), self.faces(true, false));
        let goes_on = self.faces(true, true);
        let mut odds: Vec<f64> = Vec::new();
        while odds.len() <= so_far.len().max(kept)
            || odds[odds.len() - 1] > NEGLIGIBLE * NEGLIGIBLE.sqrt()
        {
            let k = odds.len();
            let miss = fails * so_far.get(k).unwrap_or(&0.0);
            let hit = stops * one_below(so_far, k) + goes_on * one_below(&odds, k);
            odds.push((miss + hit) / settles);
        }
        trimmed(odds, kept)
    }
}

fn one_below(odds: &[f64], successes: usize) -> f64 {
    successes.checked_sub(1).and_then(|fewer| odds.get(fewer)).copied().unwrap_or(0.0)
}

fn trimmed(mut odds: Vec<f64>, kept: usize) -> Vec<f64> {
    while odds.len() > kept && odds.last().is_some_and(|&last| last < NEGLIGIBLE) {
        odds.pop();
    }
    odds
}

#[cfg(test)]
#[path = "../../../tests/internal/throws.rs"]
mod tests;
