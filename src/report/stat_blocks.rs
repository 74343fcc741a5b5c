//! Stat blocks as one table, with a row for each character.

use itertools::Itertools;

use super::setup;
use super::table::{NOTHING, ReportTable, TableCell};
use super::words::{Words, bracketed, in_sentence, sentences};
use crate::spec::Axis;
use crate::spec::reader::Given;
use crate::study::setup::FixedKeys;
use crate::study::stat_blocks::{StatBlock, StatBlocks};
use crate::text::text;

/// Keys are worded as a preset's are, whoever has them.
const OWNER: &str = "presets.x";

pub fn table(blocks: &StatBlocks, axes: &[Axis], words: Words) -> ReportTable {
    let StatBlocks { stats, rows } = blocks;
    let mut things = words.syntax().things.to_vec();
    things.retain(|(key, _)| rows.iter().any(|row| row.keys.contains_key(*key)));
    let has_column =
        |key: &String| stats.contains(key) || things.iter().any(|thing| thing.0 == key);
    let has_more = rows.iter().any(|row| !row.keys.keys().all(has_column));

    let keys = stats.iter().map(String::as_str).chain(things.iter().map(|thing| thing.0));
    let mut header = vec![words.say(&text!("Name"))];
    header.extend(keys.map(|key| title(key, words)));
    header.extend(has_more.then(|| words.say(&text!("Also"))));

    let varies = words.say(&text!("varies"));
    let line = |row: &StatBlock| {
        let cell = |key: &str, worded: &dyn Fn(&FixedKeys) -> String| match row.keys.get(key) {
            Some(values) => values.as_ref().map_or_else(|| varies.to_owned(), worded),
            None => NOTHING.to_owned(),
        };
        let number = |key: &String| match row.keys.get(key)?.as_ref()?.get(key)? {
            Given::Whole(whole) => Some(*whole as f64),
            _ => None,
        };
        let mut line = vec![TableCell::text(name(row, axes, words))];
        for key in stats {
            line.push(TableCell::number(cell(key, &|values| stat(values, words)), number(key)));
        }
        for &keys in &things {
            line.push(TableCell::text(cell(keys.0, &|values| thing(keys, values, words))));
        }
        let more = row.keys.iter().filter(|(key, _)| !has_column(key)).flat_map(|(key, values)| {
            match values {
                Some(values) => listed(values.iter().map(|(path, value)| (&**path, value)), words),
                None => vec![(title(key, words), varies.to_owned())],
            }
        });
        let more = more.map(|(what, text)| format!("{what}: {text}.")).join(" ");
        let more = if more.is_empty() { NOTHING.to_owned() } else { more };
        line.extend(has_more.then(|| TableCell::text(more)));
        line
    };
    ReportTable {
        title: words.say(&text!("Stat blocks")),
        labels: 1,
        prose: header.len() - 1 - stats.len(),
        header: header.into_iter().map(TableCell::text).collect(),
        rows: rows.iter().map(line).collect(),
        note: note(blocks, words),
        ..ReportTable::default()
    }
}

fn title(key: &str, words: Words) -> String {
    words.key_and_owner(&format!("{OWNER}.{key}")).0
}

fn name(row: &StatBlock, axes: &[Axis], words: Words) -> String {
    let value = |&(axis, at): &(usize, usize)| words.value(&axes[axis], at);
    let cases = row.cases.iter().map(|place| place.iter().map(value).join(", ")).join("; ");
    bracketed(words.name(&row.name), &cases)
}

fn stat(values: &FixedKeys, words: Words) -> String {
    values.values().map(|value| setup::value(value, words)).join(" + ")
}

/// Such as `knife (damage 2)`. Its name stands under `key`, or under `base` within that.
fn thing((key, base): (&str, &str), values: &FixedKeys, words: Words) -> String {
    let (base, within) = (format!("{key}.{base}"), format!("{key}."));
    let name = values.get(key).or(values.get(&base)).map(|name| setup::value(name, words));
    let details = values.iter().filter(|(path, _)| **path != base);
    let details = details.filter_map(|(path, value)| Some((path.strip_prefix(&within)?, value)));
    let detail = |(what, text): (String, String)| format!("{} {text}", in_sentence(&what));
    let details = listed(details, words).into_iter().map(detail).join(", ");
    name.map_or_else(|| details.clone(), |name| bracketed(name, &details))
}

fn listed<'a>(
    values: impl Iterator<Item = (&'a str, &'a Given)>,
    words: Words,
) -> Vec<(String, String)> {
    let owned = values.map(|(path, value)| (format!("{OWNER}.{path}"), value.clone()));
    setup::keys(&owned.collect(), words)
}

fn note(blocks: &StatBlocks, words: Words) -> String {
    let all = || blocks.rows.iter().flat_map(|row| row.keys.values());
    let mut values = all().flatten().flat_map(FixedKeys::values);
    let is_drawn = values.any(|given| matches!(given, Given::Range(..) | Given::OneOf(_)));
    let is_swept = all().any(Option::is_none);
    sentences([
        words.say_if(is_drawn, &text!("A range is drawn anew for each one.")),
        words.say_if(is_swept, &text!("What varies is given in each table and chart.")),
    ])
}
