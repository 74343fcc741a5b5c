//! The round limit.

use crate::spec::Reader;

pub const MOST_ROUNDS: i32 = 10_000;
const USUAL_ROUNDS: i32 = 50;

pub fn read_max_rounds(top: &Reader) -> i32 {
    let field = top.key("max_rounds", "Rounds after which a fight or a scene is unfinished");
    field.whole_or(USUAL_ROUNDS, 1..=MOST_ROUNDS)
}
