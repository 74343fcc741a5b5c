//! Past a limit the refusal is clear, and needs little memory.

use crate::support::{Scratch, assert_mentions};

#[track_caller]
fn refusal(scratch: &Scratch) -> String {
    let finished = scratch.capped(&["run", "x.toml"]);
    assert_eq!(finished.status, 2, "{}", finished.err);
    assert!(finished.err.len() < 100_000 && !scratch.path("reports/x").exists());
    finished.err
}

#[test]
fn each_limit_is_stated_when_it_is_passed() {
    let many = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let brackets =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let cases = [
        ("[sweep]\nseed = '1..1000000'\ntrials = '1..1000000'".to_owned(), "1000000000000 cells"),
        (format!("[sweep]\nseed = '{}..{}'", i128::MIN, i128::MAX), "the limit is 1000000"),
        (format!("[sweep]\n{}", many(40, |n| format!("rules.k{n} = [1]\n"))), "40 axes"),
        (format!("# {}", "x".repeat(1 << 20)), "larger than 1 MB"),
        (format!("modifier = {}", brackets("[", "]", 40)), "nested more than 32"),
        (format!("modifier = {}", brackets("[", "]", 100_000)), "too deep"),
        (format!("modifier = {}", brackets("{a=", "}", 100_000)), "too deep"),
        (format!("[{}b]", "a.".repeat(100_000)), "too deep"),
        (format!("[sweep]\n'{}b' = [1]", "a.".repeat(100_000)), "too long"),
        (many(3000, |n| format!("k{n} = 1\n")), "more than 2000 keys"),
        (
            format!("[merits.m]\ndice = 1\nwhen = '{}'", brackets("(", ")", 100)),
            "nested more than 32",
        ),
        (
            format!("[merits.m]\ndice = 1\nwhen = '{}hp'", "not ".repeat(100_000)),
            "longer than 2000",
        ),
        (format!("[variants.{}]", "v".repeat(101)), "1 to 100 characters"),
        (
            many(1000, |n| format!("presets.p{n}.preset = 'p{}'\n", n + 1))
                .replace("p1000", "casual"),
            "more than 32 definitions start from each other",
        ),
        ("trials = 1e13".to_owned(), "1 to 1000000000000"),
        (format!("trials = {}", "9".repeat(60)), "1 to 1000000000000"),
        ("trials = inf".to_owned(), "1 to 1000000000000"),
    ];
    for (lines, cause) in cases {
        let scratch = Scratch::with("x.toml", format!("kind = 'pool'\ndice = 5\n{lines}"));
        assert_mentions(&refusal(&scratch), &[cause]);
    }
}

#[test]
fn includes_can_neither_circle_nor_multiply() {
    let scratch = Scratch::with("x.toml", "kind = 'pool'\ndice = 5\ninclude = '0.toml'");
    scratch.write("0.toml", "include = 'x.toml'");
    assert_mentions(&refusal(&scratch), &["includes itself", "0.toml:1:"]);

    for depth in 0..20 {
        scratch.write(&format!("{depth}.toml"), format!("include = '{}.toml'", depth + 1));
    }
    assert_mentions(&refusal(&scratch), &["more than 16 deep"]);

    for depth in 0..10 {
        let next = vec![format!("{}.toml", depth + 1); 10];
        scratch.write(&format!("{depth}.toml"), format!("include = {next:?}"));
    }
    scratch.write("10.toml", "");
    assert_mentions(&refusal(&scratch), &["more than 256 files"]);
}

#[test]
fn a_cell_too_big_to_solve_is_bad_input() {
    let scratch = Scratch::with(
        "x.toml",
        "kind = 'mission'\nengine = 'exact'\n[squad.a]\npreset = 'rifleman'",
    );
    assert_mentions(&scratch.refuse(&["run", "x.toml"]), &["x.toml", "\"auto\""]);
}

#[test]
fn a_cell_that_would_exhaust_memory_is_refused_when_it_is_played() {
    let side = "{ preset = 'casual', count = 250, weapon = 'rifle' }";
    let crowd = format!("kind = 'encounter'\nmax_rounds = 1\nparty.a = {side}\nfoes.b = {side}");
    let cases = [
        (format!("engine = 'exact'\n{crowd}"), "too big to solve exactly"),
        (
            "kind = 'mission'\ntrials = 60000\nturns = 1000\nsquad.a = { count = 2, armour = 30 }\n\
             enemies.infantry.count = 100000"
                .to_owned(),
            "distributions would have more than",
        ),
    ];
    for (spec, cause) in cases {
        let scratch = Scratch::new();
        scratch.write("x.toml", &spec);
        assert_mentions(&refusal(&scratch), &[cause]);
    }
}
