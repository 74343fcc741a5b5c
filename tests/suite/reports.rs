//! Report folders, as the program writes them.

use std::fs;

use crate::support::{Scratch, assert_mentions, shipped};

const CHECK: &str = "kind = 'check'\nengine = 'exact'\n[sweep]\ndifficulty = '5..8'\n";

#[test]
fn the_manuals_example_gives_the_published_odds() {
    let manual = fs::read_to_string(shipped("docs/reference/tables-and-charts.md")).unwrap();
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

/// Each text of the user's would be markup, or a formula, in some format.
const MARKED_UP: &str = "kind = 'check'
title = '<script>a</script> [/table]'
description = '# <b>b</b>'
difficulty = 8
[labels]
success = '=1+1 <i>|'
[variants.'<img src=x>']
[variants.'[url]']
bonus = 1
";

#[test]
fn tune_and_weigh_have_pages_and_tables_in_which_a_users_text_stays_text() {
    for (language, titles) in [
        ("en", ["The nearest settings", "Each change that showed an effect"]),
        ("ru", ["Ближайшие сочетания", "Изменения, которые повлияли"]),
    ] {
        let scratch = Scratch::with("x.toml", format!("language = '{language}'\n{MARKED_UP}"));
        scratch.succeed(&["tune", "x.toml", "--vary", "difficulty=7..9", "--goal", "success=0.6"]);
        scratch.succeed(&["weigh", "x.toml"]);
        for (stem, title) in ["tune", "weights"].into_iter().zip(titles) {
            let read = |name: &str| scratch.read(&format!("reports/x/{}", name.replace('*', stem)));
            for file in ["*.html", "*.md", "tables/*.md"] {
                let text = read(file);
                assert_mentions(&text, &[title, "&lt;img src=x", "=1+1 &lt;i"]);
                let tags = ["<script", "<b>", "<i>", "<img"];
                assert!(!tags.iter().any(|tag| text.contains(tag)), "{stem}: {text}");
            }
            assert_mentions(&read("*.html"), &["<h1>&lt;script&gt;", "<h2>[url]</h2>"]);
            assert_mentions(&read("*.md"), &["\n\\# &lt;b", "## \\[url\\]\n", "&lt;i>\\|"]);
            assert!(!read("tables/*.bbcode").contains("[url]"));
            let table = read("tables/*.csv");
            assert!(table.contains(",'=1+1") && !table.contains(",=1+1"), "{table}");
        }
        assert_mentions(&scratch.read("reports/x/weights.html"), &["<svg"]);
        assert_mentions(&scratch.read("reports/x/weights.md"), &["](weights-2.png)"]);
    }
}

#[test]
fn a_hint_names_a_flag_in_the_terminal_and_none_on_a_page() {
    let scratch = Scratch::with("x.toml", "kind = 'check'\ndifficulty = 8\nengine = 'exact'");
    let printed =
        scratch.succeed(&["tune", "x.toml", "--vary", "bonus=0..2", "--goal", "success=1"]);
    assert_mentions(&printed, &["highest `success`", "--goal \"max success\" asks for just that."]);
    let page = scratch.read("reports/x/tune.html");
    assert_mentions(&page, &["highest “Success”", "The goal “max success” asks for just that."]);
    assert!(!page.contains("--goal"));
}

#[test]
fn a_page_of_tuning_says_which_cells_it_leaves_to_the_data() {
    let spec = "kind = 'pool'\nengine = 'exact'\n[sweep]\ndice = '1..34'\nneeded = '1..3'";
    let scratch = Scratch::with("x.toml", spec);
    let flags = ["--vary", "again=9,10", "--goal", "max success", "--formats", "md"];
    let printed = scratch.succeed(&[&["tune", "x.toml"], &flags[..]].concat());
    let page = scratch.read("reports/x/tune.md");
    let tables = |text: &str| text.matches("The nearest settings").count();
    assert_eq!([&printed, &page].map(|text| tables(text)), [102, 100]);
    assert_mentions(&page, &["tune.csv has 2 more cells."]);
    assert_eq!(scratch.read("reports/x/tune.csv").lines().count(), 1 + 2 * 102);
    assert!(!scratch.path("reports/x/tune.html").exists());
}
