//! Claims and their verdicts, in sentences.

use super::digits::Estimate;
use super::document::{ClaimText, VerdictText};
use super::escape;
use super::words::{Words, capitalised, in_sentence};
use crate::formula::{Comparison, Condition, Joint, Operand, Relation};
use crate::spec::VARIANT;
use crate::stats::{Metric, Name};
use crate::study::results::{Judgement, RunResults, Verdict};
use crate::text::{Named, Text, text};

pub fn claims(results: &RunResults) -> Vec<ClaimText> {
    let words = Words::of(results);
    let same =
        |a: &Judgement, b: &Judgement| (&a.says, &a.expect) == (&b.says, &b.expect) && a.by < b.by;
    let claim = |judgements: &[Judgement]| {
        let Judgement { says, expect, condition, .. } = &judgements[0];
        let clause = clause(results, condition);
        let (says, meaning) = match says == expect {
            true => (capitalised(&words.say(&clause)), Text::EMPTY),
            false => (escape::plain(says), text!("This is taken to mean that {clause}.", clause)),
        };
        let findings = judgements.iter().map(|judgement| finding(results, judgement)).collect();
        ClaimText { says, expect: escape::plain(expect), meaning: words.say(&meaning), findings }
    };
    results.judgements.chunk_by(same).map(claim).collect()
}

fn finding(results: &RunResults, judgement: &Judgement) -> VerdictText {
    let words = Words::of(results);
    let scope = judgement.by.map(|(axis, value)| words.setting(&results.axes[axis], value));
    let breakpoint = judgement.breakpoint.as_ref().map(|point| {
        let axis = &results.axes[point.axis];
        let (name, value) = (words.path(&axis.path), words.value(axis, point.value));
        match point.upwards {
            true => text!("It holds with {name} at {value} or more.", name, value),
            false => text!("It holds with {name} at {value} or less.", name, value),
        }
    });
    let details = [tally(judgement), breakpoint, Some(deciding(results, judgement))];
    VerdictText {
        verdict: judgement.verdict.name(),
        label: words.say(&label(judgement.verdict)),
        scope: scope.unwrap_or_default(),
        details: details.iter().flatten().map(|detail| capitalised(&words.say(detail))).collect(),
    }
}

pub fn label(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Holds => text!("✓ holds"),
        Verdict::Fails => text!("✗ fails"),
        Verdict::Undecided => text!("? undecided"),
    }
}

fn tally(&Judgement { cells, holding, failing, .. }: &Judgement) -> Option<Text> {
    let open = cells - holding - failing;
    let [all, some, unsure] = [cells, holding, open].map(|count| Text::count(count as u64));
    Some(match (holding, failing, open) {
        _ if cells == 1 => return None,
        (_, 0, 0) => text!("It is true in each of the {all} cases.", all),
        (0, _, 0) => text!("It is false in each of the {all} cases.", all),
        (0, 0, _) => text!("Each of the {all} cases is too close to call.", all),
        (_, _, 0) => text!("It is true in {some} of the {all} cases.", some, all),
        (0, ..) => text!(
            "It is too close to call in {unsure} of the {all} cases, and false in the rest.",
            unsure,
            all
        ),
        _ => text!(
            "It is true in {some} of the {all} cases, and too close to call in {unsure}.",
            some,
            all,
            unsure
        ),
    })
}

fn deciding(results: &RunResults, judgement: &Judgement) -> Text {
    let words = Words::of(results);
    let metric = results.cells[judgement.deciding_cell].metric(&judgement.metric);
    let reading = Estimate::new(judgement.measured, metric.is_some_and(|metric| metric.is_chance));
    let mut value = words.number(&reading.beside_range());
    if !reading.is_exact() {
        value += &format!(" ({})", words.number(&reading.range()));
    }
    let what = quantity(results, &judgement.metric);
    match case(results, judgement) {
        None => text!("{what} is {value}.", what, value),
        Some(case) if judgement.cells == 1 => {
            text!("With {case}, {what} is {value}.", case, what, value)
        }
        Some(case) if judgement.verdict == Verdict::Fails => {
            text!("It fails worst with {case}, where {what} is {value}.", case, what, value)
        }
        Some(case) => {
            text!("The closest call is with {case}, where {what} is {value}.", case, what, value)
        }
    }
}

