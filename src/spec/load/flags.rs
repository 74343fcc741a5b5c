//! Values from the command line, which are sources of their own so that errors can show them.

use std::sync::Arc;

use super::{LoadedSpec, repair, typography};
use crate::spec::Syntax;
use crate::spec::options::GivenFlag;
use crate::spec::overrides::{KeyPath, Override};
use crate::spec::tree::{SpecNode, SpecValue, Table};
use crate::text::{Code, Diagnostic, SourceSpan, Spelling, Text, mistake, text};

impl LoadedSpec {
    pub(super) fn flag(&mut self, flag: &GivenFlag, syntax: &'static Syntax) -> Option<Override> {
        let GivenFlag { name, path, value } = flag;
        let text = value.as_ref().map_or(path.clone(), |value| format!("{path}={value}"));
        let source = self.add_source(&Text::verbatim(name), &text);
        let Some(value) = value else {
            let mistake = mistake!(
                Syntax,
                "`{name} {text}` has no value",
                "write PATH=VALUE, as in `{name} foes.thug.count=3`",
                name,
                text
            );
            self.problems.push(mistake.at(SourceSpan::new(source, 0..text.len())));
            return None;
        };
        let node =
            value_of(value, SourceSpan::new(source, path.len() + 1..text.len()), syntax.spelling);
        let parsed = KeyPath::parse(path, SourceSpan::new(source, 0..path.len()), syntax)
            .and_then(|path| Ok(Override { path, node: node? }));
        parsed.map_err(|problem| self.problems.push(problem)).ok()
    }
}

/// A value from the command line: TOML, in which words need no quotes, since shells eat them.
pub fn value_of(text: &str, at: SourceSpan, spelling: Spelling) -> Result<SpecNode, Diagnostic> {
    let line = typography::straighten(&format!("value = {}", text.trim()));
    if !line["value = ".len()..].starts_with(['[', '{', '"', '\'']) {
        let value = match text.trim() {
            word @ ("true" | "false") => SpecValue::Flag(word == "true"),
            word => word.parse().map_or_else(|_| SpecValue::Text(word.into()), SpecValue::Whole),
        };
        return Ok(SpecNode { value, at });
    }
    let mut problems = Vec::new();
    let mut table = Table::parse(&repair::repair(&line).line, at.source, &mut problems);
    table.respell(spelling, &mut problems);
    let cause = match (problems.pop(), &mut table.entries[..]) {
        (None, [only]) => {
            place(&mut only.node, at);
            return Ok(only.node.clone());
        }
        (None, _) => text!("this is not one value"),
        (Some(problem), _) => problem.mistake.cause,
    };
    Err(Code::Syntax
        .because(cause)
        .help(text!("look for a missing quote, comma or bracket"))
        .at(at))
}

/// Makes `node` and all within it stand `at` one place.
fn place(node: &mut SpecNode, at: SourceSpan) {
    node.at = at;
    match &mut node.value {
        SpecValue::List(items) => Arc::make_mut(items).iter_mut().for_each(|item| place(item, at)),
        SpecValue::Table(table) => {
            for entry in &mut Arc::make_mut(table).entries {
                entry.key.at = at;
                place(&mut entry.node, at);
            }
        }
        _ => {}
    }
}
