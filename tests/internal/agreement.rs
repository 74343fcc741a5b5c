//! Given the same dice, the vector machine and the single-trial path play the same trial.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;

use super::Roller;
use super::hoist::{with_dice_first, with_dice_for_all};
use super::prepare::{CompiledPart, PartOrder, Sampler, rewritten};
use super::random::{Random, stream};
use super::rarity::flatten;
use crate::dice::Odds;
use crate::engine::single::{Player, Walk};
use crate::machine::{Ask, Chance, LANES, LaneSet, Memory, MemoryMap, Simd};
use crate::program::{Cancel, Line, Program, Question, Recording};
use crate::spec::{Experiment, LoadedSpec, Options};

use crate::tests::traced_rules::random_rules;
use crate::tests::{recorded, with_regions, writer};

/// Enough for the later ones to run as fused loops.
const STEPS: usize = 130;
const WATCHED_LANES: [usize; 3] = [0, 77, LANES - 1];

/// The results that one lane got, by each roll's place in the program.
#[derive(Default)]
struct Log(BTreeMap<usize, i32>);

struct Logger<'a>(Roller<'a>, &'a mut [Log]);

impl Chance for Logger<'_> {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        self.0.answer(ask, memory);
        for (log, lane) in self.1.iter_mut().zip(WATCHED_LANES) {
            let place = |homes: &[u16]| homes.iter().position(|&home| usize::from(home) == lane);
            let lane = memory.home_lanes().map_or(Some(lane), place);
            let lane = lane.filter(|&lane| memory.get(ask.live, lane) != 0);
            log.0.extend(lane.map(|lane| (ask.nth, memory.get(ask.to, lane))));
        }
    }
}

impl Player for Log {
    fn die(&mut self, first: i32, sides: i32) -> i32 {
        let face = self.0.pop_first().expect("the lane rolled too").1 - first;
        assert!((0..sides).contains(&face));
        face
    }

    fn throw(&mut self, odds: &Arc<Odds>) -> i32 {
        let result = self.0.pop_first().expect("the lane threw too").1;
        assert!(odds.probabilities[(result - odds.least) as usize] > 0.0);
        result
    }

    fn choose(&mut self, _: &Question, _: &[i32]) -> i32 {
        unreachable!("these games have no best play")
    }

    fn hear(&mut self, _: &Line, _: &[i32]) {}
}

/// It plays `runs` parts, of trials that have up to `steps` steps.
fn assert_agreement(mut game: Recording, simd: Simd, (steps, runs): (usize, usize), name: &str) {
    game.pack_fixed_rows();
    let mut layout = MemoryMap::new(&game.spans, simd).with_arrays_of(game.step.as_ref());
    let step = game.step.clone().unwrap_or_default();
    let recorded = [&game.setup[0], &step, &game.finish];
    let is_step = |part: usize| part == 1 && game.watched.is_empty();
    let parts = [0, 1, 2].map(|part| match is_step(part) {
        true => with_dice_for_all(recorded[part]),
        false => with_dice_first(recorded[part]),
    });
    let branches = parts.each_ref().map(Program::branches);
    let routines = [0, 1, 2].map(|part| {
        let program = rewritten(recorded[part], is_step(part));
        CompiledPart::new(&mut layout, &program, &[], is_step(part), simd)
    });
    let vars: Vec<_> = game.live[0].iter().map(|&var| (var, layout.var(var))).collect();
    let (mut memory, mut random) = (layout.memory(), Random::new(&[1]));
    let start: Vec<i32> = game.spans.iter().map(|span| span.least).collect();
    let mut singles = WATCHED_LANES.map(|_| start.clone());
    let trial = [0].into_iter().chain(std::iter::repeat_n(1, steps)).chain([2]);
    for part in trial.cycle().take(runs) {
        if part == 0 {
            memory.forget_rows(&LaneSet::ALL);
        }
        let (routine, mut logs) = (&routines[part], WATCHED_LANES.map(|_| Log::default()));
        let mut logger = Logger(Roller::new(&mut random, &routine.plans, false), &mut logs);
        routine.code.run(&mut memory, &mut logger).unwrap();
        for ((single, log), lane) in singles.iter_mut().zip(&mut logs).zip(WATCHED_LANES) {
            let observed = Walk::new(&parts[part], &branches[part]).run(single, log).unwrap();
            assert!(log.0.is_empty(), "a die was left over in {name}");
            assert!(vars.iter().all(|&(var, col)| memory.get(col, lane) == single[var]), "{name}");
            assert!(
                routine.code.observed.iter().map(|&col| memory.get(col, lane)).eq(observed),
                "{name}"
            );
        }
    }
}

