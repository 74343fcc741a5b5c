//! A mistake in the user's rules gets its line, a caret and a remedy.

use super::spec;
use crate::support::{assert_mentions, error};

const GAME: &str =
    "stats = { might = 2, guard = 0 } | tracks.rage.most = 3 | actions.jab.do = 'target.hp -= 1'
party.hero.hp = 9 | foes.orc.hp = 3";

/// The caret is under `marked`, in the last line of `keys`.
#[track_caller]
fn assert_refused(keys: &str, marked: &str, parts: &[&str]) {
    let spec = spec(&format!("{GAME} | {keys}"));
    let (message, line) = (error(&spec), spec.lines().last().unwrap());
    assert_mentions(&message, parts);
    assert_mentions(&message, &[&format!(":{}:", spec.lines().count()), "help"]);
    let mut shown = message.lines().skip_while(|shown| !shown.ends_with(line));
    let (source, carets) = (shown.next().expect(&message), shown.next().unwrap());
    let under = source.chars().zip(carets.chars()).filter(|pair| pair.1 == '^').map(|pair| pair.0);
    assert_eq!(under.collect::<String>(), marked, "{message}");
}

#[test]
fn a_wrong_step_is_pointed_at() {
    for (steps, marked, parts) in [
        ("'target.hp -= mihgt'", "mihgt", &["unknown name", "did you mean `might`"][..]),
        ("'rgae += 1'", "rgae", &["did you mean `rage`"]),
        ("'if 2d6: rage += 1'", "2d6", &["a pool of dice, where a condition is needed"]),
        ("['let r = 3d6', 'if r: rage += 1']", "r", &["a pool of dice"]),
        ("'if rage > 0: target.might -= 1'", "target.might", &["is fixed", "`change`"]),
        ("'max_hp += 1'", "max_hp", &["is fixed"]),
        ("'round = 1'", "round", &["is fixed"]),
        ("'let might = d6'", "might", &["is a name already"]),
        ("'let d6 = 1'", "d6", &["means something else"]),
        ("'if rage > 0: let r = d6'", "let r = d6", &["no `if` before it"]),
        ("'if rage > 0 hp -= 1'", "hp", &["needs a colon"]),
        ("'hp == 1'", "==", &["changes nothing"]),
        ("'hp *= 2'", "*=", &["`+=`"]),
        ("'d6 + 1'", "d6 + 1", &["changes nothing"]),
        ("'hp -= 6 / rage'", "rage", &["divide by zero"]),
        ("'hp -= d(guard)'", "guard", &["1 to 1000000 sides"]),
        (
            "['let r = 3d6', 'hp -= 1', 'rage = highest(r, rage)']",
            "highest(r, rage)",
            &["known only now"],
        ),
    ] {
        assert_refused(
            &format!("party.hero.tactics = 'x' | actions.x.do = {steps}"),
            marked,
            parts,
        );
    }
}

#[test]
fn a_wrong_ability_is_pointed_at() {
    for (keys, marked, parts) in [
        ("on = 'hti', do = 'rage = 1'", "'hti'", &["did you mean `hit`"][..]),
        ("on = 'hit', change.might = 1", "'hit'", &["takes no `on`"]),
        ("change.might = 'd6'", "d6", &["dice can't be thrown here"]),
        ("when = 'd6 > 3', change.might = 1", "d6 > 3", &["dice can't be thrown here"]),
        ("change = { might = 1, guard = 'might' }", "might", &["which a `change` alters"]),
        ("when = 'target.might > 1', change.might = 1", "target.might > 1", &["alters"]),
        ("change.rage = 1", "rage", &["can't alter `rage`"]),
        ("on = 'turn-end', do = 'target.hp -= 1'", "target.hp -= 1", &["no other party", "aims"]),
    ] {
        assert_refused(&format!("abilities.x = {{ everyone = true, {keys} }}"), marked, parts);
    }
}

#[test]
fn a_wrong_game_is_pointed_at() {
    for (keys, marked, parts) in [
        (
            "foes.orc.guard = 'might' | foes.orc.might = 'guard + 1'",
            "'guard + 1'",
            &["in a circle: might → guard → might"][..],
        ),
        ("foes.imp.hp = '1000d1000'", "1000d1000", &["must be from 1 to 100000"]),
        ("foes.orc.target = 'deadliest'", "'deadliest'", &["danger"]),
        ("foes.orc.tactics = 'best'", "'best'", &["only the party"]),
        ("foes.orc.abilities = ['x']", "'x'", &["unknown ability"]),
        ("foes.orc.migth = 1", "migth", &["did you mean `might`"]),
        ("game.out = 'd6 > hp'", "d6 > hp", &["dice can't be thrown here"]),
        ("game.order = 'target.hp'", "target.hp", &["no target here"]),
        ("tracks.might.most = 1", "might", &["a name already"]),
        ("actions.wait.do = 'hp += 1'", "wait", &["a built-in action"]),
        ("results.win = 'rounds'", "win", &["a metric already"]),
        ("results.x = 'rage'", "rage", &["unknown name"]),
    ] {
        assert_refused(keys, marked, parts);
    }
    assert_mentions(&error(&spec("party.a.hp = 1 | foes.b.hp = 1")), &["no actions"]);
    assert_mentions(
        &error(&spec(&GAME.replace("hero.hp", "hero.might"))),
        &["`party.hero.hp` is missing"],
    );
}
