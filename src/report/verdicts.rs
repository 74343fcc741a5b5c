//! Claims and their verdicts, in sentences.

use super::digits::Reading;
use super::escape;
use super::words::{Words, say};
use crate::results::{Results, Ruling, Verdict};

/// One claim, with a finding for each value of its `by` axis.
pub struct Claim {
    pub says: String,
    pub expect: String,
    pub findings: Vec<Finding>,
}

pub struct Finding {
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

pub fn label(verdict: Verdict, words: Words) -> &'static str {
    match verdict {
        Verdict::Holds => words.pick("✓ holds", "✓ верно"),
        Verdict::Fails => words.pick("✗ fails", "✗ неверно"),
        Verdict::Undecided => words.pick("? undecided", "? не решено"),
    }
}

pub fn claims(results: &Results) -> Vec<Claim> {
    let same = |a: &Ruling, b: &Ruling| (&a.says, &a.expect) == (&b.says, &b.expect) && a.by < b.by;
    let claim = |rulings: &[Ruling]| Claim {
        says: escape::plain(&rulings[0].says),
        expect: escape::plain(&rulings[0].expect),
        findings: rulings.iter().map(|ruling| finding(results, ruling)).collect(),
    };
    results.rulings.chunk_by(same).map(claim).collect()
}

fn finding(results: &Results, ruling: &Ruling) -> Finding {
    let words = Words::of(results);
    let scope = ruling.by.map(|(axis, value)| words.setting(&results.axes[axis], value));
    let breakpoint = ruling.breakpoint.as_ref().map(|point| {
        let axis = &results.axes[point.axis];
        let (name, value) = (words.path(&axis.path), words.value(axis, point.value));
        let sign = if point.upwards { "≥" } else { "≤" };
        say!(
            words,
            "It holds where {name} {sign} {value}.",
            "Верно при условии: {name} {sign} {value}."
        )
    });
    let details = [tally(ruling, words), breakpoint, Some(deciding(results, ruling, words))];
    Finding {
        verdict: ruling.verdict,
        scope: scope.unwrap_or_default(),
        details: details.into_iter().flatten().collect(),
    }
}

fn tally(ruling: &Ruling, words: Words) -> Option<String> {
    let &Ruling { cells, holding, failing, .. } = ruling;
    let open = cells - holding - failing;
    let mut text =
        say!(words, "True in {holding} of {cells} cases", "Верно в случаях: {holding} из {cells}");
    if open > 0 {
        text += &say!(words, "; {open} too close to call", "; не решено: {open}");
    }
    (cells > 1).then(|| text + ".")
}

fn deciding(results: &Results, ruling: &Ruling, words: Words) -> String {
    let metric = results.cells[ruling.deciding_cell].metric(&ruling.metric);
    let reading = Reading::new(ruling.measured, metric.is_some_and(|metric| metric.is_chance));
    let mut value = words.number(&reading.beside_range());
    if !reading.is_exact() {
        value += &format!(" ({})", words.number(&reading.range()));
    }
    let measured = format!("{}: {value}", words.measure(&ruling.metric, reading.is_chance));
    let place = words.cell(&results.axes, ruling.deciding_cell);
    match ruling.verdict {
        _ if place.is_empty() => format!("{measured}."),
        _ if ruling.cells == 1 => format!("{place}. {measured}."),
        Verdict::Fails => {
            say!(words, "Worst case: {place}. {measured}.", "Худший случай: {place}. {measured}.")
        }
        _ => say!(
            words,
            "Closest call: {place}. {measured}.",
            "Ближе всего к порогу: {place}. {measured}.",
        ),
    }
}
