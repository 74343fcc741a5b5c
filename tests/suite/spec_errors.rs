//! A wrong spec gets every error at once, each with its file, line and remedy.

use crate::support::{Scratch, assert_mentions, error};

const FIGHT: &str = "kind = 'encounter'
[party.hero]
preset = 'starting'
[foes.thug]
preset = 'dangerous'
";

fn count_errors(message: &str) -> usize {
    message.lines().filter(|line| line.starts_with("error")).count()
}

#[test]
fn all_errors_come_at_once_and_each_only_once() {
    let message = error(
        "kind = 'encounter'
titel = 'x'
[party.hero]
preset = 'startng'
weapon = knife
tactics = [{ do = 'flee', when = 'hpp < 2' }]
[foes.thug]
preset = 'dangerous'
defnse = 1
hp = true
[sweep]
foes.thug.count = '1..50'
foes.thugg.armour = [0, 1]
",
    );
    let expected = [
        ("spec.toml:2:", "did you mean `title`?"),
        ("spec.toml:4:", "did you mean `starting`?"),
        ("spec.toml:5:", "weapon = \"knife\""),
        ("spec.toml:6:", "did you mean `hp`?"),
        ("spec.toml:9:", "did you mean `defense`?"),
        ("spec.toml:10:", "a whole number from 1"),
        ("spec.toml:13:", "did you mean `thug`?"),
    ];
    assert_eq!(count_errors(&message), expected.len(), "{message}");
    for (shown, (line, remedy)) in message.split("\n\n").zip(expected) {
        assert_mentions(shown, &[line, remedy]);
    }
}

#[test]
fn a_top_level_key_below_a_header_is_told_to_move() {
    for below in [
        "",
        "[rules]",
        "[weapons]",
        "[labels]",
        "[[claim]]\nsays = 'a'\nexpect = 'win > 0'",
        "[sweep]\nmax_rounds = [1, 2]",
        "[variants.a]\n[variants.b]",
    ] {
        for key in ["trials = 100", "title = 'x'", "seed = 3", "include = 'x.toml'"] {
            let spec = format!("{FIGHT}{below}\n{key}");
            let line = format!("spec.toml:{}:", spec.lines().count());
            assert_mentions(&error(&spec), &["top-level key", "above the first [header]", &line]);
        }
    }
    assert_mentions(
        &error("[rules]\nkind = 'pool'"),
        &["`kind` is a top-level key", "spec.toml:2:"],
    );
}

#[test]
fn a_path_that_leads_nowhere_gets_the_nearest_name() {
    for (path, nearest) in [
        ("foes.thug.cuont", "`count`"),
        ("foes.thgu.count", "`thug`"),
        ("foe.thug.count", "`foes`"),
        ("rules.wilpower_dice", "`willpower_dice`"),
        ("rules.modifiers.best-for-tsk", "`best-for-task`"),
        ("weapons.knfie.damage", "`knife`"),
        ("presets.dangerus.hp", "`dangerous`"),
    ] {
        for section in [format!("[sweep]\n{path} = [1, 2]"), format!("[sweep]\n'{path}' = '1..2'")]
        {
            let message = error(&format!("{FIGHT}{section}"));
            assert_mentions(&message, &["spec.toml:7:", nearest]);
            assert_eq!(count_errors(&message), 1, "{message}");
        }
        let message = Scratch::with("x.toml", FIGHT).refuse(&[
            "run",
            "x.toml",
            "--set",
            &format!("{path}=1"),
        ]);
        assert_mentions(&message, &["--set", nearest]);
    }
    assert_mentions(&error(&format!("{FIGHT}[variants.a]\nfoes.thugs.hp = 3")), &["`thug`"]);
}

#[test]
fn an_error_in_one_cell_of_many_is_found_before_the_run() {
    let message = error(&format!(
        "{FIGHT}[foes.boss]\npreset = 'dangerous'\n[sweep]\nmax_rounds = '1..400'\n\
         foes.thug.count = [1, 0, 2]\nfoes.boss.count = [1, 0, 2]"
    ));
    assert_mentions(&message, &["foes.thug.count = 0, foes.boss.count = 0"]);
    assert_eq!(count_errors(&message), 1, "{message}");
}

#[test]
fn wrong_sweeps_say_what_is_wrong() {
    for (section, cause) in [
        ("[sweep]\nneeded = []", "no values"),
        ("[sweep]\nneeded = [1, '1']", "twice"),
        ("[sweep]\nrules.target = [7]\n'rules.target' = [8]", "given twice"),
        ("[sweep]\nkind = ['pool', 'check']", "can't differ between cells"),
        ("sweep = 3", "must be a table"),
        ("[[variants]]\ndice = 2", "must be a table"),
        ("modifier = [1]\n[sweep]\nmodifier.2 = [1]", "has no entry 2"),
    ] {
        assert_mentions(&error(&format!("kind = 'pool'\ndice = 5\n{section}")), &[cause]);
    }
}

#[test]
fn a_slip_in_kind_still_lets_the_rest_be_checked() {
    assert_mentions(
        &error("kind = 'pol'\ndise = 5"),
        &["did you mean `pool`?", "did you mean `dice`?"],
    );
    assert_mentions(&error("knd = 'pool'\ndice = 5"), &["did you mean `kind`?"]);
}

#[test]
fn broken_toml_is_explained() {
    assert_mentions(
        &error("kind = 'pool'\ndice = 5\ndice = 6\nrot = true"),
        &[":3:", "only once", "`rote`"],
    );
    assert_mentions(&error("My pool\nkind = 'pool'\ndise = 5"), &[":1:", "# comment", "`dice`"]);
    assert_mentions(&error("kind = 'pool\ndice = 5"), &[":1:", "never closed"]);
    assert_mentions(&error("kind = 'pool'\n[rules\n"), &[":2:", "bracket"]);
}

#[test]
fn a_newer_format_is_refused_without_other_complaints() {
    let message = error("format = 2\nkind = 'duel'\nnovelty = 1");
    assert_mentions(&message, &["format 2", "newer oddsmith"]);
    assert_eq!(count_errors(&message), 1, "{message}");
}

#[test]
fn an_error_in_an_include_names_that_file() {
    let scratch = Scratch::with("x.toml", format!("include = 'lib/arms.toml'\n{FIGHT}"));
    scratch.write("lib/arms.toml", "[weapons.axe]\ndamag = 2");
    assert_mentions(&scratch.refuse(&["validate", "x.toml"]), &["arms.toml:2:", "`damage`"]);
    scratch.write("x.toml", format!("include = 'lib/arm.toml'\n{FIGHT}"));
    assert_mentions(&scratch.refuse(&["validate", "x.toml"]), &["x.toml:1:", "arms.toml`?"]);
}
