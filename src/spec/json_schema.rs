//! A JSON Schema for editors, made from the keys that the readers ask for.

use std::cell::RefCell;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::reader::{ANY_ITEM, ANY_NAME, Given, Setting, Shape};
use super::schema::{of_head, of_kind, of_sheet, undeclared};
use super::{Games, KeyTree, Kind, kinds, write};

pub fn json(games: Games) -> String {
    let head = of_head();
    let shared = SharedSchemas::default();
    let of_keys = |keys: &[Setting]| {
        let mut schema = KeyTree::of(head.iter().chain(keys)).object(&shared);
        for key in ["kind", "include", "sweep", "variants", "set"] {
            schema["properties"][key] = json!(true);
        }
        schema
    };
    let for_kind = |kind: &Kind| {
        let (all, fewer) = (of_kind(kind), undeclared(kind));
        let mut schema = of_keys(&all);
        // A slip can be told from a key of the spec's own only where it declares none.
        let first_declared = all.iter().find(|key| fewer.iter().all(|it| it.path != key.path));
        if let Some(table) = first_declared.and_then(|key| key.path.split('.').next()) {
            let declares = [table, "include"].map(|key| json!({ "required": [key] }));
            schema =
                json!({ "if": { "anyOf": declares }, "then": schema, "else": of_keys(&fewer) });
        }
        json!({
            "if": { "properties": { "kind": { "const": kind.name } }, "required": ["kind"] },
            "then": schema,
        })
    };
    let names: Vec<_> = kinds(games).iter().map(|kind| kind.name).collect();
    let mut sheet = KeyTree::of(of_sheet().iter()).object(&shared);
    sheet["required"] = json!(["file"]);
    let included = json!({ "anyOf": [{ "type": "string" }, sheet] });
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "oddsmith spec",
        "type": "object",
        "properties": {
            "kind": { "description": "What the experiment plays", "enum": names },
            "include": {
                "description": "Files of definitions, and spreadsheets of presets, relative to this one",
                "anyOf": [included, { "type": "array", "items": included }],
            },
            "sweep": {
                "description": "Paths with lists or ranges of values: each combination is a cell",
                "type": "object",
            },
            "variants": {
                "description": "Named sets of overrides, which make the axis `variant`",
                "type": "object",
                "additionalProperties": { "type": "object" },
            },
            "set": { "description": "Overrides for every cell, as with --set", "type": "object" },
        },
        "allOf": kinds(games).into_iter().map(for_kind).collect::<Vec<_>>(),
        "definitions": shared.definitions(),
    });
    serde_json::to_string_pretty(&schema).expect("a JSON value always serialises") + "\n"
}

/// The larger parts, many of which recur, so that each is written once.
#[derive(Default)]
struct SharedSchemas(RefCell<IndexMap<String, Value>>);

impl SharedSchemas {
    fn refer_to(&self, part: Value) -> Value {
        const WORTH_SHARING: usize = 150;
        let text = part.to_string();
        if text.len() < WORTH_SHARING {
            return part;
        }
        let (number, _) = self.0.borrow_mut().insert_full(text, part);
        json!({ "$ref": format!("#/definitions/{number}") })
    }

    fn definitions(&self) -> Map<String, Value> {
        let parts = self.0.take().into_values().enumerate();
        parts.map(|(at, part)| (at.to_string(), part)).collect()
    }
}

impl KeyTree<'_> {
    fn schema(&self, shared: &SharedSchemas) -> Value {
        let forms = self.settings.iter().flat_map(|setting| self.forms(&setting.shape, shared));
        let mut forms: Vec<Value> = forms.unique().collect();
        let mut schema = match forms.len() {
            0 => json!({}),
            1 => forms.remove(0),
            _ => json!({ "anyOf": forms }),
        };
        if let Some(described) = self.settings.iter().find(|setting| !setting.about.is_empty()) {
            schema["description"] = described.about.into();
        }
        match self.settings.iter().find_map(|setting| setting.value.as_ref()) {
            None | Some(Given::Range(..) | Given::OneOf(_) | Given::Words(_)) => {}
            Some(plain) => schema["default"] = write::json(&plain.node()),
        }
        shared.refer_to(schema)
    }

    /// Text is allowed wherever a spec may quote a number or name its own preset, so the names
    /// are there for completion, and `oddsmith validate` has the last word.
    fn forms(&self, shape: &Shape, shared: &SharedSchemas) -> Vec<Value> {
        let text = json!({ "type": "string" });
        let digits = json!({ "type": "string", "pattern": "[0-9]" });
        let one_of = json!({ "type": "object", "required": ["one_of"] });
        let whole = |allowed: &std::ops::RangeInclusive<i128>| {
            let most = (*allowed.end()).min(i64::MAX.into()) as i64;
            json!({ "type": "integer", "minimum": *allowed.start() as i64, "maximum": most })
        };
        match shape {
            Shape::Whole(allowed) => vec![whole(allowed), digits],
            Shape::Drawn(allowed) => vec![whole(allowed), digits, one_of],
            Shape::Number(allowed) => {
                let (least, most) = (allowed.start(), allowed.end());
                vec![json!({ "type": "number", "minimum": least, "maximum": most }), digits]
            }
            Shape::Flag => vec![json!({ "type": "boolean" })],
            Shape::Text => vec![json!({ "type": ["string", "number"] })],
            Shape::Choice(_) => {
                let names: Vec<_> = shape.names().collect();
                let listed = (!names.is_empty()).then(|| json!({ "enum": names }));
                listed.into_iter().chain([text]).collect()
            }
            Shape::Choices(_) | Shape::List => {
                let item = self.inner.get(ANY_ITEM).map_or(json!({}), |item| item.schema(shared));
                vec![json!({ "type": "array", "items": item }), item]
            }
            Shape::Table => vec![self.object(shared)],
            Shape::OneOf => vec![one_of],
        }
    }

    fn object(&self, shared: &SharedSchemas) -> Value {
        let named = self.inner.iter().filter(|(name, _)| ![ANY_NAME, ANY_ITEM].contains(name));
        let properties: Map<_, _> =
            named.map(|(name, key)| (name.to_string(), key.schema(shared))).collect();
        let others = self.inner.get(ANY_NAME).map(|any| any.schema(shared));
        let others = others.unwrap_or(properties.is_empty().into());
        json!({ "type": "object", "properties": properties, "additionalProperties": others })
    }
}
