//! Checks that a spec's groups make a fight.

use super::{Muster, Side};
use crate::spec::Reader;
use crate::spec::shelf::Definition;
use crate::text::{Code, Named, both};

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
        let cause = both!(
            "the fight has {combatants} combatants in {} groups",
            "участников в бою {combatants}, групп — {}",
            groups.len()
        );
        top.key("foes", "").error(
            cause,
            both!("have at most {most} in all", "всего их должно быть не больше {most}"),
        );
        return false;
    }
    Side::BOTH.into_iter().for_each(|side| check_side(top, groups, side, examples[side as usize]));
    let party = groups.iter().filter(|group| group.0 == Side::Party).map(|group| group.1);
    for &(side, name, muster, table) in groups {
        // Metrics such as `down.NAME` don't say which side a group is on.
        if side == Side::Foes && top.spelling().find(name, party.clone()).is_some() {
            let cause = both!(
                "both sides have a group named `{name}`",
                "группа `{name}` есть у обеих сторон"
            );
            table.table.error(
                cause,
                both!(
                    "rename one, so that their results can be told apart",
                    "переименуйте одну, чтобы их результаты можно было различить"
                ),
            );
        }
        if muster.most() > 0 && muster.arrives > max_rounds {
            let cause = both!(
                "`{name}` never arrives, so its side can't be beaten in {max_rounds} rounds",
                "группа `{name}` не успевает вступить в бой, поэтому её сторону не победить до предела ходов ({max_rounds})"
            );
            let remedy = both!(
                "lower `arrives`, or raise `max_rounds`",
                "уменьшите `arrives` или увеличьте `max_rounds`"
            );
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
    let cause = both!(
        "there {} nobody in `{key}`",
        "{} никого в `{key}`",
        if is_drawn {
            both!("may be", "может не оказаться")
        } else {
            both!("is", "нет")
        }
    );
    match own.next() {
        Some(group) => group.3.key("count", "").error(
            cause,
            both!("give a group a count of 1 or more", "дайте какой-нибудь группе `count` от 1"),
        ),
        None => {
            let name = ["hero", "thug"][side as usize];
            let mut mistake = Code::BadValue.because(cause).help(both!(
                "add [{key}.{name}], with `{example}` below it",
                "добавьте [{key}.{name}], а под ним `{example}`"
            ));
            if side == Side::Foes && top.key("presets", "").is_present() {
                mistake = mistake.also(both!(
                    "or give its presets points, with `oddsmith rate`",
                    "или оцените типы в очках командой `oddsmith rate`"
                ));
            }
            top.key(key, "").report(mistake);
        }
    }
}
