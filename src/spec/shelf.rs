//! Definitions that a spec names, such as presets: the built-in ones, and its own.

use std::cell::Cell;
use std::sync::LazyLock;

use super::document::{Entry, Table};
use super::limits::{self, NESTING};
use super::{Field, Reader, Source, write};
use crate::text::{self, Code, Named, text};

/// In `oddsmith presets`.
const NAME_WIDTH: usize = 22;

/// The definitions of one sort. One of the spec's own changes the built-in of the same name.
pub struct Shelf<'a> {
    pub names: Vec<&'a str>,
    /// What each is called in the spec, where that is its Russian name, and else as in `names`.
    pub keys: Vec<&'a str>,
    own: Reader<'a>,
    /// Where the spec's own definitions are in `names`.
    own_places: Vec<usize>,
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

impl<'a> Shelf<'a> {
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
        let own = top.table(key, about);
        let mut entries = own.entries(about);
        if entries.len() > limits::DEFINITIONS {
            let cause = text!("there are more than {most} {key}", most = limits::DEFINITIONS, key);
            own.error(cause, text!("keep only those that this spec needs"));
            entries.clear();
        }
        let mut names: Vec<&str> = built_in.tables().map(|(name, _)| name).collect();
        let (mut keys, mut own_places) = (names.clone(), Vec::new());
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
            if let Some(place) = place.filter(|place| own_places.contains(place)) {
                let cause =
                    text!("`{names}` is given twice, once in Russian", names = names[place]);
                field.report_key(
                    Code::Repeated.because(cause).help(text!("call it by one name everywhere")),
                );
            }
            own_places.push(place.unwrap_or(names.len()));
            names.extend(place.is_none().then_some(name));
            keys.extend(place.is_none().then_some(name));
        }
        Self { names, keys, own, own_places, built_in, base_key, has_long_chain: Cell::new(false) }
    }

    pub fn each_own(&self, check: impl Fn(&Definition<'a>)) {
        for &place in &self.own_places {
            let definition = self.get(place);
            if self.has_long_chain.get() {
                return;
            }
            check(&Definition { table: definition.table.unrecorded(), ..definition });
        }
    }

    /// The definition of `names[place]`.
    pub fn get(&self, place: usize) -> Definition<'a> {
        self.stack(self.own.table(self.keys[place], ""), Some(place), None)
    }

    /// A table with no name on this shelf, such as a group.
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
            layer = self.own.table(self.keys[next], "");
            stack = stack.over_reader(&layer);
            place = Some(next);
        }
        Definition { name, table: stack, built_ins }
    }

    fn base_of(&self, built_in: &Table) -> Option<usize> {
        text::find(built_in.entry(self.base_key?)?.node.as_text()?, &self.names)
    }

    fn refuse_chain(&self, field: &Field, seen: &[usize], next: usize) {
        let cause = if seen.contains(&next) {
            text!(
                "`{names}` starts from itself, directly or through others",
                names = self.names[next]
            )
        } else if self.has_long_chain.replace(true) {
            return;
        } else {
            text!(
                "more than {nesting} definitions start from each other in a row",
                nesting = NESTING
            )
        };
        let code = if seen.contains(&next) { Code::BadValue } else { Code::Limit };
        field
            .report(code.because(cause).help(text!("start from another one, or remove this line")));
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
pub fn source(built_in: &Table, key: &str) -> Source {
    let lists_key = |source: &Source| {
        let keys = built_in.entry(source.name()).map_or(&[][..], |entry| entry.node.items());
        keys.iter().any(|listed| listed.as_text() == Some(key))
    };
    Source::ALL.iter().copied().find(lists_key).unwrap_or(Source::Book)
}

/// Reports a list that is longer than any real one.
pub fn is_too_long(list: &Field, entries: usize) -> bool {
    if entries > limits::LIST {
        let cause =
            text!("`{path}` has more than {most} entries", path = list.path(), most = limits::LIST);
        list.report(Code::Limit.because(cause).help(text!("list fewer")));
    }
    entries > limits::LIST
}

/// Which of `names` each entry of a list is, where none may be there twice.
pub fn pick_each_once<'a>(list: &Field<'a>, names: &[&str]) -> Vec<(usize, Field<'a>)> {
    let mut picked: Vec<(usize, Field)> = Vec::new();
    for (place, entry) in list.pick_all(names) {
        if picked.iter().any(|(earlier, _)| *earlier == place) {
            entry.error(
                text!("`{names}` is listed twice", names = names[place]),
                text!("list it once"),
            );
        } else {
            picked.push((place, entry));
        }
    }
    picked
}

/// Which of the `allowed` choices each entry of a list is, where none may be there twice.
pub fn choose_each_once<'a, T: Named>(list: &Field<'a>, allowed: &[T]) -> Vec<(T, Field<'a>)> {
    let picked = pick_each_once(list, &names(allowed)).into_iter();
    picked.map(|(place, entry)| (allowed[place], entry)).collect()
}

pub fn names<T: Named>(choices: &[T]) -> Vec<&'static str> {
    choices.iter().map(|choice| choice.name()).collect()
}

/// A built-in's lines in `oddsmith presets`, with the source of each of its values.
pub fn listed(name: &str, table: &Table) -> Vec<String> {
    let is_note = |key: &str| key == "about" || Source::ALL.iter().any(|own| own.name() == key);
    let values_from = |from: &Source| {
        let is_wanted =
            |entry: &&Entry| !is_note(entry.name()) && source(table, entry.name()) == *from;
        let pair = |entry: &Entry| format!("{} = {}", entry.name(), write::value(&entry.node));
        let values: Vec<_> = table.entries.iter().filter(is_wanted).map(pair).collect();
        (!values.is_empty()).then(|| format!("{}: {}", from.name(), values.join(", ")))
    };
    let about = table.entry("about").map(|entry| entry.node.label());
    let lines = about.into_iter().chain(Source::ALL.iter().filter_map(values_from));
    let margin = std::iter::once(name).chain(std::iter::repeat(""));
    margin.zip(lines).map(|(name, line)| format!("  {name:NAME_WIDTH$}{line}")).collect()
}
