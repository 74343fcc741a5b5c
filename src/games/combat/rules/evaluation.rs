//! Works out a routine's formulas, for those whom it is played for.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Arena;
use super::compile::{CompiledSteps, Reads, whole_above};
use super::names::Party;
use super::phrases::{Fold, Query};
use super::referee::Referee;
use super::routine::Routine;
use super::steps::{Circle, StepInput, StepKind};
use crate::formula::{Amount, Extent, FormulaPlay, Output};
use crate::games::combat::{Who, who};
use crate::program::{Flag, Local, Num, Purpose, Span, hand_out, pick, purpose, when};

/// A `let` that can be changed or handed on. A number is in the units of HP.
#[derive(Clone)]
pub struct Variable {
    pub value: Rc<Local<Num>>,
    /// It stays whole, and 0 or more.
    pub is_damage: bool,
}

/// One playing of a routine's formulas.
pub struct Evaluation<'a> {
    pub referee: &'a Referee<'a>,
    pub arena: &'a dyn Arena,
    pub routine: &'a Routine,
    pub compiled: &'a CompiledSteps,
    /// By [`Party::index`].
    pub parties: RefCell<Vec<Who>>,
    pub lets: RefCell<Vec<Option<Variable>>>,
}

impl Variable {
    pub fn of(value: Num) -> Self {
        Self { value: Local::new(value).into(), is_damage: false }
    }
}

impl Referee<'_> {
    /// With those of its fixed names put in that are the same in every trial, for these two.
    pub(super) fn compiled(
        &self,
        arena: &dyn Arena,
        routine: &Routine,
        pair: [Who; 2],
    ) -> Arc<CompiledSteps> {
        let spans = routine.readings.iter().map(|reading| {
            let is_known = reading.is_fixed && !matches!(reading.name.of, Party::Member(_));
            let constant = is_known.then(|| self.read(arena, reading.name, &pair).fixed());
            constant.flatten().map_or(reading.span, Span::of)
        });
        // A count that some group's dice can't meet is refused only if no group's can.
        routine
            .given(spans.collect(), &self.book.symbols)
            .unwrap_or_else(|| routine.general.clone())
    }
}

impl<'a> Evaluation<'a> {
    pub fn new(
        referee: &'a Referee<'a>,
        arena: &'a dyn Arena,
        routine: &'a Routine,
        compiled: &'a CompiledSteps,
        parties: Vec<Who>,
        handed: &[Variable],
    ) -> Self {
        let mut lets: Vec<_> = handed.iter().cloned().map(Some).collect();
        lets.resize(routine.steps.lets.len().max(handed.len()), None);
        Self { referee, arena, routine, compiled, parties: parties.into(), lets: lets.into() }
    }

    pub fn party(&self, party: Party) -> Who {
        self.parties.borrow()[party.index()]
    }

    pub fn variable(&self, index: usize) -> Variable {
        self.lets.borrow()[index].clone().expect("it has been stored")
    }

    /// Gives `work` a playing of the plan, in which no die has been thrown.
    pub fn with_play<T>(&self, work: impl FnOnce(&mut FormulaPlay) -> T) -> T {
        let CompiledSteps { plan, untold, .. } = self.compiled;
        let answer = |key, arguments: &[(Num, Extent)]| self.answer(key, arguments);
        work(&mut if purpose() == Purpose::Tell { plan } else { untold }.play_asking(&answer))
    }

    pub fn supply(&self, reads: &Reads, play: &mut FormulaPlay) {
        let parties = self.parties.borrow().clone();
        for (operand, input) in reads {
            play.supply(
                input,
                match *operand {
                    StepInput::Name(name) => self.referee.read(self.arena, name, &parties),
                    StepInput::Let(index) => self.variable(index).value.get(),
                },
            );
        }
    }

    fn only<T>(&self, result: impl FnOnce(&mut FormulaPlay, &Output) -> T) -> T {
        let step = &self.compiled.block[0];
        let (StepKind::Give(output) | StepKind::Require(output)) = &step.kind else {
            unreachable!("it is a formula")
        };
        self.with_play(|play| {
            self.supply(&step.reads, play);
            result(play, output)
        })
    }

    /// For a routine that is one formula.
    pub fn value(&self) -> Amount {
        self.only(|play, output| play.amount(output))
    }

    pub fn holds(&self) -> Flag {
        self.only(|play, output| play.holds(output))
    }

    /// For each row, whether it is in that circle of the owner's.
    pub fn members(&self, circle: Circle) -> Vec<Flag> {
        let (referee, owner) = (self.referee, self.party(Party::Owner));
        referee.rows().map(|row| referee.is_among(self.arena, circle, owner, who(row))).collect()
    }

    fn answer(&self, key: usize, arguments: &[(Num, Extent)]) -> Amount {
        let (referee, arena, owner) = (self.referee, self.arena, self.party(Party::Owner));
        match self.routine.steps.queries[key] {
            Query::Over { fold, circle, depth, .. } => {
                self.over(key, arguments, (fold, circle, depth))
            }
            Query::Among { word, list, is_denied } => {
                let word = word.map_or_else(|| arguments[0].0, Num::from);
                let index = referee.read(arena, list, &self.parties.borrow().clone());
                let lists = referee.book.symbols.stock().lists.clone();
                let has = |list: &Vec<i32>| Flag::any(list.iter().map(|&listed| word.is(listed)));
                let holds = pick(index, lists.iter().map(has));
                (if is_denied { !holds } else { holds }).into()
            }
            Query::Draw { deck, .. } => referee.piles[deck].draw(owner).into(),
            Query::Reserve(preset) => arena.reserve(owner, preset).into(),
            Query::Roll => {
                let (amount, Extent { span, per_unit, .. }) = arguments[0];
                let roll = referee.book.symbols.game_roll.expect("the game has the function");
                let most = (roll.most_rolled)(whole_above(span, per_unit));
                arena
                    .roll(Amount { amount, per_unit }.rounded_up(1))
                    .within(roll.name, 0, most)
                    .into()
            }
        }
    }

    fn over(
        &self,
        key: usize,
        arguments: &[(Num, Extent)],
        (fold, circle, depth): (Fold, Circle, usize),
    ) -> Amount {
        let is_it = |(known, extents, _): &&(usize, Vec<Extent>, _)| {
            *known == key && extents.iter().eq(arguments.iter().map(|(_, extent)| extent))
        };
        let (.., compiled) = self.compiled.sums.iter().find(is_it).expect("it has been checked");
        let handed: Vec<Variable> =
            arguments.iter().map(|&(value, _)| Variable::of(value)).collect();
        let outer = self.parties.borrow()[..Party::Member(depth).index()].to_vec();
        let (mut result, mut has_any) = (Amount::from(Num::ZERO), Flag::FALSE);
        for (row, is_member) in self.members(circle).into_iter().enumerate() {
            let so_far = result.amount;
            when(is_member, || {
                let parties = [&outer[..], &[who(row)]].concat();
                let each = Evaluation::new(
                    self.referee,
                    self.arena,
                    self.routine,
                    compiled,
                    parties,
                    &handed,
                );
                let Amount { amount, per_unit } = each.value();
                let with_it = match fold {
                    Fold::Sum => so_far + amount,
                    Fold::Max => has_any.select(so_far.max(amount), amount),
                    Fold::Min => has_any.select(so_far.min(amount), amount),
                };
                result = Amount { amount: hand_out(with_it), per_unit };
            });
            result.amount = is_member.select(result.amount, so_far);
            has_any |= is_member;
        }
        result
    }
}
