//! Checks that a spec's groups make a fight.

use super::{Muster, Side};
use crate::spec::Reader;
use crate::spec::shelf::Definition;
use crate::text::{Code, Named, text};

/// A group's side and name, and the table that it was read from.
type Entry<'e, 'a> = (Side, &'e str, &'e Muster, &'e Definition<'a>);

/// Says whether they are few enough to check further. `examples` are a line for a group of each side.
pub fn check_turnout(
    top: &Reader,
    groups: &[Entry],
    (most, max_rounds): (i32, i32),
    examples: [&str; 2],
) -> bool {
    let combatants: usize = groups.iter().map(|group| group.2.most()).sum();
    if combatants.max(groups.len()) > most as usize {
        let cause = text!(
            "the fight has {combatants} combatants in {count} groups",
            combatants,
            count = groups.len()
        );
        top.key("foes", "").error(cause, text!("have at most {most} in all", most));
        return false;
    }
    Side::BOTH.into_iter().for_each(|side| check_side(top, groups, side, examples[side as usize]));
    let party = groups.iter().filter(|group| group.0 == Side::Party).map(|group| group.1);
    for &(side, name, muster, table) in groups {
        // Metrics such as `down.NAME` don't say which side a group is on.
        if side == Side::Foes && top.spelling().find(name, party.clone()).is_some() {
            let cause = text!("both sides have a group named `{name}`", name);
            table.table.error(cause, text!("rename one, so that their results can be told apart"));
        }
        if muster.most() > 0 && muster.arrives > max_rounds {
            let cause = text!(
                "`{name}` never arrives, so its side can't be beaten in {max_rounds} rounds",
                name,
                max_rounds
            );
            let remedy = text!("lower `arrives`, or raise `max_rounds`");
            table.key("arrives", "").warn(Code::Doubtful.because(cause).help(remedy));
        }
    }
    true
}

fn check_side(top: &Reader, groups: &[Entry], side: Side, example: &str) {
    let mut own = groups.iter().filter(|group| group.0 == side);
    if own.clone().any(|group| group.2.least() > 0) {
        return;
    }
    let (is_drawn, key) = (own.clone().any(|group| group.2.most() > 0), side.name());
    let cause = text!(
        "there {outcome} nobody in `{key}`",
        outcome = if is_drawn { text!("may be") } else { text!("turnout" | "is") },
        key
    );
    match own.next() {
        Some(group) => {
            group.3.key("count", "").error(cause, text!("give a group a count of 1 or more"))
        }
        None => {
            let name = ["hero", "thug"][side as usize];
            let mut mistake = Code::BadValue.because(cause).help(text!(
                "add [{key}.{name}], with `{example}` below it",
                key,
                name,
                example
            ));
            if side == Side::Foes && top.key("presets", "").is_present() {
                mistake = mistake.also(text!("or give its presets points, with `oddsmith rate`"));
            }
            top.key(key, "").report(mistake);
        }
    }
}
