//! Why a cell has no answer.

use crate::lanes::TooLarge;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("this can't be played: {0}")]
    TooLarge(#[from] TooLarge),
    #[error(
        "this is too big to solve exactly: {0}. Use engine = \"auto\" or \"sample\", or make it \
         smaller: fewer combatants, fixed stats in place of ranges, or fewer rounds"
    )]
    OverBudget(Excess),
    #[error(
        "this is too big for best play, which is always solved exactly: {0}. List fewer \
         `choices`, set `spend`, fix drawn stats or use fewer combatants; or give a list of \
         tactics in place of \"best\", which can be sampled"
    )]
    BestOverBudget(Excess),
    #[error(
        "its distributions would have more than {0} rows between them; play fewer turns, or \
         lower the numbers that grow so large"
    )]
    TooSpread(usize),
    #[error("{0}. Use engine = \"auto\" or \"sample\"")]
    Unsolvable(&'static str),
    #[error("{0}. This is a fault in oddsmith, not in the spec: please report it, with the spec")]
    Fault(&'static str),
}

/// The part of the exact engine's budget that ran out.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Excess {
    #[error("it has more than {0} different states")]
    States(usize),
    #[error("it needs more than {0} MB of memory")]
    Memory(usize),
    #[error("it has too many ways to go")]
    Work,
}

impl Failure {
    pub(super) const OUT_OF_BOUNDS: Self = Self::Fault("a number left the range set for it");

    /// The spec asks for too much, as opposed to oddsmith being at fault.
    pub fn is_refusal(&self) -> bool {
        !matches!(self, Self::Fault(_))
    }
}

impl From<Excess> for Failure {
    fn from(excess: Excess) -> Self {
        Self::OverBudget(excess)
    }
}
