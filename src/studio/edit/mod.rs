//! A form's changes to the text of a spec. All else in it stays as it was written.

mod lists;
mod put;
mod trail;

use serde::Deserialize;
use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item};
pub use trail::PathStep;
use trail::Trail;

use crate::spec::{self, Syntax, WHOLE_EXPERIMENT_KEYS, write};
use crate::text::{Mistake, SourceSpan, mistake};

const SWEEP: &str = "sweep";
const SET: &str = "set";
const VARIANTS: &str = "variants";

#[derive(Deserialize)]
pub struct SpecEdit {
    op: EditKind,
    path: Vec<PathStep>,
    #[serde(default)]
    value: Json,
    /// In the place of `value`: what the user typed, which is read as `--set` reads it.
    typed: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum EditKind {
    Set,
    /// As `Set`, unless the key is written. It copies in a preset's list before that is changed.
    Keep,
    /// As `Set`, and the key is no longer swept.
    Apply,
    Remove,
    /// Removes a key with all that the sweep, the variants and `[set]` say about it.
    Drop,
    Sweep,
    Unsweep,
    /// Adds to the end of a list.
    Push,
    /// Puts an entry of a list at the place that `value` gives.
    Move,
}

/// A spec's text, and the variant that changes go to.
pub struct Editor<'a> {
    document: DocumentMut,
    variant: Option<&'a str>,
    syntax: &'static Syntax,
}

pub fn apply(
    text: &str,
    edits: &[SpecEdit],
    variant: Option<&str>,
    syntax: &'static Syntax,
) -> Result<String, Mistake> {
    let mut text = text.to_owned();
    for edit in edits {
        let mut editor = Editor::new(&text, variant, syntax).ok_or_else(|| {
            mistake!(
                Syntax,
                "the form can't change a text that is not TOML",
                "mend the marked line in the TOML tab first"
            )
        })?;
        let value = match &edit.typed {
            Some(typed) => typed_value(typed, syntax)?,
            None => edit.value.clone(),
        };
        editor.change(edit.op, &edit.path, &value).ok_or_else(|| {
            mistake!(BadValue, "the form can't make this change", "make it in the TOML tab")
        })?;
        let changed = editor.document.to_string();
        let removes = [EditKind::Remove, EditKind::Drop, EditKind::Unsweep, EditKind::Apply]
            .contains(&edit.op)
            || edit.op == EditKind::Set && value.is_array();
        text = if removes { with_comments(&text, changed) } else { changed };
    }
    Ok(text)
}

fn typed_value(typed: &str, syntax: &Syntax) -> Result<Json, Mistake> {
    let node = spec::value_of(typed, SourceSpan::COMPUTED, syntax.spelling);
    let node = node.map_err(|error| *error.mistake)?;
    let number = node.as_text().and_then(|text| text.parse::<f64>().ok());
    let fraction = number.filter(|number| number.is_finite() && number.fract() != 0.0);
    Ok(fraction.map_or_else(|| write::json(&node), Json::from))
}

/// TOML ties a line of comment to the key below it, but it may be about anything, so it stays.
fn with_comments(old: &str, new: String) -> String {
    let is_comment = |line: &&str| line.trim_start().starts_with('#');
    let mut kept = new.lines().filter(is_comment).peekable();
    let lost: Vec<_> =
        old.lines().filter(is_comment).filter(|line| kept.next_if_eq(line).is_none()).collect();
    if lost.is_empty() {
        return new;
    }
    let mut lines: Vec<_> = new.lines().collect();
    let same = old.lines().zip(&lines).take_while(|(old, new)| old == *new).count();
    lines.splice(same..same, lost);
    lines.join("\n") + "\n"
}

fn under(table: &[&str], path: &[PathStep]) -> Vec<PathStep> {
    table.iter().map(|&name| PathStep::Key(name.to_owned())).chain(path.iter().cloned()).collect()
}

impl<'a> Editor<'a> {
    /// None if the text has errors.
    pub fn new(text: &str, variant: Option<&'a str>, syntax: &'static Syntax) -> Option<Self> {
        let document = text.parse().ok().or_else(|| spec::mended(text)?.parse().ok())?;
        Some(Self { document, variant, syntax })
    }

    /// Whether the key is written where a change to it would go.
    pub fn has(&self, path: &[PathStep]) -> bool {
        self.is_written(&self.home(path))
    }

    fn is_written(&self, path: &[PathStep]) -> bool {
        self.trail(path).names == path.len()
    }

    fn trail(&self, path: &[PathStep]) -> Trail {
        Trail::towards(self.document.as_item(), path, self.syntax)
    }

    /// Where a change to `path` is written: `[set]` if that has the key, since it would win.
    fn home(&self, path: &[PathStep]) -> Vec<PathStep> {
        let set = under(&[SET], path);
        let trail = self.trail(&set);
        let is_value = trail.end(self.document.as_item()).is_some_and(|item| !item.is_table_like());
        let is_for_all =
            path.first().is_none_or(|first| WHOLE_EXPERIMENT_KEYS.contains(&&*first.text()));
        match self.variant {
            _ if trail.names > 1 && (is_value || trail.names == set.len()) => set,
            Some(variant) if !is_for_all => under(&[VARIANTS, variant], path),
            _ => path.to_vec(),
        }
    }

    fn change(&mut self, op: EditKind, path: &[PathStep], value: &Json) -> Option<()> {
        path.first()?;
        let (home, swept) = (self.home(path), under(&[SWEEP], path));
        match op {
            EditKind::Keep if self.is_written(&home) => {}
            EditKind::Set | EditKind::Keep => self.put(&home, value)?,
            EditKind::Apply => {
                let path = PathStep::counted(path, self.syntax);
                self.change(EditKind::Unsweep, &path, value)?;
                self.put(&self.home(&path), value)?;
            }
            EditKind::Remove => self.remove(&home),
            EditKind::Drop => {
                let variants = self.document.get(VARIANTS).and_then(Item::as_table_like);
                let variants = variants.into_iter().flat_map(|table| table.iter());
                let mut all: Vec<_> =
                    variants.map(|(name, _)| under(&[VARIANTS, name], path)).collect();
                all.extend([path.to_vec(), swept, under(&[SET], path)]);
                all.iter().for_each(|place| self.remove(place));
            }
            EditKind::Sweep => {
                self.remove(&under(&[SET], path));
                self.put_axis(path, value)?;
            }
            EditKind::Unsweep => self.remove(&swept),
            EditKind::Push => self.push(&home, value)?,
            EditKind::Move => self.shift(&home, usize::try_from(value.as_u64()?).ok()?)?,
        }
        for key in [SWEEP, SET].into_iter().filter(|_| op != EditKind::Set) {
            if self.document.get(key).and_then(Item::as_table_like).is_some_and(put::is_blank) {
                self.document.remove(key);
            }
        }
        Some(())
    }
}
