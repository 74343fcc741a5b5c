//! Adds and moves the entries of a list. Each keeps its comments.

use std::ops::Range;

use serde_json::Value as Json;

use super::markup::{ItemForm, KeyName, Markup, then};
use super::style;

impl Markup {
    pub fn push(&mut self, path: &[KeyName], value: &Json) -> Option<()> {
        if !self.has(path) {
            return self.put(path, &Json::Array(vec![value.clone()]));
        }
        if self.is_single(path) {
            let (span, single) =
                self.item(path).map(|item| (item.value(), &self.text[item.value()]))?;
            self.replace(span, format!("[{single}]"));
        }
        match self.place(path) {
            Some(list) => self.add_between(list, self.held(Some(list)).len(), &style::flat(value)?),
            None => self.add_table_entry(path, value)?,
        }
        Some(())
    }

    /// Makes the list in brackets at `path` have `entries`. Those that it has already stay as they are.
    pub fn put_entries(&mut self, path: &[KeyName], entries: &[Json]) -> Option<()> {
        let list = self.place(path)?;
        let entry = |at: usize| then(path, KeyName::entry(at + 1));
        for (at, wanted) in entries.iter().enumerate() {
            let old = self.held(Some(list)).split_off(at);
            let old: Vec<_> = old.iter().map(|item| &self.text[item.value()]).collect();
            let is_wanted = |old: &&str| entries[at..].iter().any(|entry| style::means(old, entry));
            match old.iter().position(|old| style::means(old, wanted)) {
                Some(found) => self.shift(&entry(at + found), at + 1)?,
                None if old.first().is_some_and(|old| !is_wanted(old))
                    && old.len() >= entries.len() - at =>
                {
                    self.put(&entry(at), wanted)?;
                }
                None => self.add_between(list, at, &style::flat(wanted)?),
            }
        }
        while self.has(&entry(entries.len())) {
            self.remove(&entry(entries.len()));
        }
        Some(())
    }

    /// Puts `new` between the braces or brackets of `holder`, as its item at `place`.
    pub fn add_between(&mut self, holder: usize, place: usize, new: &str) {
        let (held, outer) = (self.held(Some(holder)), &self.items[holder]);
        let at = |at: usize, text: String| (at..at, text);
        let changes = match (held.get(place), held.last()) {
            (Some(next), _) => match self.indent(next) {
                Some(indent) => {
                    vec![at(self.comments_start(next.span.start), format!("{indent}{new},\n"))]
                }
                None => vec![at(next.span.start, format!("{new}, "))],
            },
            (None, Some(last)) => {
                match (self.indent(last).zip(self.remark(last)), self.comma(last)) {
                    (Some((indent, remark)), Some(comma)) if comma < remark.end => {
                        vec![at(remark.end, format!("\n{indent}{new},"))]
                    }
                    (Some((indent, remark)), None) => {
                        vec![(remark.clone(), format!(",{}\n{indent}{new}", &self.text[remark]))]
                    }
                    _ => vec![at(last.span.end, format!(", {new}"))],
                }
            }
            (None, None) => {
                let inside = outer.value_start + 1..outer.span.end - 1;
                vec![match (self.text[inside.clone()].contains('\n'), outer.form) {
                    (true, _) => at(self.line_start(inside.end), format!("  {new},\n")),
                    (false, ItemForm::Braces) => (inside, format!(" {new} ")),
                    (false, _) => (inside, new.to_owned()),
                }]
            }
        };
        self.splice(changes);
    }

    /// Moves the entry at `path` so that it is number `to`.
    pub fn shift(&mut self, path: &[KeyName], to: usize) -> Option<()> {
        let (last, list) = path.split_last()?;
        let mut at: usize = last.name.parse().ok()?;
        self.has(&then(list, KeyName::entry(to))).then_some(())?;
        while at != to {
            let next = if at < to { at + 1 } else { at - 1 };
            let [one, other] =
                [at, next].map(|number| self.parts(&then(list, KeyName::entry(number))));
            let pairs = one?.into_iter().zip(other?).filter_map(|(one, other)| one.zip(other));
            let text = |span: &Range<usize>| self.text[span.clone()].to_owned();
            let swaps =
                pairs.flat_map(|(one, other)| [(one.clone(), text(&other)), (other, text(&one))]);
            self.splice(swaps.collect());
            at = next;
        }
        Some(())
    }

    /// The comments above an entry, the entry itself, and the comment after it.
    fn parts(&self, path: &[KeyName]) -> Option<[Option<Range<usize>>; 3]> {
        let item = self.item(path)?;
        let start = item.span.start;
        let above = self.indent(item).map(|_| self.comments_start(start)..self.line_start(start));
        if item.form != ItemForm::Header {
            return Some([above, Some(item.span.clone()), self.remark(item)]);
        }
        let last = self.within(path).rfind(|item| item.form == ItemForm::Header)?;
        Some([above, Some(start..self.section_end(self.place(&last.path)?)), None])
    }
}
