//! A distribution's counts, in few bytes, since a run may hold dozens for each of 100,000 cells.

/// Each count takes seven bits to a byte, lowest first, with the top bit set if more follow.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Counts(Box<[u8]>);

impl Counts {
    pub fn new(counts: &[u64]) -> Self {
        let mut bytes = Vec::with_capacity(2 * counts.len());
        for mut count in counts.iter().copied() {
            while count >= 0x80 {
                bytes.push(count as u8 | 0x80);
                count >>= 7;
            }
            bytes.push(count as u8);
        }
        Self(bytes[..].into())
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        let counts = self.0.split_inclusive(|&byte| byte < 0x80);
        counts.map(|bytes| bytes.iter().rfold(0, |count, byte| count << 7 | u64::from(byte & 0x7f)))
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/stats_counts.rs"]
mod tests;
