//! A condition whose names are resolved to `N`, and how rules record one.

use crate::program::{Flag, Num};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    /// The same comparison with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            same => same,
        }
    }

    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

/// What a name stands for in a trial: `amount / per_unit`.
#[derive(Clone, Copy)]
pub struct Amount {
    pub amount: Num,
    pub per_unit: i32,
}

impl From<Num> for Amount {
    fn from(amount: Num) -> Self {
        Self { amount, per_unit: 1 }
    }
}

impl From<Flag> for Amount {
    fn from(flag: Flag) -> Self {
        flag.count().into()
    }
}

impl<N> Condition<N> {
    /// Whether it holds in each trial, given what its names read there.
    pub fn in_play(&self, read: &impl Fn(&N) -> Amount) -> Flag {
        match self {
            Self::Is(name) => !read(name).amount.is(0),
            Self::Not(inner) => !inner.in_play(read),
            Self::All(parts) => parts.iter().fold(Flag::TRUE, |all, part| all & part.in_play(read)),
            Self::Any(parts) => Flag::any(parts.iter().map(|part| part.in_play(read))),
            Self::Compare(left, comparison, right) => match (left, right) {
                (Term::Name(left), Term::Name(right)) => {
                    let (a, b) = (read(left), read(right));
                    comparison.between(a.amount * b.per_unit, b.amount * a.per_unit)
                }
                (Term::Name(name), Term::Number(number)) => comparison.against(read(name), *number),
                (Term::Number(number), Term::Name(name)) => {
                    comparison.flipped().against(read(name), *number)
                }
                (Term::Number(a), Term::Number(b)) => comparison.holds(a, b).into(),
                (Term::Word(a), Term::Word(b)) => comparison.holds(a, b).into(),
                _ => (*comparison == Comparison::Unequal).into(),
            },
        }
    }

    /// The highest number that `name` is compared with: past it, the name's value changes
    /// nothing. It is infinite if `name` is compared with another name.
    pub fn horizon(&self, name: &N) -> f64
    where
        N: PartialEq,
    {
        match self {
            Self::Is(_) => 0.0,
            Self::Not(inner) => inner.horizon(name),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().map(|part| part.horizon(name)).fold(0.0, f64::max)
            }
            Self::Compare(left, _, right) => match (left, right) {
                (Term::Name(own), Term::Number(n)) | (Term::Number(n), Term::Name(own))
                    if own == name =>
                {
                    *n
                }
                (Term::Name(a), Term::Name(b)) if a == name || b == name => f64::INFINITY,
                _ => 0.0,
            },
        }
    }
}

impl Comparison {
    fn between(self, a: Num, b: Num) -> Flag {
        match self {
            Self::Less => a.lt(b),
            Self::AtMost => a.le(b),
            Self::Equal => a.is(b),
            Self::Unequal => !a.is(b),
            Self::AtLeast => a.ge(b),
            Self::Greater => a.gt(b),
        }
    }

    fn against(self, reading: Amount, number: f64) -> Flag {
        let span = reading.amount.span();
        let (below, above) = (f64::from(span.least) - 1.0, f64::from(span.most) + 1.0);
        let threshold = (number * f64::from(reading.per_unit)).clamp(below, above);
        let whole = match self {
            Self::Less | Self::AtLeast => threshold.ceil(),
            Self::AtMost | Self::Greater => threshold.floor(),
            Self::Equal | Self::Unequal if threshold.fract() == 0.0 => threshold,
            Self::Equal | Self::Unequal => above,
        };
        self.between(reading.amount, (whole as i32).into())
    }
}
