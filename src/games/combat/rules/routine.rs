//! A rule's steps, checked and ready to be recorded.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::compile::{CompiledSteps, NameReading, StepContext, names_behind};
use super::names::{Symbol, Symbols};
use super::scope::StepScope;
use super::steps::{Step, StepFormula, StepKind, Steps};
use crate::formula::{Checked, Extent, Formula};
use crate::program::Span;

/// The range of a `let` that is changed is known only in play. Its formulas are checked for the
/// first of these that they allow, such as the second for a number of dice.
const WIDEST: [i32; 3] = [1_000_000, 10_000, 100];
/// The names of a [`Reckoning`] are first checked as if each had this range.
const ANY: Span = Span { least: -100, most: 100 };

/// A value that an event hands to its abilities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handed {
    Word,
    /// It is never below 0.
    Damage,
    Number,
}

#[derive(Debug)]
pub struct Routine {
    pub steps: Steps,
    pub readings: Vec<NameReading>,
    /// Its target is an enemy.
    pub is_hostile: bool,
    pub throws: bool,
    /// For anyone who has it.
    pub general: Arc<CompiledSteps>,
    handed: Vec<Handed>,
    widest: i32,
    /// By what its readings can be, where that is known better.
    particular: Mutex<FxHashMap<Vec<Span>, Option<Arc<CompiledSteps>>>>,
}

/// A formula without dice that is checked anew in play, such as a tactic's `when`.
#[derive(Clone, Debug)]
pub struct Reckoning(pub(super) Arc<Routine>);

impl Routine {
    pub fn new(
        steps: Steps,
        handed: &[Handed],
        span: &dyn Fn(Symbol) -> Span,
        is_hostile: bool,
        symbols: &Symbols,
    ) -> Checked<Self> {
        let reading = |name: Symbol| NameReading {
            name,
            span: span(name),
            is_fixed: symbols.is_fixed(name.what),
        };
        let readings: Vec<_> =
            names_behind(steps.names(), symbols).into_iter().map(reading).collect();
        let changes = |step: &Step| !step.changed_lets(&steps.lets, symbols).is_empty();
        let tries = if handed.is_empty() && !steps.all().any(changes) { 1 } else { WIDEST.len() };
        let attempt = |widest| {
            let context =
                StepContext { symbols, steps: &steps, readings: &readings, is_hostile, widest };
            compile(context, handed).map(|general| (general.into(), widest))
        };
        let narrower = WIDEST[1..tries].iter();
        let (general, widest) = narrower
            .fold(attempt(WIDEST[0]), |wider, &widest| wider.or_else(|_| attempt(widest)))?;
        let (throws, handed, particular) =
            (steps.throws(symbols), handed.to_vec(), Mutex::default());
        Ok(Self { steps, readings, is_hostile, throws, general, handed, widest, particular })
    }

    /// With these `spans` for its readings. More of it then becomes a part of its throws: a d20
    /// against a known armour has two results, and not twenty.
    pub fn given(&self, spans: Vec<Span>, symbols: &Symbols) -> Option<Arc<CompiledSteps>> {
        if self.readings.iter().map(|reading| &reading.span).eq(&spans) {
            return Some(self.general.clone());
        }
        let mut known = self.particular.lock().expect("compiling doesn't panic");
        let compiled = known.entry(spans).or_insert_with_key(|spans| {
            let narrowed = self.readings.iter().zip(spans);
            let readings: Vec<_> =
                narrowed.map(|(it, &span)| NameReading { span, ..*it }).collect();
            let Self { ref steps, is_hostile, widest, .. } = *self;
            let context = StepContext { symbols, steps, readings: &readings, is_hostile, widest };
            compile(context, &self.handed).ok().map(Arc::new)
        });
        compiled.clone()
    }

    pub fn fells(&self, symbols: &Symbols) -> bool {
        self.steps.all().any(|step| step.fells(symbols))
    }

    pub fn span(&self) -> Span {
        self.general.span()
    }
}

impl CompiledSteps {
    /// What the formula that is all of it can be, in whole numbers.
    pub fn span(&self) -> Span {
        match &self.block[0].kind {
            StepKind::Give(value) | StepKind::Require(value) => value.whole_span(),
            _ => unreachable!("it is a formula"),
        }
    }
}

fn compile(context: StepContext, handed: &[Handed]) -> Checked<CompiledSteps> {
    let (number, words) = (context.changeable(), context.symbols.stock().words.len() as i32);
    let extent = |handed: &Handed| match handed {
        Handed::Word => Extent { is_word: true, ..Span { least: 0, most: words - 1 }.into() },
        Handed::Damage => Extent { span: Span { least: 0, ..number.span }, ..number },
        Handed::Number => number,
    };
    context.compile(&context.steps.block, &handed.iter().map(extent).collect::<Vec<_>>(), 0)
}

impl Reckoning {
    pub fn parse(
        text: &str,
        kind: fn(StepFormula) -> StepKind<StepFormula, Step>,
        symbols: &Symbols,
    ) -> Checked<Self> {
        let queries = RefCell::default();
        let value =
            StepScope { is_plain: true, ..StepScope::new(symbols, &queries) }.whole(text)?;
        value.formula.check_as_plain_condition("hp")?;
        let block = vec![Step::of(kind, value)];
        let steps = Steps { block, queries: queries.into_inner(), ..Steps::default() };
        Ok(Self(Routine::new(steps, &[], &|_| ANY, false, symbols)?.into()))
    }

    pub fn steps(&self) -> &Steps {
        &self.0.steps
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.steps().names()
    }

    pub fn formula(&self) -> &Formula {
        &self.steps().only().formula
    }
}

impl PartialEq for Reckoning {
    fn eq(&self, other: &Self) -> bool {
        self.formula().text == other.formula().text
    }
}
