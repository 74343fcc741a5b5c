//! Anything that the rules throw for one result.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use rand::{Rng, RngExt};

use crate::wording::{Text, text};

/// Plain dice added up, such as `2d6+1`. With no dice it is a fixed number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub plus: i32,
}

impl Dice {
    pub const fn fixed(number: i32) -> Self {
        Self { count: 0, sides: 1, plus: number }
    }

    pub fn least(self) -> i32 {
        self.count + self.plus
    }

    pub fn most(self) -> i32 {
        self.count * self.sides + self.plus
    }

    fn probabilities(self) -> Vec<f64> {
        let sides = self.sides as usize;
        (0..self.count).fold(vec![1.0], |so_far, _| {
            let mut odds = vec![0.0; so_far.len() + sides - 1];
            for (sum, probability) in so_far.iter().enumerate() {
                odds[sum..sum + sides].iter_mut().for_each(|p| *p += probability / sides as f64);
            }
            odds
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.count, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (count, 0) => write!(f, "{count}d{}", self.sides),
            (count, plus) => write!(f, "{count}d{}{plus:+}", self.sides),
        }
    }
}

/// A game's own way of throwing dice for a result.
pub trait Handful: Any + fmt::Debug + Send + Sync {
    /// Throws it die by die.
    fn throw(&self, rng: &mut dyn Rng) -> Thrown;
    /// The lowest result, and the probability of each from there up.
    fn probabilities(&self) -> (i32, Vec<f64>);
}

/// A [`Handful`] that can be compared with any other, so that its odds are worked out once.
#[derive(Clone, Debug)]
pub struct GameDice {
    dice: Arc<dyn Handful>,
    hash: u64,
    equals: fn(&dyn Any, &dyn Any) -> bool,
}

impl PartialEq for GameDice {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.dice, &*other.dice)
    }
}

impl Eq for GameDice {}

impl Hash for GameDice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Throw {
    GameDice(GameDice),
    Sum(Dice),
    /// An index, drawn in proportion to its weight. Some weight is above zero.
    Weighted(Arc<[u64]>),
    /// The lowest result, and the bits of the probability of each from there up.
    Listed(i32, Arc<[u64]>),
}

/// A throw as it fell on the table.
pub struct Thrown {
    pub result: i32,
    pub faces: Text,
}

impl Throw {
    pub fn custom<T: Handful + Hash + Eq>(dice: T) -> Self {
        let equals = |a: &dyn Any, b: &dyn Any| a.downcast_ref::<T>() == b.downcast_ref();
        Self::GameDice(GameDice {
            hash: rustc_hash::FxBuildHasher.hash_one(&dice),
            dice: Arc::new(dice),
            equals,
        })
    }

    /// Odds that were worked out elsewhere. A trace needs a [`super::RealDice`] in its place.
    pub fn listed(least: i32, probabilities: &[f64]) -> Self {
        Self::Listed(least, probabilities.iter().map(|p| p.to_bits()).collect())
    }

    /// Throws it die by die.
    pub fn throw(&self, rng: &mut impl Rng) -> Thrown {
        match self {
            Self::Listed(..) => unreachable!("it has no dice"),
            Self::GameDice(custom) => custom.dice.throw(rng),
            Self::Sum(dice) => {
                let faces: Vec<i32> =
                    (0..dice.count).map(|_| rng.random_range(1..=dice.sides)).collect();
                Thrown {
                    result: faces.iter().sum::<i32>() + dice.plus,
                    faces: Text::verbatim(faces.iter().format(" ")),
                }
            }
            Self::Weighted(weights) => {
                let total: u64 = weights.iter().sum();
                let lot = rng.random_range(1..=total);
                let mut reached = 0;
                let passed = weights.iter().take_while(|&weight| {
                    reached += weight;
                    reached < lot
                });
                Thrown {
                    result: passed.count() as i32,
                    faces: text!("{lot} of {total}", lot, total),
                }
            }
        }
    }

    /// The lowest result, and the probability of each from there up.
    pub(super) fn probabilities(&self) -> (i32, Vec<f64>) {
        match self {
            Self::GameDice(custom) => custom.dice.probabilities(),
            Self::Sum(dice) => (dice.least(), dice.probabilities()),
            Self::Listed(least, bits) => {
                (*least, bits.iter().copied().map(f64::from_bits).collect())
            }
            Self::Weighted(weights) => {
                let total = weights.iter().sum::<u64>() as f64;
                (0, weights.iter().map(|&weight| weight as f64 / total).collect())
            }
        }
    }
}
