//! Why a cell has no answer.

use crate::machine::Stray;
use crate::program::{Abort, DEEPEST_RULE, MOST_UNROLLED, Oversize, Rules};
use crate::text::{Code, Mistake, Text, mistake, text};

#[derive(Clone, Debug, PartialEq, derive_more::From)]
pub enum Failure {
    HugeNumbers,
    LongStep,
    LongRule(usize),
    #[from]
    OverBudget(Excess),
    BestOverBudget(Excess),
    /// Its distributions would have more rows than this.
    TooSpread(usize),
    Unsolvable(Text),
    Cancelled,
    #[from]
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
            Self::Memory(most) => text!("it needs more than {most} MB of memory", most),
            Self::Work => text!("it has too many ways to go"),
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
        const REPORT: Text =
            text!("this is a fault in oddsmith, not in the spec: please report it, with the spec");
        match self {
            Self::HugeNumbers => mistake!(
                Limit,
                "this can't be played: its numbers could grow past two billion",
                "lower the largest stats, counts or turns"
            ),
            Self::LongStep => mistake!(
                Limit,
                "this can't be played: too many combatants act on each other at once"
            )
            .help(remedy(Oversize::Step)),
            Self::LongRule(rule) => mistake!(
                Limit,
                "this can't be played: `{rule}` unrolls into too much, with all that it sets off",
                "a turn may have up to {most} playings of rules and passes of loops, {deepest} inside each other, and {operations} operations",
                "use fewer loops inside each other, `first` to cut one short, or fewer combatants",
                rule = rules.rule_name(*rule),
                most = MOST_UNROLLED,
                deepest = DEEPEST_RULE,
                operations = rules.longest_step()
            ),
            Self::OverBudget(excess) => mistake!(
                Limit,
                "this is too big to solve exactly: {excess}",
                excess = excess.wording()
            )
            .help(SAMPLE)
            .also(remedy(Oversize::Exact)),
            Self::BestOverBudget(excess) => mistake!(
                Limit,
                "this is too big for best play, which is always solved exactly: {excess}",
                excess = excess.wording()
            )
            .help(remedy(Oversize::BestPlay)),
            Self::TooSpread(rows) => mistake!(
                Limit,
                "its distributions would have more than {rows} rows between them",
                "play fewer turns, or lower the numbers that grow so large",
                rows
            ),
            Self::Unsolvable(reason) => Code::NoAnswer.because(reason).help(SAMPLE),
            Self::Cancelled => mistake!(Cancelled, "the run was cancelled"),
            Self::OutOfBounds(Stray(Some(name))) => {
                mistake!(Fault, "`{name}` left the range set for it", name).help(REPORT)
            }
            Self::OutOfBounds(Stray(None)) => {
                mistake!(Fault, "a number left the range set for it").help(REPORT)
            }
            Self::Fault(cause) => Code::Fault.because(cause).help(REPORT),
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
            Abort::LongRule(rule) => Self::LongRule(rule),
            Abort::Cancelled => Self::Cancelled,
        }
    }
}

/// The work was left unfinished on purpose.
pub struct Halted;

impl From<Halted> for Failure {
    fn from(_: Halted) -> Self {
        Self::Cancelled
    }
}
