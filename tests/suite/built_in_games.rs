//! The games `d20-party`, `rules-light`, `wargame` and `modifier-deck`, against outside answers.

use oddsmith::Options;

use crate::bundled::assert_gives;
use crate::support::{Scratch, assert_near, run_with};

/// The means are of 100,000 fights or more, in a program that shares nothing with oddsmith.
#[track_caller]
fn assert_simulated(spec: &str, means: &[(&str, f64)]) {
    let ran = run_with(spec, Options::new().trials(12_000));
    means.iter().for_each(|&(metric, mean)| assert_near(ran.metric(metric), mean));
}

#[test]
fn the_party_game_agrees_with_a_separate_simulation() {
    let spec = "include = 'd20-party'
        stats.rest_after = 1
        party.thief.preset = 'cutpurse'
        party.priest.preset = 'lamp-priest'
        party.priest.tactics = ['rouse', { do = 'chant', when = 'round == 1' },
            { do = 'cure', among = '4 * target.hp <= target.max_hp' }, 'attack']
        party.witch.preset = 'hedge-witch'
        foes.hound = { preset = 'ash-hound', count = 3 }
        foes.hag = { preset = 'mire-hag', scene = 2 }
        foes.giant = { preset = 'toll-giant', scene = 2 }";
    assert_simulated(
        spec,
        &[
            ("win", 0.2491),
            ("rounds", 9.5358),
            ("fell.witch", 0.9131),
            ("down.witch", 0.8056),
            ("dead.witch", 0.0181),
            ("hp_left.witch", 1.7523),
            ("damage_by.thief", 54.2108),
            ("damage_by.witch", 41.7388),
            ("damage_by.hag", 25.6641),
            ("damage_by.giant", 50.6857),
            ("used.witch.frost", 1.1073),
            ("used.witch.bind", 2.9683),
            ("used.priest.rouse", 1.2587),
            ("used.priest.cure", 1.2694),
            ("used.priest.chant", 1.9389),
        ],
    );
}

#[test]
fn a_hero_dies_of_three_failures_before_three_passes_or_a_twenty() {
    let keys = "include = 'd20-party' | max_rounds = 5 | foes.b = { hp = 1, tactics = 'wait' }
        abilities.ambushed = { on = 'fight-start', do = 'hp = 0' }
        party.a = { hero = 1, hp = 9, tactics = 'wait', abilities = 'ambushed' }
        party.c = { hero = 1, hp = 9, tactics = 'wait' }";
    let (fail, pass): (f64, f64) = (0.45, 0.5);
    assert_gives(keys, "dead.a", fail.powi(3) * (1.0 + 3.0 * pass + 6.0 * pass * pass));
}

#[test]
fn a_wound_may_end_a_chant() {
    let keys = "include = 'd20-party' | max_rounds = 2 | game.order = 'listed'
        party.a = { hp = 9, magic = 1, spells = ['chant'], tactics = ['chant', 'wait'] }
        foes.b = { hp = 1, damage = 1 }";
    // A blow comes to 0.5 against the chant, and 0.6 without. It hits, and then ends it, at 0.45.
    assert_gives(keys, "damage_by.b", 0.5 + 0.5 + 0.1 * 0.45 * 0.45);
}

#[test]
fn a_rest_gives_hp_and_one_spell_after_its_scene_alone() {
    let keys = "include = 'd20-party' | game.order = 'listed' | max_rounds = 1
        abilities.weary = { on = 'fight-start', when = 'scene == 1', do = 'hp = 1' }
        presets.caster = { hero = 1, hp = 99, magic = 1, spells = ['frost'] }
        party.a = { preset = 'caster', abilities = 'weary', tactics = ['frost', 'wait'] }
        foes = { b.hp = 1, c = { hp = 1, scene = 2, tactics = 'wait' } }";
    for (after, win, hp) in [(0, 0.0, 1.0), (1, 1.0, 1.0 + 13.5), (2, 0.0, 1.0)] {
        let keys = format!("{keys} | stats.rest_after = {after}");
        assert_gives(&keys, "win", win);
        assert_gives(&keys, "hp_left.a", hp);
    }
}

#[test]
fn the_light_game_agrees_with_a_separate_simulation() {
    let spec = "include = 'rules-light'
        party.sword.preset = 'sellsword'
        party.tinker = { preset = 'tinker', count = 2 }
        foes.wight = { preset = 'peat-wight', count = 2 }
        foes.beast = { preset = 'millstone-beast', scene = 2 }";
    assert_simulated(
        spec,
        &[
            ("win", 0.6392),
            ("rounds", 7.029),
            ("down.sword", 0.5012),
            ("dead.sword", 0.0421),
            ("hp_left.sword", 9.3361),
            ("damage_by.sword", 9.0495),
            ("damage_by.tinker", 5.0693),
            ("damage_by.beast", 10.626),
            ("used.tinker.attack", 10.7587),
            ("used.wight.attack", 3.0428),
        ],
    );
}

