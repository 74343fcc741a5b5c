//! One key as a control, with the keys inside it.

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::{Value, json};

use super::{labels, values};
use crate::report::{self, Words};
use crate::spec::document::Node;
use crate::spec::reader::{ANY_ITEM, ANY_NAME, Given, Setting, Shape};
use crate::spec::{Assumption, KeyTree, Override, Role, Sketch, Source, write};
use crate::studio::edit::{Editor, Name};
use crate::text::{Language, Named, SourceSpan};

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    Number,
    Flag,
    Choice,
    Choices,
    #[default]
    Text,
    /// A value of any form, such as a `one_of`, which is typed as TOML.
    Typed,
    Table,
    List,
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub key: String,
    path: Vec<Name>,
    /// The path as flags and errors give it.
    id: String,
    label: String,
    about: &'static str,
    control: Control,
    /// The value in force, and the same as a person would type it.
    value: Value,
    text: String,
    /// The least and the most that a number may be, and whether it must be whole.
    range: Option<(f64, f64, bool)>,
    options: Vec<Value>,
    /// The user gave it here, so it can be taken away.
    is_written: bool,
    /// It is shown before the user asks for more.
    is_main: bool,
    /// The user chose its name.
    is_named: bool,
    /// Why it is a ruling or an assumed number.
    mark: Option<Value>,
    /// Its values if it is swept, and otherwise some to start with.
    axis: Option<Value>,
    sweep: Value,
    children: Vec<Field>,
    /// What a new entry starts as, if it can have more.
    entry: Value,
}

pub struct Builder<'a> {
    pub sketch: &'a Sketch,
    pub words: Words<'a>,
    pub editor: Option<Editor<'a>>,
}

/// What a cell's reading and the schema say of one key.
#[derive(Clone, Copy)]
struct Key<'a> {
    read: &'a KeyTree<'a>,
    possible: Option<&'a KeyTree<'a>>,
}

impl<'a> Key<'a> {
    fn settings(self) -> impl Iterator<Item = &'a Setting> {
        let possible = self.possible.into_iter().flat_map(|own| &own.settings);
        self.read.settings.iter().chain(possible).copied()
    }

    fn node(self) -> Option<&'a Node> {
        self.read.settings.iter().find_map(|own| own.node.as_ref())
    }

    /// The last reading counts, since an earlier one may have been only a look.
    fn given(self) -> Option<&'a Given> {
        self.read.settings.iter().rev().find_map(|own| own.value.as_ref())
    }

    fn within(self, name: &str) -> Option<&'a KeyTree<'a>> {
        self.possible?.inner.get(name)
    }

    fn names(self) -> IndexSet<&'a str> {
        let lists = self.settings().filter_map(|own| match &own.shape {
            Shape::Choice(names) | Shape::Choices(names) => Some(names),
            _ => None,
        });
        lists
            .flat_map(|own| own.iter())
            .map(String::as_str)
            .filter(|own| *own != ANY_NAME)
            .collect()
    }

    fn range(self) -> Option<(f64, f64, bool)> {
        self.settings().find_map(|own| match &own.shape {
            Shape::Whole(own) | Shape::Drawn(own) => {
                Some((*own.start() as f64, *own.end() as f64, true))
            }
            Shape::Number(own) => Some((*own.start(), *own.end(), false)),
            _ => None,
        })
    }

    fn control(self) -> Control {
        let of = |setting: &Setting| match setting.shape {
            Shape::Whole(_) | Shape::Drawn(_) | Shape::Number(_) => Some(Control::Number),
            Shape::Flag => Some(Control::Flag),
            Shape::Text => Some(Control::Text),
            Shape::Choice(_) => Some(Control::Choice),
            Shape::Choices(_) => Some(Control::Choices),
            Shape::List => Some(Control::List),
            Shape::Table => Some(Control::Table),
            Shape::OneOf => None,
        };
        let read: Vec<_> = self.read.settings.iter().copied().filter_map(of).collect();
        let all: Vec<_> = self.settings().filter_map(of).collect();
        let table = self.node().and_then(Node::as_table);
        if table.is_some_and(|own| own.entry("one_of").is_some()) {
            return Control::Typed;
        }
        // A key that takes a word or something more is shown as the latter, with the word on offer.
        let lists = [Control::Choices, Control::List].into_iter().find(|own| all.contains(own));
        let is_table = table.is_some() && read.contains(&Control::Table);
        let plain = [Control::Number, Control::Text, Control::Flag, Control::Choice];
        let among = |some: &[Control]| plain.into_iter().find(|own| some.contains(own));
        let plain = among(&read).filter(|own| *own != Control::Choice).or(among(&all));
        lists.or(plain.filter(|_| !is_table)).unwrap_or(Control::Table)
    }
}

