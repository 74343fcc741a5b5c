//! A condition on results or on swept keys, taken apart into the comparisons that it joins.

use super::tree::{Expr, Form, Slip};
use super::{Comparison, Dialect, Formula, Vocabulary, Worked};
use crate::stats::Interval;
use crate::text::{self, Code, Spelling, Text, mistake, text};

const SIGHT: Text = text!("`where` sees only swept keys and `variant`");

#[derive(Clone, Debug, PartialEq)]
pub enum Condition<N> {
    Compare(Term<N>, Comparison, Term<N>),
    /// A bare name: true unless it is zero.
    Is(N),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term<N> {
    Name(N),
    /// `true` and `false` are 1 and 0.
    Number(f64),
    /// A quoted word. Only `where` has names that hold words.
    Word(String),
    Worked(Worked<N>),
}

/// Whether a condition may compare names with quoted words, as `where` may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoted {
    Allowed,
    Refused,
}

/// Parses a condition without dice, and gives what each of its names stands for.
pub(super) fn without_dice<N: Clone>(
    text: &str,
    names: &[(impl AsRef<str>, N)],
    spelling: Spelling,
) -> Result<(Formula, Vec<N>), Slip> {
    let known: Vec<&str> = names.iter().map(|(name, _)| name.as_ref()).collect();
    let formula =
        Formula::parse(text, Vocabulary { names: &known, spelling, dialect: Dialect::Strict })?;
    formula.check_condition(known.first().unwrap_or(&"x"))?;
    let meanings = formula.names.iter().map(|&at| names[at].1.clone()).collect();
    Ok((formula, meanings))
}

impl Formula {
    fn check_condition(&self, example: &str) -> Result<(), Slip> {
        let has_dice = |form: &Form| match form {
            Form::Call(function, _) => !function.is_arithmetic(),
            _ => matches!(form, Form::Dice(..) | Form::Group(..) | Form::Symbol(..)),
        };
        let remedy = text!("compare names and numbers, as in `{example} <= 1`", example);
        match self.root.find(&has_dice) {
            Some(Expr { form: Form::Symbol(..), at }) => {
                Err(mistake!(UnknownName, "unknown name `{text}`", text = &self.text[at.clone()])
                    .help(remedy)
                    .under(at))
            }
            Some(dice) => Err(mistake!(BadValue, "dice can't be thrown in this condition")
                .help(remedy)
                .under(&dice.at)),
            None if matches!(self.root.form, Form::Number(_) | Form::Word(_)) => {
                Err(mistake!(Syntax, "the condition ends where it needs a comparison")
                    .help(remedy)
                    .under(&self.root.at))
            }
            None => Ok(()),
        }
    }
}

/// Parses `text`, in which each name is one of `names` in any spelling.
pub fn parse<N: Clone>(
    text: &str,
    names: &[(impl AsRef<str>, N)],
    words: Quoted,
    spelling: Spelling,
) -> Result<Condition<N>, Slip> {
    let explained = |slip: Slip| match words {
        Quoted::Allowed if slip.mistake.code == Code::UnknownName => {
            let sight = SIGHT;
            let quote = text!(
                "{sight}; if it is a value, put it in quotes: '{text}'",
                sight,
                text = &text[slip.at.clone()]
            );
            let neither = text!("{sight}, and this spec has neither", sight);
            let mistake = if names.is_empty() {
                slip.mistake.help(neither)
            } else {
                slip.mistake.also(quote)
            };
            Slip { mistake, ..slip }
        }
        _ => slip,
    };
    let (formula, names) = without_dice(text, names, spelling).map_err(explained)?;
    Splitter { text, names: &names, words }.condition(&formula.root)
}

struct Splitter<'a, N> {
    text: &'a str,
    names: &'a [N],
    words: Quoted,
}

