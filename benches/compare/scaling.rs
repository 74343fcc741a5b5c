//! How time grows with threads, trials and cells.

use oddsmith::{Experiment, Options};

use crate::{play, race};

pub const FIGHT: &str = include_str!("../specs/1v3.toml");

/// `1v3` in this many hundreds of cells, which differ in their seed and the hero's HP.
pub fn sweep(hundreds: u32) -> String {
    format!("{FIGHT}\n[sweep]\nseed = '1..{}'\nparty.hero.hp = '4..8'", 20 * hundreds)
}

pub fn report() {
    let (hundred, thousand, myriad) = (sweep(1), sweep(10), sweep(100));
    println!("| change | ratio |\n| --- | --- |");
    // On a shared machine it takes many rounds to find both cores quiet at once.
    on_two_threads("one cell of 30,000,000 trials", FIGHT, 30_000_000, 50);
    on_two_threads("10,000 cells of 1,000 trials", &myriad, 1000, 3);
    compare("time for ten times the trials", (FIGHT, 3_000_000), (FIGHT, 30_000_000));
    compare("time for ten times the cells", (&hundred, 10_000), (&thousand, 10_000));
}

fn experiment(spec: &str, trials: u64, threads: usize) -> Experiment {
    Experiment::parse(spec, &Options::new().trials(trials).threads(threads))
        .expect("the spec is valid")
}

/// Two runs that share nothing show how much the machine's second core has to give.
fn on_two_threads(work: &str, spec: &str, trials: u64, rounds: usize) {
    let [single, double] = [1, 2].map(|threads| experiment(spec, trials, threads));
    let mut side_by_side = || {
        std::thread::scope(|scope| {
            scope.spawn(|| play(&single));
            play(&single);
        })
    };
    let [one, two, apart] =
        race(rounds, [&mut || play(&single), &mut || play(&double), &mut side_by_side]);
    println!("| speed on two threads, {work} | {:.2}x |", one / two);
    println!("| the same as two separate runs at once | {:.2}x |", 2.0 * one / apart);
}

/// Each run is a spec and its trials.
fn compare(change: &str, one: (&str, u64), other: (&str, u64)) {
    let [one, other] = [one, other].map(|(spec, trials)| experiment(spec, trials, 1));
    let [one, other] = race(7, [&mut || play(&one), &mut || play(&other)]);
    println!("| {change} | {:.2}x |", other / one);
}
