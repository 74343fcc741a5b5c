//! The lines in which a trace tells a trial, and the facts that best play is told by.

use std::sync::Arc;

use super::recorder::with;
use super::{Flag, Num, Op, Ref, Span};
use crate::text::{Label, Noun, Phrase, Piece, Wording};

/// An English text and a Russian one, whose `{}` are filled in turn with anything that is a [`Word`].
macro_rules! words {
    ($english:literal, $russian:literal $(, $word:expr)* $(,)?) => {{
        // So that the compiler counts the gaps of each.
        _ = || [format!($english $(, stringify!($word))*), format!($russian $(, stringify!($word))*)];
        $crate::program::Word::Filled(
            $crate::text::Label::new($english, $russian),
            vec![$($crate::program::Word::from($word)),*],
        )
    }};
}
pub(crate) use words;

/// Adds a line, which is one [`Word`] or is made as by [`words!`], to the story of the trials that
/// get here. Its arguments are worked out only for a trace.
macro_rules! tell {
    ($english:literal, $russian:literal $(, $word:expr)* $(,)?) => {
        $crate::program::tell!($crate::program::words!($english, $russian $(, $word)*))
    };
    ($english:literal $(,)?) => {
        compile_error!("a line needs its Russian too")
    };
    ($word:expr $(,)?) => {
        if $crate::program::is_telling() {
            $crate::program::record_line(None, vec![$crate::program::Word::from($word)]);
        }
    };
}
pub(crate) use tell;

/// As [`tell!`], for the words of one fact of a [`super::Script::situation`]. It starts with a [`Topic`].
macro_rules! fact {
    ($topic:expr, $($word:expr),+ $(,)?) => {
        $crate::program::record_line(Some($topic), vec![$($crate::program::Word::from($word)),+])
    };
}
pub(crate) use fact;

/// What a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topic {
    /// Its column in `policy.csv`.
    pub name: &'static str,
    pub label: Label,
}

#[derive(Clone, Debug)]
pub enum Word {
    /// Marks and spaces, which are the same in every language.
    Text(String),
    /// See [`words!`].
    Filled(Label, Vec<Word>),
    /// A number, and what it counts.
    Counted(Num, Noun),
    /// Words that a report can translate.
    Phrase(Phrase),
    Number(Num),
    /// A count of halves, shown as `3.5`.
    Halves(Num),
    /// The same for any number of parts to one.
    Parts(Num, i32),
    /// The phrase at this index.
    OneOf(Num, Vec<Phrase>),
    /// A part of a sum and its label, shown as ` + 2 all-out`, or not at all if it is 0.
    Term(Num, Phrase),
    /// These words, if the flag holds.
    If(Flag, Vec<Word>),
    /// The faces of the latest roll.
    Faces,
}

impl Word {
    pub fn term(amount: impl Into<Num>, label: impl Into<Phrase>) -> Self {
        Self::Term(amount.into(), label.into())
    }

    pub fn either(condition: Flag, yes: impl Into<Phrase>, no: impl Into<Phrase>) -> Self {
        Self::OneOf(condition.count(), vec![no.into(), yes.into()])
    }

    fn operands(&self, found: &mut Vec<Ref>) {
        match self {
            Self::Text(_) | Self::Phrase(_) | Self::Faces => {}
            Self::Number(n)
            | Self::Halves(n)
            | Self::Parts(n, _)
            | Self::Counted(n, _)
            | Self::OneOf(n, _)
            | Self::Term(n, _) => found.push(n.0),
            Self::Filled(_, words) => words.iter().for_each(|word| word.operands(found)),
            Self::If(flag, words) => {
                found.push(flag.0);
                words.iter().for_each(|word| word.operands(found));
            }
        }
    }

    fn render(&self, values: &mut dyn Iterator<Item = i32>, faces: &Wording) -> Phrase {
        let mut next = || values.next().expect("each operand has a value");
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Phrase(phrase) => phrase.clone(),
            Self::Faces => faces.clone().into(),
            Self::Filled(texts, words) => {
                let parts: Vec<_> = words.iter().map(|word| word.render(values, faces)).collect();
                let filled = |text: &str| {
                    let parts = parts.iter().cloned().chain([Phrase::default()]);
                    text.split("{}")
                        .zip(parts)
                        .fold(Phrase::default(), |all, (text, part)| all.then(text).then(part))
                };
                Phrase(vec![Piece::Both(filled(texts.english), filled(texts.russian))])
            }
            Self::Counted(_, noun) => {
                let count = next();
                Phrase::from(count).then(" ").then(noun.after(count.unsigned_abs().into()))
            }
            Self::Number(_) => next().into(),
            Self::Halves(_) => Phrase(vec![Piece::Number { amount: next(), per_unit: 2 }]),
            &Self::Parts(_, per_unit) => Phrase(vec![Piece::Number { amount: next(), per_unit }]),
            Self::OneOf(_, phrases) => phrases.get(next() as usize).cloned().unwrap_or_default(),
            Self::Term(_, label) => match next() {
                0 => Phrase::default(),
                amount => {
                    let sign = Phrase::from(if amount > 0 { " + " } else { " - " });
                    sign.then(amount.abs()).then(" ").then(label.clone())
                }
            },
            Self::If(_, words) => {
                let shown = next() != 0;
                let pieces = words.iter().flat_map(|word| word.render(values, faces).0).collect();
                if shown { Phrase(pieces) } else { Phrase::default() }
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

impl From<Wording> for Word {
    fn from(wording: Wording) -> Self {
        Self::Phrase(wording.into())
    }
}

impl From<Phrase> for Word {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl From<Label> for Word {
    fn from(label: Label) -> Self {
        Self::Phrase(label.into())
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
pub struct Line {
    pub topic: Option<Topic>,
    words: Word,
}

impl Line {
    /// The text, given the values of the node's arguments after `live`.
    pub fn render(&self, mut values: impl Iterator<Item = i32>, faces: &Wording) -> Phrase {
        self.words.render(&mut values, faces)
    }
}

/// What [`tell!`] calls.
#[inline(never)]
pub fn is_telling() -> bool {
    with(|recorder| recorder.telling)
}

#[inline(never)]
pub fn record_line(topic: Option<Topic>, words: Vec<Word>) {
    let words = Word::from(words);
    with(|recorder| {
        let mut args = vec![recorder.guard()];
        words.operands(&mut args);
        recorder.push(Op::Tell(Arc::new(Line { topic, words })), &args, Span::of(0));
    });
}
