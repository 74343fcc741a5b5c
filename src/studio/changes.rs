//! The requests that change a spec's text, or say what would.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::drafts::file_name;
use super::edit::{self, EditKind, Editor, PathStep, Renaming, SpecEdit, under};
use super::form::in_force;
use super::gallery;
use super::messages::{PlacedProblem, Reply, Texts};
use super::session::Exchange;
use crate::games;
use crate::report::Words;
use crate::spec::tree::{SpecNode, Table};
use crate::spec::{Bundled, GivenTable, PRESETS, Sketch, is_spec, limits, schema, write};
use crate::study::Error;
use crate::text::{catalogue, mistake};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditPreview {
    text: String,
    changes: Vec<KeyChange>,
    /// What would then be wrong.
    problems: Vec<PlacedProblem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct KeyChange {
    label: String,
    old: String,
    new: String,
    /// The key is swept, so the change is to every cell and variant.
    was_swept: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TableSource {
    /// Its presets are written into the spec.
    Text(String),
    /// It is included.
    File(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LibraryRule {
    label: String,
    about: String,
    edits: Vec<SpecEdit>,
}

impl Exchange<'_> {
    pub fn edit(&self, file: &str, edits: &[SpecEdit]) -> Result<Reply, Error> {
        let variant = self.variant().filter(|_| file == self.request.name);
        let text = edit::apply(&self.text(file)?.text, edits, variant, self.syntax())?;
        self.edited([(file.to_owned(), text)].into())
    }

    fn edited(&self, texts: Texts) -> Result<Reply, Error> {
        let unopened = texts.keys().filter(|file| !self.request.texts.contains_key(*file));
        let opened = unopened.map(|file| self.text(file).map(|was| (file.clone(), was)));
        Ok(Reply::Edited { opened: opened.collect::<Result<BTreeMap<_, _>, _>>()?, texts })
    }

    pub fn preview(&self, edits: &[SpecEdit]) -> Result<EditPreview, Error> {
        let (name, syntax) = (&self.request.name, self.syntax());
        let old = self.text(name)?.text;
        let text = edit::apply(&old, edits, self.variant(), syntax)?;
        let spec = self.spec_saying(&text);
        let error = self.load(&spec, &self.answering(&spec)).err();
        let problems =
            error.map(|error| self.placed(&error, &[(name.clone(), text.clone())].into()));

        let (editor, sketch) =
            (Editor::new(&old, self.variant(), syntax), self.sketch(self.spec()));
        let change = |edit: &SpecEdit| {
            let (editor, sketch, path) =
                (editor.as_ref()?, sketch.as_ref()?, PathStep::joined(&edit.path, syntax));
            let words = Words::new(self.language(), sketch.kind);
            let axis = sketch.swept.iter().find(|axis| axis.path.folded() == path.folded());
            let old = axis.map(|axis| axis.node.clone()).or_else(|| in_force(sketch, &path));
            Some(KeyChange {
                label: words.path(&path.to_string()),
                old: old.map_or(String::new(), |old| worded(&write::json(&old), words)),
                new: worded(edit.value.as_ref()?, words),
                was_swept: editor.is_swept(&edit.path),
            })
        };
        let changes = edits.iter().filter_map(change).collect();
        Ok(EditPreview { text, changes, problems: problems.unwrap_or_default() })
    }

    /// In the spec and its includes, and in each other spec that includes the file that has `path`.
    pub fn rename(&self, path: &[PathStep], name: &str) -> Result<Reply, Error> {
        let (own, syntax) = (&self.request.name, self.syntax());
        let old = path.last().map(PathStep::text).unwrap_or_default();
        let is_other = |other: &String| {
            let [other, new, old] = [other, name.trim(), &old].map(|it| syntax.spelling.fold(it));
            other == new && other != old
        };
        let taken = self.sketch(self.spec()).map(|sketch| names_beside(&sketch, path));
        if name.trim().is_empty() || taken.is_none_or(|taken| taken.iter().any(is_other)) {
            return Err(mistake!(
                Repeated,
                "the name `{name}` is not free",
                "choose another",
                name
            )
            .into());
        }
        let read = |specs: &[String]| {
            let includes = |spec: &String| self.drafted(&self.request.texts).spec(spec).files;
            let files = specs.iter().flat_map(includes).filter(|file| is_spec(file)).map(file_name);
            let files = files.chain(specs.iter().cloned()).unique();
            files
                .map(|file| Ok((file.clone(), self.text(&file)?.text)))
                .collect::<Result<Texts, Error>>()
        };
        let mut specs = vec![own.clone()];
        let is_home = |(file, text): &(String, String)| {
            file != own && Editor::new(text, None, syntax).is_some_and(|editor| editor.has(path))
        };
        if let Some((home, _)) = read(&specs)?.into_iter().find(is_home) {
            let others = gallery::specs_including(&home, &*self.session.files);
            specs.extend(others.into_iter().filter(|other| other != own));
        }
        let check = |texts: &Texts| {
            let errors = specs.iter().filter_map(|name| {
                let spec = self.drafted(texts).spec(name);
                self.load(&spec, &self.answering(&spec)).err()
            });
            errors.flat_map(|error| self.problems(&error)).collect()
        };
        self.edited(
            Renaming { path, name: name.trim(), syntax, check: &check }.apply(&read(&specs)?)?,
        )
    }

    pub fn read_table(
        &self,
        source: &TableSource,
        columns: &[(String, String)],
    ) -> Result<Reply, Error> {
        let (path, bytes) = match source {
            TableSource::Text(text) => (Path::new(".tsv"), text.clone().into_bytes()),
            TableSource::File(name) => {
                let bytes = self.session.files.read(Path::new(name), limits::WORKBOOK_BYTES + 1);
                let unread = |error: std::io::Error| {
                    mistake!(File, "can't read `{path}`: {error}", path = name, error)
                };
                (Path::new(name), bytes.map_err(unread)?)
            }
        };
        let table = GivenTable { path, bytes: &bytes, columns: columns.to_vec() };
        let (presets, unknown) = self.spec().read_table(games::ALL, table)?;
        let edits = match source {
            TableSource::Text(_) => {
                presets.entries.iter().flat_map(|row| cells(row.name(), &row.node)).collect()
            }
            TableSource::File(name) => {
                let depth = self.request.name.matches('/').count();
                let folder =
                    &self.request.name[..self.request.name.rfind('/').map_or(0, |at| at + 1)];
                let file =
                    name.strip_prefix(folder).map_or("../".repeat(depth) + name, str::to_owned);
                let renamed: Map<_, _> =
                    columns.iter().map(|(from, to)| (from.clone(), json!(to))).collect();
                let mut entry = Map::from_iter([("file".to_owned(), json!(file))]);
                entry.extend((!renamed.is_empty()).then(|| ("columns".to_owned(), renamed.into())));
                entry.extend((!unknown.is_empty()).then(|| ("notes".to_owned(), json!(unknown))));
                vec![include(if entry.len() == 1 { file.into() } else { entry.into() })]
            }
        };
        Ok(Reply::Table { edits, rows: presets.entries.len(), unknown })
    }

    /// Those that leave the spec with no more mistakes than it has.
    pub fn library(&self, path: &[PathStep]) -> Result<Vec<LibraryRule>, Error> {
        let (Some(sketch), Some(list)) = (self.sketch(self.spec()), path.last()) else {
            return Ok(Vec::new());
        };
        let (words, text) =
            (Words::new(self.language(), sketch.kind), self.text(&self.request.name)?.text);
        let now = in_force(&sketch, &PathStep::joined(path, words.syntax()));
        let now: Vec<_> = now.iter().flat_map(SpecNode::items).map(write::json).collect();
        let mut rules = Vec::new();
        for file in Bundled::all(games::ALL) {
            let keys = Table::built_in(file.text);
            let is_included = sketch.includes_bundled(file.name);
            let all =
                keys.table(&list.text()).filter(|_| is_included || keys.entry("kind").is_none());
            let all: Vec<_> = all.into_iter().flat_map(Table::tables).collect();
            let brought = all.iter().filter_map(|(_, rule)| rule.entry("brings"));
            let brought: Vec<_> =
                brought.flat_map(|brings| brings.node.items()).map(SpecNode::label).collect();
            for (name, rule) in &all {
                let is_common =
                    rule.entry("everyone").is_some_and(|everyone| everyone.node.label() == "true");
                if is_common
                    || brought.iter().any(|other| other == name)
                    || now.contains(&json!(name))
                {
                    continue;
                }
                let taken = SpecEdit::new(
                    EditKind::Set,
                    path.to_vec(),
                    [&now[..], &[json!(name)]].concat().into(),
                );
                let edits: Vec<_> = (!is_included)
                    .then(|| include(file.name.into()))
                    .into_iter()
                    .chain([taken])
                    .collect();
                let tried = edit::apply(&text, &edits, self.variant(), words.syntax())?;
                if self
                    .sketch(self.spec_saying(&tried))
                    .is_some_and(|it: Sketch| it.problems <= sketch.problems)
                {
                    let about =
                        rule.entry("about").map(|about| about.node.label()).unwrap_or_default();
                    let about = catalogue::about(&about, self.language()).to_owned();
                    rules.push(LibraryRule { label: words.name(name), about, edits });
                }
            }
        }
        Ok(rules)
    }
}

/// Those of the table that holds `path`, the built-in ones too.
fn names_beside(sketch: &Sketch, path: &[PathStep]) -> Vec<String> {
    let table = path.iter().rev().skip(1).rev().map(PathStep::text).join(".");
    let setting = sketch.settings.iter().filter(|setting| setting.path == table);
    let entries =
        setting.filter_map(|setting| setting.node.as_ref()?.as_table()).flat_map(|it| &it.entries);
    let users =
        sketch.kind.game.syntax().definition_tables.iter().filter(|defined| defined.0 == table);
    let built_in = users.flat_map(|defined| schema::choices(sketch.kind, defined.1));
    let variants = sketch.variants.iter().filter(|_| table == "variants").cloned();
    entries.map(|entry| entry.name().to_owned()).chain(built_in).chain(variants).collect()
}

fn include(entry: Json) -> SpecEdit {
    SpecEdit::new(EditKind::Push, under(&["include"], &[]), entry)
}

/// An edit for each key of a preset, so that its others stay.
fn cells(preset: &str, node: &SpecNode) -> Vec<SpecEdit> {
    fn leaves(path: Vec<PathStep>, node: &SpecNode) -> Vec<SpecEdit> {
        let Some(table) = node.as_table().filter(|table| !table.inline) else {
            return vec![SpecEdit::new(EditKind::Set, path, write::json(node))];
        };
        let inner = |name: &str| [&path[..], &[PathStep::Key(name.to_owned())]].concat();
        table.entries.iter().flat_map(|entry| leaves(inner(entry.name()), &entry.node)).collect()
    }
    let keys = node.as_table().into_iter().flat_map(|table| &table.entries);
    keys.flat_map(|key| leaves(under(&[PRESETS, preset, key.name()], &[]), &key.node)).collect()
}

fn worded(value: &Json, words: Words) -> String {
    match value {
        Json::String(name) => words.name(name),
        Json::Array(all) => all.iter().map(|one| worded(one, words)).join("; "),
        Json::Object(keys) => keys.values().map(|one| worded(one, words)).join(", "),
        _ => words.name(&value.to_string()),
    }
}
