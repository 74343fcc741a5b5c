//! The lines in which a trace tells a trial.

use std::sync::Arc;

use super::recorder::with;
use super::{Flag, Num, Op, Ref, Span};

/// Adds a line, made of anything that is a [`Word`], to the story of the trials that get
/// here. Its arguments are worked out only for a trace.
macro_rules! tell {
    ($($word:expr),+ $(,)?) => {
        if $crate::lanes::is_telling() {
            $crate::lanes::record_line(vec![$($crate::lanes::Word::from($word)),+]);
        }
    };
}
pub(crate) use tell;

#[derive(Clone, Debug)]
pub enum Word {
    Text(String),
    Number(Num),
    /// A count of halves, shown as `3.5`.
    Halves(Num),
    /// The text at this index.
    OneOf(Num, Vec<String>),
    /// A part of a sum and its label, shown as ` + 2 all-out`, or not at all if it is 0.
    Term(Num, String),
    /// These words, if the flag holds.
    If(Flag, Vec<Word>),
    /// The faces of the latest roll.
    Faces,
}

impl Word {
    pub fn term(amount: impl Into<Num>, label: &str) -> Self {
        Self::Term(amount.into(), label.to_owned())
    }

    pub fn either(condition: Flag, yes: &str, no: &str) -> Self {
        Self::OneOf(condition.count(), vec![no.to_owned(), yes.to_owned()])
    }

    fn operands(&self, found: &mut Vec<Ref>) {
        match self {
            Self::Text(_) | Self::Faces => {}
            Self::Number(n) | Self::Halves(n) | Self::OneOf(n, _) | Self::Term(n, _) => {
                found.push(n.0)
            }
            Self::If(flag, words) => {
                found.push(flag.0);
                words.iter().for_each(|word| word.operands(found));
            }
        }
    }

    fn render(&self, values: &mut impl Iterator<Item = i32>, faces: &str) -> String {
        let mut next = || values.next().expect("each operand has a value");
        match self {
            Self::Text(text) => text.clone(),
            Self::Faces => faces.to_owned(),
            Self::Number(_) => next().to_string(),
            Self::Halves(_) => (f64::from(next()) / 2.0).to_string(),
            Self::OneOf(_, texts) => texts.get(next() as usize).cloned().unwrap_or_default(),
            Self::Term(_, label) => match next() {
                0 => String::new(),
                amount => {
                    format!(" {} {} {label}", if amount > 0 { '+' } else { '-' }, amount.abs())
                }
            },
            Self::If(_, words) => {
                let shown = next() != 0;
                let text: String = words.iter().map(|word| word.render(values, faces)).collect();
                if shown { text } else { String::new() }
            }
        }
    }
}

impl From<&str> for Word {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Word {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Num> for Word {
    fn from(number: Num) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Word {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<Vec<Word>> for Word {
    fn from(words: Vec<Word>) -> Self {
        Self::If(Flag::TRUE, words)
    }
}

#[derive(Debug)]
pub struct Line(Word);

impl Line {
    /// The text, given the values of the node's arguments after `live`.
    pub fn render(&self, mut values: impl Iterator<Item = i32>, faces: &str) -> String {
        self.0.render(&mut values, faces)
    }
}

/// What [`tell!`] calls.
#[inline(never)]
pub fn is_telling() -> bool {
    with(|recorder| recorder.telling)
}

#[inline(never)]
pub fn record_line(words: Vec<Word>) {
    let line = Word::from(words);
    with(|recorder| {
        let mut args = vec![recorder.guard()];
        line.operands(&mut args);
        recorder.push(Op::Tell(Arc::new(Line(line))), &args, Span::of(0));
    });
}
