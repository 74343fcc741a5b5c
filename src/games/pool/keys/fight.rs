//! Reads the kinds `attack` and `encounter`.

use super::catalogue::Catalogue;
use super::combatant::{self, Part};
use super::house::House;
use super::own_rules::Outline;
use super::usage::Usage;
use super::{limits, modifier, smart, tactics};
use crate::games::combat::check_turnout;
use crate::games::combat::rules::{Aim, Draft};
use crate::games::pool::house::{Ammunition, HouseRules};
use crate::games::pool::setup::{Action, Attack, Encounter, Group, Side, Stance, Tactic, Tactics};
use crate::spec::shelf::Definition;
use crate::spec::{Field, Reader};
use crate::text::{Named, text};

const DEFAULT_ROUNDS: i32 = 50;

pub fn encounter(top: &Reader) -> Option<Encounter> {
    let house = House::open(top, top.own_dice());
    let (mut tables, mut groups) = (Vec::new(), Vec::new());
    let sides = [(Side::Party, "The players' groups"), (Side::Foes, "Their enemies")]
        .map(|(side, about)| top.named_tables(side.name(), about));
    let names = sides.each_ref().map(|own| own.iter().map(|(name, _)| *name).collect());
    let catalogue = Catalogue::of_fight(top, house.arms(), names);
    for (side, own) in Side::BOTH.into_iter().zip(sides) {
        for (name, table) in own {
            let table = catalogue.presets.complete(table);
            groups.push(combatant::read(name, &table, Part::Fighter(side), &catalogue));
            tables.push(table);
        }
    }
    let max_rounds = top
        .key("max_rounds", "Rounds after which a scene is unfinished")
        .whole_or(DEFAULT_ROUNDS, 1..=limits::ROUNDS);
    let rest = top.key("rest", "Time between scenes, such as \"30m\" or \"2d\"");
    let rest_minutes = if rest.is_word("none") { 0 } else { rest.minutes().unwrap_or(0) };
    let (distance, conditions) = (distance(top), modifier::conditions(top));

    smart::drop_useless(&mut groups, &tables, distance);
    let usage = Usage::of_fight(&groups, distance, rest_minutes);
    let rules = house.finish(&usage);
    let usage = usage.with_humanity(rules.humanity);
    for (table, group) in tables.iter().zip(&mut groups) {
        combatant::read_affinities(table, group, &usage);
    }
    let roll = groups
        .iter()
        .zip(&tables)
        .map(|(group, table)| (group.side, &*group.name, &group.muster, table));
    let examples = ["preset = \"starting\"", "preset = \"dangerous\""];
    if check_turnout(top, &roll.collect::<Vec<_>>(), (limits::COMBATANTS, max_rounds), examples) {
        check_scenes(&groups, &tables);
        check_each_scene_is_met(&groups, &tables);
    }
    Outline { rules, groups, max_rounds, distance, conditions, rest_minutes }
        .finish(top, catalogue.draft)
        .inspect(|fight| smart::offer(top, fight, &tables))
}

fn distance(top: &Reader) -> i32 {
    top.key("distance", "Metres between the sides; 0 is in contact").whole_or(0, 0..=limits::METRES)
}

fn check_scenes(groups: &[Group], tables: &[Definition]) {
    let foes =
        || groups.iter().zip(tables).filter(|(own, _)| own.side == Side::Foes && own.count > 0);
    for (group, table) in foes().filter(|(group, _)| group.scene > 1) {
        let before = group.scene - 1;
        if !foes().any(|(other, _)| other.scene == before) {
            let cause = text!(
                "there are foes in scene {scene}, but none in scene {before}",
                scene = group.scene,
                before
            );
            table
                .key("scene", "")
                .error(cause, text!("number the scenes 1, 2, 3 and so on, with no gap"));
        }
    }
}

fn check_each_scene_is_met(groups: &[Group], tables: &[Definition]) {
    for (group, table) in groups.iter().zip(tables).filter(|(group, _)| group.count > 0) {
        let is_sure = |own: &Group| {
            own.side == group.side && own.scene == group.scene && own.muster.least() > 0
        };
        let has_scenes = groups.iter().any(|own| own.scene > 1);
        if has_scenes && !groups.iter().any(is_sure) {
            let cause = text!("there may be nobody in scene {scene}", scene = group.scene);
            table.key("count", "").error(cause, text!("give a group a count of 1 or more"));
        }
    }
}

