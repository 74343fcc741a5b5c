//! Games of the user's time: sampled beside built-in rules and a plain loop, and solved beside Storm.

use std::hint::black_box;

use oddsmith::{Engine, Experiment, Interval, Options};

use crate::plain::d20;
use crate::rivals::python;
use crate::workloads::spec_path;
use crate::{assert_agreement, play, race};

const ROUNDS: usize = 41;
/// Its critical is dealt in a step of its own, so the solver follows each die.
const SPLIT_DUEL: &str = "include = 'd20'
game.order = 'listed'
max_rounds = 1000
stats = { modifier = 5, might = 3, sides = 6 }
actions.attack.do = [
  'let roll = d20',
  'if roll == 20 or roll > 1 and roll + modifier >= target.defense: deal d(sides) + might',
  'if roll == 20: deal d(sides)',
]";

pub fn report() {
    println!(
        "| workload | beside | its ns | oddsmith's | ratio |\n| --- | --- | --- | --- | --- |"
    );
    beside_built_in_rules();
    beside_a_plain_loop();
    println!("\n| fight | Storm, ms | oddsmith, ms | ratio |\n| --- | --- | --- | --- |");
    for (game, hp) in [
        ("duel", [12, 15]),
        ("duel", [100; 2]),
        ("split duel", [100; 2]),
        ("risk", [10; 2]),
        ("risk", [300; 2]),
    ] {
        beside_storm(game, hp);
    }
}

fn load(name: &str, options: Options) -> Experiment {
    Experiment::load(spec_path(name), &options.threads(1)).expect("the spec is valid")
}

fn win(experiment: &Experiment) -> Interval {
    experiment.run().expect("it can be played").metric(0, "win").expect("a fight can be won")
}

fn beside_built_in_rules() {
    const TRIALS: u64 = 2_000_000;
    let names = ["1v3", "1v3-fight"];
    let [truth, found] = names.map(|name| win(&load(name, Options::new().engine(Engine::Exact))));
    assert_agreement("the solver", found.value, f64::INFINITY, truth);
    let [built_in, written] = names.map(|name| load(name, Options::new().trials(TRIALS)));
    assert_agreement("the sampler", win(&written).value, TRIALS as f64, truth);
    let times = race(ROUNDS, [&mut || play(&built_in), &mut || play(&written)]);
    let [built_in, written] = times.map(|time| time / TRIALS as f64 * 1e9);
    println!(
        "| `1v3-fight` | `1v3` | {built_in:.1} | {written:.1} | {:.2} times as long |",
        written / built_in
    );
}

fn beside_a_plain_loop() {
    const FEW: u64 = 65_536;
    const MANY: u64 = 8 * FEW;
    let game = load("d20-4v4", Options::new().trials(MANY));
    assert_agreement("the plain loop", d20::run(MANY, 1), MANY as f64, win(&game));
    let [plain, ours] =
        race(ROUNDS, [&mut || _ = black_box(d20::run(FEW, black_box(1))), &mut || play(&game)]);
    let [plain, ours] = [plain / FEW as f64 * 1e9, ours / MANY as f64 * 1e9];
    println!("| `d20-4v4` | a plain loop | {plain:.1} | {ours:.1} | {:.1}x |", plain / ours);
}

fn beside_storm(game: &str, [ours, theirs]: [i32; 2]) {
    let (file, sides) = match game {
        "duel" => (
            "include = 'd20'\ngame.order = 'listed'\nmax_rounds = 1000\nstats = { modifier = 5, might = 3 }",
            ["defense = 16, damage.roll = 'd8'", "defense = 13, damage.roll = 'd12'"],
        ),
        "split duel" => (SPLIT_DUEL, ["defense = 16, sides = 8", "defense = 13, sides = 12"]),
        _ => ("include = 'armies'", ["preset = 'attacker'", "preset = 'defender'"]),
    };
    let spec = format!(
        "{file}\nparty.a = {{ hp = {ours}, {} }}\nfoes.b = {{ hp = {theirs}, {} }}",
        sides[0], sides[1]
    );
    let options = Options::new().engine(Engine::Exact).threads(1);
    let experiment = Experiment::parse(&spec, &options).expect("the spec is valid");
    let rival = python(
        "with_storm.py",
        &[game.trim_start_matches("split "), &ours.to_string(), &theirs.to_string()],
    );
    let [result, storm] =
        ["result", "seconds"].map(|key| rival[key].as_f64().expect("it is a number"));
    assert!((result - win(&experiment).value).abs() < 1e-6, "Storm got {result}");
    let [time] = race(9, [&mut || play(&experiment)]);
    println!(
        "| {game}, {ours} against {theirs} | {:.1} | {:.1} | {:.1}x |",
        storm * 1e3,
        time * 1e3,
        storm / time
    );
}
