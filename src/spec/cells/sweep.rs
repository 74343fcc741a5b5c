//! The axes under `[sweep]`.

use super::sections::Sections;
use crate::order::Order;
use crate::spec::common::RUN_KEYS;
use crate::spec::overrides::{KeyPath, Override};
use crate::spec::tree::{SpecNode, SpecValue, Table};
use crate::spec::{Axis, AxisValue, builds};
use crate::text::{self, Diagnostic, Mistake, mistake};

pub struct Swept {
    pub path: KeyPath,
    /// The list or range.
    pub written: SpecNode,
    /// The first value, if it is a range. Its values are made only when they are needed.
    first: Option<i128>,
    /// Otherwise its values, each without its name.
    listed: Vec<(SpecNode, Option<String>)>,
    pub length: usize,
}

impl Swept {
    pub fn keep(&mut self, index: usize) {
        self.listed = vec![(self.value(index), self.name(index).map(str::to_owned))];
        (self.first, self.length) = (None, 1);
    }

    pub fn value(&self, index: usize) -> SpecNode {
        let Some(first) = self.first else { return self.listed[index].0.clone() };
        SpecNode { value: SpecValue::Whole(first + index as i128), at: self.written.at }
    }

    pub fn name(&self, index: usize) -> Option<&str> {
        self.listed.get(index)?.1.as_deref()
    }

    /// A change of its key to `node`.
    pub fn to(&self, node: SpecNode) -> Override {
        Override { path: self.path.clone(), node }
    }

    pub fn as_written(&self) -> Vec<Override> {
        self.written.items().iter().map(|node| self.to(node.clone())).collect()
    }

    pub fn fill(&mut self, values: Vec<SpecNode>) {
        self.length = values.len();
        self.listed = values.into_iter().map(|node| (node, None)).collect();
    }

    pub fn axis(&self) -> Axis {
        let value = |index| match self.name(index) {
            Some(name) => AxisValue { is_table: true, ..AxisValue::new(name.to_owned(), None) },
            None => shown(&self.value(index)),
        };
        let values = (0..self.length).map(value).collect();
        Axis { path: self.path.to_string(), values }
    }
}

pub fn shown(node: &SpecNode) -> AxisValue {
    let number = match node.value {
        SpecValue::Whole(whole) => Some(whole as f64),
        SpecValue::Number(number) => Some(number),
        _ => None,
    };
    AxisValue { is_table: node.as_table().is_some(), ..AxisValue::new(node.label(), number) }
}

/// The axes in the order written.
pub fn read(table: &Table, sections: &mut Sections) -> Vec<Swept> {
    let mut leaves = sections.keyed(table, leaves);
    leaves.order_by_key(|leaf| leaf.node.at);
    let leaves = sections.distinct(leaves);
    let axes = sections.for_cells(leaves, "sweep").into_iter().map(axis);
    axes.filter_map(|axis| axis.map_err(|problem| sections.problems.push(problem)).ok()).collect()
}

/// Every table but a budget is part of a path here, since the outermost list or range is the axis.
fn leaves(outer: Override) -> Vec<Override> {
    let Some(table) = outer.node.as_table().filter(|_| !outer.is_budget()) else {
        return vec![outer];
    };
    table.entries.iter().flat_map(|entry| leaves(outer.inner(entry))).collect()
}

fn axis(Override { path, node }: Override) -> Result<Swept, Diagnostic> {
    let range =
        node.as_text().and_then(text::range).transpose().map_err(|mistake| mistake.at(node.at))?;
    let is_single = range.is_none() && !node.is_list();
    if is_single && RUN_KEYS.iter().any(|key| path.is(key)) {
        return Err(Mistake::misplaced(&path.to_string(), "sweep").at(path.last().at));
    }
    let length = range.map_or(node.items().len(), |(low, high)| {
        usize::try_from(high.abs_diff(low)).unwrap_or(usize::MAX).saturating_add(1)
    });
    if length == 0 {
        return Err(mistake!(
            BadValue,
            "`{path}` is swept over no values",
            "list at least one; an empty list as the one value is written [[]]",
            path
        )
        .at(node.at));
    }
    let mut swept =
        Swept { path, written: node, first: range.map(|(low, _)| low), listed: Vec::new(), length };
    let values = swept.as_written();
    if values.iter().any(Override::is_budget) {
        swept.fill(vec![builds::nothing(swept.written.at)]);
    } else if range.is_none() {
        swept.listed = values.into_iter().map(named).collect::<Result<_, _>>()?;
    }
    Ok(swept)
}

/// Takes a table's `name` out of it. That of a row is the game's own key.
fn named(Override { path, node }: Override) -> Result<(SpecNode, Option<String>), Diagnostic> {
    let mut table =
        node.as_table().filter(|_| path.in_rows().is_empty()).cloned().unwrap_or_default();
    let Some(entry) = table.remove("name").filter(|name| name.node.as_text().is_some()) else {
        return Ok((node, None));
    };
    let name = entry.node.label().trim().to_owned();
    text::check_name(&name).map_err(|mistake| mistake.at(entry.node.at))?;
    Ok((SpecNode::table(table, node.at), Some(name)))
}
