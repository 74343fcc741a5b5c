//! Seeded random specs, taken through whole commands. Whatever is valid must give an answer.

mod distance;
mod layouts;
mod searches;

use std::ops::Range;

/// The first `usual` seeds, unless `ODDSMITH_SEEDS` gives others, as in `1000..3000`.
pub fn seeds(usual: u64) -> Range<u64> {
    std::env::var("ODDSMITH_SEEDS").map_or(0..usual, |range| {
        let (first, end) = range.split_once("..").expect("ODDSMITH_SEEDS is a range");
        first.parse().unwrap()..end.parse().unwrap()
    })
}
