//! One key as a control, with the keys inside it.

use serde::Serialize;
use serde_json::{Value, json};

use super::key::{Control, Key};
use super::{labels, values};
use crate::order::Order;
use crate::report::{self, Words};
use crate::spec::document::Node;
use crate::spec::reader::{ANY_ITEM, ANY_NAME, Given};
use crate::spec::{Assumption, KeyTree, Override, Role, Sketch, Source, write};
use crate::studio::edit::{Editor, Name};
use crate::text::{Language, Named, SourceSpan};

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
    /// It is one of a table whose entries the user adds and removes.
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
        read.inner.iter().filter_map(child).filter(Field::is_useful).collect()
    }

    fn field(&self, key: Key, path: Vec<Name>, is_named: bool, is_head: bool) -> Field {
        let (words, syntax) = (self.words, self.words.syntax());
        let names: Vec<_> = path.iter().map(Name::text).collect();
        let names: Vec<&str> = names.iter().map(|own| &**own).collect();
        let (name, control) = (names[names.len() - 1], key.control());
        let key_path = Override::at(&names, Node::text("", SourceSpan::COMPUTED), syntax).path;
        let axis = self.sketch.swept.iter().find(|own| own.path.folded() == key_path.folded());

        let value = values::in_force(key.node(), key.given(), control);

        let mut field = Field {
            key: name.to_owned(),
            id: key_path.quoted(),
            label: match labels::of_head(name).filter(|_| is_head && !is_named) {
                Some(label) => words.say(&label),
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
            is_main: self.is_main(key, &names),
            mark: self.mark(key, &key_path.to_string()),
            axis: axis.map(|own| values::axis(&own.node)),
            control,
            ..Field::default()
        };
        if !is_head {
            field.sweep =
                values::to_sweep(control, &field.value, field.range, &Vec::from_iter(key.names()));
        }
        if axis.is_none() && [Control::Table, Control::List].contains(&control) {
            field.children = self.children(key.read, key.possible, &path, is_head);
            field.entry = new_entry(key, control, path.len());
            if control == Control::Table && !field.entry.is_null() {
                field.children.iter_mut().for_each(|own| own.is_named = true);
            } else if control == Control::Table && !is_head {
                field.children.order_by_key(Field::rank);
            }
        }
        field.path = path;
        self.lengthened(field, key).with_lead()
    }

    fn is_main(&self, key: Key, path: &[&str]) -> bool {
        let (syntax, name) = (self.words.syntax(), path[path.len() - 1]);
        if path.len() == 1 && key.control() == Control::Table {
            return syntax.is_cast(name)
                || syntax.owners.contains(&name)
                || syntax.bestiary == Some(name);
        }
        let has_role = |role| key.settings().any(|own| own.role == Some(role));
        let is_ruled = key.read.settings.iter().any(|own| own.source == Some(Source::Ruling));
        // A stat that starts at 0 is there to be raised. Other defaults are seldom changed.
        let is_stat =
            key.node().is_some() || has_role(Role::Stat) && key.given() == Some(&Given::Whole(0));
        key.is_given()
            || is_stat && key.control() == Control::Number
            || is_ruled
            || has_role(Role::Purchases)
            || ["preset", "count"].contains(&name)
            || syntax.is_list(name)
            || syntax.shelves.iter().any(|own| own.1 == name)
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

    fn mark(&self, key: Key, path: &str) -> Option<Value> {
        let setting = key.read.settings.iter().rfind(|own| own.source.is_some())?;
        let is_rule = matches!(setting.role, Some(Role::RuleSwitch | Role::RuleNumber));
        let source =
            setting.source.filter(|&own| own != Source::Book && (is_rule || !key.is_given()))?;
        let value = setting.value.as_ref()?.to_string();
        let assumed =
            Assumption { path: path.to_owned(), values: vec![value], phrase: None, source };
        Some(
            json!({ "source": source.name(), "sentence": report::assumption(self.words, &assumed) }),
        )
    }
}

impl Field {
    /// At the top level: it holds some of those who take part.
    pub fn is_cast(&self) -> bool {
        self.is_main && self.control == Control::Table
    }

    /// A picker with nothing to pick is not, and nor is a table of nothing else.
    fn is_useful(&self) -> bool {
        let is_empty = match self.control {
            Control::Choice | Control::Choices => self.options.is_empty(),
            Control::Table => {
                self.entry.is_null() && self.children.iter().all(|own| own.key == "preset")
            }
            _ => false,
        };
        !is_empty || self.is_written || self.axis.is_some()
    }

    /// What a group is comes first, then its numbers, and what is long comes last.
    fn rank(&self) -> u8 {
        match (&*self.key, self.control) {
            ("preset", _) => 0,
            ("count", _) => 1,
            (_, Control::Choices) => 3,
            (_, Control::List | Control::Table) => 4,
            _ => 2,
        }
    }

    /// An entry of a list always shows its first key, and the first text after that.
    fn with_lead(mut self) -> Self {
        if let (Some(Name::Entry(_)), [first, rest @ ..]) =
            (self.path.last(), &mut self.children[..])
        {
            first.is_main = true;
            rest.iter_mut()
                .filter(|own| own.control == Control::Text)
                .take(1)
                .for_each(|own| own.is_main = true);
        }
        self
    }
}

/// A copy of the last entry, which is sure to work, or else the least that might.
fn new_entry(key: Key, control: Control, depth: usize) -> Value {
    let (wildcard, last) = match control {
        Control::List => (
            ANY_ITEM,
            key.node().and_then(|own| own.items().last()).filter(|_| !key.read.inner.is_empty()),
        ),
        _ => (ANY_NAME, key.node().and_then(|own| Some(&own.as_table()?.entries.last()?.node))),
    };
    // In a group, other names are the stats that the spec has defined elsewhere.
    let is_open = control == Control::List
        || depth == 1
        || key.possible.is_some_and(|own| own.inner.len() == 1);
    let Some(possible) = key.within(wildcard).filter(|_| is_open) else { return Value::Null };
    if let Some(last) = last {
        return values::copy(last);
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
