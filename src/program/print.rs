//! Programs as text, for whoever works on the rules or the engines.

use std::fmt;

use itertools::Itertools;

use super::{Node, Op, Program, Recording, VarId};

/// A program with the names of its vars. It displays a node on each line, with its range:
///
/// ```text
/// v0 = load hp#4 : 0..=14
/// v1 = die from 0 (-1, 6) : 0..=5
/// v2 = sub (v0, v1) : -5..=14
/// ```
pub struct ProgramListing<'a>(pub &'a Program, pub &'a [&'static str]);

impl ProgramListing<'_> {
    fn var(&self, var: VarId) -> String {
        format!("{}#{var}", self.1.get(var).unwrap_or(&"?"))
    }

    fn op(&self, op: &Op) -> String {
        match op {
            Op::Load(var) => format!("load {}", self.var(*var)),
            Op::Store(var) => format!("store {}", self.var(*var)),
            Op::Read(rows) => format!("read {} {}", self.var(rows.array.vars[0]), rows.span),
            Op::Write(rows) => format!("write {} {}", self.var(rows.array.vars[0]), rows.span),
            Op::Pick(starts) => format!("pick from {starts:?}"),
            Op::Bounded(bounds, name) => format!("keep {name} in {bounds}"),
            Op::Die(first) => format!("die from {first}"),
            Op::Throw(odds) => format!("throw 1 of {}", odds.len()),
            Op::Choose(question) => format!("choose {}", question.name),
            Op::Cast(_, nth) => format!("result {nth} of a cast"),
            Op::LookUp(table) => format!("look up 1 of {}", table.len()),
            Op::Tell(_) => "tell".to_owned(),
            plain => format!("{plain:?}").to_lowercase(),
        }
    }
}

impl fmt::Display for ProgramListing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut depth = 0;
        for (id, Node { op, args, span }) in self.0.nodes.iter().enumerate() {
            depth -= usize::from(matches!(op, Op::Leave));
            write!(out, "{}", "  ".repeat(depth))?;
            depth += usize::from(matches!(op, Op::Enter));
            let args = if args.is_empty() {
                String::new()
            } else {
                format!(" ({})", args.iter().format(", "))
            };
            writeln!(out, "v{id} = {}{args} : {span}", self.op(op))?;
        }
        for &(var, value) in &self.0.stores {
            writeln!(out, "store {} = {value}", self.var(var))?;
        }
        self.0.observed.iter().try_for_each(|value| writeln!(out, "observe {value}"))
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.parts().filter(|(_, part)| {
            !(part.nodes.is_empty() && part.stores.is_empty() && part.observed.is_empty())
        });
        parts.try_for_each(|(name, part)| {
            write!(out, "{name}:\n{}", ProgramListing(part, &self.names))
        })
    }
}
