//! Answers a program's rolls with random dice.

use super::random::Random;
use super::throw::Stairs;
use super::{die, throw};
use crate::engine::machine::{Ask, AskKind, Chance, LANES, Memory};

/// A roll that no more lanes than this are waiting for is made for those alone.
const FEW: u32 = LANES as u32 / 20;

pub struct Dice<'a> {
    random: &'a mut Random,
    stairs: std::slice::Iter<'a, Option<Stairs>>,
    /// Every lane gets its bits whether it uses them or not.
    aligned: bool,
}

impl<'a> Dice<'a> {
    pub fn new(random: &'a mut Random, stairs: &'a [Option<Stairs>], aligned: bool) -> Self {
        Self { random, stairs: stairs.iter(), aligned }
    }
}

impl Chance for Dice<'_> {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        let (stairs, random) = (self.stairs.next().and_then(Option::as_ref), &mut *self.random);
        let few = (!self.aligned && !ask.is_for_all)
            .then(|| memory.lanes(ask.live))
            .filter(|live| live.count <= FEW);
        match (&ask.kind, few) {
            (AskKind::Die { first, .. }, Some(few)) => {
                die::roll_in(&few.bits, ask, *first, memory, random)
            }
            (AskKind::Die { first, sides }, None) => die::roll(ask, *first, *sides, memory, random),
            (AskKind::Throw(throws), Some(few)) => {
                throw::throw_in(&few.bits, ask, throws, memory, random)
            }
            (AskKind::Throw(throws), None) => throw::throw(ask, throws, stairs, memory, random),
            (AskKind::Choose, _) => unreachable!("a sampler refuses choices"),
        }
    }
}
