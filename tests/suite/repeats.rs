//! The same spec and seed give the same bytes: on any threads and instructions, and from run.json.

use crate::support::Scratch;

const FIGHT: &str = r#"kind = "encounter"
title = "A \"quoted\"\ttitle"
include = "arms.toml"
trials = 70_000

[party]
"Mr. X" = { preset = "starting", weapon = "axe" }

[party.squire]
preset = "casual"
tactics = [{ do = "dodge", when = "hp <= 1" }, "attack"]

[foes.thug]
preset = "dangerous"
weapon = { one_of = { unarmed = 2, knife = 1 } }

[sweep]
foes.thug.count = "2..3"
party."Mr. X".hp = ["3..5", 7]
foes.thug.armour = [0, 1]

[variants.plain]
[variants."с топорами"]
foes.thug.weapon = { base = "axe", damage = 1 }
"#;

fn fight() -> Scratch {
    let scratch = Scratch::with("x.toml", FIGHT);
    scratch.write("arms.toml", "[weapons.axe]\ndamage = 2");
    scratch
}

fn files(scratch: &Scratch, spec: &str, out: &str, flags: &[&str]) -> [String; 4] {
    scratch.succeed(&[&["run", spec, "--formats", "csv", "--out", out], flags].concat());
    ["summary.csv", "distributions.csv", "timeline.csv", "run.json"]
        .map(|name| scratch.read(&format!("{out}/x/{name}")))
}

#[test]
fn threads_and_simd_never_change_a_byte() {
    let scratch = fight();
    let run = |flags: &[&str]| {
        files(
            &scratch,
            "x.toml",
            "out",
            &[&["--set", "foes.thug={count=2,armour=0}", "--set", "variant=plain"], flags].concat(),
        )
    };
    let one = run(&["--threads", "1"]);
    for flags in [["--threads", "2"], ["--threads", "7"], ["--simd", "off"]] {
        assert!(run(&flags) == one, "{flags:?}");
    }
    assert!(run(&["--seed", "2"])[0] != one[0]);
}

#[test]
fn run_json_repeats_a_run_without_its_files() {
    let flag_sets: [&[&str]; 3] = [
        &["--trials", "500"],
        &["--trials", "300", "--seed", "18446744073709551615", "--set", "foes.thug.count=1"],
        &["--trials", "300", "--set", "foes.thug.weapon=club", "--set", "variant=с топорами"],
    ];
    for flags in flag_sets {
        let scratch = fight();
        let first = files(&scratch, "x.toml", "first", flags);
        let elsewhere = Scratch::with("published/run.json", &first[3]);
        assert_eq!(files(&elsewhere, "published/run.json", "again", &[]), first, "{flags:?}");
        assert_eq!(files(&scratch, "first/x", "first", &[]), first);
    }
}

#[test]
fn a_run_json_that_is_not_ours_is_refused() {
    let scratch = fight();
    let [.., record] = files(&scratch, "x.toml", "out", &["--trials", "10"]);
    for (json, cause) in [
        (record.replace("\"format\": 1", "\"format\": 2"), "newer"),
        (record.replace("\"name\": \"x\"", "\"name\": \"../x\""), "can't name a folder"),
        ("[1, 2]".to_owned(), "not the run.json"),
        (record[..record.find("spec").unwrap()].to_owned(), "not the run.json"),
    ] {
        scratch.write("run.json", json);
        crate::support::assert_mentions(&scratch.refuse(&["run", "run.json"]), &[cause]);
    }
}

#[test]
fn a_run_json_of_another_version_names_both() {
    let (scratch, version) = (fight(), env!("CARGO_PKG_VERSION"));
    let [.., record] = files(&scratch, "x.toml", "out", &["--trials", "10"]);
    scratch.write("run.json", record.replace(version, "0.0.7"));
    let warning = format!("made by oddsmith 0.0.7, and this is {version}");
    crate::support::assert_mentions(&scratch.oddsmith(&["run", "run.json"]).err, &[&warning]);
}
