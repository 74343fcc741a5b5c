//! Actions against the enemy. A rifleman hits infantry on 14 faces, 3 of them confidently,
//! and with his strength on 13 faces, 2 of them confidently.

use super::drill::{Drill, drill};

fn against_infantry(action: &str) -> Drill {
    drill(&format!("squad.man.tactics = '{action}'; enemies.infantry.count = 9"))
}

const SURE_HIT: &str = "rules.confident = 200; enemies.infantry.difficulty = 0";

#[test]
fn a_single_shot_hits_one_enemy_and_doubles_when_confident() {
    let single = against_infantry("single");
    single.gives("kills", 0.7).gives("ammo_left", 179.0);
    single.with("enemies.infantry.hp = 1").gives("kills", 0.7);
    single.with("enemies.infantry.hp = 20").gives("kills", 0.15);
    single.with("enemies.infantry.hp = 21").gives("kills", 0.0);
    single.with("squad.man.sights = 2; squad.man.braced = true").gives("kills", 0.85);
}

#[test]
fn damage_stays_on_the_front_enemy_and_dies_with_it() {
    let single = against_infantry("single").with(SURE_HIT).with("enemies.infantry.hp = 25");
    for (turns, kills) in [(2, 0.0), (3, 1.0), (5, 1.0), (6, 2.0)] {
        single.with(&format!("turns = {turns}")).gives("kills", kills);
    }
}

#[test]
fn damage_can_be_dice_in_either_alphabet() {
    for dice in ["2d6+1", "2к6+1"] {
        let single = against_infantry("single").with(SURE_HIT);
        single.with(&format!("rules.damage.single = '{dice}'")).gives("kills", 10.0 / 36.0);
    }
}

#[test]
fn a_shot_needs_an_enemy_a_weapon_and_ammunition() {
    let single = against_infantry("single").with(SURE_HIT).with("turns = 5");
    single.with("squad.man.ammo = 3").gives("kills", 3.0).gives("ammo_left", 0.0);
    single.with("enemies.infantry.count = 2").gives("ammo_left", 178.0);
    single.with("squad.man.weapon = 'none'").gives("kills", 0.0);
    let both = single.with("squad.man.tactics = ['burst', 'single']; squad.man.ammo = 12");
    both.with("squad.man.weapon = 'rifle'").gives("kills", 3.0).gives("ammo_left", 0.0);
}

#[test]
fn a_burst_runs_along_one_kind_and_overheats_an_ak() {
    let burst = against_infantry("burst");
    burst.gives("kills", 0.55 + 0.15 * 3.0).gives("ammo_left", 170.0).ends_with_threat(&[(1, 1.0)]);
    burst.with("squad.man.weapon = 'rifle'").ends_with_threat(&[(0, 1.0)]);
    burst.with("enemies.infantry.count = 1; enemies.flying.count = 5").gives("kills", 0.7);
    burst.with(SURE_HIT).with("turns = 2").gives("kills", 3.0);
}

#[test]
fn suppression_lowers_everyones_threat_and_kills_nobody() {
    let suppress =
        against_infantry("suppress").with("squad.mate.threat = 9; squad.mate.tactics = 'wait'");
    suppress.ends_with_threat(&[(9, 0.3), (8, 0.55), (6, 0.15)]);
    suppress.gives("kills", 0.0).gives("ammo_left", 350.0);
}

#[test]
fn a_confident_snipe_deals_four_times_its_damage() {
    let snipe = against_infantry("snipe");
    snipe.gives("ammo_left", 179.0);
    for (hp, kills) in [(1, 0.7), (15, 0.7), (16, 0.15), (60, 0.15), (61, 0.0)] {
        snipe.with(&format!("enemies.infantry.hp = {hp}")).gives("kills", kills);
    }
}

#[test]
fn the_vehicles_guns_have_no_bonus_and_one_gunner_each() {
    for (gun, kills) in [("apc-762", 0.6 * 2.0), ("apc-145", 0.6 * 4.0)] {
        let manned = against_infantry(gun).with("shelter = 'vehicle'; squad.man.count = 2");
        manned.gives("kills", kills).gives("ammo_left", 360.0).ends_with_threat(&[(0, 1.0)]);
        manned.with("vehicle.ammo = 19; turns = 3").gives("kills", kills);
        manned.with("shelter = 'building'; vehicle = true").gives("kills", 0.0);
    }
}

#[test]
fn a_grenade_runs_along_all_kinds_and_is_used_up() {
    let grenade = against_infantry("grenade").with("squad.man.grenades = 1; turns = 2");
    let mixed = grenade.with("enemies.infantry.count = 1; enemies.flying.count = 9");
    mixed.gives("kills", 0.55 * 2.0 + 0.1 * 4.0);
    grenade.with("squad.man.grenades = 0").gives("kills", 0.0);
    let sure = grenade.with(SURE_HIT).with("enemies.infantry.count = 1; enemies.heavy.count = 1");
    sure.always_sees("enemies == 1 and target.hp == 30");
}

