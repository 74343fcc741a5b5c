//! Fused loops as AVX2 code.

mod assemble;
mod encode;
mod fetch;
mod uses;

use fearless_simd::Level;
use memmap2::{Mmap, MmapMut};

use super::vector::LoopBody;

/// The bytes of a register.
pub const VECTOR: usize = 32;

#[derive(Debug)]
pub struct X86Loops {
    code: Mmap,
    starts: Vec<usize>,
}

impl X86Loops {
    /// With the vectors of spare room that they need.
    pub fn new(bodies: &mut dyn Iterator<Item = LoopBody>, level: Level) -> Option<(Self, usize)> {
        level.as_avx2()?;
        let (mut bytes, mut starts, mut slots) = (Vec::new(), Vec::new(), 1);
        for body in bodies {
            starts.push(bytes.len());
            slots = assemble::assemble(&body, &mut bytes).max(slots);
        }
        let mut map = MmapMut::map_anon(bytes.len()).ok()?;
        map.copy_from_slice(&bytes);
        Some((Self { code: map.make_exec().ok()?, starts }, slots))
    }

    #[inline]
    pub fn entry(&self, place: usize) -> *const u8 {
        self.code[self.starts[place]..].as_ptr()
    }
}