pub fn attack(top: &Reader) -> Option<Attack> {
    let house = House::open(top, top.own_dice());
    let catalogue = Catalogue::of_fight(top, house.arms(), [vec!["attacker"], vec!["target"]]);
    let read = |key: &'static str, about, part| {
        let field = top.key(key, about);
        if !field.is_present() {
            let remedy =
                text!("add [{key}], with a line such as `preset = \"dangerous\"` below it", key);
            field.error(text!("the attack has no `{key}`", key), remedy);
        }
        let table = catalogue.presets.complete(field.table());
        let mut group = combatant::read(key, &table, part, &catalogue);
        combatant::read_affinities(&table, &mut group, &Usage::default());
        (group, table)
    };
    let (mut attacker, attacker_table) = read("attacker", "Who strikes or shoots", Part::Attacker);
    let (target, target_table) = read("target", "Who is attacked", Part::Target);
    let action_field = top.key("action", "The attack that is made");
    let tactic = attack_action(&action_field, &catalogue.draft);
    let action = tactic.action;
    attacker.tactics = Tactics::List(vec![tactic.clone()]);
    let (distance, conditions) = (distance(top), modifier::conditions(top));

    let groups = vec![attacker, target];
    let rules = house.finish(&Usage::of_fight(&groups, distance, 0));
    let aim_field = attacker_table.key("aim", "Turns already spent aiming");
    let mut aim = aim_field.whole_or(0, 0..=limits::ROUNDS).min(rules.numbers.aim_turns);
    if !top.has_errors() {
        if let Some(mistake) = tactics::lack_of_arms(action, &groups[0]) {
            action_field.report(mistake);
        }
        check_bullets(action, &groups[0], &rules, &action_field);
        tactics::warn_of_bare_hands(&action.into(), &[], &groups[0], &action_field);
        if let Some(mistake) = tactics::lack_of_arms(Action::Aim, &groups[0]).filter(|_| aim > 0) {
            aim_field.report_idle(mistake);
            aim = 0;
        }
    }
    Some(Attack {
        tactic: Tactic { effect: tactics::effect(top, Some(action)), ..tactic },
        aim,
        target_stance: target_table.key("stance", "The stance it is in").choice_or(Stance::None),
        target_prone: target_table.key("prone", "It is lying down").flag_or(false),
        fight: Outline { rules, groups, max_rounds: 1, distance, conditions, rest_minutes: 0 }
            .finish(top, catalogue.draft)?,
    })
}

fn attack_action(field: &Field, draft: &Draft) -> Tactic {
    if field.says("aim") {
        field.error(
            text!("aiming is no attack"),
            text!("for an aimed shot, set `aim = 1` under [attacker]"),
        );
        return Action::Attack.into();
    }
    let menu = tactics::Menu::new(draft, rolls_attack, Aim::is_hostile);
    field.pick(&menu.names).map_or(Action::Attack.into(), |place| menu.tactic(place))
}

/// It is an attack on one target, and needs no earlier turn.
fn rolls_attack(action: Action) -> bool {
    action.is_attack() && !action.hits_an_area() && action != Action::BreakFree
}

fn check_bullets(action: Action, attacker: &Group, rules: &HouseRules, at: &Field) {
    let is_counted = rules.ammunition == Ammunition::Counted;
    let Some(bullets) = action.bullets(&rules.numbers).filter(|_| is_counted) else { return };
    for (weapon, _) in attacker.weapon.iter().filter(|(weapon, _)| weapon.automatic) {
        if let Some(magazine) = weapon.magazine.filter(|magazine| *magazine < bullets) {
            let cause = text!(
                "`{action}` takes {bullets} bullets, and the magazine holds {magazine}",
                action = action.name(),
                bullets,
                magazine
            );
            at.error(cause, text!("give the weapon a larger `magazine`, or choose another action"));
        }
    }
}
