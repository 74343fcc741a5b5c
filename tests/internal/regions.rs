//! However a step is flattened or spread out, it plays the trials that its rules say.

use std::sync::Arc;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::prepare::PartOrder;
use super::random::{below, stream};
use super::{Block, Sampler};
use crate::dice::{Odds, RealDice};
use crate::engine::single::{Player, Walk, goes_on, run};
use crate::engine::{self, Engine};
use crate::machine::{MachineCommand, Simd};
use crate::program::{Cancel, Line, PLAYING, Question, Recording, Rules};
use crate::tests::traced_rules::random_rules;
use crate::tests::{experiment, recorded, task, with_regions};

const GAMES: [&str; 5] = ["dungeon-spells", "d20-party", "wargame", "modifier-deck", "rules-light"];

fn game(name: &str) -> String {
    format!("include = '{}/benches/specs/{name}.toml'", env!("CARGO_MANIFEST_DIR"))
}

/// Counts its rolls.
struct Dice(Xoshiro256PlusPlus, usize);

impl Player for Dice {
    fn die(&mut self, _: i32, sides: i32) -> i32 {
        self.1 += 1;
        below(&mut self.0, sides as u32) as i32
    }

    fn throw(&mut self, odds: &Arc<Odds>) -> i32 {
        self.1 += 1;
        odds.draw(&mut self.0)
    }

    fn cast(&mut self, dice: &dyn RealDice, given: &[i32]) -> Vec<i32> {
        self.1 += 1;
        dice.throw(1, given, &mut self.0, None)
    }

    fn choose(&mut self, _: &Question, _: &[i32]) -> i32 {
        unreachable!("these games have no best play")
    }

    fn hear(&mut self, _: &Line, _: &[i32]) {}
}

/// The rolls of each part that was played, and what the finish saw.
fn trial(game: &Recording, seed: u64) -> (Vec<usize>, Vec<i32>) {
    let (step, mut dice) = (game.step.as_ref().unwrap(), Dice(stream(&[seed]), 0));
    let (branches, mut vars) =
        (step.branches(), Vec::from_iter(game.spans.iter().map(|it| it.least)));
    run(&game.setup[0], &mut vars, &mut dice).unwrap();
    let (mut walk, mut rolls, mut is_on) =
        (Walk::new(step, &branches), vec![dice.1], vars[PLAYING] != 0);
    while is_on {
        walk.run(&mut vars, &mut dice).unwrap();
        is_on = goes_on(&mut vars, game.limit);
        rolls.push(dice.1);
    }
    (rolls, run(&game.finish, &mut vars, &mut dice).unwrap())
}

fn sampled_rules(specs: impl Iterator<Item = String>) -> Vec<(Box<dyn Rules>, String)> {
    let games = specs.map(|spec| (experiment(&spec).cell(0).rules, spec));
    games.filter(|(rules, _)| rules.without_best_play().is_none() && !rules.is_smart()).collect()
}

#[test]
fn a_tape_and_any_flattening_of_it_play_the_same_trial_on_the_same_dice() {
    let specs = random_rules(400..430).into_iter().map(|(_, spec)| spec).chain(GAMES.map(game));
    let (mut coins, mut compared, mut all) = (stream(&[7]), 0, 0);
    for (rules, spec) in sampled_rules(specs) {
        let tape = recorded(&*rules);
        let trials = [0, 1, 2, 3].map(|seed| trial(&tape, seed));
        for in_ten in [0, 3, 10] {
            let flat = with_regions(&*rules, || coins.random_ratio(in_ten, 10));
            for (seed, (rolls, seen)) in (0..).zip(&trials) {
                let (flat_rolls, flat_seen) = trial(&flat, seed);
                // Flattening can show that a roll never matters, and drop it.
                let parting = rolls.iter().zip(&flat_rolls).find(|(tape, flat)| tape != flat);
                if parting.is_none_or(|(tape, flat)| tape < flat) {
                    assert_eq!(
                        (rolls, seen),
                        (&flat_rolls, &flat_seen),
                        "{in_ten} in ten:\n{spec}"
                    );
                    compared += 1;
                }
                all += 1;
            }
        }
    }
    assert!(10 * compared > 8 * all, "only {compared} of {all} kept the same dice");
}

