//! Spreads out a large loop's waits for memory.

use rustc_hash::FxHashSet;

use crate::machine::fused::vector::{Address, Base, LoopBody};
use crate::machine::{LANES, Width};

/// The bytes of the smallest first-level cache that comes with AVX2.
const CACHE: usize = 32 << 10;

/// What to fetch, each with the step that it goes ahead of. A cache line holds the bytes of two
/// turns of the loop, so a loop too large for the cache would wait for all its lines in every other
/// turn. This moves half of them to the turns between.
pub fn early_fetches(body: &LoopBody) -> Vec<(usize, Address)> {
    let (mut columns, mut fetches) = (FxHashSet::default(), Vec::new());
    for (at, step) in body.steps.iter().enumerate() {
        for &arg in &step.args {
            if let Some(Address(Base::Lanes(Width::Byte), offset)) = body.homes[arg]
                && columns.insert(offset)
                && columns.len() % 2 == 0
            {
                fetches.push((at, Address(Base::Lanes(Width::Byte), offset + 32)));
            }
        }
    }
    if columns.len() * LANES <= CACHE { Vec::new() } else { fetches }
}
