//! A spec as a form, made from what the readers say of their keys. The page knows no key.

mod field;
mod key;
mod labels;
mod values;

use std::sync::{LazyLock, OnceLock};

use field::{Builder, Field};
use serde_json::{Value, json};

use super::edit::{Editor, Name};
use crate::games;
use crate::order::Order;
use crate::report::Words;
use crate::spec::reader::Setting;
use crate::spec::{Bundled, KeyTree, Kind, Override, RUN_KEYS, Sketch, kinds, schema, write};
use crate::stats;
use crate::text::Language;

pub fn describe(sketch: &Sketch, text: &str, variant: Option<&str>, language: Language) -> Value {
    let (kind, words) = (sketch.kind, Words::new(language, sketch.kind));
    let variant = variant.filter(|name| sketch.variants.iter().any(|own| own == name));
    let builder = Builder { sketch, words, editor: Editor::new(text, variant, words.syntax()) };
    let fields = |settings: &[Setting], possible: &KeyTree, is_head| {
        builder.children(&KeyTree::of(settings.iter()), Some(possible), &[], is_head)
    };
    let (cell, mut head) =
        (fields(&sketch.settings, possible(kind), false), fields(&sketch.head, &HEAD, true));
    head.retain(|own| own.key != "format");
    let (about, report): (Vec<_>, Vec<_>) =
        head.into_iter().partition(|own| ["title", "description"].contains(&&*own.key));
    let (run, mut cell): (Vec<_>, Vec<Field>) =
        cell.into_iter().partition(|own| RUN_KEYS.contains(&&*own.key));

    // The sides in the game's order, then any others who take part, and the rules last.
    let side = |own: &Field| words.syntax().groups.iter().position(|side| side.key == own.key);
    cell.order_by_key(|own| (side(own).unwrap_or(usize::MAX), !own.is_cast(), own.key == "rules"));

    let axis = |Override { path, node }: &Override| {
        let names: Vec<_> =
            path.segments().iter().map(|own| Name::Key(own.name.to_string())).collect();
        json!({
            "path": Name::counted(&names, words.syntax()),
            "id": path.quoted(),
            "label": words.path(&path.to_string()),
            "axis": values::axis(node),
        })
    };
    let metric = |(name, is_chance): &(stats::Name, bool)| json!({ "value": **name, "label": words.metric(name), "isChance": is_chance });
    let files = kind.game.files().iter().map(|Bundled { name, .. }| *name);
    json!({
        "kind": kind.label.say(language),
        "about": about,
        "cell": cell,
        "run": run,
        "report": report,
        "axes": sketch.swept.iter().map(axis).collect::<Value>(),
        "variants": sketch.variants,
        "variant": variant,
        "includes": sketch.include.iter().flat_map(|own| own.items()).map(write::json).collect::<Value>(),
        "files": files.collect::<Value>(),
        "metrics": sketch.outline.metrics.iter().map(metric).collect::<Value>(),
        "objective": sketch.outline.objective(),
        "canRate": kind.game.opponents(kind).is_some(),
    })
}

/// Every key that could be written. Each is made once, and lasts.
static HEAD: LazyLock<KeyTree> = LazyLock::new(|| KeyTree::of(schema::of_head().leak().iter()));

fn possible(kind: &Kind) -> &'static KeyTree<'static> {
    static ALL: LazyLock<Vec<(&str, OnceLock<KeyTree>)>> =
        LazyLock::new(|| kinds(games::ALL).iter().map(|own| (own.name, OnceLock::new())).collect());
    let (_, tree) = ALL.iter().find(|own| own.0 == kind.name).expect("it is one of the kinds");
    tree.get_or_init(|| KeyTree::of(schema::of_kind(kind).leak().iter()))
}
