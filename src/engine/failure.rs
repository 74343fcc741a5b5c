//! Why a cell has no answer.

use crate::machine::Stray;
use crate::program::{Abort, Oversize, Rules};
use crate::text::{Code, Label, Mistake, Wording, both};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    HugeNumbers,
    LongStep,
    OverBudget(Excess),
    BestOverBudget(Excess),
    /// Its distributions would have more rows than this.
    TooSpread(usize),
    Unsolvable(Label),
    Cancelled,
    OutOfBounds(Stray),
    Fault(Label),
}

/// The part of the exact engine's budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    States(usize),
    Memory(usize),
    Work,
}

impl Excess {
    fn wording(self) -> Wording {
        match self {
            Self::States(most) => both!(
                "it has more than {most} different states",
                "разных состояний в ней больше {most}"
            ),
            Self::Memory(most) => {
                both!("it needs more than {most} MB of memory", "ей нужно больше {most} МБ памяти")
            }
            Self::Work => {
                both!("it has too many ways to go", "в ней слишком много возможных ходов событий")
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
            Err(Self::Fault(Label::new(
                "smart tactics were played unsearched",
                "умная тактика сыграна без поиска",
            )))
        } else {
            Ok(())
        }
    }

    /// As a user is told it, with the remedies that `rules` know of.
    pub fn mistake(self, rules: &dyn Rules) -> Mistake {
        const SAMPLE: Label = Label::new(
            "use engine = \"auto\" or \"sample\"",
            "укажите `engine = \"auto\"` или `engine = \"sample\"`",
        );
        let remedy = |oversize| {
            rules
                .remedy(oversize)
                .unwrap_or(both!("lower its largest numbers", "уменьшите самые большие числа"))
        };
        let refusal = |cause: Wording, hint: Wording| Code::Limit.because(cause).help(hint);
        let fault = |cause: Wording| {
            let hint = both!(
                "this is a fault in oddsmith, not in the spec: please report it, with the spec",
                "это сбой самого oddsmith, а не ошибка в файле: пожалуйста, сообщите о нём и приложите файл"
            );
            Code::Fault.because(cause).help(hint)
        };
        match self {
            Self::HugeNumbers => refusal(
                both!(
                    "this can't be played: its numbers could grow past two billion",
                    "это нельзя разыграть: числа могут превысить два миллиарда"
                ),
                both!(
                    "lower the largest stats, counts or turns",
                    "уменьшите самые большие характеристики, численность или число ходов"
                ),
            ),
            Self::LongStep => refusal(
                both!(
                    "this can't be played: too many combatants act on each other at once",
                    "это нельзя разыграть: слишком много участников действуют друг на друга разом"
                ),
                remedy(Oversize::Step),
            ),
            Self::OverBudget(excess) => refusal(
                both!(
                    "this is too big to solve exactly: {}",
                    "задача слишком велика для точного решения: {}",
                    excess.wording()
                ),
                SAMPLE.into(),
            )
            .also(remedy(Oversize::Exact)),
            Self::BestOverBudget(excess) => refusal(
                both!(
                    "this is too big for best play, which is always solved exactly: {}",
                    "задача слишком велика для лучшей игры, а она всегда решается точно: {}",
                    excess.wording()
                ),
                remedy(Oversize::BestPlay),
            ),
            Self::TooSpread(rows) => refusal(
                both!(
                    "its distributions would have more than {rows} rows between them",
                    "в распределениях получилось бы больше {rows} строк"
                ),
                both!(
                    "play fewer turns, or lower the numbers that grow so large",
                    "сократите число ходов или уменьшите числа, которые так растут"
                ),
            ),
            Self::Unsolvable(reason) => Code::NoAnswer.because(reason).help(SAMPLE),
            Self::Cancelled => {
                Code::Cancelled.because(both!("the run was cancelled", "расчёт отменён"))
            }
            Self::OutOfBounds(Stray(name)) => {
                let name = name.map_or(both!("a number", "числа"), |name| {
                    Wording::verbatim(format_args!("`{name}`"))
                });
                fault(
                    both!("{name} left the range set for it", "значение {name} вышло за отведённые пределы"; name),
                )
            }
            Self::Fault(cause) => fault(cause.into()),
        }
    }
}

/// The remedy for too long a step, where the tactics in play that reach everyone are `reaching`.
pub fn fewer_actors(reaching: &[&str]) -> Wording {
    match reaching.join("`, `") {
        none if none.is_empty() => both!(
            "use fewer, or shorten their lists of tactics",
            "сократите их число или их списки тактик"
        ),
        names => both!(
            "use fewer, or give fewer of them tactics that reach everyone: `{names}`",
            "сократите их число или дайте меньшему числу тактики, которые задевают всех: `{names}`"
        ),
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
