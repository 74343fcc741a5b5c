//! Reads `labels`: the user's own words for axes, their values and metrics.

use itertools::{Itertools, chain};

use super::Labels;
use crate::spec::{Outline, Reader};
use crate::text::{Mistake, text};

const ABOUT: &str = "Your own words for an axis, one of its values, a group or a metric";

pub fn read(owner: &Reader, outline: &Outline) -> Labels {
    read_within(&owner.table("labels", ABOUT), "", outline)
}

/// A path may be quoted or not, and TOML makes nested tables of one that isn't.
fn read_within(table: &Reader, prefix: &str, outline: &Outline) -> Labels {
    let (entries, mut labels) = (table.entries(ABOUT), Labels::new());
    let known = if entries.is_empty() { Vec::new() } else { names(outline) };
    for (key, field) in entries {
        let name = format!("{prefix}{key}");
        if field.is_present() && field.is_table() {
            labels.extend(read_within(&field.table(), &format!("{name}."), outline));
            continue;
        }
        let Some(words) = field.text() else { continue };
        let mut settings = (outline.axes.iter())
            .flat_map(|axis| axis.values.iter().map(|one| format!("{}.{}", axis.path, one.label)));
        let folded = field.spelling().fold(&name);
        let found = field.spelling().find(&name, &known).map(|found| known[found].clone());
        match found.or_else(|| settings.find(|setting| field.spelling().fold(setting) == folded)) {
            Some(name) => labels.push((name, words)),
            // It may be a value of an axis that `--set` has dropped.
            None if !outline.pinned.is_empty() => {}
            None => field.report_key(Mistake::unknown(
                text!("unknown axis, value or metric"),
                &name,
                &known,
            )),
        }
    }
    labels
}

fn names(outline: &Outline) -> Vec<String> {
    let values = outline.axes.iter().flat_map(|axis| &axis.values);
    let words = values.filter(|value| value.number.is_none()).map(|value| value.label.as_str());
    let measured = outline.metrics.iter().map(|(name, _)| name);
    let measured = chain!(measured, &outline.distributions, &outline.curves, &outline.spreads);
    let paths = chain(outline.axes.iter().map(|axis| &*axis.path), measured.map(|name| &**name));
    // Groups and actions are met within metrics and paths, and single names within lists.
    let groups = paths.clone().flat_map(|path| path.split('.').skip(1));
    let listed = words.clone().flat_map(|word| word.split('+'));
    let participants =
        chain!(&outline.groups, &outline.presets, &outline.stats).map(String::as_str);
    chain!(paths, words, groups, listed, participants).unique().map(str::to_owned).collect()
}
