//! A rule's steps, as they were written.

use std::ops::Range;

use super::book::RuleEvent;
use super::names::{Party, Sort, Symbol, Symbols, What};
use super::phrases::Query;
use crate::formula::{Checked, Formula};
use crate::games::combat::Move;
use crate::text::{Code, Text, named};

named! {
    /// Those whom a loop goes through, or an aim picks among.
    pub enum Circle {
        Foes = "foes",
        Allies = "allies",
        Side = "side",
        Downed = "downed",
        DownedFoes = "downed-foes",
    }
}

/// All the steps of a rule.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub block: Vec<Step>,
    /// The name of each `let`, beginning with those that its event hands to it.
    pub lets: Vec<String>,
    pub handed: usize,
    /// The phrases of its formulas, by their keys.
    pub queries: Vec<Query>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind<StepFormula, Step>,
    /// Its first line, in the rule's text.
    pub at: Range<usize>,
}

/// What a step does, with formulas `F` and inner steps `S`. A `let` goes by its index.
#[derive(Clone, Debug)]
pub enum StepKind<F, S> {
    Let(usize, F),
    Change(usize, Assignment, F),
    Write(Symbol, Assignment, F),
    /// Each condition with its block, and then the block for none.
    If(Vec<(F, Vec<S>)>, Vec<S>),
    For(Box<Loop<F, S>>),
    Deal {
        amount: F,
        kind: Option<F>,
        to: Party,
        /// The one whose damage it passes on.
        from: Option<Party>,
    },
    Use {
        action: Move<usize>,
        on: Option<Party>,
    },
    Raise {
        event: usize,
        on: Option<Party>,
        with: Vec<usize>,
    },
    /// A preset, or else any of the owner's minions.
    Summon(Option<usize>),
    Shuffle(usize),
    Flee,
    /// A condition, without which the rest is not played.
    Require(F),
    /// A number that is asked for.
    Give(F),
}

#[derive(Clone, Debug)]
pub struct Loop<F, S> {
    pub name: String,
    pub circle: Circle,
    pub filter: Option<F>,
    pub key: Option<F>,
    pub first: Option<F>,
    pub body: Vec<S>,
}

/// A formula, and where it begins in its rule's text.
#[derive(Clone, Debug)]
pub struct StepFormula {
    pub formula: Formula,
    pub offset: usize,
    pub operands: Vec<StepInput>,
    pub has_queries: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepInput {
    Name(Symbol),
    Let(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    Set,
    Raise,
    Lower,
}

impl StepInput {
    pub fn name(self) -> Option<Symbol> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }
}

impl Circle {
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Foes | Self::DownedFoes)
    }

    pub fn is_down(self) -> bool {
        matches!(self, Self::Downed | Self::DownedFoes)
    }
}

impl StepFormula {
    /// A mistake in the formula, with its place in the rule.
    pub fn placed<T>(&self, checked: Checked<T>) -> Checked<T> {
        checked.map_err(|placed| placed.moved_by(self.offset))
    }

    pub fn refuse<T>(&self, cause: Text, remedy: Text) -> Checked<T> {
        refuse(self.place(), cause, remedy)
    }

    pub fn place(&self) -> Range<usize> {
        self.offset..self.offset + self.formula.text.len()
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.operands.iter().filter_map(|operand| operand.name())
    }

    pub fn throws(&self, symbols: &Symbols) -> bool {
        self.formula.has_dice() || self.names().any(|name| symbols.is_rolled(name))
    }
}

pub fn refuse<T>(at: Range<usize>, cause: Text, remedy: Text) -> Checked<T> {
    Err(Code::BadValue.because(cause).help(remedy).under(&at))
}

impl Step {
    pub fn of(kind: fn(StepFormula) -> StepKind<StepFormula, Self>, value: StepFormula) -> Self {
        Self { at: value.place(), kind: kind(value) }
    }

    /// Its own, without those of the steps inside it.
    pub fn formulas(&self) -> Vec<&StepFormula> {
        match &self.kind {
            StepKind::Let(_, value) | StepKind::Change(.., value) | StepKind::Write(.., value) => {
                vec![value]
            }
            StepKind::Require(value) | StepKind::Give(value) => vec![value],
            StepKind::If(cases, _) => cases.iter().map(|(test, _)| test).collect(),
            StepKind::For(each) => {
                [&each.filter, &each.key, &each.first].into_iter().flatten().collect()
            }
            StepKind::Deal { amount, kind, .. } => [amount].into_iter().chain(kind).collect(),
            _ => Vec::new(),
        }
    }

    pub fn blocks(&self) -> Vec<&[Self]> {
        match &self.kind {
            StepKind::If(cases, other) => {
                cases.iter().map(|case| &*case.1).chain([&**other]).collect()
            }
            StepKind::For(each) => vec![&each.body],
            _ => Vec::new(),
        }
    }

