//! `average`, `sort`, `top`, and a chart's `baseline`.

use crate::support::{assert_mentions, error, reported};

/// A d20 beats these 40%, 80% and 60% of the time, and 20 points more often with the bonus.
const CHECKS: &str = "kind = 'check'\nengine = 'exact'\nsweep.difficulty = [12, 4, 8]\n\
    [variants.plain]\n[variants.helped]\nbonus = 4\n";

/// Without its header.
fn rows(keys: &str) -> String {
    let (scratch, _) = reported(&format!("{CHECKS}[[table]]\ndigits = 0\n{keys}"), "csv");
    scratch.read("reports/x/tables/table-1.csv").lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_average_follows_its_weights_and_its_where() {
    assert_eq!(rows("average = 'difficulty'"), "plain,60% helped,80%");
    assert_eq!(rows("average = 'difficulty'\nweights = [3, 1, 0]"), "plain,50% helped,70%");
    assert_eq!(rows("average = 'variant'\nweights = { helped = 3 }"), "12,55% 4,95% 8,75%");
    assert_eq!(rows("average = 'difficulty'\nwhere = 'difficulty < 10'"), "plain,70% helped,90%");
    assert_eq!(rows("average = ['difficulty', 'variant']"), "Success,70%");
    assert_eq!(rows("average = 'difficulty'\nbaseline = 'plain'"), "plain,60% helped,20");
}

/// Cells play the same dice, so like cells are one sample, however many of them there are.
#[test]
fn an_average_of_cells_that_err_together_is_no_surer_than_they_are() {
    let spec = "kind = 'check'\ndifficulty = 10\ntrials = 400\n[variants.a]\n[variants.b]\n[variants.c]\n\
        [[table]]\nname = 'each'\n[[table]]\nname = 'mean'\naverage = 'variant'";
    let (scratch, _) = reported(spec, "csv");
    let figures = |name| {
        let table = scratch.read(&format!("reports/x/tables/{name}.csv"));
        table.lines().nth(1).unwrap().split_once(',').unwrap().1.to_owned()
    };
    assert!(figures("mean").contains('–'));
    assert_eq!(figures("mean"), figures("each"));
}

#[test]
fn rows_are_sorted_and_cut() {
    assert_eq!(rows("sort = true\nrows = 'difficulty'"), "4,80%,100% 8,60%,80% 12,40%,60%");
    assert_eq!(rows("sort = 'ascending'\ntop = 1\nrows = 'difficulty'"), "12,40%,60%");
    assert_eq!(rows("sort = 'failure'\naverage = 'variant'\ntop = 2"), "12,50% 8,70%");
    assert_eq!(rows("top = 1\nrows = ['difficulty', 'variant']"), "4,helped,100%");
    let printed = reported(
        &format!("{CHECKS}[[table]]\naverage = 'variant'\nweights = [1, 2]\ntop = 2"),
        "csv",
    )
    .1;
    assert_mentions(
        &printed,
        &["The highest 2 of 3 by “Success”.", "the average of plain ×1, helped ×2"],
    );
}

#[test]
fn the_top_of_a_long_axis_is_not_thinned_away() {
    let spec = "kind = 'pool'\nengine = 'exact'\nneeded = 30\nsweep.dice = '1..99'\n[[table]]\ntop = 2\nmetric = 'successes'";
    assert_mentions(&reported(spec, "csv").1, &["33.00\n  98 "]);
}

#[test]
fn a_chart_shows_sorted_differences() {
    let chart = "[[chart]]\naverage = 'variant'\nbaseline = 8\nsort = true";
    let svg = reported(&format!("{CHECKS}{chart}"), "svg").0.read("reports/x/chart-1.svg");
    let texts: Vec<_> = svg.lines().filter(|line| !line.starts_with('<')).collect();
    // Labels are drawn from the bottom up, and bars from the top down.
    assert_mentions(
        &texts.join(" "),
        &["12 Difficulty: 8 Difficulty: 4", "+20 0 −20", "difference from “Difficulty: 8”"],
    );
}

#[test]
fn what_cannot_be_averaged_or_sorted_is_refused() {
    for (keys, cause) in [
        ("[[table]]\nrows = 'variant'\naverage = 'variant'", "laid out twice"),
        ("[[table]]\naverage = 'metric'", "only an axis"),
        ("[[table]]\nweights = [1, 2]", "no `average`"),
        ("[[table]]\naverage = 'variant'\nweights = [1]", "1 weight for 2 values"),
        ("[[table]]\naverage = 'variant'\nweights = [0, 0]", "all 0"),
        ("[[table]]\naverage = 'variant'\nweights.helpd = 2", "did you mean `helped`"),
        ("[[table]]\naverage = 'variant'\nbaseline = 'plain'", "averaged over"),
        ("[[table]]\nrows = 'metric'\nsort = true", "no axis here"),
        ("[[table]]\nsort = 'sucess'", "did you mean `success`"),
        ("[[table]]\ntop = 0", "from 1 to"),
        ("[[chart]]\ntype = 'stacked'\nbaseline = 'plain'", "can't show differences"),
    ] {
        assert_mentions(&error(&format!("{CHECKS}{keys}")), &[cause]);
    }
}
