//! Shelter and movement. With a bonus of 3, a roll beats the danger 54 times in 100.

use super::drill::{Drill, HARMED, REAL_DANGER, drill};

fn reach(blocks: i32, settings: &str) -> Drill {
    drill(&format!("goal = 'reach'; blocks = {blocks}")).with(settings)
}

#[test]
fn driving_starts_the_engine_and_then_covers_blocks() {
    let driver =
        reach(1, "shelter = 'vehicle'; squad.man.tactics = 'drive'; squad.man.driving = 3")
            .with(REAL_DANGER);
    driver.gives("win", 0.2 * 0.54).sees("engine_running", 0.54);
    let running = driver.with("vehicle.running = true");
    running.gives("win", 0.54).gives("unfinished", 0.46);
    running.with("squad.man.count = 3").gives("win", 0.54);
    running.with("blocks = 2").gives("win", 0.2);
    running.with("blocks = 3").gives("win", 0.0);
    running.with("shelter = 'open'").gives("win", 0.0);
}

#[test]
fn a_breakthrough_leaves_all_behind_but_the_fast_and_the_flying() {
    let squad =
        reach(1, "squad.man.tactics = 'breakthrough'; squad.man.strength = 3").with(REAL_DANGER);
    let squad = squad
        .with("enemies.infantry.count = 7; enemies.heavy.count = 1; enemies.uberdemon.count = 1");
    let squad = squad.with("enemies.fast.count = 2; enemies.flying.count = 3");
    squad.gives("win", 0.54).gives("kills", 0.0).sees("enemies == 5 and in_open", 0.54);
    squad.with("shelter = 'vehicle'").gives("win", 0.0);
}

#[test]
fn a_move_crosses_one_clear_block_a_turn() {
    let squad = reach(3, "squad.man.tactics = 'move'; squad.man.count = 4; turns = 9");
    squad.gives("win", 1.0).gives("turns", 3.0);
    squad.with("enemies.infantry.count = 1").gives("unfinished", 1.0);
}

#[test]
fn a_squad_that_must_clear_its_block_cannot_walk_away() {
    let squad =
        drill("goal = 'clear'; enemies.infantry.count = 2; turns = 5; squad.man.strength = 50");
    squad.with("squad.man.tactics = 'breakthrough'").gives("unfinished", 1.0);
    squad.with("squad.man.tactics = 'melee'").gives("win", 1.0).gives("turns", 2.0);
}

#[test]
fn the_open_adds_threat_until_the_squad_enters_or_lies_down() {
    let open = drill("shelter = 'open'; turns = 3");
    open.ends_with_threat(&[(3, 1.0)]);
    open.with("squad.man.tactics = 'enter'").ends_with_threat(&[(0, 1.0)]);
    open.with("squad.man.tactics = 'enter'; vehicle = true").always_sees("in_vehicle");
    open.with("shelter = 'building'; squad.man.tactics = 'leave'").ends_with_threat(&[(3, 1.0)]);
    let prone = open.with("squad.man.tactics = 'go-prone'; enemies.infantry.count = 1");
    prone.ends_with_threat(&[(0, 1.0)]);
    prone.with("enemies.fast.count = 1").ends_with_threat(&[(3, 1.0)]);
    prone.with("squad.man.tactics = ['move', 'go-prone']").ends_with_threat(&[(1, 1.0)]);
}

/// `man` falls in the first turn, and the squad walks on in the second.
fn with_a_casualty() -> Drill {
    let squad = reach(1, HARMED)
        .only_severe_harm("heavy-wound")
        .with("turns = 2; squad.carrier.tactics = 'carry'");
    squad.with("squad.guide.tactics = [{ do = 'move', when = 'turn >= 2' }]")
}

#[test]
fn a_casualty_is_carried_or_left_to_die() {
    with_a_casualty().gives("dead.man", 1.0).gives("win", 1.0);
    let strong =
        with_a_casualty().with("squad.carrier.strength = 30; squad.carrier.endurance = 30");
    strong.gives("dead.man", 0.0).gives("wounded", 1.0);
    let once =
        "squad.carrier.tactics = [{ do = 'carry', when = 'turn == 2' }]; blocks = 2; turns = 3";
    strong.with(once).gives("dead.man", 1.0);
}

#[test]
fn two_carriers_add_their_bonuses_and_keep_the_better_die() {
    // The danger is from 30 to 49, and two bonuses of 15 make 30: the better of two dice must
    // beat a number from 0 to 19.
    let pair = with_a_casualty().with("squad.carrier.strength = 14; squad.carrier.count = 2");
    let dropped: f64 = (0..20).map(|beat| (f64::from(beat) / 20.0).powi(2) / 20.0).sum();
    pair.gives("dead.man", dropped);
}

#[test]
fn the_crate_comes_along_only_if_it_is_carried() {
    let walker =
        "squad.mate = { ammo = 0, tactics = [{ do = 'restock', when = 'turn == 2' }, 'move'] }";
    let squad =
        reach(5, walker).with("turns = 2; squad.man.tactics = 'carry'; rules.confident = 50");
    squad.gives("ammo_left", 180.0);
    squad.with("squad.man.strength = 50").gives("ammo_left", 360.0);
}