    /// Itself, and all the steps inside it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.blocks().into_iter().flatten().flat_map(Self::all)).collect()
    }

    /// Whom it changes or calls on by name.
    pub fn party(&self) -> Option<Party> {
        match self.kind {
            StepKind::Write(name, ..) => Some(name.of),
            StepKind::Deal { to, .. } => Some(to),
            StepKind::Use { on, .. } | StepKind::Raise { on, .. } => on,
            _ => None,
        }
    }

    /// It changes something itself, and not by the steps inside it.
    pub fn acts(&self, symbols: &Symbols) -> bool {
        match self.kind {
            StepKind::Let(..)
            | StepKind::If(..)
            | StepKind::For(_)
            | StepKind::Require(_)
            | StepKind::Give(_) => false,
            StepKind::Raise { event, .. } => symbols.is_heard(RuleEvent::Raised(event)),
            _ => true,
        }
    }

    /// Other rules are played in the middle of it.
    pub fn calls(&self, symbols: &Symbols) -> bool {
        match self.kind {
            StepKind::Deal { .. } => symbols.hears_damage(),
            StepKind::Use { .. } | StepKind::Raise { .. } => self.acts(symbols),
            _ => false,
        }
    }

    /// It can take HP.
    pub fn harms(&self, symbols: &Symbols) -> bool {
        match self.kind {
            StepKind::Write(Symbol { what: What::Hp, .. }, change, _) => {
                change != Assignment::Raise
            }
            StepKind::Write(name, ..) => symbols.sort(name.what) == Sort::Harm,
            StepKind::Deal { .. } => true,
            _ => false,
        }
    }

    pub fn heals(&self) -> bool {
        matches!(self.kind, StepKind::Write(name, change, _) if name.what == What::Hp && change != Assignment::Lower)
    }

    /// Someone can go down by it.
    pub fn fells(&self, symbols: &Symbols) -> bool {
        let changes_someone = self.acts(symbols) && !matches!(self.kind, StepKind::Change(..));
        self.harms(symbols) || self.calls(symbols) || changes_someone && symbols.any_step_fells
    }

    /// The `let`s that it can change.
    pub fn changed_lets(&self, lets: &[String], symbols: &Symbols) -> Vec<usize> {
        match &self.kind {
            StepKind::Change(index, ..) => vec![*index],
            StepKind::Raise { event, with, .. } => {
                let changed = symbols.in_play.changed_lets.iter();
                let changed = changed.filter(|(on, _)| *on == RuleEvent::Raised(*event));
                let names = changed.map(|(_, name)| name);
                let is_changed = |&at: &usize| symbols.spelling.find(&lets[at], names.clone());
                with.iter().copied().filter(|at| is_changed(at).is_some()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Steps {
    pub fn all(&self) -> impl Iterator<Item = &Step> {
        self.block.iter().flat_map(Step::all)
    }

    /// With those inside its phrases.
    pub fn formulas(&self) -> impl Iterator<Item = &StepFormula> {
        let inner = self.queries.iter().filter_map(Query::step);
        self.all().chain(inner).flat_map(Step::formulas)
    }

    /// All that it reads by name, perhaps more than once.
    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        let lists = self.queries.iter().filter_map(Query::list);
        self.formulas().flat_map(StepFormula::names).chain(lists)
    }

    pub fn throws(&self, symbols: &Symbols) -> bool {
        self.formulas().any(|formula| formula.throws(symbols))
    }

    /// Its `when`.
    pub fn requirement(&self) -> Option<&StepFormula> {
        if let StepKind::Require(test) = &self.block.first()?.kind { Some(test) } else { None }
    }

    /// The formula that is all of it.
    pub fn only(&self) -> &StepFormula {
        self.block[0].formulas()[0]
    }

    /// The first that needs a target.
    pub fn aimed_step(&self) -> Option<&Step> {
        let is_aimed = |step: &&Step| {
            let mut names = step.formulas().into_iter().flat_map(StepFormula::names);
            step.party() == Some(Party::Target)
                || matches!(step.kind, StepKind::Deal { from: Some(Party::Target), .. })
                || names.any(|name| name.of == Party::Target)
        };
        let in_a_query = || self.names().any(|name| name.of == Party::Target);
        self.all().find(is_aimed).or_else(|| self.block.first().filter(|_| in_a_query()))
    }

    /// It does more than read and write the numbers of its owner and its target.
    pub fn is_intricate(&self, symbols: &Symbols) -> bool {
        let reaches_further = |step: &Step| {
            step.calls(symbols)
                || matches!(
                    step.kind,
                    StepKind::For(_) | StepKind::Summon(_) | StepKind::Shuffle(_) | StepKind::Flee
                )
        };
        self.all().any(reaches_further) || self.queries.iter().any(Query::follows_others)
    }

    /// The highest value of a [`Sort::Fact`] that it can tell from a higher one.
    pub fn horizon(&self, name: Symbol) -> f64 {
        let inner = self.queries.iter().filter_map(Query::step);
        let of_step = |step: &Step| {
            let is_test = matches!(step.kind, StepKind::If(..) | StepKind::Require(_));
            let of_formula = |source: &StepFormula| {
                let at = source.operands.iter().position(|&it| it == StepInput::Name(name))?;
                Some(if is_test { source.formula.horizon(at) } else { f64::INFINITY })
            };
            step.formulas().into_iter().filter_map(of_formula).fold(0.0, f64::max)
        };
        self.all().chain(inner).map(of_step).fold(0.0, f64::max)
    }
}
