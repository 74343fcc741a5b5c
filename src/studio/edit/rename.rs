//! Gives a name to something in the place of its old one, wherever it is used.
//!
//! Any word that is spelt as the name may be a use. The reader tells which: all get a name that
//! nothing has, and one that it then refuses meant something else.

use std::ops::Range;

use itertools::Itertools;
use serde_json::Value as Json;

use super::markup::{Item, ItemForm, KeyName, Markup};
use super::{Editor, PathStep, VARIANTS, is_prose, not_toml, style};
use crate::order::Order;
use crate::spec::{Problem, Syntax, write};
use crate::studio::messages::Texts;
use crate::text::{Mistake, mistake};

const UNUSED_NAME: &str = "zzqrenamedqzz";

pub struct Renaming<'a> {
    pub path: &'a [PathStep],
    pub name: &'a str,
    pub syntax: &'static Syntax,
    /// What is wrong with the specs, if their files have these texts.
    pub check: &'a dyn Fn(&Texts) -> Vec<Problem>,
}

struct Mention {
    span: Range<usize>,
    form: MentionForm,
}

#[derive(PartialEq)]
enum MentionForm {
    Key,
    /// All of a string, with its quotes.
    Whole,
    /// Within a formula or a path.
    Word,
}

impl Renaming<'_> {
    /// Those of `texts` that it changes.
    pub fn apply(&self, texts: &Texts) -> Result<Texts, Mistake> {
        let mut files = Vec::new();
        for (file, text) in texts {
            let editor = Editor::new(text, None, self.syntax).ok_or_else(not_toml)?;
            let mentions = self.mentions(&editor.markup);
            files.push((file, editor, mentions));
        }
        let known = (self.check)(texts).len();
        let left = loop {
            let tried = files
                .iter()
                .map(|(file, editor, all)| (*file, renamed(&editor.markup, all, UNUSED_NAME)));
            let (tried, spans): (Texts, Vec<_>) =
                tried.map(|(file, (text, spans))| ((file.clone(), text), spans)).unzip();
            let problems = (self.check)(&tried);
            let mut is_settled = true;
            for ((file, _, mentions), spans) in files.iter_mut().zip(spans) {
                let here =
                    problems.iter().filter(|it| !it.is_missing && it.file.as_ref() == Some(*file));
                let marked: Vec<_> =
                    here.filter_map(|problem| problem.within(&tried[*file])).collect();
                let (count, mut spans) = (mentions.len(), spans.into_iter());
                mentions.retain(|Mention { form, .. }| {
                    let span = spans.next().unwrap_or_default();
                    // A word may be a part of a dotted name, but a mark on a table is not on its keys.
                    let is_on = |mark: &Range<usize>| {
                        let is_tight = *form == MentionForm::Word || mark.len() <= span.len() + 2;
                        is_tight && mark.start < span.end && span.start < mark.end
                    };
                    !marked.iter().any(is_on)
                });
                is_settled &= mentions.len() == count;
            }
            if is_settled {
                break problems;
            }
        };

        let changed = files.iter().filter(|(.., mentions)| !mentions.is_empty());
        let changed: Texts = changed
            .map(|(file, editor, all)| {
                ((*file).clone(), editor.as_typed(&renamed(&editor.markup, all, self.name).0))
            })
            .collect();
        let problems = (self.check)(&texts.clone().into_iter().chain(changed.clone()).collect());
        let fault = [&problems, &left].into_iter().find(|all| all.len() > known);
        match fault.and_then(|all| all.last()) {
            Some(Problem { cause, file, .. }) => Err(mistake!(
                BadValue,
                "it can't be called `{name}`, since then in {file}: {cause}",
                "choose another name; if a spreadsheet uses the old one, change that first",
                name = self.name,
                file = file.clone().unwrap_or_default(),
                cause = cause.replace(UNUSED_NAME, self.name)
            )),
            None => Ok(changed),
        }
    }

    /// In the order of the text.
    fn mentions(&self, markup: &Markup) -> Vec<Mention> {
        let path = markup.names(self.path);
        let Some(old) = path.last() else { return Vec::new() };
        let mut mentions = Vec::new();
        for Item { path: names, form, span, value_start, .. } in &markup.items {
            let is_a_use = |&(at, name): &(usize, &KeyName)| {
                at > 0 && name == old && !self.names_another(&names[at - 1].folded)
            };
            let keys = names.iter().enumerate().filter(is_a_use);
            let keys = keys.filter_map(|(_, name)| name.at.clone());
            mentions.extend(keys.map(|span| Mention { span, form: MentionForm::Key }));

            let key = span.start..*value_start;
            let dotted = markup.text[key.clone()].trim_start_matches(['"', '\'']).len() < key.len()
                && markup.text[key.clone()].contains('.');
            if dotted
                && names.last().is_some_and(|last| last.at.is_none() || last.name.contains('.'))
            {
                mentions.extend(self.words(markup, key, old));
            }

            let value = *value_start..span.end;
            let text = markup.text[value.clone()]
                .parse::<toml::Value>()
                .ok()
                .filter(|_| *form == ItemForm::Scalar);
            let is_for_people = names.iter().any(|name| is_prose(&name.folded));
            match text.as_ref().and_then(toml::Value::as_str).filter(|_| !is_for_people) {
                Some(text) if KeyName::key(text, self.syntax) == *old => {
                    mentions.push(Mention { span: value, form: MentionForm::Whole });
                }
                Some(_) => mentions.extend(self.words(markup, value, old)),
                None => {}
            }
        }
        mentions.order_by_key(|mention| mention.span.start);
        mentions.dedup_by(|next, last| next.span.start < last.span.end);
        mentions
    }

    /// What follows `table` in a path is the name of something else.
    fn names_another(&self, table: &str) -> bool {
        (table == VARIANTS || self.syntax.names_its_entries(table)) && self.path[0].text() != table
    }

    fn words(&self, markup: &Markup, within: Range<usize>, old: &KeyName) -> Vec<Mention> {
        let text = &markup.text[within.clone()];
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (mut words, mut is_escaped) = (Vec::<Range<usize>>::new(), false);
        for (at, letter) in text.char_indices() {
            match words.last_mut() {
                _ if is_escaped || !is_letter(letter) => {}
                Some(word) if word.end == at => word.end += letter.len_utf8(),
                _ => words.push(at..at + letter.len_utf8()),
            }
            is_escaped = letter == '\\' && !is_escaped;
        }
        let most = old.name.split(|letter: char| !letter.is_alphanumeric()).count();
        let runs = (0..words.len()).cartesian_product(0..most);
        let runs =
            runs.filter_map(|(first, more)| Some(words[first].start..words.get(first + more)?.end));
        let table = |run: &Range<usize>| {
            text[..run.start].strip_suffix('.')?.rsplit(|letter| !is_letter(letter)).next()
        };
        runs.filter(|run| KeyName::key(&text[run.clone()], self.syntax) == *old)
            .filter(|run| !table(run).is_some_and(|table| self.names_another(table)))
            .map(|run| Mention {
                span: within.start + run.start..within.start + run.end,
                form: MentionForm::Word,
            })
            .collect()
    }
}

/// With where each of the `mentions` then stands.
fn renamed(markup: &Markup, mentions: &[Mention], name: &str) -> (String, Vec<Range<usize>>) {
    let (mut text, mut spans, mut done) = (String::new(), Vec::new(), 0);
    for Mention { span, form } in mentions {
        text += &markup.text[done..span.start];
        let start = text.len();
        text += &match form {
            MentionForm::Key => write::key(name),
            MentionForm::Whole => {
                style::like(&markup.text[span.clone()], &Json::from(name)).unwrap_or_default()
            }
            // A formula would read a space as the end of the name, and a hyphen as a minus.
            MentionForm::Word => name.replace([' ', '-'], "_"),
        };
        spans.push(start..text.len());
        done = span.end;
    }
    (text + &markup.text[done..], spans)
}