impl<N: Clone> Splitter<'_, N> {
    fn condition(&self, expr: &Expr) -> Result<Condition<N>, Slip> {
        let each = |parts: &[Expr]| {
            parts.iter().map(|part| self.condition(part)).collect::<Result<_, _>>()
        };
        Ok(match &expr.form {
            Form::Name(at) => Condition::Is(self.names[*at].clone()),
            Form::Not(inner) => Condition::Not(self.condition(inner)?.into()),
            Form::All(parts) => Condition::All(each(parts)?),
            Form::Any(parts) => Condition::Any(each(parts)?),
            Form::Compare(first, rest) => {
                let (mut left, mut parts) = (self.term(first)?, Vec::new());
                for (comparison, right) in rest {
                    let right = self.term(right)?;
                    parts.push(Condition::Compare(
                        std::mem::replace(&mut left, right.clone()),
                        *comparison,
                        right,
                    ));
                }
                if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) }
            }
            _ => Condition::Compare(self.term(expr)?, Comparison::Unequal, Term::Number(0.0)),
        })
    }

    fn term(&self, expr: &Expr) -> Result<Term<N>, Slip> {
        Ok(match &expr.form {
            Form::Name(at) => Term::Name(self.names[*at].clone()),
            Form::Number(number) => Term::Number(*number),
            Form::Word(word) if self.words == Quoted::Allowed => Term::Word(word.clone()),
            _ => Worked::term(expr, self.text, self.names)?,
        })
    }
}

/// A quoted word where only numbers are compared.
pub(super) fn check_words(expr: &Expr) -> Result<(), Slip> {
    let Some(Expr { form: Form::Word(word), at }) =
        expr.find(&|form| matches!(form, Form::Word(word) if text::number(word).is_err()))
    else {
        return Ok(());
    };
    Err(mistake!(
        BadValue,
        "\"{word}\" is not a number",
        "only names and numbers can be compared here, without quotes",
        word
    )
    .under(at))
}

impl<N> Term<N> {
    pub fn names(&self) -> &[N] {
        match self {
            Self::Name(name) => std::slice::from_ref(name),
            Self::Worked(worked) => &worked.names,
            _ => &[],
        }
    }

    /// All that it can be, given that of each name. None if it has no value.
    pub fn interval(&self, of: &dyn Fn(&N) -> Option<Interval>) -> Option<Interval> {
        match self {
            Self::Name(name) => of(name),
            Self::Number(number) => Some(super::worked::point(*number)),
            Self::Word(_) => None,
            Self::Worked(worked) => worked.interval(of),
        }
    }

    /// As [`Self::interval`], for names that are known exactly.
    pub fn number(&self, of: &dyn Fn(&N) -> Option<f64>) -> Option<f64> {
        let value = self.interval(&|name| of(name).map(super::worked::point))?.value;
        // Else 0.1 + 0.2 would not be 0.3.
        let is_tidied = matches!(self, Self::Worked(_)) && value.abs() < 1e3;
        Some(if is_tidied { (value * 1e12).round() / 1e12 } else { value })
    }
}

/// Whether `condition` holds, given the value of each of its names.
pub fn holds<N: Clone>(condition: &Condition<N>, value: &dyn Fn(&N) -> f64) -> bool {
    let number = |term: &Term<N>| term.number(&|name| Some(value(name))).unwrap_or(f64::NAN);
    judge(condition, &|left, comparison, right| comparison.holds(number(left), number(right)))
}

/// Whether `condition` holds, given whether each comparison in it does.
pub fn judge<N: Clone>(
    condition: &Condition<N>,
    compare: &impl Fn(&Term<N>, Comparison, &Term<N>) -> bool,
) -> bool {
    match condition {
        Condition::Compare(left, comparison, right) => compare(left, *comparison, right),
        Condition::Is(name) => {
            compare(&Term::Name(name.clone()), Comparison::Unequal, &Term::Number(0.0))
        }
        Condition::Not(inner) => !judge(inner, compare),
        Condition::All(parts) => parts.iter().all(|part| judge(part, compare)),
        Condition::Any(parts) => parts.iter().any(|part| judge(part, compare)),
    }
}
