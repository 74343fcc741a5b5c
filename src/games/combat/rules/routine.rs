//! A list of steps, checked against the ranges of its names and ready to be recorded.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::names::{Sort, Symbol, Symbols, What};
use super::steps::{Step, StepFormula, StepKind, StepOperand};
use crate::formula::{Checked, FormulaGraph, FormulaMistake, FormulaValue, Output, ThrowPlan};
use crate::program::Span;
use crate::text::text;

/// A mistake comes with the index of its step.
type StepsChecked<T> = Result<T, (usize, FormulaMistake)>;

#[derive(Clone, Copy, Debug)]
pub struct NameReading {
    pub name: Symbol,
    pub span: Span,
    /// It stays the same all through a fight.
    pub is_fixed: bool,
}

#[derive(Debug)]
pub struct Routine {
    pub steps: Vec<Step>,
    pub readings: Vec<NameReading>,
    /// Its target is an enemy.
    pub is_hostile: bool,
    /// For anyone who has it.
    pub general: Arc<CompiledSteps>,
    /// By the values of the fixed names that are the same in every trial.
    particular: Mutex<FxHashMap<Vec<Option<i32>>, Arc<CompiledSteps>>>,
}

#[derive(Debug)]
pub struct CompiledSteps {
    pub plan: ThrowPlan,
    /// Without the values of its `let`s, which only a trace shows. A named d20 that is only
    /// compared then has two results.
    pub untold: ThrowPlan,
    pub stages: Vec<CompiledStep>,
}

/// What one step takes from the state, and asks of the plan.
#[derive(Debug)]
pub struct CompiledStep {
    pub inputs: Vec<(Symbol, FormulaValue)>,
    pub conditions: Vec<Output>,
    pub value: Output,
}

/// Those that `steps` read, with the ones that their rolled stats do.
pub fn names_in(steps: &[Step], symbols: &Symbols) -> Vec<Symbol> {
    let mut names = Vec::new();
    for name in steps.iter().flat_map(Step::sources).flat_map(StepFormula::names) {
        let rolls = if let What::Term(term) = name.what { &symbols.rolls[term][..] } else { &[] };
        let inner = rolls.iter().flat_map(|roll| &roll.terms);
        for name in inner.map(|&term| Symbol { what: What::Term(term), ..name }).chain([name]) {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    names
}

impl Routine {
    pub fn new(
        steps: Vec<Step>,
        readings: Vec<NameReading>,
        is_hostile: bool,
        symbols: &Symbols,
    ) -> StepsChecked<Self> {
        let general = compile(&steps, &readings, &vec![None; readings.len()], symbols)?.into();
        Ok(Self { steps, readings, is_hostile, general, particular: Mutex::default() })
    }

    /// With `constants` put in for some of its readings. More of it then becomes a part of its
    /// throws: a d20 against a known armour has two results, and not twenty.
    pub fn given(&self, constants: Vec<Option<i32>>, symbols: &Symbols) -> Arc<CompiledSteps> {
        if constants.iter().all(Option::is_none) {
            return self.general.clone();
        }
        let mut known = self.particular.lock().expect("compiling doesn't panic");
        let compiled = known.entry(constants).or_insert_with_key(|constants| {
            // A count that some group's dice can't meet is refused only if no group's can.
            let compiled = compile(&self.steps, &self.readings, constants, symbols);
            compiled.map_or_else(|_| self.general.clone(), Arc::new)
        });
        compiled.clone()
    }

    pub fn throws(&self, symbols: &Symbols) -> bool {
        self.steps.iter().flat_map(Step::sources).any(|source| source.throws(symbols))
    }

    pub fn fells(&self, symbols: &Symbols) -> bool {
        self.steps.iter().any(|step| step.fells(symbols))
    }

    /// What the last step's value can be, in whole numbers.
    pub fn span(&self) -> Span {
        self.general.stages.last().map_or(Span::of(0), |stage| stage.value.whole_span())
    }
}

fn compile(
    steps: &[Step],
    readings: &[NameReading],
    constants: &[Option<i32>],
    symbols: &Symbols,
) -> StepsChecked<CompiledSteps> {
    let values = constants.iter().map(|constant| constant.map(FormulaValue::from)).collect();
    let graph = symbols.graph.clone();
    let mut compiler = Compiler { symbols, readings, values, locals: Vec::new(), graph };
    let mut stages = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let is_fresh = index == 0 || steps[index - 1].written().is_some();
        let inputs = if is_fresh { compiler.inputs(&steps[index..]) } else { Vec::new() };
        stages.push(compiler.stage(step, inputs).map_err(|placed| (index, placed))?);
    }
    let plan = compiler.graph.plan().map_err(|(output, mistake)| {
        let sources =
            (0..).zip(steps).flat_map(|(at, step)| step.sources().map(move |source| (at, source)));
        let (index, source) = sources.take(output + 1).last().expect("each output has a formula");
        (index, FormulaMistake { at: source.place(), mistake })
    })?;
    let deeds =
        steps.iter().zip(&stages).filter(|(step, _)| !matches!(step.deed, StepKind::Let(_)));
    let outputs = deeds.flat_map(|(_, stage)| stage.conditions.iter().chain([&stage.value]));
    Ok(CompiledSteps { untold: plan.only(&outputs.collect::<Vec<_>>()), plan, stages })
}

struct Compiler<'a> {
    symbols: &'a Symbols,
    readings: &'a [NameReading],
    /// For each reading, what stands for it now.
    values: Vec<Option<FormulaValue>>,
    locals: Vec<FormulaValue>,
    graph: FormulaGraph,
}

