//! Formulas: solved beside icepool, sampled beside a plain loop, and as a whole command.

use std::collections::HashMap;
use std::hint::black_box;
use std::process::Command;

use oddsmith::{Engine, Experiment, Options, Results};
use serde_json::Value;

use crate::plain::ability;
use crate::race;
use crate::rivals::python;

const DECK: &str = "decks.deck.cards = [
    { count = 20, land = 1 }, { count = 4, land = 1, rare = 1 },
    { count = 12, creature = 1 }, { count = 4, creature = 1, rare = 1 },
    { count = 8, spell = 1 }, { count = 4, spell = 1, rare = 1 }, { count = 8 },
]";

pub fn report() {
    println!("| formula | icepool, ms | oddsmith, ms | ratio |\n| --- | --- | --- | --- |");
    let formulas = python("formulas.py", &[]);
    formulas.as_array().into_iter().flatten().filter_map(Value::as_str).for_each(solved);
    sampled();
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
    command.args(["roll", "4d6kh3"]);
    let [whole] =
        race(50, [&mut || assert!(command.output().expect("it starts").status.success())]);
    println!("`oddsmith roll 4d6kh3` takes {:.1} ms from start to exit.", whole * 1e3);
}

/// From the text on, so nothing is kept from one run to the next.
fn run(formula: &str, options: Options) -> Results {
    let deck = if formula.contains("deck") { DECK } else { "" };
    let spec = format!("kind = 'roll'\nroll = '{formula}'\n{deck}");
    Experiment::parse(&spec, &options.threads(1))
        .and_then(|experiment| experiment.run())
        .expect("it can be played")
}

fn solved(formula: &str) {
    let solve = || run(formula, Options::new().engine(Engine::Exact));
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..3 {
        let rival = python("formulas.py", &[formula]);
        theirs = theirs.min(rival["seconds"].as_f64().unwrap_or(f64::INFINITY));
        ours = ours.min(race(5, [&mut || _ = black_box(solve())])[0]);
        assert_same_odds(formula, &solve(), &rival["odds"]);
    }
    let (shown, ratio) = match theirs.is_finite() {
        true => (format!("{:.0}", theirs * 1e3), format!("{:.0}x", theirs / ours)),
        false => ("fails".to_owned(), String::new()),
    };
    println!("| `{formula}` | {shown} | {:.1} | {ratio} |", ours * 1e3);
}

/// Within what icepool loses by cutting explosions short.
fn assert_same_odds(formula: &str, results: &Results, odds: &Value) {
    let frame = results.distributions().expect("it is a frame");
    let number = |column: &str, row: usize| -> f64 {
        let value = frame.column(column).and_then(|values| values.get(row)?.try_extract());
        value.expect("it is a number")
    };
    let row = |row| (number("outcome", row) as i64, number("probability", row));
    let ours: HashMap<i64, f64> = (0..frame.height()).map(row).collect();
    for pair in odds.as_array().into_iter().flatten() {
        let (outcome, share) = pair[0].as_i64().zip(pair[1].as_f64()).expect("it is a pair");
        let our_share = ours.get(&outcome).unwrap_or(&0.0);
        assert!(
            (our_share - share).abs() < 1e-9,
            "`{formula}` at {outcome}: {our_share} against {share}"
        );
    }
}

fn sampled() {
    const FEW: u64 = 10_000_000;
    const MANY: u64 = 20 * FEW;
    let sample = |formula, trials| {
        let results = run(formula, Options::new().engine(Engine::Sample).trials(trials));
        results.metric(0, "result").expect("it has a result").value
    };
    let agrees = |mean: f64| assert!((mean - 15869.0 / 1296.0).abs() < 0.005, "the mean is {mean}");
    let [plain, ours, wide, thrown] = race(
        15,
        [
            &mut || agrees(ability::run(FEW, black_box(1))),
            &mut || agrees(sample("4d6kh3", MANY)),
            &mut || _ = sample("10d100", 2 * FEW),
            &mut || _ = sample("highest(20d1000000) > 900000", FEW / 10),
        ],
    );
    let [plain, ours] = [plain / FEW as f64 * 1e9, ours / MANY as f64 * 1e9];
    println!(
        "\nA trial of `4d6kh3` takes {ours:.2} ns, and {plain:.1} in a plain loop: {:.1}x.",
        plain / ours
    );
    let [wide, thrown] = [wide / (2 * FEW) as f64 * 1e9, thrown / (FEW / 10) as f64 * 1e9];
    println!(
        "`10d100`, from an alias table, takes {wide:.1} ns, and 20 dice thrown one by one {thrown:.0}."
    );
}
