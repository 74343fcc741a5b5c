//! Follows the tutorials as a newcomer would.

use crate::support::{Scratch, assert_mentions, shipped};

/// Splits a command at the spaces that are outside quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    parts
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

/// `sh` blocks are run. A `toml` block is added to the spec, and a `diff` block edits it.
/// A `toml` block that begins with a file's name in a comment starts that spec.
/// Each line of a `text` block must be in the last output, and of a `markdown` one in the table.
fn follow(page: &str) -> Scratch {
    let tutorial = std::fs::read_to_string(shipped(page)).unwrap().replace("\r\n", "\n");
    let (scratch, mut output) = (Scratch::new(), String::new());
    let mut spec = "fight.toml";
    for block in tutorial.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        let lines: Vec<_> = body.lines().map(str::trim).collect();
        match language {
            "sh" => {
                let command = body.trim().strip_prefix("oddsmith ").unwrap();
                let (command, file) = command.split_once(" > ").unwrap_or((command, "output.txt"));
                output = scratch.succeed(&words(command));
                scratch.write(file, &output);
            }
            "toml" if lines[0].ends_with(".toml") => {
                spec = lines[0].trim_start_matches("# ");
                scratch.write(spec, body);
            }
            "toml" => scratch.write(spec, format!("{}\n{body}", scratch.read(spec))),
            "diff" => {
                let without = |sign| {
                    let kept = body.lines().filter(|line| !line.starts_with(sign));
                    kept.map(|line| format!("{}\n", &line[1..])).collect::<String>()
                };
                assert_mentions(&scratch.read(spec), &[&without('+')]);
                scratch.write(spec, scratch.read(spec).replace(&without('+'), &without('-')));
            }
            "text" => assert_mentions(&output, &lines),
            "markdown" => assert_mentions(&scratch.read("reports/fight/tables/odds.md"), &lines),
            other => panic!("the test can't follow a block of `{other}`"),
        }
    }
    scratch
}

#[test]
fn the_tutorial_on_rules_does_what_it_says() {
    assert!(follow("docs/guide/rules.md").path("reports/sexton/tune.csv").is_file());
}

#[test]
fn the_tutorial_does_what_it_says() {
    let scratch = follow("docs/guide/command-line.md");
    for file in ["report.html", "tables/odds.bbcode", "tune.csv", "weights.png", "claims.csv"] {
        assert!(scratch.path("reports/fight").join(file).is_file(), "{file}");
    }
}
