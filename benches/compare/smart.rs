//! The search for smart tactics: how long it takes, and how near best play it comes.

use oddsmith::{Engine, Experiment, Options};

use crate::command::beside_baseline;
use crate::small_fights::small_fight;

const THUGS: &str = include_str!("../specs/smart/1v3.toml");
const BOSS: &str = include_str!("../specs/smart/boss.toml");
const MISSION: &str = include_str!("../specs/mission.toml");
const CROWD: &str = include_str!("../specs/40v80.toml");

const SMALL_FIGHTS: u64 = 40;
/// Where best play gains less than this, there is no gap to close.
const LEAST_GAP: f64 = 0.01;

fn win(spec: &str, options: &Options) -> Option<f64> {
    let results = Experiment::parse(spec, options).expect("the spec is valid").run().ok()?;
    Some(results.metric(0, "win").expect("a fight has that").value)
}

pub fn report() {
    println!(
        "| search | `win` | s | peak MB | the baseline's s | ratio |\n| --- | --- | --- | --- | --- | --- |"
    );
    let foes = "foes.thug.tactics = 'smart'";
    for (name, spec, keys) in [
        ("a starting hero against three `dangerous`, all with knives", THUGS, ""),
        ("those three against a plain hero", THUGS, &format!("{foes}\nparty.hero.tactics = []")),
        ("both sides of that fight", THUGS, foes),
        ("three heroes against a boss and four minions", BOSS, ""),
        ("the squad of `mission`", MISSION, "squad.rifleman.tactics = 'smart'"),
        (
            "8 heroes against 14, at 100,000 trials",
            CROWD,
            "party.hero.tactics = 'smart'\nparty.hero.count = 8\nfoes.thug.count = 14\ntrials = 100000",
        ),
    ] {
        let spec = format!("{spec}\n[set]\n{keys}");
        let chance = 100.0 * win(&spec, &Options::new()).expect("it can be played");
        println!("| {name} | {chance:.1}% | {} |", beside_baseline("run", &spec, 1));
    }

    let exact = Options::new().engine(Engine::Exact);
    let gains = (0..SMALL_FIGHTS).filter_map(|seed| {
        let chance = |tactics| win(&small_fight(seed, tactics), &exact);
        let plain = chance(None)?;
        let gap = Some(chance(Some("best"))? - plain).filter(|&gap| gap >= LEAST_GAP)?;
        Some((chance(Some("smart"))? - plain, gap))
    });
    let (gains, gaps): (Vec<f64>, Vec<f64>) = gains.unzip();
    let shares: Vec<f64> = gains.iter().zip(&gaps).map(|(gain, gap)| 100.0 * gain / gap).collect();
    println!(
        "\nOn {} small fights it closes {:.0}% of the gap to best play on average, {:.0}% of all \
         the gaps together, and from {:.0}% to {:.0}% of each.",
        shares.len(),
        shares.iter().sum::<f64>() / shares.len() as f64,
        100.0 * gains.iter().sum::<f64>() / gaps.iter().sum::<f64>(),
        shares.iter().copied().fold(f64::INFINITY, f64::min),
        shares.iter().copied().fold(0.0, f64::max),
    );
}
