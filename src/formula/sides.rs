//! Formulas side by side, as in `2d6 vs d12`.

use itertools::Itertools;

use super::Comparison::{Equal, Greater};
use super::checker::{TypeChecker, Typed};
use super::parse::{Parsed, Parser};
use super::tree::{Checked, Form};
use super::{Formula, FormulaGraph, FormulaValue, limits};
use crate::text::{self, mistake};

pub const BESIDE: &[&str] = &[",", "vs", "против"];

impl Parser<'_> {
    /// The last part, or several that are set side by side.
    pub(super) fn sides(&mut self) -> Parsed {
        let start = self.scanner.skip_spaces();
        let mut sides = vec![self.any()?];
        while self.takes_sides && self.depth == 0 && self.scanner.next(BESIDE) {
            sides.push(self.any()?);
        }
        if let Some(extra) = sides.get(limits::BESIDE) {
            let most = limits::BESIDE;
            let mistake =
                mistake!(Limit, "more than {most} formulas are side by side", "list fewer", most);
            return Err(mistake.under(&extra.at));
        }
        Ok(if sides.len() == 1 { sides.remove(0) } else { self.since(start, Form::Sides(sides)) })
    }
}

impl FormulaGraph {
    /// As [`Self::add`], for a formula that may set several side by side. Each comes with its
    /// text, and then come the ways in which two numbers among them can compare.
    pub fn add_sides(
        &mut self,
        formula: &Formula,
        names: &[FormulaValue],
    ) -> Checked<Vec<(String, FormulaValue)>> {
        let (mut checker, mut root) = (TypeChecker::new(self, &formula.text, names), &formula.root);
        if let Form::Let(named, body) = &root.form {
            checker.name_values(named)?;
            root = body;
        }
        let mut sides: Vec<(String, Typed)> = Vec::new();
        for side in root.parts() {
            let written = formula.text[side.at.clone()].split_whitespace().join(" ");
            let mut names = (2..).map(|nth| format!("{written} ({nth})"));
            let is_free = |name: &String| text::find(name, sides.iter().map(|it| &it.0)).is_none();
            let name = Some(written.clone()).filter(is_free).or_else(|| names.find(is_free));
            sides.push((name.expect("some name is free"), checker.plain(side)?));
        }
        let mut numbers = sides.clone();
        numbers.retain(|side| matches!(side.1, Typed::Number(..) | Typed::Fixed(_)));
        for [a, b] in numbers.iter().array_combinations() {
            for (a, comparison, b) in [(a, Greater, b), (b, Greater, a), (a, Equal, b)] {
                let holds = checker.compare(a.1.clone(), comparison, b.1.clone())?;
                sides.push((format!("{} {} {}", a.0, comparison.sign(), b.0), Typed::Truth(holds)));
            }
        }
        Ok(sides.into_iter().map(|(name, typed)| (name, FormulaValue(typed))).collect())
    }
}
