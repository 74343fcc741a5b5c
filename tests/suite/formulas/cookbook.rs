//! Runs every example of docs/reference/dice.md. Their answers are from icepool.

use super::assert_digits;
use crate::support::{run, shipped};

#[test]
fn each_recipe_gives_its_answer() {
    let page = std::fs::read_to_string(shipped("docs/reference/dice.md")).unwrap();
    let (_, recipes) = page.split_once("## Cookbook").unwrap();
    let rows = recipes
        .lines()
        .take_while(|line| !line.starts_with("## "))
        .filter(|line| line.contains("| `"));
    let mut tried = 0;
    for row in rows {
        let [_, _, formula, answer, _] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let ran = run(&super::spec(formula.trim_matches('`'), "engine = 'exact'"));
        for part in answer.split(", ") {
            let (name, figure) = part
                .rsplit_once(' ')
                .map_or(("result".to_owned(), part), |pair| (format!("result.{}", pair.0), pair.1));
            let scale = if figure.ends_with('%') { 100.0 } else { 1.0 };
            assert_digits(formula, scale * ran.value(&name), figure.trim_end_matches('%'));
        }
        tried += 1;
    }
    assert!(tried >= 14);
}

#[test]
fn each_spec_bears_out_its_claims() {
    let page = std::fs::read_to_string(shipped("docs/reference/dice.md")).unwrap();
    let specs: Vec<&str> =
        page.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(specs.len() >= 2);
    for spec in specs {
        let claims = run(spec).0.claims().unwrap();
        let verdicts = claims.column("verdict").unwrap().str().unwrap();
        assert!(
            !verdicts.is_empty() && verdicts.iter().all(|verdict| verdict == Some("holds")),
            "{spec}"
        );
    }
}

#[test]
fn each_command_runs_and_prints_what_is_shown() {
    let page = std::fs::read_to_string(shipped("docs/reference/dice.md")).unwrap();
    for block in page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
        for example in block.split("$ oddsmith ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap();
            let parts = command.split('\'').enumerate();
            let args: Vec<&str> =
                parts
                    .flat_map(|(at, part)| {
                        if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                    })
                    .collect();
            let printed = crate::support::Scratch::new().succeed(&args);
            assert!(shown.is_empty() || printed == shown, "{printed}");
        }
    }
}
