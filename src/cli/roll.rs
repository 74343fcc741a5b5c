//! `oddsmith roll`: formulas from the command line, run as a spec that has no file.

use super::args::Roll;
use super::{Status, console, odds, progress, run};
use crate::program::Cancel;
use crate::report::Folder;
use crate::spec::Document;
use crate::spec::document::{Entry, Node, Table, Value};
use crate::study::{self, Error};
use crate::text::{self, SourceSpan, mistake, text};

pub fn roll(args: &Roll) -> Result<Status, Error> {
    let experiment =
        progress::checking(document(args)?, &args.changes.options_for("values"), true)?;
    let Some(out) = &args.out else {
        let played = progress::shown(&experiment.stem, false, Cancel::default(), |monitor| {
            study::run::play(&experiment, monitor)
        })?;
        let cells: Vec<_> = played.into_iter().map(|own| own.outcome).collect();
        return console::print(&odds::text(&experiment, &cells)).map(|()| Status::Done);
    };
    let folder = Folder::open(out, &experiment.stem, "oddsmith roll".as_ref())?;
    let results = progress::shown(&experiment.stem, false, Cancel::default(), |monitor| {
        study::run::run(&experiment, monitor)
    })?;
    let printed = console::print(&odds::text(&experiment, &results.cells));
    let written =
        run::write(&experiment, &results, &folder, args.formats.unwrap_or_default(), false)?;
    printed?;
    console::tell_unless(false, text!("\nReport: {folder}\n", folder = written.folder.display()))
        .map(|()| Status::Done)
}

fn document(args: &Roll) -> Result<Document, Error> {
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
            let mistake = mistake!(Syntax, "`--sweep {flag}` has no values", flag);
            return Err(mistake
                .help(text!("write NAME=VALUES, as in `--sweep n=1..6` or `--sweep n=4,6,8`"))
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
