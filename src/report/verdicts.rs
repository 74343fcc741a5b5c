//! Claims and their verdicts, in sentences.

use super::digits::Estimate;
use super::escape;
use super::words::{Words, say};
use crate::study::results::{Judgement, Results, Verdict};

/// One claim, with a finding for each value of its `by` axis.
pub struct ClaimText {
    pub says: String,
    pub expect: String,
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

pub fn label(verdict: Verdict, words: Words) -> &'static str {
    match verdict {
        Verdict::Holds => words.pick("✓ holds", "✓ верно"),
        Verdict::Fails => words.pick("✗ fails", "✗ неверно"),
        Verdict::Undecided => words.pick("? undecided", "? не решено"),
    }
}

pub fn claims(results: &Results) -> Vec<ClaimText> {
    let same =
        |a: &Judgement, b: &Judgement| (&a.says, &a.expect) == (&b.says, &b.expect) && a.by < b.by;
    let claim = |judgements: &[Judgement]| ClaimText {
        says: escape::plain(&judgements[0].says),
        expect: escape::plain(&judgements[0].expect),
        findings: judgements.iter().map(|judgement| finding(results, judgement)).collect(),
    };
    results.judgements.chunk_by(same).map(claim).collect()
}

fn finding(results: &Results, judgement: &Judgement) -> VerdictText {
    let words = Words::of(results);
    let scope = judgement.by.map(|(axis, value)| words.setting(&results.axes[axis], value));
    let breakpoint = judgement.breakpoint.as_ref().map(|point| {
        let axis = &results.axes[point.axis];
        let (name, value) = (words.path(&axis.path), words.value(axis, point.value));
        let sign = if point.upwards { "≥" } else { "≤" };
        say!(
            words,
            "It holds where {name} {sign} {value}.",
            "Верно при условии: {name} {sign} {value}."
        )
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
    let mut text =
        say!(words, "True in {holding} of {cells} cases", "Верно в случаях: {holding} из {cells}");
    if open > 0 {
        text += &say!(words, "; {open} too close to call", "; не решено: {open}");
    }
    (cells > 1).then(|| text + ".")
}

fn deciding(results: &Results, judgement: &Judgement, words: Words) -> String {
    let metric = results.cells[judgement.deciding_cell].metric(&judgement.metric);
    let reading = Estimate::new(judgement.measured, metric.is_some_and(|metric| metric.is_chance));
    let mut value = words.number(&reading.beside_range());
    if !reading.is_exact() {
        value += &format!(" ({})", words.number(&reading.range()));
    }
    let measured = match metric {
        Some(metric) => format!("{}: {value}", words.measure(&metric.name, metric.is_chance)),
        None => format!("{} = {value}", escape::plain(&judgement.metric)),
    };
    let place = words.cell(&results.axes, judgement.deciding_cell);
    match judgement.verdict {
        _ if place.is_empty() => format!("{measured}."),
        _ if judgement.cells == 1 => format!("{place}. {measured}."),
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
