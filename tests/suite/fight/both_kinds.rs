//! What a `fight` and an `encounter` have from their one loop: the order of events, further
//! attacks and scenes.

use super::{assert_gives, solve};
use crate::support::{assert_mentions, error};

/// In each kind, a plain attack costs 1 HP, and the order goes by a d10 plus `initiative`. Each
/// comes with its key for a new order in each round.
const KINDS: [(&str, &str); 2] = [
    (
        "kind = 'fight' | game.order = 'd10 + initiative' | stats.initiative = 0
        actions.attack.do = 'target.hp -= 1' | presets.plain.hp = 1",
        "game.reorder = true",
    ),
    (
        "kind = 'encounter' | rules.successes = '1' | weapons.stick.damage = 0
        presets.plain = { hp = 1, defense = 0, violence = 1, weapon = 'stick' }",
        "rules.initiative = 'each-round'",
    ),
];

/// `ANEW` stands for a new order in each round, and `PLAIN` for the preset.
fn specs(keys: &str) -> [String; 2] {
    KINDS.map(|(kind, anew)| {
        let keys = keys.replace("ANEW", anew).replace("PLAIN", "preset = 'plain'");
        format!("{kind} | {keys}").replace(" | ", "\n")
    })
}

#[track_caller]
fn both(keys: &str, truths: &[(&str, f64)]) {
    for spec in specs(keys) {
        assert_gives(&spec, 1e-9, truths);
    }
}

#[test]
fn a_further_attack_is_a_plain_one_if_its_tactic_is_no_longer_possible() {
    let keys = "max_rounds = 1 | foes.ox = { PLAIN, hp = 20, tactics = 'wait' }
        actions.smash = { uses = 1, do = 'target.hp -= 5' } | actions.bite.do = 'target.hp -= 2'";
    let hero = |tactics| format!("{keys} | party.hero = {{ PLAIN, attacks = 3, {tactics} }}");
    let truths = [("hp_left.ox", 13.0), ("used.hero.smash", 1.0), ("used.hero.attack", 2.0)];
    both(&hero("tactics = ['smash', 'bite']"), &truths);
    for spec in specs(&hero("tactics = 'best', choices = 'smash'")) {
        assert_eq!(solve(&spec).value("hp_left.ox"), 13.0, "{spec}");
    }
}

/// The sweep stops at the first rat in the order, which has bitten already unless the hero is the
/// first of all four.
#[test]
fn an_area_action_takes_a_groups_members_in_turn_order() {
    let keys = "max_rounds = 1 | tracks.spent.most = 1 | foes.rat = { PLAIN, count = 3 }
        actions.sweep = { aims = 'foes', do = ['if spent == 0: target.hp = 0', 'spent = 1'] }
        party.hero = { PLAIN, hp = 3, tactics = 'sweep' }";
    both(keys, &[("loss", 0.75)]);
    both(&format!("{keys} | ANEW"), &[("loss", 0.75)]);
}

/// Each rat takes a number on its turn, and bites as the round ends unless it is called in order.
#[test]
fn an_event_of_the_round_takes_a_groups_members_in_turn_order() {
    let keys = "max_rounds = 1 | ANEW | tracks = { number.most = 9, given.most = 9, called.most = 9 }
        abilities.queue = { on = 'turn-start', aims = 'foe', do = ['number = target.given', 'target.given += 1'] }
        abilities.answer = { on = 'round-end', aims = 'foe', do = ['if number != target.called: target.hp -= 1', 'target.called += 1'] }
        foes.rat = { PLAIN, count = 3, tactics = 'wait', abilities = ['queue', 'answer'] }
        party.hero = { PLAIN, hp = 9, tactics = 'wait' }";
    both(keys, &[("hp_left.hero", 9.0)]);
}

