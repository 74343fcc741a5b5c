//! Claims and their verdicts, in sentences.

use super::digits::Estimate;
use super::escape;
use super::words::{Words, capitalised, in_sentence};
use crate::formula::{Comparison, Condition, Term};
use crate::spec::VARIANT;
use crate::stats::Name;
use crate::study::results::{Judgement, Results, Verdict};
use crate::text::text;

/// One claim, with a finding for each value of its `by` axis.
pub struct ClaimText {
    pub says: String,
    pub expect: String,
    /// `expect` as a sentence. Empty where `says` is that already.
    pub meaning: String,
    pub findings: Vec<VerdictText>,
}

pub struct VerdictText {
    pub verdict: Verdict,
    /// The value of the `by` axis, if the claim has one.
    pub scope: String,
    pub details: Vec<String>,
}

/// As in claims.csv.
pub fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "holds",
        Verdict::Fails => "fails",
        Verdict::Undecided => "undecided",
    }
}

pub fn label(verdict: Verdict, words: Words) -> String {
    match verdict {
        Verdict::Holds => words.say(&text!("✓ holds")),
        Verdict::Fails => words.say(&text!("✗ fails")),
        Verdict::Undecided => words.say(&text!("? undecided")),
    }
}

pub fn claims(results: &Results) -> Vec<ClaimText> {
    let same =
        |a: &Judgement, b: &Judgement| (&a.says, &a.expect) == (&b.says, &b.expect) && a.by < b.by;
    let claim = |judgements: &[Judgement]| {
        let Judgement { says, expect, condition, .. } = &judgements[0];
        let clause = clause(results, condition);
        let (says, meaning) = match says == expect {
            true => (capitalised(&clause), String::new()),
            false => (
                escape::plain(says),
                Words::of(results).say(&text!("This is taken to mean that {clause}.", clause)),
            ),
        };
        let findings = judgements.iter().map(|judgement| finding(results, judgement)).collect();
        ClaimText { says, expect: escape::plain(expect), meaning, findings }
    };
    results.judgements.chunk_by(same).map(claim).collect()
}

fn finding(results: &Results, judgement: &Judgement) -> VerdictText {
    let words = Words::of(results);
    let scope = judgement.by.map(|(axis, value)| words.setting(&results.axes[axis], value));
    let breakpoint = judgement.breakpoint.as_ref().map(|point| {
        let axis = &results.axes[point.axis];
        let (name, value) = (words.path(&axis.path), words.value(axis, point.value));
        let way = if point.upwards { words.say(&text!("more")) } else { words.say(&text!("less")) };
        words.say(&text!("It holds with {name} at {value} or {way}.", name, value, way))
    });
    let details = [tally(judgement, words), breakpoint, Some(deciding(results, judgement, words))];
    VerdictText {
        verdict: judgement.verdict,
        scope: scope.unwrap_or_default(),
        details: details.into_iter().flatten().collect(),
    }
}

fn tally(judgement: &Judgement, words: Words) -> Option<String> {
    let &Judgement { cells, holding, failing, .. } = judgement;
    let open = cells - holding - failing;
    let [all, some, unsure] = [cells, holding, open].map(|count| words.count(count as u64));
    Some(match (holding, failing, open) {
        _ if cells == 1 => return None,
        (_, 0, 0) => words.say(&text!("It is true in each of the {all} {all|case|cases}.", all)),
        (0, _, 0) => words.say(&text!("It is false in each of the {all} {all|case|cases}.", all)),
        (0, 0, _) => words.say(&text!("Each of the {all} {all|case|cases} is too close to call.", all)),
        (_, _, 0) => words.say(&text!("It is true in {some} of the {all} {all|case|cases}.", some, all)),
        (0, ..) => words.say(&text!("It is too close to call in {unsure} of the {all} {all|case|cases}, and false in the rest.", unsure, all)),
        _ => words.say(&text!("It is true in {some} of the {all} {all|case|cases}, and too close to call in {unsure}.", some, all, unsure)),
    })
}

fn deciding(results: &Results, judgement: &Judgement, words: Words) -> String {
    let metric = results.cells[judgement.deciding_cell].metric(&judgement.metric);
    let reading = Estimate::new(judgement.measured, metric.is_some_and(|metric| metric.is_chance));
    let mut value = words.number(&reading.beside_range());
    if !reading.is_exact() {
        value += &format!(" ({})", words.number(&reading.range()));
    }
    let what = quantity(results, &judgement.metric);
    let measured = words.say(&text!("{what} is {value}", what, value));
    match (case(results, judgement), judgement.verdict) {
        (case, _) if case.is_empty() => format!("{}.", capitalised(&measured)),
        (case, _) if judgement.cells == 1 => {
            words.say(&text!("With {case}, {measured}.", case, measured))
        }
        (case, Verdict::Fails) => {
            words.say(&text!("It fails worst with {case}, where {measured}.", case, measured))
        }
        (case, _) => {
            words.say(&text!("The closest call is with {case}, where {measured}.", case, measured))
        }
    }
}

