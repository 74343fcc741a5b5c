//! What the game adds to the reading of tactics.

use crate::games::combat::Move;
use crate::games::combat::rules::{Party, Reckoning, What};
use crate::games::pool::fight::TERMS;
use crate::games::pool::setup::{Action, Effect, Group, Manner, Spend, Tactic, Weapon};
use crate::spec::definitions::Definition;
use crate::spec::{Field, Reader};
use crate::text::{Code, Mistake, Named, Text, mistake, text};

pub fn manner(table: &Reader, action: Option<Move<Action>>) -> Manner {
    let willpower = table.key("willpower", "Whether to spend a point of Willpower on it").flag();
    let with = table.key("with", "What an escape rolls");
    let with = only_for(Action::Flee, action, &with, Manner::default().with);
    Manner { willpower, with, effect: effect(table, action) }
}

/// Checks a tactic, or a choice, against its group's weapons. `earlier` are those above it.
pub fn check(group: &Group, tactic: &Tactic, earlier: &[Tactic], entry: &Field) {
    if let Some(mistake) = tactic.action.built_in().and_then(|action| lack_of_arms(action, group)) {
        entry.report_idle(mistake);
    }
    if group.count() > 0 && !group.plays_best() && !group.is_smart() {
        warn_of_bare_hands(tactic, earlier, group, entry);
    }
}

pub fn effect(table: &Reader, action: Option<Move<Action>>) -> Effect {
    let field = table.key("effect", "What a called shot does besides damage");
    only_for(Action::CalledShot, action, &field, Manner::default().effect)
}

fn only_for<T: Named>(owner: Action, action: Option<Move<Action>>, field: &Field, usual: T) -> T {
    let chosen = field.choice_or(usual);
    if field.is_present() && action.is_some_and(|action| action != Move::BuiltIn(owner)) {
        field
            .idle(text!("only `{owner}` takes this key", owner = owner.name()), text!("remove it"));
        return usual;
    }
    chosen
}

pub fn spend(table: &Definition, group: &Group, is_preset: bool) -> Spend {
    let field = table.key("spend", "What Willpower is spent on");
    let is_best = group.plays_best();
    let spend = field.choice_or(if is_best { Spend::Any } else { Spend::Attack });
    if spend == Spend::Any && group.is_smart() {
        return Spend::Attack;
    } else if spend == Spend::Any && !is_best && !is_preset {
        let remedy = text!(
            "use attack, defense, initiative or never, or set `tactics = \"smart\"` or `\"best\"`"
        );
        let cause = text!("only smart tactics and best play can choose what to spend Willpower on");
        field.idle(cause, remedy);
        return Spend::Attack;
    }
    spend
}

/// Why none of the group's weapons allows an action, if so. Bare hands allow any melee.
pub fn lack_of_arms(action: Action, group: &Group) -> Option<Mistake> {
    let allows = |weapon: &Weapon| if action.is_burst() { weapon.automatic } else { weapon.ranged };
    if !action.is_ranged() || group.weapons().any(allows) {
        return None;
    }
    let held: Vec<_> = group.weapons().map(|weapon| format!("`{}`", weapon.name)).collect();
    let (is_burst, action) = (action.is_burst(), action.name());
    let (name, held) = (&group.name, Text::joined(held, text!(" or ")));
    let cause = match is_burst {
        true => text!(
            "`{action}` needs an automatic weapon, and `{name}` fights with {held}",
            action,
            name,
            held
        ),
        false => text!(
            "`{action}` needs a ranged weapon, and `{name}` fights with {held}",
            action,
            name,
            held
        ),
    };
    let example = if is_burst { "smg" } else { "pistol" };
    let remedy =
        text!("give it one, as in `weapon = \"{example}\"`, or choose another action", example);
    Some(Code::Idle.because(cause).help(remedy))
}

/// Warns of a blow that one who holds a gun would strike. `earlier` are the tactics above it.
pub fn warn_of_bare_hands(tactic: &Tactic, earlier: &[Tactic], group: &Group, at: &Field) {
    let Some(action) = tactic.action.built_in() else { return };
    // One who asks what is held has thought of the weapon.
    let mut names =
        tactic.when.iter().flat_map(Reckoning::names).filter(|name| name.of == Party::Owner);
    let asks = names.any(|name| matches!(name.what, What::Term(at) if TERMS.get(at).is_some_and(|term| ["armed", "ranged"].contains(&&*term.name))));
    if !action.is_melee() || action.is_harmless() || asks {
        return;
    }
    let draws = earlier.iter().any(|above| above.is(Action::Draw));
    let mut held: Vec<&Weapon> = match &group.sidearm {
        Some(sidearm) if draws => vec![sidearm],
        _ if group.holstered && !draws => Vec::new(),
        _ => group.weapon.iter().map(|(weapon, _)| weapon).collect(),
    };
    held.retain(|weapon| weapon.ranged);
    let Some(gun) = held.first() else { return };
    let (action, name, gun) = (action.name(), &group.name, &gun.name);
    at.warn(mistake!(Doubtful, "`{action}` is a melee attack, so `{name}` makes it with bare hands and doesn't fire its `{gun}`", "use `attack` to shoot, or give it a melee weapon", action, name, gun));
}
