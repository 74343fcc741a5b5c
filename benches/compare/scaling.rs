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
    compare(
        "speed on two threads, one cell of 30,000,000 trials",
        (FIGHT, 30_000_000, 2),
        (FIGHT, 30_000_000, 1),
    );
    compare(
        "speed on two threads, 10,000 cells of 1,000 trials",
        (&myriad, 1000, 2),
        (&myriad, 1000, 1),
    );
    compare("time for ten times the trials", (FIGHT, 3_000_000, 1), (FIGHT, 30_000_000, 1));
    compare("time for ten times the cells", (&hundred, 10_000, 1), (&thousand, 10_000, 1));
}

/// Each run is a spec, its trials and its threads.
fn compare(change: &str, one: (&str, u64, usize), other: (&str, u64, usize)) {
    let [one, other] = [one, other].map(|(spec, trials, threads)| {
        Experiment::parse(spec, &Options::new().trials(trials).threads(threads))
            .expect("the spec is valid")
    });
    let [one, other] = race(3, [&mut || play(&one), &mut || play(&other)]);
    println!("| {change} | {:.2}x |", other / one);
}
