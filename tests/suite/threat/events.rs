//! Each row of the book's event table. The danger tells which face came up: it is 23 less that.

use super::drill::{Drill, HARMED, REAL_DANGER, drill};

fn one_turn(settings: &str) -> Drill {
    drill(REAL_DANGER).with("squad.man.tactics = 'wait'").with(settings).with_the_books_events()
}

fn face(face: i32) -> String {
    format!("danger == {}", 23 - face)
}

/// The effect comes with this face and with no other.
#[track_caller]
fn only_on(drill: &Drill, wanted: i32, effect: &str) {
    drill.sees(&format!("{} and {effect}", face(wanted)), 0.05).sees(effect, 0.05);
}

#[test]
fn news_from_other_sectors_and_the_radio_is_only_counted() {
    let rows = [
        ("sector_successes", &[1, 3, 14][..]),
        ("sector_problems", &[11, 12, 13]),
        ("radio_messages", &[6]),
    ];
    for (metric, faces) in rows {
        let all = one_turn("");
        all.gives(metric, faces.len() as f64 / 20.0);
        let quiet: String =
            faces.iter().map(|face| format!("rules.events.{face} = {{}};")).collect();
        assert_eq!(all.with(&quiet).run().value(metric), 0.0);
    }
}

#[test]
fn face_2_ends_depression_panic_and_burning_but_not_wounds() {
    let shaken = one_turn("squad.man.tactics = 'self-destruct'; rules.morale = true; turns = 2");
    let shaken = shaken.with("rules.reinforcements = false");
    only_on(&shaken, 2, "turn == 2 and depressed == 0");

    let second_death =
        "squad.mate.tactics = [{ do = 'self-destruct', when = 'turn == 2' }]; turns = 3";
    let panic = shaken
        .with(second_death)
        .with("squad.last.tactics = [{ do = 'self-destruct', when = 'turn == 3' }]");
    // He panics unless the face comes up in the second turn or the third.
    panic.gives("dead.last", 1.0 - 0.95 * 0.95);

    let harmed =
        one_turn(HARMED).with("turns = 2; rules.reinforcements = false; squad.man.armour = 70");
    let act = "squad.man.tactics = [{ do = 'self-destruct', when = 'turn == 2' }]";
    harmed.only_harm("burning").with(act).gives("dead", 0.05);
    harmed.only_harm("wound").gives("wounded", 1.0);
}

#[test]
fn face_4_brings_support() {
    only_on(&one_turn(""), 4, "support == 1");
}

#[test]
fn faces_5_and_9_change_everyones_threat() {
    let squad = one_turn("squad.man.threat = 3; squad.scout.threat = 3");
    only_on(&squad, 5, "threat == 1 and top_threat == 1");
    only_on(&squad, 9, "threat == 4 and top_threat == 4");
    only_on(&one_turn("squad.scout.threat = 1"), 5, "threat == 0");
}

#[test]
fn faces_7_and_8_rule_out_grenades_and_support() {
    let armed = one_turn(
        "enemies.infantry.count = 50; squad.man.radio = true; support = 1; squad.man.grenades = 1",
    );
    let or_die =
        |action: &str| armed.with(&format!("squad.man.tactics = ['{action}', 'self-destruct']"));
    only_on(&or_die("grenade"), 7, "dead == 1");
    only_on(&or_die("call-support").with("rules.spare_civilians = false"), 8, "dead == 1");
    or_die("call-support").gives("dead", 0.1).sees(&format!("{} and dead == 1", face(7)), 0.05);
}

#[test]
fn face_10_doubles_the_cost_of_shooting() {
    let shooter = one_turn("enemies.infantry.count = 50; squad.man.tactics = 'burst'");
    shooter.gives("ammo_left", 180.0 - 10.5);
    only_on(
        &shooter.with("squad.man.ammo = 19; squad.man.tactics = ['burst', 'self-destruct']"),
        10,
        "dead == 1",
    );
}

#[test]
fn faces_15_to_20_bring_their_enemies() {
    let rows = [
        (15, "infantry", 2, 12, 7.0),
        (16, "infantry", 4, 24, 14.0),
        (17, "fast", 1, 20, 10.5),
        (18, "flying", 1, 6, 3.5),
        (19, "heavy", 1, 3, 2.0),
        (20, "uberdemon", 1, 1, 1.0),
    ];
    let turn = one_turn("trials = 50_000; squad.man.grenades = 1; rules.damage.grenade = 1000");
    for (wanted, kind, least, most, mean) in rows {
        let fits =
            format!("enemies == enemies.{kind} and enemies >= {least} and enemies <= {most}");
        turn.sees(&format!("{} and {fits}", face(wanted)), 0.05);
        let blast =
            format!("squad.man.tactics = [{{ do = 'self-destruct', when = '{}' }}]", face(wanted));
        turn.with(&blast).gives("kills", mean / 20.0);
    }
    turn.sees("enemies > 0", 0.3);
    turn.with("rules.reinforcements = false").always_sees("enemies == 0");
}

#[test]
fn the_uberdemon_comes_once_and_then_heavies_do() {
    let turns = one_turn("turns = 2; trials = 200_000").with("rules.events.'1..19' = {}");
    turns.sees("enemies.uberdemon == 2", 0.0).sees("enemies.heavy > 0", 0.0025);
    turns.sees("enemies.heavy == 3 and enemies.uberdemon == 1", 0.0025 / 3.0);
}

#[test]
fn a_replaced_row_can_bring_several_kinds_and_a_users_own() {
    let imps = "enemies.imp = { hp = 2, difficulty = 9, pressure = 0 }";
    let row = "rules.events.3 = { arrive = { imp = '1к4+1', heavy = 2 }, threat = 2 }";
    let turn = drill(REAL_DANGER).with("squad.man.tactics = 'wait'").with(imps).with(row);
    only_on(&turn, 3, "enemies.imp >= 2 and enemies.heavy == 2 and threat == 2");
    turn.sees("enemies.imp == 5", 0.05 / 4.0);
}
