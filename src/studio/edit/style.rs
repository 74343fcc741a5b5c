//! Writes a new value as a person would.

use itertools::Itertools;
use serde_json::Value as Json;

use crate::spec::write;
use crate::text::Language;

/// A list that would be longer than this gets a line for each entry.
const LINE: usize = 72;

/// On one line, unless it is a long list. None for JSON's null, which TOML lacks.
pub fn inline(value: &Json) -> Option<String> {
    let flat = flat(value)?;
    match value.as_array().filter(|items| items.len() > 1 && flat.chars().count() > LINE) {
        Some(items) => {
            let lines = items.iter().map(|item| Some(format!("  {},\n", self::flat(item)?)));
            Some(format!("[\n{}]", lines.collect::<Option<String>>()?))
        }
        None => Some(flat),
    }
}

pub fn flat(value: &Json) -> Option<String> {
    let all = |parts: Vec<Option<String>>| {
        Some(parts.into_iter().collect::<Option<Vec<_>>>()?.join(", "))
    };
    Some(match value {
        Json::Null => return None,
        Json::Bool(_) | Json::Number(_) => value.to_string(),
        Json::String(text) => write::string(text),
        Json::Array(items) => format!("[{}]", all(items.iter().map(flat).collect())?),
        Json::Object(entries) if entries.is_empty() => "{}".to_owned(),
        Json::Object(entries) => {
            let pair = |(key, inner): (&String, _)| {
                Some(format!("{} = {}", write::key(key), flat(inner)?))
            };
            format!("{{ {} }}", all(entries.iter().map(pair).collect())?)
        }
    })
}

/// In the quotes, or with the decimals or the thousands, of the value that it replaces, where they will do.
pub fn like(old: &str, value: &Json) -> Option<String> {
    let decimals = old
        .split_once('.')
        .filter(|_| old.parse::<f64>().is_ok())
        .map(|(_, decimals)| decimals.len());
    let alike = match (value, decimals) {
        (Json::String(text), _) => {
            let openings = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "'"];
            let opening = openings.into_iter().find(|marks| old.starts_with(marks));
            opening.map(|opening| format!("{opening}{text}{}", opening.trim_end()))
        }
        (Json::Number(number), Some(decimals)) => Some(format!("{:.decimals$}", number.as_f64()?)),
        (Json::Number(number), None) if old.contains('_') => {
            number.as_u64().map(|whole| Language::English.count(whole).replace(',', "_"))
        }
        _ => None,
    };
    alike.filter(|text| means(text, value)).or_else(|| inline(value))
}

/// The keys of a table, each on a line that follows a header.
pub fn lines(table: &Json) -> Option<String> {
    let line =
        |(key, inner): (&String, _)| Some(format!("\n{} = {}", write::key(key), inline(inner)?));
    table.as_object()?.iter().map(line).collect()
}

/// Whether the TOML value `written` is `value`.
pub fn means(written: &str, value: &Json) -> bool {
    let read = written.parse::<toml::Value>().ok().and_then(|read| serde_json::to_value(read).ok());
    read.is_some_and(|read| is_same(&read, value))
}

/// JavaScript can't tell `2.0` from `2`.
fn is_same(one: &Json, other: &Json) -> bool {
    match (one, other) {
        (Json::Number(one), Json::Number(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Json::Array(one), Json::Array(other)) if one.len() == other.len() => {
            one.iter().zip_eq(other).all(|(one, other)| is_same(one, other))
        }
        _ => one == other,
    }
}
