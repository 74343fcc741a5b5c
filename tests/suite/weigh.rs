//! `oddsmith weigh` gives what each stat, merit, ruling and assumed number is worth.

use indexmap::IndexMap;
use oddsmith::{Engine, Interval, Options};

use crate::support::{Scratch, assert_mentions, assert_near, run_with};

const FIGHT: &str = "kind = 'encounter'
[party.hero]\nhp = 7\ndefense = 2\nviolence = 4\nweapon = 'knife'
[foes.thug]\nhp = 4\ndefense = 1\nviolence = 4\nweapon = 'knife'\n";
const NO_EFFECT: Interval = Interval { value: 0.0, low: 0.0, high: 0.0 };

struct Weighed {
    out: String,
    err: String,
    /// By all that comes before `delta` in weights.csv, without quotes.
    deltas: IndexMap<String, Interval>,
}

#[track_caller]
fn weigh(spec: &str, flags: &str) -> Weighed {
    let scratch = Scratch::with("x.toml", spec);
    let arguments =
        ["weigh", "x.toml", "--formats=csv"].into_iter().chain(flags.split_whitespace());
    let finished = scratch.oddsmith(&arguments.collect::<Vec<_>>());
    assert_eq!(finished.status, 0, "{}", finished.err);
    let csv = scratch.read("reports/x/weights.csv");
    assert!(csv.lines().next().unwrap().ends_with("factor,change,delta,low,high"));
    let row = |line: &str| {
        let parts: Vec<_> = line.rsplitn(4, ',').collect();
        let [value, low, high] = [2, 1, 0].map(|at| parts[at].parse().unwrap());
        (parts[3].replace('"', ""), Interval { value, low, high })
    };
    Weighed { out: finished.out, err: finished.err, deltas: csv.lines().skip(1).map(row).collect() }
}

/// The exact change in `win` that one setting makes, from two plain runs.
fn difference(spec: &str, path: &str, value: &str) -> f64 {
    let win = |options: Options| run_with(spec, options.engine(Engine::Exact)).value("win");
    win(Options::new().set(path, value)) - win(Options::new())
}

#[test]
fn exact_differences_are_those_of_the_known_answers() {
    let weighed = weigh(&format!("{FIGHT}count = 2"), "--metric win");
    assert_mentions(&weighed.out, &["Solved exactly"]);
    // Fast reflexes give +2 Initiative for one dot.
    for row in
        ["party.hero.merits.fast-reflexes,added", "party.hero.merits.fast-reflexes,added, per dot"]
    {
        assert!((weighed.deltas[row].value - (0.377_386_915_7 - 0.341_212_95)).abs() < 1e-8);
    }
    let pool = weigh("kind = 'pool'\ndice = 5", "").deltas;
    assert!((pool["dice,+1"].value - 0.3 * 0.7_f64.powi(5)).abs() < 1e-9);
    assert!((pool["dice,-1"].value + 0.3 * 0.7_f64.powi(4)).abs() < 1e-9);
}

#[test]
fn sampled_differences_agree_with_exact_ones() {
    for metric in ["win", "rounds"] {
        let exact = weigh(FIGHT, &format!("--metric {metric}")).deltas;
        let sampled =
            weigh(FIGHT, &format!("--metric {metric} --engine sample --trials 40000")).deltas;
        assert!(exact.values().filter(|delta| delta.value != 0.0).count() > 20);
        assert!(exact.keys().eq(sampled.keys()));
        exact.iter().for_each(|(row, truth)| assert_near(sampled[row], truth.value));
    }
}

#[test]
fn intervals_on_differences_cover_the_truth_95_percent_of_the_time() {
    // A point of bonus turns one more face of the d20 into a success.
    let truth = 0.05;
    let spec = "kind = 'check'\ndifficulty = 8\n[sweep]\nseed = '1..100'";
    let sampled = weigh(spec, "--metric success --engine sample --trials 4000").deltas;
    let rows: Vec<_> = sampled.iter().filter(|(row, _)| row.ends_with(",bonus,+1")).collect();
    let covering =
        rows.iter().filter(|(_, delta)| (delta.low..=delta.high).contains(&truth)).count();
    assert!(rows.len() == 100 && (89..=99).contains(&covering), "{covering}");
}

#[test]
fn sharing_dice_narrows_the_interval() {
    let sampled = weigh(FIGHT, "--engine sample --trials 40000").deltas;
    for row in ["party.hero.hp,+1", "party.hero.violence,+1", "foes.thug.defense,-1"] {
        let Interval { value, high, .. } = sampled[row];
        let spread = |p: f64| p * (1.0 - p) / 40_000.0;
        let apart = 1.96 * (spread(0.9172) + spread(0.9172 + value)).sqrt();
        println!("{row}: {:.2} of the width", (high - value) / apart);
        assert!(high - value < 0.8 * apart, "{row}");
    }
}

#[test]
fn a_stat_that_cannot_matter_has_no_effect() {
    for flags in ["--engine exact", "--engine sample --trials 1000"] {
        let weighed = weigh(FIGHT, flags);
        for row in [
            "party.hero.intelligence,+1",
            "foes.thug.elegance,-1",
            "party.hero.speed,+1",
            "party.hero.merits.contacts,added",
            "rules.defense_point_blank,true",
        ] {
            assert_eq!(weighed.deltas[row], NO_EFFECT, "{row}");
        }
        let idle = weighed.out.split("no effect:").nth(1).unwrap();
        assert!(idle.contains("party.hero.intelligence: -1, +1") && !idle.contains("hero.hp"));
    }
}

