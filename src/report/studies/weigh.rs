//! The document of `weigh`.

use std::iter::repeat;
use std::slice::from_ref;

use indexmap::IndexMap;

use crate::report::chart::{Tornado, change_name};
use crate::report::data::{self, Datum};
use crate::report::digits::Estimate;
use crate::report::document::{Content, ItemGroup, ItemList, Picture, Placing, Prose, Report};
use crate::report::offer::SpecOffer;
use crate::report::render::csv;
use crate::report::setup;
use crate::report::table::{ReportTable, TableCell, TableSet};
use crate::report::words::{Words, sentences};
use crate::study::weigh::{NO_EFFECT, Scope, Weighed, Worth, weightiest};
use crate::text::{Text, text};

const NAME: &str = "weights";
/// The cells, from the first, that get a tornado chart.
const TORNADOES: usize = 24;

pub fn weigh(scope: &Scope, cells: &[Weighed]) -> Report {
    let (experiment, words) = (scope.experiment, Words::labelled(scope.experiment));
    let setup = setup::of_experiment(experiment, &[]);
    let mut report = Report::on(experiment, NAME, setup.clone());
    report.warn(cells.iter().flat_map(|weighed| &weighed.warnings));
    for (at, (&cell, weighed)) in scope.cells.iter().zip(cells).enumerate() {
        report.cell_heading(Placing::Everywhere, experiment, cell);
        report.add(Placing::Everywhere, words.prose(|words| opening(scope, weighed, words)));
        report.unfinished(Placing::Everywhere, words, weighed.unfinished, &|share| {
            text!(
                "Trials left unfinished, at most, as it stands or with any change: {share}.",
                share
            )
        });
        if at < TORNADOES {
            let name = if at == 0 { NAME.to_owned() } else { format!("{NAME}-{}", at + 1) };
            let subtitle = [report.title.clone(), words.cell(&experiment.axes, cell)];
            let subtitle = subtitle.join(" · ").trim_end_matches([' ', '·']).to_owned();
            let metric = (&scope.metric, scope.is_chance);
            let tornado = Tornado::new(&weighed.worths, metric, [subtitle, setup.clone()], words);
            report.add(Placing::Everywhere, Picture::new(&name, || tornado));
        }
        let table = table(scope, cell, weighed, words);
        if !table.rows.is_empty() {
            report.add(Placing::Everywhere, TableSet::one(NAME, &setup, table));
        }
        let unseen = weighed.worths.iter().filter(|worth| worth.delta.value == 0.0);
        let (idle, unseen): (Vec<_>, Vec<_>) = unseen.partition(|worth| worth.delta == NO_EFFECT);
        let listings = [
            listing(text!("These have no effect:"), &idle, words),
            listing(text!("These showed no effect in the trials played:"), &unseen, words),
        ];
        report.add_all(Placing::Everywhere, listings.into_iter().flatten());
        report.add(Placing::Everywhere, Content::Aside(words.say(&effort(weighed))));
    }
    report.close(experiment, None);
    report.attach("weights.csv", data_file(scope, cells));
    report
}

/// A row for each change, and another for each unit of its price.
fn data_file(scope: &Scope, cells: &[Weighed]) -> Vec<u8> {
    csv::data(&scope.axes, &["factor", "change", "delta", "low", "high"], |take| {
        let each = cells.iter().enumerate();
        for (cell, worth) in each.flat_map(|(cell, weighed)| repeat(cell).zip(&weighed.worths)) {
            let mut row = |change: String, delta| {
                let [delta, low, high] = data::ends(delta);
                take(cell, &[Datum::Text(&worth.factor()), Datum::Text(&change), delta, low, high]);
            };
            row(worth.change.to_string(), worth.delta);
            if let Some((delta, unit)) = worth.for_each_unit() {
                row(format!("{}, per {}", worth.change, unit.english()), delta);
            }
        }
    })
}

