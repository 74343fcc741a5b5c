//! A condition on results or on swept keys, seen as the comparisons that it joins.

use super::intervals::{self, point};
use super::tree::{Checked, Expr, Form, FormulaMistake, Sign};
use super::{Comparison, Formula, Vocabulary};
use crate::stats::Interval;
use crate::text::{self, Code, Spelling, mistake, text};

/// What a bare value is compared with.
static ZERO: Expr = Expr { form: Form::Number(0.0), at: 0..0 };

/// A formula without dice, with what each of its names stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition<N> {
    pub formula: Formula,
    /// In the order written.
    pub names: Vec<N>,
}

/// Whether a condition may compare names with quoted words, as `where` may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoted {
    Allowed,
    Refused,
}

/// One comparison of a condition.
pub struct Relation<'a, N> {
    pub sides: [Operand<'a, N>; 2],
    pub comparison: Comparison,
    /// It is a value alone, which holds unless it is zero.
    pub is_bare: bool,
}

/// One side of a comparison.
pub struct Operand<'a, N> {
    expr: &'a Expr,
    condition: &'a Condition<N>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    /// It has one part.
    Not,
    All,
    Any,
}

impl<N: Clone> Condition<N> {
    /// Each name in `text` is one of `names`, in any spelling.
    pub fn parse(
        text: &str,
        names: &[(impl AsRef<str>, N)],
        words: Quoted,
        spelling: Spelling,
    ) -> Checked<Self> {
        let explained = |placed: FormulaMistake| match (
            words,
            placed.mistake.code,
            names.is_empty(),
        ) {
            (Quoted::Allowed, Code::UnknownName, true) => {
                let neither =
                    text!("`where` sees only swept keys and `variant`, and this spec has neither");
                placed.mistake.help(neither).under(&placed.at)
            }
            (Quoted::Allowed, Code::UnknownName, false) => {
                let quote = text!(
                    "`where` sees only swept keys and `variant`; if it is a value, put it in quotes: '{word}'",
                    word = text[placed.at.clone()]
                );
                placed.mistake.also(quote).under(&placed.at)
            }
            _ => placed,
        };
        let condition = Self::without_dice(text, names, spelling).map_err(explained)?;
        for side in condition.relations().into_iter().flat_map(|relation| relation.sides) {
            if words == Quoted::Refused || side.word().is_none() {
                check_words(side.expr)?;
                check_divisors(side.expr)?;
            }
        }
        Ok(condition)
    }

    pub(super) fn without_dice(
        text: &str,
        names: &[(impl AsRef<str>, N)],
        spelling: Spelling,
    ) -> Checked<Self> {
        let known: Vec<&str> = names.iter().map(|(name, _)| name.as_ref()).collect();
        let formula = Formula::parse(text, Vocabulary::plain(&known, spelling))?;
        formula.check_as_plain_condition(known.first().unwrap_or(&"x"))?;
        let names = formula.names.iter().map(|&at| names[at].1.clone()).collect();
        Ok(Self { formula, names })
    }
}

impl Formula {
    /// Refuses dice, and a number or a word alone. `example` is a name, for the hint.
    pub fn check_as_plain_condition(&self, example: &str) -> Checked<()> {
        let has_dice = |form: &Form| match form {
            Form::Call(function, _) => !function.is_arithmetic(),
            Form::Phrase { throws, .. } => *throws,
            _ => {
                matches!(form, Form::Dice(..) | Form::Group(..) | Form::Draw(..) | Form::Symbol(..))
            }
        };
        let (mistake, at) = match (self.root.find(&has_dice), &self.root) {
            (Some(Expr { form: Form::Symbol(..), at }), _) => {
                (mistake!(UnknownName, "unknown name `{text}`", text = self.text[at.clone()]), at)
            }
            (Some(dice), _) => {
                (mistake!(BadValue, "dice can't be thrown in this condition"), &dice.at)
            }
            (None, Expr { form: Form::Number(_) | Form::Word(_), at }) => {
                (mistake!(Syntax, "the condition ends where it needs a comparison"), at)
            }
            (None, _) => return Ok(()),
        };
        Err(mistake
            .help(text!("compare names and numbers, as in `{example} <= 1`", example))
            .under(at))
    }
}

impl<N> Condition<N> {
    /// Makes something of each comparison, in the order written, and joins those as they are joined.
    pub fn fold<'a, T>(
        &'a self,
        each: &mut dyn FnMut(Relation<'a, N>) -> T,
        join: &dyn Fn(Joint, Vec<T>) -> T,
    ) -> T {
        self.fold_part(&self.formula.root, each, join)
    }

