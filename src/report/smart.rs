//! Smart tactics: the lists in words, plain play beside smart, and what else the search saw.

use super::digits::{Estimate, rounded};
use super::sheet::TextTable;
use super::words::{Words, in_sentence};
use crate::engine::BestPlay;
use crate::order::Order;
use crate::spec::repertoire::Seeks;
use crate::stats::{Ending, Evidence};
use crate::study::results::Results;
use crate::study::smart::{Dominance, GroupList, Line, SideFindings, SmartPlay};
use crate::text::text;

/// The lists as TOML, in a report's folder.
pub const FILE: &str = "tactics.toml";

/// The cells that get a row in the comparison, and those whose lists are set out.
pub struct Room {
    rows: usize,
    lists: usize,
}

impl Room {
    pub const FILE: Self = Self { rows: usize::MAX, lists: usize::MAX };
    pub const PAGE: Self = Self { rows: 60, lists: 12 };
    const TERMINAL: Self = Self { rows: 12, lists: 1 };
}

/// A side that wins this often by running out the clock is said to.
const STALLING: f64 = 0.05;

/// One cell's search.
#[derive(Clone, Copy)]
struct Case<'a> {
    results: &'a Results,
    cell: usize,
    play: &'a SmartPlay,
    best: Option<&'a BestPlay>,
    words: Words<'a>,
}

fn cases(results: &Results, of_best_play: bool) -> Vec<Case<'_>> {
    let each = results.smart_play.iter().map(|(cell, play)| {
        let best = results.best_play.binary_search_by_key(cell, |own| own.0).ok();
        let best = best.map(|at| &results.best_play[at].1);
        Case { results, cell: *cell, play, best, words: Words::of(results) }
    });
    each.filter(|own| own.best.is_some() == of_best_play).collect()
}

/// The comparison, and then the lists. Empty if nobody is smart.
pub fn sheets(results: &Results, room: Room) -> Vec<TextTable> {
    let mut cases = cases(results, false);
    let Some(comparison) = (!cases.is_empty()).then(|| comparison(&cases, &room)) else {
        return Vec::new();
    };
    // Where not all fit, those are shown in which the search changes most.
    let change = |own: &Case| (own.play.together.value() - own.play.plain.value()).abs();
    cases.order_by(|a, b| {
        (b.play.sides.len(), change(b))
            .partial_cmp(&(a.play.sides.len(), change(a)))
            .expect("chances are numbers")
    });
    cases.truncate(room.lists);
    cases.order_by_key(|own| own.cell);
    [comparison].into_iter().chain(cases.iter().flat_map(Case::lists)).collect()
}

/// The lists that sum up best play.
pub fn best_play_sheets(results: &Results) -> Vec<TextTable> {
    cases(results, true).iter().flat_map(Case::lists).collect()
}

/// What a designer should know of: a tactic that dominates, or a side that stalls.
pub fn findings(results: &Results) -> Vec<String> {
    let mut all: indexmap::IndexMap<String, Vec<String>> = Default::default();
    for case in cases(results, false) {
        let dominance =
            case.play.sides.iter().filter_map(|side| Some((side, side.dominance.as_ref()?)));
        let place = case.words.cell(&results.axes, case.cell);
        let dominance = dominance.map(|(side, own)| {
            (case.words.say(&own.tactic) + &side.name.english(), case.dominance(side, own))
        });
        for (sort, text) in dominance.chain(case.stalling().map(|text| (String::new(), text))) {
            let text = if place.is_empty() { text } else { format!("{text} ({place})") };
            all.entry(sort).or_default().push(text);
        }
    }
    let words = Words::of(results);
    let line = |texts: Vec<String>| match texts.len() - 1 {
        0 => texts[0].clone(),
        more => {
            texts[0].clone() + &words.say(&text!(" Other cases where this is so: {more}.", more))
        }
    };
    all.into_values().map(line).collect()
}

pub fn terminal(results: &Results) -> Vec<String> {
    let mut sheets = sheets(results, Room::TERMINAL);
    let best = cases(results, true);
    sheets.extend(
        best.iter().max_by(|a, b| a.gap().total_cmp(&b.gap())).iter().flat_map(|own| own.lists()),
    );
    let findings = findings(results).into_iter().map(|own| own + "\n");
    sheets.iter().map(TextTable::terminal).chain(findings).collect()
}

fn chance(evidence: Evidence) -> Estimate {
    Estimate::new(evidence.interval(), true)
}

