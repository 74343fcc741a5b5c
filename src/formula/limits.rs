//! What a formula may ask for. docs/reference/dice.md lists these.

/// In characters.
pub const LENGTH: usize = 2000;
/// The characters in the bodies of its functions, with each call counted.
pub const EXPANDED: usize = 20_000;
/// Formulas side by side.
pub const BESIDE: usize = 8;
/// Brackets within each other.
pub const NESTING: usize = 32;
/// In one dice term, before any explode.
pub const DICE: i32 = 10_000;
pub const SIDES: i32 = 1_000_000;
/// Dice and operations in one trial, with each repeat counted.
pub const STEPS: f64 = 200_000.0;
/// Operations that each wait for the one before, through all the names that they use.
pub const DEPTH: usize = 1100;
/// It stands for no limit on a die's value, or on its explosions.
pub const NONE: i32 = 2_000_000_000;
/// A die explodes until less than this is left of its odds.
pub const CUT: f64 = 1e-24;
/// The dice that one die may add by then.
pub const EXPLOSIONS: i32 = 2000;
/// The finest fraction in play is one part in this many.
pub const FINEST: i32 = 1_000_000;
/// The condition of an `until` holds at least this often.
pub const RAREST: f64 = 1e-6;

/// The throws that are added before [`CUT`], if each calls for another with this chance.
pub fn depth(goes_on: f64) -> i32 {
    if goes_on < 1.0 { (libm::log(CUT) / libm::log(goes_on)).ceil() as i32 } else { i32::MAX }
}
