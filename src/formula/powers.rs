//! Checks `%` and `^`.

use super::checker::TypeChecker;
use super::graph::{Binary, Id};
use super::tree::Checked;
use crate::text::mistake;

impl TypeChecker<'_> {
    /// Each is a node, and what it counts in each unit.
    pub(super) fn power(&mut self, base: (Id, i32), exponent: (Id, i32)) -> Checked<(Id, i32)> {
        let ((base, unit), [lowest, highest]) = (base, self.ends(exponent.0));
        if exponent.1 != 1 || lowest < 0 {
            return self.refuse(mistake!(
                BadValue,
                "a power must be a whole number, and 0 or more",
                "keep it there, as in `2 ^ max(n, 0)`"
            ));
        }
        let mut exponent = exponent.0;
        if unit > 1 {
            let whole = self.unit(Binary::Pow.apply(unit.into(), highest))?;
            let (highest, unit) = (self.constant(highest)?, self.constant(unit)?);
            let spare = self.binary(Binary::Sub, highest, exponent)?;
            let (parts, scale) =
                (self.binary(Binary::Pow, base, exponent)?, self.binary(Binary::Pow, unit, spare)?);
            return Ok((self.binary(Binary::Mul, parts, scale)?, whole));
        }
        // The powers of 1, 0 and -1 repeat, and no other number has more than 30 that fit.
        if highest > 2 && self.ends(base).iter().all(|end| end.abs() <= 1) {
            let (odd, two) = (self.by(Binary::Rem, exponent, 2)?, self.constant(2)?);
            let alike = self.binary(Binary::Sub, two, odd)?;
            exponent = self.binary(Binary::Min, exponent, alike)?;
        }
        Ok((self.binary(Binary::Pow, base, exponent)?, 1))
    }
}

/// Values of `a ^ b` among which are the least and the most.
pub(super) fn extreme_powers([a0, a1]: [i64; 2], [b0, b1]: [i64; 2]) -> Vec<i64> {
    let exponents = [b0, (b0 + 1).min(b1), (b1 - 1).max(b0), b1];
    [a0, 0.clamp(a0, a1), a1].map(|a| exponents.map(|b| Binary::Pow.apply(a, b))).concat()
}
