//! Reads how a group fights: its priority list, or best play.

use super::Known;
use crate::games::combat::rules::{Aim, Draft};
use crate::games::combat::{Quarry, Side, smart};
use crate::games::fight::setup::{Group, Move, Tactic};
use crate::spec::repertoire::{BEST, SMART};
use crate::spec::shelf::{Definition, is_too_long, pick_each_once};
use crate::spec::{Field, Reader};
use crate::text::text;

const BUILT_IN: [&str; 2] = ["wait", "flee"];

pub fn check_actions(top: &Reader, draft: &Draft) {
    if !draft.actions().any(|own| own.is_common) {
        let remedy =
            text!("add [actions.attack], with a line such as `do = \"target.hp -= d6\"` below it");
        top.key("actions", "").error(text!("this game has no actions"), remedy);
    }
    for action in draft.actions() {
        if top.spelling().find(&action.name, BUILT_IN.into_iter().chain([BEST, SMART])).is_some() {
            let cause = text!("`{action}` is built in", action = action.name);
            top.table("actions", "")
                .key(action.name.clone(), "")
                .error(cause, text!("rename this action"));
        }
    }
}

/// Reads `tactics` and `choices` into `group`. A preset on its own has no `side`.
pub fn read(
    table: &Definition,
    side: Option<Side>,
    known: &Known,
    draft: &Draft,
    group: &mut Group,
) {
    let names: Vec<&str> = draft.actions().map(|own| &*own.name).chain(BUILT_IN).collect();
    let own = (0..names.len() - BUILT_IN.len()).map(Move::Own);
    let moves: Vec<Move> = own.chain([Move::Wait, Move::Flee]).collect();
    let field = table.key("tactics", smart::ABOUT_TACTICS);
    let limit = table.key("choices", smart::ABOUT_CHOICES);
    let choices: Vec<Move> =
        pick_each_once(&limit, &names).iter().map(|own| moves[own.0]).collect();

    let [is_best, is_smart] = smart::asked_for(&field);
    if is_best || is_smart {
        if is_best && side == Some(Side::Foes) {
            smart::refuse_best_play_for_foes(&field);
        }
        smart::refuse_no_choices(&limit, is_best);
        let common = draft.actions().filter(|own| own.is_common).count();
        let named = if is_smart { smart::hidden_actions(&table.table, &names) } else { Vec::new() };
        let is_usual = |&at: &usize| at < common || moves[at] == Move::Wait || named.contains(&at);
        let usual = (0..moves.len()).filter(is_usual).map(|at| moves[at]);
        let choices = if limit.is_present() { choices } else { usual.collect() };
        group.tactics = choices.iter().map(|&action| action.into()).collect();
        (group.plays_best, group.is_smart) = (is_best, is_smart);
        return;
    }
    let entries = field.items();
    if is_too_long(&field, entries.len()) {
        return;
    }
    let action = |field: &Field| Some(moves[field.pick(&names)?]);
    let tactic = |entry: &Field| match entry.is_table() {
        true => tactic(&entry.table(), &action, side, known, draft),
        false => action(entry).map(Tactic::from),
    };
    group.tactics = entries.iter().filter_map(tactic).collect();
    group.falls_back = !group.tactics.iter().any(|tactic| is_always_taken(tactic, draft));
    // A comparison may swap best play for a list of its choices, and leave `choices` in place.
    let is_among_choices = group.tactics.iter().all(|tactic| choices.contains(&tactic.action));
    if side.is_some() && limit.is_present() && (entries.is_empty() || !is_among_choices) {
        smart::refuse_idle_choices(&limit);
    }
}

fn tactic(
    table: &Reader,
    action: &dyn Fn(&Field) -> Option<Move>,
    side: Option<Side>,
    known: &Known,
    draft: &Draft,
) -> Option<Tactic> {
    let action = action(&table.key("do", "The action").required("\"wait\""));
    let aim = match action {
        Some(Move::Own(index)) => draft.actions().nth(index).map_or(Aim::Foe, |own| own.aim),
        _ => Aim::Foe,
    };
    let groups = side.map(|side| {
        let aimed = if aim.is_hostile() { side.enemy() } else { side };
        let groups = known.sides.iter().filter(|own| own.0 == aimed || action.is_none());
        groups.map(|own| own.1).collect::<Vec<_>>()
    });
    let field = table.key("target", "A target rule or a group, for this entry alone");
    let mut target = Quarry::read(&field, groups.as_deref());
    if let Some(Quarry::Rule(rule)) = target {
        known.check_rule(rule, &field);
    }
    if aim == Aim::Oneself && target.take().is_some() {
        field.idle(text!("this action is aimed at the one who takes it"), text!("remove `target`"));
    } else if aim.is_area() && target.take_if(|own| matches!(own, Quarry::Rule(_))).is_some() {
        field.idle(
            text!("this action is aimed at a whole side"),
            text!("narrow it with `among`, or a group's name"),
        );
    }
    let when = draft.when(&table.key("when", "The action is taken only if this holds"));
    let among = draft.when(&table.key("among", "Only a target for which this holds is chosen"));
    Some(Tactic { action: action?, when, target, among })
}

fn is_always_taken(tactic: &Tactic, draft: &Draft) -> bool {
    let action =
        if let Move::Own(index) = tactic.action { draft.actions().nth(index) } else { None };
    action.is_none_or(|own| own.uses.is_none() && own.when.is_none())
        && tactic.when.is_none()
        && tactic.among.is_none()
        && !matches!(tactic.target, Some(Quarry::Group(_)))
}
