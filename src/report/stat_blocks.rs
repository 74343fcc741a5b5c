//! Stat blocks: each on its own with its author's words, and all in one table.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::document::{RunIn, StatCard};
use super::table::{NOTHING, ReportTable, TableCell};
use super::words::{Words, bracketed, capitalised, in_sentence, joined, sentences};
use super::{escape, setup};
use crate::spec::Axis;
use crate::spec::reader::{ABOUT, Given, NOTES};
use crate::study::setup::FixedKeys;
use crate::study::stat_blocks::{HeldRules, StatBlock, StatBlocks, WordedRule};
use crate::text::{Text, text};

/// Keys are worded as a preset's are, whoever has them.
const OWNER: &str = "presets.x";

/// Those who have a rule are only counted past this many.
const MOST_HOLDERS: usize = 8;

const FEWEST_IN_A_BESTIARY: usize = 5;

pub struct BlockWriter<'a> {
    pub blocks: &'a StatBlocks,
    pub axes: &'a [Axis],
    pub words: Words<'a>,
}

impl BlockWriter<'_> {
    /// A row for each block. Only a `whole` one has what is too long for a glance.
    pub fn table(&self, is_whole: bool) -> ReportTable {
        let (StatBlocks { stats, rows }, words) = (self.blocks, self.words);
        // In a bestiary, what only the players' characters have is left to their own blocks.
        let monsters = || rows.iter().filter(|row| row.is_monster);
        let is_bestiary = !is_whole && monsters().count() >= FEWEST_IN_A_BESTIARY;
        let is_shown = |key: &&String| !is_bestiary || monsters().any(|it| it.stats.contains(key));
        let stats: Vec<_> = stats.iter().filter(is_shown).cloned().collect();
        let mut things = words.syntax().things.to_vec();
        things.retain(|(key, _)| rows.iter().any(|row| row.keys.contains_key(*key)));
        let notes: IndexSet<_> = rows.iter().flat_map(|row| self.notes(row).into_keys()).collect();
        let has_more = is_whole && rows.iter().any(|row| !self.more(row).is_empty());
        let has_about = is_whole && rows.iter().any(|row| !self.about(row).is_empty());
        let keys = stats.iter().map(String::as_str).chain(things.iter().map(|thing| thing.0));
        let mut header = vec![words.say(&text!("Name"))];
        header.extend(keys.map(|key| title(key, words)).chain(notes.iter().cloned()));
        header.extend(has_more.then(|| words.say(&text!("Also"))));
        header.extend(has_about.then(|| title(ABOUT, words)));
        let or_nothing =
            |text: String| TableCell::text(if text.is_empty() { NOTHING.into() } else { text });
        let line = |row: &StatBlock| {
            let mut line = vec![TableCell::text(self.name(row))];
            line.extend(stats.iter().map(|key| self.stat(row, key)));
            line.extend(things.iter().map(|&keys| TableCell::text(self.thing(row, keys))));
            let mut own = self.notes(row);
            line.extend(
                notes.iter().map(|it| own.swap_remove(it).unwrap_or(or_nothing(String::new()))),
            );
            let more = self.more(row).into_iter().map(|(_, what, text)| format!("{what}: {text}."));
            line.extend(has_more.then(|| or_nothing(sentences(more))));
            line.extend(has_about.then(|| or_nothing(sentences(self.about(row)))));
            line
        };
        ReportTable {
            title: words.say(&text!("Stat blocks")),
            labels: 1,
            prose: header.len() - 1 - stats.len(),
            header: header.into_iter().map(TableCell::text).collect(),
            rows: rows.iter().map(line).collect(),
            note: note(self.blocks, words),
            ..ReportTable::default()
        }
    }

    pub fn card(&self, row: &StatBlock) -> StatCard {
        let (words, syntax) = (self.words, self.words.syntax());
        let stat =
            |key: &String| RunIn { name: title(key, words), text: self.stat(row, key).text.words };
        let things = syntax.things.iter().filter(|(key, _)| row.keys.contains_key(*key));
        let things = things.map(|&keys| (title(keys.0, words), self.thing(row, keys)));
        // Its rules are named where they are described.
        let is_said = |key: &str| syntax.self_applying.contains(&key) && !row.rules.is_empty();
        let more = self.more(row).into_iter().filter(|(key, ..)| !is_said(key));
        let keyed = |(what, text): (String, String)| RunIn { name: what + ":", text: closed(text) };
        let keys = things.chain(more.map(|(_, what, text)| (what, text))).map(keyed);
        let rules = described(row.rules.iter().map(|rule| (rule, String::new())), words);
        let notes = self.notes(row).into_iter().map(|(what, cell)| keyed((what, cell.text.words)));
        StatCard {
            name: self.name(row),
            about: self.about(row),
            stats: row.stats.iter().map(stat).collect(),
            entries: keys.chain(rules).chain(notes).collect(),
        }
    }

    fn name(&self, row: &StatBlock) -> String {
        let words = self.words;
        let value = |&(axis, at): &(usize, usize)| words.value(&self.axes[axis], at);
        let cases = row.cases.iter().map(|place| place.iter().map(value).join(", ")).join("; ");
        let is_namesake = |other: &StatBlock| other.name == row.name && other.member != row.member;
        let is_shared = row.name != row.member.name && self.blocks.rows.iter().any(is_namesake);
        let group = if is_shared { words.name(&row.member.name) } else { String::new() };
        bracketed(words.name(&row.name), &joined([group, cases], ": "))
    }

    fn cell(&self, row: &StatBlock, key: &str, worded: &dyn Fn(&FixedKeys) -> String) -> String {
        match row.keys.get(key) {
            Some(Some(values)) => worded(values),
            Some(None) => self.words.say(&text!("varies")),
            None => NOTHING.to_owned(),
        }
    }

    fn stat(&self, row: &StatBlock, key: &str) -> TableCell {
        let number = match row.keys.get(key).and_then(|values| values.as_ref()?.get(key)) {
            Some(Given::Whole(whole)) => Some(*whole as f64),
            _ => None,
        };
        let worded =
            |all: &FixedKeys| all.values().map(|it| setup::value(it, self.words)).join(" + ");
        TableCell::number(self.cell(row, key, &worded), number)
    }

    /// Such as `knife (damage 2)`. Its name stands under `key`, or under `base` within that.
    fn thing(&self, row: &StatBlock, (key, base): (&str, &str)) -> String {
        let (words, base, within) = (self.words, format!("{key}.{base}"), format!("{key}."));
        self.cell(row, key, &|values| {
            let name = values.get(key).or(values.get(&base)).map(|name| setup::value(name, words));
            let details = values.iter().filter(|(path, _)| **path != base);
            let details =
                details.filter_map(|(path, value)| Some((path.strip_prefix(&within)?, value)));
            let flags = details.clone().filter(|(_, value)| matches!(value, Given::Flag(_)));
            let flags: Vec<_> = flags.map(|(path, _)| title(path, words)).collect();
            let detail = |(what, text): (String, String)| {
                let mark = if flags.contains(&what) { ":" } else { "" };
                format!("{}{mark} {text}", in_sentence(&what))
            };
            let details = listed(details, words).into_iter().map(detail).join(", ");
            name.map_or_else(|| details.clone(), |name| bracketed(name, &details))
        })
    }

    /// The values under one of the author's keys, unless a stat has its name.
    fn remarks<'r>(
        &self,
        row: &'r StatBlock,
        key: &str,
    ) -> impl Iterator<Item = (&'r String, &'r Given)> {
        let is_stat = self.blocks.stats.iter().any(|stat| stat == key);
        row.keys.get(key).filter(|_| !is_stat).into_iter().flatten().flatten()
    }

    fn about(&self, row: &StatBlock) -> Vec<String> {
        self.remarks(row, ABOUT)
            .flat_map(|(_, text)| escape::paragraphs(&text.to_string()))
            .collect()
    }

    /// By their titles.
    fn notes(&self, row: &StatBlock) -> IndexMap<String, TableCell> {
        let note = |(path, given): (&String, &Given)| {
            let typed = escape::plain(&given.to_string());
            // `1.10` may be a page or a version, and stays as it is.
            let number =
                typed.parse::<f64>().ok().filter(|it| it.is_finite() && it.to_string() == typed);
            let text = if number.is_some() { self.words.number(&typed) } else { typed };
            (escape::plain(&path[NOTES.len() + 1..]), TableCell::number(text, number))
        };
        self.remarks(row, NOTES).map(note).collect()
    }

    /// Each key that has no column of its own, with its title and its value.
    fn more<'r>(&self, row: &'r StatBlock) -> Vec<(&'r str, String, String)> {
        let (words, syntax) = (self.words, self.words.syntax());
        let has_column = |key: &String| {
            let is_thing = syntax.things.iter().any(|thing| thing.0 == key);
            is_thing || self.blocks.stats.contains(key) || [ABOUT, NOTES].contains(&&**key)
        };
        let worded = |(key, values): (&'r String, &'r Option<FixedKeys>)| {
            let counted = |(path, count): (&String, &Given)| {
                format!("{count}\u{a0}×\u{a0}{}", words.name(&path[key.len() + 1..]))
            };
            let all = match values {
                Some(values) if syntax.reserves == Some(key) => {
                    vec![(title(key, words), values.iter().map(counted).join(", "))]
                }
                Some(values) => listed(values.iter().map(|(path, value)| (&**path, value)), words),
                None => vec![(title(key, words), words.say(&text!("varies")))],
            };
            all.into_iter().map(|(what, text)| (&**key, what, text))
        };
        row.keys.iter().filter(|(key, _)| !has_column(key)).flat_map(worded).collect()
    }
}

