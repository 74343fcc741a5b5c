//! Samples a whole throw from one random byte, and a random word when that falls short.
//!
//! Each result owns as many of the 256 bytes as its probability fully covers. The few
//! bytes left over stand for the remainders, which a 64-bit word then settles. So the only
//! bias is the rounding of an `f64`.

#[derive(Debug)]
pub struct ByteMap {
    /// The result that each owned byte stands for, rising. Bytes past the end are left over.
    pub owners: Vec<u16>,
    /// For each result but the last, the share of words that settle on a higher one.
    above: Vec<u64>,
    /// The first of those, which nearly always suffice and can be counted without a branch.
    lowest: [u64; 8],
}

impl ByteMap {
    /// Results are indices into `probabilities`.
    pub(super) fn new(probabilities: &[f64]) -> Self {
        let mut owners = Vec::with_capacity(256);
        let mut remainders = Vec::with_capacity(probabilities.len());
        for (result, probability) in probabilities.iter().enumerate() {
            let bytes = probability * 256.0;
            let owner = u16::try_from(result).ok();
            let whole = if owner.is_some() { bytes.floor() } else { 0.0 };
            owners.extend(std::iter::repeat_n(owner.unwrap_or(0), whole as usize));
            remainders.push(bytes - whole);
        }
        // Summed from the top, so that the rare results keep their precision.
        let total: f64 = remainders.iter().rev().sum();
        let mut higher = 0.0;
        let mut above: Vec<u64> = (remainders[1..].iter().rev())
            .map(|remainder| {
                higher += remainder;
                (higher / total * 2f64.powi(64)) as u64
            })
            .collect();
        above.reverse();
        let lowest = std::array::from_fn(|result| above.get(result).copied().unwrap_or(0));
        Self { owners, above, lowest }
    }

    /// The result for a byte that was left over.
    #[inline(always)]
    pub fn settle(&self, word: u64) -> usize {
        let mut result = 0;
        for &share in &self.lowest {
            result += usize::from(word < share);
        }
        if result < self.lowest.len() {
            result
        } else {
            self.above.partition_point(|&share| word < share)
        }
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/dice_bytes.rs"]
mod tests;