#[test]
fn tracks_reset_in_the_first_round_too_after_the_fight_starts() {
    let keys = "max_rounds = 1 | tracks.burn = { most = 4, resets = 'round' }
        abilities.ignite = { on = 'fight-start', do = 'burn = 4' }
        abilities.blaze = { on = 'turn-end', do = 'hp -= burn' }
        party.hero = { PLAIN, hp = 6, tactics = 'wait', abilities = ['ignite', 'blaze'] }
        foes.ox = { PLAIN, tactics = 'wait' }";
    both(keys, &[("hp_left.hero", 6.0)]);
}

#[test]
fn the_order_goes_by_what_the_opening_events_have_changed() {
    for event in ["fight-start", "round-start"] {
        let keys = format!(
            "tracks.rush.most = 20 | abilities.swift.change.initiative = 'rush'
            abilities.spur = {{ on = '{event}', do = 'rush = 20' }}
            party.hero = {{ PLAIN, abilities = ['spur', 'swift'] }} | foes.rat = {{ PLAIN }}"
        );
        both(&keys, &[("win", 1.0)]);
        both(&format!("{keys} | ANEW"), &[("win", 1.0)]);
    }
}

/// The hero is swift in round 1 alone, and it takes two blows to fell either of them.
#[test]
fn an_order_that_holds_is_rolled_again_only_in_the_first_round() {
    let keys = "tracks.rush.most = 20 | abilities.swift.change.initiative = 'rush'
        abilities.spur = { on = 'round-start', do = 'rush = if round == 1 then 20 else 0' }
        party.hero = { PLAIN, hp = 2, abilities = ['spur', 'swift'] } | foes.rat = { PLAIN, hp = 2 }";
    both(keys, &[("win", 1.0)]);
    both(&format!("{keys} | ANEW"), &[("win", 0.5)]);
}

/// A tie between targets goes to the earliest in the order.
#[test]
fn an_order_for_each_round_is_first_rolled_before_the_fight_starts() {
    let keys = "max_rounds = 1 | ANEW | abilities.dart = { on = 'fight-start', aims = 'foe', do = 'target.hp -= 1' }
        party.hero = { PLAIN, tactics = 'wait', abilities = 'dart' }
        foes.ox = { PLAIN, tactics = 'wait' } | foes.hare = { PLAIN, tactics = 'wait', initiative = 20 }";
    both(keys, &[("down.hare", 1.0), ("down.ox", 0.0)]);
}

/// Whoever goes first fells the other or wounds the hero, who can stand one wound.
#[test]
fn each_scene_has_a_new_order_and_wounds_stay() {
    let keys =
        "party.hero = { PLAIN, hp = 2 } | foes.rat = { PLAIN } | foes.bat = { PLAIN, scene = 2 }";
    both(keys, &[("win", 0.75), ("scenes_won", 1.75), ("rounds", 2.0), ("hp_left.hero", 1.0)]);
}

#[test]
fn a_scene_brings_back_the_fled_and_their_uses_but_not_the_fallen() {
    let keys = "actions.smash = { uses = 1, do = 'target.hp -= 5' }
        abilities.cry = { on = 'fight-start', aims = 'foe', do = 'target.hp -= scene' }
        party.hero = { PLAIN, hp = 9, initiative = 40, tactics = 'smash', abilities = 'cry' }
        party.page = { PLAIN, tactics = 'wait' }
        foes.ox = { PLAIN, hp = 7, initiative = 20 } | foes.bull = { PLAIN, hp = 7, scene = 2 }";
    both(keys, &[("rounds", 3.0), ("used.hero.smash", 2.0), ("down.page", 1.0), ("win", 1.0)]);
    let [keys, _] = specs(
        "party.hero = { PLAIN, initiative = 20, tactics = { do = 'wait', when = 'scene == 2' } }
        party.scout = { PLAIN, initiative = 40, tactics = { do = 'flee', when = 'scene == 1' } }
        foes.rat = { PLAIN } | foes.bat = { PLAIN, scene = 2 }",
    );
    assert_gives(&keys, 1e-9, &[("win", 1.0), ("used.scout.flee", 1.0), ("damage_by.scout", 1.0)]);
}

