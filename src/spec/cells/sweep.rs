//! The axes under `[sweep]`.

use super::sections::{distinct, for_cells, keyed};
use crate::order::Order;
use crate::spec::common::RUN_KEYS;
use crate::spec::document::{Entry, Node, Table, Value};
use crate::spec::overrides::{KeyPath, Override};
use crate::spec::{Axis, AxisValue, Syntax};
use crate::text::{self, Code, Diagnostic, Mistake};

pub struct Swept {
    pub path: KeyPath,
    /// The list or range.
    pub written: Node,
    /// The first value, if it is a range. Its values are made only when they are needed.
    first: Option<i128>,
    length: usize,
}

impl Swept {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn keep_first(&mut self) {
        self.length = 1;
    }

    pub fn value(&self, index: usize) -> Node {
        match self.first {
            Some(first) => Node { value: Value::Whole(first + index as i128), at: self.written.at },
            None => self.written.items()[index].clone(),
        }
    }

    pub fn axis(&self) -> Axis {
        let values = (0..self.length).map(|index| shown(&self.value(index))).collect();
        Axis { path: self.path.to_string(), values }
    }
}

pub fn shown(node: &Node) -> AxisValue {
    let number = match node.value {
        Value::Whole(whole) => Some(whole as f64),
        Value::Number(number) => Some(number),
        _ => None,
    };
    AxisValue::new(node.label(), number)
}

/// The axes in the order written.
pub fn read(table: &Table, syntax: &'static Syntax, problems: &mut Vec<Diagnostic>) -> Vec<Swept> {
    let mut leaves: Vec<_> = keyed(table, syntax, problems).into_iter().flat_map(leaves).collect();
    leaves.order_by_key(|leaf| leaf.node.at);
    let leaves = for_cells(distinct(leaves, problems), "sweep", problems);
    let axes = leaves.into_iter().map(axis);
    axes.filter_map(|axis| axis.map_err(|problem| problems.push(problem)).ok()).collect()
}

/// Every table is part of a path here, since the outermost list or range is the axis.
fn leaves(outer: Override) -> Vec<Override> {
    let Some(table) = outer.node.as_table() else { return vec![outer] };
    let inner = |own: &Entry| Override { path: outer.path.then(own), node: own.node.clone() };
    table.entries.iter().flat_map(|entry| leaves(inner(entry))).collect()
}

fn axis(Override { path, node }: Override) -> Result<Swept, Diagnostic> {
    let range = node.as_text().and_then(text::range).transpose().map_err(|own| own.at(node.at))?;
    let is_single = range.is_none() && !matches!(node.value, Value::List(_));
    if is_single && RUN_KEYS.iter().any(|key| path.is(key)) {
        return Err(Mistake::misplaced(&path.to_string(), "sweep").at(path.last().at));
    }
    let length = match range {
        Some((low, high)) => {
            usize::try_from(high.abs_diff(low)).unwrap_or(usize::MAX).saturating_add(1)
        }
        None => node.items().len(),
    };
    if length == 0 {
        return Err(Code::BadValue
            .because(format!("`{path}` is swept over no values"))
            .help("list at least one; an empty list as the one value is written [[]]")
            .at(node.at));
    }
    Ok(Swept { path, written: node, first: range.map(|(low, _)| low), length })
}
