//! The body of a fused loop, for any processor whose vectors are one or two blocks of 16 bytes.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::machine::Width;

pub const BLOCK: usize = 16;

/// The comments list the arguments, where their order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorOp {
    Add(Width),
    Sub(Width),
    /// Never of bytes.
    Mul(Width),
    Min(Width),
    Max(Width),
    MaxUnsigned(Width),
    Greater(Width),
    Equal(Width),
    /// A value, which becomes 0 where the second is. The second is not negative.
    Gate(Width),
    /// Of ints, by so many bits.
    ShiftRight(u8),
    And,
    Or,
    /// The second, unless the first.
    AndNot,
    /// The value if not, the value if so, and the flag.
    Blend,
    /// A table, and indices below 16. This and the next two work on each block by itself.
    Shuffle,
    /// Takes lanes from each in turn: those of the low half, or else of the high.
    Interleave {
        of: Width,
        is_high: bool,
    },
    /// The lanes of the first and then of the second, each as the nearest that fits.
    Pack {
        to: Width,
    },
    /// This and the next are only for vectors of two blocks. It swaps the middle two quarters.
    SwapMiddle,
    /// The low block of each, or else the high.
    Blocks {
        is_high: bool,
    },
    /// This and the next two go between ints and 32-bit floats, and round towards 0.
    ToFloat,
    Divide,
    ToInt,
    Copy,
    Store,
}

/// What an address is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// The loop's present lanes, in the machine's columns of this width.
    Lanes(Width),
    Constants,
    /// Room for the loop's own use. A failed check sets some bit of its first vector.
    Spare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub Base, pub u32);

/// An index into [`LoopBody::homes`].
pub type VectorValue = usize;

pub struct VectorStep {
    pub op: VectorOp,
    pub args: SmallVec<[VectorValue; 3]>,
    /// What it makes, or for a store the value that stands for its destination.
    pub result: VectorValue,
}

#[derive(Default)]
pub struct LoopBody {
    pub steps: Vec<VectorStep>,
    /// Where each value lies before the loop body starts, if anywhere.
    pub homes: Vec<Option<Address>>,
}

/// Each fills a vector by being repeated, and they lie end to end.
pub type Constants = IndexSet<[u8; BLOCK], FxBuildHasher>;

impl LoopBody {
    pub fn without_unused(mut self) -> Self {
        let mut used = vec![false; self.homes.len()];
        for step in self.steps.iter().rev() {
            used[step.result] |= step.op == VectorOp::Store;
            if used[step.result] {
                step.args.iter().for_each(|&arg| used[arg] = true);
            }
        }
        self.steps.retain(|step| used[step.result]);
        self
    }
}
