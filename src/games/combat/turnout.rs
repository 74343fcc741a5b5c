//! Checks that a spec's groups make a fight.

use super::{Group, MOST_COMBATANTS, Ruleset, Side};
use crate::spec::Reader;
use crate::spec::definitions::Definition;
use crate::text::{Code, Named, Text, mistake, text};

const SOME_COUNT: Text = text!("give a group a count of 1 or more");

/// `tables` are what the groups were read from.
pub fn check<R: Ruleset>(
    top: &Reader,
    groups: &[Group<R>],
    tables: &[Definition],
    max_rounds: i32,
) {
    let combatants: usize = groups.iter().map(Group::count).sum();
    if combatants.max(groups.len()) > MOST_COMBATANTS as usize {
        return top.key("foes", "").report(mistake!(BadValue, "the fight has {combatants} {combatants|combatant|combatants} in {groups} {groups|group|groups}", "have at most {most} in all", combatants, groups = groups.len(), most = MOST_COMBATANTS));
    }
    // Minions are listed last, and make no side or scene by themselves.
    let groups = &groups[..groups.partition_point(|group| !group.muster.are_minions())];
    Side::BOTH.into_iter().for_each(|side| check_side(top, groups, tables, side));
    let max_rounds = super::limit::sure_rounds(top, max_rounds);
    let party = groups.iter().filter(|group| group.side == Side::Party).map(|group| &group.name);
    for (group, table) in groups.iter().zip(tables) {
        let name = &group.name;
        // Metrics such as `down.NAME` don't say which side a group is on.
        if group.side == Side::Foes && top.spelling().find(name, party.clone()).is_some() {
            let cause = text!("both sides have a group named `{name}`", name);
            table.table.error(cause, text!("rename one, so that their results can be told apart"));
        }
        if group.count() > 0 && group.muster.arrives > max_rounds {
            table.key("arrives", "").warn(mistake!(Doubtful, "`{name}` never arrives, so its side can't be beaten in {max_rounds} {max_rounds|round|rounds}", "lower `arrives`, or raise `max_rounds`", name, max_rounds));
        }
        if group.count() > 0 && groups.iter().any(|group| group.muster.scene > 1) {
            check_scene(group, table, groups);
        }
    }
}

fn check_side<R: Ruleset>(top: &Reader, groups: &[Group<R>], tables: &[Definition], side: Side) {
    let mut members = groups.iter().zip(tables).filter(|(group, _)| group.side == side);
    if members.clone().any(|(group, _)| group.muster.least() > 0) {
        return;
    }
    let key = side.name();
    let cause = match members.clone().any(|(group, _)| group.count() > 0) {
        true => text!("there may be nobody in `{key}`", key),
        false => text!("there is nobody in `{key}`", key),
    };
    if let Some((_, table)) = members.next() {
        return table.key("count", "").error(cause, SOME_COUNT);
    }
    let (name, example) = (["hero", "thug"][side as usize], R::EXAMPLES[side as usize]);
    let remedy = text!("add [{key}.{name}], with `{example}` below it", key, name, example);
    let mut mistake =
        Code::BadValue.because(cause).help(remedy).on_a_page(text!("add a group under Setup"));
    if side == Side::Foes && top.key("presets", "").is_present() {
        mistake = mistake.also(
            text!("or give its presets points, with `oddsmith rate`")
                .on_a_page(text!("or give its monsters points, under Rate")),
        );
    }
    top.key(key, "").report(mistake);
}

fn check_scene<R: Ruleset>(group: &Group<R>, table: &Definition, groups: &[Group<R>]) {
    let (scene, before) = (group.muster.scene, group.muster.scene - 1);
    let met_in = |scene| {
        groups.iter().filter(move |other| other.side == group.side && other.muster.scene == scene)
    };
    if scene > 1 && met_in(before).all(|other| other.count() == 0) {
        let cause =
            text!("there are foes in scene {scene}, but none in scene {before}", scene, before);
        let remedy = text!("number the scenes 1, 2, 3 and so on, with no gap");
        table.key("scene", "").error(cause, remedy);
    }
    if met_in(scene).all(|other| other.muster.least() == 0) {
        let cause = text!("there may be nobody in scene {scene}", scene);
        table.key("count", "").error(cause, SOME_COUNT);
    }
}
