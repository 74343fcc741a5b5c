//! The small language of `when`, `where` and `expect`, once its names are resolved to `N`.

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