fn assert_all_levels_agree(loaded: LoadedSpec, length: Option<(usize, usize)>, name: &str) {
    let experiment = Experiment::new(loaded, crate::games::ALL, &Options::new()).unwrap();
    let rules = experiment.cell(experiment.cells() - 1).rules;
    if rules.without_best_play().is_none() && !rules.is_smart() {
        // No trial may go past its last round, and a round can be a single step.
        let mut usual = recorded(&*rules);
        let length = length.unwrap_or((usual.limit.min(40) as usize, 2 * STEPS));
        let (mut coins, is_free) = (stream(&[name.len() as u64]), usual.watched.is_empty());
        let haphazard = with_regions(&*rules, || is_free && coins.random_ratio(1, 5));
        flatten(&mut usual, &Cancel::default()).unwrap();
        let mut levels = [Simd::Auto, Simd::Off];
        levels.rotate_left(name.len() % 2);
        assert_agreement(usual, levels[0], length, name);
        assert_agreement(haphazard, levels[1], length, name);
    }
}

#[test]
fn random_specs_play_alike_on_vectors_and_singly() {
    for seed in 0..60 {
        let spec =
            writer::Writer::new(seed).of_any_kind().replace("max_rounds = 3", "max_rounds = 20");
        assert_all_levels_agree(LoadedSpec::parse(&spec, crate::games::ALL), None, &spec);
    }
}

#[test]
fn random_rules_play_alike_on_vectors_and_singly() {
    for (_, spec) in random_rules(300..310) {
        assert_all_levels_agree(LoadedSpec::parse(&spec, crate::games::ALL), None, &spec);
    }
}

#[test]
fn the_shipped_specs_play_alike_on_vectors_and_singly() {
    for folder in ["experiments", "benches/specs"] {
        for entry in
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap()
        {
            let path = entry.unwrap().path();
            if path.is_dir() {
                continue;
            }
            assert_all_levels_agree(
                LoadedSpec::load(&path, crate::games::ALL),
                None,
                &path.display().to_string(),
            );
        }
    }
}

#[test]
fn crowds_play_alike_on_vectors_and_singly() {
    let tactics = "tactics = [{ do = 'flee', when = 'hp < 3' }, 'knockout']";
    let crowds = [
        (8, 119, "preset = 'casual'"),
        (8, 120, "preset = 'casual'"),
        (8, 121, "preset = 'casual'"),
        (20, 129, "preset = 'casual', target = 'strongest'"),
        (130, 126, "hp = 90, defense = 1, violence = 3"),
        (16, 241, &format!("hp = 3, defense = 1, violence = 3, {tactics}")),
        (5, 135, "preset = 'casual', weapon = 'smg', tactics = ['long-burst', 'attack']"),
    ];
    for (heroes, foes, keys) in crowds {
        let spec = format!(
            "kind = 'encounter'
            party.hero = {{ preset = 'starting', weapon = 'knife', count = {heroes} }}
            foes.mob = {{ count = {foes}, {keys} }}"
        );
        assert_all_levels_agree(
            LoadedSpec::parse(&spec, crate::games::ALL),
            Some((280, 340)),
            &spec,
        );
    }
}

#[test]
fn the_benchmarks_run_as_generated_code_wherever_there_is_avx2() {
    for name in ["1v3", "4v8", "firefight", "threat", "mission"] {
        let path = format!("{}/benches/specs/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let experiment = Experiment::new(
            LoadedSpec::load(path.as_ref(), crate::games::ALL),
            crate::games::ALL,
            &Options::new(),
        );
        let rules = experiment.unwrap().cell(0).rules;
        for simd in [Simd::Auto, Simd::Off] {
            let task = crate::tests::task(simd);
            let sampler = Sampler::new(&*rules, 40 * LANES as u64, task).unwrap();
            sampler.play_blocks(&[], 1, 0, 40 * LANES as u64, task).unwrap();
            let (PartOrder::Whole(hot)
            | PartOrder::Free { step: hot, .. }
            | PartOrder::Turns { turn: hot, .. }) = &sampler.schedule;
            assert_eq!(hot.code.jit.has_fused(), simd.fuses(), "{name}");
        }
    }
}
