//! Arithmetic that gives the same bits on every system, as the C library's does not.

/// The length of the vector `(a, b)`. A square root is rounded alike everywhere.
pub fn hypot(a: f64, b: f64) -> f64 {
    (a * a + b * b).sqrt()
}

/// Without the last 16 bits, for a value that another crate found with the system's functions.
pub fn settled(value: f64) -> f64 {
    f64::from_bits((value.to_bits() + (1 << 15)) & !0xffff)
}
