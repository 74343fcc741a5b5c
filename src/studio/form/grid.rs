//! A spec's presets as a spreadsheet has them: a row for each, and a column for each key.

use itertools::Itertools;
use serde::Serialize;

use super::field::FieldHome;
use super::key::{AskedKey, Control};
use super::{possible, values};
use crate::order::Order;
use crate::spec::reader::{ABOUT, ANY_NAME, NOTES};
use crate::spec::tree::{Entry, SpecNode, SpecValue};
use crate::spec::{KeyTree, PRESETS, Sketch};
use crate::studio::edit::PathStep;
use crate::studio::messages::LabelledValue;
use crate::studio::session::Exchange;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PresetGrid {
    columns: Vec<GridColumn>,
    rows: Vec<GridRow>,
    /// Every key that a preset takes.
    keys: Vec<LabelledValue>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct GridColumn {
    path: Vec<PathStep>,
    /// As a spreadsheet would head it.
    heading: String,
    label: String,
    is_number: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GridRow {
    name: String,
    home: FieldHome,
    /// What it says in each column, and what holds there if that is nothing.
    cells: Vec<[String; 2]>,
}

impl Exchange<'_> {
    /// None for a kind that has no presets.
    pub fn grid(&self, sketch: &Sketch) -> Option<PresetGrid> {
        let read = KeyTree::of(sketch.settings.iter());
        let all = AskedKey {
            read: read.inner.get(PRESETS)?,
            possible: possible(sketch.kind).inner.get(PRESETS),
        };
        let any = all.within(ANY_NAME)?;
        self.with_builder(sketch, &[], |builder| {
            let rows = all
                .node()
                .and_then(SpecNode::as_table)
                .into_iter()
                .flat_map(|table| &table.entries);
            let rows = rows.map(|row| (row, builder.home(all, row.name())));
            let rows = rows.filter(|(_, home)| !matches!(home, FieldHome::BuiltIn)).collect_vec();
            let read = |row: &Entry| all.read.inner.get(row.name().trim());
            let model = rows.iter().find_map(|(row, _)| read(row)).unwrap_or(any);
            let key = |name: &str| {
                Some(AskedKey { read: model.inner.get(name)?, possible: any.inner.get(name) })
            };

            let keys = model
                .inner
                .keys()
                .copied()
                .filter(|name| ![ANY_NAME, NOTES].contains(name))
                .collect_vec();
            let is_written =
                |name: &str| rows.iter().any(|(row, _)| within(&row.node, &[name]).is_some());
            let is_usual = |name: &str| {
                key(name).is_some_and(|key| {
                    name != "count"
                        && key.control() != Control::List
                        && builder.is_main(key, &[PRESETS, "", name])
                })
            };
            let mut paths = keys
                .iter()
                .filter(|name| is_written(name) || is_usual(name))
                .map(|name| vec![*name])
                .collect_vec();
            paths.order_by_key(|path| {
                (
                    path[0] != "preset",
                    path[0] == ABOUT,
                    key(path[0]).map(AskedKey::control) == Some(Control::Choices),
                )
            });
            let notes = rows.iter().filter_map(|(row, _)| within(&row.node, &[NOTES])?.as_table());
            paths.extend(
                notes
                    .flat_map(|notes| &notes.entries)
                    .map(|note| vec![NOTES, note.name()])
                    .unique(),
            );

            let words = builder.words;
            let column = |path: &Vec<&str>| GridColumn {
                path: path.iter().map(|&name| PathStep::Key(name.to_owned())).collect(),
                heading: path.join("."),
                label: if path.len() > 1 {
                    path[1].to_owned()
                } else {
                    words.field(&[PRESETS, ANY_NAME, path[0]])
                },
                is_number: key(path[0]).is_some_and(|key| key.control() == Control::Number),
            };
            let row = |(row, home): &(&Entry, FieldHome)| {
                let cell = |path: &Vec<&str>| {
                    let inherited = read(row)
                        .and_then(|preset| preset.inner.get(path[0]))
                        .filter(|_| path.len() == 1);
                    let inherited = inherited
                        .and_then(|read| values::in_force(AskedKey { read, possible: None }));
                    [within(&row.node, path), inherited.as_ref()]
                        .map(|node| node.map_or(String::new(), as_a_cell))
                };
                GridRow {
                    name: row.name().to_owned(),
                    home: home.clone(),
                    cells: paths.iter().map(cell).collect(),
                }
            };
            let labelled = |name: &&str| LabelledValue {
                value: (*name).to_owned(),
                label: words.field(&[PRESETS, ANY_NAME, name]),
            };
            Some(PresetGrid {
                columns: paths.iter().map(column).collect(),
                rows: rows.iter().map(row).collect(),
                keys: keys.iter().map(labelled).collect(),
            })
        })
    }
}

fn within<'n>(node: &'n SpecNode, path: &[&str]) -> Option<&'n SpecNode> {
    path.iter().try_fold(node, |node, name| Some(&node.as_table()?.entry(name)?.node))
}

/// As a spreadsheet's cell would give it.
fn as_a_cell(node: &SpecNode) -> String {
    match &node.value {
        SpecValue::List(items) if items.iter().all(|item| item.as_table().is_none()) => {
            items.iter().map(SpecNode::label).join(", ")
        }
        SpecValue::Table(table) => match &table.entries[..] {
            [only] if only.node.as_text().is_some() => only.node.label(),
            _ => values::as_typed(node),
        },
        _ => values::as_typed(node),
    }
}
