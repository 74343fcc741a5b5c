//! Scripted waves.

use super::drill::{Drill, drill};
use crate::support::{assert_mentions, error};

/// `man` never misses, and kills one enemy in each turn.
fn with_waves(waves: &str) -> Drill {
    drill(&format!(
        "turns = 6; enemies.infantry.count = 1; enemies.infantry.hp = 1
         enemies.infantry.difficulty = -100; squad.man.accuracy = 100; wave = [{waves}]"
    ))
}

#[test]
fn a_wave_comes_once_on_its_turn() {
    with_waves("{ turn = 3, arrive.infantry = 2 }").gives("kills", 3.0);
    with_waves("{ turn = 6, arrive.infantry = 2 }").gives("kills", 2.0);
    with_waves("{ turn = 2, arrive.infantry = '2d2' }").gives("kills", 4.0);
}

#[test]
fn a_wave_comes_once_when_its_condition_holds() {
    with_waves("{ when = 'enemies == 0', arrive.infantry = 2 }").gives("kills", 3.0);
    let never = with_waves("{ turn = 1, when = 'enemies == 0', arrive.infantry = 2 }");
    assert_mentions(&never.gives("kills", 1.0).run().0.warnings().concat(), &["`wave.1` never"]);
}

#[test]
fn the_enemy_is_not_cleared_while_a_wave_is_due() {
    for (wave, turns) in [("turn = 3", 4.0), ("when = 'enemies == 0'", 3.0), ("when = 'dead'", 1.0)]
    {
        with_waves(&format!("{{ {wave}, arrive.infantry = 2 }}"))
            .with("goal = 'clear'")
            .gives("win", 1.0)
            .gives("turns", turns);
    }
}

#[test]
fn mistakes_in_a_wave_are_named() {
    for (keys, says) in [
        ("arrive.fast = 1", "`turn = 3`"),
        ("turn = 2", "`wave.1.arrive` is missing"),
        ("turn = 11\narrive.fast = 1", "the mission has 10 turns"),
        ("turn = 2\narrive.fats = 1", "did you mean `fast`?"),
        ("when = 'ammo < 5'\narrive.fast = 1", "`ammo`"),
    ] {
        let spec = format!("kind = 'mission'\nsquad.a.count = 1\n[[wave]]\n{keys}");
        assert_mentions(&error(&spec), &[says]);
    }
}
