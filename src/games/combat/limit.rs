//! The round limit.

use crate::spec::Reader;

pub const MOST_ROUNDS: i32 = 10_000;
/// Those that are tried in turn, where the spec gives none. The second is short, since even a
/// stalemate is played with it.
const LIMITS: [i32; 5] = [50, 100, 400, 2000, MOST_ROUNDS];

const KEY: &str = "max_rounds";
const ABOUT: &str =
    "Rounds after which a fight or a scene is unfinished; without it, long fights are played on";

pub fn read_max_rounds(top: &Reader) -> i32 {
    top.key(KEY, ABOUT).limit(&LIMITS, 1..=MOST_ROUNDS)
}

/// The last round that an unfinished fight is sure to be played to.
pub fn sure_rounds(top: &Reader, max_rounds: i32) -> i32 {
    if top.key(KEY, ABOUT).is_present() { max_rounds } else { max_rounds.max(LIMITS[1]) }
}