#[test]
fn scenes_have_no_gaps_and_the_party_is_in_them_all() {
    for spec in specs("party.hero = { PLAIN, scene = 2 } | foes.rat = { PLAIN, scene = 2 }") {
        assert_mentions(&error(&spec), &["the party is in every scene", "but none in scene 1"]);
    }
}

#[test]
fn a_fights_own_name_beats_scene() {
    let fight = |keys: &str| {
        let keys = keys.replace(" | ", "\n");
        format!("kind = 'fight'\nmax_rounds = 1\nparty.hero.hp = 9\nfoes.rat.hp = 9\n{keys}")
    };
    for keys in [
        "stats.scene = 0 | party.hero.scene = 4 | foes.rat.scene = 3 | actions.jab.do = 'target.hp -= scene'",
        "tracks.scene = { most = 9, start = 4 } | actions.jab.do = 'target.hp -= scene'",
        "actions.jab.do = ['let scene = 4', 'target.hp -= scene'] | results.scenes_won = 'rounds'",
    ] {
        assert_gives(&fight(keys), 1e-9, &[("hp_left.rat", 5.0)]);
    }
}

/// The chain takes 6, 4, 2 and 0 HP from goblins who have 5, and so fells one of three or of four.
#[test]
fn each_member_of_a_drawn_group_is_measured() {
    let keys = "max_rounds = 1 | tracks.power = { most = 6, start = 6 }
        actions.chain = { aims = 'foes', do = ['target.hp -= power', 'power -= 2'] }
        party.mage = { PLAIN, tactics = 'chain' }
        foes.goblin = { PLAIN, hp = 5, count = '3..4', tactics = 'wait' }";
    let (down, left) = ((1.0 / 3.0 + 1.0 / 4.0) / 2.0, (4.0 / 3.0 + 9.0 / 4.0) / 2.0);
    both(keys, &[("down.goblin", down), ("dead.goblin", down), ("hp_left.goblin", left)]);
}

#[test]
fn an_ability_picks_among_those_that_fit_its_condition() {
    let keys = |when: &str| {
        format!(
            "max_rounds = 1 | tracks.poison.most = 1 | foes.rat = {{ PLAIN, tactics = 'wait' }}
            abilities.sick = {{ on = 'fight-start', do = 'poison = 1' }}
            abilities.purge = {{ on = 'turn-start', aims = 'ally', when = '{when}', do = 'target.hp -= 1' }}
            party.priest = {{ PLAIN, hp = 5, tactics = 'wait', abilities = 'purge' }}
            party.knight = {{ PLAIN, hp = 9, tactics = 'wait', abilities = 'sick' }}"
        )
    };
    let left = |knight, priest| [("hp_left.knight", knight), ("hp_left.priest", priest)];
    both(&keys("target.poison == 1"), &left(8.0, 5.0));
    both(&keys("(d2 == 1 and target.poison == 1) and hp > 0"), &left(8.5, 5.0));
    both(&keys("target.poison == 1 or d2 == 1"), &left(9.0, 4.5));
    both(&keys("10 * target.poison / target.max_hp"), &left(8.0, 5.0));
    both(&keys("target.hp > 9"), &left(9.0, 5.0));
}

#[test]
fn a_rolled_stat_in_an_abilitys_condition_is_tested_after_the_pick() {
    let spec = "kind = 'fight'\nmax_rounds = 1\nstats.luck = { roll = 'd2' }
        actions.attack.do = 'target.hp -= 0'\nparty.hero = { hp = 1, abilities = 'hex' }
        abilities.hex = { on = 'turn-start', aims = 'foe', when = 'luck == 1 and target.hp > 2', do = 'target.hp -= 1' }
        foes = { rat.hp = 2, ox.hp = 9 }";
    assert_gives(spec, 1e-9, &[("hp_left.ox", 8.5), ("hp_left.rat", 2.0)]);
}
