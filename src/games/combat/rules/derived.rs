//! Stats that are written as formulas, such as `hp = "2d8 + 2"` or `hp = "3 + violence"`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Draft;
use crate::formula::{Formula, FormulaMistake, FormulaValue, Output, ThrowPlan};
use crate::program::{Num, Span, tell};
use crate::spec::{Drawn, Field};
use crate::text::{Text, mistake, text};

/// One of a group's stats, as it was read.
pub struct StatKey<'a, 'b> {
    pub name: &'b str,
    /// Its field, if [`Derived::is_formula`] and so nothing has read it yet.
    pub formula: Option<Field<'a>>,
    /// A formula that falls below this stops there, and one that could pass it is refused.
    pub allowed: RangeInclusive<i32>,
    /// For a formula, this is set to the range that it can come to.
    pub drawn: &'b mut Drawn,
}

/// A group's formulas, each after those that it reads. A stat is an index among the keys given.
#[derive(Clone, Debug, Default)]
pub struct Derived(Vec<Arc<Working>>);

#[derive(Debug)]
struct Working {
    stat: usize,
    name: String,
    plan: ThrowPlan,
    inputs: Vec<(usize, FormulaValue)>,
    output: Output,
    least: i32,
}

impl Derived {
    /// It is text that is neither a number nor a range.
    pub fn is_formula(field: &Field) -> bool {
        field.is_text() && !field.is_numeric()
    }

    pub fn read(draft: &Draft, keys: &mut [StatKey]) -> Self {
        let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
        let vocabulary = draft.symbols.vocabulary(&names);
        let formulas: Vec<_> =
            keys.iter().map(|key| key.formula.as_ref()?.formula(vocabulary)).collect();
        let mut waiting: Vec<usize> =
            (0..keys.len()).filter(|&at| formulas[at].is_some()).collect();
        let reads = |stat: usize| formulas[stat].iter().flat_map(|formula| &formula.names);
        let mut derived = Self::default();
        while let Some(at) =
            waiting.iter().position(|&stat| !reads(stat).any(|it| waiting.contains(it)))
        {
            let stat = waiting.remove(at);
            let (formula, field) = (formulas[stat].as_ref(), keys[stat].formula.clone());
            let (formula, field) = formula.zip(field).expect("only a formula waits");
            let working = field.placed(check(draft, stat, formula, keys));
            derived.0.extend(working.flatten().map(Arc::new));
        }
        if let Some(&first) = waiting.first() {
            let next = |&stat: &usize| reads(stat).copied().find(|other| waiting.contains(other));
            // So many steps from any of them end inside a circle.
            let mut path = std::iter::successors(Some(first), next).skip(waiting.len());
            let start = path.next().expect("each waits for another");
            let others = path.take_while(|&stat| stat != start);
            let circle: Vec<&str> =
                [start].into_iter().chain(others).chain([start]).map(|at| names[at]).collect();
            let cause =
                text!("these stats are defined in a circle: {circle}", circle = circle.join(" → "));
            let field = keys[start].formula.as_ref().expect("only a formula waits");
            field.error(cause, text!("give one of them a number"));
        }
        derived
    }

    /// It is worked out, and must not be drawn.
    pub fn has(&self, stat: usize) -> bool {
        self.0.iter().any(|working| working.stat == stat)
    }

    /// For one creature, once its other stats are drawn.
    pub fn work_out(
        &self,
        whose: &dyn Fn() -> Text,
        get: &dyn Fn(usize) -> Num,
        set: &dyn Fn(usize, Num),
    ) {
        for Working { stat, name, plan, inputs, output, least } in self.0.iter().map(Arc::as_ref) {
            let mut play = plan.play();
            inputs.iter().for_each(|(stat, input)| play.supply(input, get(*stat)));
            let value = play.amount(output).rounded_up(1).clamp(*least, output.whole_span().most);
            tell!("  {whose}: {name} = {value}", whose = whose(), name = Text::name(name), value);
            set(*stat, value);
        }
    }
}

/// Gives nothing for a formula that always comes to the same.
fn check(
    draft: &Draft,
    stat: usize,
    formula: &Formula,
    keys: &mut [StatKey],
) -> Result<Option<Working>, FormulaMistake> {
    let (mut graph, mut inputs, mut values) =
        (draft.symbols.glossary.graph.clone(), Vec::new(), Vec::new());
    for &read in &formula.names {
        let (least, most) = keys[read].drawn.ends();
        let value = if least == most { least.into() } else { graph.input(Span { least, most }, 1) };
        inputs.extend((least < most).then(|| (read, value.clone())));
        values.push(value);
    }
    let value = graph.add(formula, &values)?;
    let output = graph.number(formula, &value)?;
    let (span, (floor, top)) = (output.whole_span(), keys[stat].allowed.clone().into_inner());
    // With a parameter at the bottom of its range, the formula might never come to enough.
    let is_open = formula.names.iter().any(|&read| matches!(keys[read].drawn, Drawn::Parameter(_)));
    let key = &mut keys[stat];
    if span.most > top || span.most < floor || is_open && span.least < floor {
        let mistake = mistake!(
            BadValue,
            "this can come to {most}, but `{key}` must be from {floor} to {top}",
            "keep it there with `min` or `max`",
            most = span.most,
            key = key.name,
            floor,
            top
        );
        return Err(FormulaMistake { at: 0..formula.text.len(), mistake });
    }
    let (least, name) = (span.least.max(floor), key.name.to_owned());
    *key.drawn = Drawn::Range(least, span.most);
    let plan = graph.plan().expect("its inputs come first");
    Ok((least < span.most).then_some(Working { stat, name, plan, inputs, output, least }))
}
