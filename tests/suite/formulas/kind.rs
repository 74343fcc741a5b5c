//! `kind = "roll"` has all that other kinds have.

use crate::support::{Scratch, assert_mentions, assert_near, run};

#[test]
fn results_share_the_dice_of_their_values() {
    let spec = "kind = 'roll'\nvalues.r = '(skill)d6'\nsweep.values.skill = '1..4'\n[results]\n\
                best = 'highest(r)'\ncritical = 'count(r == 6) >= 2'\n\
                grade = \"if best >= 4 then 'hit' else 'miss'\"\nagrees = \"(grade == 'hit') == (count(r > 3) > 0)\"";
    for engine in ["exact", "sample"] {
        let ran = run(&format!("engine = '{engine}'\ntrials = 100000\n{spec}"));
        for (name, right) in [
            ("best", 161.0 / 36.0),
            ("critical", 1.0 / 36.0),
            ("grade.hit", 0.75),
            ("grade.miss", 0.25),
            ("agrees", 1.0),
        ] {
            assert_near(ran.metric_at(&[("values.skill", "2")], name), right);
        }
    }
}

#[test]
fn wide_results_are_solved_apart_and_sampled_together() {
    let spec = "kind = 'roll'\nvalues.r = '3d100'\nresults = { a = '100d100', b = '100d100', c = 'r', d = 'highest(r)' }";
    for engine in ["exact", "sample"] {
        let ran = run(&format!("engine = '{engine}'\ntrials = 200000\n{spec}"));
        for (name, right) in [("a", 5050.0), ("b", 5050.0), ("c", 151.5), ("d", 75.4975)] {
            assert_near(ran.metric(name), right);
        }
        assert_near(ran.probability("d", 100.0), 1.0 - 0.99_f64.powi(3));
    }
}

#[test]
fn an_alias_table_gives_each_outcome_its_share() {
    let ran = run(&super::spec("2d20 + 200", "engine = 'sample'"));
    let rows = ran.distribution("result");
    assert_eq!(rows.len(), 39);
    rows.into_iter()
        .for_each(|(outcome, share)| assert_near(share, (20.0 - (outcome - 221.0).abs()) / 400.0));
}

#[test]
fn a_report_has_the_users_names_and_no_other_games_words() {
    let spec = "kind = 'roll'\nlanguage = 'ru'\nsweep.values.hp = '1..3'\n\
                results = { margin = '(hp)d6', win = 'margin > 3', '<b>' = 'd2 - d2' }";
    let scratch = Scratch::with("x.toml", spec);
    assert_mentions(&scratch.succeed(&["run", "x.toml"]), &["сумма (hp)к6"]);
    let page = scratch.read("reports/x/report.html");
    assert_mentions(&page, &["margin", "win", "&lt;b&gt;", "сумма (hp)к6"]);
    assert!(["Перевес", "Победа", "<b>"].iter().all(|word| !page.contains(word)));
}

#[test]
fn a_trace_shows_the_faces_that_make_its_result() {
    let scratch = Scratch::with("x.toml", super::spec("4d6ro1kh3", ""));
    for trial in 1..=8 {
        let story = scratch.succeed(&["trace", "x.toml", "--trial", &trial.to_string()]);
        let after = |mark: &str| {
            story.lines().rev().find_map(|line| line.split_once(mark)).expect(&story).1
        };
        let face = |die: &str| die.trim_start_matches("1>").parse::<i32>().unwrap();
        let faces: Vec<i32> = after("4d6ro1kh3: ").split(' ').map(face).collect();
        assert_eq!(faces.len(), 4);
        assert_eq!(
            faces.iter().sum::<i32>() - faces.iter().min().unwrap(),
            face(after("result = "))
        );
    }
}

#[test]
fn values_can_be_weighed() {
    let scratch = Scratch::with("x.toml", super::spec("d20 + bonus >= 15", "values.bonus = 3"));
    assert_mentions(&scratch.succeed(&["weigh", "x.toml", "--formats", "csv"]), &["bonus", "+5"]);
}
