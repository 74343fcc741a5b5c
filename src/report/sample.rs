//! Made-up results of any shape, for the tests of this module.

use crate::games::{Kind, Source};
use crate::results::*;
use crate::spec::layout::Layout;
use crate::stats::{Distribution, Evidence, Method, Metric, Outcome, Series, Spread};

const TRIALS: u64 = 1_000_000;

/// An axis whose values are listed with commas between, or given as `low..high`.
pub fn axis(path: &str, values: &str) -> Axis {
    let labels: Vec<String> = match values.split_once("..") {
        Some((low, high)) => {
            (low.parse::<i32>().unwrap()..=high.parse().unwrap()).map(|n| n.to_string()).collect()
        }
        None => values.split(',').map(str::to_owned).collect(),
    };
    let value = |label: String| AxisValue { number: label.parse().ok(), label };
    Axis { path: path.to_owned(), values: labels.into_iter().map(value).collect() }
}

/// The headline chance is 90% in the first cell, and falls along every axis.
pub fn results(kind: Kind, axes: Vec<Axis>) -> Results {
    let cell = |index: usize| {
        let places = coordinates(&axes, index).into_iter().zip(&axes).zip(1..);
        let hardship = |((at, axis), nth): ((usize, &Axis), u32)| {
            at as f64 / axis.values.len() as f64 * 6.0 / f64::from(nth)
        };
        outcome(kind, 9.0 / (9.0 + places.map(hardship).sum::<f64>().exp()))
    };
    let cells = axes.iter().map(|axis| axis.values.len()).product();
    Results {
        kind,
        title: "How many dangerous enemies are too many?".to_owned(),
        description: "A starting character meets thugs in an alley.".to_owned(),
        language: Language::English,
        seed: 1,
        cells: (0..cells).map(cell).collect(),
        axes,
        assumptions: vec![Assumption {
            path: "party.hero.hp".into(),
            value: "6".into(),
            source: Source::Assumed,
        }],
        rulings: Vec::new(),
        best_play: Vec::new(),
        layout: Layout::default(),
        warnings: Vec::new(),
        spec: "seed = 1\n".to_owned(),
    }
}

pub fn ruling(results: &Results, says: &str) -> Ruling {
    Ruling {
        says: says.to_owned(),
        expect: "win < 0.15".to_owned(),
        by: None,
        verdict: Verdict::Fails,
        cells: results.cells.len(),
        holding: 0,
        failing: results.cells.len(),
        deciding_cell: 0,
        metric: "win".to_owned(),
        measured: results.cells[0].metrics[0].evidence.interval(),
        breakpoint: None,
    }
}

pub fn best_play(cell: usize) -> BestPlay {
    let pair = |name: &str, value: &str| (name.to_owned(), value.to_owned());
    let advice = Advice {
        situation: vec![pair("hp", "5"), pair("willpower", "2"), pair("foes", "2, 4")],
        decision: vec![pair("action", "all-out"), pair("willpower", "yes")],
        reached: 0.5,
        win: 0.25,
    };
    BestPlay { cell, best_win: 0.375, default_win: 0.25, advice: vec![advice] }
}

fn outcome(kind: Kind, p: f64) -> Outcome {
    let q = 1.0 - p;
    let chances = match kind {
        Kind::Check => vec![
            ("confident", p * 0.3),
            ("plain", p * 0.7),
            ("failure", q * 0.6),
            ("fumble", q * 0.4),
            ("success", p),
        ],
        Kind::Pool => vec![("success", p), ("botch", 0.0)],
        _ => vec![("win", p), ("loss", q * 0.75), ("fled", q * 0.25), ("down.hero", q * 0.75)],
    };
    let chance = |(name, share): (&str, f64)| {
        let hits = (share * TRIALS as f64).round() as u64;
        Metric {
            name: name.into(),
            is_chance: true,
            evidence: Evidence::Proportion { hits, trials: TRIALS },
        }
    };
    let mut metrics: Vec<Metric> = chances.into_iter().map(chance).collect();
    let evidence = Evidence::Mean {
        mean: 2.0 + 3.0 * p,
        variance: 2.0,
        trials: TRIALS,
        least: 1.0,
        most: 50.0,
    };
    metrics.push(Metric { name: "rounds".into(), is_chance: false, evidence });
    let steps = || (0..=10).map(f64::from);
    let survival = steps().map(|step| p + q * (-step * step / 12.0).exp()).collect();
    let threat = steps().map(|step| poisson(step * (0.5 + 2.0 * q))).collect();
    let is_timed = matches!(kind, Kind::Encounter | Kind::Mission);
    Outcome {
        method: Method::Sample,
        trials: TRIALS,
        metrics,
        distributions: vec![(
            if is_timed { "rounds" } else { "successes" }.into(),
            poisson(1.0 + 3.0 * p),
        )],
        curves: Vec::from_iter(
            is_timed.then(|| Series { name: "survival".into(), values: survival }),
        ),
        spreads: Vec::from_iter(
            (kind == Kind::Mission).then(|| Spread { name: "threat".into(), steps: threat }),
        ),
        tactics: Vec::new(),
    }
}

fn poisson(mean: f64) -> Distribution {
    let mut share = (-mean).exp();
    let count = |outcome: u32| {
        let count = (share * TRIALS as f64) as u64;
        share *= mean / f64::from(outcome + 1);
        count
    };
    Distribution::sampled(0, 1, &(0..60).map(count).collect::<Vec<_>>(), TRIALS)
}