/// Those of `all` that no block has.
pub fn other_rules(all: &HeldRules, blocks: &StatBlocks, words: Words) -> Vec<RunIn> {
    let in_blocks: IndexSet<_> = blocks.rows.iter().flat_map(|row| &row.rules).collect();
    let whose = |holders: &Vec<String>| {
        let names: Vec<_> = holders.iter().unique().collect();
        let list = words.names(names.iter().take(MOST_HOLDERS), ", ");
        match names.len().saturating_sub(MOST_HOLDERS) {
            0 => list,
            more => words.say(&text!("{list}, and {more} more", list, more)),
        }
    };
    let others = all.iter().filter(|(rule, _)| !in_blocks.contains(rule));
    described(
        others.map(|(rule, holders)| (rule, holders.as_ref().map(whose).unwrap_or_default())),
        words,
    )
}

/// An ability and an action that share a name, and their holders, are one thing to a reader.
fn described<'r>(
    rules: impl Iterator<Item = (&'r WordedRule, String)>,
    words: Words,
) -> Vec<RunIn> {
    let mut entries: Vec<RunIn> = Vec::new();
    for (WordedRule { name, words: said }, whose) in rules {
        let text = closed(words.say(said));
        if name.is_empty() {
            entries.push(RunIn { name: String::new(), text });
            continue;
        }
        let name = bracketed(capitalised(&words.name(name)), &whose) + ".";
        let is_ours = !matches!(said, Text::Verbatim(_));
        let text = if is_ours { capitalised(&text) } else { text };
        match entries.iter_mut().find(|entry| entry.name == name) {
            Some(entry) => entry.text = sentences([&entry.text, &text]),
            None => entries.push(RunIn { name, text }),
        }
    }
    entries
}

/// With a full stop, unless it ends as a sentence does.
fn closed(text: String) -> String {
    let bare = text.trim_end_matches(['»', '”', '"', ')']);
    if bare.ends_with(['.', '!', '?', '…']) { text } else { text + "." }
}

fn title(key: &str, words: Words) -> String {
    words.key_and_owner(&format!("{OWNER}.{key}")).0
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
