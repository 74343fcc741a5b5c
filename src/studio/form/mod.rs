//! A spec as a form, made from what the readers say of their keys. The page knows no key.

mod field;
mod key;
mod labels;
mod values;

use std::sync::{LazyLock, OnceLock};

use field::{FormBuilder, FormField};
use key::AskedKey;
use serde::Serialize;
use serde_json::Value;
use values::AxisValues;

use super::edit::{Editor, PathStep};
use crate::games;
use crate::order::Order;
use crate::report::Words;
use crate::spec::reader::Setting;
use crate::spec::{KeyTree, Kind, Override, RUN_KEYS, Sketch, kinds, schema, write};
use crate::stats;
use crate::text::Language;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SpecForm {
    kind: String,
    about: Vec<FormField>,
    cell: Vec<FormField>,
    run: Vec<FormField>,
    report: Vec<FormField>,
    axes: Vec<FormAxis>,
    variants: Vec<String>,
    /// The one that is shown, and that changes go to.
    variant: Option<String>,
    includes: Vec<Value>,
    /// The built-in files that it could include.
    files: Vec<&'static str>,
    metrics: Vec<FormMetric>,
    /// Its place in `metrics`.
    objective: usize,
    can_rate: bool,
}

#[derive(Serialize)]
struct FormAxis {
    path: Vec<PathStep>,
    id: String,
    label: String,
    axis: AxisValues,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FormMetric {
    value: String,
    label: String,
    is_chance: bool,
}

pub fn describe(
    sketch: &Sketch,
    text: &str,
    variant: Option<&str>,
    language: Language,
) -> SpecForm {
    let (kind, words) = (sketch.kind, Words::new(language, sketch.kind));
    let variant = variant.filter(|name| sketch.variants.iter().any(|known| known == name));
    let editor = Editor::new(text, variant, words.syntax());
    let fields = |settings: &[Setting], possible: &KeyTree, is_head| {
        let builder = FormBuilder { sketch, words, editor: editor.as_ref(), is_head };
        let read = &KeyTree::of(settings.iter());
        builder.children(AskedKey { read, possible: Some(possible) }, &[])
    };
    let (cell, mut head) =
        (fields(&sketch.settings, possible(kind), false), fields(&sketch.head, &HEAD, true));
    head.retain(|field| field.key != "format");
    let (about, report): (Vec<_>, Vec<_>) =
        head.into_iter().partition(|field| ["title", "description"].contains(&&*field.key));
    let (run, mut cell): (Vec<_>, Vec<FormField>) =
        cell.into_iter().partition(|field| RUN_KEYS.contains(&&*field.key));

    // The sides in the game's order, then any others who take part, and the rules last.
    let side =
        |field: &FormField| words.syntax().groups.iter().position(|side| side.key == field.key);
    cell.order_by_key(|field| {
        (side(field).unwrap_or(usize::MAX), !field.holds_participants(), field.key == "rules")
    });

    let axis = |Override { path, node }: &Override| {
        let names: Vec<_> =
            path.segments().iter().map(|segment| PathStep::Key(segment.name.to_string())).collect();
        FormAxis {
            path: PathStep::counted(&names, words.syntax()),
            id: path.quoted(),
            label: words.path(&path.to_string()),
            axis: values::axis(node),
        }
    };
    let metric = |&(ref name, is_chance): &(stats::Name, bool)| FormMetric {
        value: name.to_string(),
        label: words.metric(name),
        is_chance,
    };
    let includes = sketch.include.iter().flat_map(|include| include.items());
    SpecForm {
        kind: kind.label.say(language),
        about,
        cell,
        run,
        report,
        axes: sketch.swept.iter().map(axis).collect(),
        variants: sketch.variants.clone(),
        variant: variant.map(str::to_owned),
        includes: includes.map(write::json).collect(),
        files: kind.game.files().iter().map(|file| file.name).collect(),
        metrics: sketch.outline.metrics.iter().map(metric).collect(),
        objective: sketch.outline.objective(),
        can_rate: kind.game.opponents(kind).is_some(),
    }
}

/// Every key that could be written. Each is made once, and lasts.
static HEAD: LazyLock<KeyTree> = LazyLock::new(|| KeyTree::of(schema::of_head().leak().iter()));

fn possible(kind: &Kind) -> &'static KeyTree<'static> {
    static ALL: LazyLock<Vec<(&str, OnceLock<KeyTree>)>> = LazyLock::new(|| {
        kinds(games::ALL).iter().map(|known| (known.name, OnceLock::new())).collect()
    });
    let (_, tree) = ALL.iter().find(|entry| entry.0 == kind.name).expect("it is one of the kinds");
    tree.get_or_init(|| KeyTree::of(schema::of_kind(kind).leak().iter()))
}
