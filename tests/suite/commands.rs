//! The program's commands, flags and exit statuses.

use crate::support::{Finished, Scratch, assert_mentions};

const POOL: &str = "kind = 'pool'\ntrials = 1000\n[sweep]\ndice = '1..3'\n";
const KINDS: [&str; 7] = ["pool", "contest", "attack", "encounter", "check", "threat", "mission"];

#[test]
fn every_starter_spec_runs_and_can_be_traced() {
    let scratch = Scratch::new();
    for kind in KINDS {
        let spec = format!("{kind}.toml");
        scratch.write(&spec, scratch.succeed(&["new", kind]));
        let finished = scratch.oddsmith(&["run", &spec, "--trials", "2000", "--formats", "csv"]);
        assert_eq!(finished.status, 0, "{kind}: {}", finished.err);
        assert_mentions(
            &scratch.read(&format!("reports/{kind}/summary.csv")),
            &["metric,value,low,high"],
        );
        assert!(scratch.succeed(&["trace", &spec]).lines().count() > 3, "{kind}");
    }
    assert_mentions(&scratch.refuse(&["new", "encouter"]), &["encounter"]);
}

#[test]
fn validate_counts_cells_and_writes_nothing() {
    let scratch = Scratch::with("x.toml", POOL);
    assert_mentions(&scratch.succeed(&["validate", "x.toml"]), &["x.toml", "3 cells"]);
    assert_mentions(&scratch.succeed(&["validate", "x.toml", "--set", "dice=2"]), &["1 cell"]);
    assert!(!scratch.path("reports").exists());
}

#[test]
fn flags_take_the_forms_that_keys_do() {
    let scratch = Scratch::with("x.toml", POOL);
    let flags =
        ["--trials", "2e3", "--set", "dice=2к10", "--out", "o", "--formats", "csv", "--quiet"];
    let finished = scratch.oddsmith(&[&["run", "x.toml"], &flags[..]].concat());
    assert_eq!((finished.status, &*finished.out, &*finished.err), (0, "", ""));
    let summary = scratch.read("o/x/summary.csv");
    assert!(summary.starts_with("metric,") && summary.contains(",2000,sample"), "{summary}");
    assert!(!scratch.path("o/x/report.html").exists());
}

#[test]
fn wrong_flags_are_bad_input() {
    let scratch = Scratch::with("x.toml", POOL);
    for (flags, cause) in [
        (["--trials", "0"], "from 1 to"),
        (["--trials", "-5"], "from 1 to"),
        (["--precision", "0"], "precision"),
        (["--seed", "x"], "seed"),
        (["--engine", "fast"], "exact"),
        (["--formats", "pdf"], "csv"),
        (["--threads", "100000"], "threads"),
        (["--set", "dice"], "PATH=VALUE"),
        (["--set", "modifier=[1,"], "bracket"),
        (["--set", "variant=a"], "variant"),
        (["y.toml", "--formats=csv"], "can't read `y.toml`"),
    ] {
        assert_mentions(&scratch.refuse(&["run", "x.toml", flags[0], flags[1]]), &[cause]);
    }
}

#[test]
fn a_folder_runs_every_good_spec_and_skips_what_is_only_included() {
    let scratch = Scratch::with("all/a-bad.toml", "kind = 'pool'\ndise = 1");
    scratch.write("all/b.toml", format!("include = ['house.toml', 'part.toml']\n{POOL}"));
    scratch.write("all/house.toml", "[rules]\nwillpower_dice = 2");
    scratch.write("all/part.toml", "willpower = true");
    scratch.write("all/.b.toml", "an editor's leftover");
    let finished = scratch.oddsmith(&["run", "all", "--formats", "csv,html"]);
    assert_eq!(finished.status, 2);
    assert_mentions(&finished.err, &["a-bad.toml:2:", "skipped"]);
    assert!(!finished.err.contains("`kind` is missing"), "{}", finished.err);
    assert!(scratch.path("reports/b/summary.csv").exists());
    assert_mentions(&scratch.read("reports/index.html"), &["a-bad", "report.html"]);

    std::fs::remove_file(scratch.path("all/a-bad.toml")).unwrap();
    scratch.succeed(&["validate", "all"]);
    assert_mentions(&scratch.refuse(&["run", "all/house.toml"]), &["`kind` is missing"]);
    assert_mentions(&scratch.refuse(&["run", "reports"]), &["no .toml files"]);
}

#[test]
fn trace_finds_the_trial_asked_for_and_tells_it_again_by_number() {
    let scratch = Scratch::with("x.toml", POOL);
    let found = scratch.succeed(&["trace", "x.toml", "--cell", "2", "--where", "successes >= 3"]);
    assert_mentions(&found, &["dice = 2"]);
    let trial = found.split_once("Trial ").unwrap().1.split_once(',').unwrap().0;
    assert_eq!(scratch.succeed(&["trace", "x.toml", "--cell", "2", "--trial", trial]), found);
    assert_mentions(&scratch.refuse(&["trace", "x.toml", "--cell", "4"]), &["1 to 3"]);
    assert_mentions(&scratch.refuse(&["trace", "x.toml", "--where", "bocth"]), &["`botch`"]);
    assert_eq!(scratch.oddsmith(&["trace", "x.toml", "--where", "botch", "--cell", "2"]).status, 1);
}

#[test]
fn help_presets_and_completions_say_something_useful() {
    let scratch = Scratch::new();
    assert_mentions(&scratch.succeed(&["--help"]), &["Examples:", "oddsmith new encounter"]);
    assert_mentions(&scratch.succeed(&["run", "--help"]), &["Examples:", "--watch"]);
    assert_mentions(&scratch.succeed(&["presets"]), &["dangerous", "rifleman", "assumed"]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(&scratch.succeed(&["completions", shell]), &["oddsmith", "precision"]);
    }
}

#[test]
fn errors_are_coloured_only_on_request_or_on_a_terminal() {
    let scratch = Scratch::with("x.toml", "kind = 'pool'");
    let is_coloured = |variables: &[&str]| {
        let mut command = scratch.command(&["run", "x.toml"]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        Finished::of(&mut command).err.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]) && is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
