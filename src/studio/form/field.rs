//! One key as a control, with the keys inside it.

use serde::Serialize;
use serde_json::Value;

use super::key::{AskedKey, Control};
use super::labels;
use super::values::{self, AxisValues};
use crate::order::Order;
use crate::report::{self, Words};

use crate::spec::reader::{ANY_ITEM, ANY_NAME, Given};
use crate::spec::tree::{SpecNode, SpecValue};
use crate::spec::{Assumption, KeyTree, NumberSource, Role, Sketch, write};
use crate::studio::edit::{Editor, PathStep};
use crate::studio::messages::LabelledValue;
use crate::text::{Language, Named, catalogue, label_in};

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FormField {
    pub key: String,
    path: Vec<PathStep>,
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
    options: Vec<LabelledValue>,
    /// The user gave it here, so it can be taken away.
    is_written: bool,
    /// It is shown before the user asks for more.
    is_main: bool,
    /// It is one of a table whose entries the user adds and removes.
    is_named: bool,
    /// Why it is a ruling or an assumed number.
    mark: Option<SourceMark>,
    /// Its values if it is swept, and otherwise some to start with.
    axis: Option<AxisValues>,
    sweep: Value,
    children: Vec<FormField>,
    /// What a new entry starts as, if it can have more.
    entry: Value,
}

#[derive(Clone, Serialize)]
struct SourceMark {
    source: &'static str,
    sentence: String,
}

pub struct FormBuilder<'a> {
    pub sketch: &'a Sketch,
    pub words: Words<'a>,
    pub editor: Option<&'a Editor<'a>>,
    /// Its keys are about the experiment as a whole.
    pub is_head: bool,
}

impl FormBuilder<'_> {
    pub fn children(&self, outer: AskedKey, path: &[PathStep]) -> Vec<FormField> {
        let is_list = !path.is_empty() && outer.control() == Control::List;
        let child = |(&name, read): (&&str, &KeyTree)| {
            let number = name.parse().ok().filter(|_| is_list);
            let known = outer.within(if number.is_some() { ANY_ITEM } else { name });
            let key = AskedKey { read, possible: known.or(outer.within(ANY_NAME)) };
            let path =
                [path, &[number.map_or(PathStep::Key(name.to_owned()), PathStep::Entry)]].concat();
            let is_named = known.is_none() && key.possible.is_some();
            (number.is_some() == is_list).then(|| self.field(key, path, is_named))
        };
        outer.read.inner.iter().filter_map(child).filter(FormField::is_useful).collect()
    }

    fn field(&self, key: AskedKey, path: Vec<PathStep>, is_named: bool) -> FormField {
        let (words, syntax) = (self.words, self.words.syntax());
        // The descriptions of keys are in English only.
        let about = key.about().filter(|_| words.language() == Language::English);
        let names: Vec<_> = path.iter().map(PathStep::text).collect();
        let names: Vec<&str> = names.iter().map(|name| &**name).collect();
        let (name, control) = (names[names.len() - 1], key.control());
        let key_path = PathStep::joined(&path, syntax);
        let axis = self.sketch.swept.iter().find(|swept| swept.path.folded() == key_path.folded());

        let is_written = self.editor.is_some_and(|editor| editor.has(&path));
        let mut value = values::in_force(key);
        if let Some(SpecNode { value: SpecValue::Text(about), .. }) =
            value.as_mut().filter(|_| name == "about" && !is_written)
        {
            *about = catalogue::about(about, words.language()).into();
        }
        let option = |name: &str| LabelledValue { value: name.to_owned(), label: words.name(name) };

        let mut field = FormField {
            key: name.to_owned(),
            id: key_path.quoted(),
            label: match label_in(labels::HEAD, name).filter(|_| self.is_head && !is_named) {
                Some(label) => words.say(&label),
                None if is_named => words.name(name),
                None => words.field(&names),
            },
            about: about.unwrap_or_default(),
            text: value.as_ref().map(values::as_typed).unwrap_or_default(),
            value: value.as_ref().map_or(Value::Null, write::json),
            range: key.range(),
            options: key.names().into_iter().map(option).collect(),
            is_written,
            is_main: self.is_main(key, &names),
            mark: self.mark(key, &key_path.to_string()),
            axis: axis.map(|swept| values::axis(&swept.node)),
            control,
            ..FormField::default()
        };
        if !self.is_head {
            field.sweep = values::to_sweep(key, &field.value);
        }
        if axis.is_none() && [Control::Table, Control::List].contains(&control) {
            field.children = self.children(key, &path);
            field.entry = new_entry(key, control, path.len());
            if control == Control::Table && !field.entry.is_null() {
                field.children.iter_mut().for_each(|child| child.is_named = true);
            } else if control == Control::Table && !self.is_head {
                field.children.order_by_key(FormField::rank);
            }
        }
        field.path = path;
        self.lengthened(field, key).with_lead()
    }

    fn is_main(&self, key: AskedKey, path: &[&str]) -> bool {
        let (syntax, name) = (self.words.syntax(), path[path.len() - 1]);
        if path.len() == 1 && key.control() == Control::Table {
            return syntax.is_participant(name)
                || syntax.owners.contains(&name)
                || syntax.bestiary == Some(name);
        }
        let has_role = |role| key.settings().any(|setting| setting.role == Some(role));
        let is_ruled =
            key.read.settings.iter().any(|setting| setting.source == Some(NumberSource::Ruling));
        // A stat that starts at 0 is there to be raised. Other defaults are seldom changed.
        let is_stat =
            key.node().is_some() || has_role(Role::Stat) && key.given() == Some(&Given::Whole(0));
        key.is_given()
            || is_stat && key.control() == Control::Number
            || is_ruled
            || has_role(Role::Purchases)
            || ["preset", "count"].contains(&name)
            || syntax.is_list(name)
            || syntax.definition_tables.iter().any(|defined| defined.1 == name)
    }

    /// An entry of a list that is only a name gets the keys of its long form.
    fn lengthened(&self, short: FormField, key: AskedKey) -> FormField {
        let [.., PathStep::Key(list), PathStep::Entry(_)] = &short.path[..] else { return short };
        let long = self.words.syntax().long_key(list).zip(key.possible);
        let Some((lead, possible)) = long.filter(|_| short.control == Control::Choice) else {
            return short;
        };
        let inner = |(&name, read): (&&str, &KeyTree)| {
            let path = [&short.path[..], &[PathStep::Key(name.to_owned())]].concat();
            let field = self.field(AskedKey { read, possible: None }, path, false);
            match name == lead {
                // Setting it leaves the entry short.
                true => {
                    FormField { key: field.key, label: field.label, is_main: true, ..short.clone() }
                }
                false => field,
            }
        };
        let children =
            possible.inner.iter().filter(|inner| *inner.0 != "one_of").map(inner).collect();
        FormField { control: Control::Table, children, axis: None, ..short }
    }

    fn mark(&self, key: AskedKey, path: &str) -> Option<SourceMark> {
        let setting = key.read.settings.iter().rfind(|setting| setting.source.is_some())?;
        let source = setting.assumed()?;
        let value = setting.value.as_ref()?.to_string();
        let assumed =
            Assumption { path: path.to_owned(), values: vec![value], phrase: None, source };
        let sentence = report::assumption(self.words, &assumed);
        Some(SourceMark { source: source.name(), sentence })
    }
}

