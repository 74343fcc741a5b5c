//! `[results]`: the user's own metrics, which are worked out as a fight ends.

use std::sync::Arc;

use super::setup::{Group, Setup};
use crate::formula::{Formula, FormulaGraph, FormulaValue, Output, ThrowPlan};
use crate::games::combat::rules::Draft;
use crate::games::combat::{METRICS, SCENES_WON};
use crate::program::{Num, Scorecard, Span};
use crate::spec::{Field, Reader};
use crate::stats::{Name, Rank};
use crate::text::{Language, mistake, text};

const MOST_RESULTS: usize = 100;
/// From a result's lowest possible value to its highest.
const SPREAD: u32 = 2_000_000;

/// What a result can read. A group's number is the sum over its members.
#[derive(Clone, Copy, PartialEq)]
pub enum Total {
    Win,
    Rounds,
    Standing(usize),
    Hp(usize),
    MaxHp(usize),
    /// A track, and a group.
    Track(usize, usize),
}

#[derive(Clone, Default)]
pub struct UserMetrics(Vec<Arc<UserMetric>>);

struct UserMetric {
    name: String,
    formula: Formula,
    plan: ThrowPlan,
    inputs: Vec<(Total, FormulaValue)>,
    output: Output,
}

/// Results whose ranges are yet to be checked.
pub struct Unchecked<'a>(Vec<(&'a str, Field<'a>, Formula, Vec<Total>)>);

impl UserMetrics {
    pub fn read<'a>(top: &Reader<'a>, groups: &[Group], draft: &Draft) -> Unchecked<'a> {
        let table = top.table("results", "Your own metrics, each as a name and a formula");
        let entries = table.entries("A formula that gives a number, a condition or a word");
        if let Some((_, extra)) = entries.get(MOST_RESULTS) {
            let mistake =
                mistake!(Limit, "there are more than {most} results", most = MOST_RESULTS);
            extra.report(mistake.help(text!("list fewer")));
            return Unchecked(Vec::new());
        }
        let mut known = vec![("win".to_owned(), Total::Win), ("rounds".to_owned(), Total::Rounds)];
        for (at, group) in groups.iter().enumerate().filter(|_| !entries.is_empty()) {
            let mut add = |name: &str, total| known.push((format!("{name}.{}", group.name), total));
            add("standing", Total::Standing(at));
            add("hp", Total::Hp(at));
            add("max_hp", Total::MaxHp(at));
            for (track, declared) in draft.tracks().iter().enumerate() {
                add(&declared.name, Total::Track(track, at));
            }
        }
        let names: Vec<&str> = known.iter().map(|(name, _)| &**name).collect();
        let has_scenes = groups.iter().any(|group| group.muster.scene > 1);
        let metrics =
            METRICS.iter().chain(has_scenes.then_some(&SCENES_WON)).map(|metric| metric.name);
        let read = |(name, field): (&'a str, Field<'a>)| {
            if top.spelling().find(name, metrics.clone()).is_some() {
                let mistake = mistake!(BadValue, "`{name}` is a metric already", "rename it", name);
                field.report_key(mistake);
            } else if name.contains('.') {
                field.error(text!("a result's name can't have a dot in it"), text!("rename it"));
            }
            let formula = field.formula(draft.vocabulary(&names))?;
            if formula.has_dice() {
                let cause = text!("a result throws no dice");
                field.error(cause, text!("throw them in a step, and keep the outcome in a track"));
            }
            let totals = formula.names.iter().map(|&at| known[at].1).collect();
            Some((name, field, formula, totals))
        };
        Unchecked(entries.into_iter().filter_map(read).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        crate::text::find(name, self.0.iter().map(|metric| &metric.name)).is_some()
    }

    /// The tracks that must outlast their owner.
    pub fn tracks(&self) -> Vec<usize> {
        let track = |total| if let Total::Track(track, _) = total { Some(track) } else { None };
        self.totals().filter_map(track).collect()
    }

    pub fn totals(&self) -> impl Iterator<Item = Total> {
        self.0.iter().flat_map(|metric| &metric.inputs).map(|&(total, _)| total)
    }

    pub fn score(&self, card: &mut Scorecard, read: &dyn Fn(Total) -> Num) {
        for UserMetric { name, plan, inputs, output, .. } in self.0.iter().map(|metric| &**metric) {
            let mut play = plan.play();
            inputs.iter().for_each(|(total, input)| play.supply(input, read(*total)));
            output.score(play.amount(output).amount, card, &|word, _| match word {
                Some(word) => Name::custom(&format!("{name}.{word}"), Rank::Main),
                None => Name::custom(name, Rank::Main),
            });
        }
    }

    pub fn readings(&self, language: Language) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(move |metric| format!("{}: {}.", metric.name, metric.formula.in_words(language)))
    }
}

impl Unchecked<'_> {
    pub fn check(self, fight: &Setup) -> Option<UserMetrics> {
        let (groups, book, max_rounds) =
            (&fight.groups, &fight.book, fight.max_rounds * fight.scenes());
        let span = |total| {
            let (group, each) = match total {
                Total::Win => return Span { least: 0, most: 1 },
                Total::Rounds => return Span { least: 1, most: max_rounds },
                Total::Standing(group) => (group, 1),
                Total::Hp(group) | Total::MaxHp(group) => (group, groups[group].hp.ends().1),
                Total::Track(track, group) => (group, book.tracks[track].most),
            };
            Span { least: 0, most: groups[group].count() as i32 * each }
        };
        let metrics = self.0.into_iter().map(|(name, field, formula, totals)| {
            let mut graph = FormulaGraph::default();
            let values: Vec<FormulaValue> =
                totals.iter().map(|&total| graph.input(span(total), 1)).collect();
            let value = field.placed(graph.add(&formula, &values))?;
            let output = field.placed(graph.output(&formula, &value))?;
            if output.span.width() > SPREAD {
                field.report(mistake!(
                    Limit,
                    "this could have more than {spread} outcomes, from its lowest to its highest",
                    "divide it, or ask for a comparison",
                    spread = SPREAD
                ));
                return None;
            }
            let (plan, inputs) =
                (graph.plan().expect("it has no dice"), totals.into_iter().zip(values).collect());
            Some(Arc::new(UserMetric { name: name.to_owned(), formula, plan, inputs, output }))
        });
        metrics.collect::<Option<_>>().map(UserMetrics)
    }
}
