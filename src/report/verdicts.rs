//! Claims and their verdicts, in sentences.

use super::digits::Estimate;
use super::escape;
use super::words::{Words, capitalised, in_sentence, say};
use crate::formula::{Comparison, Condition, Term};
use crate::spec::VARIANT;
use crate::stats::Name;
use crate::study::results::{Judgement, Results, Verdict};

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
    let claim = |judgements: &[Judgement]| {
        let Judgement { says, expect, condition, .. } = &judgements[0];
        let clause = clause(results, condition);
        let (says, meaning) = match says == expect {
            true => (capitalised(&clause), String::new()),
            false => (
                escape::plain(says),
                say!(
                    Words::of(results),
                    "This is taken to mean that {clause}.",
                    "Имеется в виду, что {clause}."
                ),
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
        let way = if point.upwards {
            words.pick("more", "больше")
        } else {
            words.pick("less", "меньше")
        };
        say!(
            words,
            "It holds with {name} at {value} or {way}.",
            "Оно верно, когда «{name}» — {value} или {way}."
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
    let [all, some, unsure] = [cells, holding, open].map(|count| words.count(count as u64));
    let cases =
        if cells % 10 == 1 && cells % 100 != 11 { "случая" } else { "случаев" };
    Some(match (holding, failing, open) {
        _ if cells == 1 => return None,
        (_, 0, 0) => say!(
            words,
            "It is true in each of the {all} cases.",
            "Утверждение верно в каждом из {all} {cases}."
        ),
        (0, _, 0) => say!(
            words,
            "It is false in each of the {all} cases.",
            "Утверждение неверно в каждом из {all} {cases}."
        ),
        (0, 0, _) => say!(
            words,
            "Each of the {all} cases is too close to call.",
            "Ни в одном из {all} {cases} данных не хватает для вывода."
        ),
        (_, _, 0) => say!(
            words,
            "It is true in {some} of the {all} cases.",
            "Утверждение верно в {some} из {all} {cases}."
        ),
        (0, ..) => say!(
            words,
            "It is too close to call in {unsure} of the {all} cases, and false in the rest.",
            "В {unsure} из {all} {cases} данных не хватает для вывода, а в остальных утверждение неверно.",
        ),
        _ => say!(
            words,
            "It is true in {some} of the {all} cases, and too close to call in {unsure}.",
            "Утверждение верно в {some} из {all} {cases}, а ещё в {unsure} данных не хватает для вывода.",
        ),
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
    let measured = say!(words, "{what} is {value}", "{what} составляет {value}");
    match (case(results, judgement), judgement.verdict) {
        (case, _) if case.is_empty() => format!("{}.", capitalised(&measured)),
        (case, _) if judgement.cells == 1 => {
            say!(words, "With {case}, {measured}.", "В случае, где {case}, {measured}.")
        }
        (case, Verdict::Fails) => say!(
            words,
            "It fails worst with {case}, where {measured}.",
            "Хуже всего случай, где {case}: в нём {measured}.",
        ),
        (case, _) => say!(
            words,
            "The closest call is with {case}, where {measured}.",
            "Ближе всего к порогу случай, где {case}: в нём {measured}.",
        ),
    }
}

/// Such as `Defense at 3 and the variant “knives”`. The scope has the `by` axis already.
fn case(results: &Results, judgement: &Judgement) -> String {
    let words = Words::of(results);
    let setting = |(index, at): (usize, usize)| {
        let axis = &results.axes[index];
        let (name, value) = (words.path(&axis.path), words.value(axis, at));
        match axis.values[at].number {
            _ if axis.path == VARIANT => {
                say!(words, "the variant “{value}”", "выбран вариант «{value}»")
            }
            Some(_) => say!(words, "{name} at {value}", "«{name}» — {value}"),
            None => say!(words, "“{value}” for {name}", "«{name}» — {value}"),
        }
    };
    let place = results.grid.place(judgement.deciding_cell).into_iter().enumerate();
    let settings = place.filter(|&own| Some(own) != judgement.by).map(setting);
    joined(settings.collect(), words.pick("and", "и"))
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
            words.pick("the ", "").to_owned() + &in_sentence(&words.measure(&metric.name, true))
        }
        (true, None) => say!(words, "the chance of “{label}”", "вероятность события «{label}»"),
        (false, _) => say!(words, "the average of “{label}”", "среднее значение «{label}»"),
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
            format!("{} {}", words.pick("it is not so that", "неверно, что"), part(inner))
        }
        Condition::All(parts) => joined(parts.iter().map(part).collect(), words.pick("and", "и")),
        Condition::Any(parts) => joined(parts.iter().map(part).collect(), words.pick("or", "или")),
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
        Comparison::Less => words.pick("is under", "меньше, чем"),
        Comparison::AtMost => words.pick("is at most", "не больше, чем"),
        Comparison::Equal => words.pick("is exactly", "— ровно"),
        Comparison::Unequal => words.pick("is not", "— не"),
        Comparison::AtLeast => words.pick("is at least", "не меньше, чем"),
        Comparison::Greater => words.pick("is over", "больше, чем"),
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
