//! Reads how a group fights: its priority list, or best play.

use super::catalogue::Catalogue;
use crate::formula::When;
use crate::games::combat::rules::{Aim, Draft, Name};
use crate::games::combat::smart;
use crate::games::pool::setup::{
    Action, Effect, Fact, Group, Quarry, Side, Spend, Tactic, Tactics, Weapon,
};

use crate::spec::shelf::{Definition, is_too_long, pick_each_once};
use crate::spec::{Field, Reader};
use crate::text::{Code, Mistake, Named, Text, text};

/// The actions that a key can name: built-in ones, and then the user's.
pub struct Menu<'a> {
    pub names: Vec<&'a str>,
    actions: Vec<Action>,
    own: Vec<(usize, Aim)>,
}

impl<'a> Menu<'a> {
    pub fn new(draft: &'a Draft, built_in: fn(Action) -> bool, own: fn(Aim) -> bool) -> Self {
        let actions: Vec<_> = Action::ALL.iter().copied().filter(|&it| built_in(it)).collect();
        let own = draft.actions().enumerate().filter(move |(_, it)| own(it.aim));
        let names = actions.iter().map(|it| it.name()).chain(own.clone().map(|it| &*it.1.name));
        let names = names.collect();
        Self { names, actions, own: own.map(|(index, it)| (index, it.aim)).collect() }
    }

    pub fn tactic(&self, place: usize) -> Tactic {
        self.own(place).map_or_else(|| self.actions[place].into(), |own| Tactic::of_own(own.0))
    }

    fn own(&self, place: usize) -> Option<(usize, Aim)> {
        Some(self.own[place.checked_sub(self.actions.len())?])
    }
}

/// Reads `tactics` and `choices`, and gives the user's actions among those apart. A preset on its
/// own has no `group` to check them against, and no `side`.
pub fn read(
    table: &Definition,
    group: Option<&Group>,
    side: Option<Side>,
    known: &Catalogue,
) -> (Tactics, Vec<usize>) {
    let menu = Menu::new(&known.draft, |_| true, |_| true);
    let field = table.key("tactics", smart::ABOUT_TACTICS);
    let limit = table.key("choices", smart::ABOUT_CHOICES);
    let chosen = pick_each_once(&limit, &menu.names).into_iter();
    let chosen: Vec<_> = chosen.map(|(place, at)| (menu.tactic(place), at)).collect();
    let check = |action, at: &Field| {
        if let Some(mistake) = group.and_then(|own| lack_of_arms(action, own)) {
            at.report_idle(mistake);
        }
    };

    let [is_best, is_smart] = smart::asked_for(&field);
    if is_best || is_smart {
        smart::refuse_no_choices(&limit, is_best);
        chosen.iter().for_each(|(choice, at)| check(choice.action, at));
    }
    if is_smart {
        let named = smart::hidden_actions(&table.table, &menu.names);
        let is_common = |own: usize| known.draft.actions().nth(own).is_some_and(|it| it.is_common);
        let is_usual =
            |&at: &usize| menu.own(at).is_none_or(|own| is_common(own.0) || named.contains(&at));
        let usual = (0..menu.names.len()).filter(is_usual).map(|at| menu.tactic(at));
        let chosen = chosen.into_iter().map(|own| own.0);
        let list = if limit.is_present() { chosen.collect() } else { usual.collect() };
        return (Tactics::List(list), Vec::new());
    } else if is_best {
        if group.is_some_and(|group| group.side == Side::Foes) {
            smart::refuse_best_play_for_foes(&field);
        }
        let choices = chosen.iter().filter_map(|own| own.0.built_in()).collect();
        let own = chosen.iter().filter_map(|own| own.0.own).collect();
        return (Tactics::Best(limit.is_present().then_some(choices)), own);
    }
    let entries = field.items();
    if is_too_long(&field, entries.len()) {
        return (Tactics::List(Vec::new()), Vec::new());
    }
    let read =
        |entry| tactic(entry, &menu, side, known).inspect(|tactic| check(tactic.action, entry));
    let mut list: Vec<Tactic> = Vec::new();
    for entry in &entries {
        let Some(tactic) = read(entry) else { continue };
        if let Some(group) = group.filter(|group| group.count > 0) {
            warn_of_bare_hands(&tactic, &list, group, entry);
        }
        list.push(tactic);
    }
    // A comparison may swap best play for a list of its choices, and leave `choices` in place.
    let is_among_choices = list.iter().all(|tactic| {
        chosen.iter().any(|(own, _)| (own.action, own.own) == (tactic.action, tactic.own))
    });
    if group.is_some() && limit.is_present() && (entries.is_empty() || !is_among_choices) {
        smart::refuse_idle_choices(&limit);
    }
    (Tactics::List(list), Vec::new())
}

