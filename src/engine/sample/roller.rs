//! Answers a program's rolls with random dice.

use std::iter::once;

use fearless_simd::Level;

use super::pairs::Pairs;
use super::random::Random;
use super::small_alias::SmallAlias;
use super::throw::{self, ThrowMethod};
use super::{cast, die};
use crate::machine::{Ask, AskKind, Chance, LANES, Memory};

/// A roll that no more lanes than this are waiting for is made for those alone.
const FEW: u32 = LANES as u32 / 20;

/// What is worked out beforehand for a roll.
pub enum RollPlan {
    Pairs(Pairs),
    /// It is rolled with the one before.
    Rolled,
    /// The alias table is faster, but only by the other method do like bits give like results,
    /// as aligned blocks need.
    Throw(ThrowMethod, Option<Box<SmallAlias>>),
    None,
}

impl RollPlan {
    /// One for each of a stage's rolls.
    pub fn for_stage(asks: &[Ask], level: Level) -> impl Iterator<Item = Self> {
        let joins = |one: &Ask, next: &Ask| {
            let is_alike = small_die(one).is_some() && small_die(one) == small_die(next);
            is_alike && next.is_for_all && one.to.lines().end == next.to.lines().start
        };
        let is_roll =
            |asks: &&[Ask]| !matches!(asks[0].kind, AskKind::LookUp(_) | AskKind::ByLane(_));
        asks.chunk_by(joins).filter(is_roll).flat_map(move |asks| {
            once(Self::new(asks, level)).chain(asks[1..].iter().map(|_| Self::Rolled))
        })
    }

    fn new(asks: &[Ask], level: Level) -> Self {
        let (first, last) = (&asks[0], &asks[asks.len() - 1]);
        if let Some(sides) = small_die(first) {
            Self::Pairs(Pairs::new(sides, first.to.lines().start..last.to.lines().end))
        } else if let AskKind::Throw(throws) = &first.kind {
            Self::Throw(
                ThrowMethod::new(first, throws, level),
                SmallAlias::new(first, throws).map(Box::new),
            )
        } else {
            Self::None
        }
    }
}

fn small_die(ask: &Ask) -> Option<u16> {
    ask.kind.paired_sides(ask.to.width)
}

pub struct Roller<'a> {
    random: &'a mut Random,
    plans: std::slice::Iter<'a, RollPlan>,
    /// Every lane gets its bits whether it uses them or not.
    aligned: bool,
    /// Those of the latest cast.
    results: Vec<i32>,
}

impl<'a> Roller<'a> {
    #[inline]
    pub fn new(random: &'a mut Random, plans: &'a [RollPlan], aligned: bool) -> Self {
        Self { random, plans: plans.iter(), aligned, results: Vec::new() }
    }

    #[inline(never)]
    fn roll(&mut self, ask: &Ask, plan: &RollPlan, memory: &mut Memory) {
        let few = (!self.aligned && !ask.is_for_all)
            .then(|| memory.lanes(ask.live))
            .filter(|live| live.count <= FEW);
        let random = &mut *self.random;
        match (&ask.kind, plan, few) {
            (AskKind::Die { .. }, _, Some(few)) => die::roll_in(&few.bits, ask, memory, random),
            (AskKind::Die { .. }, _, None) => die::roll(ask, memory, random),
            (AskKind::Throw(throws), _, Some(few)) => {
                throw::throw_in(&few.bits, ask, throws, memory, random)
            }
            (_, RollPlan::Throw(_, Some(alias)), None) if !self.aligned => {
                alias.throw(ask.to, memory, random)
            }
            (AskKind::Throw(throws), RollPlan::Throw(method, _), None) => {
                throw::throw(ask, throws, method, memory, random)
            }
            (AskKind::Cast(dice, nth, least), ..) => {
                cast::cast(ask, (dice, *nth, *least), &mut self.results, memory, random)
            }
            _ => unreachable!("a sampler refuses choices"),
        }
    }
}

impl Chance for Roller<'_> {
    #[inline]
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        match self.plans.next().expect("each roll has its plan") {
            RollPlan::Pairs(pairs) => pairs.roll(memory, self.random),
            RollPlan::Rolled => {}
            plan => self.roll(ask, plan, memory),
        }
    }
}
