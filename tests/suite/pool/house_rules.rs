//! The switches and numbers under `[rules]`, and a spec's own presets and weapons.

use oddsmith::{Engine, Options};

use super::case::{attack, duel, of_kind};
use super::paper::{at_least, hit};
use crate::support::{Scratch, assert_mentions, run_with};

#[test]
fn defense_can_count_against_a_shot_in_contact() {
    let (gun, target) = ("weapon = 'gun'", "defense = 2");
    attack("rules.defense_point_blank = true", gun, target).rolls(4);
    attack("rules.defense_point_blank = true; distance = 1", gun, target).rolls(6);
}

#[test]
fn weapon_damage_can_add_dice() {
    attack("rules.weapon_damage = 'dice'", "weapon = 'sword'", "defense = 1").rolls(7);
}

#[test]
fn armour_can_soften_lethal_damage() {
    let (softens, knife) = ("rules.armour_softens = true", "weapon = 'knife'");
    attack(softens, knife, "armour = 1").has("damage", 1.0);
    attack(softens, knife, "").has("damage", 2.0 + hit(6));
    duel(1, softens, knife, "hp = 1, armour = 1").has("win", at_least(6, 2)).has("dead.foe", 0.0);
}

#[test]
fn target_and_again_apply_in_fights() {
    attack("rules.target = 7", "", "").has("damage", 6.0 * 0.4 / 0.9);
    attack("rules.again = 8", "", "").has("damage", 6.0 * 0.3 / 0.7);
    attack("rules.again = 'none'", "", "").has("damage", 6.0 * 0.3);
    attack("rules.target = 5; rules.again = 'none'", "", "defense = 6").has("damage", 1.0 / 9.0);
    duel(1, "rules.target = 6", "tactics = 'flee'", "").has("fled", 0.75);
}

#[test]
fn the_books_numbers_can_be_changed() {
    attack("rules.damage.common = 4", "weapon = 'knife'", "").has("damage", 2.0 + 4.0 * hit(6));
    attack("rules.all_out_dice = 5; action = 'all-out'", "", "").rolls(11);
    attack("rules.dodge_factor = 3", "", "defense = 1, stance = 'dodge'").rolls(3);
    attack("rules.superficial_half_hp = 2", "weapon = 'unarmed'", "").rolls(6);
    attack("rules.cover_dice = -1; distance = 5", "weapon = 'gun'", "cover = 'partial'").rolls(5);
    attack("rules.medium_range_factor = 3; distance = 30", "weapon = 'gun'", "").rolls(4);
}

#[test]
fn each_built_in_preset() {
    // The mean HP, and the mean of Violence less Defense against its own like.
    for (preset, hp, violence, defense) in [
        ("starting", 6.0, 5.0 + 3.0, 2.0),
        ("casual", 2.5, 1.5, 0.5),
        ("casual-low", 2.0, 1.0, 0.0),
        ("casual-high", 3.0, 2.0, 1.0),
        ("dangerous", 4.0, 3.5, 1.5),
        ("dangerous-low", 3.0, 3.0, 1.0),
        ("dangerous-high", 5.0, 4.0, 2.0),
        ("professional", 8.0, 6.0 + 3.0, 3.0),
        ("professional-low", 6.0, 4.0 + 3.0, 2.0),
        ("professional-high", 10.0, 8.0 + 3.0, 4.0),
    ] {
        let group = format!("{{ preset = '{preset}' }}");
        let fight = format!("max_rounds = 1; party.own = {group}; foes.foe.preset = 'dummy'");
        of_kind("encounter", &fight).has("hp_left.own", hp).takes("foe", violence / 2.0);
        of_kind("attack", &format!("attacker.preset = 'fighter'; target = {group}"))
            .rolls(6.0 - defense);
    }
}

#[test]
fn one_number_of_a_built_in_can_be_swept() {
    let spec = "kind = 'attack'
        distance = 30
        attacker = { preset = 'starting', weapon = 'pistol', spend = 'never' }
        target.preset = 'dangerous-low'
        [sweep]
        weapons.pistol.range = [25, 30]
        presets.starting.violence = [4, 6]";
    let ran = run_with(spec, Options::new().engine(Engine::Exact));
    for (range, violence, dice) in [("25", "4", 2), ("30", "4", 4), ("30", "6", 6)] {
        let place = [("weapons.pistol.range", range), ("presets.starting.violence", violence)];
        assert!((ran.metric_at(&place, "hit").value - hit(dice)).abs() < 1e-9);
    }
}

#[test]
fn a_change_to_a_tier_reaches_its_ends() {
    let keys = "presets.dangerous.weapon = 'stick'; attacker.preset = 'dangerous-low'";
    of_kind("attack", &format!("{keys}; target.preset = 'dummy'")).rolls(3);
}

#[test]
fn presets_lists_each_source() {
    let listing = Scratch::new().succeed(&["presets"]);
    assert_mentions(
        &listing,
        &["assumed: hp = 6, defense = 2, willpower = 3", "range = 25", "rock"],
    );
}