/// Such as `Defense at 3 and the variant “knives”`. The scope has the `by` axis already.
fn case(results: &Results, judgement: &Judgement) -> String {
    let words = Words::of(results);
    let setting = |(index, at): (usize, usize)| {
        let axis = &results.axes[index];
        let (name, value) = (words.path(&axis.path), words.value(axis, at));
        match axis.values[at].number {
            _ if axis.path == VARIANT => words.say(&text!("the variant “{value}”", value)),
            Some(_) => words.say(&text!("{name} at {value}", name, value)),
            None => words.say(&text!("“{value}” for {name}", value, name)),
        }
    };
    let place = results.grid.place(judgement.deciding_cell).into_iter().enumerate();
    let settings = place.filter(|&own| Some(own) != judgement.by).map(setting);
    joined(settings.collect(), &words.say(&text!("and")))
}

/// A metric, or arithmetic on metrics, as the subject of a clause.
fn quantity(results: &Results, name: &Name) -> String {
    let words = Words::of(results);
    let Some(metric) = results.cells.iter().find_map(|cell| cell.metric(name)) else {
        return escape::plain(name);
    };
    let title =
        metric.name.meaning().and_then(|own| own.title).filter(|_| words.own(name).is_none());
    let label = words.metric(&metric.name);
    match (metric.is_chance, title) {
        (true, Some(_)) => {
            words.say(&text!("the ")).to_owned() + &in_sentence(&words.measure(&metric.name, true))
        }
        (true, None) => words.say(&text!("the chance of “{label}”", label)),
        (false, _) => words.say(&text!("the average of “{label}”", label)),
    }
}

/// Such as `the chance to win is under 10%`.
fn clause(results: &Results, condition: &Condition<Name>) -> String {
    let words = Words::of(results);
    let part = |own: &Condition<Name>| match own {
        Condition::All(_) | Condition::Any(_) => format!("({})", clause(results, own)),
        _ => clause(results, own),
    };
    match condition {
        Condition::Compare(left @ Term::Number(_), comparison, right)
            if !matches!(right, Term::Number(_)) =>
        {
            compared(results, [right, left], comparison.flipped())
        }
        Condition::Compare(left, comparison, right) => {
            compared(results, [left, right], *comparison)
        }
        Condition::Is(name) => {
            compared(results, [&Term::Name(name.clone()), &Term::Number(0.0)], Comparison::Unequal)
        }
        Condition::Not(inner) => {
            format!("{} {}", words.say(&text!("it is not so that")), part(inner))
        }
        Condition::All(parts) => {
            joined(parts.iter().map(part).collect(), &words.say(&text!("and")))
        }
        Condition::Any(parts) => joined(parts.iter().map(part).collect(), &words.say(&text!("or"))),
    }
}

fn compared(results: &Results, sides: [&Term<Name>; 2], comparison: Comparison) -> String {
    let words = Words::of(results);
    let is_chance = |name: &Name| {
        results.cells.iter().find_map(|cell| cell.metric(name)).is_some_and(|own| own.is_chance)
    };
    let in_percent = matches!(sides[0], Term::Name(name) if is_chance(name));
    let [left, right] = sides.map(|term| match term {
        Term::Name(name) => quantity(results, name),
        Term::Number(number) if in_percent => words.percent(*number),
        Term::Number(number) => words.number(&number.to_string()),
        Term::Word(word) => escape::plain(word),
        Term::Worked(worked) => escape::plain(&worked.text),
    });
    let relation = match comparison {
        Comparison::Less => words.say(&text!("is under")),
        Comparison::AtMost => words.say(&text!("is at most")),
        Comparison::Equal => words.say(&text!("is exactly")),
        Comparison::Unequal => words.say(&text!("is not")),
        Comparison::AtLeast => words.say(&text!("is at least")),
        Comparison::Greater => words.say(&text!("is over")),
    };
    format!("{left} {relation} {right}")
}

/// Such as `a, b and c`.
fn joined(mut parts: Vec<String>, word: &str) -> String {
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} {word} {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}