/// Such as `Defense at 3 and the variant “knives”`. The scope has the `by` axis already.
fn case(results: &RunResults, judgement: &Judgement) -> Option<Text> {
    let words = Words::of(results);
    let setting = |(index, at): (usize, usize)| {
        let axis = &results.axes[index];
        let (name, value) = (words.path(&axis.path), words.value(axis, at));
        match axis.values[at].number {
            _ if axis.path == VARIANT => text!("the variant “{value}”", value),
            Some(_) => text!("{name} at {value}", name, value),
            None => text!("“{value}” for {name}", name, value),
        }
    };
    let place = results.grid.place(judgement.deciding_cell).into_iter().enumerate();
    listed(place.filter(|&setting| Some(setting) != judgement.by).map(setting).collect(), and)
}

fn metric<'a>(results: &'a RunResults, name: &Name) -> Option<&'a Metric> {
    results.cells.iter().find_map(|cell| cell.metric(name))
}

/// A metric, or arithmetic on metrics, as the subject of a clause.
fn quantity(results: &RunResults, name: &Name) -> Text {
    let words = Words::of(results);
    let Some(metric) = metric(results, name) else { return Text::verbatim(name) };
    let has_title = metric.name.meaning().is_some_and(|meaning| meaning.title.is_some());
    let label = words.metric(&metric.name);
    match metric.is_chance {
        true if has_title && words.user_label(name).is_none() => {
            text!("the {chance}", chance = in_sentence(&words.measure(&metric.name, true)))
        }
        true => text!("the chance of “{label}”", label),
        false => text!("the average of “{label}”", label),
    }
}

/// Such as `the chance to win is under 10%`.
fn clause(results: &RunResults, condition: &Condition<Name>) -> Text {
    let or = |first: Text, last: Text| text!("{first} or {last}", first, last);
    // Each part says whether it is a list, which takes brackets inside another.
    let bracketed =
        |(words, is_list): (Text, bool)| if is_list { text!("({words})", words) } else { words };
    let join = |joint, parts: Vec<_>| {
        let parts: Vec<_> = parts.into_iter().map(bracketed).collect();
        match joint {
            Joint::Not => (text!("it is not so that {clause}", clause = parts), false),
            Joint::All => (listed(parts, and).unwrap_or_default(), true),
            Joint::Any => (listed(parts, or).unwrap_or_default(), true),
        }
    };
    condition.fold(&mut |relation| (compared(results, relation), false), &join).0
}

fn compared(results: &RunResults, relation: Relation<Name>) -> Text {
    let Relation { mut sides, mut comparison, .. } = relation;
    if let [Some(_), None] = sides.each_ref().map(Operand::constant) {
        sides.reverse();
        comparison = comparison.flipped();
    }
    let words = Words::of(results);
    let first = sides[0].name().and_then(|name| metric(results, name));
    let [left, right] = sides.map(|side| match (side.name(), side.constant()) {
        (Some(name), _) => quantity(results, name),
        (_, Some(number)) if first.is_some_and(|metric| metric.is_chance) => {
            words.percent(number).into()
        }
        (_, Some(number)) => words.number(&number.to_string()).into(),
        _ => Text::verbatim(side.text()),
    });
    match comparison {
        Comparison::Less => text!("claim" | "{left} is under {right}", left, right),
        Comparison::AtMost => text!("claim" | "{left} is at most {right}", left, right),
        Comparison::Equal => text!("claim" | "{left} is exactly {right}", left, right),
        Comparison::Unequal => text!("claim" | "{left} is not {right}", left, right),
        Comparison::AtLeast => text!("claim" | "{left} is at least {right}", left, right),
        Comparison::Greater => text!("claim" | "{left} is over {right}", left, right),
    }
}

pub fn and(first: Text, last: Text) -> Text {
    text!("{first} and {last}", first, last)
}

/// Such as `a, b and c`.
fn listed(mut parts: Vec<Text>, join: fn(Text, Text) -> Text) -> Option<Text> {
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { join(Text::joined(parts, ", "), last) })
}
