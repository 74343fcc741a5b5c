//! Reads a roll's dice, values and results.

use super::rules::{Roll, RollResult};
use crate::formula::{Formula, FormulaGraph, FormulaMistake, FormulaValue};
use crate::spec::{Field, Reader, Role};
use crate::text::{self, mistake, text};

/// What `roll` names its one result.
pub const RESULT: &str = "result";
const VALUE: i32 = 1_000_000;
/// Values and results together.
const FORMULAS: usize = 200;
/// From a result's lowest possible value to its highest.
const SPREAD: u32 = 2_000_000;

struct NamedFormula<'a> {
    name: &'a str,
    field: Field<'a>,
    is_result: bool,
    formula: Option<Formula>,
    value: Option<FormulaValue>,
    /// It has been, or is being, added to the graph.
    is_reached: bool,
}

pub fn read(top: &Reader) -> Option<Roll> {
    let glossary = top.custom_dice();
    let mut graph = glossary.graph.clone();
    let decks = top.decks();
    decks.iter().filter(|deck| !deck.0.cards.is_empty()).for_each(|(deck, _)| graph.deck(deck));
    for (_, table) in &decks {
        // A file of decks can serve a fight and a roll alike.
        table.key("shared", "For a fight; a roll has only one of each deck").flag();
    }
    let mut entries = entries(top)?;
    let mut names: Vec<&str> = entries.iter().map(|entry| entry.name).collect();
    // A lone result can't read itself, and so is no name to suggest.
    names.pop_if(|_| entries.iter().filter(|entry| entry.is_result).count() == 1);
    let is_lone = names.len() < entries.len();
    for NamedFormula { name, field, is_result, formula, value, .. } in &mut entries {
        if !*is_result && (field.is_whole() || !field.is_present()) {
            *value = field.clone().role(Role::Stat).whole(-VALUE..=VALUE).map(FormulaValue::from);
        }
        if *is_result && is_lone && *name == RESULT {
            let vocabulary = glossary.vocabulary(&names, top.spelling());
            *formula =
                field.text().and_then(|text| field.placed(Formula::parse_sides(&text, vocabulary)));
        } else if *is_result || !field.is_whole() {
            *formula = field.formula(glossary.vocabulary(&names, top.spelling()));
        }
    }
    if entries.iter().any(|entry| entry.formula.is_none() && entry.value.is_none())
        || decks.iter().any(|deck| deck.0.cards.is_empty())
    {
        return None;
    }

    let (mut answers, is_read) = (Vec::new(), read_by_results(&entries));
    // In the order written, since `until` picks among the cards that earlier draws have left.
    for index in (0..entries.len()).filter(|&at| is_read[at]) {
        if let Some(formula) = entries[index].formula.clone().filter(Formula::has_sides) {
            let names = read_names(&formula, &mut entries, &mut graph, &mut Vec::new())?;
            let entry = &entries[index];
            let sides = entry.field.placed(graph.add_sides(&formula, &names))?;
            answers
                .extend(sides.iter().map(|(name, value)| answer(name, entry, value, &mut graph)));
            continue;
        }
        let (value, entry) =
            (add(index, &mut entries, &mut graph, &mut Vec::new()), &entries[index]);
        if entry.is_result && entry.name.contains('.') {
            entry.field.error(text!("a result's name can't have a dot in it"), text!("rename it"));
        }
        if entry.is_result {
            answers.push(value.and_then(|value| answer(entry.name, entry, &value, &mut graph)));
        }
    }
    let mut answers: Vec<RollResult> = answers.into_iter().collect::<Option<_>>()?;
    answers.first_mut()?.is_first = true;
    for (NamedFormula { name, field, .. }, _) in entries.iter().zip(is_read).filter(|it| !it.1) {
        let cause = text!("no result reads `{name}`", name);
        field.idle(cause, text!("use it in a formula, or remove it"));
    }
    let mut values = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.is_result) {
        if let (Some(formula), Some(value)) = (&entry.formula, &entry.value) {
            let output = entry.field.placed(graph.kept(formula, value))?;
            values.push(RollResult { name: entry.name.to_owned(), output, is_first: false });
        }
    }
    let full_plan = graph.plan().expect("it has no inputs");
    let plan = full_plan.only(&answers.iter().map(|answer| &answer.output).collect::<Vec<_>>());
    let formulas =
        entries.into_iter().filter_map(|entry| Some((entry.name.to_owned(), entry.formula?)));
    Some(Roll { plan, full_plan, values, answers, formulas: formulas.collect() })
}

