//! Why a cell has no answer.

use crate::machine::Stray;
use crate::program::{Abort, Oversize, Rules};
use crate::text::{Code, Mistake};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    HugeNumbers,
    LongStep,
    OverBudget(Excess),
    BestOverBudget(Excess),
    /// Its distributions would have more rows than this.
    TooSpread(usize),
    Unsolvable(&'static str),
    Cancelled,
    OutOfBounds(Stray),
    Fault(&'static str),
}

/// The part of the exact engine's budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Excess {
    #[error("it has more than {0} different states")]
    States(usize),
    #[error("it needs more than {0} MB of memory")]
    Memory(usize),
    #[error("it has too many ways to go")]
    Work,
}

impl Failure {
    /// The spec asks for too much, as opposed to oddsmith being at fault.
    pub fn is_refusal(&self) -> bool {
        !matches!(self, Self::Fault(_) | Self::OutOfBounds(_) | Self::Cancelled)
    }

    /// Smart tactics must have been replaced by lists before any engine plays them.
    pub(super) fn unless_searched(rules: &dyn Rules) -> Result<(), Self> {
        if rules.is_smart() {
            Err(Self::Fault("smart tactics were played unsearched"))
        } else {
            Ok(())
        }
    }

    /// As a user is told it, with the remedies that `rules` know of.
    pub fn mistake(self, rules: &dyn Rules) -> Mistake {
        const SAMPLE: &str = "use engine = \"auto\" or \"sample\"";
        let remedy =
            |oversize| rules.remedy(oversize).unwrap_or("lower its largest numbers".into());
        let refusal = |cause: String, hint: &str| Code::Limit.because(cause).help(hint);
        let fault = |cause: String| {
            let hint =
                "this is a fault in oddsmith, not in the spec: please report it, with the spec";
            Code::Fault.because(cause).help(hint)
        };
        match self {
            Self::HugeNumbers => refusal(
                "this can't be played: its numbers could grow past two billion".into(),
                "lower the largest stats, counts or turns",
            ),
            Self::LongStep => refusal(
                "this can't be played: too many combatants act on each other at once".into(),
                &remedy(Oversize::Step),
            ),
            Self::OverBudget(excess) => {
                refusal(format!("this is too big to solve exactly: {excess}"), SAMPLE)
                    .also(&remedy(Oversize::Exact))
            }
            Self::BestOverBudget(excess) => refusal(
                format!("this is too big for best play, which is always solved exactly: {excess}"),
                &remedy(Oversize::BestPlay),
            ),
            Self::TooSpread(rows) => refusal(
                format!("its distributions would have more than {rows} rows between them"),
                "play fewer turns, or lower the numbers that grow so large",
            ),
            Self::Unsolvable(reason) => Code::NoAnswer.because(reason).help(SAMPLE),
            Self::Cancelled => Code::Cancelled.because("the run was cancelled"),
            Self::OutOfBounds(Stray(name)) => {
                let name = name.map_or("a number".to_owned(), |name| format!("`{name}`"));
                fault(format!("{name} left the range set for it"))
            }
            Self::Fault(cause) => fault(cause.to_owned()),
        }
    }
}

/// The remedy for too long a step, where the tactics in play that reach everyone are `reaching`.
pub fn fewer_actors(reaching: &[&str]) -> String {
    match reaching.join("`, `") {
        none if none.is_empty() => "use fewer, or shorten their lists of tactics".to_owned(),
        names => format!("use fewer, or give fewer of them tactics that reach everyone: `{names}`"),
    }
}

impl From<Abort> for Failure {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::HugeNumbers => Self::HugeNumbers,
            Abort::LongStep => Self::LongStep,
            Abort::Cancelled => Self::Cancelled,
        }
    }
}

impl From<Excess> for Failure {
    fn from(excess: Excess) -> Self {
        Self::OverBudget(excess)
    }
}

impl From<Stray> for Failure {
    fn from(stray: Stray) -> Self {
        Self::OutOfBounds(stray)
    }
}
