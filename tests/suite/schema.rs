//! The JSON Schema accepts every shipped spec and catches slips.

use std::path::Path;

use serde_json::Value;

use crate::support::{Scratch, shipped};

/// Checks `value` against the few keywords that our schema uses, and refuses any other.
fn check(root: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let Some(keywords) = schema.as_object() else {
        return if *schema == true { Ok(()) } else { Err("is not allowed".to_owned()) };
    };
    let list = |listed: &Value| listed.as_array().cloned().unwrap_or_else(|| vec![listed.clone()]);
    let fields = || value.as_object().into_iter().flatten();
    let inner = |part, (key, field)| check(root, part, field).map_err(|why| format!("{key} {why}"));
    for (keyword, wanted) in keywords {
        let passes = match keyword.as_str() {
            "$schema" | "title" | "description" | "default" | "definitions" | "then" | "else" => {
                true
            }
            "$ref" => {
                return check(root, root.pointer(&wanted.as_str().unwrap()[1..]).unwrap(), value);
            }
            "type" => list(wanted).iter().any(|name| is_a(value, name.as_str().unwrap())),
            "enum" | "const" => list(wanted).contains(value),
            "minimum" => value.as_f64().is_none_or(|number| number >= wanted.as_f64().unwrap()),
            "maximum" => value.as_f64().is_none_or(|number| number <= wanted.as_f64().unwrap()),
            "pattern" if wanted == "[0-9]" => {
                value.as_str().is_none_or(|text| text.contains(char::is_numeric))
            }
            "required" => list(wanted).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
            "anyOf" => list(wanted).iter().any(|form| check(root, form, value).is_ok()),
            "allOf" => {
                list(wanted).iter().try_for_each(|part| check(root, part, value)).map(|()| true)?
            }
            "if" => {
                let branch = if check(root, wanted, value).is_ok() { "then" } else { "else" };
                schema.get(branch).map_or(Ok(()), |part| check(root, part, value)).map(|()| true)?
            }
            "items" => {
                value.as_array().into_iter().flatten().all(|item| check(root, wanted, item).is_ok())
            }
            "properties" => {
                let mut known = fields().filter_map(|field| Some((wanted.get(field.0)?, field)));
                known.try_for_each(|(part, field)| inner(part, field)).map(|()| true)?
            }
            "additionalProperties" => {
                let mut others =
                    fields().filter(|(key, _)| schema["properties"].get(key).is_none());
                others.try_for_each(|field| inner(wanted, field)).map(|()| true)?
            }
            other => panic!("the checker doesn't know `{other}`"),
        };
        if !passes {
            return Err(format!("= {value} fails `{keyword}`"));
        }
    }
    Ok(())
}

fn is_a(value: &Value, name: &str) -> bool {
    match name {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        _ => value.is_number(),
    }
}

fn validator() -> impl Fn(&str) -> Result<(), String> {
    let schema: Value = serde_json::from_str(&Scratch::new().succeed(&["schema"])).unwrap();
    move |spec| check(&schema, &schema, &toml::from_str(spec).unwrap())
}

fn specs_under(folder: &Path) -> Vec<(String, String)> {
    let of = |entry: std::io::Result<std::fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => specs_under(&path),
        path if path.extension().is_some_and(|end| end == "toml") => {
            vec![(path.display().to_string(), std::fs::read_to_string(path).unwrap())]
        }
        _ => Vec::new(),
    };
    folder.read_dir().unwrap().flat_map(of).collect()
}

#[test]
fn every_shipped_experiment_and_starter_is_valid() {
    let scratch = Scratch::new();
    let kinds = ["pool", "contest", "attack", "encounter", "check", "threat", "mission"];
    let starters = kinds.map(|kind| (kind.to_owned(), scratch.succeed(&["new", kind])));
    let experiments = specs_under(&shipped("experiments"));
    assert!(experiments.len() >= 4);
    let validate = validator();
    for (name, spec) in experiments.iter().chain(&starters) {
        assert_eq!(validate(spec), Ok(()), "{name}");
    }
    scratch.succeed(&["validate", shipped("experiments").to_str().unwrap()]);
}

#[test]
fn slips_are_not_valid() {
    let validate = validator();
    for spec in [
        "kind = 'duel'",
        "kind = 'pool'\ndise = 5",
        "kind = 'pool'\ndice = 'many'",
        "kind = 'pool'\ndice = 5\ntrials = 0",
        "kind = 'check'\ndice = 5",
        "kind = 'encounter'\nparty.hero.defnse = 1",
        "kind = 'encounter'\nparty.hero.weapon = { damag = 1 }",
        "kind = 'encounter'\nparty.hero.tactics = [{ do = 'flee', wehn = 'hp < 2' }]",
        "kind = 'fight'\nparty.hero.tactcs = 'wait'",
        "kind = 'mission'\nsquad.a.braced = 3",
    ] {
        assert!(validate(spec).is_err(), "{spec}");
    }
}
