//! Numbers and flags that have a value for each trial.

use std::iter::Sum;
use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, Div, Mul, Neg, Not, Sub};

use super::node::{FALSE, TRUE};
use super::recorder::with;
use super::{Op, Ref, Span};

/// A whole number. It never wraps.
#[derive(Clone, Copy, Debug)]
pub struct Num(pub(super) Ref);

#[derive(Clone, Copy, Debug)]
pub struct Flag(pub(super) Ref);

/// A [`Num`] or a [`Flag`].
pub trait Value: Copy {
    fn operand(self) -> Ref;
    fn of(operand: Ref) -> Self;
}

impl Value for Num {
    #[inline]
    fn operand(self) -> Ref {
        self.0
    }

    #[inline]
    fn of(operand: Ref) -> Self {
        Self(operand)
    }
}

impl Value for Flag {
    #[inline]
    fn operand(self) -> Ref {
        self.0
    }

    #[inline]
    fn of(operand: Ref) -> Self {
        Self(operand)
    }
}

#[inline(never)]
fn binary(op: &Op, a: Ref, b: Ref) -> Ref {
    // Most of what a spec doesn't use comes down to these. Small constants can't overflow.
    match (op, a, b) {
        (_, Ref::Const(a @ -30_000..30_000), Ref::Const(b @ -30_000..30_000)) => {
            Ref::Const(op.apply(a, b))
        }
        (Op::And, FALSE, _) | (Op::And, _, FALSE) => FALSE,
        (Op::And, TRUE, other) | (Op::And, other, TRUE) => other,
        (Op::Or | Op::Add, FALSE, other) | (Op::Or | Op::Add, other, FALSE) => other,
        _ => with(|recorder| recorder.binary(op, a, b)),
    }
}

#[inline(never)]
fn select(condition: Ref, yes: Ref, no: Ref) -> Ref {
    match condition {
        TRUE => yes,
        FALSE => no,
        _ => with(|recorder| recorder.select(condition, yes, no)),
    }
}

impl Num {
    pub const ZERO: Self = Self(FALSE);

    #[inline(never)]
    pub fn span(self) -> Span {
        match self.0 {
            Ref::Const(value) => Span::of(value),
            node => with(|recorder| recorder.span(node)),
        }
    }

    /// Its value, if that is the same in every trial.
    pub fn fixed(self) -> Option<i32> {
        self.span().single()
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        Self(binary(&Op::Min, self.0, other.into().0))
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        Self(binary(&Op::Max, self.0, other.into().0))
    }

    pub fn clamp(self, least: impl Into<Self>, most: impl Into<Self>) -> Self {
        self.max(least).min(most)
    }

    /// The same number, which the rules keep within these bounds. That is checked as it runs.
    pub fn within(self, name: &'static str, least: i32, most: i32) -> Self {
        Self(with(|recorder| {
            recorder.bounded(self.0, Span { least, most }, name, recorder.guard())
        }))
    }

    /// The same number, for the inside of a [`super::when`] whose condition keeps it within these
    /// bounds. It costs nothing, and spares what follows from allowing for other values.
    pub fn known_within(self, least: i32, most: i32) -> Self {
        Self(with(|recorder| recorder.narrow(self.0, Span { least, most })))
    }

    /// Divides, rounding up. See [`Div`] for what the two may be.
    pub fn div_ceil(self, divisor: impl Into<Self>) -> Self {
        let divisor = divisor.into().max(1);
        (self + (divisor - 1)) / divisor
    }

    /// Divides any number by one above 0, rounding down.
    pub fn div_floor(self, divisor: impl Into<Self>) -> Self {
        // Below zero, the quotient mirrors that of -1 - self.
        let (is_negative, mirrored) = (self.lt(0), |number: Self| Self::from(-1) - number);
        let quotient = is_negative.select(mirrored(self), self) / divisor;
        is_negative.select(mirrored(quotient), quotient)
    }

    pub fn gt(self, other: impl Into<Self>) -> Flag {
        Flag(binary(&Op::Greater, self.0, other.into().0))
    }

