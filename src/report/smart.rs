//! Smart tactics: the lists in words, plain play beside smart, and what else the search saw.

use indexmap::IndexMap;

use super::digits::{Estimate, Rounded, rounded};
use super::table::{ReportTable, TableCell, TableRoom, TableStyle};
use super::verdicts;
use super::words::{Words, bracketed, in_sentence, sentences};
use crate::engine::BestPlay;
use crate::order::Order;
use crate::spec::repertoire::Seeks;
use crate::stats::{Evidence, Metric, Rank};
use crate::study::results::RunResults;
use crate::study::smart::{Dominance, GroupList, ListLine, SideFindings, SmartPlay};
use crate::text::{Text, text};

/// The lists as TOML, in a report's folder.
pub const FILE: &str = "tactics.toml";

/// A side that wins this often by running out the clock is said to.
const STALLING: f64 = 0.05;
/// The least change in another metric that is shown: of a chance, and as a share of a mean.
const NOTABLE_CHANCE: f64 = 0.01;
const NOTABLE_SHARE: f64 = 0.05;

#[derive(Clone, Copy)]
struct SearchedCell<'a> {
    results: &'a RunResults,
    cell: usize,
    play: &'a SmartPlay,
    best: Option<&'a BestPlay>,
    words: Words<'a>,
}

fn searched(results: &RunResults, of_best_play: bool) -> Vec<SearchedCell<'_>> {
    let each = results.smart_play.iter().map(|(cell, play)| {
        let best = results.best_play.binary_search_by_key(cell, |(cell, _)| *cell).ok();
        let best = best.map(|at| &results.best_play[at].1);
        SearchedCell { results, cell: *cell, play, best, words: Words::of(results) }
    });
    each.filter(|case| case.best.is_some() == of_best_play).collect()
}

pub fn is_anyone_smart(results: &RunResults) -> bool {
    !searched(results, false).is_empty()
}

/// The comparison, and then the lists, if anyone is smart.
pub fn tables(results: &RunResults, room: TableRoom) -> Vec<ReportTable> {
    let (most_rows, most_lists) = match room {
        TableRoom::Terminal => (12, 4),
        TableRoom::Page => (60, 12),
        TableRoom::File => (usize::MAX, usize::MAX),
    };
    let mut cases = searched(results, false);
    let comparison = comparison(&cases, most_rows, cases.len() > most_lists);
    // Where not all fit, those are shown in which the search changes most.
    let change = |case: &SearchedCell| (case.play.together.value() - case.play.plain.value()).abs();
    cases.order_by(|a, b| {
        b.play.sides.len().cmp(&a.play.sides.len()).then(change(b).total_cmp(&change(a)))
    });
    cases.truncate(most_lists);
    cases.order_by_key(|case| case.cell);
    let tables = |case: &SearchedCell| case.lists().into_iter().chain(case.side_effects());
    [comparison].into_iter().chain(cases.iter().flat_map(tables)).collect()
}

/// The lists that sum up best play. A terminal has those of the cell where it gains most.
pub fn best_play_lists(results: &RunResults, room: TableRoom) -> Vec<ReportTable> {
    let mut cases = searched(results, true);
    if room == TableRoom::Terminal {
        cases = Vec::from_iter(cases.into_iter().max_by(|a, b| a.gap().total_cmp(&b.gap())));
    }
    cases.iter().flat_map(SearchedCell::lists).collect()
}

/// What a designer should know of: a tactic that dominates, or a side that stalls.
pub fn findings(results: &RunResults) -> Vec<String> {
    let words = Words::of(results);
    // By the side and its tactic, if it is about one.
    let mut all: IndexMap<Option<[&Text; 2]>, Vec<String>> = IndexMap::new();
    for case in searched(results, false) {
        let dominance = case.play.sides.iter().filter_map(|side| {
            let dominance = side.dominance.as_ref()?;
            Some((Some([&side.name, &dominance.tactic]), case.dominance(side, dominance)))
        });
        let place = words.cell(&results.axes, case.cell);
        for (sort, text) in dominance.chain(case.stalling().map(|text| (None, text))) {
            all.entry(sort).or_default().push(bracketed(text, &place));
        }
    }
    let line = |texts: Vec<String>| {
        let more = texts.len() - 1;
        let others = words.say_if(more > 0, &text!("Other cases where this is so: {more}.", more));
        sentences([&texts[0], &others])
    };
    all.into_values().map(line).collect()
}

/// How much more of what it seeks a side has with `after` than with `before`.
fn gain(seeks: Seeks, before: Evidence, after: Evidence) -> Estimate {
    let (less, more) = if seeks == Seeks::More { (before, after) } else { (after, before) };
    Estimate::chance(more).minus(Estimate::chance(less))
}

/// A change in points of chance, such as `+2.5 ±0.2`.
fn points(estimate: Estimate, words: Words) -> TableCell {
    let digits = format!("{:+.1}", rounded(100.0 * estimate.interval.value, 1) + 0.0);
    let margin = format!(" ±{:.1}", (10.0 * estimate.error()).ceil() / 10.0);
    TableCell::rounded(words, Rounded { estimate, decimals: Some(1), digits, margin })
}

