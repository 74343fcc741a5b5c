//! The end of a turn: threat gained, trouble, and both tables of harm.

use super::drill::{Drill, HARMED, REAL_DANGER, drill};

#[test]
fn pressure_is_shared_among_those_who_stand_and_rounds_up() {
    let squad =
        drill("squad.man.count = 2; squad.man.tactics = 'wait'; enemies.infantry.pressure = 1");
    for (count, threat) in [(0, 0), (1, 1), (6, 1), (7, 2), (1000, 167)] {
        squad.with(&format!("enemies.infantry.count = {count}")).ends_with_threat(&[(threat, 1.0)]);
    }
    let fewer = squad.with("enemies.infantry.count = 7; squad.martyr.tactics = 'self-destruct'");
    fewer.ends_with_threat(&[(2, 1.0)]);
}

#[test]
fn trouble_comes_above_the_danger_and_is_severe_below_threat() {
    // Threat 10 is above the danger on 7 faces. With a bonus of 3, 6 faces fall below it
    // and 4 reach 20.
    let man = drill(REAL_DANGER).only_harm("wound").with("squad.man.threat = 10; trials = 100_000");
    let (severe, ordinary) = (0.35 * 0.3, 0.35 * 0.5);
    man.gives("dead", severe * 0.7).gives("wounded", severe * 0.3 + ordinary).gives("loss", severe);
    man.with("rules.bonus = 'widens'").gives("loss", 0.35 * 0.45);
}

#[test]
fn a_fumble_draws_an_ordinary_harm() {
    let shaky = drill("squad.man.threat = 10; enemies.infantry.count = 1").only_harm("wound");
    shaky.gives("wounded", 0.0).gives("kills", 0.65);
    let harmful = shaky.with("rules.fumble_harm = true");
    harmful.gives("wounded", 0.35);
    harmful.with("rules.fumble = 'failures-only'").gives("wounded", 0.3).gives("kills", 0.7);
}

/// `man` fumbles a shot in the first turn and draws `harm`. His threat is 100 before it.
fn after_a_fumble(harm: &str) -> Drill {
    let man = drill("rules.fumble_harm = true; rules.confident = 200; squad.man.threat = 100");
    man.with("enemies.infantry.count = 9").only_harm(harm)
}

#[test]
fn wounds_fire_and_being_noticed_add_threat() {
    after_a_fumble("noticed").ends_with_threat(&[(102, 1.0)]);
    after_a_fumble("wound").with("turns = 3").ends_with_threat(&[(103, 1.0)]);
    let burning = after_a_fumble("burning").with("turns = 2");
    burning.ends_with_threat(&[(102, 1.0)]).gives("ammo_left", 179.0);
    let fallen =
        drill(HARMED).only_severe_harm("heavy-wound").with("turns = 3; squad.mate.count = 1");
    fallen.ends_with_threat(&[(4, 1.0)]);
}

#[test]
fn a_jam_costs_one_action_and_a_lost_weapon_all() {
    after_a_fumble("jam")
        .with("turns = 6")
        .gives("ammo_left", 177.0)
        .ends_with_threat(&[(100, 1.0)]);
    after_a_fumble("weapon-lost").with("turns = 6").gives("ammo_left", 179.0);
}

#[test]
fn a_harm_that_cannot_apply_counts_as_noticed() {
    for harm in [
        "jam",
        "weapon-lost",
        "radio-detuned",
        "engine-stalled",
        "wheels-damaged",
        "lost-in-the-city",
    ] {
        let man = after_a_fumble(harm).with("squad.man.tactics = 'melee'");
        man.with("squad.man.weapon = 'none'").ends_with_threat(&[(102, 1.0)]);
        let equipped =
            man.with("squad.man.radio = true; vehicle = true; goal = 'reach'; blocks = 1");
        equipped.ends_with_threat(&[(100, 1.0)]);
    }
}

#[test]
fn a_detuned_radio_costs_one_action() {
    let caller = drill(HARMED)
        .only_harm("radio-detuned")
        .with("squad.man.radio = true; support = 9; turns = 3");
    caller
        .with("squad.man.tactics = 'call-support'; enemies.infantry.count = 99")
        .gives("kills", 8.0);
}

#[test]
fn harm_can_stall_the_engine_damage_the_wheels_or_lose_a_block() {
    let driver = drill(HARMED)
        .with("shelter = 'vehicle'; vehicle.running = true; goal = 'reach'; blocks = 4");
    let driver = driver.with("turns = 9; squad.man.tactics = 'drive'; squad.man.driving = 70");
    driver.only_harm("wound").gives("turns", 4.0);
    driver.only_harm("engine-stalled").gives("turns", 5.0);
    driver.only_harm("lost-in-the-city").gives("turns", 5.0);
    // In the second turn he rolls 50 - 4 more than the die, against a danger from 30 to 49.
    let limping =
        driver.only_harm("wheels-damaged").with("blocks = 2; turns = 2; squad.man.driving = 50");
    let limping = limping.with("rules.fumble = 'failures-only'; trials = 100_000");
    limping.gives("win", 1.0 - 6.0 / 400.0);
}

#[test]
fn ordinary_harms_come_by_their_weights() {
    let man = drill("rules.fumble_harm = true; rules.confident = 200; squad.man.threat = 100");
    let man = man.with("enemies.infantry.count = 9; trials = 100_000");
    // Burning and being noticed both add 2, and four more harms can't apply.
    man.ends_with_threat(&[(100, 3.0 / 15.0), (101, 4.0 / 15.0), (102, 8.0 / 15.0)]);
    man.with("turns = 2").gives("ammo_left", 179.0 - 11.0 / 15.0);
}

#[test]
fn a_second_heavy_wound_kills_and_a_detonation_shakes_the_rest() {
    let man = drill(HARMED).with("rules.trouble_resets = false; squad.mate.count = 1");
    man.only_severe_harm("heavy-wound").gives("dead", 0.0).with("turns = 2").gives("dead", 1.0);
    let blast = man.only_severe_harm("detonation");
    blast.gives("dead", 1.0).ends_with_threat(&[(0, 1.0)]);
    blast.with("squad.man.grenades = 1").ends_with_threat(&[(2, 1.0)]);
    man.with("squad.man.armour = 0; squad.man.grenades = 1")
        .ends_with_threat(&[(2, 0.1), (0, 0.6)]);
}

#[test]
fn losing_comes_before_winning() {
    let martyr = drill("goal = 'clear'; enemies.infantry.count = 1; squad.man.grenades = 1");
    martyr.with("squad.man.tactics = 'self-destruct'").gives("kills", 1.0).gives("loss", 1.0);
}
