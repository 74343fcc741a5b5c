//! A form's changes to the text of a spec. Each is spliced in, so every other byte stays.

mod lists;
mod localise;
mod markup;
mod path;
mod put;
mod remove;
mod rename;
mod style;

pub use localise::localise;
use markup::{Item, ItemForm, KeyName, Markup, then};
pub use markup::{Typing, typing};
pub use path::{PathStep, under};
pub use rename::Renaming;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::spec::{self, KeyPath, Problem, RATING, Syntax, WHOLE_EXPERIMENT_KEYS, write};
use crate::text::{Mistake, SourceSpan, mistake};

const SWEEP: &str = "sweep";
const SET: &str = "set";
const VARIANTS: &str = "variants";

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct SpecEdit {
    pub op: EditKind,
    pub path: Vec<PathStep>,
    pub value: Option<Json>,
    /// In the place of `value`: what the user typed, which is read as `--set` reads it.
    pub typed: Option<String>,
    /// In the place of `value`: TOML, which goes in just as it is.
    pub toml: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EditKind {
    Set,
    /// As `Set`, unless the key is written. It copies in a preset's list before that is changed.
    Keep,
    /// As `Set`, and it wins over the sweep, which stays written for the claims that name it.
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
    /// Writes the same again, under the name that `value` gives.
    Duplicate,
}

impl SpecEdit {
    pub fn new(op: EditKind, path: Vec<PathStep>, value: Json) -> Self {
        Self { op, path, value: Some(value), typed: None, toml: None }
    }
}

/// A spec's text, and the variant that changes go to.
pub struct Editor<'a> {
    markup: Markup,
    variant: Option<&'a str>,
    /// Each line whose slips were mended, with the line as it was typed.
    typed_lines: FxHashMap<String, String>,
}

pub fn apply(
    text: &str,
    edits: &[SpecEdit],
    variant: Option<&str>,
    syntax: &'static Syntax,
) -> Result<String, Mistake> {
    let mut editor = Editor::new(text, variant, syntax).ok_or_else(not_toml)?;
    let refusal =
        || mistake!(BadValue, "the form can't make this change", "make it in the Text tab");
    for edit in edits {
        let value = match &edit.typed {
            Some(typed) => typed_value(typed, syntax)?,
            None => edit.value.clone().unwrap_or_default(),
        };
        editor.change(edit, &value).ok_or_else(refusal)?;
    }
    is_toml(&editor.markup.text).then(|| editor.as_typed(&editor.markup.text)).ok_or_else(refusal)
}

/// What stands under `key` is for people, or names nothing in a spec.
pub fn is_prose(key: &str) -> bool {
    ["title", "description", "about", "says", "notes", "name", "include", "labels"].contains(&key)
}

fn not_toml() -> Mistake {
    mistake!(
        Syntax,
        "the form can't change a text that is not TOML",
        "mend the marked line in the Text tab first"
    )
}

fn is_toml(text: &str) -> bool {
    toml::de::DeTable::parse(text).is_ok()
}

fn typed_value(typed: &str, syntax: &Syntax) -> Result<Json, Mistake> {
    let node = spec::value_of(typed, SourceSpan::COMPUTED, syntax.spelling);
    let node = node.map_err(|error| *error.mistake)?;
    let number = node.as_text().and_then(|text| text.parse::<f64>().ok());
    let fraction = number.filter(|number| number.is_finite() && number.fract() != 0.0);
    Ok(fraction.map_or_else(|| write::json(&node), Json::from))
}

impl<'a> Editor<'a> {
    /// None if the text is not TOML, even with its slips mended.
    pub fn new(text: &str, variant: Option<&'a str>, syntax: &'static Syntax) -> Option<Self> {
        let mended = match is_toml(text) {
            true => text.to_owned(),
            false => spec::mended(text).filter(|mended| is_toml(mended))?,
        };
        let lines = mended.split('\n').zip(text.split('\n')).filter(|(now, was)| now != was);
        let typed_lines = lines.map(|(now, was)| (now.to_owned(), was.to_owned())).collect();
        Some(Self { markup: Markup::new(mended, syntax), variant, typed_lines })
    }

