//! Formulas among a game's rules: on numbers that are known only in play, over several steps.

use super::{AIM, task};
use crate::engine::{self, Engine, Job, RunPlan, Tracer};
use crate::formula::{Formula, FormulaGraph, FormulaValue, Output, ThrowPlan, Vocabulary};
use crate::machine::Simd;
use crate::program::{Rules, Script, Span, Var, end_trial, tick, when};
use crate::text::Spelling;

/// Two sides start at `start`. Each round plays the named values, and then takes the last two
/// from `a` and from `b`. `a` wins if `b` reaches 0.
#[derive(Clone)]
struct Battle {
    start: [i32; 2],
    plan: ThrowPlan,
    inputs: Vec<FormulaValue>,
    steps: Vec<Output>,
}

fn parse(text: &str, names: &[&str]) -> Formula {
    Formula::parse(text, Vocabulary::plain(names, Spelling::PLAIN)).unwrap()
}

impl Battle {
    fn new(start: [i32; 2], steps: &[(&str, &str)]) -> Self {
        let mut sheet = FormulaGraph::default();
        let inputs: Vec<_> =
            start.iter().map(|&most| sheet.input(Span { least: 0, most }, 1)).collect();
        let (mut names, mut values, mut outputs) = (vec!["a", "b"], inputs.clone(), Vec::new());
        for (at, (name, text)) in steps.iter().enumerate() {
            let formula = parse(text, &names);
            let read: Vec<_> = formula.names.iter().map(|&at| values[at].clone()).collect();
            let value = sheet.add(&formula, &read).unwrap();
            let declare =
                if at + 2 < steps.len() { FormulaGraph::kept } else { FormulaGraph::number };
            outputs.push(declare(&mut sheet, &formula, &value).unwrap());
            names.push(name);
            values.push(value);
        }
        Self { start, plan: sheet.plan().unwrap(), inputs, steps: outputs }
    }

    fn win(&self, engine: Engine) -> f64 {
        let job = Job {
            rules: Box::new(self.clone()),
            plan: RunPlan { engine, trials: 40_000, precision: None, seed: 1 },
        };
        let task = task(Simd::Auto);
        engine::play(&job, task).unwrap().outcome.objective().evidence.value()
    }

    #[track_caller]
    fn assert_wins(&self, right: f64) {
        assert!((self.win(Engine::Exact) - right).abs() < 1e-6, "{}", self.win(Engine::Exact));
        assert!((self.win(Engine::Sample) - right).abs() < 0.01, "{}", self.win(Engine::Sample));
        let tracer = Tracer::new(self, task(Simd::Auto)).unwrap();
        let wins: f64 = (0..3000).map(|trial| tracer.tell(1, trial).unwrap().metrics[0].1).sum();
        assert!((wins / 3000.0 - right).abs() < 0.04, "{wins}");
    }
}

impl Rules for Battle {
    fn record(&self, script: &mut Script) {
        let sides = self.start.map(|most| Var::new("side", 0..=most, most));
        script.setup(|| {});
        script.step(200, || {
            let mut play = self.plan.play();
            self.inputs.iter().zip(sides).for_each(|(input, side)| play.supply(input, side.get()));
            self.steps.iter().for_each(|step| play.throw(step));
            for (side, loss) in sides.iter().zip(&self.steps[self.steps.len() - 2..]) {
                side.set((side.get() - play.amount(loss).amount.max(0)).max(0));
            }
            when(sides[0].get().is(0) | sides[1].get().is(0), end_trial);
            tick();
        });
        script.finish(|sheet| sheet.chance(AIM, sides[1].get().is(0)));
    }
}

/// Osborne (2003) publishes 0.568.
#[test]
fn risk_reads_two_pools_of_varying_size_in_later_steps() {
    let steps = [
        ("x", "(min(a, 3))d6"),
        ("y", "(min(b, 2))d6"),
        ("lost", "min(a, b, 2) - beats(x, y)"),
        ("won", "beats(x, y)"),
    ];
    Battle::new([10, 10], &steps).assert_wins(0.567593);
}

/// The answer is from the Storm model checker.
#[test]
fn a_knight_fights_an_orc() {
    let blow = |guard: i32, sides: i32| {
        format!(
            "r = d20; if r == 20 or (r > 1 and r + 5 >= {guard}) then d{sides} + 3 + (r == 20) * d{sides} else 0"
        )
    };
    Battle::new([12, 15], &[("lost", &blow(16, 12)), ("won", &blow(13, 8))]).assert_wins(0.498235);
}

/// Each takes one round, and `b` falls only if the formula reaches 9.
#[test]
fn numbers_from_play_set_dice_and_round_down() {
    for (formula, right) in [
        ("d(max(b, 1)) + 2", 3.0 / 9.0),
        ("9 * ((d6 - b) / 4 == -2)", 4.0 / 6.0),
        ("9 * ((b - d6) / -2 == -2)", 2.0 / 6.0),
        ("9 * (a)d10>=(b)", 1.0 - 0.8 * 0.8),
        ("9 * ((d2 + a - 3)d6 > 0)", 0.5),
    ] {
        Battle::new([2, 9], &[("lost", "2"), ("won", formula)]).assert_wins(right);
    }
}

#[test]
fn a_pool_can_be_counted_against_a_later_number_but_not_kept_by_one() {
    let plan = |text: &str| {
        let (mut sheet, dice, later) =
            (FormulaGraph::default(), parse("3d6", &[]), parse(text, &["r", "n"]));
        let pool = sheet.add(&dice, &[]).unwrap();
        sheet.kept(&dice, &pool).unwrap();
        let names = [pool, sheet.input(Span { least: 1, most: 3 }, 1)];
        let value = sheet.add(&later, &names).unwrap();
        sheet.number(&later, &value).unwrap();
        sheet.plan().map(drop).map_err(|(output, _)| output)
    };
    assert_eq!(plan("count(r >= n)"), Ok(()));
    assert_eq!(plan("r + (n)d6"), Ok(()));
    assert_eq!(plan("highest(r, n)"), Err(1));
}
