//! Reads the kinds `attack` and `encounter`.

use super::catalogue::Catalogue;
use super::combatant::{self, CombatantRole};
use super::house::House;
use super::usage::Usage;
use super::{limits, modifier, smart, tactics};
use crate::games::combat::rules::{Circle, Draft, What};
use crate::games::combat::{self, BuiltIn, Lineup, Menu, Move, Ruleset, Tactics};
use crate::games::pool::fight::{IMMUNE, TERMS};
use crate::games::pool::house::{Ammunition, HouseRules};
use crate::games::pool::setup::{
    Action, Attack, Encounter, Group, PoolFight, Side, Stance, Tactic,
};
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::lists::names;
use crate::spec::{Field, Reader};
use crate::text::{Named, mistake, text};

/// In points, so that a group's damage can be counted in halves.
const MOST_HEALING: f64 = 4e8;

pub fn encounter(top: &Reader) -> Option<Encounter> {
    let house = House::open(top, top.custom_dice());
    let catalogue = Catalogue::read(top, top, house.arms(), &|presets| Lineup::read(top, presets));
    let (places, tables) = (&catalogue.lineup.places, &catalogue.lineup.tables);
    let read = |((side, name), table): (&(Side, String), _)| {
        combatant::read(name, table, CombatantRole::Fighter(*side), &catalogue)
    };
    let mut groups: Vec<_> = places.iter().zip(tables).map(read).collect();
    catalogue.lineup.muster(&mut groups);
    Group::note_uses(&mut groups, &catalogue.draft);
    let max_rounds = combat::read_max_rounds(top);
    let rest = top.key("rest", "Time between scenes, such as \"30m\" or \"2d\"");
    let rest_minutes = if rest.is_word("none") { 0 } else { rest.minutes().unwrap_or(0) };
    let (distance, conditions) = (distance(top), modifier::conditions(top));

    smart::drop_useless(&mut groups, distance);
    let mut usage = Usage::of_fight(&groups, distance, rest_minutes);
    let rules = house.finish(&usage);
    usage.stress |= rules.humanity;
    for (table, group) in tables.iter().zip(&mut groups) {
        combatant::read_affinities(table, group, &usage);
    }
    warn_of_unconsidered_actions(top, &groups, &catalogue.draft);
    let game = PoolFight { rules, distance, conditions, rest_minutes, is_one_attack: false };
    Encounter::new(top, game, (groups, tables), max_rounds, (catalogue.draft, catalogue.terms))
        .inspect(|fight| check(top, fight, tables))
}

fn warn_of_unconsidered_actions(top: &Reader, groups: &[Group], draft: &Draft) {
    let has_free_hand = groups.iter().any(|group| group.plays_best() && !group.tactics.is_limited);
    for (index, action) in draft.actions().enumerate() {
        let is_taken = || groups.iter().any(|group| group.custom_actions().contains(&index));
        if has_free_hand && action.is_common && !is_taken() {
            top.table("actions", "").key(action.name.clone(), "").warn(mistake!(
                Idle,
                "best play doesn't consider `{name}`",
                "it takes your own actions only if `choices` lists them",
                name = action.name
            ));
        }
    }
}

fn check(top: &Reader, fight: &Encounter, tables: &[Definition]) {
    check_size(top, fight);
    fight.describe(top);
    // The user's rules may give other words a meaning.
    if fight.book.reads(fight.book.term(IMMUNE)) {
        return;
    }
    for (group, table) in fight.groups.iter().zip(tables) {
        let (field, names) = (table.key(IMMUNE, ""), names(Action::ALL));
        for word in group
            .list(IMMUNE, fight)
            .iter()
            .filter(|word| field.syntax().find(word, &names).is_none())
        {
            let remedy = text!(
                "for a kind of damage, give it an ability on `incoming` with `when = \"kind in immune\"`"
            );
            field.warn(
                field.syntax().unknown(text!("unknown manoeuvre"), word, &names).also(remedy),
            );
        }
    }
}

fn check_size(top: &Reader, fight: &Encounter) {
    let refuse = |mistake| top.key("abilities", "").report_key(mistake);
    for (index, term) in TERMS.iter().enumerate() {
        if fight.book.most_change(What::Term(index)) > limits::DICE {
            refuse(mistake!(
                Limit,
                "abilities could change `{stat}` by more than {most}",
                "make their changes smaller, or limit them with `min` and `max`",
                stat = term.name,
                most = limits::DICE
            ));
        }
    }
    if fight.most_healing() > MOST_HEALING {
        refuse(mistake!(
            Limit,
            "so much HP could be regained that the damage can't be counted",
            "lower `max_rounds`, or heal less"
        ));
    }
}