#[test]
fn with_room_and_any_regions_the_sampler_agrees_with_the_solver() {
    const TRIALS: u64 = 10_000;
    let (task, cancel, mut coins) = (task(Simd::Auto), Cancel::default(), stream(&[8]));
    let mut spread_out = 0;
    for (rules, spec) in sampled_rules(random_rules(500..520).into_iter().map(|(_, spec)| spec)) {
        let Some(solved) = engine::try_solve(&*rules, Engine::Auto, task).unwrap() else {
            continue;
        };
        let mut game = Recording::for_trials(&*rules, u64::MAX, None, &cancel).unwrap();
        let nodes = |game: &Recording| game.step.as_ref().unwrap().nodes.len();
        spread_out += usize::from(nodes(&game) != nodes(&recorded(&*rules)));
        let branches = game.step.as_ref().unwrap().branches();
        let regions: Vec<bool> = branches.0.iter().map(|_| coins.random_ratio(1, 4)).collect();
        game.flatten(&branches, &regions, &cancel).unwrap();
        let sampler = Sampler::of_flattened(game, Simd::Auto);
        let block = Block { seed: 1, index: 0, trials: TRIALS, aligned: coins.random() };
        let outcome = sampler.outcome(&sampler.play(block, task).unwrap());
        for metric in &solved.outcome.metrics {
            let (name, truth) = (&metric.name, metric.evidence.value());
            let Some(found) = outcome.metric(name).map(|it| it.evidence.interval()) else {
                continue;
            };
            let allowed = 2.6 * (found.high - found.value).max(found.value - found.low) + 1e-9;
            assert!(
                (found.value - truth).abs() <= allowed,
                "`{name}`: {truth}, {found:?}:\n{spec}"
            );
        }
    }
    assert!(spread_out > 2, "only {spread_out} were spread out");
}

#[test]
fn a_real_game_leaves_most_of_its_work_to_regions() {
    let rules = experiment(&game(GAMES[0])).cell(0).rules;
    let sampler = Sampler::new(&*rules, 1000, task(Simd::Auto)).unwrap();
    let in_line = Sampler::of_flattened(crate::tests::flattened(&*rules), Simd::Auto);
    let [usual, in_line] = [sampler, in_line].map(|sampler| {
        let PartOrder::Free { step, .. } = sampler.schedule else {
            unreachable!("nothing is watched")
        };
        let (mut depth, mut for_all) = (0, 0);
        for command in &step.code.commands {
            depth += usize::from(matches!(command, MachineCommand::Enter { .. }));
            depth -= usize::from(matches!(command, MachineCommand::Leave));
            for_all += if depth == 0 { command.instrs().len() } else { 0 };
        }
        for_all
    });
    assert!(3 * usual < in_line, "every lane does {usual} of {in_line} kernels");
}

#[test]
fn only_a_long_setup_gets_a_lobby_and_every_trial_leaves_it_scored() {
    let task = task(Simd::Auto);
    for (name, has_lobby) in [("1v3", false), ("dungeon", true)] {
        let sampler = Sampler::new(&*experiment(&game(name)).cell(0).rules, 5000, task).unwrap();
        assert_eq!(sampler.lobby.is_some(), has_lobby);
        for trials in [1025, 2048, 4999] {
            let block = Block { seed: 1, index: 0, trials, aligned: false };
            let outcome = sampler.outcome(&sampler.play(block, task).unwrap());
            let ending = |name| outcome.metric(name).unwrap().evidence.value();
            let all: f64 = ["win", "loss", "fled", "unfinished"].map(ending).iter().sum();
            assert!((all - 1.0).abs() < 1e-12, "{name}: {all} of {trials} trials ended");
        }
    }
}
