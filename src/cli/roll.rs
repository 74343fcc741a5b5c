//! `oddsmith roll`: formulas from the command line, run as a spec that has no file.

use std::sync::Arc;

use super::args::{OutputFlags, RollArgs};
use super::publish::Publisher;
use super::{Status, console, progress};
use crate::report;
use crate::spec::Document;
use crate::spec::document::{Entry, Node, Table, Value};
use crate::study::{self, Error};
use crate::text::{self, SourceSpan, mistake};

pub fn roll(args: &RollArgs) -> Result<Status, Error> {
    let experiment =
        progress::checking(document(args)?, &args.changes.options_for("values"), true)?;
    let Some(out) = &args.out else {
        let played = progress::working(&experiment, false, |monitor| {
            study::run::play(&experiment, monitor)
        })?;
        let cells: Vec<_> = played.into_iter().map(|played| played.outcome).collect();
        return console::print(&report::roll(&experiment, &cells).terminal())
            .map(|()| Status::Done);
    };
    let output = OutputFlags { out: out.clone(), formats: args.formats, quiet: false };
    let publisher = Publisher::open(&experiment, "oddsmith roll".as_ref(), &output)?;
    let results =
        progress::working(&experiment, false, |monitor| study::run::run(&experiment, monitor))?;
    // The files are those of a run, so that its run.json repeats them.
    let odds = report::roll(&experiment, &results.cells);
    let report = report::run(&experiment, &Arc::new(results));
    publisher.publish("run", [&odds, &report], &[]).map(|_| Status::Done)
}

fn document(args: &RollArgs) -> Result<Document, Error> {
    let mut document = Document::named("roll");
    let entry = |key: &str, node: Node| Entry::new(key, node.at, node);
    let list = |items: Vec<Node>| Node { at: items[0].at, value: Value::List(items.into()) };
    let table = |entries| Node::table(Table::of(entries), SourceSpan::COMPUTED);
    let mut root = Vec::new();
    let title = args.formulas.join(" · ").replace(char::is_control, " ");
    let (dialect, language) = (args.dialect.as_deref(), args.language.as_deref());
    for (key, text) in [
        ("kind", Some("roll")),
        ("title", Some(&title)),
        ("dialect", dialect),
        ("language", language),
    ] {
        root.extend(text.map(|text| entry(key, document.typed(&format!("--{key}"), text))));
    }

    let (mut sweep, mut values) = (Vec::new(), Vec::new());
    let mut formulas: Vec<Node> =
        args.formulas.iter().map(|text| document.typed("formula", text)).collect();
    match formulas.len() {
        1 => root.push(entry("roll", formulas.remove(0))),
        _ => sweep.push(entry("roll", list(formulas))),
    }
    for flag in &args.sweep {
        let Some((name, given)) = flag.split_once('=') else {
            return Err(mistake!(
                Syntax,
                "`--sweep {flag}` has no values",
                "write NAME=VALUES, as in `--sweep n=1..6` or `--sweep n=4,6,8`",
                flag
            )
            .into());
        };
        let mut typed = |text: &str| document.typed("--sweep", text.trim());
        let given = match text::range(given) {
            Some(_) => typed(given),
            None => list(given.trim().trim_matches(['[', ']']).split(',').map(typed).collect()),
        };
        values.push(entry(name.trim().trim_start_matches("values."), given));
    }
    sweep.extend((!values.is_empty()).then(|| entry("values", table(values))));
    root.extend((!sweep.is_empty()).then(|| entry("sweep", table(sweep))));
    Ok(document.holding(Table::of(root)))
}
