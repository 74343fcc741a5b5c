//! What rules that seldom fire add to a real game, and how soon that gives a first answer.

use std::hint::black_box;

use oddsmith::{Experiment, Options};
use toml::{Table, Value};

use crate::workloads::spec_path;
use crate::{play, race};

const GROUPS: [&str; 7] = ["fighter", "rogue", "cleric", "wizard", "goblin", "wolf", "ogre"];

fn load(name: &str, trials: u64) -> Experiment {
    let options = Options::new().trials(trials).threads(1);
    Experiment::load(spec_path(name), &options).expect("the spec is valid")
}

pub fn report() {
    const TRIALS: u64 = 400_000;
    let shares = firing_shares();
    let [least, most] = [f64::min, f64::max].map(|pick| shares.iter().copied().reduce(pick));
    let (least, most) = least.zip(most).expect("it has rules");
    assert!(least >= 0.1 && most <= 1.0, "the rules fire on {shares:?}% of turns");
    let [plain, rich] = ["dungeon", "dungeon-spells"].map(|name| load(name, TRIALS));
    let [plain, rich] = race(9, [&mut || play(&plain), &mut || play(&rich)]);
    println!(
        "With {} more rules, which fire on {least:.2}% to {most:.2}% of turns, `dungeon` takes \
         {:.2} times as long.\n",
        shares.len(),
        rich / plain
    );
    println!("| first 1,000 trials, from the file on | ms |\n| --- | --- |");
    for name in ["dungeon", "dungeon-spells", "dungeon-crowd", "d20-party", "wargame"] {
        let [time] = race(15, [&mut || play(&black_box(load(name, 1000)))]);
        println!("| `{name}` | {:.0} |", time * 1e3);
    }
}

/// For each rule that `dungeon-spells` adds, the percentage of turns on which it fires.
fn firing_shares() -> Vec<f64> {
    let path = spec_path("dungeon-spells");
    let added: Table =
        std::fs::read_to_string(&path).expect("it is there").parse().expect("it is TOML");
    let turns = "abilities.turns = { everyone = true, on = 'turn-start', even_down = true, do = 'n0 += 1' }";
    let (mut spec, mut counted) = (format!("include = '{path}'\n{turns}\n"), 0);
    for table in ["actions", "abilities"] {
        for (name, rule) in added[table].as_table().expect("it has rules") {
            counted += 1;
            let steps = rule["do"].as_array().cloned().unwrap_or_else(|| vec![rule["do"].clone()]);
            let steps = Value::Array([vec![format!("n{counted} += 1").into()], steps].concat());
            spec += &format!("{table}.{name}.do = {steps}\n");
        }
    }
    for nth in 0..=counted {
        let sum = GROUPS.map(|group| format!("n{nth}.{group}")).join(" + ");
        spec += &format!("tracks.n{nth}.most = 100\nresults.fired{nth} = '{sum}'\n");
    }
    let experiment = Experiment::parse(&spec, &Options::new().trials(50_000));
    let results = experiment.and_then(|it| it.run()).expect("it can be played");
    let mean = |nth: usize| results.metric(0, &format!("fired{nth}")).expect("it is there").value;
    (1..=counted).map(|nth| 100.0 * mean(nth) / mean(0)).collect()
}