impl FormField {
    /// At the top level: it holds some of those who take part.
    pub fn holds_participants(&self) -> bool {
        self.is_main && self.control == Control::Table
    }

    /// A picker with nothing to pick is not, and nor is a table of nothing else.
    fn is_useful(&self) -> bool {
        let is_empty = match self.control {
            Control::Choice | Control::Choices => self.options.is_empty(),
            Control::Table => {
                self.entry.is_null() && self.children.iter().all(|child| child.key == "preset")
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
        if let (Some(PathStep::Entry(_)), [first, rest @ ..]) =
            (self.path.last(), &mut self.children[..])
        {
            first.is_main = true;
            let text = rest.iter_mut().find(|child| child.control == Control::Text);
            text.into_iter().for_each(|child| child.is_main = true);
        }
        self
    }
}

/// A copy of the last entry, which is sure to work, or else the least that might.
fn new_entry(key: AskedKey, control: Control, depth: usize) -> Value {
    let (node, has_entries) = (key.node(), !key.read.inner.is_empty());
    let (wildcard, last) = match control {
        Control::List => {
            (ANY_ITEM, node.and_then(|node| node.items().last()).filter(|_| has_entries))
        }
        _ => (ANY_NAME, node.and_then(|node| Some(&node.as_table()?.entries.last()?.node))),
    };
    // In a group, other names are the stats that the spec has defined elsewhere.
    let is_open = control == Control::List
        || depth == 1
        || key.possible.is_some_and(|possible| possible.inner.len() == 1);
    let Some(possible) = key.within(wildcard).filter(|_| is_open) else { return Value::Null };
    if let Some(last) = last {
        return values::copy(last);
    }
    let blank = AskedKey { read: possible, possible: None };
    let presets =
        possible.inner.get("preset").map(|read| AskedKey { read, possible: None }.names());
    let preset = presets.and_then(|names| names.first().copied());
    match (blank.control(), blank.names().first(), blank.range()) {
        (Control::Table, ..) => Value::from_iter(preset.map(|name| ("preset", name))),
        (_, _, Some((least, most, _))) => (0_f64.clamp(least, most) as i64).into(),
        (_, Some(name), _) => (*name).into(),
        _ => "".into(),
    }
}
