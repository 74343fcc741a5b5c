//! A distribution's counts, in few bytes, since a run may hold dozens for each of 100,000 cells.

/// Numbers of seven bits to a byte, lowest first, with the top bit set if more follow. Each is
/// the count at the next place, except that a 0 is followed by how many places are empty.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Counts(Box<[u8]>);

impl Counts {
    /// Takes places in rising order, each with its count.
    pub fn new(counts: &mut dyn Iterator<Item = (u32, u64)>) -> Self {
        let (mut bytes, mut next) = (Vec::with_capacity(64), 0);
        let mut push = |mut number: u64| {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        };
        for (place, count) in counts.filter(|&(_, count)| count > 0) {
            if place > next {
                push(0);
                push((place - next).into());
            }
            push(count);
            next = place + 1;
        }
        Self(bytes[..].into())
    }

    /// The places whose count is not 0.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> {
        let numbers = self.0.split_inclusive(|&byte| byte < 0x80);
        let mut numbers = numbers
            .map(|bytes| bytes.iter().rfold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f)));
        let mut next = 0;
        std::iter::from_fn(move || {
            let mut count = numbers.next()?;
            if count == 0 {
                next += numbers.next()? as u32;
                count = numbers.next()?;
            }
            next += 1;
            Some((next - 1, count))
        })
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/stats_counts.rs"]
mod tests;
