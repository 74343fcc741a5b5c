//! What a game says of the rules that its user wrote, for a report.

use crate::text::Text;

/// The table of the spec that defines a rule, and its name there.
pub type RuleKey = (&'static str, String);

#[derive(Clone, Default)]
pub struct RuleInPlay {
    /// None for a formula of the game's, whose paraphrase says what it is for.
    pub key: Option<RuleKey>,
    pub paraphrase: Text,
    /// The groups that have it. None if it is everyone's.
    pub holders: Option<Vec<String>>,
    /// The parts that it works through.
    pub leans_on: Vec<RuleKey>,
    /// It is such a part, and whoever describes the whole has described it.
    pub is_a_part: bool,
}

/// A word that a formula can use, for an editor to offer.
#[derive(Clone, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleName {
    pub name: String,
    pub sort: RuleNameSort,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RuleNameSort {
    /// It can only be read.
    Fact,
    /// A step can change it too.
    Gauge,
    /// A `change` can add to it.
    Stat,
    /// The same, and it can't be read.
    Bonus,
    /// It begins a step.
    Keyword,
}
