//! Really throws, lane by lane, the dice that have no table of odds.

use std::sync::Arc;

use super::random::Random;
use crate::dice::RealDice;
use crate::machine::{Ask, LANES, Memory, each_lane};

/// Writes the `nth` result of each live lane. The first throws, and leaves the rest in `results`.
pub fn cast(
    ask: &Ask,
    (dice, nth, least): (&Arc<dyn RealDice>, usize, i32),
    results: &mut Vec<i32>,
    memory: &mut Memory,
    random: &mut Random,
) {
    let live = memory.lanes(ask.live);
    if nth == 0 {
        let mut given = Vec::new();
        each_lane(&live.bits, |lane| {
            given.extend(ask.args.iter().map(|&col| memory.get(col, lane)))
        });
        *results = dice.throw(live.count as usize, &given, &mut random.single, None);
    }
    let each = results.len() / (live.count as usize).max(1);
    let (mut values, mut next) = ([least; LANES], nth);
    each_lane(&live.bits, |lane| (values[lane], next) = (results[next], next + each));
    memory.write(ask.to, &values);
}
