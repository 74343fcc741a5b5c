//! Answers a program's rolls with random dice.

use fearless_simd::Level;
use rand::Rng;

use super::pairs::Pairs;
use super::random::{Random, below};
use super::small_alias::SmallAlias;
use super::throw::{self, ThrowMethod};
use super::{cast, die};
use crate::machine::{Ask, AskKind, Chance, MachineCode, MachineCommand, Memory, each_lane};

/// A roll that no more lanes than this in 64 are waiting for is made for those alone.
const FEW_IN_A_LINE: usize = 3;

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
    /// For each of the code's rolls, by its `nth`.
    pub fn for_each(code: &MachineCode, level: Level) -> Vec<Self> {
        let joins = |one: &MachineCommand, next: &MachineCommand| {
            let Some((one, next)) = one.ask().zip(next.ask()) else { return false };
            let is_alike = small_die(one).is_some() && small_die(one) == small_die(next);
            is_alike && next.is_for_all && one.to.lines().end == next.to.lines().start
        };
        let is_roll = |ask: &&Ask| !matches!(ask.kind, AskKind::LookUp(_) | AskKind::ByLane(_));
        let (mut plans, mut depth) = (Vec::new(), 0);
        for run in code.commands.chunk_by(joins) {
            depth += i32::from(matches!(run[0], MachineCommand::Enter { .. }));
            depth -= i32::from(matches!(run[0], MachineCommand::Leave));
            // A region uses only the start of each column.
            for run in run.chunks(if depth == 0 { run.len() } else { 1 }) {
                let asks: Vec<&Ask> =
                    run.iter().filter_map(MachineCommand::ask).filter(is_roll).collect();
                for (at, ask) in asks.iter().enumerate() {
                    plans.resize_with(plans.len().max(ask.nth + 1), || Self::None);
                    plans[ask.nth] = if at == 0 { Self::new(&asks, level) } else { Self::Rolled };
                }
            }
        }
        plans
    }

    fn new(asks: &[&Ask], level: Level) -> Self {
        let (first, last) = (asks[0], asks[asks.len() - 1]);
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
    plans: &'a [RollPlan],
    /// Every lane gets its bits whether it uses them or not.
    aligned: bool,
    /// Those of the latest cast.
    results: Vec<i32>,
}

impl<'a> Roller<'a> {
    #[inline]
    pub fn new(random: &'a mut Random, plans: &'a [RollPlan], aligned: bool) -> Self {
        Self { random, plans, aligned, results: Vec::new() }
    }

    #[inline(never)]
    fn roll(&mut self, ask: &Ask, plan: &RollPlan, memory: &mut Memory) {
        let random = &mut *self.random;
        if let AskKind::Cast(dice, nth, least) = &ask.kind {
            return cast::cast(ask, (dice, *nth, *least), &mut self.results, memory, random);
        }
        if self.aligned && memory.home_lanes().is_some() {
            // Here a lane's place depends on its neighbours, so its bits must come from its name.
            return each_lane(&memory.lanes(ask.live).bits, |lane| {
                let home = memory.home_lanes().map_or(0, |homes| homes[lane]);
                roll_one(ask, lane, memory, &mut random.of_lane(ask.nth, home));
            });
        }
        let is_few = |lanes: usize| lanes <= FEW_IN_A_LINE * memory.lines_in_use();
        if !self.aligned && (!ask.is_for_all || is_few(memory.count())) {
            let live = memory.lanes(ask.live);
            if is_few(live.count as usize) {
                return each_lane(&live.bits, |lane| {
                    roll_one(ask, lane, memory, &mut random.single)
                });
            }
        }
        match (&ask.kind, plan) {
            (_, RollPlan::Pairs(pairs)) => pairs.roll(memory, random),
            (AskKind::Die { .. }, _) => die::roll(ask, memory, random),
            (_, RollPlan::Throw(_, Some(alias))) if !self.aligned => {
                alias.throw(ask.to, memory, random)
            }
            (AskKind::Throw(throws), RollPlan::Throw(method, _)) => {
                throw::throw(ask, throws, method, memory, random)
            }
            _ => unreachable!("a sampler refuses choices"),
        }
    }
}

#[inline(always)]
fn roll_one(ask: &Ask, lane: usize, memory: &mut Memory, random: &mut impl Rng) {
    let given = memory.get(ask.args[0], lane);
    let result = match &ask.kind {
        AskKind::Throw(throws) => throws[given as usize].draw(random),
        _ => below(random, given as u32) as i32,
    };
    memory.set(ask.to, lane, result);
}

impl Chance for Roller<'_> {
    #[inline]
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        match &self.plans[ask.nth] {
            RollPlan::Pairs(pairs) if memory.home_lanes().is_none() => {
                pairs.roll(memory, self.random)
            }
            RollPlan::Rolled => {}
            plan => self.roll(ask, plan, memory),
        }
    }
}
