//! A long run of lines on the heap.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::{cast_slice, cast_slice_mut};

use super::CacheLine;

/// It aligns itself. glibc seldom reuses a large block that it had to align, so with a
/// `Vec<CacheLine>` a sweep would take one more block for each cell.
pub struct Store {
    bytes: Vec<u8>,
    used: Range<usize>,
}

impl Store {
    pub fn zeroed(lines: usize) -> Self {
        let bytes = vec![0u8; (lines + 1) * size_of::<CacheLine>()];
        let start = bytes.as_ptr().addr().wrapping_neg() % align_of::<CacheLine>();
        Self { bytes, used: start..start + lines * size_of::<CacheLine>() }
    }
}

impl Deref for Store {
    type Target = [CacheLine];

    #[inline(always)]
    fn deref(&self) -> &[CacheLine] {
        cast_slice(&self.bytes[self.used.start..self.used.end])
    }
}

impl DerefMut for Store {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [CacheLine] {
        cast_slice_mut(&mut self.bytes[self.used.start..self.used.end])
    }
}
