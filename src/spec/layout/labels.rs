//! Reads `labels`: the user's own words for axes, their values and metrics.

use super::Labels;
use crate::spec::{Outline, Reader};
use crate::text::{Mistake, text};

const ABOUT: &str = "Your own words for an axis, one of its values, a group or a metric";

pub fn read(owner: &Reader, outline: &Outline) -> Labels {
    let mut labels = Labels::new();
    read_within(&owner.table("labels", ABOUT), "", outline, &mut labels);
    labels
}

/// A path may be quoted or not, and TOML makes nested tables of one that isn't.
fn read_within(table: &Reader, prefix: &str, outline: &Outline, labels: &mut Labels) {
    let entries = table.entries(ABOUT);
    let known = if entries.is_empty() { Vec::new() } else { names(outline) };
    for (key, field) in entries {
        let name = format!("{prefix}{key}");
        if field.is_present() && field.is_table() {
            read_within(&field.table(), &format!("{name}."), outline, labels);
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
}

fn names(outline: &Outline) -> Vec<String> {
    let values = outline.axes.iter().flat_map(|axis| &axis.values);
    let words = values.filter(|value| value.number.is_none()).map(|value| value.label.as_str());
    let measured = outline.metrics.iter().map(|(name, _)| name);
    let measured =
        measured.chain(&outline.distributions).chain(&outline.curves).chain(&outline.spreads);
    let paths =
        outline.axes.iter().map(|axis| axis.path.as_str()).chain(measured.map(|name| &**name));
    // Groups and actions are met within metrics and paths, and single names within lists.
    let groups = paths.clone().flat_map(|path| path.split('.').skip(1));
    let listed = words.clone().flat_map(|word| word.split('+'));
    let participants =
        outline.groups.iter().chain(&outline.presets).chain(&outline.stats).map(|name| &**name);
    let all: indexmap::IndexSet<&str> =
        paths.chain(words).chain(groups).chain(listed).chain(participants).collect();
    all.into_iter().map(str::to_owned).collect()
}
