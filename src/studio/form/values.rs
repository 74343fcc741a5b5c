//! The values that a form shows and offers.

use serde::Serialize;
use serde_json::Value;

use super::key::{AskedKey, Control};
use crate::spec::reader::Given;
use crate::spec::tree::{self, SpecNode};
use crate::spec::write;

/// A new axis has about this many values.
const SWEPT: usize = 5;

/// A name is in its standard spelling. Anything else is as it was written, right or wrong.
pub fn in_force(key: AskedKey) -> Option<SpecNode> {
    let (node, given) = (key.node(), key.given());
    match (key.control(), given) {
        (Control::Table, _) => None,
        (Control::List, Some(Given::Words(_))) => node.cloned(),
        (Control::Choice | Control::Choices | Control::Flag | Control::List, Some(given)) => {
            Some(given.node())
        }
        _ => node.cloned().or(given.map(Given::node)),
    }
}

pub fn as_typed(node: &SpecNode) -> String {
    match &node.value {
        tree::SpecValue::List(_) | tree::SpecValue::Table(_) => write::value(node),
        _ => node.label(),
    }
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AxisValues {
    value: Value,
    text: String,
}

pub fn axis(node: &SpecNode) -> AxisValues {
    AxisValues { value: write::json(node), text: as_typed(node) }
}

/// Values round the present one. Null if it can't be swept.
pub fn to_sweep(key: AskedKey, value: &Value) -> Value {
    let names = key.names();
    match (key.control(), key.range()) {
        (Control::Number, Some((least, most, is_whole))) => {
            let lowest = |text: &str| Some(crate::text::range(text)?.ok()?.0 as f64);
            let now = value.as_f64().or(value.as_str().and_then(lowest));
            let now = now.unwrap_or(0.0).clamp(least, most);
            if !is_whole {
                let mut values = vec![(now / 2.0).max(least), now, (now * 2.0).min(most)];
                values.dedup();
                return values.into();
            }
            // A sweep of counts or stats that reaches 0 is seldom wanted, and often refused.
            let step = (now.abs() / 10.0).floor().max(1.0);
            let low = (now - 2.0 * step).max(least).max(now.min(1.0));
            let values =
                (0..SWEPT).map(|at| low + at as f64 * step).filter(|number| *number <= most);
            let values: Vec<_> = values.map(|number| number as i64).collect();
            match values[..] {
                [low, .., high] if step == 1.0 => format!("{low}..{high}").into(),
                _ => values.into(),
            }
        }
        (Control::Flag, _) => [false, true].into(),
        (Control::Choice, _) => {
            let now = names.iter().position(|name| value == name).unwrap_or(0);
            let first = now.min(names.len().saturating_sub(SWEPT));
            names.iter().skip(first).take(SWEPT).copied().collect()
        }
        (Control::Choices, _) if names.is_empty() => Value::Null,
        (Control::Choices, _) => {
            let first = || names.iter().take(1).map(|&name| name.into()).collect();
            let chosen = value.as_array().filter(|chosen| !chosen.is_empty());
            [Vec::new(), chosen.cloned().unwrap_or_else(first)].into()
        }
        (Control::Table | Control::Prose, _) => Value::Null,
        _ if value.is_null() => Value::Null,
        _ => [value.clone()].into(),
    }
}
