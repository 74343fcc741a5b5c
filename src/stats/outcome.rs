//! Everything that an engine found out about one cell.

use super::{Distribution, Ending, Evidence, Name, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Method {
    Sample,
    Exact,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sample => "sample",
            Self::Exact => "exact",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Metric {
    pub name: Name,
    /// A probability, as opposed to the mean of a quantity.
    pub is_chance: bool,
    pub evidence: Evidence,
}

/// One value for each round or turn. The first is step 0: before anything has happened.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve {
    pub name: Name,
    pub values: Box<[f64]>,
}

/// A quantity's distribution at each step from 0, among the trials that were still going.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Spread {
    pub name: Name,
    pub steps: Vec<Distribution>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    pub method: Method,
    /// Trials played; none when the cell was solved.
    pub trials: u64,
    /// In the game's order.
    pub metrics: Vec<Metric>,
    pub distributions: Vec<(Name, Distribution)>,
    /// Probabilities by step, such as `survival`.
    pub curves: Vec<Curve>,
    /// Distributions by step, such as `threat`.
    pub spreads: Vec<Spread>,
    /// For each tactic that the spec lists, its path and whether it was ever taken.
    pub tactics: Vec<(Name, bool)>,
}

impl Outcome {
    pub fn objective(&self) -> &Metric {
        let found = self.metrics.iter().find(|metric| metric.name.rank() == Rank::Objective);
        found.expect("a recording has an objective")
    }

    /// The share of the trials in which time ran out, for a game in which it can.
    pub fn unfinished(&self) -> Option<Evidence> {
        let open = self.metrics.iter().find(|metric| metric.name.ending() == Some(Ending::Open));
        open.map(|metric| metric.evidence)
    }

    pub fn metric(&self, name: &str) -> Option<&Metric> {
        self.metrics.iter().find(|metric| &*metric.name == name)
    }

    pub fn distribution(&self, name: &str) -> Option<&Distribution> {
        self.distributions.iter().find(|(known, _)| &**known == name).map(|(_, found)| found)
    }
}