impl Builder<'_> {
    pub fn children(
        &self,
        read: &KeyTree,
        possible: Option<&KeyTree>,
        path: &[Name],
        is_head: bool,
    ) -> Vec<Field> {
        let outer = Key { read, possible };
        let is_list = !path.is_empty() && outer.control() == Control::List;
        let child = |(&name, read): (&&str, &KeyTree)| {
            let number = name.parse().ok().filter(|_| is_list);
            let known = outer.within(if number.is_some() { ANY_ITEM } else { name });
            let key = Key { read, possible: known.or(outer.within(ANY_NAME)) };
            let path = [path, &[number.map_or(Name::Key(name.to_owned()), Name::Entry)]].concat();
            let is_named = known.is_none() && key.possible.is_some();
            (number.is_some() == is_list).then(|| self.field(key, path, is_named, is_head))
        };
        read.inner.iter().filter_map(child).collect()
    }

    fn field(&self, key: Key, path: Vec<Name>, is_named: bool, is_head: bool) -> Field {
        let (words, syntax) = (self.words, self.words.syntax());
        let names: Vec<_> = path.iter().map(Name::text).collect();
        let names: Vec<&str> = names.iter().map(|own| &**own).collect();
        let (name, control) = (names[names.len() - 1], key.control());
        let key_path = Override::at(&names, Node::text("", SourceSpan::COMPUTED), syntax).path;
        let axis = self.sketch.swept.iter().find(|own| own.path.folded() == key_path.folded());
        let is_given = key.node().is_some_and(|own| own.at.is_somewhere());
        let has_role = |role| key.settings().any(|own| own.role == Some(role));
        let value = values::in_force(key.node(), key.given(), control);

        let mut field = Field {
            key: name.to_owned(),
            id: key_path.quoted(),
            label: match labels::of_head(name).filter(|_| is_head && !is_named) {
                Some(label) => words.label(label),
                None if is_named => words.name(name),
                None => words.field(&names),
            },
            about: match words.language() {
                Language::English => {
                    key.settings().map(|own| own.about).find(|own| !own.is_empty()).unwrap_or("")
                }
                Language::Russian => "",
            },
            text: value.as_ref().map(values::as_typed).unwrap_or_default(),
            value: value.as_ref().map_or(Value::Null, write::json),
            range: key.range(),
            options: key
                .names()
                .iter()
                .map(|own| json!({ "value": own, "label": words.name(own) }))
                .collect(),
            is_written: self.editor.as_ref().is_some_and(|own| own.has(&path)),
            is_main: is_given
                || has_role(Role::Stat)
                || has_role(Role::Purchases)
                || ["preset", "count"].contains(&name)
                || syntax.long_key(name).is_some()
                || syntax.shelves.iter().any(|own| own.1 == name) && path.len() > 1,
            mark: self.mark(key, &key_path.to_string(), is_given),
            axis: axis.map(|own| values::axis(&own.node)),
            control,
            is_named,
            ..Field::default()
        };
        if !is_head {
            field.sweep =
                values::to_sweep(control, &field.value, field.range, &Vec::from_iter(key.names()));
        }
        if axis.is_none() && ![Control::Typed, Control::Choices].contains(&control) {
            field.children = self.children(key.read, key.possible, &path, is_head);
            field.entry = self.new_entry(key, control);
        }
        field.path = path;
        self.lengthened(field, key)
    }

    /// An entry of a list that is only a name gets the keys of its long form.
    fn lengthened(&self, short: Field, key: Key) -> Field {
        let [.., Name::Key(list), Name::Entry(_)] = &short.path[..] else { return short };
        let long = self.words.syntax().long_key(list).zip(key.possible);
        let Some((lead, possible)) = long.filter(|_| short.control == Control::Choice) else {
            return short;
        };
        let inner = |(&name, read): (&&str, &KeyTree)| {
            let path = [&short.path[..], &[Name::Key(name.to_owned())]].concat();
            let field = self.field(Key { read, possible: None }, path, false, false);
            match name == lead {
                // Setting it leaves the entry short.
                true => {
                    Field { key: field.key, label: field.label, is_main: true, ..short.clone() }
                }
                false => field,
            }
        };
        let children = possible.inner.iter().filter(|own| *own.0 != "one_of").map(inner).collect();
        Field { control: Control::Table, children, axis: None, ..short }
    }

    fn mark(&self, key: Key, path: &str, is_given: bool) -> Option<Value> {
        let setting = key.read.settings.iter().rfind(|own| own.source.is_some())?;
        let is_rule = matches!(setting.role, Some(Role::RuleSwitch | Role::RuleNumber));
        let source = setting.source.filter(|&own| own != Source::Book && (is_rule || !is_given))?;
        let value = setting.value.as_ref()?.to_string();
        let assumed =
            Assumption { path: path.to_owned(), values: vec![value.clone()], value, source };
        Some(
            json!({ "source": source.name(), "sentence": report::assumption(self.words, &assumed) }),
        )
    }

    /// A list gets its first name, and a table of names a copy of its last, which is sure to work.
    fn new_entry(&self, key: Key, control: Control) -> Value {
        let (wildcard, is_list) = match control {
            Control::List => (ANY_ITEM, true),
            Control::Table => (ANY_NAME, false),
            _ => return Value::Null,
        };
        let Some(possible) = key.within(wildcard) else { return Value::Null };
        let written = key.node().and_then(Node::as_table).and_then(|own| own.entries.last());
        if let Some(last) = written.filter(|_| !is_list) {
            return values::copy(&last.node);
        }
        let blank = Key { read: possible, possible: None };
        let preset = possible
            .inner
            .get("preset")
            .and_then(|read| Key { read, possible: None }.names().first().copied());
        match (blank.control(), blank.names().first(), blank.range()) {
            (Control::Table, ..) => preset.map_or(json!({}), |own| json!({ "preset": own })),
            (_, _, Some((least, most, _))) => (0_f64.clamp(least, most) as i64).into(),
            (_, Some(name), _) => (*name).into(),
            _ => "".into(),
        }
    }
}
