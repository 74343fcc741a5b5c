//! Report folders, as the program writes them.

use std::fs;

use crate::support::{Scratch, assert_mentions, shipped};

const CHECK: &str = "kind = 'check'\nengine = 'exact'\n[sweep]\ndifficulty = '5..8'\n";

#[test]
fn the_manuals_example_gives_the_published_odds() {
    let manual = fs::read_to_string(shipped("docs/tables-and-charts.md")).unwrap();
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::with("odds.toml", example);
    scratch.succeed(&["run", "odds.toml"]);
    // Three dice give at least 1 to 5 successes in 65.70, 26.01, 6.73, 1.30 and 0.21 percent.
    let rows =
        ["Pool,1+,2+,3+,4+,5+\nchance,10.0%,1.0%,0.1%,<0.1%", "\n3,65.7%,26.0%,6.7%,1.3%,0.2%\n"];
    assert_mentions(&scratch.read("reports/odds/tables/odds.csv"), &rows);
    // A die is worth 1/3 of a success, and 3/7 with 8-again.
    assert_mentions(
        &scratch.read("reports/odds/tables/gain.md"),
        &["8-again", "| 7 | 2.33 | +0.67 |"],
    );
    assert_mentions(&scratch.read("reports/odds/report.md"), &["](successes.png)"]);
}

#[test]
fn fewer_formats_leave_no_stale_files_and_lose_none_of_the_users() {
    let scratch = Scratch::with("x.toml", CHECK);
    scratch.succeed(&["run", "x.toml"]);
    let chart = scratch.path("reports/x/outcomes-by-difficulty.png");
    assert!(chart.exists());
    scratch.write("reports/x/tables/notes.txt", "mine");
    scratch.succeed(&["run", "x.toml", "--formats", "csv"]);
    assert!(!chart.exists());
    assert_eq!(scratch.read("reports/x/tables/notes.txt"), "mine");
}

/// The system ends a program that passes its limit on the size of a file, in mid-write.
#[cfg(unix)]
#[test]
fn a_run_that_dies_while_writing_leaves_the_earlier_report() {
    let scratch = Scratch::with("x.toml", CHECK);
    scratch.succeed(&["run", "x.toml", "--formats", "csv"]);
    let before = scratch.read("reports/x/summary.csv");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -c 0; ulimit -f 16; exec \"$0\" run x.toml --set bonus=3"]);
    let died = limited.arg(env!("CARGO_BIN_EXE_oddsmith")).current_dir(scratch.path("")).output();
    assert!(!died.unwrap().status.success());
    assert_eq!(scratch.read("reports/x/summary.csv"), before);
    scratch.succeed(&["run", "x.toml", "--formats", "csv"]);
    assert_eq!(fs::read_dir(scratch.path("reports")).unwrap().count(), 1);
}

#[test]
fn a_wrong_table_is_refused_with_its_line_and_the_nearest_name() {
    let scratch = Scratch::with("x.toml", format!("{CHECK}[[table]]\nrows = 'dificulty'\n"));
    assert_mentions(&scratch.refuse(&["run", "x.toml"]), &["x.toml:6", "`difficulty`"]);
}
