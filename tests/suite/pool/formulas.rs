//! Stats and successes that are written as formulas.

use oddsmith::Options;

use super::case::{attack, case, duel};
use super::paper::hit;
use crate::support::{assert_mentions, error, run_with};

const DOUBLE_TENS: &str = "rules.successes = 'r = (dice)d10!; count(r >= 8) + count(r == 10)'";
const DUEL: &str = "kind = 'encounter'\nparty.a.preset = 'starting'\nfoes.b.preset = 'casual'\n";

#[test]
fn a_stat_is_worked_out_once_for_each_creature() {
    duel(1, "", "tactics = 'wait'", "hp = '2d8 + 2'").has("hp_left.foe", 11.0).gives(
        "hp_left.foe",
        18,
        1.0 / 64.0,
    );
    duel(1, "", "tactics = 'wait'", "hp = '3 + violence', violence = 'd4', merits = 'tough'")
        .has("hp_left.foe", 6.5);
    duel(1, "", "violence = 'elegance * 2', elegance = '1..2', modifier = 'd3'", "")
        .takes("foe", 5);
}

#[test]
fn released_forms_keep_their_meaning() {
    duel(1, "", "violence = '5d10', modifier = 'fit-for-task'", "hp = '99-101'").takes("foe", 6);
}

#[test]
fn other_d10s_for_an_affinity_get_a_warning() {
    let warnings = |line: &str| {
        format!(
            "{:?}",
            run_with(&format!("{DUEL}foes.b.{line}"), Options::new().trials(100)).0.warnings()
        )
    };
    assert_mentions(&warnings("violence = '2d10 + 1'"), &["these d10s are thrown"]);
    for line in ["violence = '2d10'", "violence = 'd100'", "hp = '2d10'"] {
        assert!(!warnings(line).contains("d10s"), "{line}");
    }
}

#[test]
fn stats_in_a_circle_are_refused() {
    let spec = format!("{DUEL}foes.b.hp = 'defense + 1'\nfoes.b.defense = 'hp'");
    assert_mentions(&error(&spec), &["in a circle", "hp → defense → hp"]);
}

#[test]
fn the_known_answer_with_tens_that_count_twice() {
    case(&format!(
        "kind = 'encounter'\n{DOUBLE_TENS}
         party.hero = {{ hp = 7, defense = 2, violence = 4, weapon = 'knife' }}
         foes.thug = {{ hp = 4, defense = 1, violence = 4, weapon = 'knife', count = 2 }}"
    ))
    .has("win", 0.3365689994);
}

#[test]
fn successes_replace_every_pool_but_a_chance_roll() {
    let coins = "rules.successes = '(dice)d2>=2'";
    case(&format!("kind = 'pool'\ndice = 4\n{coins}")).has("successes", 2.0).has("botch", 0.0);
    case(&format!("kind = 'pool'\ndice = 0\n{coins}")).has("success", 0.1).has("botch", 0.1);
    case(&format!("kind = 'pool'\ndice = 4\nhelpers = [2]\n{coins}")).has("successes", 2.5);
    case(&format!("kind = 'contest'\na.dice = 1\nb.dice = 2\n{coins}")).has("tie", 0.375);
    case("kind = 'pool'\ndice = 1\nrules.successes = 'd4 - 2'").has("successes", 0.75);
    attack(coins, "", "").has("damage", 3.0);
}

#[test]
fn a_weapon_has_its_own_successes() {
    let rules = "weapons.sure = { damage = 0, successes = 'dice' }";
    attack(rules, "weapon = 'sure'", "").has("damage", 6.0);
    attack(rules, "weapon = { one_of = ['sure', 'stick'] }", "").has("hit", (1.0 + hit(6)) / 2.0);
    attack(
        &format!("{rules}; rules.successes = '1'"),
        "weapon = { one_of = ['sure', 'stick'] }",
        "",
    )
    .has("damage", 3.5);
}

#[test]
fn successes_are_refused_beside_the_keys_that_they_replace() {
    for line in ["target = 7", "again = 9", "rote = true", "rules.again = 9"] {
        let spec = format!("kind = 'pool'\ndice = 4\n{line}\n{DOUBLE_TENS}");
        assert_mentions(&error(&spec), &["can't be used with `rules.successes`"]);
    }
}