impl Compiler<'_> {
    /// Takes in all that `steps` read before any of it can change. That comes before their dice,
    /// so a pool can be read against it.
    fn inputs(&mut self, steps: &[Step]) -> Vec<(Symbol, FormulaValue)> {
        let first_write = steps.iter().position(|step| step.written().is_some());
        let soon = names_in(&steps[..first_write.map_or(steps.len(), |at| at + 1)], self.symbols);
        let mut inputs = Vec::new();
        for (reading, value) in self.readings.iter().zip(&mut self.values) {
            let NameReading { name, span, is_fixed } = *reading;
            if if is_fixed { value.is_none() } else { soon.contains(&name) } {
                let input = self.graph.input(span, self.symbols.per_unit(name.what));
                inputs.push((name, value.insert(input).clone()));
            }
        }
        inputs
    }

    fn stage(&mut self, step: &Step, inputs: Vec<(Symbol, FormulaValue)>) -> Checked<CompiledStep> {
        let conditions = step.conditions.iter().map(|source| self.condition(source));
        let (conditions, source) = (conditions.collect::<Result<_, _>>()?, &step.value);
        let value = match step.deed {
            StepKind::Require => self.condition(source)?,
            StepKind::Let(_) => {
                let value = self.add(source)?;
                self.locals.push(value.clone());
                source.placed(self.graph.kept(&source.formula, &value))?
            }
            StepKind::Write(..) | StepKind::Give => {
                let value = self.add(source)?;
                source.placed(self.graph.number(&source.formula, &value))?
            }
        };
        Ok(CompiledStep { inputs, conditions, value })
    }

    fn condition(&mut self, source: &StepFormula) -> Checked<Output> {
        let value = self.add(source)?;
        if value.is_pool() {
            let remedy = text!(
                "compare its total, as in `2d6 >= 7`, or count it, as in `count(r >= 5) > 0`"
            );
            return source
                .refuse(text!("this is a pool of dice, where a condition is needed"), remedy);
        }
        source.placed(self.graph.condition(&source.formula, &value))
    }

    fn add(&mut self, source: &StepFormula) -> Checked<FormulaValue> {
        let value = |operand: &StepOperand| match *operand {
            StepOperand::Local(index) => self.locals[index].clone(),
            StepOperand::Name(name) => self.named(name),
        };
        let names: Vec<FormulaValue> = source.operands.iter().map(value).collect();
        source.placed(self.graph.add(&source.formula, &names))
    }

    fn named(&self, name: Symbol) -> FormulaValue {
        let index =
            self.readings.iter().position(|reading| reading.name == name).expect("it is read");
        let value = self.values[index].clone().expect("it has been taken in");
        let (What::Term(term), Sort::Rolled) = (name.what, self.symbols.sort(name.what)) else {
            return value;
        };
        let of_term = |&term: &usize| self.named(Symbol { what: What::Term(term), ..name });
        let rolls = self.symbols.rolls[term].iter();
        let rolls =
            rolls.map(|roll| (roll.formula.clone(), roll.terms.iter().map(of_term).collect()));
        FormulaValue::thrown_anew(value, rolls.collect())
    }
}
