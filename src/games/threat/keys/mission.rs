//! `kind = "mission"`.

use super::house::{self, Usage};
use super::{character, enemies, events, limits, smart, squad, waves};
use crate::games::threat::events::Events;
use crate::games::threat::house::{CheckRules, MissionRules};
use crate::games::threat::setup::{Action, Goal, Mission, Shelter, Vehicle};
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::{mistake, text};

const CRATE_ROUNDS: i32 = 1000;
const VEHICLE_ROUNDS: i32 = 1000;

pub fn read(top: &Reader) -> Mission {
    let table = house::table(top);
    let checks = house::checks_and_trouble(&table);
    let (goal, blocks) = goal(top);
    let shelter = top.key("shelter", "Where the squad starts").choice_or(Shelter::Building);
    let vehicle = top.key("vehicle", "The squad's vehicle: true, false, or a table of its details");
    let has_vehicle = has_vehicle(&vehicle, shelter);

    let kinds = enemies::defined(top);
    let events = self::events(&table, &checks, &kinds.names);
    let ground = smart::Ground { goal, shelter, has_vehicle };
    let (squad, tables) =
        squad::read(top, &squad::Context { rules: &checks, kinds: &kinds.names, ground });
    let usage = Usage { squad: &squad, goal, shelter };
    let crate_rounds = house::in_force(top, usage.any(&[Action::Restock]))
        .key("crate", "Rounds in the squad's ammunition crate");
    let support = house::in_force(top, usage.any(&[Action::CallSupport]))
        .key("support", "Levels of support at the start");
    let turns = character::turns(top);
    let waves = waves::read(top, &kinds.names, turns);
    let mission = Mission {
        enemies: enemies::read(top, &kinds, &events, &waves, goal),
        waves,
        rules: rules(&table, checks, events, &usage),
        goal,
        turns,
        blocks,
        shelter,
        vehicle: has_vehicle.then(|| self::vehicle(&vehicle, &usage)),
        support: support.role(Role::Stat).whole_or(0, limits::SUPPORT),
        crate_rounds: crate_rounds
            .role(Role::Stat)
            .source(NumberSource::Assumed)
            .whole_or(CRATE_ROUNDS, limits::ROUNDS),
        squad,
    };
    for (group, table) in mission.squad.iter().zip(&tables) {
        if group.is_smart && group.count > 0 {
            top.offer(&|| smart::repertoire(&mission, group, table));
        }
    }
    mission
}

fn goal(top: &Reader) -> (Goal, i32) {
    let field = top.key("goal", "What wins the mission");
    let goal = field.choice_or(Goal::Hold);
    let blocks = top.key("blocks", "City blocks to cross, if the goal is to reach");
    if goal == Goal::Reach && !blocks.is_present() {
        let mistake = mistake!(MissingKey, "the squad has nowhere to reach");
        let remedy = text!("add a line such as `blocks = 3`")
            .on_a_page(text!("give the number of blocks, under more"));
        field.report(mistake.help(remedy));
    } else if blocks.is_present() && !field.is_present() {
        let cause = text!("a squad that holds its ground crosses no blocks");
        blocks.idle(cause, text!("add `goal = \"reach\"`"));
    }
    (goal, blocks.whole(limits::BLOCKS).filter(|_| goal == Goal::Reach).unwrap_or(0))
}

fn has_vehicle(field: &Field, shelter: Shelter) -> bool {
    let is_inside = shelter == Shelter::Vehicle;
    let has_one = field.is_table() || field.flag_or(is_inside);
    if is_inside && !has_one {
        let cause = text!("the squad starts in a vehicle that it doesn't have");
        field.error(cause, text!("remove this line, or change `shelter`"));
    }
    has_one
}

fn vehicle(field: &Field, usage: &Usage) -> Vehicle {
    let table = field.table_or_absent();
    let assumed = |actions: &[Action], key, about| {
        house::in_force(&table, usage.any(actions)).key(key, about).source(NumberSource::Assumed)
    };
    let ammo = assumed(&[Action::Apc762, Action::Apc145], "ammo", "Rounds for the vehicle's guns");
    Vehicle {
        running: assumed(&[Action::Drive], "running", "The engine is already running")
            .flag_or(false),
        ammo: ammo.role(Role::Stat).whole_or(VEHICLE_ROUNDS, limits::ROUNDS),
    }
}

fn events(rules: &Reader, checks: &CheckRules, kinds: &[&str]) -> Events {
    let events = events::for_mission(rules, checks.numbers.die, kinds);
    let switch =
        house::switch(rules.key("reinforcements", "Events bring enemies"), NumberSource::Book);
    if switch.flag_or(true) { events } else { events::without_reinforcements(events) }
}

fn rules(table: &Reader, checks: CheckRules, events: Events, usage: &Usage) -> MissionRules {
    let blasts = house::in_force(table, usage.any(&[Action::Grenade, Action::CallSupport]));
    let is_on = |field, source| house::switch(field, source).flag_or(true);
    let trouble_resets = house::trouble_resets(table);
    let fumble_harm = table.key("fumble_harm", "A fumbled action draws an ordinary harm");
    let morale = table.key("morale", "A death depresses those who stand, or makes them panic");
    let spare_civilians = blasts.key("spare_civilians", "Civilians rule out grenades and support");
    MissionRules {
        checks,
        events,
        trouble_resets,
        fumble_harm: is_on(fumble_harm, NumberSource::Ruling),
        morale: is_on(morale, NumberSource::Assumed),
        spare_civilians: is_on(spare_civilians, NumberSource::Assumed),
        numbers: house::numbers(table, usage),
        actions: house::actions(table, usage),
        harm: house::harm(table),
        severe_harm: house::severe_harm(table),
    }
}