#[test]
fn a_rare_effect_is_not_called_none() {
    // Forty dice all miss less than once in a million throws.
    let weighed = weigh("kind = 'pool'\ndice = 40", "--engine sample --trials 1000");
    let delta = weighed.deltas["dice,+1"];
    assert!(delta.value == 0.0 && delta.high > 0.001);
}

#[test]
fn merits_move_with_their_prerequisites_and_ranges_slide() {
    let spec = FIGHT
        .replace("hp = 7", "hp = 7\nmerits = ['determined', 'fanatic']")
        .replace("hp = 4", "hp = '3..5'");
    let deltas = weigh(&spec, "").deltas;
    for (row, path, value, dots) in [
        ("party.hero.merits.rock,added with tough", "party.hero.hp", "9", 1.0),
        ("party.hero.merits.rock,added with tough, per dot", "party.hero.hp", "9", 3.0),
        ("party.hero.merits.fanatic,removed, per dot", "party.hero.merits", "determined", 2.0),
        ("party.hero.merits.determined,removed with fanatic", "party.hero.merits", "[]", 1.0),
        ("foes.thug.hp,+1", "foes.thug.hp", "4..6", 1.0),
        ("rules.weapon_damage,dice", "rules.weapon_damage", "dice", 1.0),
    ] {
        let wanted = difference(&spec, path, value) / dots;
        assert!(wanted != 0.0 && (deltas[row].value - wanted).abs() < 1e-9, "{row}");
    }
    assert!(!deltas.contains_key("party.hero.armour,-1"));
}

#[test]
fn the_threat_games_rulings_and_assumed_numbers_are_weighed() {
    let check =
        weigh("kind = 'check'\ndifficulty = 'danger'\nbonus = 3", "--metric success").deltas;
    assert!((check["rules.bonus,widens"].value - (0.4275 - 0.54)).abs() < 1e-9);
    let threat = weigh("kind = 'threat'\nbonus = 3", "--metric survival").deltas;
    assert!((threat["gain,+1"].value - (0.071_270_972_6 - 0.756_789_314_2)).abs() < 1e-8);
    assert!(threat["rules.lethality,-0.1"].value > 0.0);

    let spec =
        "kind = 'mission'\nturns = 3\n[squad.men]\ncount = 2\n[enemies.infantry]\ncount = 12";
    let mission = weigh(spec, "--metric kills --trials 2000");
    assert!(mission.deltas["rules.damage.single,halved"].high < 0.0);
    assert!(mission.deltas["squad.men.accuracy,+1"].low > 0.0);
    assert_eq!((mission.deltas["squad.men.driving,+1"], &*mission.err), (NO_EFFECT, ""));
}

#[test]
fn best_play_is_weighed_with_its_policy_found_anew() {
    let best = "hp = 3\nwillpower = 1\ntactics = 'best'\nchoices = ['attack', 'all-out']";
    let spec = FIGHT.replace("hp = 7", best);
    let deltas = weigh(&spec, "").deltas;
    let wanted = difference(&spec, "party.hero.willpower", "2");
    assert!(wanted > 0.0 && (deltas["party.hero.willpower,+1"].value - wanted).abs() < 1e-9);
}

#[test]
fn a_key_inside_a_presets_weapon_is_not_mistaken_for_the_whole_weapon() {
    let spec = "kind = 'attack'\ndistance = 10
        [presets.sniper]\nviolence = 5\nweapon = { damage = 2, ranged = true, range = 50 }
        [attacker]\npreset = 'sniper'\n[target]\nhp = 4\ndefense = 3";
    let weighed = weigh(spec, "--metric hit");
    assert_eq!(weighed.deltas["attacker.weapon.damage,+1"], NO_EFFECT);
}

#[test]
fn a_precision_bounds_each_interval_and_threads_change_nothing() {
    let flags = |threads| format!("--engine sample --precision 0.001 --threads {threads}");
    let [one, seven] = [1, 7].map(|threads| weigh("kind = 'pool'\ndice = 3", &flags(threads)));
    let widest = one.deltas.values().map(|delta| delta.high - delta.value).fold(0.0, f64::max);
    assert!((0.0005..=0.001).contains(&widest), "{widest}");
    assert_eq!((one.deltas, one.out), (seven.deltas, seven.out));
}

#[test]
fn each_cell_is_weighed_unless_one_is_chosen() {
    let spec = "kind = 'pool'\n[sweep]\ndice = [1, 2]";
    let (all, second) = (weigh(spec, "").deltas, weigh(spec, "--cell 2").deltas);
    assert!((all["1,dice,+1"].value - 0.21).abs() < 1e-9);
    assert!(second.iter().eq(all.iter().filter(|(row, _)| row.starts_with("2,"))));

    let scratch = Scratch::with("x.toml", spec);
    assert_mentions(&scratch.refuse(&["weigh", "x.toml", "--cell=3"]), &["from 1 to 2"]);
    assert_mentions(&scratch.refuse(&["weigh", "x.toml", "--metric=sucess"]), &["`success`"]);
    scratch.succeed(&["weigh", "x.toml", "--formats=csv,svg", "--cell=1"]);
    assert_mentions(&scratch.read("reports/x/weights.svg"), &["What each change is worth"]);
}
