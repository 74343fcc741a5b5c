//! A `when`: a condition without dice, on names that the rules supply.

use itertools::Itertools;

use super::condition::{Condition, check_words};
use super::tree::{Checked, Expr, Form};
use super::{Amount, Formula, FormulaGraph, FormulaValue, Output, ThrowPlan};
use crate::program::{Abort, Flag, Span, give_up};
use crate::text::Spelling;

/// The ranges of the names are known only in play, so it is first checked as if each had this one.
const ANY: Span = Span { least: -100, most: 100 };

#[derive(Clone, Debug, PartialEq)]
pub struct When<N> {
    pub formula: Formula,
    /// Those that it reads.
    pub names: Vec<N>,
}

impl<N: Clone + PartialEq> When<N> {
    /// Each name in `text` is one of `names`, in any spelling.
    pub fn parse(text: &str, names: &[(impl AsRef<str>, N)], spelling: Spelling) -> Checked<Self> {
        let Condition { formula, names } = Condition::without_dice(text, names, spelling)?;
        check_words(&formula.root)?;
        plan(&formula, &vec![(ANY, 1); names.len()])?;
        Ok(Self { formula, names })
    }

    /// Whether it holds in each trial, given what its names read there.
    pub fn in_play(&self, read: &dyn Fn(&N) -> Amount) -> Flag {
        let amounts: Vec<Amount> = self.names.iter().map(read).collect();
        let spans = amounts.iter().map(|name| (name.amount.span(), name.per_unit));
        let Ok((plan, inputs, output)) = plan(&self.formula, &spans.collect::<Vec<_>>()) else {
            give_up(Abort::HugeNumbers);
            return Flag::FALSE;
        };
        let mut play = plan.play();
        inputs.iter().zip(amounts).for_each(|(input, name)| play.supply(input, name.amount));
        play.holds(&output)
    }
}

impl Formula {
    /// Its parts, joined by `and`, that throw no dice and read no name at an index that `is_rolled`.
    pub fn without_dice(&self, is_rolled: &dyn Fn(usize) -> bool) -> Option<Self> {
        let rolls = |form: &Form| matches!(form, Form::Name(at) if is_rolled(*at));
        let is_known = |part: &&Expr| !part.has_dice() && part.find(&rolls).is_none();
        let parts = conjuncts(&self.root).into_iter().filter(is_known).cloned().collect_vec();
        let root = Expr { at: parts.first()?.at.clone(), form: Form::All(parts) };
        Some(Self { root, ..self.clone() })
    }

    /// The highest number that a condition's name at this index is compared with: past it, the
    /// name's value changes nothing. It is infinite if anything else is done with the name.
    pub fn horizon(&self, name: usize) -> f64 {
        if self.has_dice() { f64::INFINITY } else { horizon(&self.root, &Form::Name(name)) }
    }
}

fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match &expr.form {
        Form::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![expr],
    }
}

fn plan(
    formula: &Formula,
    names: &[(Span, i32)],
) -> Checked<(ThrowPlan, Vec<FormulaValue>, Output)> {
    let mut graph = FormulaGraph::default();
    let inputs: Vec<FormulaValue> =
        names.iter().map(|&(span, per_unit)| graph.input(span, per_unit)).collect();
    let value = graph.add(formula, &inputs)?;
    let output = graph.condition(formula, &value)?;
    Ok((graph.plan().expect("it has no dice"), inputs, output))
}

fn horizon(expr: &Expr, name: &Form) -> f64 {
    let parts = expr.parts();
    let against = |side: &Expr, other: &Expr| match other.form {
        _ if side.find(&|form| form == name).is_none() => 0.0,
        Form::Number(number) if side.form == *name => number,
        _ => f64::INFINITY,
    };
    match expr.form {
        Form::Name(_) => 0.0,
        Form::Not(_) | Form::All(_) | Form::Any(_) => {
            parts.iter().map(|part| horizon(part, name)).fold(0.0, f64::max)
        }
        Form::Compare(..) => {
            let each = parts.iter().tuple_windows().map(|(a, b)| against(a, b).max(against(b, a)));
            each.fold(0.0, f64::max)
        }
        _ => against(expr, expr),
    }
}
