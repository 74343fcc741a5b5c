//! A spec as a form, made from what the readers say of their keys.

mod entries;
mod field;
mod grid;
mod key;
mod labels;
mod values;

use std::sync::{LazyLock, OnceLock};

use field::{FieldHome, FormBuilder, FormField};
pub use grid::PresetGrid;
use itertools::Itertools;
use key::AskedKey;
use serde::Serialize;
use serde_json::Value;
use values::AxisValues;

use super::edit::{Editor, PathStep};
use super::messages::LabelledValue;
use super::session::Exchange;
use crate::games;
use crate::order::Order;
use crate::report::Words;
use crate::spec::reader::Setting;
use crate::spec::tree::SpecNode;
use crate::spec::{
    KeyPath, KeyTree, Kind, PRESETS, RUN_KEYS, RuleNameSort, Sketch, is_spec, kinds, schema,
    value_of, write,
};
use crate::stats;
use crate::text::{SourceSpan, catalogue, text};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SpecForm {
    kind: String,
    about: Vec<FormField>,
    /// Who takes part, and in what.
    setup: Vec<FormField>,
    presets: Option<FormField>,
    rules: Vec<FormField>,
    run: Vec<FormField>,
    report: Vec<FormField>,
    axes: Vec<FormAxis>,
    variants: Vec<LabelledValue>,
    includes: Vec<Value>,
    /// The built-in files that it could include, each with what it is.
    bundled: Vec<LabelledValue>,
    metrics: Vec<FormMetric>,
    /// Its place in `metrics`.
    objective: usize,
    names: Vec<FormName>,
    /// The table of those whom `rate` would replace, if it can be rated.
    opponents: Option<&'static str>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormAxis {
    path: Vec<PathStep>,
    id: String,
    #[serde(skip)]
    folded: String,
    label: String,
    axis: AxisValues,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct FormMetric {
    value: String,
    label: String,
    is_chance: bool,
}

/// One that a rule can use.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormName {
    value: String,
    label: String,
    sort: RuleNameSort,
}

impl Exchange<'_> {
    pub fn form(&self, sketch: &Sketch, opened: &[String]) -> SpecForm {
        let (kind, words) = (sketch.kind, Words::new(self.language(), sketch.kind));
        let syntax = words.syntax();
        let (cell, mut head, axes) = self.with_builder(sketch, opened, |builder| {
            let fields = |builder: &FormBuilder, settings: &[Setting], possible: &KeyTree| {
                let read = &KeyTree::of(settings.iter());
                builder.children(AskedKey { read, possible: Some(possible) }, &[], &FieldHome::Spec)
            };
            let cell = fields(&builder, &sketch.settings, possible(kind));
            let axes = builder.axes.to_vec();
            (cell, fields(&FormBuilder { is_head: true, ..builder }, &sketch.head, &HEAD), axes)
        });
        head.retain(|field| field.key != "format");
        let (about, report): (Vec<_>, Vec<_>) =
            head.into_iter().partition(|field| ["title", "description"].contains(&&*field.key));
        let (run, mut cell): (Vec<_>, Vec<FormField>) =
            cell.into_iter().partition(|field| RUN_KEYS.contains(&&*field.key));
        let presets = cell.iter().position(|field| field.key == PRESETS).map(|at| cell.remove(at));

        // The sides in the game's order, and then any others who take part.
        let side = |field: &FormField| syntax.groups.iter().position(|side| side.key == field.key);
        cell.order_by_key(|field| (side(field).unwrap_or(usize::MAX), !field.holds_participants()));
        let (mut rules, setup): (Vec<_>, Vec<_>) = cell.into_iter().partition(|field| {
            field.key == "rules"
                || syntax.shared.contains(&&*field.key) && !field.holds_participants()
        });
        rules.order_by_key(|field| {
            syntax.self_applying.iter().position(|key| *key == field.key).unwrap_or(usize::MAX)
        });

        let metric = |&(ref name, is_chance): &(stats::Name, bool)| FormMetric {
            value: name.to_string(),
            label: words.metric(name),
            is_chance,
        };
        let names = sketch.rule_names.iter().unique_by(|it| &it.name).map(|it| FormName {
            value: it.name.clone(),
            label: rule_label(&it.name, words),
            sort: it.sort,
        });
        let bundled = kind.game.files().iter().map(|file| {
            let about = file.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
            LabelledValue {
                value: file.name.to_owned(),
                label: catalogue::about(about, words.language()).to_owned(),
            }
        });
        let variant =
            |name: &String| LabelledValue { value: name.clone(), label: words.name(name) };
        SpecForm {
            kind: kind.label.say(words.language()),
            about,
            setup,
            presets,
            rules,
            run,
            report,
            axes,
            variants: sketch.variants.iter().map(variant).collect(),
            includes: sketch.include.iter().flat_map(SpecNode::items).map(write::json).collect(),
            bundled: bundled.collect(),
            metrics: sketch.outline.metrics.iter().map(metric).collect(),
            objective: sketch.outline.objective(),
            names: names.collect(),
            opponents: kind.game.opponents(kind),
        }
    }

    fn with_builder<T>(
        &self,
        sketch: &Sketch,
        opened: &[String],
        work: impl FnOnce(FormBuilder) -> T,
    ) -> T {
        let (words, name) = (Words::new(self.language(), sketch.kind), &self.request.name);
        let variant =
            self.variant().filter(|name| sketch.variants.iter().any(|known| known == name));
        let files = sketch
            .files()
            .map(super::drafts::file_name)
            .filter(|file| is_spec(file.as_ref()))
            .unique();
        let editor = |file: String| {
            let variant = variant.filter(|_| file == *name);
            Some((
                file.clone(),
                Editor::new(&self.text(&file).ok()?.text, variant, words.syntax())?,
            ))
        };
        let editors = &files.filter_map(editor).collect_vec();
        let axes = &axes(sketch, editors.iter().find(|it| it.0 == *name).map(|it| &it.1), words);
        let examples = &known(sketch.kind).examples;
        work(FormBuilder { sketch, words, name, editors, axes, examples, opened, is_head: false })
    }
}

