//! Reads `average`, `weights`, `sort` and `top`, which boil a large sweep down.

use itertools::chain;

use super::subject::ViewReader;
use super::{ChartType, Dimension, Measure};
use crate::spec::{Field, Outline, limits};
use crate::stats::Name;
use crate::text::{self, Mistake, text};

const MOST_WEIGHT: f64 = 1e9;
const DESCENDING: [&str; 3] = ["descending", "desc", "highest"];
const ASCENDING: [&str; 3] = ["ascending", "asc", "lowest"];

/// An axis that is averaged over.
#[derive(Clone, Debug, PartialEq)]
pub struct Average {
    pub axis: usize,
    /// For each of its values.
    pub weights: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    /// Without it, the first metric on show.
    pub by: Option<Name>,
    pub is_ascending: bool,
    pub top: Option<usize>,
}

/// Each axis that `average` names then counts as laid out.
pub fn read_averages(reader: &mut ViewReader) {
    let (owner, outline) = (reader.owner.clone(), reader.outline);
    let field = owner.key("average", "The axes to average over");
    let mut averages = Vec::new();
    for item in field.items() {
        match reader.dimension(&item) {
            Some(Dimension::Axis(axis)) => {
                let weights = vec![1.0; outline.axes[axis].values.len()];
                averages.push(Average { axis, weights });
            }
            Some(_) => item.error(
                text!("only an axis can be averaged over"),
                text!("name a swept key, or `variant`"),
            ),
            None => {}
        }
    }
    let weights = owner.key("weights", "How much each value counts in `average`; 1 unless given");
    if weights.is_present() && !field.is_present() {
        weights.error(
            text!("there is no `average` for these to weigh"),
            text!("add a line such as `average = \"variant\"`")
                .on_a_page(text!("choose what to average over")),
        );
    }
    // An axis may have been dropped by `--set`, and its weights then go with it.
    let is_whole = averages.len() == field.items().len();
    match weights.is_table() {
        true => weigh_by_name(&weights, &mut averages, outline, is_whole),
        false => weigh_in_order(&weights, &mut averages, is_whole),
    }
    if averages.iter().any(|average| average.weights.iter().all(|&weight| weight == 0.0)) {
        weights.error(text!("these weights are all 0"), text!("give a value a weight above 0"));
    }
    reader.view.averages = averages;
}

fn weigh_by_name(field: &Field, averages: &mut [Average], outline: &Outline, is_whole: bool) {
    let labels =
        |average: &Average| outline.axes[average.axis].values.iter().map(|value| &value.label);
    for (name, entry) in field.table().entries("How much this value counts") {
        let weight = entry.number(0.0..=MOST_WEIGHT).unwrap_or(1.0);
        let place = |(nth, label)| Some((nth, field.syntax().find(name, labels(label))?));
        match averages.iter().enumerate().filter_map(place).collect::<Vec<_>>()[..] {
            [(nth, value)] => averages[nth].weights[value] = weight,
            [] if !is_whole || averages.is_empty() => {}
            [] => {
                let known: Vec<_> = averages.iter().flat_map(labels).collect();
                entry.report_key(Mistake::unknown(text!("unknown value"), name, &known));
            }
            _ => entry.error(
                text!("several axes have the value `{name}`", name),
                text!("average over one of them"),
            ),
        }
    }
}

fn weigh_in_order(field: &Field, averages: &mut [Average], is_whole: bool) {
    let weight = |item: &Field| item.number(0.0..=MOST_WEIGHT).unwrap_or(1.0);
    let weights: Vec<f64> = field.items().iter().map(weight).collect();
    match averages {
        _ if !field.is_present() || !is_whole => {}
        [] => {}
        [only] if only.weights.len() == weights.len() => only.weights = weights,
        [only] => {
            let cause = text!(
                "there {weights|is|are} {weights} {weights|weight|weights} for {values} {values|value|values}",
                weights = weights.len(),
                values = only.weights.len()
            );
            field.error(
                cause,
                text!("give one for each value, in order, or name them as in `{{ knives = 2 }}`"),
            );
        }
        _ => field.error(
            text!("a list can weigh only one axis"),
            text!("name the values, as in `{{ knives = 2 }}`"),
        ),
    }
}

/// What counts only the trials that are still going can't be mixed by plain weights.
pub fn check_averages(ViewReader { owner, view, .. }: &ViewReader, form: Option<ChartType>) {
    let is_spread = matches!(view.measure, Measure::Spread(_)) || form == Some(ChartType::Fan);
    if is_spread && !view.averages.is_empty() {
        owner.key("average", "").error(
            text!("the spread of each turn can't be averaged"),
            text!("use `facet` or `where`"),
        );
    }
}

/// `has_axis` says whether there is one to put in order.
pub fn ranking(ViewReader { owner, outline, .. }: &ViewReader, has_axis: bool) -> Option<Ranking> {
    let sort = owner
        .key("sort", "\"descending\" or \"ascending\", a metric to sort by, or a list of both");
    let top = owner.key("top", "Shows only this many, from the start of the order");
    let most = top.whole(1..=limits::CELLS as i32).map(|most| most as usize);
    let (mut ranking, mut is_sorted) = (Ranking { top: most, ..Ranking::default() }, None);
    let metrics: Vec<&Name> = outline.metrics.iter().map(|metric| &metric.0).collect();
    for item in sort.items() {
        let Some(word) = item.text() else { continue };
        is_sorted = Some(true);
        if let Some(at) = item.spelling().find(&word, &metrics) {
            if ranking.by.replace(metrics[at].clone()).is_some() {
                item.error(
                    text!("`sort` goes by one metric"),
                    text!("keep the one that matters most"),
                );
            }
        } else if let Some(at) = text::find(&word, DESCENDING.iter().chain(&ASCENDING)) {
            ranking.is_ascending = at >= DESCENDING.len();
        } else if let Some(flag) = text::flag(&word) {
            is_sorted = Some(flag);
        } else {
            let names = metrics.iter().map(|name| &***name);
            let known: Vec<&str> = chain([DESCENDING[0], ASCENDING[0]], names).collect();
            item.report(Mistake::unknown(text!("unknown order or metric"), &word, &known));
        }
    }
    // The schema offers `sort = true` too.
    if !sort.is_present() {
        sort.flag();
    }
    if is_sorted == Some(false) && most.is_some() {
        top.error(text!("`top` needs an order"), text!("remove `sort = false`"));
    }
    let is_asked = is_sorted.unwrap_or(most.is_some());
    if is_asked && !has_axis && outline.pinned.is_empty() {
        let field = if sort.is_present() { sort } else { top };
        field.error(
            text!("there is no axis here to put in order"),
            text!("lay out a swept key or `variant`; a table needs axes alone as its `rows`"),
        );
    }
    (is_asked && has_axis).then_some(ranking)
}
