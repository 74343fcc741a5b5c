//! The lines in which a trace tells a trial, and the facts that best play is told by.

use super::recorder::with;
use super::{Flag, Num, Op, Ref, Span};
use crate::text::{Argument, Placeholder, Text, text};

/// Adds a line, which is a [`Text`] or is made as by [`text!`], to the story of the trials that
/// get here. Its arguments are worked out only for a trace.
macro_rules! tell {
    ($english:literal $($arguments:tt)*) => {
        $crate::program::tell!($crate::text::text!($english $($arguments)*))
    };
    ($line:expr $(,)?) => {
        if $crate::program::is_telling() {
            $crate::program::record_line(None, $line.into());
        }
    };
}
pub(crate) use tell;

/// Gives one fact of a [`super::Script::situation`].
pub fn fact(topic: Topic, words: impl Into<Text>) {
    record_line(Some(topic), words.into());
}

/// The lines that `body` tells go one level further in.
pub fn indented(body: &mut dyn FnMut()) {
    with(|recorder| recorder.indent += 1);
    body();
    with(|recorder| recorder.indent -= 1);
}

/// The heading is told only in the trials where `body` tells something.
pub fn under_heading(heading: &dyn Fn() -> Text, body: &mut dyn FnMut()) {
    if !is_telling() {
        return body();
    }
    record(None, LineRole::Opens, heading());
    body();
    record(None, LineRole::Closes, Text::EMPTY);
}

/// What a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topic {
    /// Its column in `policy.csv`.
    pub name: &'static str,
    pub label: &'static Text,
}

/// Words that depend on the trial.
impl Text {
    /// The faces of the latest roll.
    pub const FACES: Self = Self::Gap(Placeholder::Faces);

    /// A count of so many parts to one, shown as `3.5`.
    pub fn parts(amount: Num, per_unit: i32) -> Self {
        match amount.0 {
            Ref::Node(node) => Self::Gap(Placeholder::Number { node, per_unit }),
            Ref::Const(amount) => Self::Number { amount: amount.into(), per_unit },
        }
    }

    pub fn halves(amount: Num) -> Self {
        Self::parts(amount, 2)
    }

    pub fn one_of(index: Num, texts: Vec<Self>) -> Self {
        match index.0 {
            Ref::Node(node) => Self::Gap(Placeholder::OneOf(node, texts)),
            Ref::Const(index) => texts.into_iter().nth(index as usize).unwrap_or_default(),
        }
    }

    pub fn either(condition: Flag, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        Self::one_of(condition.count(), vec![no.into(), yes.into()])
    }

    pub fn when(condition: Flag, words: impl Into<Self>) -> Self {
        Self::either(condition, words, Self::EMPTY)
    }

    /// A part of a sum and its label, shown as ` + 2 all-out`, or not at all if it is 0.
    pub fn term(amount: impl Into<Num>, label: impl Into<Self>) -> Self {
        if !is_telling() {
            return Self::EMPTY;
        }
        let (amount, label) = (amount.into(), label.into());
        let (sign, size) = (Self::either(amount.gt(0), "+", "-"), amount.max(-amount));
        Self::when(!amount.is(0), text!(" {sign} {size} {label}", sign, size, label))
    }

    /// The same words, with the value of each gap's node put in. It asks for every node, chosen
    /// or not, and always in the same order.
    fn settled(&self, value: &mut dyn FnMut(u32) -> i32, faces: &Self) -> Self {
        match self {
            Self::Filled(key, arguments) => {
                let each = arguments.iter().map(|(name, text)| (*name, text.settled(value, faces)));
                Self::Filled(key, each.collect())
            }
            Self::Joined(texts) => {
                let each = texts.iter().map(|text| text.settled(value, faces));
                Self::Joined(each.filter(|text| *text != Self::EMPTY).collect())
            }
            &Self::Gap(Placeholder::Number { node, per_unit }) => {
                Self::Number { amount: value(node).into(), per_unit }
            }
            Self::Gap(Placeholder::OneOf(node, texts)) => {
                let index = value(*node);
                let each: Vec<_> = texts.iter().map(|text| text.settled(value, faces)).collect();
                each.into_iter().nth(index as usize).unwrap_or_default()
            }
            Self::Gap(Placeholder::Faces) => faces.clone(),
            fixed => fixed.clone(),
        }
    }
}

impl Argument for Num {
    fn to_text(&self) -> Text {
        Text::parts(*self, 1)
    }
}

impl From<Num> for Text {
    fn from(number: Num) -> Self {
        number.to_text()
    }
}

#[derive(Debug)]
pub struct Line {
    pub topic: Option<Topic>,
    pub role: LineRole,
    pub indent: usize,
    words: Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineRole {
    Tells,
    /// These two are the ends of what is [`under_heading`].
    Opens,
    Closes,
}

impl Line {
    pub fn is_faces(&self) -> bool {
        self.words == Text::FACES
    }

    /// The text, given the values of the node's arguments after `live`.
    pub fn render(&self, mut values: impl Iterator<Item = i32>, faces: &Text) -> Text {
        self.words.settled(&mut |_| values.next().expect("each operand has a value"), faces)
    }
}

/// What [`tell!`] calls.
#[inline(never)]
pub fn is_telling() -> bool {
    with(|recorder| recorder.telling)
}

#[inline(never)]
pub fn record_line(topic: Option<Topic>, words: Text) {
    record(topic, LineRole::Tells, words);
}

fn record(topic: Option<Topic>, role: LineRole, words: Text) {
    with(|recorder| {
        let mut args = vec![recorder.guard()];
        let mut note = |node| {
            args.push(Ref::Node(node));
            0
        };
        words.settled(&mut note, &Text::EMPTY);
        let line = Line { topic, role, indent: recorder.indent, words };
        recorder.push(Op::Tell(line.into()), &args, Span::of(0));
    });
}
