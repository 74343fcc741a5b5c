//! `oddsmith roll`: formulas from the command line, run as a spec that has no file.

use std::sync::Arc;

use super::args::{OutputFlags, RollArgs};
use super::publish::Publisher;
use super::{Ending, ExitStatus, console, progress};
use crate::engine::Monitor;
use crate::formula::is_part_of_a_formula;
use crate::report;
use crate::spec::LoadedSpec;
use crate::spec::tree::{Entry, SpecNode, Table};
use crate::study::{self, Error};
use crate::text::{self, SourceSpan, mistake};

pub fn roll(args: &RollArgs) -> Ending {
    let experiment = progress::checking(loaded(args)?, &args.changes.options_for("values"), true)?;
    let Some(out) = &args.out else {
        let play = |monitor: &Monitor| study::run::play(&experiment, monitor);
        let played = progress::working(&experiment, false, play)?;
        let cells: Vec<_> = played.into_iter().map(|played| played.outcome).collect();
        return console::print(&report::roll(&experiment, &cells).terminal())
            .map(|()| ExitStatus::Done);
    };
    let output = OutputFlags { out: out.clone(), formats: args.formats, quiet: false };
    let publisher = Publisher::open(&experiment, "oddsmith roll".as_ref(), &output)?;
    let results = publisher.working(|monitor| study::run::run(&experiment, monitor))?;
    // The files are those of a run, so that its run.json repeats them.
    let odds = report::roll(&experiment, &results.cells);
    let report = report::run(&experiment, &Arc::new(results));
    publisher.publish("run", [&odds, &report], &[]).map(|_| ExitStatus::Done)
}

fn loaded(args: &RollArgs) -> Result<LoadedSpec, Error> {
    let mut loaded = LoadedSpec::named("roll");
    let entry = |key: &str, node: SpecNode| Entry::new(key, node.at, node);
    let list = |items: Vec<SpecNode>| SpecNode::list(items.clone(), items[0].at);
    let table = |entries| SpecNode::table(Table::of(entries), SourceSpan::COMPUTED);
    let mut root = Vec::new();
    // A shell cuts `2d6 vs d12` at its spaces.
    let options = args.changes.options_for("values");
    let swept = args.sweep.iter().filter_map(|flag| Some(flag.split_once('=')?.0.trim()));
    let paths = swept.chain(options.flags.iter().map(|flag| &*flag.path));
    let names: Vec<&str> = paths.map(|path| path.trim_start_matches("values.")).collect();
    let is_part = |word: &String| is_part_of_a_formula(word) && text::find(word, &names).is_none();
    let texts = match args.formulas.iter().any(is_part) {
        true => vec![args.formulas.join(" ")],
        false => args.formulas.clone(),
    };
    let title = texts.join(" · ").replace(char::is_control, " ");
    let (dialect, language) = (args.dialect.as_deref(), args.language.as_deref());
    let keys = [
        ("kind", Some("roll")),
        ("title", Some(&title)),
        ("dialect", dialect),
        ("language", language),
    ];
    for (key, text) in keys {
        root.extend(text.map(|text| entry(key, loaded.typed(&format!("--{key}"), text))));
    }

    let (mut sweep, mut values) = (Vec::new(), Vec::new());
    let mut formulas: Vec<SpecNode> =
        texts.iter().map(|text| loaded.typed("formula", text)).collect();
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
        let mut typed = |text: &str| loaded.typed("--sweep", text.trim());
        let given = match text::range(given) {
            Some(_) => typed(given),
            None => list(given.trim().trim_matches(['[', ']']).split(',').map(typed).collect()),
        };
        values.push(entry(name.trim().trim_start_matches("values."), given));
    }
    sweep.extend((!values.is_empty()).then(|| entry("values", table(values))));
    root.extend((!sweep.is_empty()).then(|| entry("sweep", table(sweep))));
    Ok(loaded.holding(Table::of(root)))
}