#[test]
fn only_the_best_of_a_sides_dice_spills_into_strength() {
    let (pair, victim) =
        ("{ hp = 9, count = 2 }", "{ hp = 20, guard = 2, armour = 1, tactics = 'wait' }");
    // The better of two d6 is 4, 5 and 6 in 7, 9 and 11 throws of 36.
    let spilt = (7.0 + 2.0 * 9.0 + 3.0 * 11.0) / 36.0;
    for (one, other) in [("party", "foes"), ("foes", "party")] {
        let keys = format!(
            "include = 'rules-light' | max_rounds = 1 | {one}.a = {pair} | {other}.b = {victim}"
        );
        assert_gives(&keys, "damage_by.a", spilt);
        assert_gives(&keys, "down.b", spilt / 20.0);
        assert_gives(&keys, "dead.b", 0.0);
    }
}

#[test]
fn the_wargame_agrees_with_a_separate_simulation() {
    let spec = "include = 'wargame'
        party = { line.preset = 'fusiliers', gun.preset = 'organ-gun', jaegers.preset = 'marsh-jaegers' }
        foes = { levy = { preset = 'levy', count = 2 }, horse.preset = 'iron-lancers' }";
    assert_simulated(
        spec,
        &[
            ("win", 0.9296),
            ("rounds", 3.5183),
            ("dead.line", 0.0728),
            ("hp_left.line", 6.7308),
            ("damage_by.line", 7.5101),
            ("damage_by.gun", 6.7488),
            ("damage_by.jaegers", 8.372),
            ("damage_by.levy", 4.5035),
            ("damage_by.horse", 3.0552),
            ("used.horse.attack", 1.0951),
        ],
    );
}

#[test]
fn a_unit_that_is_wiped_out_still_fires_and_one_with_losses_may_rout() {
    let duel = "include = 'wargame' | max_rounds = 1 | foes.b.hp = 1";
    let even = format!("{duel} | party.a.hp = 1");
    for (metric, truth) in [("win", 0.25), ("both_down", 0.25), ("dead.a", 0.5), ("dead.b", 0.5)] {
        assert_gives(&even, metric, truth);
    }
    // It is hit at 1/2, fails its save at 2/3, and routs on a 4 or more.
    let shaky = format!("{duel} | party.a = {{ hp = 3, save = 5, nerve = 4, opens = 2 }}");
    assert_gives(&shaky, "fled", 0.5 * 2.0 / 3.0 * 0.5);
}

#[test]
fn the_deck_game_agrees_with_a_separate_simulation() {
    let spec = "include = 'modifier-deck'
        party = { dancer.preset = 'knife-dancer', champion.preset = 'pit-champion' }
        foes = { mite = { preset = 'cellar-mite', count = 2 }, golem.preset = 'bell-golem' }";
    assert_simulated(
        spec,
        &[
            ("win", 0.5818),
            ("rounds", 7.1714),
            ("dead.dancer", 0.5435),
            ("hp_left.champion", 1.9471),
            ("damage_by.dancer", 12.7723),
            ("damage_by.champion", 12.869),
            ("damage_by.mite", 2.2649),
            ("damage_by.golem", 17.3079),
            ("used.champion.whirl", 0.3631),
            ("used.champion.attack", 7.1931),
        ],
    );
}

#[test]
fn a_card_stays_out_until_a_fumble_or_a_double() {
    let keys = "include = 'modifier-deck' | max_rounds = 2 | party.a.hp = 1
        foes.b = { hp = 9, shield = 1, tactics = 'wait' }";
    // The twelve cards deal 14 in all, and the ten that don't shuffle the deck deal 11.
    let first = 14.0 / 12.0;
    let second = (2.0 * first + (10.0 * 14.0 - 11.0) / 11.0) / 12.0;
    assert_gives(keys, "damage_by.a", first + second);
}

#[test]
fn every_preset_runs_without_a_warning() {
    for game in ["d20-party", "rules-light", "wargame", "modifier-deck"] {
        let scratch = Scratch::new();
        let file = scratch.succeed(&["presets", game]);
        let presets = file.lines().filter_map(|it| it.strip_prefix("[presets.")?.strip_suffix(']'));
        let presets: Vec<_> = presets.collect();
        assert!(presets.len() >= 5, "{presets:?}");
        for (a, b) in presets.iter().zip(presets.iter().rev()).take(presets.len().div_ceil(2)) {
            let groups = format!("party.a.preset = '{a}'\nfoes.b.preset = '{b}'");
            scratch.write("x.toml", format!("include = '{game}'\ntrials = 500\n{groups}"));
            let finished = scratch.oddsmith(&["run", "x.toml", "--formats", "csv"]);
            assert!(finished.status == 0 && !finished.err.contains("warning"), "{}", finished.err);
        }
    }
}
