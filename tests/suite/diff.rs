//! `oddsmith diff`, against differences that arithmetic gives.

use crate::support::{Scratch, assert_mentions};

/// The hero fells a monster with the chance `skill` in 20, and is felled at once if it misses.
const DUEL: &str = "kind = 'fight'\ntrials = 20000\nbands = true\nstats.skill = 0
actions.strike.do = 'if d20 <= skill - target.skill: target.hp = 0'
actions.maul = { everyone = false, do = 'target.hp = 0' }
party.hero = { hp = 1, skill = 20 }
foes.m.tactics = 'maul'
presets.toad = { hp = 1, skill = 1 }
presets.boar = { hp = 1, skill = 6 }
presets.wyrm = { hp = 1, skill = 13 }
sweep.foes.m.preset = ['toad', 'boar', 'wyrm']
[[claim]]\nsays = 'It is winnable'\nexpect = 'win > 50%'\nby = 'foes.m.preset'";

struct Row {
    spec: String,
    cell: String,
    metric: String,
    /// `old`, `new`, `change`, `low` and `high`.
    numbers: Vec<f64>,
}

fn versions(old: &str, new: &str) -> Scratch {
    let scratch = Scratch::with("old/x.toml", old);
    scratch.write("new/x.toml", new);
    scratch
}

const DIFF: [&str; 4] = ["diff", "old", "new", "--formats=csv,md"];

fn rows(scratch: &Scratch) -> Vec<Row> {
    let text = scratch.read("reports/diff/diff.csv");
    assert!(text.starts_with("spec,cell,metric,old,new,change,low,high\n"));
    let row = |record: csv::StringRecord| Row {
        spec: record[0].into(),
        cell: record[1].into(),
        metric: record[2].into(),
        numbers: record.iter().skip(3).map(|number| number.parse().unwrap()).collect(),
    };
    csv::Reader::from_reader(text.as_bytes()).records().map(|record| row(record.unwrap())).collect()
}

#[test]
fn one_monsters_change_names_its_cell_with_the_band_and_the_claim() {
    let scratch = versions(DUEL, &DUEL.replace("skill = 6", "skill = 11"));
    let printed = scratch.succeed(&DIFF);
    assert_mentions(
        &printed,
        &[
            "presets.boar.skill  6    11",
            "in 1 of 1 case ",
            "provably the same: 2.",
            "fair → deadly",
            "✓ holds  ✗ fails",
        ],
    );
    assert!(!printed.contains("toad") && !printed.contains("wyrm"), "{printed}");
    let rows = rows(&scratch);
    assert!(rows.iter().all(|row| row.spec == "x" && row.cell == "foes.m.preset = boar"));
    let [old, new, change, low, high] =
        rows.iter().find(|row| row.metric == "win").unwrap().numbers[..]
    else {
        panic!()
    };
    assert!(
        (old - 0.7).abs() < 0.02 && (new - 0.45).abs() < 0.02 && (new - old - change).abs() < 1e-9
    );
    assert!(low < -0.25 && -0.25 < high && high - low < 0.06, "{low} {high}");
    let strict = scratch.oddsmith(&[&DIFF[..], &["--strict"]].concat());
    assert_eq!(strict.status, 3);
    assert_mentions(&strict.err, &["no longer holds for boar"]);
    // The wyrm's has failed all along, and the boar's is mended.
    scratch.succeed(&["diff", "new/x.toml", "old/x.toml", "--strict", "--formats=csv"]);
}

#[test]
fn solved_changes_are_exact_and_the_largest_comes_first() {
    let new = DUEL.replace("skill = 6", "skill = 7").replace("skill = 13", "skill = 10");
    let scratch = versions(DUEL, &new);
    scratch.succeed(&[&DIFF[..], &["--engine=exact"]].concat());
    let wins: Vec<_> = rows(&scratch).into_iter().filter(|row| row.metric == "win").collect();
    assert_eq!(wins.len(), 2);
    for (row, (name, change)) in wins.iter().zip([("wyrm", 0.15), ("boar", -0.05)]) {
        assert!(
            row.cell.ends_with(name)
                && row.numbers[2..].iter().all(|it| (it - change).abs() < 1e-8)
        );
    }
}

#[test]
fn what_no_rule_reads_is_listed_and_nothing_is_played() {
    let new = DUEL
        .replace("skill = 1 }", "SKILL = '1', about = 'Warty' }")
        .replace("trials = 20000", "seed = 5");
    let new = new
        .replace("presets.boar", "presets.newt.hp = 3\npresets.boar")
        .replace("20 }", "'19 + 1' }");
    let scratch = versions(DUEL, &new);
    let printed = scratch.succeed(&DIFF);
    assert_mentions(
        &printed,
        &["presets.toad.about", "presets.newt ", "party.hero.skill", "No result"],
    );
    assert!(
        !printed.to_lowercase().contains("toad.skill") && rows(&scratch).is_empty(),
        "{printed}"
    );
    assert_mentions(
        &versions(DUEL, DUEL).succeed(&DIFF),
        &["No setting differs", "provably the same"],
    );
}