/// With those whose values can't be read, so that each keeps its field while it is typed.
fn axes(sketch: &Sketch, editor: Option<&Editor>, words: Words) -> Vec<FormAxis> {
    let axis = |path: &KeyPath, node: &SpecNode| FormAxis {
        path: PathStep::of(path, words.syntax()),
        id: path.quoted(),
        folded: path.folded(),
        label: words.path(&path.to_string()),
        axis: values::axis(node),
    };
    let written = editor.into_iter().flat_map(Editor::written_axes).filter_map(|(path, toml)| {
        Some(axis(&path, &value_of(toml, SourceSpan::COMPUTED, words.syntax().spelling).ok()?))
    });
    let read = sketch.swept.iter().map(|swept| axis(&swept.path, &swept.node));
    written.chain(read).unique_by(|axis| axis.folded.clone()).collect()
}

/// The value of the key at `path`, whether it is written or not.
pub fn in_force(sketch: &Sketch, path: &KeyPath) -> Option<SpecNode> {
    let (all, path) = (KeyTree::of(sketch.settings.iter()), path.segments());
    let read = path.iter().try_fold(&all, |tree, segment| {
        let mut keys = tree.inner.iter();
        keys.find(|(key, _)| sketch.kind.game.syntax().spelling.fold(key) == *segment.folded)
            .map(|it| it.1)
    })?;
    values::in_force(AskedKey { read, possible: None })
}

/// What a form calls a name that a rule can use.
pub fn rule_label(name: &str, words: Words) -> String {
    let own = name.strip_prefix("target.");
    let term = words.field(&[own.unwrap_or(name)]).replace('.', ": ");
    if own.is_some() { words.say(&text!("{term} of the target", term)) } else { term }
}

/// Every key that could be written. Each is made once, and lasts.
pub static HEAD: LazyLock<KeyTree> = LazyLock::new(|| KeyTree::of(schema::of_head().leak().iter()));

struct KindKeys {
    possible: KeyTree<'static>,
    examples: Vec<(Vec<String>, Value)>,
}

pub fn possible(kind: &Kind) -> &'static KeyTree<'static> {
    &known(kind).possible
}

fn known(kind: &Kind) -> &'static KindKeys {
    static ALL: LazyLock<Vec<(&str, OnceLock<KindKeys>)>> = LazyLock::new(|| {
        kinds(games::ALL).iter().map(|known| (known.name, OnceLock::new())).collect()
    });
    let (_, keys) = ALL.iter().find(|entry| entry.0 == kind.name).expect("it is one of the kinds");
    keys.get_or_init(|| KindKeys {
        possible: KeyTree::of(schema::of_kind(kind).leak().iter()),
        examples: entries::examples(schema::needed(kind)),
    })
}
