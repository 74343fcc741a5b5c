//! `[[wave]]`: enemies that come on a set turn, or when something has happened.

use super::{events, limits, squad};
use crate::games::threat::setup::{Fact, Sight, Wave};
use crate::spec::lists::is_too_long;
use crate::spec::{Field, Reader};
use crate::text::text;

pub fn read(top: &Reader, kinds: &[&str], turns: i32) -> Vec<Wave> {
    let list = top.key("wave", "Enemies that come on a set turn, or when something has happened");
    let entries = list.items();
    if is_too_long(&list, entries.len()) {
        return Vec::new();
    }
    (1..).zip(&entries).filter_map(|(number, entry)| wave(number, entry, kinds, turns)).collect()
}

fn wave(number: usize, entry: &Field, kinds: &[&str], turns: i32) -> Option<Wave> {
    let table = entry.table();
    let mut sights = squad::sights(kinds);
    sights.retain(|(_, sight)| !is_personal(*sight));
    let turn = table.key("turn", "The turn on which it comes");
    let when = table.key("when", "It comes as the first turn begins in which this holds");
    let arrive = table.key("arrive", "Enemies that come, by kind");
    turn.starts_as("3");
    if table.is_present() && !turn.is_present() && !when.is_present() {
        turn.missing(text!("add a line such as `turn = 3`, or `when = \"enemies <= 2\"`"));
    }
    let arrive =
        if table.is_present() { arrive.required("{ infantry = \"2d6\" }") } else { arrive };
    let wave = Wave {
        number,
        turn: turn.whole(limits::TURNS),
        when: when.when_among(&sights),
        arrive: events::arrivals(&arrive.table(), kinds),
    };
    if wave.turn.is_some_and(|due| due > turns) {
        let cause = text!("this wave never comes, since the mission has {turns} turns", turns);
        turn.idle(cause, text!("lower its `turn`, or raise `turns`"));
        return None;
    }
    Some(wave)
}

/// It is about one soldier.
fn is_personal(sight: Sight) -> bool {
    use Fact::*;
    let Sight::Fact(fact) = sight else { return false };
    matches!(fact, Threat | Ammo | Grenades | Armed | Prone | Allies | TargetHp)
        || matches!(fact, IsWounded | IsHeavilyWounded | IsDepressed)
}
