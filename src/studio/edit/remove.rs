//! Takes a key out. A comment on its line goes with it, and one on a line of its own stays,
//! since it may be about anything.

use std::ops::Range;

use super::markup::{Item, ItemForm, KeyName, Markup};

impl Markup {
    /// With all that is inside it.
    pub fn remove(&mut self, path: &[KeyName]) {
        // From the end, since the entries after a removed one take its number.
        let is_outermost = |item: &&Item| {
            item.holder.map(|holder| &self.items[holder]).is_none_or(|holder| {
                holder.form == ItemForm::Header || !holder.path.starts_with(path)
            })
        };
        let starts: Vec<_> =
            self.within(path).filter(is_outermost).map(|item| item.span.start).collect();
        for start in starts.into_iter().rev() {
            let item = self.items.iter().position(|item| item.span.start == start);
            self.remove_item(item.expect("what stands before a change keeps its place"));
        }
    }

    /// Removes a key of the sweep or of `[set]`, and the tables that it leaves empty.
    pub fn remove_override(&mut self, path: &[KeyName]) {
        if self.has(path) {
            self.remove(path);
            (1..path.len()).rev().for_each(|names| self.remove_if_empty(&path[..names]));
        }
    }

    fn remove_item(&mut self, place: usize) {
        let cuts = self.cuts(&self.items[place]);
        self.splice(cuts.into_iter().map(|cut| (cut, String::new())).collect());
    }

    /// Removes the table at `path` if nothing is left in it.
    pub fn remove_if_empty(&mut self, path: &[KeyName]) {
        let is_table = |item: &Item| item.form == ItemForm::Header || item.form == ItemForm::Braces;
        let has_remark = |item: &Item| self.remark(item).is_some_and(|remark| !remark.is_empty());
        if self.within(path).all(|item| is_table(item) && !has_remark(item)) {
            self.remove(path);
        }
    }

    /// Makes a long form that holds only its name that name again.
    pub fn shorten(&mut self, path: &[KeyName]) {
        let key = path.iter().rfind(|name| !name.is_entry);
        let long_key = key.and_then(|key| self.syntax.long_key(&key.folded));
        let braces = self.place(path).filter(|&at| self.items[at].form == ItemForm::Braces);
        if let Some(braces) = braces
            && let [only] = self.held(Some(braces))[..]
            && only.path.last().map(|name| &*name.folded) == long_key
            && self.text[only.value()].ends_with(['"', '\''])
            && !self.text[self.items[braces].value()].contains('\n')
        {
            self.replace(self.items[braces].value(), self.text[only.value()].to_owned());
        }
    }

    fn cuts(&self, item: &Item) -> Vec<Range<usize>> {
        let (start, end) = (self.line_start(item.span.start), self.line_end(item.span.end));
        let holder = item.holder.map(|holder| &self.items[holder]);
        let Some(holder) = holder.filter(|holder| holder.form != ItemForm::Header) else {
            let is_parted = self.text[..start].ends_with("\n\n")
                && (self.text[end..].starts_with("\n\n") || self.text[end..].trim().is_empty());
            return vec![match start {
                0 => 0..self.text.len().min(end + 1),
                _ => start - 1 - usize::from(is_parted && item.form == ItemForm::Header)..end,
            }];
        };

        let held = self.held(item.holder);
        let at = held.iter().position(|other| other.span == item.span).unwrap_or_default();
        let (before, next) = (at.checked_sub(1).map(|before| held[before]), held.get(at + 1));
        let (one, between) = (|at: usize| at..at + 1, |start, end| start..end);
        let is_near =
            |one: &Item, other: &Item| !self.text[one.span.end..other.span.start].contains('\n');
        // The last of a list that has no closing comma takes the one before it.
        let comma = self.comma(item).or(before.and_then(|before| self.comma(before)));
        let inside = holder.value_start + 1..holder.span.end - 1;
        match (before, next) {
            _ if self.indent(item).and(self.remark(item)).is_some() => {
                let lines = start - 1..end;
                comma
                    .filter(|comma| !lines.contains(comma))
                    .map(one)
                    .into_iter()
                    .chain([lines])
                    .collect()
            }
            (Some(before), _) if is_near(before, item) => {
                vec![between(before.span.end, item.span.end)]
            }
            (_, Some(next)) if is_near(item, next) => {
                vec![between(item.span.start, next.span.start)]
            }
            (None, None) if !self.text[inside.clone()].contains('\n') => vec![inside],
            _ => comma.map(one).into_iter().chain([item.span.clone()]).collect(),
        }
    }
}
