//! Definitions that a spec names, such as presets: the built-in ones, and its own.

use std::cell::Cell;
use std::sync::LazyLock;

use super::limits::{self, NESTING};
use super::tree::Table;
use super::{Field, NumberSource, Reader};
use crate::text::{self, Code, Named, mistake, text};

/// The definitions of one sort. One of the spec's own changes the built-in of the same name.
pub struct Definitions<'a> {
    pub names: Vec<&'a str>,
    /// What each is called in the spec, where that is its Russian name, and else as in `names`.
    pub keys: Vec<&'a str>,
    written: Reader<'a>,
    /// Where the spec's own definitions are in `names`.
    written_places: Vec<usize>,
    built_in: &'static Table,
    /// The key by which one definition starts from another.
    base_key: Option<&'static str>,
    /// Every later link of a chain that is too long would only say so again.
    has_long_chain: Cell<bool>,
}

/// A table over all the definitions that it starts from.
pub struct Definition<'a> {
    /// Its own name, or else that of its base.
    pub name: Option<&'a str>,
    pub table: Reader<'a>,
    built_ins: Vec<&'static Table>,
}

impl<'a> Definitions<'a> {
    pub fn new(
        top: &Reader<'a>,
        key: &'static str,
        about: &'static str,
        built_in: &'static LazyLock<Table>,
        base_key: Option<&'static str>,
    ) -> Self {
        Self::needing(&[], top, key, about, built_in, base_key)
    }

    /// A definition of the spec's own needs a base, or all of `needs`. Without them, one that has
    /// a built-in's Russian name changes that built-in.
    pub fn needing(
        needs: &[&str],
        top: &Reader<'a>,
        key: &'static str,
        about: &'static str,
        built_in: &'static LazyLock<Table>,
        base_key: Option<&'static str>,
    ) -> Self {
        let built_in: &'static Table = built_in;
        let written = top.table(key, about);
        let mut entries = written.entries(about);
        if entries.len() > limits::DEFINITIONS {
            let cause = text!("there are more than {most} {key}", most = limits::DEFINITIONS, key);
            written.error(cause, text!("keep only those that this spec needs"));
            entries.clear();
        }
        let mut names: Vec<&str> = built_in.tables().map(|(name, _)| name).collect();
        let (mut keys, mut written_places) = (names.clone(), Vec::new());
        for (name, field) in entries {
            let built_ins = &names[..built_in.entries.len()];
            let is_whole = base_key.is_some_and(|key| field.has_key(key))
                || needs.iter().all(|key| field.has_key(key));
            let mut place = top.spelling().find(name, built_ins);
            if place.is_none() && !is_whole {
                place = field.syntax().find(name, built_ins);
                if let Some(place) = place {
                    keys[place] = name;
                }
            }
            if let Some(place) = place.filter(|place| written_places.contains(place)) {
                field.report_key(mistake!(
                    Repeated,
                    "`{names}` is given twice, once in Russian",
                    "call it by one name everywhere",
                    names = names[place]
                ));
            }
            written_places.push(place.unwrap_or(names.len()));
            names.extend(place.is_none().then_some(name));
            keys.extend(place.is_none().then_some(name));
        }
        let has_long_chain = Cell::new(false);
        Self { names, keys, written, written_places, built_in, base_key, has_long_chain }
    }

    pub fn each_written(&self, check: impl Fn(&Definition<'a>)) {
        for &place in &self.written_places {
            let definition = self.get(place);
            if self.has_long_chain.get() {
                return;
            }
            check(&Definition { table: definition.table.unrecorded(), ..definition });
        }
    }

    /// The definition of `names[place]`.
    pub fn get(&self, place: usize) -> Definition<'a> {
        self.stack(self.written.table(self.keys[place], ""), Some(place), None)
    }

    /// A table with no name among these, such as a group.
    pub fn complete(&self, table: Reader<'a>) -> Definition<'a> {
        self.complete_over(table, None)
    }

    /// As [`Self::complete`], starting from `names[base]` unless the table names another.
    pub fn complete_over(&self, table: Reader<'a>, base: Option<usize>) -> Definition<'a> {
        self.stack(table, None, base)
    }

    fn stack(
        &self,
        table: Reader<'a>,
        mut place: Option<usize>,
        mut first_base: Option<usize>,
    ) -> Definition<'a> {
        let mut name = place.map(|place| self.names[place]);
        let (mut stack, mut layer) = (table.clone(), table);
        let (mut built_ins, mut seen) = (Vec::new(), Vec::from_iter(place));
        loop {
            let field = self.base_key.map(|key| layer.key(key, "The one that this starts from"));
            let mut base =
                field.as_ref().and_then(|field| field.pick(&self.names)).or(first_base.take());
            let built_in =
                place.and_then(|place| self.built_in.entries.get(place)?.node.as_table());
            if let Some(built_in) = built_in.filter(|_| base.is_none() || base == place) {
                stack = stack.over(built_in);
                built_ins.push(built_in);
                base = self.base_of(built_in);
            }
            let (Some(next), Some(field)) = (base, field) else { break };
            if seen.contains(&next) || seen.len() > NESTING {
                self.refuse_chain(&field, &seen, next);
                break;
            }
            seen.push(next);
            name = name.or(Some(self.names[next]));
            layer = self.written.table(self.keys[next], "");
            stack = stack.over_reader(&layer);
            place = Some(next);
        }
        Definition { name, table: stack, built_ins }
    }

    fn base_of(&self, built_in: &Table) -> Option<usize> {
        text::find(built_in.entry(self.base_key?)?.node.as_text()?, &self.names)
    }

    fn refuse_chain(&self, field: &Field, seen: &[usize], next: usize) {
        let remedy = text!("start from another one, or remove this line");
        if seen.contains(&next) {
            let names = self.names[next];
            field.error(
                text!("`{names}` starts from itself, directly or through others", names),
                remedy,
            );
        } else if !self.has_long_chain.replace(true) {
            let nesting = NESTING;
            let cause =
                text!("more than {nesting} definitions start from each other in a row", nesting);
            field.report(Code::Limit.because(cause).help(remedy));
        }
    }
}

impl<'a> Definition<'a> {
    /// The value of `key`, marked with its source if a built-in gives it.
    pub fn key(&self, key: &'static str, about: &'static str) -> Field<'a> {
        let field = self.table.key(key, about);
        if field.is_written() || !field.is_present() {
            return field;
        }
        match self.built_ins.iter().find(|built_in| built_in.entry(key).is_some()) {
            Some(built_in) => field.source(source(built_in, key)),
            None => field,
        }
    }
}

/// Where the value of a built-in's `key` comes from.
pub fn source(built_in: &Table, key: &str) -> NumberSource {
    let lists_key = |source: &NumberSource| {
        let keys = built_in.entry(source.name()).map_or(&[][..], |entry| entry.node.items());
        keys.iter().any(|listed| listed.as_text() == Some(key))
    };
    NumberSource::ALL.iter().copied().find(lists_key).unwrap_or(NumberSource::Book)
}
