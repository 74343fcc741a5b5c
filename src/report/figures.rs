//! Numbers as `roll`, `tune` and `weigh` give them.

use super::{Estimate, Words};
use crate::stats::Interval;

impl Words<'_> {
    /// Such as `60.2% ±0.5`. A change has a sign, and that of a chance is in points.
    pub fn measured(self, interval: Interval, is_chance: bool, is_change: bool) -> String {
        let text = Estimate { interval, is_chance, is_change }.with_margin();
        if self.keeps_keys { text } else { self.number(&text) }
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/report_figures.rs"]
mod tests;
