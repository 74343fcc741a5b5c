//! No text makes the loader panic, and what it accepts runs.
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another search.

use oddsmith::{Experiment, Options};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::shipped;

fn config(cases: u32) -> Config {
    let seeded = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    proptest::test_runner::contextualize_config(seeded)
}

const PIECES: &[&str] = &[
    "0",
    "1",
    "2",
    "10",
    "-1",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
    "1e9",
    "0,6",
    ".",
    "..",
    "..=",
    "-",
    "–",
    "+",
    "%",
    "d",
    "к",
    "m",
    "h",
    " ",
    "\u{a0}",
    "\n",
    "\r",
    "\t",
    "\"",
    "'",
    "“",
    "”",
    "«",
    "»",
    "\"\"\"",
    "\\",
    "#",
    "=",
    ":",
    "<",
    ">=",
    "!",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    "*",
    "and",
    "or",
    "not",
    "true",
    "nan",
    "hp",
    "target",
    "one_of",
    "weapon",
    "tactics",
    "party",
    "hero",
    "rules",
    "sweep",
    "variants",
    "variant",
    "preset",
    "base",
    "герой",
    "İ",
    "\u{301}",
    "\u{202e}",
    "😀",
];

const VALUES: &[&str] = &[
    "0",
    "1",
    "-1",
    "3",
    "7",
    "50",
    "1000",
    "0.5",
    "true",
    "''",
    "[]",
    "[[]]",
    "{}",
    "[{}]",
    "[0, 1]",
    "'0..2'",
    "'none'",
    "'knife'",
    "'2d6+1'",
    "'best'",
    "'danger'",
    "'hp < 2'",
    "'variant'",
    "{ one_of = [] }",
    "{ one_of = { 1 = 1, 2 = 0 } }",
    "{ one_of = [{ one_of = 1 }] }",
    "{ do = 'wait' }",
    "1979-05-27",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..8).prop_map(|pieces| pieces.concat())
}

fn frozen_specs() -> Vec<String> {
    let mut paths: Vec<_> =
        shipped("tests/compat").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let specs = paths.iter().filter(|path| path.extension().is_some_and(|end| end == "toml"));
    let specs = specs.map(|path| std::fs::read_to_string(path).unwrap());
    specs.filter(|spec| spec.contains("kind =") && !spec.contains("include =")).collect()
}

/// One change to a spec: to the letters of a line, to its value, or to its place.
fn mutate(
    spec: &str,
    (how, line, other, piece, value): &(u8, Index, Index, String, &str),
) -> String {
    let mut lines: Vec<String> = spec.split('\n').map(str::to_owned).collect();
    let at = line.index(lines.len());
    let line = lines[at].clone();
    let (before, after) = line.split_at(line.floor_char_boundary(other.index(line.len() + 1)));
    match how {
        0 => lines[at] = format!("{before}{piece}{after}"),
        1 => lines[at] = format!("{before}{piece}"),
        2 => lines[at].clear(),
        3 => lines.swap(at, other.index(spec.split('\n').count())),
        _ => {
            lines[at] =
                line.split_once('=').map_or(line.clone(), |(key, _)| format!("{key}= {value}"))
        }
    }
    lines.join("\n")
}

/// It is refused with a message, or else it runs.
fn try_out(spec: &str, options: Options) {
    let options = options.trials(40).set("engine", "sample");
    let ran = Experiment::parse(spec, &options).and_then(|experiment| match experiment.cells() {
        0..=12 => experiment.run().map(|results| assert!(results.summary().unwrap().height() > 0)),
        _ => Ok(()),
    });
    if let Err(error) = ran {
        let is_told = ["error", "ошибка"].iter().any(|start| error.to_string().starts_with(start));
        assert!(error.is_bad_input() && is_told, "{error}");
    }
}

const FIGHT: &str = "kind = 'encounter'\nmax_rounds = 3\n\
    party.hero = { preset = 'starting', weapon = 'knife', tactics = ['attack'] }\n\
    foes.thug.preset = 'casual'";

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_mutated_spec_is_refused_or_runs(
        spec in select(frozen_specs()),
        changes in prop::collection::vec((0..8_u8, any::<Index>(), any::<Index>(), text(), select(VALUES)), 1..4),
    ) {
        try_out(&changes.iter().fold(spec, |spec, change| mutate(&spec, change)), Options::new());
    }

    #[test]
    fn any_text_is_refused_or_runs(lines in prop::collection::vec(text(), 0..6)) {
        try_out(&format!("kind = 'pool'\ndice = 1\n{}", lines.join("\n")), Options::new());
    }

    #[test]
    fn each_parser_takes_any_text(text in text()) {
        for path in ["party.hero.hp", "party.hero.tactics.1.when", "rest", "rules.knockout", "sweep.distance"] {
            try_out(FIGHT, Options::new().set(path, &text));
        }
        try_out("kind = 'pool'", Options::new().set("dice", &text));
    }

    #[test]
    fn any_path_takes_any_value(path in prop::collection::vec(select(PIECES), 0..4), value in select(VALUES)) {
        for prefix in ["", "party.hero.", "party.hero.tactics.", "party.hero.weapon."] {
            try_out(FIGHT, Options::new().set(&format!("{prefix}{}", path.join(".")), value));
        }
    }

    #[test]
    fn a_title_in_proper_quotes_is_never_altered(title in text()) {
        let quoted = serde_json::to_string(&title).unwrap();
        let spec = format!("kind = 'pool'\ndice = 1\ntitle = {quoted}");
        let resolved = format!("{:?}", Experiment::parse(&spec, &Options::new()).unwrap());
        let expected = format!("{:?}", format!("title = {quoted}\n"));
        prop_assert!(resolved.contains(&expected[1..expected.len() - 1]), "{resolved}");
    }
}
