//! Reads `stat_blocks`: whose stats the report sets out.

use itertools::chain;

use crate::spec::lists::pick_each_once;
use crate::spec::{Axis, Outline, Reader, VARIANT};
use crate::text::{self, mistake, text};

/// The most cases that are read for their stat blocks.
const MOST_CASES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum StatBlockChoice {
    #[default]
    Nobody,
    /// All who take part.
    Everyone,
    /// Groups, and presets that no group shares a name with.
    Named(Vec<String>),
}

pub fn read(top: &Reader, outline: &Outline) -> StatBlockChoice {
    let field = top.key("stat_blocks", "A table of stats: true, or a list of groups and presets");
    let is_named = field.is_list() || field.peek().is_some_and(|word| text::flag(word).is_none());
    let flag = if is_named { None } else { field.flag() };
    let names: Vec<&str> = chain(&outline.groups, &outline.presets).map(String::as_str).collect();
    let shown = match flag {
        Some(true) if outline.groups.is_empty() => {
            field.error(
                text!("nobody here has a stat block"),
                text!("list some presets, or remove this line"),
            );
            StatBlockChoice::Nobody
        }
        Some(true) => StatBlockChoice::Everyone,
        Some(false) => StatBlockChoice::Nobody,
        None => {
            let picked = pick_each_once(&field, &names).into_iter();
            let named: Vec<_> = picked.map(|(at, _)| names[at].to_owned()).collect();
            if named.is_empty() { StatBlockChoice::Nobody } else { StatBlockChoice::Named(named) }
        }
    };
    let recasting = outline.axes.iter().filter(|axis| changes_participants(axis));
    let cases: usize = recasting.map(|axis| axis.values.len()).product();
    if shown != StatBlockChoice::Nobody && cases > MOST_CASES {
        field.report(mistake!(
            Limit,
            "variants and swept presets make {cases} {cases|case|cases}, and stat blocks allow {most}",
            "set them out in a spec with fewer",
            cases,
            most = MOST_CASES
        ));
    }
    shown
}

/// Each value of such an axis can be someone else, where that of another changes one key.
pub fn changes_participants(axis: &Axis) -> bool {
    axis.path == VARIANT
        || axis.path.ends_with(".preset")
        || axis.values.iter().any(|value| value.is_table)
}