fn comparison(cases: &[SearchedCell], most_rows: usize, lacks_lists: bool) -> ReportTable {
    let (results, words) = (cases[0].results, cases[0].words);
    let side = |seeks| cases.iter().find_map(|case| case.side(seeks));
    let sides: Vec<_> = [Seeks::More, Seeks::Less].into_iter().filter_map(side).collect();
    let has_both = cases.iter().any(|case| case.play.sides.len() == 2);
    let has_axes = !results.axes.is_empty();
    let named = |side: &SideFindings| in_sentence(&words.say(&side.name));

    let mut header = Vec::from_iter(has_axes.then_some(Text::EMPTY));
    header.push(text!("Plain"));
    header.extend(sides.iter().map(|side| text!("Smart {name}", name = named(side))));
    let mut notes = vec![text!(
        "A smart side follows the lists that a search found, and better ones may exist. These numbers come from dice that the search didn't see."
    )];
    if cases.iter().any(|case| case.play.has_given_lists) {
        notes.push(text!("In plain play, a group that was given a list follows it."));
    }
    if has_both {
        header.push(text!("Both smart"));
        header.extend(sides.iter().map(|side| text!("{name} could gain", name = side.name)));
        notes.push(text!("A side that is smart alone has lists made for plain opponents. With both smart, the {first} has those whose worst case is highest, and the {second} the best reply found. The last columns give the points that one side could still gain by switching, if the other didn't.", first = named(sides[0]), second = named(sides[1])));
    }
    notes.extend(lacks_lists.then(|| text!("Only the lists that change most are set out here. {file}, in the report's folder, has those of every case.", file = FILE)));
    if let more @ 1.. = cases.len().saturating_sub(most_rows) {
        notes.push(text!("Cases left out of this table: {more}.", more));
    }

    let estimate = |seen| TableCell::estimate(words, Estimate::chance(seen));
    let entry = |seen: Option<Evidence>| seen.map_or_else(TableCell::missing, estimate);
    let row = |case: &SearchedCell| {
        let is_both = case.play.sides.len() == 2;
        let mut row =
            Vec::from_iter(has_axes.then(|| TableCell::text(words.cell(&results.axes, case.cell))));
        row.push(estimate(case.play.plain));
        let alone =
            |side: &SideFindings| if is_both { side.against_plain } else { case.published() };
        row.extend(sides.iter().map(|side| entry(case.side(side.seeks).map(alone))));
        if has_both {
            row.push(entry(is_both.then(|| case.published())));
            let both = sides.iter().map(|side| case.side(side.seeks).filter(|_| is_both));
            let gains = both.map(|side| Some(case.switch(side?)));
            row.extend(gains.map(|gain| gain.unwrap_or_else(TableCell::missing)));
        }
        row
    };
    ReportTable {
        title: words.say(&text!("Plain and smart play")),
        about: words.measure(&results.cells[0].objective().name, true),
        header: words.header(&header),
        labels: usize::from(has_axes),
        rows: cases.iter().take(most_rows).map(row).collect(),
        note: words.say_all(&notes),
        setup: super::setup::of_run(results),
        ..ReportTable::default()
    }
}

