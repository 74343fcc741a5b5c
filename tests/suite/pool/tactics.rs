//! Priority lists, their conditions, and whom they attack.

use oddsmith::Options;

use super::case::{duel, of_kind};
use super::paper::{exactly, hit};
use crate::support::{assert_mentions, run_with};

#[test]
fn each_targeting_rule() {
    let others = "foes.weak = { preset = 'dummy', hp = 90, violence = 7 }; \
                  foes.strong = { preset = 'dummy', hp = 110 }";
    for (rule, [foe, weak, strong]) in [
        ("weakest", [0.0, 2.0, 0.0]),
        ("strongest", [0.0, 0.0, 2.0]),
        ("deadliest", [2.0, 0.0, 0.0]),
        ("random", [2.0 / 3.0; 3]),
    ] {
        duel(1, others, &format!("target = '{rule}'"), "weapon = 'sword'")
            .has("hp_left.foe", 100.0 - foe)
            .has("hp_left.weak", 90.0 - weak)
            .has("hp_left.strong", 110.0 - strong);
    }
}

#[test]
fn ties_go_to_the_earliest_in_the_turn_order() {
    let other = "foes.early = { preset = 'dummy', initiative = 10 }";
    for rule in ["weakest", "strongest", "deadliest"] {
        duel(1, other, &format!("target = '{rule}'"), "").takes("early", 6).takes("foe", 0);
    }
}

#[test]
fn strength_is_the_hp_that_is_left() {
    let other = "foes.early = { preset = 'dummy', initiative = 10 }";
    duel(2, other, "target = 'strongest'", "").takes("foe", 6.0 * hit(6));
    duel(2, other, "target = 'weakest'", "").takes("foe", 0);
}

#[test]
fn a_random_target_is_drawn_afresh_among_those_still_in() {
    let other = "foes.frail = { preset = 'victim' }";
    let second_is_at_foe = 0.5 + 0.25 * hit(6);
    duel(2, other, "target = 'random'", "").takes("foe", 6.0 * (0.5 + second_is_at_foe));
}

#[test]
fn an_aimed_ability_follows_the_target_rule_under_best_play_too() {
    let top = "foes.frail = { preset = 'victim' }; \
        abilities.jab = { on = 'fight-start', aims = 'foe', do = 'target.hp -= 2' }";
    let hero = "tactics = 'best', choices = ['wait'], abilities = 'jab'";
    duel(1, top, &format!("{hero}, target = 'random'"), "").has("hp_left.foe", 99.0);
    duel(1, top, &format!("{hero}, target = 'weakest'"), "").has("hp_left.foe", 100.0);
}

#[test]
fn only_targets_that_can_be_attacked_count() {
    let hidden = "distance = 10; foes.hidden = { preset = 'victim', cover = 'full' }";
    duel(1, hidden, "weapon = 'gun'", "").takes("foe", 6);
    let far = "distance = 20; foes.far = { preset = 'victim' }";
    duel(1, far, "", "speed = 10, initiative = 40, tactics = 'attack'").takes("foe", 6);
}

#[test]
fn each_name_in_a_condition() {
    let hero = "hp = 9, willpower = 2, spend = 'never', count = 2, cover = 'partial', \
                weapon = { base = 'gun', magazine = 12 }";
    let foe = "hp = 50, count = 3, defense = 4, weapon = 'unarmed'";
    let facts = "hp == 9, willpower == 2, round == 1, scene == 1, foes == 3, allies == 1, \
                 distance == 7, ammo == 12, aim == 0, armed, ranged, in_cover, not clinched, \
                 target.hp > 9, target.defense == 4, target.armour == 0, not target.armed, \
                 not target.prone, not target.dazed, hp < 9.5 and (round > 1 or foes != 2)";
    for fact in facts.split(", ") {
        let tactics = format!(
            "tactics = [{{ do = 'wait', when = 'not ({fact})' }}, \
             {{ do = 'medium-burst', when = '{fact}' }}]"
        );
        duel(1, "distance = 7", &format!("{hero}, {tactics}"), foe)
            .has("hp_left.foe", 50.0 - 14.0 / 9.0);
    }
}

#[test]
fn hp_is_seen_in_halves() {
    let hero = "tactics = [{ do = 'attack', when = 'hp == 99.5' }, 'wait']";
    let foe = "initiative = 40, weapon = 'unarmed', tactics = 'attack'";
    duel(1, "", hero, foe).takes("foe", 6.0 * exactly(6, 1));
}

#[test]
fn conditions_see_statuses() {
    for (action, status) in [("daze", "target.dazed"), ("clinch", "clinched")] {
        let hero = format!("tactics = [{{ do = 'attack', when = '{status}' }}, '{action}']");
        duel(2, "", &hero, "").takes("foe", 6.0 * hit(6));
    }
    let ally = "party.ally = { preset = 'hero', initiative = 40, tactics = 'trip' }";
    let hero = "tactics = [{ do = 'attack', when = 'target.prone' }, 'wait']";
    duel(1, ally, hero, "").takes("foe", 6.0 * hit(6));
}

#[test]
fn with_no_tactic_to_take_a_combatant_attacks() {
    duel(1, "", "tactics = [{ do = 'wait', when = 'round > 1' }, 'finish']", "").takes("foe", 6);
}

#[test]
fn a_tactic_that_never_fires_is_warned_of() {
    let spec = "kind = 'encounter'
        party.hero = { preset = 'starting', tactics = ['attack', 'dodge'] }
        foes.thug = { preset = 'casual', tactics = [{ do = 'trip', when = 'round == 1' }, 'attack'] }";
    let ran = run_with(spec, Options::new().trials(1000));
    assert_eq!(ran.0.warnings().len(), 1, "{:?}", ran.0.warnings());
    assert_mentions(&ran.0.warnings()[0], &["party.hero.tactics.2"]);
}

#[test]
fn best_play_picks_the_action_the_target_and_the_point() {
    // One blow decides, and nobody strikes back.
    let last_chance = "willpower = 1, tactics = 'best', choices = ['attack', 'all-out']";
    duel(1, "", last_chance, "hp = 1, defense = 4").has("win", hit(7));
    // The only way to win is to fell the killer first, since 70 dice all but never miss.
    of_kind(
        "encounter",
        "max_rounds = 2; \
         party.hero = { preset = 'hero', hp = 1, tactics = 'best', choices = 'attack' }; \
         foes.idle = { preset = 'victim', initiative = 10 }; \
         foes.killer = { preset = 'victim', violence = 70, tactics = 'attack' }",
    )
    .has("win", hit(6) * hit(6));
}