#[test]
fn melee_needs_no_weapon_and_doubles_when_confident() {
    let melee = against_infantry("melee").with("squad.man.weapon = 'none'");
    for (hp, kills) in [(1, 0.65), (5, 0.65), (10, 0.1), (11, 0.0)] {
        melee.with(&format!("enemies.infantry.hp = {hp}")).gives("kills", kills);
    }
}

#[test]
fn only_a_melee_target_can_be_scared() {
    let scare = against_infantry("scare").with("squad.man.threat = 5; enemies.heavy.count = 1");
    scare.ends_with_threat(&[(5, 1.0)]);
    let at_heavy = scare.with("squad.man.target = 'heavy'");
    at_heavy.ends_with_threat(&[(5, 0.2), (4, 0.7), (2, 0.1)]).gives("ammo_left", 180.0);
}

#[test]
fn support_needs_a_level_and_spreads_like_a_grenade() {
    let call = against_infantry("call-support").with("squad.man.radio = true; turns = 3");
    call.gives("kills", 0.0);
    call.with("support = 2; enemies.infantry.count = 3; enemies.flying.count = 9")
        .gives("kills", 8.0);
}

#[test]
fn self_destruction_sets_off_every_grenade() {
    let martyr = against_infantry("self-destruct").with("squad.mate.tactics = 'wait'");
    martyr.gives("dead.man", 1.0).gives("kills", 0.0).ends_with_threat(&[(0, 1.0)]);
    martyr.with("squad.man.grenades = 3").gives("kills", 6.0).ends_with_threat(&[(2, 1.0)]);
}

#[test]
fn waiting_does_nothing_even_with_caution() {
    let wait = against_infantry("wait").with("squad.man.threat = 4; squad.man.caution = 3");
    let before_a_shot = wait.with("squad.man.tactics = ['wait', 'single']");
    before_a_shot.gives("ammo_left", 180.0).ends_with_threat(&[(4, 1.0)]);
}

#[test]
fn targets_go_by_full_hp_and_then_by_the_table() {
    let all = "enemies.fast.count = 1; enemies.infantry.count = 1; enemies.flying.count = 1; enemies.heavy.count = 1";
    let sure = drill(all).with("squad.man.accuracy = 50; rules.damage.single = 500; turns = 2");
    sure.always_sees("enemies == 2 and enemies.flying == 1 and enemies.heavy == 1");
    let strongest = sure.with("squad.man.target = 'strongest'");
    strongest.always_sees("enemies == 2 and enemies.flying == 1 and enemies.fast == 1");
    let named = sure.with("squad.man.target = 'flying'");
    named.always_sees("enemies == 2 and enemies.infantry == 1 and enemies.heavy == 1");
}

#[test]
fn each_kind_has_its_own_difficulty_hp_and_pressure() {
    let kinds = [
        ("infantry", 10, 8, 1),
        ("fast", 5, 12, 2),
        ("flying", 10, 14, 2),
        ("heavy", 40, 5, 4),
        ("uberdemon", 200, 3, 10),
    ];
    for (kind, hp, difficulty, pressure) in kinds {
        let copy = drill(&format!("enemies.copy = {{ preset = '{kind}', count = 1 }}"));
        copy.with("rules.damage.single = 200").gives("kills", f64::from(22 - difficulty) / 20.0);
        let spec = format!(
            "kind = 'mission'\ntrials = 10\nturns = 1\nrules.events.'1..20' = {{}}\nenemies.{kind}.count = 1\n\
             squad.scout.tactics = [{{ do = 'self-destruct', when = 'target.hp == {hp} and pressure == {pressure}' }}]"
        );
        assert_eq!(crate::support::run(&spec).value("dead"), 1.0, "{kind}");
    }
}

#[test]
fn risk_and_caution_shift_the_difficulty_and_threat() {
    let single = against_infantry("single");
    single.with("squad.man.risk = 3").gives("kills", 0.85).ends_with_threat(&[(3, 1.0)]);
    let careful = single.with("squad.man.threat = 2; squad.man.risk = 3");
    let careful = careful.with("squad.man.tactics = [{ do = 'single', caution = 4 }]");
    careful.gives("kills", 0.5).ends_with_threat(&[(0, 1.0)]);
    // Risk comes first, so results from 9 to 12 are fumbles.
    single.with("squad.man.threat = 8; squad.man.risk = 5").gives("kills", 0.5);
}
