//! Specs that can't make sense, and what a mission says that it assumes.

use crate::support::{Scratch, assert_mentions, error};

/// `mistake` is the last line of the spec.
#[track_caller]
fn refused(start: &str, mistake: &str, parts: &[&str]) {
    let message = error(&format!("{start}\n{mistake}"));
    assert_mentions(&message, parts);
    assert_mentions(&message, &[&format!(":{}:", start.lines().count() + mistake.lines().count())]);
}

#[test]
fn a_soldier_who_makes_no_sense_is_refused_at_his_line() {
    let start = "kind = 'mission'\n[squad.men]\ncount = 2";
    for (mistake, parts) in [
        ("risk = 6", &["squad.men.risk", "from -5 to 5"][..]),
        ("tactics = [{ do = 'single', caution = 6 }]", &["caution", "from 0 to 5"]),
        ("risk = 1\ncaution = 2", &["both `risk` and `caution`"]),
        ("tactics = ['singel']", &["singel", "did you mean `single`"]),
        ("tactics = ['drive']", &["`drive` needs a vehicle", "shelter = \"vehicle\""]),
        ("tactics = [{ do = 'apc-145' }]", &["needs a vehicle"]),
        ("tactics = ['rally']", &["needs a commander"]),
        ("tactics = ['call-support']", &["radio = true"]),
        ("tactics = [{ do = 'single', when = 'thraet > 3' }]", &["did you mean `threat`"]),
        ("target = 'havy'", &["did you mean `heavy`"]),
        ("preset = 'snyper'", &["did you mean `sniper`"]),
    ] {
        refused(start, mistake, parts);
    }
}

#[test]
fn a_mission_that_makes_no_sense_is_refused_at_its_line() {
    assert_mentions(&error("kind = 'mission'"), &["no squad", "[squad.", ":1:"]);
    assert_mentions(&error("kind = 'mission'\nsquad.men.count = 0"), &["no soldiers", ":2:"]);
    assert_mentions(
        &error("kind = 'mission'\nsquad.a.count = 60\nsquad.b.count = 60"),
        &["more than 100"],
    );
    for (mistake, parts) in [
        ("goal = 'reach'", &["blocks = 3"][..]),
        ("blocks = 2", &["goal = \"reach\""]),
        ("turns = 1001", &["from 1 to 1000"]),
        ("shelter = 'vehicle'\nvehicle = false", &["doesn't have"]),
        ("enemies.infantri.count = 3", &["did you mean `infantry`"]),
        ("enemies.imp.hp = 3", &["no `difficulty` or `pressure`"]),
        ("enemies.heavy.count = '2d'", &["2d6+1"]),
        ("rules.events.21 = {}", &["no row `21`"]),
        ("rules.events.4.arrive.imp = 1", &["unknown kind of enemy `imp`"]),
        (
            "rules.severe_harm = { death = 0, heavy-wound = 0, detonation = 0 }",
            &["nothing to draw"],
        ),
        ("rules.lethality = 0.5", &["unknown key `lethality`"]),
    ] {
        refused("kind = 'mission'\nsquad.men.count = 2", mistake, parts);
    }
}

#[test]
fn a_character_who_makes_no_sense_is_refused() {
    assert_mentions(&error("kind = 'check'"), &["`difficulty` is missing"]);
    refused("kind = 'check'", "difficulty = 'hard'", &["a number, or \"danger\""]);
    refused("kind = 'threat'", "skill = 2", &["no check"]);
    refused("kind = 'threat'", "tactics = ['single']", &["caution = 3"]);
    refused("kind = 'threat'", "rules.events.5.support = 1", &["unknown key `support`"]);
}

#[test]
fn a_mission_too_large_for_its_numbers_is_refused() {
    let spec = "kind = 'mission'\nturns = 1000\nsquad.men.count = 1\nenemies.heavy = { count = 100000, pressure = 100 }";
    assert_mentions(&error(spec), &["two billion"]);
}

#[test]
fn a_mission_lists_the_assumptions_in_force_and_warns_of_idle_tactics() {
    let spec = "kind = 'mission'\ntrials = 100\nrules.reinforcements = false\nenemies.heavy.count = 2\n\
                squad.men.tactics = ['single', 'burst']";
    let scratch = Scratch::with("hold.toml", spec);
    let finished = scratch.oddsmith(&["run", "hold.toml", "--formats", "md"]);
    assert_mentions(&finished.err, &["squad.men.tactics.2"]);
    let report = scratch.read("reports/hold/report.md").replace('\\', "");
    assert_mentions(
        &report,
        &["rules.damage.single", "rules.pressure_divisor", "rules.harm.wound", "enemies.heavy.hp"],
    );
    for idle in ["rules.damage.melee", "rules.wheels_penalty", "enemies.fast.hp"] {
        assert!(!report.contains(idle), "{idle} can't matter here");
    }
}
