//! Plays a roll, and scores each of its results.

use std::sync::Arc;

use super::keys::RESULT;
use crate::formula::{Formula, Output, OutputKind, ThrowPlan};
use crate::program::{Num, Oversize, Rules, Scorecard, Script, Var, is_telling, tell};
use crate::stats::{Meaning, Name, Rank};
use crate::text::{Language, Text, text};

const THE_RESULT: Meaning = Meaning::new(RESULT, &text!("Result")).titled(&text!("Chance"));

#[derive(Clone)]
pub struct Roll {
    /// For the results alone.
    pub plan: ThrowPlan,
    /// For a trace, which tells the values too.
    pub full_plan: ThrowPlan,
    pub values: Vec<RollResult>,
    pub answers: Vec<RollResult>,
    /// Each value and result that is more than a number, with its name.
    pub formulas: Arc<[(String, Formula)]>,
}

#[derive(Clone)]
pub struct RollResult {
    pub name: String,
    pub output: Output,
    pub is_first: bool,
}

impl Rules for Roll {
    fn record(&self, script: &mut Script) {
        let vars: Vec<_> =
            self.answers.iter().map(|_| Var::new("result", i32::MIN..=i32::MAX, 0)).collect();
        script.setup(|| {
            let mut play = if is_telling() { &self.full_plan } else { &self.plan }.play();
            for value in self.values.iter().filter(|_| is_telling()) {
                play.throw(&value.output);
                if value.output.kind != OutputKind::Pool {
                    value.tell(play.amount(&value.output).amount);
                }
            }
            for (answer, var) in self.answers.iter().zip(&vars) {
                let amount = play.amount(&answer.output).amount;
                var.set(amount);
                answer.tell(amount);
            }
        });
        script.finish(|card| {
            self.answers.iter().zip(&vars).for_each(|(answer, var)| answer.score(var.get(), card));
        });
    }

    fn remedy(&self, _: Oversize) -> Option<Text> {
        Some(text!("or throw fewer dice, or read a pool in fewer ways"))
    }

    /// Each metric is about one result, so how the results go together is never needed.
    fn pieces(&self) -> Vec<Box<dyn Rules>> {
        let piece = |answer: &RollResult| -> Box<dyn Rules> {
            let plan = self.plan.only(&[&answer.output]);
            Box::new(Self { plan, answers: vec![answer.clone()], ..self.clone() })
        };
        self.answers.iter().filter(|_| self.answers.len() > 1).map(piece).collect()
    }

    fn readings(&self, language: Language) -> Vec<String> {
        let reading = |(name, formula): &(String, Formula)| {
            let named = if name == RESULT { String::new() } else { format!("{name} = ") };
            let is_value = self.values.iter().any(|value| value.name == *name);
            let say = if is_value { Formula::as_named } else { Formula::in_words };
            format!("{named}{}: {}", formula.text.trim(), say(formula, language))
        };
        self.formulas.iter().map(reading).collect()
    }
}

impl RollResult {
    fn name(&self, word: Option<&str>, is_first: bool) -> Name {
        let rank = if self.is_first && is_first { Rank::Objective } else { Rank::Main };
        match word {
            None if self.name == RESULT => Meaning { rank, ..THE_RESULT }.into(),
            None => Name::custom(&self.name, rank),
            Some(word) => Name::custom(&format!("{}.{word}", self.name), rank),
        }
    }

    fn tell(&self, amount: Num) {
        tell!(
            "{value} = {result}",
            value = Text::name(&self.name),
            result = self.output.shown(amount)
        );
    }

    fn score(&self, amount: Num, card: &mut Scorecard) {
        self.output.score(amount, card, &|word, is_first| self.name(word, is_first));
    }
}
