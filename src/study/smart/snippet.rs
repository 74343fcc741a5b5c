//! The lists that were found, as TOML to paste into their spec.

use itertools::Itertools;

use super::SmartPlay;
use crate::spec::tree::SpecValue;
use crate::spec::{Experiment, Override, VARIANT, write};
use crate::text::{Text, text};

/// A list that would make a longer line than this gets a line for each entry.
const LINE: usize = 96;

const ONE_CELL: Text = text!(
    "# The lists that the search found. To play them, add this to the end of the spec, in the\n# place of its own [set] if it has one.\n"
);
const VARIANTS: Text = text!(
    "# The lists that the search found, with the rest of each one's cell. To play them, put this\n# in the place of the spec's [sweep], [variants] and [set].\n"
);
const NO_AXES: Text = text!(
    "# The cells become variants with new names, so also take out each claim, table, chart and\n# label that names a swept key or an old variant.\n"
);

/// A `[set]` table for a spec of one cell, and else variants. None if `found` is empty. It is in
/// the order of its cells.
pub fn snippet(experiment: &Experiment, found: &[(usize, SmartPlay)]) -> Option<String> {
    let (language, first) = (experiment.head.heading.language, found.first()?);
    let variant = |cell: usize, name: &str| {
        let place = found.binary_search_by_key(&cell, |entry| entry.0);
        let lists = place.map_or(&[][..], |at| &found[at].1.changes);
        let changes = [&experiment.changes(cell)[..], lists].concat();
        format!("[variants.{}]\n{}", write::key(name), as_keys(&changes))
    };
    let mut parts = match &experiment.axes[..] {
        [] => {
            let changes = [&experiment.set()[..], &first.1.changes].concat();
            return Some(format!("{}[set]\n{}", ONE_CELL.say(language), as_keys(&changes)));
        }
        // Those that weren't searched stay too, since claims and tables may name them.
        [only] if only.path == VARIANT => {
            let each =
                only.values.iter().enumerate().map(|(cell, value)| variant(cell, &value.label));
            [VARIANTS.say(language)].into_iter().chain(each).collect()
        }
        _ => {
            let mut parts = vec![[VARIANTS, NO_AXES].map(|heading| heading.say(language)).concat()];
            parts.extend(found.iter().map(|&(cell, _)| {
                let place = experiment.describe(cell).replace(char::is_control, " ");
                format!("# {place}\n{}", variant(cell, &format!("cell-{}", cell + 1)))
            }));
            parts
        }
    };
    if let top @ [_, ..] = experiment.top_level_changes() {
        parts.push(format!("[set]\n{}", as_keys(top)));
    }
    Some(parts.join("\n"))
}

/// The lines of a `[set]` table, without the changes that later ones replace.
pub fn as_keys(changes: &[Override]) -> String {
    let mut kept: Vec<Override> = Vec::new();
    for change in changes.iter().cloned().flat_map(Override::leaves) {
        let replaced = [Some(change.path.clone()), change.path.rival()];
        kept.retain(|change| !replaced.iter().flatten().any(|path| change.path.is_within(path)));
        kept.push(change);
    }
    let line = |Override { path, node }: &Override| {
        // TOML can't add a dotted key to a value that it already has.
        let key = match kept.iter().filter(|change| path.is_within(&change.path)).count() {
            1 => path.segments().iter().map(|segment| write::key(&segment.name)).join("."),
            _ => write::string(&path.quoted()),
        };
        match (format!("{key} = {}\n", write::value(node)), &node.value) {
            (line, SpecValue::List(items)) if line.chars().count() > LINE => {
                let items: String =
                    items.iter().map(|item| format!("  {},\n", write::value(item))).collect();
                format!("{key} = [\n{items}]\n")
            }
            (line, _) => line,
        }
    };
    kept.iter().map(line).collect()
}
