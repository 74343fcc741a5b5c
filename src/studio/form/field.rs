//! One key as a control, with the keys inside it.

use serde::Serialize;
use serde_json::Value;

use super::entries::NewEntry;
use super::key::{AskedKey, Control};
use super::values::{self, AxisValues};
use super::{FormAxis, labels};
use crate::order::Order;
use crate::report::{self, Words};

use crate::spec::reader::{ABOUT, ANY_ITEM, ANY_NAME, Given};
use crate::spec::tree::{SpecNode, SpecValue};
use crate::spec::{Assumption, KeyTree, NumberSource, PRESETS, Role, Sketch, SourceHome, write};
use crate::studio::drafts::file_name;
use crate::studio::edit::{Editor, PathStep, is_prose};
use crate::studio::messages::LabelledValue;
use crate::text::{Named, catalogue, label_in};

/// A game lists a character's chief numbers first. Past so many, they wait to be asked for.
const MAIN_NUMBERS: usize = 7;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormField {
    pub key: String,
    path: Vec<PathStep>,
    /// The path as flags and errors give it.
    id: String,
    label: String,
    about: String,
    control: Control,
    /// The value in force, and the same as a person would type it.
    value: Value,
    text: String,
    /// A list as it is written, with its comments, for the page to put back.
    toml: Option<String>,
    /// The least and the most that a number may be, and whether it must be whole.
    range: Option<(f64, f64, bool)>,
    options: Vec<LabelledValue>,
    /// The user gave it here, so it can be taken away.
    is_written: bool,
    /// It is shown before the user asks for more.
    is_main: bool,
    /// The user gave it, if only in a preset, or must.
    #[serde(skip)]
    is_needed: bool,
    /// It is one of a table whose entries the user adds and removes.
    is_named: bool,
    /// Why it is a ruling or an assumed number.
    mark: Option<SourceMark>,
    /// Its values if it is swept, and otherwise some to start with.
    axis: Option<AxisValues>,
    sweep: Value,
    children: Vec<FormField>,
    /// What a new entry can start as, if it can have more.
    entries: Vec<NewEntry>,
    /// It is a definition, which has its children only while it is opened.
    is_folded: bool,
    home: FieldHome,
}

/// Where a change to a key goes.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "in", rename_all = "camelCase")]
pub enum FieldHome {
    #[default]
    Spec,
    /// To the spec, over what is built in.
    BuiltIn,
    File {
        name: String,
    },
    /// Nowhere, since a spreadsheet is only read.
    Sheet {
        name: String,
    },
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SourceMark {
    source: &'static str,
    sentence: String,
}

pub struct FormBuilder<'a> {
    pub sketch: &'a Sketch,
    pub words: Words<'a>,
    /// The name of the spec's file.
    pub name: &'a str,
    /// For that and each file that it includes, if it is TOML.
    pub editors: &'a [(String, Editor<'a>)],
    pub axes: &'a [FormAxis],
    pub examples: &'a [(Vec<String>, Value)],
    /// The ids of the definitions that the user has opened.
    pub opened: &'a [String],
    /// Its keys are about the experiment as a whole.
    pub is_head: bool,
}