/// The values, and then the results.
fn entries<'a>(top: &Reader<'a>) -> Option<Vec<NamedFormula<'a>>> {
    let values = top.table("values", "Numbers, and rolls that are thrown once in a trial");
    let values =
        values.entries("A whole number or a formula, which other formulas read by this name");
    let results = top.table("results", "What is asked, each as a name and a formula");
    let mut results = results.entries("A formula that gives a number, a condition or a word");
    let roll = top.key("roll", "One formula, which is short for a result named `result`");
    if let Some((_, twin)) =
        results.iter().find(|result| roll.is_present() && text::fold(result.0) == RESULT)
    {
        let cause = text!("`roll` has this name already");
        twin.error(cause, text!("rename this result, or remove `roll`"));
    } else if results.is_empty() && !roll.is_present() {
        roll.missing(text!("add a line such as `roll = \"4d6kh3\"`, or a [results] table"));
    }
    match roll.is_present() {
        true => results.insert(0, (RESULT, roll)),
        false => drop(roll.text()),
    }
    let count = values.len();
    let entry = |(at, (name, field))| NamedFormula {
        name,
        field,
        is_result: at >= count,
        formula: None,
        value: None,
        is_reached: false,
    };
    let entries: Vec<NamedFormula> =
        values.into_iter().chain(results).enumerate().map(entry).collect();
    if let Some(extra) = entries.get(FORMULAS) {
        let mistake =
            mistake!(Limit, "there are more than {most} values and results", most = FORMULAS);
        extra.field.report(mistake.help(text!("split the spec")));
        return None;
    }
    Some(entries)
}

/// Adds an entry to the graph, after those that it reads. `path` holds those that wait for it.
fn add(
    index: usize,
    entries: &mut [NamedFormula],
    graph: &mut FormulaGraph,
    path: &mut Vec<usize>,
) -> Option<FormulaValue> {
    let entry = &mut entries[index];
    if path.contains(&index) {
        let cause = text!("`{entry}` is worked out from itself", entry = entry.name);
        entry.field.error(cause, text!("give one of them another name"));
    }
    if std::mem::replace(&mut entry.is_reached, true) || entry.value.is_some() {
        return entry.value.clone();
    }
    let formula = entry.formula.clone()?;
    path.push(index);
    let names = read_names(&formula, entries, graph, path);
    path.pop();
    let entry = &mut entries[index];
    entry.value = entry.field.placed(graph.add(&formula, &names?));
    entry.value.clone()
}

fn read_names(
    formula: &Formula,
    entries: &mut [NamedFormula],
    graph: &mut FormulaGraph,
    path: &mut Vec<usize>,
) -> Option<Vec<FormulaValue>> {
    formula.names.iter().map(|&name| add(name, entries, graph, path)).collect()
}

/// For each entry, whether it is a result or one reads it.
fn read_by_results(entries: &[NamedFormula]) -> Vec<bool> {
    let mut waiting: Vec<usize> = (0..entries.len()).filter(|&at| entries[at].is_result).collect();
    let mut is_read = vec![false; entries.len()];
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut is_read[at], true) {
            waiting.extend(entries[at].formula.iter().flat_map(|formula| &formula.names));
        }
    }
    is_read
}

fn answer(
    name: &str,
    entry: &NamedFormula,
    value: &FormulaValue,
    graph: &mut FormulaGraph,
) -> Option<RollResult> {
    let (field, formula) = (&entry.field, entry.formula.as_ref()?);
    let output = field.placed(graph.output(formula, value))?;
    if output.span.width() > SPREAD {
        let mistake = mistake!(
            Limit,
            "this could have more than {spread} outcomes, from its lowest to its highest",
            "divide it, or ask for a comparison such as `... >= 100`",
            spread = SPREAD
        );
        return field.placed(Err(FormulaMistake { at: 0..formula.text.len(), mistake }));
    }
    Some(RollResult { name: name.to_owned(), output: graph.with_tails(output), is_first: false })
}
