//! Fuses a run of kernels into one loop of code that is made at run time.
//!
//! The interpreter writes every result to memory, and that is what limits it. A fused loop
//! keeps results in registers. It computes the same bits, and docs/speed.md has its gain.
//!
//! [`expand`] spells the kernels out as [`vector`] operations, which know no processor. A target
//! gives the size of its vectors, and turns those into its own code.

mod expand;
mod rows;
#[cfg(test)]
#[path = "../../../tests/internal/units/machine_fused.rs"]
pub(super) mod tests;
mod vector;
mod widths;
mod x86;

pub use x86::Fused;
