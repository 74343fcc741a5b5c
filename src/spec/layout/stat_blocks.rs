//! Reads `stat_blocks`: whose stats the report sets out.

use itertools::chain;

use crate::spec::lists::pick_each_once;
use crate::spec::reader::ABOUT;
use crate::spec::tree::{Entry, SpecNode, SpecValue, Table};
use crate::spec::{Axis, Outline, PRESETS, Reader, Syntax, VARIANT};
use crate::text::{self, SourceSpan, mistake, text};

const KEY: &str = "stat_blocks";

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
    let field =
        top.key(KEY, "Each character's stats and rules: true, or a list of groups and presets");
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
    let cases = cases(&outline.axes);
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

fn cases(axes: &[Axis]) -> usize {
    axes.iter().filter(|axis| changes_participants(axis)).map(|axis| axis.values.len()).product()
}

/// Unless `head` says otherwise, everyone has a block if a cell's `keys` describe anyone.
pub fn show_the_described(head: &mut Table, keys: &Table, axes: &[Axis], syntax: &Syntax) {
    let sides = syntax.groups.iter().map(|side| side.key).chain(syntax.bestiary);
    let within = |key| keys.table(key).into_iter().flat_map(Table::tables).map(|(_, table)| table);
    let alone = syntax.characters.iter().filter_map(|key| keys.table(key));
    let present: Vec<_> = sides.flat_map(within).chain(alone).collect();
    let is_described =
        chain(present.iter().copied(), within(PRESETS)).any(|it| it.entry(ABOUT).is_some());
    if is_described && !present.is_empty() && head.entry(KEY).is_none() && cases(axes) <= MOST_CASES
    {
        let everyone = SpecNode::computed(SpecValue::Flag(true));
        head.entries.push(Entry::new(KEY, SourceSpan::COMPUTED, everyone));
    }
}

/// Each value of such an axis can be someone else, where that of another changes one key.
pub fn changes_participants(axis: &Axis) -> bool {
    axis.path == VARIANT
        || axis.path.ends_with(".preset")
        || axis.values.iter().any(|value| value.is_table)
}
