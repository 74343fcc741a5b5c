//! Why a cell has no answer.

use crate::machine::Stray;
use crate::program::{Abort, Oversize, Rules};
use crate::text::{Code, Mistake, Text, mistake, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    HugeNumbers,
    LongStep,
    OverBudget(Excess),
    BestOverBudget(Excess),
    /// Its distributions would have more rows than this.
    TooSpread(usize),
    Unsolvable(Text),
    Cancelled,
    OutOfBounds(Stray),
    Fault(Text),
}

/// The part of the exact engine's budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    States(usize),
    Memory(usize),
    Work,
}

impl Excess {
    fn wording(self) -> Text {
        match self {
            Self::States(most) => text!("it has more than {most} different states", most),
            Self::Memory(most) => {
                text!("it needs more than {most} MB of memory", most)
            }
            Self::Work => {
                text!("it has too many ways to go")
            }
        }
    }
}

impl Failure {
    /// The spec asks for too much, as opposed to oddsmith being at fault.
    pub fn is_refusal(&self) -> bool {
        !matches!(self, Self::Fault(_) | Self::OutOfBounds(_) | Self::Cancelled)
    }

    /// Smart tactics must have been replaced by lists before any engine plays them.
    pub(super) fn unless_searched(rules: &dyn Rules) -> Result<(), Self> {
        if rules.is_smart() {
            Err(Self::Fault(text!("smart tactics were played unsearched")))
        } else {
            Ok(())
        }
    }

    /// As a user is told it, with the remedies that `rules` know of.
    pub fn mistake(&self, rules: &dyn Rules) -> Mistake {
        const SAMPLE: Text = text!("use engine = \"auto\" or \"sample\"");
        let remedy =
            |oversize| rules.remedy(oversize).unwrap_or(text!("lower its largest numbers"));
        let refusal = |cause: Text, hint: Text| Code::Limit.because(cause).help(hint);
        let fault = |cause: Text| {
            let hint = text!(
                "this is a fault in oddsmith, not in the spec: please report it, with the spec"
            );
            Code::Fault.because(cause).help(hint)
        };
        match self {
            Self::HugeNumbers => refusal(
                text!("this can't be played: its numbers could grow past two billion"),
                text!("lower the largest stats, counts or turns"),
            ),
            Self::LongStep => refusal(
                text!("this can't be played: too many combatants act on each other at once"),
                remedy(Oversize::Step),
            ),
            Self::OverBudget(excess) => refusal(
                text!("this is too big to solve exactly: {excess}", excess = excess.wording()),
                SAMPLE,
            )
            .also(remedy(Oversize::Exact)),
            Self::BestOverBudget(excess) => refusal(
                text!(
                    "this is too big for best play, which is always solved exactly: {excess}",
                    excess = excess.wording()
                ),
                remedy(Oversize::BestPlay),
            ),
            Self::TooSpread(rows) => refusal(
                text!("its distributions would have more than {rows} rows between them", rows),
                text!("play fewer turns, or lower the numbers that grow so large"),
            ),
            Self::Unsolvable(reason) => Code::NoAnswer.because(reason).help(SAMPLE),
            Self::Cancelled => {
                mistake!(Cancelled, "the run was cancelled")
            }
            Self::OutOfBounds(Stray(name)) => {
                let name = name.map_or(text!("of" | "a number"), |name| {
                    Text::verbatim(format_args!("`{name}`"))
                });
                fault(text!("{name} left the range set for it", name))
            }
            Self::Fault(cause) => fault(cause.into()),
        }
    }
}

/// The remedy for too long a step, where the tactics in play that reach everyone are `reaching`.
pub fn fewer_actors(reaching: &[&str]) -> Text {
    match reaching.join("`, `") {
        none if none.is_empty() => text!("use fewer, or shorten their lists of tactics"),
        names => {
            text!("use fewer, or give fewer of them tactics that reach everyone: `{names}`", names)
        }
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