impl<'a> SearchedCell<'a> {
    fn side(&self, seeks: Seeks) -> Option<&'a SideFindings> {
        self.play.sides.iter().find(|side| side.seeks == seeks)
    }

    fn published(&self) -> Evidence {
        self.results.cells[self.cell].objective().evidence
    }

    /// Between best play and the default tactics.
    fn gap(&self) -> f64 {
        self.best.map_or(0.0, |best| best.best_win - best.default_win)
    }

    fn percent(&self, evidence: Evidence) -> String {
        self.words.number(&Estimate::chance(evidence).rounded())
    }

    /// What a side could gain by switching.
    fn switch(&self, side: &SideFindings) -> TableCell {
        let gain = side.if_it_switched.map(|after| gain(side.seeks, self.play.together, after));
        match gain.filter(|gain| gain.interval.low > 0.0) {
            Some(gain) => points(gain, self.words),
            None => TableCell::text(self.words.say(&text!("none found"))),
        }
    }

    fn lists(&self) -> Vec<ReportTable> {
        let mut notes = vec![text!(
            "Take the first line that applies and can be carried out; with none, “{fallback}”. A line's worth is the points of chance that its side loses without it.",
            fallback = self.play.sides[0].fallback
        )];
        if let [first, _] = &self.play.sides[..] {
            let name = in_sentence(&self.words.say(&first.name));
            notes.push(text!(
                "For the {name}, that is against the best reply found to the shorter list.",
                name
            ));
        }
        if let Some(best) = self.best {
            let with = self.percent(self.play.together);
            let kept = (self.play.together.value() - best.default_win) / self.gap();
            let reach = self.play.together.interval().reach() / self.gap();
            let (kept, reach) = ((100.0 * kept.clamp(0.0, 1.0)).round(), (100.0 * reach).ceil());
            notes.push(text!("Played like this, the chance to win is {with}, which keeps {kept}% ±{reach} of what best play gains over the default tactics.", with, kept, reach));
        }
        let sides = self.play.sides.iter();
        let lists =
            sides.flat_map(|side| side.lists.iter().map(|list| self.list(side.seeks, list)));
        let mut tables: Vec<_> = lists.collect();
        tables.last_mut().expect("a search has a group").note = self.words.say_all(&notes);
        tables
    }

    fn list(&self, seeks: Seeks, list: &GroupList) -> ReportTable {
        let words = self.words;
        let row = |when: Text, does: &Text, without: Option<Evidence>| {
            let worth =
                without.map(|without| points(gain(seeks, without, self.play.together), words));
            let mut row = words.header(&[when, does.clone()]);
            row.push(worth.unwrap_or_else(TableCell::missing));
            row
        };
        let entry = |(line, number): (&ListLine, usize)| {
            let when = match line.when.iter().cloned().reduce(verdicts::and) {
                Some(tests) => text!("{number}. if {tests}", number, tests),
                None if number < list.entries.len() => text!("{number}. whenever possible", number),
                None if number > 1 => text!("{number}. otherwise", number),
                None => text!("{number}. always", number),
            };
            row(when, &line.does, line.without)
        };
        let mut rows: Vec<_> = list.entries.iter().zip(1..).map(entry).collect();
        if rows.is_empty() {
            rows.push(row(text!("always"), &text!("the list that it was given"), None));
        }
        let habit = |line: &ListLine| row(text!("as a rule"), &line.does, line.without);
        rows.extend(list.habits.iter().map(habit));
        let name = Text::name(&list.group);
        ReportTable {
            title: words.say(&match self.best {
                Some(_) => text!("A list to follow: {name}", name),
                None => text!("Smart tactics: {name}", name),
            }),
            about: words.cell(&self.results.axes, self.cell),
            header: words.header(&[text!("When"), text!("What to do"), text!("Worth")]),
            labels: 2,
            rows,
            style: TableStyle::Steps,
            ..ReportTable::default()
        }
    }

    /// The search minds the objective alone, so its lists may cost something else.
    fn side_effects(&self) -> Option<ReportTable> {
        let (words, published) = (self.words, &self.results.cells[self.cell]);
        let row = |plain: &Metric| {
            let (before, after) =
                (Estimate::of(plain), Estimate::of(published.metric(&plain.name)?));
            let change = after.minus(before).interval;
            let least = match plain.is_chance {
                true => NOTABLE_CHANCE,
                false => {
                    NOTABLE_SHARE * before.interval.value.abs().max(after.interval.value.abs())
                }
            };
            let figures = [before, after].map(|estimate| TableCell::estimate(words, estimate));
            let row = [TableCell::text(words.metric(&plain.name))].into_iter().chain(figures);
            (change.value.abs() >= least && change.low * change.high > 0.0).then(|| row.collect())
        };
        let is_told = |metric: &&Metric| metric.name.rank() == Rank::Main || metric.name.is_share();
        let rows: Vec<_> = self.play.plain_metrics.iter().filter(is_told).filter_map(row).collect();
        (!rows.is_empty()).then(|| ReportTable {
            title: words.say(&text!("What else the lists change")),
            about: words.cell(&self.results.axes, self.cell),
            header: words.header(&[Text::EMPTY, text!("Plain"), text!("With the lists")]),
            labels: 1,
            rows,
            note: words.say(&text!(
                "The search goes by the chance to win alone, whatever else that costs."
            )),
            ..ReportTable::default()
        })
    }

    fn dominance(&self, side: &SideFindings, dominance: &Dominance) -> String {
        let (name, tactic) = (in_sentence(&self.words.say(&side.name)), &dominance.tactic);
        let [plain, alone, searched] =
            [self.play.plain, dominance.chance, side.against_plain].map(|seen| self.percent(seen));
        let gains_more = gain(side.seeks, dominance.chance, side.against_plain).interval.low > 0.0;
        let mut said = vec![match gains_more && alone != searched {
            true => text!(
                "One tactic dominates for the {name}: “{tactic}” alone takes the chance to win from {plain} to {alone}, and the whole search takes it to {searched}.",
                name,
                tactic,
                plain,
                alone,
                searched
            ),
            false => text!(
                "One tactic dominates for the {name}: “{tactic}” alone takes the chance to win from {plain} to {alone}, and the search found nothing better.",
                name,
                tactic,
                plain,
                alone
            ),
        }];
        if let Some([first, last]) = &dominance.range {
            said.push(text!(
                "Anything from “{first}” to “{last}” comes within a point of that.",
                first,
                last
            ));
        }
        self.words.say_all(&said)
    }

    fn stalling(&self) -> Option<String> {
        let (words, side) = (self.words, self.side(Seeks::Less)?);
        let open = self.results.cells[self.cell].unfinished()?;
        let (name, share) = (in_sentence(&words.say(&side.name)), self.percent(open));
        let said = text!(
            "Time runs out in {share} of the fights. The search counts those for the {name}, so their lists may be stalling.",
            share,
            name
        );
        (open.value() >= STALLING).then(|| words.say(&said))
    }
}