impl FormBuilder<'_> {
    pub fn children(&self, outer: AskedKey, path: &[PathStep], home: &FieldHome) -> Vec<FormField> {
        let is_list = !path.is_empty() && outer.control() == Control::List;
        let child = |(&name, read): (&&str, &KeyTree)| {
            let number = name.parse().ok().filter(|_| is_list);
            let known = outer.within(if number.is_some() { ANY_ITEM } else { name });
            let key = AskedKey { read, possible: known.or(outer.within(ANY_NAME)) };
            let path =
                [path, &[number.map_or(PathStep::Key(name.to_owned()), PathStep::Entry)]].concat();
            let is_named = known.is_none() && key.possible.is_some();
            let is_definition = path.len() == 2 && self.is_definitions(&path[0].text());
            let home = if is_definition { self.home(outer, name) } else { home.clone() };
            (number.is_some() == is_list).then(|| self.field(key, path, is_named, home))
        };
        outer.read.inner.iter().filter_map(child).filter(FormField::is_useful).collect()
    }

    fn is_definitions(&self, table: &str) -> bool {
        self.words.syntax().definition_tables.iter().any(|defined| defined.0 == table)
    }

    /// That of the entry `name` of a table of definitions.
    pub fn home(&self, table: AskedKey, name: &str) -> FieldHome {
        let entry = table.node().and_then(SpecNode::as_table).and_then(|all| all.entry(name));
        match entry.and_then(|entry| self.sketch.home(entry.key.at)) {
            Some(SourceHome::File(file)) if file_name(file) == self.name => FieldHome::Spec,
            Some(SourceHome::File(file)) => FieldHome::File { name: file_name(file) },
            Some(SourceHome::Sheet(name)) => {
                FieldHome::Sheet { name: name.say(self.words.language()) }
            }
            _ => FieldHome::BuiltIn,
        }
    }

    fn editor(&self, home: &FieldHome) -> Option<&Editor<'_>> {
        let file = if let FieldHome::File { name } = home { name } else { self.name };
        self.editors.iter().find(|editor| editor.0 == file).map(|editor| &editor.1)
    }

    fn field(
        &self,
        key: AskedKey,
        path: Vec<PathStep>,
        is_named: bool,
        home: FieldHome,
    ) -> FormField {
        let (words, syntax) = (self.words, self.words.syntax());
        let names: Vec<_> = path.iter().map(PathStep::text).collect();
        let names: Vec<&str> = names.iter().map(|name| &**name).collect();
        let (name, control) = (names[names.len() - 1], key.control());
        let is_prose = control == Control::Text && names.iter().any(|name| is_prose(name));
        let control = if is_prose { Control::Prose } else { control };
        let key_path = PathStep::joined(&path, syntax);
        let axis = self.axes.iter().find(|axis| axis.folded == key_path.folded());

        let editor = self.editor(&home);
        let is_written = editor.is_some_and(|editor| editor.has(&path));
        let mut value = values::in_force(key);
        if let Some(SpecNode { value: SpecValue::Text(about), .. }) =
            value.as_mut().filter(|_| name == ABOUT && !is_written)
        {
            *about = catalogue::about(about, words.language()).into();
        }
        let option = |name: &str| LabelledValue { value: name.to_owned(), label: words.name(name) };

        let mut field = FormField {
            key: name.to_owned(),
            id: key_path.quoted(),
            label: match label_in(labels::HEAD, name).filter(|_| self.is_head && !is_named) {
                Some(label) => words.say(&label),
                // A formula names it just so.
                None if is_named && path.len() == 2 && control != Control::Table => name.to_owned(),
                None if is_named && (path.len() < 3 || name != name.to_lowercase()) => {
                    words.name(name)
                }
                None => words.field(&names),
            },
            about: catalogue::about(key.about().unwrap_or_default(), words.language()).to_owned(),
            toml: editor
                .filter(|_| control == Control::List)
                .and_then(|it| Some(it.written(&path)?.to_owned())),
            text: value.as_ref().map(values::as_typed).unwrap_or_default(),
            value: value.as_ref().map_or(Value::Null, write::json),
            range: key.range(),
            options: key.names().into_iter().map(option).collect(),
            is_written,
            is_main: self.is_main(key, &names),
            is_needed: self.is_needed(key, &names),
            mark: self.mark(key, &key_path.to_string()),
            axis: axis.map(|axis| axis.axis.clone()),
            control,
            ..FormField::default()
        };
        if !self.is_head && !is_prose {
            field.sweep = values::to_sweep(key, &field.value);
        }
        if path.len() == 2 && self.is_definitions(names[0]) && control == Control::Table {
            let about = key.node().and_then(SpecNode::as_table).and_then(|keys| keys.entry(ABOUT));
            let about = about.map(|about| about.node.label()).unwrap_or_default();
            field.about = catalogue::about(&about, words.language()).to_owned();
            let is_swept =
                self.axes.iter().any(|axis| axis.folded.starts_with(&(key_path.folded() + ".")));
            field.is_folded = !is_swept && !self.opened.contains(&field.id);
        }
        if axis.is_none() && !field.is_folded && [Control::Table, Control::List].contains(&control)
        {
            field.children = self.children(key, &path, &home);
            field.entries = self.new_entries(key, &path);
            if control == Control::Table && !field.entries.is_empty() {
                field.children.iter_mut().for_each(|child| child.is_named = true);
                field.options = self.entry_names(&names).into_iter().map(option).collect();
            } else if control == Control::Table && !self.is_head {
                let is_rule = syntax.self_applying.contains(&names[0]);
                field.children.order_by_key(if is_rule {
                    FormField::rank_in_a_rule
                } else {
                    FormField::rank
                });
                let numbers =
                    field.children.iter_mut().filter(|child| child.control == Control::Number);
                numbers
                    .skip(MAIN_NUMBERS)
                    .filter(|_| names[0] != "rules")
                    .for_each(|rare| rare.is_main &= rare.is_needed);
            }
        }
        (field.path, field.home) = (path, home);
        if self.is_head { field } else { self.lengthened(field, key).with_lead() }
    }

    fn is_needed(&self, key: AskedKey, path: &[&str]) -> bool {
        // What a group must have, its preset is there to give.
        let is_for_a_group = |(pattern, _): &(Vec<String>, Value)| {
            let is_a_groups = self.words.syntax().group_table(&pattern[0]).is_some();
            is_a_groups && path[0] == PRESETS && path.len() == 3 && pattern[2..] == path[2..]
        };
        key.is_given()
            || self.sketch.needed.iter().any(|needed| needed.0 == path.join("."))
            || self.examples.iter().filter(|example| example.0.len() == 3).any(is_for_a_group)
            || self.is_head && path.len() == 3 && labels::USUAL.contains(&path[2])
    }

    pub fn is_main(&self, key: AskedKey, path: &[&str]) -> bool {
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
        let is_part_of_a_rule = path.len() == 3 && syntax.self_applying.contains(&path[0]);
        self.is_needed(key, path)
            || is_part_of_a_rule && [ABOUT, "when", "everyone"].contains(&name)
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
            let field =
                self.field(AskedKey { read, possible: None }, path, false, short.home.clone());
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
            Control::Choice => self.options.is_empty(),
            // The library may have something for a list that is on show.
            Control::Choices => self.options.is_empty() && !self.is_main,
            Control::Table => {
                !self.is_folded
                    && self.entries.is_empty()
                    && self.children.iter().all(|child| child.key == "preset")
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

    /// As it would be told: what it is, when, if, and then.
    fn rank_in_a_rule(&self) -> u8 {
        let order = [Control::Prose, Control::Choice, Control::Text, Control::List, Control::Table];
        order.iter().position(|control| *control == self.control).unwrap_or(order.len()) as u8
    }

    /// An entry of a list always shows its first key, and its last formula: when it applies.
    fn with_lead(mut self) -> Self {
        if let (Some(PathStep::Entry(_)), [first, rest @ ..]) =
            (self.path.last(), &mut self.children[..])
        {
            first.is_main = true;
            let text = rest.iter_mut().rfind(|child| child.control == Control::Text);
            text.into_iter().for_each(|child| child.is_main = true);
        }
        self
    }
}