fn tactic(entry: &Field, menu: &Menu, side: Option<Side>, known: &Catalogue) -> Option<Tactic> {
    if !entry.is_table() {
        return entry.pick(&menu.names).map(|place| menu.tactic(place));
    }
    let table = entry.table();
    let place = table.key("do", "The action").required("\"attack\"").pick(&menu.names);
    let plain = place.map_or(Action::Attack.into(), |place| menu.tactic(place));
    let action = place.map(|_| plain.action);
    let aim = place.and_then(|place| menu.own(place)).map_or(Aim::Foe, |own| own.1);
    let aimed_at = side.map(|own| if aim.is_hostile() { own.enemy() } else { own });
    let condition = |key, about| condition(&table.key(key, about), side.is_none(), &known.draft);
    let target = table.key("target", "A target rule or a group's name, for this entry alone");
    if target.is_present()
        && (aim == Aim::Oneself || matches!(action, Some(Action::BreakFree | Action::Finish)))
    {
        target.idle(text!("this action has no choice of target"), text!("remove `target`"));
    }
    let tactic = Tactic {
        target: Quarry::read(&target, aimed_at.map(|side| &known.groups[side as usize][..])),
        among: condition("among", "Only a target that fits this is chosen"),
        when: condition("when", "The action is taken only if this holds"),
        willpower: table.key("willpower", "Whether to spend a point of Willpower on it").flag(),
        with: only_for(
            Action::Flee,
            action,
            &table.key("with", "What an escape rolls"),
            plain.with,
        ),
        effect: effect(&table, action),
        ..plain
    };
    action.map(|_| tactic)
}

/// A preset may name groups that this spec lacks. It is checked in full when a group uses it.
fn condition(field: &Field, is_preset: bool, draft: &Draft) -> Option<When<Name>> {
    let names_a_group = is_preset && field.peek().is_some_and(|text| text.contains("standing."));
    if names_a_group { None } else { draft.when(field) }
}

pub fn effect(table: &Reader, action: Option<Action>) -> Effect {
    let field = table.key("effect", "What a called shot does besides damage");
    only_for(Action::CalledShot, action, &field, Tactic::from(Action::CalledShot).effect)
}

fn only_for<T: Named>(owner: Action, action: Option<Action>, field: &Field, usual: T) -> T {
    let chosen = field.choice_or(usual);
    if field.is_present() && action.is_some_and(|action| action != owner) {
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
    if spend == Spend::Any && group.is_smart {
        return Spend::Attack;
    } else if spend == Spend::Any && !is_best && !is_preset {
        let remedy = text!(
            "use attack, defense, initiative or never, or set `tactics = \"smart\"` or `\"best\"`"
        );
        field.idle(
            text!("only smart tactics and best play can choose what to spend Willpower on"),
            remedy,
        );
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
    let (needed, example) = if action.is_burst() {
        (text!("an automatic"), "smg")
    } else {
        (text!("a ranged"), "pistol")
    };
    let held: Vec<_> = group.weapons().map(|weapon| format!("`{}`", weapon.name)).collect();
    let (action, name, held) = (action.name(), &group.name, Text::joined(held, text!(" or ")));
    let cause = text!(
        "`{action}` needs {needed} weapon, and `{name}` fights with {held}",
        action,
        needed,
        name,
        held
    );
    let remedy =
        text!("give it one, as in `weapon = \"{example}\"`, or choose another action", example);
    Some(Code::Idle.because(cause).help(remedy))
}

/// Warns of a blow that one who holds a gun would strike. `earlier` are the tactics above it.
pub fn warn_of_bare_hands(tactic: &Tactic, earlier: &[Tactic], group: &Group, at: &Field) {
    if !tactic.action.is_melee() || tactic.action.is_harmless() || asks_what_is_held(tactic) {
        return;
    }
    let draws = earlier.iter().any(|own| own.action == Action::Draw);
    let mut held: Vec<&Weapon> = match &group.sidearm {
        Some(sidearm) if draws => vec![sidearm],
        _ if group.holstered && !draws => Vec::new(),
        _ => group.weapon.iter().map(|(weapon, _)| weapon).collect(),
    };
    held.retain(|weapon| weapon.ranged);
    let Some(gun) = held.first() else { return };
    let (action, name, gun) = (tactic.action.name(), &group.name, &gun.name);
    let cause = text!(
        "`{action}` is a melee attack, so `{name}` makes it with bare hands and doesn't fire its `{gun}`",
        action,
        name,
        gun
    );
    let remedy = text!("use `attack` to shoot, or give it a melee weapon");
    at.warn(Code::Doubtful.because(cause).help(remedy));
}

/// Its author has then thought of the weapon.
fn asks_what_is_held(tactic: &Tactic) -> bool {
    let mut names = tactic.when.iter().flat_map(|when| &when.names);
    names.any(|name| [Fact::Armed.own(), Fact::Ranged.own()].contains(name))
}