    pub fn lt(self, other: impl Into<Self>) -> Flag {
        other.into().gt(self)
    }

    pub fn ge(self, other: impl Into<Self>) -> Flag {
        let other = other.into();
        match (self.0, other.0) {
            (_, Ref::Const(_)) => self.gt(other - 1),
            (Ref::Const(_), _) => (self + 1).gt(other),
            _ => !self.lt(other),
        }
    }

    pub fn le(self, other: impl Into<Self>) -> Flag {
        other.into().ge(self)
    }

    pub fn is(self, other: impl Into<Self>) -> Flag {
        Flag(binary(&Op::Equal, self.0, other.into().0))
    }

    /// The bits that both have, and in the next those that either has. Neither is negative.
    pub fn common_bits(self, other: impl Into<Self>) -> Self {
        Self(binary(&Op::And, self.0, other.into().0))
    }

    pub fn with_bits(self, other: impl Into<Self>) -> Self {
        Self(binary(&Op::Or, self.0, other.into().0))
    }

    /// This number where `condition` holds, and 0 elsewhere.
    pub fn only_if(self, condition: Flag) -> Self {
        condition.select(self, 0)
    }
}

impl Flag {
    pub const TRUE: Self = Self(TRUE);
    pub const FALSE: Self = Self(FALSE);

    /// False only if it holds in no trial, whatever the dice.
    #[inline]
    pub fn is_possible(self) -> bool {
        self.0 != FALSE
    }

    pub fn select(self, yes: impl Into<Num>, no: impl Into<Num>) -> Num {
        self.either(yes.into(), no.into())
    }

    /// As [`Self::select`], for flags too.
    pub fn either<T: Value>(self, yes: T, no: T) -> T {
        T::of(select(self.0, yes.operand(), no.operand()))
    }

    /// `amount` where it holds, and 0 elsewhere.
    pub fn then(self, amount: impl Into<Num>) -> Num {
        self.select(amount, 0)
    }

    /// 1 where it holds, and 0 elsewhere.
    pub fn count(self) -> Num {
        self.then(1)
    }

    pub fn any(flags: impl IntoIterator<Item = Self>) -> Self {
        flags.into_iter().fold(Self::FALSE, |so_far, flag| so_far | flag)
    }
}

impl From<i32> for Num {
    #[inline]
    fn from(value: i32) -> Self {
        Self(Ref::Const(value))
    }
}

impl From<bool> for Flag {
    #[inline]
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

macro_rules! operator {
    ($type:ident, $trait:ident, $method:ident, $op:ident $(, $assign:ident, $assign_method:ident)?) => {
        impl<T: Into<$type>> $trait<T> for $type {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self(binary(&Op::$op, self.0, other.into().0))
            }
        }
        $(impl<T: Into<$type>> $assign<T> for $type {
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(Num, Add, add, Add, AddAssign, add_assign);
operator!(Num, Sub, sub, Sub);
operator!(Num, Mul, mul, Mul);
operator!(Flag, BitAnd, bitand, And, BitAndAssign, bitand_assign);
operator!(Flag, BitOr, bitor, Or, BitOrAssign, bitor_assign);

/// Rounds down. A negative number counts as 0, and a divisor below 1 as 1.
impl<T: Into<Num>> Div<T> for Num {
    type Output = Self;

    fn div(self, divisor: T) -> Self {
        /// Up to this quotient, comparing beats dividing.
        const SMALL: i32 = 4;
        let (number, divisor) = (self.max(0), divisor.into().max(1));
        let most = number.span().most / divisor.span().least;
        if most <= SMALL && divisor.fixed() != Some(1) && number.fixed().is_none() {
            return (1..=most).map(|times| number.ge(divisor * times).count()).sum();
        }
        Self(binary(&Op::Div, number.0, divisor.0))
    }
}

impl Neg for Num {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Not for Flag {
    type Output = Self;

    fn not(self) -> Self {
        Self(binary(&Op::AndNot, self.0, TRUE))
    }
}

impl Sum for Num {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, |sum, number| sum + number)
    }
}