#[test]
fn a_large_book_with_no_real_change_shows_none() {
    // The same odds from a stat in place of a die, so from other dice, in 400 cells.
    let scratch = Scratch::new();
    for (side, hit) in
        [("old", "d20 <= skill - target.skill"), ("new", "luck <= skill - target.skill")]
    {
        for seed in 0..8 {
            let spec =
                DUEL.split("sweep").next().unwrap().replace("d20 <= skill - target.skill", hit);
            let rest = "sweep = { foes.m.skill = '1..10', foes.m.hp = '1..5' }
                stats.luck = '1..20'
                claim = { expect = 'win > 50%', by = 'foes.m.hp' }";
            scratch.write(&format!("{side}/s{seed}.toml"), format!("seed = {seed}\n{spec}{rest}"));
        }
    }
    let printed = scratch.succeed(&[&DIFF[..], &["--trials=2000", "--strict"]].concat());
    assert_mentions(&printed, &["No result moved beyond noise, in 400 cases"]);
    assert!(rows(&scratch).is_empty() && !printed.contains("flipped"), "{printed}");
}

#[test]
fn a_rule_for_late_rounds_is_not_taken_for_the_same() {
    let spec = |loss: u32| {
        format!(
            "kind = 'fight'\ntrials = 1000\nactions.poke.do = 'target.hp -= 1'\nparty.a.hp = 100\nfoes.b.hp = 99
            abilities.dusk = {{ everyone = true, on = 'turn-end', when = 'round > 60', do = 'hp -= {loss}' }}"
        )
    };
    let scratch = versions(&spec(1), &spec(9));
    scratch.succeed(&DIFF);
    assert!(rows(&scratch).iter().any(|row| row.metric == "rounds" && row.numbers[2] < -10.0));
}

#[test]
fn cells_are_paired_by_their_values_and_specs_by_their_names() {
    let new =
        DUEL.replace("['toad', 'boar', 'wyrm']", "['wyrm', 'imp', 'toad']\npresets.imp.hp = 1");
    let scratch = versions(DUEL, &new.replace("skill = 13", "skill = 3"));
    scratch.write("old/gone.toml", DUEL);
    scratch.write("old/broken.toml", DUEL);
    scratch.write("new/broken.toml", DUEL.replace("hp = 1", "hp = 0"));
    let finished = scratch.oddsmith(&DIFF);
    assert_eq!(finished.status, 2);
    assert_mentions(
        &finished.out,
        &[
            "old specs: gone",
            "compared: broken",
            "earlier version has: 1",
            "later version has: 1",
            "same: 1",
        ],
    );
    assert!(
        rows(&scratch).iter().all(|row| row.cell.ends_with("wyrm")) && !rows(&scratch).is_empty()
    );
    assert_mentions(&scratch.refuse(&["diff", "old", "nowhere.toml"]), &["nowhere.toml"]);
}

#[test]
fn the_last_reports_can_stand_for_the_old_specs() {
    let scratch = Scratch::with("book/x.toml", DUEL);
    scratch.succeed(&["run", "book", "--formats=csv"]);
    scratch.write("book/x.toml", DUEL.replace("skill = 13", "skill = 16"));
    for old in ["reports", "reports/x", "reports/x/run.json"] {
        scratch.succeed(&["diff", old, "book", "--formats=csv"]);
        assert!(rows(&scratch).iter().any(|row| row.metric == "win" && row.cell.ends_with("wyrm")));
    }
}

#[test]
fn a_rating_replays_its_check_and_gives_its_points_apart() {
    let new = crate::rate::BOMBS.replace("dice = 4", "dice = 6");
    let scratch =
        versions(&format!("{}\n[rating]", crate::rate::BOMBS), &format!("{new}\n[rating]"));
    let printed = scratch.succeed(&[&DIFF[..], &["--trials=4000"]].concat());
    let moved = rows(&scratch);
    assert!(
        moved.len() > 5
            && moved.iter().all(|row| row.cell.contains("large") && row.numbers[2] < 0.0)
    );
    scratch.succeed(&["run", "old", "--formats=csv"]);
    let checks = scratch.read("reports/x/checks.csv");
    assert!(moved.iter().all(|row| checks.contains(&format!("\n{},", row.cell))));
    let points = scratch.read("reports/diff/points.csv");
    let changed: Vec<Vec<_>> = points
        .lines()
        .filter(|it| it.ends_with("true"))
        .map(|it| it.split(',').collect())
        .collect();
    assert!(changed.len() == 1 && changed[0][..3] == ["x", "large", "20"], "{points}");
    assert!((changed[0][4].parse::<f64>().unwrap() - 1.5).abs() < 0.1, "{points}");
    assert_mentions(&printed, &["Points that changed"]);
}
