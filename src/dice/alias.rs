//! Samples a throw of many results from one random word (Walker's alias method).
//!
//! The word's low bits choose a slot, and the rest choose between the slot's own result and its
//! alias. A word that ties is settled by 64 more bits, so the only bias is the rounding of an `f64`.

pub struct AliasTable {
    /// For each slot: the word below which its own result wins, less the low bits; and its alias.
    slots: Vec<(u32, u32)>,
    /// The share of ties that its own result wins.
    ties: Vec<u64>,
}

impl AliasTable {
    /// Results are indices into `probabilities`, and a word has `bits` bits.
    pub fn new(probabilities: &[f64], bits: u32) -> Self {
        let count = probabilities.len().next_power_of_two();
        let mut shares: Vec<f64> = probabilities.iter().map(|p| p * count as f64).collect();
        shares.resize(count, 0.0);
        let likeliest =
            (0..count).fold(0, |best, at| if shares[at] > shares[best] { at } else { best });
        let (mut small, mut large): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&at| shares[at] < 1.0);
        let mut aliases: Vec<usize> = (0..count).collect();
        while let Some(slot) = small.pop() {
            // What rounding leaves unfilled must not go to a result that can't happen.
            aliases[slot] = large.last().copied().unwrap_or(likeliest);
            if let Some(&donor) = large.last() {
                shares[donor] -= 1.0 - shares[slot];
                small.extend(large.pop_if(|_| shares[donor] < 1.0));
            }
        }
        let words = 2f64.powi(bits as i32) / count as f64;
        let slot = |at: usize| {
            let kept = if aliases[at] == at { 0.0 } else { shares[at].max(0.0) * words };
            let limit = (kept.floor() * count as f64) as u32;
            ((limit, aliases[at] as u32), (kept.fract() * 2f64.powi(64)) as u64)
        };
        let (slots, ties) = (0..count).map(slot).unzip();
        Self { slots, ties }
    }

    /// The word that ties in this slot, and its alias, which the words above that one get.
    pub fn slot(&self, slot: usize) -> (u32, u32) {
        (self.slots[slot].0 + slot as u32, self.slots[slot].1)
    }

    /// The result for `word`, and whether that ties.
    #[inline(always)]
    pub fn look_up(&self, word: u32) -> (u32, bool) {
        let slot = word & (self.slots.len() as u32 - 1);
        let (limit, alias) = self.slots[slot as usize];
        (std::hint::select_unpredictable(word - slot < limit, slot, alias), word - slot == limit)
    }

    /// The result for a word that ties.
    pub fn settle(&self, word: u32, more: u64) -> u32 {
        let slot = word as usize & (self.slots.len() - 1);
        if more < self.ties[slot] { slot as u32 } else { self.slots[slot].1 }
    }
}