/// How much more of what it seeks a side has with `after` than with `before`.
fn gain(seeks: Seeks, before: Evidence, after: Evidence) -> Estimate {
    let (less, more) = if seeks == Seeks::More { (before, after) } else { (after, before) };
    chance(more).minus(chance(less))
}

/// A change in points of chance, such as `+2.5 ±0.2`.
fn points(change: Estimate) -> String {
    let (value, reach) =
        (rounded(100.0 * change.interval.value, 1), (10.0 * change.error()).ceil() / 10.0);
    format!("{value:+.1} ±{reach:.1}")
}

fn comparison(cases: &[Case], room: &Room) -> TextTable {
    let (results, words) = (cases[0].results, cases[0].words);
    let sides =
        [Seeks::More, Seeks::Less].map(|seeks| cases.iter().find_map(|own| own.side(seeks)));
    let sides: Vec<&SideFindings> = sides.into_iter().flatten().collect();
    let has_both = cases.iter().any(|own| own.play.sides.len() == 2);
    let has_axes = !results.axes.is_empty();

    let mut header = Vec::from_iter(has_axes.then(String::new));
    header.push(words.say(&text!("Plain")));
    for name in sides.iter().map(|own| in_sentence(&words.say(&own.name))) {
        header.push(words.say(&text!("Smart {name}", name)));
    }
    if has_both {
        header.push(words.say(&text!("Both smart")));
        for name in sides.iter().map(|own| words.say(&own.name)) {
            header.push(words.say(&text!("{name} could gain", name)));
        }
    }
    let row = |case: &Case| {
        let is_both = case.play.sides.len() == 2;
        let text = |own: Option<Estimate>| {
            own.map_or("–".to_owned(), |own| words.number(&own.rounded()))
        };
        let mut row = Vec::from_iter(has_axes.then(|| words.cell(&results.axes, case.cell)));
        row.push(text(Some(chance(case.play.plain))));
        let alone =
            |side: &SideFindings| if is_both { side.against_plain } else { case.published() };
        row.extend(sides.iter().map(|own| text(case.side(own.seeks).map(alone).map(chance))));
        if has_both {
            row.push(text(is_both.then(|| chance(case.published()))));
            let switch = |side: &SideFindings| {
                let gain = side.if_it_switched.map(|own| gain(side.seeks, case.play.together, own));
                let seen = gain.filter(|own| own.interval.low > 0.0);
                seen.map_or(words.say(&text!("none found")), |own| words.number(&points(own)))
            };
            let both = sides.iter().map(|own| case.side(own.seeks).filter(|_| is_both));
            row.extend(both.map(|own| own.map_or(text(None), switch)));
        }
        row
    };

    let mut note = words.say(&text!("A smart side follows the lists that a search found, and better ones may exist. These numbers come from dice that the search didn't see."));
    if has_both {
        let [first, second] = [0, 1].map(|at| in_sentence(&words.say(&sides[at].name)));
        note += &words.say(&text!(" A side that is smart alone has lists made for plain opponents. With both smart, the {first} has those whose worst case is highest, and the {second} the best reply found. The last columns give the points that one side could still gain by switching, if the other didn't.", first, second));
    }
    if cases.len() > room.rows.min(room.lists) {
        note += &words.say(&text!(" {file} has the lists of every case.", file = FILE));
    }
    if let more @ 1.. = cases.len().saturating_sub(room.rows) {
        note += &words.say(&text!(" Cases left out of this table: {more}.", more));
    }
    TextTable {
        title: words.say(&text!("Plain and smart play")),
        about: words.measure(&results.cells[0].objective().name, true),
        setup: super::setup::of_run(results),
        labels: usize::from(has_axes),
        rows: cases.iter().take(room.rows).map(row).collect(),
        header,
        note,
        ..TextTable::default()
    }
}

