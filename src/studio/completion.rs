//! What could be typed next, with a word of help on each.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::edit::{PathStep, Typing, typing};
use super::form::{HEAD, possible};
use super::session::Exchange;
use crate::formula::Function;
use crate::report::Words;
use crate::spec::reader::{ANY_ITEM, ANY_NAME, Shape};
use crate::spec::{KeyTree, RuleNameSort, Sketch, WHOLE_EXPERIMENT_KEYS, kinds, write};
use crate::text::{Named, catalogue};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Cursor {
    /// After this much of a file.
    After(String),
    /// In the form's field for the key at this path.
    Field(Vec<PathStep>),
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completions {
    options: Vec<Completion>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Completion {
    word: String,
    /// What takes the place of the typed part of the word.
    typed: String,
    label: String,
    about: String,
}

impl Exchange<'_> {
    pub fn complete(&self, cursor: &Cursor) -> Completions {
        let options = || {
            let sketch =
                self.sketch(self.spec()).or_else(|| self.sketch_without_its_line(cursor))?;
            let words = Words::new(self.language(), sketch.kind);
            Some(match cursor {
                Cursor::Field(path) => values(&sketch, path, true, words),
                Cursor::After(before) => match typing(before, words.syntax())? {
                    Typing::Key(path) => keys(&sketch, &path, words),
                    Typing::Value { path, is_quoted } => values(&sketch, &path, is_quoted, words),
                },
            })
        };
        let options = options().unwrap_or_default().into_iter().unique_by(|it| it.word.clone());
        Completions { options: options.collect() }
    }

    /// The line that is being typed is seldom TOML yet.
    fn sketch_without_its_line(&self, cursor: &Cursor) -> Option<Sketch> {
        let Cursor::After(before) = cursor else { return None };
        let (file, text) = self.request.texts.iter().find(|(_, text)| text.starts_with(before))?;
        let line = before.matches('\n').count();
        let lines = text.split('\n').enumerate().filter(|(at, _)| *at != line);
        let mut texts = self.request.texts.clone();
        texts.insert(file.clone(), lines.map(|(_, line)| line).join("\n"));
        self.sketch(self.drafted(&texts).spec(&self.request.name))
    }
}

/// The path of the key that an override is about.
fn meant(path: &[PathStep]) -> &[PathStep] {
    match path.first().map(PathStep::text).as_deref() {
        Some("sweep" | "set") => &path[1..],
        Some("variants") => path.get(2..).unwrap_or(path),
        _ => path,
    }
}

/// What is known of the key at `path`: in this spec, and in any.
fn known<'a>(trees: &[&'a KeyTree<'a>], path: &[PathStep]) -> Vec<&'a KeyTree<'a>> {
    let step = |tree: &'a KeyTree<'a>, step: &PathStep| match (tree.inner.get(&*step.text()), step)
    {
        (Some(inner), _) => Some(inner),
        // One value stands for a list of one.
        (None, PathStep::Entry(_)) => tree.inner.get(ANY_ITEM).or(Some(tree)),
        (None, PathStep::Key(_)) => tree.inner.get(ANY_NAME),
    };
    trees.iter().filter_map(|tree| path.iter().try_fold(*tree, step)).collect()
}

fn keys(sketch: &Sketch, written: &[PathStep], words: Words) -> Vec<Completion> {
    let (read, path) = (KeyTree::of(sketch.settings.iter()), meant(written));
    let trees = [&read, possible(sketch.kind), &*HEAD];
    let tables = known(&trees[..if path.len() == written.len() { 3 } else { 2 }], path);
    let names: Vec<_> = path.iter().map(PathStep::text).collect();
    let option = |name: &str, about: &str| Completion {
        word: name.to_owned(),
        typed: write::key(name),
        label: words.field(&names.iter().map(|name| &**name).chain([name]).collect_vec()),
        about: catalogue::about(about, words.language()).to_owned(),
    };
    let inner = tables.into_iter().flat_map(|table| &table.inner);
    let inner =
        inner.filter(|(name, _)| ![ANY_NAME, ANY_ITEM].contains(name)).map(|(name, key)| {
            option(
                name,
                key.settings
                    .iter()
                    .map(|setting| setting.about)
                    .find(|it| !it.is_empty())
                    .unwrap_or(""),
            )
        });
    inner
        .chain(
            WHOLE_EXPERIMENT_KEYS.iter().filter(|_| written.is_empty()).map(|key| option(key, "")),
        )
        .collect()
}

fn values(sketch: &Sketch, path: &[PathStep], is_quoted: bool, words: Words) -> Vec<Completion> {
    let option = |word: &str, label: String, about: &str| Completion {
        word: word.to_owned(),
        typed: if is_quoted { word.to_owned() } else { write::string(word) },
        label,
        about: about.to_owned(),
    };
    if path == [PathStep::Key("kind".to_owned())] {
        return kinds(crate::games::ALL)
            .iter()
            .map(|kind| option(kind.name, words.say(&kind.label), ""))
            .collect();
    }
    let read = KeyTree::of(sketch.settings.iter().chain(&sketch.head));
    let keys = known(&[&read, possible(sketch.kind), &HEAD], meant(path));
    let shapes = || keys.iter().flat_map(|key| &key.settings).map(|setting| &setting.shape);
    let mut options: Vec<_> =
        shapes().flat_map(Shape::names).map(|name| option(name, words.name(name), "")).collect();
    if !is_quoted && shapes().any(|shape| *shape == Shape::Flag) {
        options.extend(["true", "false"].map(|flag| Completion {
            typed: flag.to_owned(),
            ..option(flag, words.name(flag), "")
        }));
    }
    if !options.is_empty()
        || !is_quoted
        || path.iter().any(|step| super::edit::is_prose(&step.text()))
    {
        return options;
    }
    if path.first().is_some_and(|first| HEAD.inner.contains_key(&*first.text())) {
        let metrics =
            sketch.outline.metrics.iter().map(|(name, _)| option(name, words.metric(name), ""));
        let axes =
            sketch.outline.axes.iter().map(|axis| option(&axis.path, words.path(&axis.path), ""));
        return metrics.chain(axes).collect();
    }
    let names = sketch.rule_names.iter().map(|it| match it.sort {
        RuleNameSort::Keyword => option(&it.name, String::new(), ""),
        _ => option(&it.name, super::form::rule_label(&it.name, words), ""),
    });
    let functions = Function::ALL.iter().map(|function| Completion {
        typed: format!("{}(", function.name()),
        ..option(function.name(), String::new(), function.usage().2)
    });
    names.chain(functions).collect()
}