    /// `text`, with each mended line that no edit has touched as it was typed.
    fn as_typed(&self, text: &str) -> String {
        let lines = text.split('\n').map(|line| self.typed_lines.get(line).map_or(line, |was| was));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Whether the key is written where a change to it would go.
    pub fn has(&self, path: &[PathStep]) -> bool {
        self.markup.has(&self.home(path))
    }

    /// Its value there, as TOML.
    pub fn written(&self, path: &[PathStep]) -> Option<&str> {
        let item = self.markup.item(&self.home(path)).filter(|item| item.form != ItemForm::Header);
        Some(&self.markup.text[item?.value()])
    }

    pub fn is_swept(&self, path: &[PathStep]) -> bool {
        let swept = self.markup.names(&under(&[SWEEP], path));
        self.axes().any(|axis| swept.starts_with(&axis.path))
    }

    fn axes(&self) -> impl Iterator<Item = &Item> {
        self.markup.items.iter().filter(|item| {
            let is_listed = item.path.iter().any(|name| name.is_entry);
            &*item.path[0].folded == SWEEP && item.path.len() > 1 && item.is_value() && !is_listed
        })
    }

    /// Each axis that is written and in force, right or wrong, with its values as TOML.
    pub fn written_axes(&self) -> Vec<(KeyPath, &str)> {
        let axis = |item: &Item| {
            let names = item.path[1..].iter().map(|name| &name.name);
            (KeyPath::named(names, self.markup.syntax), &self.markup.text[item.value()])
        };
        let set = [KeyName::key(SET, self.markup.syntax)];
        self.axes()
            .filter(|item| !self.markup.has(&[&set, &item.path[1..]].concat()))
            .map(axis)
            .collect()
    }

    /// The path of the innermost key or entry that `problem` marks.
    pub fn path_of(&self, problem: &Problem) -> Option<Vec<PathStep>> {
        let byte = problem.within(&self.markup.text)?.start;
        let item = self.markup.items.iter().rfind(|item| item.span.contains(&byte))?;
        Some(item.path.iter().map(KeyName::step).collect())
    }

    /// Where a change to `path` is written: `[set]` if that has the key, since it would win.
    fn home(&self, path: &[PathStep]) -> Vec<KeyName> {
        let set = self.markup.names(&under(&[SET], path));
        let known = self.markup.known(&set);
        let is_value = self.markup.item(&set[..known]).is_some_and(Item::is_value);
        let is_for_all =
            path.first().is_none_or(|first| WHOLE_EXPERIMENT_KEYS.contains(&&*first.text()));
        match self.variant {
            _ if known > 1
                && (is_value || known == set.len() && self.markup.place(&set).is_some()) =>
            {
                set
            }
            Some(variant) if !is_for_all => self.markup.names(&under(&[VARIANTS, variant], path)),
            _ => self.markup.names(path),
        }
    }

    fn change(&mut self, edit: &SpecEdit, value: &Json) -> Option<()> {
        edit.path.first()?;
        let syntax = self.markup.syntax;
        let path = &PathStep::counted(&edit.path, syntax);
        let [swept, set] = [SWEEP, SET].map(|table| self.markup.names(&under(&[table], path)));
        let home = match edit.op {
            EditKind::Apply if self.is_swept(path) => set.clone(),
            _ => self.home(path),
        };
        let markup = &mut self.markup;
        match edit.op {
            EditKind::Keep if markup.has(&home) => {}
            EditKind::Set | EditKind::Keep | EditKind::Apply => {
                // Where two keys are one setting, a spec may give only one.
                if let Some(rival) = PathStep::joined(path, syntax).rival() {
                    markup.remove(&then(
                        &home[..home.len() - 1],
                        KeyName::key(&rival.last().name, syntax),
                    ));
                }
                match &edit.toml {
                    Some(toml) => markup.put_text(&home, toml)?,
                    None => markup.put(&home, value)?,
                }
            }
            EditKind::Remove => {
                markup.remove(&home);
                markup.shorten(&home[..home.len() - 1]);
                // An empty [rating], variant or group still means something.
                let table = &*home[0].folded;
                let is_meant = [RATING, VARIANTS].contains(&table)
                    || home.len() > 2 && syntax.names_its_entries(table);
                if !is_meant {
                    markup.remove_if_empty(&home[..1]);
                }
            }
            EditKind::Drop => {
                let variants = markup.inner_names(&[KeyName::key(VARIANTS, syntax)]);
                let variants = variants.iter().map(|name| under(&[VARIANTS, &name.name], path));
                for place in variants.chain([path.clone()]).collect::<Vec<_>>() {
                    markup.remove(&markup.names(&place));
                }
                [swept, set].iter().for_each(|place| markup.remove_override(place));
            }
            EditKind::Sweep => {
                // An axis that was only set aside comes back as it was.
                if !markup.has(&set) || !markup.has(&swept) {
                    markup.put_axis(&swept, &PathStep::joined(path, syntax).quoted(), value)?;
                }
                markup.remove_override(&set);
            }
            EditKind::Unsweep => markup.remove_override(&swept),
            EditKind::Push => markup.push(&home, value)?,
            EditKind::Move => markup.shift(&home, usize::try_from(value.as_u64()?).ok()?)?,
            EditKind::Duplicate => markup.duplicate(&home, value.as_str()?)?,
        }
        Some(())
    }
}
