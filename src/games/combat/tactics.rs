//! How a group fights: its priority list, smart tactics or best play.

use std::sync::Arc;

use super::rules::{Aim, Draft, Party, Reckoning};
use super::{BuiltIn, Group, Ruleset, Side};
use crate::program::{Flag, Parameter, Span, pick};
use crate::spec::definitions::Definition;
use crate::spec::lists::{is_too_long, names, pick_each_once};
use crate::spec::repertoire::{BEST, SMART};
use crate::spec::tree::SpecNode;
use crate::spec::{Field, Reader};
use crate::text::{Named, mistake, named, text};

const ABOUT: &str =
    "A priority list of actions, \"smart\" to search for one, or \"best\" for best play";

named! {
    pub enum Targeting {
        Weakest = "weakest",
        Strongest = "strongest",
        Deadliest = "deadliest",
        Random = "random",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TargetRule {
    Named(Targeting),
    Ranked { by: Reckoning, takes_highest: bool },
}

impl TargetRule {
    const USUAL: Self = Self::Named(Targeting::Weakest);

    /// A group's.
    pub(super) fn read(field: &Field, draft: &Draft) -> Self {
        match field.is_table() {
            true => Self::ranked(field, draft).unwrap_or(Self::USUAL),
            false => Self::Named(field.choice_or(Targeting::Weakest)),
        }
    }

    fn ranked(field: &Field, draft: &Draft) -> Option<Self> {
        let table = field.table();
        let lowest = table.key("lowest", "It goes for the one for whom this formula is lowest");
        let highest = table.key("highest", "It goes for the one for whom this formula is highest");
        if field.is_present() && lowest.is_present() == highest.is_present() {
            let remedy = text!("write it as in `{{ lowest = \"target.hp\" }}`");
            field.error(text!("a target rule has one of `lowest` and `highest`"), remedy);
        }
        let [by_lowest, by_highest] = [&lowest, &highest].map(|field| draft.ranking(field));
        let (by, takes_highest) = (by_lowest.or(by_highest)?, highest.is_present());
        if by.names().all(|name| name.of != Party::Target) {
            let remedy = text!("put `target.` before a name, as in `target.hp`");
            if takes_highest { highest } else { lowest }
                .error(text!("this is the same for every target"), remedy);
        }
        Some(Self::Ranked { by, takes_highest })
    }

    /// Where no lot may be drawn, one who picks at random is shown the weakest.
    pub fn with_lots(&self, draws_lots: bool) -> Self {
        if *self == Self::Named(Targeting::Random) && !draws_lots {
            Self::USUAL
        } else {
            self.clone()
        }
    }

    pub fn formula(&self) -> Option<&Reckoning> {
        if let Self::Ranked { by, .. } = self { Some(by) } else { None }
    }
}

/// A tactic's `target`.
#[derive(Clone, Debug, PartialEq)]
pub enum Quarry {
    Rule(TargetRule),
    /// By its name in the spec. Among its members, the usual rule chooses.
    Group(String),
}

/// An action of the game's, or one of the user's by its place in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move<A> {
    BuiltIn(A),
    Custom(usize),
}

#[derive(Clone)]
pub struct Tactic<R: Ruleset> {
    pub action: Move<R::Action>,
    pub when: Option<Reckoning>,
    pub target: Option<Quarry>,
    /// Only a target that fits this is chosen.
    pub among: Option<Reckoning>,
    pub manner: R::Manner,
    /// In a [merged list](crate::program::MergedList), whether each of those has it.
    pub owners: Option<Arc<[bool]>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Playstyle {
    List,
    Smart,
    Best,
}

#[derive(Clone)]
pub struct Tactics<R: Ruleset> {
    /// Its priority list, or what best play or the search for smart tactics chooses among.
    pub list: Vec<Tactic<R>>,
    /// Those are the spec's `choices`.
    pub is_limited: bool,
    pub(super) method: Playstyle,
    /// It may come to the end of its list, and then takes the default action.
    pub(super) falls_back: bool,
    /// The user wrote the list, and so should hear of an entry that is never taken.
    pub(super) is_watched: bool,
}

/// A game's further check of a group's tactic, which follows some others and is in this field.
pub type TacticCheck<'c, R> = &'c dyn Fn(&Group<R>, &Tactic<R>, &[Tactic<R>], &Field);

/// The actions that a key can name.
pub struct Menu<'a, A> {
    names: Vec<&'a str>,
    moves: Vec<Move<A>>,
}

impl Playstyle {
    pub fn read(table: &Definition) -> Self {
        match [BEST, SMART].map(|word| table.key("tactics", ABOUT).is_only(word)) {
            [true, _] => Self::Best,
            [_, true] => Self::Smart,
            _ => Self::List,
        }
    }
}

impl<A> Move<A> {
    pub fn built_in(self) -> Option<A> {
        if let Self::BuiltIn(action) = self { Some(action) } else { None }
    }

    pub fn custom(self) -> Option<usize> {
        if let Self::Custom(index) = self { Some(index) } else { None }
    }
}

impl<'a, A: BuiltIn> Menu<'a, A> {
    /// Those that are `wanted`. The sort that the `default` is of comes first.
    pub fn new(draft: &'a Draft, default: Move<A>, wanted: &dyn Fn(Move<A>) -> bool) -> Self {
        let built_in = A::ALL.iter().map(|&action| (action.name(), Move::BuiltIn(action)));
        let custom = draft.actions().zip(0..).map(|(action, at)| (&*action.name, Move::Custom(at)));
        let mut all: Vec<_> = built_in.chain(custom).collect();
        all.rotate_left(default.custom().map_or(0, |_| A::ALL.len()));
        let (names, moves) = all.into_iter().filter(|&(_, action)| wanted(action)).unzip();
        Self { names, moves }
    }

    pub fn pick(&self, field: &Field) -> Option<Move<A>> {
        Some(self.moves[field.pick(&self.names)?])
    }

    /// The actions in the list that `smart` hides, such as a preset's.
    fn hidden(&self, table: &Reader) -> Vec<Move<A>> {
        let entries = table.hidden("tactics", &[SMART, BEST]).map_or(&[][..], SpecNode::items);
        let named = |entry: &SpecNode| {
            let key = entry.as_table().and_then(|table| table.entry("do"));
            let name = key.map_or(entry, |key| &key.node).as_text()?;
            Some(self.moves[table.key("tactics", "").syntax().find(name, &self.names)?])
        };
        entries.iter().filter_map(named).collect()
    }
}

impl Quarry {
    /// `groups` are those that the tactic can aim at, unless it is a preset's, which can't know.
    fn read(field: &Field, groups: Option<&[&str]>, draft: &Draft) -> Option<Self> {
        if field.is_table() {
            return TargetRule::ranked(field, draft).map(Self::Rule);
        }
        let rules = names(Targeting::ALL);
        let Some(groups) = groups else { return field.text().map(Self::Group) };
        let place = field.pick(&[&rules[..], groups].concat())?;
        let Some(&rule) = Targeting::ALL.get(place) else {
            return Some(Self::Group(groups[place - rules.len()].to_owned()));
        };
        if field.spelling().find(rule.name(), groups).is_some() {
            let rule = rule.name();
            let doubt =
                mistake!(Doubtful, "`{rule}` is read as the target rule, not as the group", rule);
            field.warn(doubt.help(text!("rename the group to aim at it")));
        }
        Some(Self::Rule(TargetRule::Named(rule)))
    }
}

impl<R: Ruleset> From<Move<R::Action>> for Tactic<R> {
    fn from(action: Move<R::Action>) -> Self {
        Self {
            action,
            when: None,
            target: None,
            among: None,
            manner: R::Manner::default(),
            owners: None,
        }
    }
}

impl<R: Ruleset> Tactic<R> {
    fn read(
        entry: &Field,
        menu: &Menu<R::Action>,
        side: Option<Side>,
        draft: &Draft,
    ) -> Option<Self> {
        if !entry.is_table() {
            return menu.pick(entry).map(Self::from);
        }
        let table = entry.table();
        let action = menu.pick(&table.key("do", "The action").required("\"attack\""));
        let custom = action.and_then(Move::custom).and_then(|index| draft.actions().nth(index));
        let aim = custom.map_or(Aim::Foe, |action| action.aim);
        let aimed_at = side.map(|side| if aim.is_hostile() { side.enemy() } else { side });
        let groups =
            aimed_at.map(|aimed_at| draft.groups(&|side| side == aimed_at || action.is_none()));
        let field = table.key("target", "A target rule or a group's name, for this entry alone");
        let target = Quarry::read(&field, groups.as_deref(), draft);
        // A preset may name groups that this spec lacks. It is checked in full when a group uses it.
        let condition = |key, about| {
            let field = table.key(key, about);
            let names_a_group = field.peek().is_some_and(|text| text.contains("standing."));
            if side.is_none() && names_a_group { None } else { draft.when(&field) }
        };
        let among = condition("among", "Only a target that fits this is chosen");
        let when = condition("when", "The action is taken only if this holds");
        let manner = R::read_manner(&table, action);
        let tactic = Self { action: action?, when, target, among, manner, owners: None };
        let has_one_target = tactic.action.built_in().is_some_and(BuiltIn::has_one_target);
        if field.is_present() && (aim == Aim::Oneself || has_one_target) {
            field.idle(text!("this action has no choice of target"), text!("remove `target`"));
        } else if aim.is_area() && tactic.rule().is_some() && !tactic.sees_its_target() {
            let idle = mistake!(Idle, "this action is aimed at a whole side");
            field.warn(idle.help(text!("narrow it with `among`, or a group's name")));
        }
        Some(tactic)
    }

    /// Whether the list that is being played has it.
    pub(super) fn is_listed(&self) -> Flag {
        let Some(owners) = &self.owners else { return Flag::TRUE };
        let list = Parameter { index: 0, span: Span { least: 0, most: owners.len() as i32 - 1 } };
        pick(list.get(), owners.iter().copied().map(Flag::from))
    }

    /// Its `when`, its `among` and what it ranks its targets by.
    pub fn formulas(&self) -> impl Iterator<Item = &Reckoning> {
        self.when.iter().chain(&self.among).chain(self.rule().and_then(TargetRule::formula))
    }

    pub fn rule(&self) -> Option<&TargetRule> {
        if let Some(Quarry::Rule(rule)) = &self.target { Some(rule) } else { None }
    }

    pub(super) fn admits(&self, group: &str) -> bool {
        !matches!(&self.target, Some(Quarry::Group(name)) if name != group)
    }

    /// It doesn't go by its group's usual target.
    pub fn aims_anew(&self) -> bool {
        self.target.is_some() || self.among.is_some()
    }

    pub(super) fn sees_its_target(&self) -> bool {
        self.when.iter().flat_map(Reckoning::names).any(|name| name.of == Party::Target)
    }

    /// It takes the turn's action, if its `when` holds.
    fn is_always_possible(&self, draft: &Draft) -> bool {
        let is_free = match self.action {
            Move::BuiltIn(action) => action.is_always_possible(),
            Move::Custom(index) => (draft.actions().nth(index)).is_some_and(|action| {
                let has_a_target = !action.aim.circle().is_down();
                action.uses.is_none() && action.when.is_none() && has_a_target && action.slot == 0
            }),
        };
        is_free && self.among.is_none() && !matches!(self.target, Some(Quarry::Group(_)))
    }
}

impl<R: Ruleset> Tactics<R> {
    pub fn of(list: Vec<Tactic<R>>) -> Self {
        Self {
            list,
            is_limited: false,
            method: Playstyle::List,
            falls_back: true,
            is_watched: true,
        }
    }

    /// Makes it a [merged list](crate::program::MergedList) with these entries.
    pub(super) fn share_out(&mut self, entries: &[Arc<[bool]>]) {
        for (tactic, owners) in self.list.iter_mut().zip(entries) {
            tactic.owners = Some(owners.clone());
        }
        self.falls_back = true;
    }

    /// Reads `tactics` and `choices`. A preset on its own has no `side`.
    pub(super) fn read(
        table: &Definition,
        group: &Group<R>,
        side: Option<Side>,
        draft: &Draft,
        check: TacticCheck<R>,
    ) -> Self {
        let menu = Menu::new(draft, R::DEFAULT, &|_| true);
        let (field, method) = (table.key("tactics", ABOUT), group.tactics.method);
        let limit =
            table.key("choices", "The actions that smart tactics or best play choose among");
        let choices = pick_each_once(&limit, &menu.names);
        if method == Playstyle::List {
            let (entries, mut list) = (field.items(), Vec::new());
            for entry in entries.iter().filter(|_| !is_too_long(&field, entries.len())) {
                let Some(tactic) = Tactic::read(entry, &menu, side, draft) else { continue };
                check(group, &tactic, &list, entry);
                list.push(tactic);
            }
            // A comparison may swap best play for a list of its choices, and leave those in place.
            let is_chosen =
                |tactic: &Tactic<R>| choices.iter().any(|&(at, _)| menu.moves[at] == tactic.action);
            let is_swapped = !entries.is_empty() && list.iter().all(is_chosen);
            if side.is_some() && limit.is_present() && !is_swapped {
                let remedy = text!("set `tactics = \"smart\"` or `\"best\"`, or remove `choices`");
                limit.idle(text!("`choices` is for best play and smart tactics"), remedy);
            }
            return Self { is_watched: field.is_the_users(), ..Self::listed(list, group, draft) };
        }
        if method == Playstyle::Best && side == Some(Side::Foes) {
            let cause = text!("only the party can use best play");
            field.error(cause, text!("give these foes a list of tactics, or \"smart\""));
        }
        if limit.is_present() && limit.items().is_empty() {
            let cause = match method {
                Playstyle::Best => text!("best play has nothing to choose from"),
                _ => text!("the search has nothing to choose from"),
            };
            limit.error(cause, text!("list an action, such as \"attack\""));
        }
        let mut list = Vec::new();
        for (place, entry) in &choices {
            list.push(menu.moves[*place].into());
            check(group, &list[list.len() - 1], &[], entry);
        }
        if !limit.is_present() {
            let named =
                if method == Playstyle::Smart { menu.hidden(&table.table) } else { Vec::new() };
            // Beside a game's own actions, the user's would swell what best play has to solve.
            let takes_custom = method == Playstyle::Smart || R::DEFAULT.custom().is_some();
            let is_usual = |action: &Move<R::Action>| match *action {
                _ if named.contains(action) => true,
                Move::BuiltIn(action) => action.is_usual(),
                Move::Custom(at) => {
                    takes_custom && draft.actions().nth(at).is_some_and(|action| action.is_common)
                }
            };
            list.extend(menu.moves.into_iter().filter(is_usual).map(Tactic::from));
        }
        Self { list, is_limited: limit.is_present(), method, falls_back: true, is_watched: true }
    }

    fn listed(list: Vec<Tactic<R>>, group: &Group<R>, draft: &Draft) -> Self {
        let is_sure = |tactic: &Tactic<R>| tactic.is_always_possible(draft);
        let ends = list.iter().any(|tactic| is_sure(tactic) && tactic.when.is_none());
        // A further attack is a plain one if its tactic is no longer possible.
        let may_lapse = group.muster.attacks > 1 && !list.iter().all(is_sure);
        Self { falls_back: !ends || may_lapse, ..Self::of(list) }
    }
}
