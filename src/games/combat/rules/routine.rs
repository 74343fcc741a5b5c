//! A list of steps, checked against the ranges of its names and ready to be recorded.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::names::{Name, Sort, Symbols, What};
use super::steps::{Operand, Step, StepFormula, StepKind};
use crate::formula::{Output, Plan, Sheet, Slip, Value};
use crate::program::Span;
use crate::text::text;

/// A mistake, and the index of its step.
pub type StepSlip = (usize, Slip);

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub name: Name,
    pub span: Span,
    /// It stays the same all through a fight.
    pub is_fixed: bool,
}

#[derive(Debug)]
pub struct Routine {
    pub steps: Vec<Step>,
    pub readings: Vec<Reading>,
    /// For anyone who has it.
    pub general: Arc<Compiled>,
    /// By the values of the fixed names that are the same in every trial.
    particular: Mutex<FxHashMap<Vec<Option<i32>>, Arc<Compiled>>>,
}

#[derive(Debug)]
pub struct Compiled {
    pub plan: Plan,
    /// Without the values of its `let`s, which only a trace shows. A named d20 that is only
    /// compared then has two results.
    pub untold: Plan,
    pub stages: Vec<CompiledStep>,
}

/// What one step takes from the state, and asks of the plan.
#[derive(Debug)]
pub struct CompiledStep {
    pub inputs: Vec<(Name, Value)>,
    pub conditions: Vec<Output>,
    pub value: Output,
}

/// Those that `steps` read, with the ones that their rolled stats do.
pub fn names_in(steps: &[Step], symbols: &Symbols) -> Vec<Name> {
    let mut names = Vec::new();
    for name in steps.iter().flat_map(Step::sources).flat_map(StepFormula::names) {
        let rolls = if let What::Term(term) = name.what { &symbols.rolls[term][..] } else { &[] };
        let inner = rolls.iter().flat_map(|roll| &roll.terms);
        for name in inner.map(|&term| Name { what: What::Term(term), ..name }).chain([name]) {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    names
}

impl Routine {
    pub fn new(
        steps: Vec<Step>,
        readings: Vec<Reading>,
        symbols: &Symbols,
    ) -> Result<Self, StepSlip> {
        let general = compile(&steps, &readings, &vec![None; readings.len()], symbols)?.into();
        Ok(Self { steps, readings, general, particular: Mutex::default() })
    }

    /// With `constants` put in for some of its readings. More of it then becomes a part of its
    /// throws: a d20 against a known armour has two results, and not twenty.
    pub fn given(&self, constants: Vec<Option<i32>>, symbols: &Symbols) -> Arc<Compiled> {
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

    /// What the last step's value can be, in whole numbers.
    pub fn span(&self) -> Span {
        self.general.stages.last().map_or(Span::of(0), |stage| stage.value.whole_span())
    }
}

fn compile(
    steps: &[Step],
    readings: &[Reading],
    constants: &[Option<i32>],
    symbols: &Symbols,
) -> Result<Compiled, StepSlip> {
    let values = constants.iter().map(|constant| constant.map(Value::from)).collect();
    let sheet = symbols.sheet.clone();
    let mut compiler = Compiler { symbols, readings, values, locals: Vec::new(), sheet };
    let mut stages = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let is_fresh = index == 0 || steps[index - 1].written().is_some();
        let inputs = if is_fresh { compiler.inputs(&steps[index..]) } else { Vec::new() };
        stages.push(compiler.stage(step, inputs).map_err(|slip| (index, slip))?);
    }
    let plan = compiler.sheet.plan().map_err(|(output, mistake)| {
        let sources =
            (0..).zip(steps).flat_map(|(at, step)| step.sources().map(move |source| (at, source)));
        let (index, source) = sources.take(output + 1).last().expect("each output has a formula");
        (index, Slip { at: source.offset..source.offset + source.formula.text.len(), mistake })
    })?;
    let deeds =
        steps.iter().zip(&stages).filter(|(step, _)| !matches!(step.deed, StepKind::Let(_)));
    let outputs = deeds.flat_map(|(_, stage)| stage.conditions.iter().chain([&stage.value]));
    Ok(Compiled { untold: plan.only(&outputs.collect::<Vec<_>>()), plan, stages })
}

struct Compiler<'a> {
    symbols: &'a Symbols,
    readings: &'a [Reading],
    /// For each reading, what stands for it now.
    values: Vec<Option<Value>>,
    locals: Vec<Value>,
    sheet: Sheet,
}

impl Compiler<'_> {
    /// Takes in all that `steps` read before any of it can change. That comes before their dice,
    /// so a pool can be read against it.
    fn inputs(&mut self, steps: &[Step]) -> Vec<(Name, Value)> {
        let first_write = steps.iter().position(|step| step.written().is_some());
        let soon = names_in(&steps[..first_write.map_or(steps.len(), |at| at + 1)], self.symbols);
        let mut inputs = Vec::new();
        for (&Reading { name, span, is_fixed }, value) in self.readings.iter().zip(&mut self.values)
        {
            if if is_fixed { value.is_none() } else { soon.contains(&name) } {
                let input = self.sheet.input(span, self.symbols.per_unit(name.what));
                inputs.push((name, value.insert(input).clone()));
            }
        }
        inputs
    }

    fn stage(&mut self, step: &Step, inputs: Vec<(Name, Value)>) -> Result<CompiledStep, Slip> {
        let conditions = step.conditions.iter().map(|source| self.condition(source));
        let (conditions, source) = (conditions.collect::<Result<_, _>>()?, &step.value);
        let value = match step.deed {
            StepKind::Require => self.condition(source)?,
            StepKind::Let(_) => {
                let value = self.add(source)?;
                self.locals.push(value.clone());
                source.placed(self.sheet.kept(&source.formula, &value))?
            }
            StepKind::Write(..) | StepKind::Give => {
                let value = self.add(source)?;
                source.placed(self.sheet.number(&source.formula, &value))?
            }
        };
        Ok(CompiledStep { inputs, conditions, value })
    }

    fn condition(&mut self, source: &StepFormula) -> Result<Output, Slip> {
        let value = self.add(source)?;
        if value.is_pool() {
            let remedy = text!(
                "compare its total, as in `2d6 >= 7`, or count it, as in `count(r >= 5) > 0`"
            );
            return source
                .refuse(text!("this is a pool of dice, where a condition is needed"), remedy);
        }
        source.placed(self.sheet.condition(&source.formula, &value))
    }

    fn add(&mut self, source: &StepFormula) -> Result<Value, Slip> {
        let value = |operand: &Operand| match *operand {
            Operand::Local(index) => self.locals[index].clone(),
            Operand::Name(name) => self.named(name),
        };
        let names: Vec<Value> = source.operands.iter().map(value).collect();
        source.placed(self.sheet.add(&source.formula, &names))
    }

    fn named(&self, name: Name) -> Value {
        let index =
            self.readings.iter().position(|reading| reading.name == name).expect("it is read");
        let value = self.values[index].clone().expect("it has been taken in");
        let (What::Term(term), Sort::Rolled) = (name.what, self.symbols.sort(name.what)) else {
            return value;
        };
        let of_term = |&term: &usize| self.named(Name { what: What::Term(term), ..name });
        let rolls = self.symbols.rolls[term].iter();
        let rolls =
            rolls.map(|roll| (roll.formula.clone(), roll.terms.iter().map(of_term).collect()));
        Value::thrown_anew(value, rolls.collect())
    }
}