fn distance(top: &Reader) -> i32 {
    top.key("distance", "Metres between the sides; 0 is in contact").whole_or(0, 0..=limits::METRES)
}

pub fn attack<'a>(top: &Reader<'a>) -> Option<Attack> {
    let house = House::open(top, top.custom_dice());
    let sides = [
        (Side::Party, "attacker", "Who strikes or shoots"),
        (Side::Foes, "target", "Who is attacked"),
    ];
    let lineup = |presets: &Definitions<'a>| {
        let each = sides
            .map(|(side, key, about)| (side, key, presets.complete(top.key(key, about).table())));
        Lineup::of(each)
    };
    let catalogue = Catalogue::read(top, top, house.arms(), &lineup);
    let read = |nth: usize, part| {
        let (key, table) = (sides[nth].1, &catalogue.lineup.tables[nth]);
        let field = top.key(key, "");
        if !field.is_present() {
            let remedy =
                text!("add [{key}], with a line such as `preset = \"dangerous\"` below it", key);
            field.error(text!("the attack has no `{key}`", key), remedy);
        }
        let mut group = combatant::read(key, table, part, &catalogue);
        combatant::read_affinities(table, &mut group, &Usage::default());
        (group, table)
    };
    let (mut attacker, attacker_table) = read(0, CombatantRole::Attacker);
    let (target, target_table) = read(1, CombatantRole::Target);
    let action_field = top.key("action", "The attack that is made");
    let mut tactic = Tactic::from(attack_action(&action_field, &catalogue.draft));
    attacker.tactics = Tactics::of(vec![tactic.clone()]);
    let (distance, conditions) = (distance(top), modifier::conditions(top));

    let mut groups = vec![attacker, target];
    Group::note_uses(&mut groups, &catalogue.draft);
    let rules = house.finish(&Usage::of_fight(&groups, distance, 0));
    let aim_field = attacker_table.key("aim", "Turns already spent aiming");
    let mut aim = aim_field.whole_or(0, 0..=combat::MOST_ROUNDS).min(rules.numbers.aim_turns);
    if !top.has_errors() {
        if let Some(action) = tactic.action.built_in() {
            tactics::lack_of_arms(action, &groups[0])
                .into_iter()
                .for_each(|mistake| action_field.report(mistake));
            check_bullets(action, &groups[0], &rules, &action_field);
        }
        tactics::warn_of_bare_hands(&tactic, &[], &groups[0], &action_field);
        if let Some(mistake) = tactics::lack_of_arms(Action::Aim, &groups[0]).filter(|_| aim > 0) {
            aim_field.report_idle(mistake);
            aim = 0;
        }
    }
    tactic.manner.effect = tactics::effect(top, Some(tactic.action));
    // Aiming is never reached, but listing it makes room for the aim that it starts with.
    groups[0].tactics = Tactics::of(vec![tactic, Action::Attack.into(), Action::Aim.into()]);
    let target_stance = target_table.key("stance", "The stance it is in").choice_or(Stance::None);
    let target_prone = target_table.key("prone", "It is lying down").flag_or(false);
    let game = PoolFight { rules, distance, conditions, rest_minutes: 0, is_one_attack: true };
    let fight = Encounter::with_rules(top, game, groups, 1, (catalogue.draft, catalogue.terms))?;
    check(top, &fight, &catalogue.lineup.tables);
    Some(Attack { fight, aim, target_stance, target_prone })
}

fn attack_action(field: &Field, draft: &Draft) -> Move<Action> {
    if field.says("aim") {
        let cause = text!("aiming is no attack");
        field.error(cause, text!("for an aimed shot, set `aim = 1` under [attacker]"));
        return PoolFight::DEFAULT;
    }
    // It is an attack that needs no earlier turn, and no later one.
    let is_wanted = |action: Move<Action>| match action {
        Move::BuiltIn(action) => action.picks_a_foe() && !action.hits_an_area(),
        Move::Custom(index) => {
            draft.actions().nth(index).is_some_and(|action| action.aim.circle() == Circle::Foes)
        }
    };
    Menu::new(draft, PoolFight::DEFAULT, &is_wanted).pick(field).unwrap_or(PoolFight::DEFAULT)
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