    fn fold_part<'a, T>(
        &'a self,
        expr: &'a Expr,
        each: &mut dyn FnMut(Relation<'a, N>) -> T,
        join: &dyn Fn(Joint, Vec<T>) -> T,
    ) -> T {
        let sides = |pair: [&'a Expr; 2]| pair.map(|expr| Operand { expr, condition: self });
        let joint = match &expr.form {
            Form::Not(_) => Joint::Not,
            Form::All(_) => Joint::All,
            Form::Any(_) => Joint::Any,
            Form::Compare(_, rest) => {
                let chain =
                    expr.parts().into_iter().zip(rest).map(|(left, (comparison, right))| {
                        each(Relation {
                            sides: sides([left, right]),
                            comparison: *comparison,
                            is_bare: false,
                        })
                    });
                let mut chain: Vec<T> = chain.collect();
                return if chain.len() == 1 { chain.remove(0) } else { join(Joint::All, chain) };
            }
            form => {
                let is_bare = matches!(form, Form::Name(_));
                return each(Relation {
                    sides: sides([expr, &ZERO]),
                    comparison: Comparison::Unequal,
                    is_bare,
                });
            }
        };
        join(joint, expr.parts().into_iter().map(|part| self.fold_part(part, each, join)).collect())
    }

    /// In the order written.
    pub fn relations(&self) -> Vec<Relation<'_, N>> {
        self.fold(&mut |relation| vec![relation], &|_, parts| parts.into_iter().flatten().collect())
    }

    /// Whether it holds, given whether each of its comparisons does.
    pub fn judge(&self, holds: &mut dyn FnMut(Relation<N>) -> bool) -> bool {
        self.fold(holds, &|joint, parts| match joint {
            Joint::Not => !parts[0],
            Joint::All => !parts.contains(&false),
            Joint::Any => parts.contains(&true),
        })
    }

    /// Whether it holds, given the value of each of its names.
    pub fn holds(&self, value: &dyn Fn(&N) -> f64) -> bool {
        self.judge(&mut |Relation { sides, comparison, .. }| {
            let [left, right] =
                sides.map(|side| side.number(&|name| Some(value(name))).unwrap_or(f64::NAN));
            comparison.holds(left, right)
        })
    }
}

impl<'a, N> Relation<'a, N> {
    /// If it compares a name alone with what `other` finds on its other side.
    pub fn name_against<T>(&self, other: fn(&Operand<'a, N>) -> Option<T>) -> Option<(&'a N, T)> {
        let [left, right] = &self.sides;
        left.name().zip(other(right)).or_else(|| right.name().zip(other(left)))
    }
}

impl<'a, N> Operand<'a, N> {
    pub fn text(&self) -> &'a str {
        &self.condition.formula.text[self.expr.at.clone()]
    }

    /// If it is a name alone.
    pub fn name(&self) -> Option<&'a N> {
        if let Form::Name(at) = self.expr.form { Some(&self.condition.names[at]) } else { None }
    }

    /// If it is a quoted word alone.
    pub fn word(&self) -> Option<&'a str> {
        if let Form::Word(word) = &self.expr.form { Some(word) } else { None }
    }

    /// If it is a number, or arithmetic on numbers. `true` and `false` are 1 and 0.
    pub fn constant(&self) -> Option<f64> {
        self.number(&|_| None)
    }

    /// It is arithmetic on names.
    pub fn is_worked(&self) -> bool {
        self.name().is_none() && self.names().next().is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a N> {
        let is_read = |&at: &usize| self.expr.find(&|form| *form == Form::Name(at)).is_some();
        (0..self.condition.names.len()).filter(is_read).map(|at| &self.condition.names[at])
    }

    /// All that it can be, given that of each name. None if it has no value.
    pub fn interval(&self, of: &dyn Fn(&N) -> Option<Interval>) -> Option<Interval> {
        match self.name() {
            Some(name) => of(name),
            None => intervals::evaluate(self.expr, &|at| of(&self.condition.names[at])),
        }
    }

    /// As [`Self::interval`], for names that are known exactly.
    pub fn number(&self, of: &dyn Fn(&N) -> Option<f64>) -> Option<f64> {
        let value = self.interval(&|name| of(name).map(point))?.value;
        // Else 0.1 + 0.2 would not be 0.3.
        let is_tidied = !self.expr.parts().is_empty() && value.abs() < 1e3;
        Some(if is_tidied { (value * 1e12).round() / 1e12 } else { value })
    }
}

/// A quoted word where only numbers are compared.
pub(super) fn check_words(expr: &Expr) -> Checked<()> {
    match expr.find(&|form| matches!(form, Form::Word(word) if text::number(word).is_err())) {
        Some(Expr { form: Form::Word(word), at }) => Err(mistake!(
            BadValue,
            "\"{word}\" is not a number",
            "only names and numbers can be compared here, without quotes",
            word
        )
        .under(at)),
        _ => Ok(()),
    }
}

fn check_divisors(expr: &Expr) -> Checked<()> {
    let is_zero = |(sign, part): &(Sign, Expr)| {
        matches!(sign, Sign::Over | Sign::Remainder) && part.form == ZERO.form
    };
    match expr.find(&|form| matches!(form, Form::Arithmetic(_, rest) if rest.iter().any(is_zero))) {
        Some(part) => {
            Err(mistake!(BadValue, "this divides by zero", "divide by something else")
                .under(&part.at))
        }
        None => Ok(()),
    }
}
