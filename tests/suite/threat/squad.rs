//! What soldiers do for each other. With no bonus, a roll beats the danger 156 times in 400.

use super::drill::{Drill, HARMED, REAL_DANGER, drill};

/// Every roll against the danger is a plain success, and trouble harms nobody. After a death
/// in the first turn everyone is depressed, and after one in the second everyone panics.
fn after_deaths(deaths: i32) -> Drill {
    let sure = drill(
        "rules.danger = 0; rules.confident = 100; rules.depression_penalty = 0; rules.morale = true",
    );
    let sure = sure.with("presets.rifleman.armour = 100; presets.rifleman.tactics = 'wait'");
    let martyr = |turn| {
        format!(
            "squad.martyr{turn}.tactics = [{{ do = 'self-destruct', when = 'turn == {turn}' }}];"
        )
    };
    sure.with(&(1..=deaths).map(martyr).collect::<String>())
        .with(&format!("turns = {}", deaths + 1))
}

#[test]
fn a_rally_lowers_everyones_threat_by_three() {
    let rally = drill(REAL_DANGER).with("squad.man.commander = true; squad.man.tactics = 'rally'");
    let rally = rally.with("squad.mate.threat = 5; squad.mate.armour = 100; squad.man.threat = 3");
    rally.ends_with_threat(&[(2, 0.39), (5, 0.61)]);
}

#[test]
fn a_rally_ends_depression_and_panic() {
    let commander =
        "squad.man.commander = true; squad.man.tactics = [{ do = 'rally', when = 'turn == 2' }]";
    after_deaths(1).always_sees("turn == 2 and depressed == 2");
    after_deaths(1).with(commander).always_sees("turn == 2 and depressed == 0");
    // He encourages himself out of panic in the third turn, and rallies the scout in the fourth.
    let late = "squad.man.tactics = [{ do = 'rally', when = 'turn == 4' }, { do = 'encourage', when = 'turn == 3' }]";
    after_deaths(2)
        .with(commander)
        .with(late)
        .with("turns = 4")
        .always_sees("turn == 4 and depressed == 0");
}

#[test]
fn encouragement_lifts_one_soldier_by_one_step() {
    let calm = drill(REAL_DANGER).with("squad.man.tactics = 'encourage'; squad.man.threat = 1");
    calm.with("squad.mate.threat = 5; squad.mate.armour = 100")
        .ends_with_threat(&[(3, 0.39), (5, 0.61)]);

    let from = |turn: i32| {
        format!("squad.man.tactics = [{{ do = 'encourage', when = 'turn >= {turn}' }}]")
    };
    after_deaths(1).with(&from(2)).always_sees("turn == 2 and depressed == 1 and self.depressed");
    // First his own panic, then the scout's, which lets the scout act in that same turn.
    let panic = after_deaths(2).with(&from(3)).with("turns = 4");
    panic.sees("turn == 3", 0.0).always_sees("turn == 4 and panicking == 0 and depressed == 2");
}

#[test]
fn one_in_panic_only_waits() {
    let shooter = after_deaths(2)
        .with("squad.man.tactics = 'single'; enemies.infantry.count = 99; turns = 9");
    shooter.gives("ammo_left", 3.0 * 180.0 - 2.0);
}

#[test]
fn depression_takes_two_from_action_rolls() {
    let shooter = after_deaths(1).with("rules.depression_penalty = 2; enemies.infantry.count = 9");
    let shooter = shooter.with("squad.man.tactics = [{ do = 'single', when = 'turn == 2' }]");
    shooter.gives("kills", 0.6);
    shooter.with("rules.bonus = 'widens'").gives("kills", 0.5);
    shooter.with("rules.morale = false").gives("kills", 0.7);
}

#[test]
fn aid_turns_a_wound_into_depression_or_cures_all() {
    let wounded = drill(HARMED).only_harm("wound").with("turns = 2; squad.medic.tactics = 'aid'");
    wounded.gives("wounded", 1.0).ends_with_threat(&[(1, 1.0)]);
    for casualty in [wounded.clone(), wounded.only_severe_harm("heavy-wound")] {
        let plain = casualty.with("squad.medic.medicine = 60");
        plain.gives("wounded", 0.0).ends_with_threat(&[(0, 1.0)]);
        plain.always_sees("turn == 2 and standing == 3 and depressed == 1");
        let confident = casualty.with("squad.medic.medicine = 100");
        confident.always_sees("turn == 2 and standing == 3 and depressed == 0 and wounded == 0");
    }
}

#[test]
fn aid_goes_to_the_heavily_wounded_first() {
    let both = drill(HARMED)
        .only_harm("wound")
        .only_severe_harm("heavy-wound")
        .with("squad.man.armour = 60");
    let both =
        both.with("squad.mate.threat = 60; squad.medic.tactics = 'aid'; squad.medic.medicine = 60");
    both.with("turns = 2").always_sees("turn == 2 and wounded == 1 and heavily_wounded == 0");
}

#[test]
fn restocking_fills_a_soldier_from_the_crate() {
    let empty =
        drill("squad.man.ammo = 5; squad.man.tactics = 'restock'; squad.man.count = 2; turns = 2");
    empty.gives("ammo_left", 360.0);
    empty.with("crate = 200").gives("ammo_left", 210.0);
}

#[test]
fn looting_takes_a_weapon_rounds_and_grenades_from_the_dead() {
    let looter = "squad.mate = { weapon = 'none', ammo = 0, tactics = ['loot', 'grenade', 'single'], accuracy = 50, strength = 50 }";
    let squad =
        drill(looter).with("enemies.infantry.count = 50; turns = 4; squad.man.tactics = 'wait'");
    squad.gives("kills", 0.0);
    let after_a_death = squad.with(HARMED).only_severe_harm("death").with("squad.man.grenades = 1");
    // He loots in the second turn, throws in the third and shoots in the fourth.
    after_a_death.gives("kills", 3.0).gives("ammo_left", 179.0);
    after_a_death.only_severe_harm("detonation").gives("kills", 2.0);
}

#[test]
fn the_heavily_wounded_can_only_self_destruct() {
    let fallen = drill(HARMED)
        .only_severe_harm("heavy-wound")
        .with("turns = 2; squad.mate.tactics = 'wait'");
    let fallen = fallen.with("enemies.infantry.count = 9");
    fallen.gives("ammo_left", 359.0).gives("dead", 0.0);
    fallen.with("squad.man.tactics = ['single', 'self-destruct']").gives("dead.man", 1.0);
}
