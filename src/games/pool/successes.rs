//! A formula of the user's that counts a pool's successes.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::formula::{
    Formula, FormulaGraph, FormulaMistake, FormulaValue, Glossary, Output, ThrowPlan,
};
use crate::program::{Abort, Num, Span, give_up};
use crate::spec::Field;
use crate::text::{Language, mistake, text};

/// It is first checked for pools of up to this size.
const USUAL_DICE: i32 = 10;
pub const MOST_SUCCESSES: i32 = 100_000;

type CompiledFormula = (ThrowPlan, FormulaValue, Output);

#[derive(Clone, Debug)]
pub struct Successes {
    formula: Formula,
    graph: Arc<FormulaGraph>,
    /// By the most dice, since rules are recorded several times.
    known: Arc<Mutex<FxHashMap<i32, Arc<CompiledFormula>>>>,
}

impl PartialEq for Successes {
    fn eq(&self, other: &Self) -> bool {
        self.formula == other.formula
    }
}

impl Successes {
    pub fn read(field: &Field, glossary: &Glossary) -> Option<Self> {
        if field.is_word("usual") {
            return None;
        }
        let formula = field.formula(glossary.vocabulary(&["dice"], field.spelling()))?;
        let successes =
            Self { formula, graph: glossary.graph.clone().into(), known: Arc::default() };
        field.placed(successes.compiled(USUAL_DICE)).map(|_| successes)
    }

    fn compiled(&self, most_dice: i32) -> Result<Arc<CompiledFormula>, FormulaMistake> {
        let mut known = self.known.lock().expect("compiling doesn't panic");
        if let Some(compiled) = known.get(&most_dice) {
            return Ok(compiled.clone());
        }
        let (mut graph, formula) = (FormulaGraph::clone(&self.graph), &self.formula);
        let dice = graph.input(Span { least: 1, most: most_dice.max(2) }, 1);
        let value = graph.add(formula, &vec![dice.clone(); formula.names.len()])?;
        let output = graph.number(formula, &value)?;
        if output.whole_span().most > MOST_SUCCESSES {
            let most = MOST_SUCCESSES;
            let mistake = mistake!(Limit, "this can come to more than {most} successes", most);
            let mistake = mistake.help(text!("keep it lower with `min`"));
            return Err(FormulaMistake { at: 0..formula.text.len(), mistake });
        }
        let compiled = (graph.plan().expect("its input comes first"), dice, output);
        Ok(known.entry(most_dice).or_insert(compiled.into()).clone())
    }

    /// For a pool of up to so many dice.
    pub fn most(&self, dice: i32) -> i32 {
        self.compiled(dice).map_or(0, |compiled| compiled.2.whole_span().most.max(0))
    }

    pub fn roll(&self, dice: Num) -> Num {
        let Ok(compiled) = self.compiled(dice.span().most) else {
            give_up(Abort::HugeNumbers);
            return Num::ZERO;
        };
        let (plan, input, output) = &*compiled;
        let mut play = plan.play();
        play.supply(input, dice.max(1));
        play.amount(output).rounded_up(1).clamp(0, self.most(dice.span().most))
    }

    /// For a report, under the name of its key.
    pub fn reading(&self, key: &str, language: Language) -> String {
        format!("{key} = {}: {}", self.formula.text.trim(), self.formula.in_words(language))
    }
}