impl<'a> Case<'a> {
    fn side(&self, seeks: Seeks) -> Option<&'a SideFindings> {
        self.play.sides.iter().find(|own| own.seeks == seeks)
    }

    fn published(&self) -> Evidence {
        self.results.cells[self.cell].objective().evidence
    }

    /// Between best play and the default tactics.
    fn gap(&self) -> f64 {
        self.best.map_or(0.0, |own| own.best_win - own.default_win)
    }

    fn percent(&self, evidence: Evidence) -> String {
        self.words.number(&chance(evidence).rounded())
    }

    fn lists(&self) -> Vec<TextTable> {
        let sides = self.play.sides.iter();
        let lists = sides.flat_map(|side| side.lists.iter().map(move |own| (side.seeks, own)));
        let mut sheets: Vec<TextTable> =
            lists.map(|(seeks, list)| self.list(seeks, list)).collect();
        let words = self.words;
        let fallback = words.say(&self.play.sides[0].fallback);
        let note = &mut sheets.last_mut().expect("a search has a group").note;
        *note = words.say(&text!("Take the first line that applies and can be carried out; with none, “{fallback}”. A line's worth is the points of chance that its side loses without it.", fallback));
        if let Some(best) = self.best {
            let with = self.percent(self.play.together);
            let kept = (self.play.together.value() - best.default_win) / self.gap();
            let reach = self.play.together.interval().reach() / self.gap();
            let (kept, reach) = ((100.0 * kept.clamp(0.0, 1.0)).round(), (100.0 * reach).ceil());
            *note += &words.say(&text!(" Played like this, the chance to win is {with}, which keeps {kept}% ±{reach} of what best play gains over the default tactics.", with, kept, reach));
        }
        sheets
    }

    fn list(&self, seeks: Seeks, list: &GroupList) -> TextTable {
        let words = self.words;
        let worth = |line: &Line| {
            let worth = line.without.map(|own| gain(seeks, own, self.play.together));
            worth.map_or("–".to_owned(), |own| words.number(&points(own)))
        };
        let entry = |(line, number): (&Line, usize)| {
            let tests: Vec<String> = line.when.iter().map(|own| words.say(own)).collect();
            let when = match tests.join(&words.say(&text!(" and "))) {
                tests if !tests.is_empty() => words.say(&text!("if {tests}", tests)),
                _ if number < list.entries.len() => words.say(&text!("whenever possible")),
                _ if number > 1 => words.say(&text!("otherwise")),
                _ => words.say(&text!("always")),
            };
            vec![format!("{number}. {when}"), words.say(&line.does), worth(line)]
        };
        let habit =
            |line: &Line| vec![words.say(&text!("as a rule")), words.say(&line.does), worth(line)];
        let mut rows: Vec<_> = list.entries.iter().zip(1..).map(entry).collect();
        if rows.is_empty() {
            let kept = words.say(&text!("the list of its preset"));
            rows.push(vec![words.say(&text!("always")), kept, "–".to_owned()]);
        }
        rows.extend(list.habits.iter().map(habit));
        let name = words.name(&list.group);
        TextTable {
            title: match self.best {
                Some(_) => words.say(&text!("A list to follow: {name}", name)),
                None => words.say(&text!("Smart tactics: {name}", name)),
            },
            about: words.cell(&self.results.axes, self.cell),
            header: vec![
                words.say(&text!("When")),
                words.say(&text!("What to do")),
                words.say(&text!("Worth")),
            ],
            labels: 2,
            rows,
            ..TextTable::default()
        }
    }

    fn dominance(&self, side: &SideFindings, dominance: &Dominance) -> String {
        let words = self.words;
        let (name, tactic) = (in_sentence(&words.say(&side.name)), words.say(&dominance.tactic));
        let [plain, alone, searched] =
            [self.play.plain, dominance.chance, side.against_plain].map(|own| self.percent(own));
        let mut text = words.say(&text!("One tactic dominates for the {name}: “{tactic}” alone takes the chance to win from {plain} to {alone}, and the whole search takes it to {searched}.", name, tactic, plain, alone, searched));
        if let Some([first, last]) =
            dominance.range.as_ref().map(|own| own.each_ref().map(|end| words.say(end)))
        {
            text += &words.say(&text!(
                " Anything from “{first}” to “{last}” comes within a point of that.",
                first,
                last
            ));
        }
        text
    }

    fn stalling(&self) -> Option<String> {
        let (words, side) = (self.words, self.side(Seeks::Less)?);
        let mut metrics = self.results.cells[self.cell].metrics.iter();
        let open = metrics.find(|own| own.name.ending() == Some(Ending::Open))?.evidence;
        let (name, share) = (in_sentence(&words.say(&side.name)), self.percent(open));
        (open.value() >= STALLING).then(|| {
            words.say(&text!("Time runs out in {share} of the fights. The search counts those for the {name}, so their lists may be stalling.", share, name))
        })
    }
}