fn opening(scope: &Scope, weighed: &Weighed, words: Words) -> String {
    let base = words.measured(Estimate::new(weighed.base.interval(), scope.is_chance));
    let metric = words.or_key(&scope.metric, || words.quoted_metric(&scope.metric));
    let unit = words.say_if(scope.is_chance, &text!("Changes are in percentage points."));
    let is_sure = |worth: &&Worth| worth.delta.low > 0.0 || worth.delta.high < 0.0;
    let sure = weighed.worths.iter().filter(is_sure);
    let most = sure.max_by(|a, b| a.delta.value.abs().total_cmp(&b.delta.value.abs()));
    let most = most.map(|worth| {
        words.say(&text!(
            "The largest effect found is {delta}, from {factor}, {change}.",
            factor = words.or_key(&worth.factor(), || words.path(&worth.factor())),
            change = change_name(&worth.change, words),
            delta = words.measured(Estimate::change(worth.delta, scope.is_chance))
        ))
    });
    let stands = words.say(&text!("As it stands, {metric} is {base}.", metric, base));
    sentences([stands, unit].into_iter().chain(most))
}

fn effort(weighed: &Weighed) -> Text {
    match weighed.trials {
        0 => text!("Solved exactly."),
        trials => text!("Played {trials} {trials|trial|trials}.", trials = Text::count(trials)),
    }
}

fn table(scope: &Scope, cell: usize, weighed: &Weighed, words: Words) -> ReportTable {
    let seen = weighed.worths.iter().filter(|worth| worth.delta.value != 0.0);
    let worths = weightiest(seen, |_| None).concat();
    let unit = worths.iter().find_map(|worth| Some(&worth.purchase()?.unit));
    let figure = |delta| TableCell::measured(words, Estimate::change(delta, scope.is_chance));
    let line = |worth: &Worth| {
        let labels = [words.keyed_path(&worth.factor()), change(worth, words)].map(TableCell::text);
        let for_each_unit = worth.for_each_unit().map(|(delta, _)| figure(delta));
        let for_each_unit = unit.map(|_| for_each_unit.unwrap_or_default());
        labels.into_iter().chain([figure(worth.delta)]).chain(for_each_unit).collect()
    };
    let mut header =
        Vec::from([text!("factor"), text!("change")].map(|title| words.column_title(&title)));
    header.push(words.keyed_metric(&scope.metric));
    header.extend(unit.map(|unit| words.column_title(&text!("per {unit}", unit))));
    let offer = |worth: &Worth| SpecOffer::of(scope.experiment, cell, from_ref(&worth.keys));
    ReportTable {
        title: words.say(&text!("Each change that showed an effect")),
        about: words.cell(&scope.experiment.axes, cell),
        header: header.into_iter().map(TableCell::text).collect(),
        labels: 2,
        rows: worths.iter().map(line).collect(),
        margins: if weighed.trials > 0 { words.margins() } else { String::new() },
        offers: worths.iter().map(offer).collect(),
        ..ReportTable::default()
    }
}

fn change(worth: &Worth, words: Words) -> Prose {
    words.keyed(&worth.change.to_string(), change_name(&worth.change, words))
}

/// A line for each stat or rule, and a paragraph for each character's purchases.
fn listing(title: Text, worths: &[&Worth], words: Words) -> Option<Content> {
    let mut groups: IndexMap<&str, Vec<Prose>> = IndexMap::new();
    for worth in worths {
        let name =
            worth.purchase().map(|bought| words.keyed(&bought.name, words.name(&bought.name)));
        groups.entry(&worth.path).or_default().push(name.unwrap_or_else(|| change(worth, words)));
    }
    let named = |(path, items)| {
        let name = words.keyed(&format!("{path}:"), words.path(path) + ":");
        ItemGroup { name, items }
    };
    let groups = groups.into_iter().map(named).collect();
    let listing = ItemList { title: words.say(&title), groups, joint: "," };
    (!worths.is_empty()).then_some(Content::ItemList(listing))
}
