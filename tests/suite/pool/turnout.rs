//! Who turns up and when, several attacks, a tactic's own target, and a new order in each round.

use oddsmith::Options;

use super::case::{Case, case, duel};
use super::paper::hit;
use crate::support::{assert_mentions, error, run_with};

/// The hero of the known answers against its thugs. Keys in `top` are parted by `;`.
#[track_caller]
pub fn brawl(top: &str) -> Case {
    case(&format!(
        "kind = 'encounter'
         max_rounds = 200
         party.hero = {{ hp = 7, defense = 2, violence = 4, weapon = 'knife' }}
         presets.thug = {{ hp = 4, defense = 1, violence = 4, weapon = 'knife' }}
         {}",
        top.replace("; ", "\n")
    ))
}

const ONE: f64 = 0.9172337257;
const TWO: f64 = 0.3412129500;

#[test]
fn known_answers() {
    for (top, win) in [
        ("foes.a.preset = 'thug'", ONE),
        ("foes.a = { preset = 'thug', count = 2 }", TWO),
        ("foes.a = { preset = 'thug', attacks = 2 }", 0.6521362496),
        ("foes.a.preset = 'thug'; foes.b = { preset = 'thug', arrives = 3 }", 0.5502313696),
        ("foes.a = { preset = 'thug', count = 2 }; rules.initiative = 'each-round'", 0.3378606689),
    ] {
        brawl(top).has("win", win);
    }
}

#[test]
fn a_drawn_count_mixes_the_fixed_ones() {
    for count in ["'1d2'", "'1..2'", "{ one_of = [1, 2] }"] {
        brawl(&format!("foes.a = {{ preset = 'thug', count = {count} }}"))
            .has("win", (ONE + TWO) / 2.0);
    }
    brawl("foes.a.preset = 'thug'; foes.b = { preset = 'thug', count = '1d2-1' }")
        .has("win", (ONE + TWO) / 2.0);
}

#[test]
fn those_whom_a_count_leaves_out_are_not_down() {
    duel(1, "", "", "hp = 1, count = '1d2'")
        .has("foes_down", hit(6))
        .has("down.foe", 0.75 * hit(6))
        .has("dead.foe", 0.75 * hit(6));
}

#[test]
fn a_side_that_may_be_empty_is_refused() {
    let spec = "kind = 'encounter'\nparty.a.preset = 'casual'\n\
                foes.b = { preset = 'casual', count = '0..2' }";
    assert_mentions(&error(spec), &["there may be nobody in `foes`"]);
}

#[test]
fn nobody_acts_or_is_attacked_before_it_arrives() {
    duel(4, "", "", "arrives = 3, tactics = 'attack'").takes("foe", 12).takes("hero", 12);
    duel(4, "", "arrives = 2", "arrives = 4").takes("foe", 6).has("unfinished", 1.0);
}

#[test]
fn a_latecomer_frightens_as_it_arrives() {
    duel(3, "", "intelligence = 1", "arrives = 2, fear = 'frightening'").takes("foe", 6.0 * 1.3);
}

#[test]
fn each_attack_has_its_own_target_and_only_one_has_willpower() {
    duel(1, "", "attacks = 3, willpower = 3", "").takes("foe", 21);
    duel(1, "", "attacks = 2, tactics = 'all-out'", "").takes("foe", 16);
    duel(1, "foes.frail.preset = 'victim'", "attacks = 2", "").takes("foe", 6.0 * hit(6));
}

#[test]
fn best_play_uses_every_attack() {
    duel(1, "", "attacks = 2, tactics = 'best', choices = ['attack', 'all-out']", "hp = 1")
        .has("win", 1.0 - (1.0 - hit(8)).powi(2));
}

#[test]
fn three_wolves_make_three_trips_only_with_among() {
    let trips = |key: &str, expected: f64| {
        let wolves = format!(
            "count = 3, violence = 90, tactics = [{{ do = 'trip', {key} = 'not target.prone' }}, 'wait']"
        );
        duel(1, "", &wolves, "count = 3").has("used.hero.trip", expected);
    };
    trips("among", 3.0);
    trips("when", 1.0);
}

#[test]
fn a_tactic_has_its_own_target() {
    let others = "foes.weak = { preset = 'dummy', hp = 90 }";
    for target in ["foe", "strongest"] {
        duel(1, others, &format!("tactics = {{ do = 'attack', target = '{target}' }}"), "")
            .takes("foe", 6);
    }
    let gone = "foes.gone = { preset = 'dummy', count = 0 }";
    duel(1, gone, "tactics = [{ do = 'all-out', target = 'gone' }, 'evasive']", "").takes("foe", 4);
}

#[test]
fn a_target_rule_beats_a_group_of_its_name() {
    let spec = "kind = 'encounter'\nfoes.random.preset = 'casual'\n\
                party.a = { preset = 'starting', tactics = { do = 'attack', target = 'random' } }";
    let warnings = run_with(spec, Options::new().trials(100)).0.warnings().concat();
    assert_mentions(&warnings, &["`random` is read as the target rule"]);
}
