//! A fight as its spec describes it, and the keys that every fight has.

use std::ops::DerefMut;
use std::sync::Arc;

use derive_more::Deref;
use itertools::Itertools;

use super::rules::{Aim, Draft, Holder, Rulebook};
use super::tactics::{Playstyle, TacticCheck};
use super::{
    BuiltIn, Fight, Holding, Move, Muster, Ruleset, Side, Tactics, Targeting, Term, smart, turnout,
};
use crate::program::{Oversize, Rules, Script};
use crate::spec::Reader;
use crate::spec::definitions::Definition;
use crate::spec::repertoire::SMART;
use crate::text::{Language, Named, Text};

pub const MOST_COMBATANTS: i32 = 500;

#[derive(Clone)]
pub struct Setup<R: Ruleset> {
    pub game: R,
    /// Both sides. A group may be empty, but the party and each scene from 1 on are not.
    pub groups: Vec<Group<R>>,
    /// For each scene.
    pub max_rounds: i32,
    /// The user's rules.
    pub book: Arc<Rulebook>,
    pub(super) terms: Arc<[Term<R>]>,
}

/// Like combatants. It derefs to what its game knows of them.
#[derive(Clone, Deref)]
pub struct Group<R: Ruleset> {
    pub name: String,
    pub side: Side,
    pub muster: Muster,
    pub target: Targeting,
    pub tactics: Tactics<R>,
    /// By their places in the book.
    pub abilities: Vec<usize>,
    /// Those that it has only while the game says so, by [`Ruleset::is_in_force`].
    pub lent_abilities: Vec<usize>,
    #[deref]
    pub traits: R::Traits,
}

/// Each group's side and name, and its keys.
pub fn group_tables<'a>(top: &Reader<'a>) -> (Vec<(Side, &'a str)>, Vec<Reader<'a>>) {
    let sides = [(Side::Party, "The players' groups"), (Side::Foes, "Their enemies")];
    let of_side = |(side, about): (Side, _)| {
        let tables = top.named_tables(side.name(), about).into_iter();
        tables.map(move |(name, table)| ((side, name), table))
    };
    sides.into_iter().flat_map(of_side).unzip()
}

impl<R: Ruleset> Group<R> {
    /// One member with no tactics, until it is [`Self::enlisted`].
    pub fn read(
        (side, name): (Side, &str),
        table: &Definition,
        draft: &Draft,
        traits: R::Traits,
    ) -> Self {
        Self {
            name: name.to_owned(),
            side,
            muster: Muster::ONE,
            target: table.key("target", "Whom it goes for").choice_or(Targeting::Weakest),
            tactics: Tactics::of(Vec::new()),
            abilities: draft.abilities(&table.key("abilities", "Its abilities")),
            lent_abilities: Vec::new(),
            traits,
        }
    }

    /// With its numbers and its tactics. A preset on its own has no side to check them against.
    pub fn enlisted(
        mut self,
        table: &Definition,
        is_preset: bool,
        draft: &Draft,
        check: TacticCheck<R>,
    ) -> Self {
        let side = (!is_preset).then_some(self.side);
        self.muster = Muster::read(table, side, draft.has_scenes());
        self.tactics.method = Playstyle::read(table);
        self.tactics = Tactics::read(table, &self, side, draft, check);
        self
    }

    /// The most members that it can have.
    pub fn count(&self) -> usize {
        self.muster.most()
    }

    pub fn is_in_scene(&self, scene: i32) -> bool {
        self.side == Side::Party || self.muster.scene == scene
    }

    pub fn plays_best(&self) -> bool {
        self.tactics.method == Playstyle::Best
    }

    pub fn is_smart(&self) -> bool {
        self.tactics.method == Playstyle::Smart
    }

    /// All that it may do with a turn, each once.
    pub fn moves(&self) -> Vec<Move<R::Action>> {
        let default = self.tactics.falls_back.then_some(R::DEFAULT);
        let listed = self.tactics.list.iter().map(|tactic| tactic.action);
        default.into_iter().chain(listed).unique().collect()
    }

    /// Those of them that are the user's.
    pub fn custom_actions(&self) -> Vec<usize> {
        self.moves().into_iter().filter_map(Move::custom).collect()
    }

    fn all_abilities(&self) -> impl Iterator<Item = usize> {
        self.abilities.iter().chain(&self.lent_abilities).copied()
    }
}

impl<R: Ruleset> DerefMut for Group<R> {
    fn deref_mut(&mut self) -> &mut R::Traits {
        &mut self.traits
    }
}

impl<R: Ruleset> Setup<R> {
    /// Checks that the groups, which were read from `tables`, make a fight.
    pub fn new(
        top: &Reader,
        game: R,
        (groups, tables): (Vec<Group<R>>, &[Definition]),
        max_rounds: i32,
        draft: Draft,
    ) -> Option<Self> {
        turnout::check(top, &groups, tables, max_rounds);
        let setup = Self::with_rules(top, game, groups, max_rounds, draft)?;
        smart::offer(top, &setup, tables);
        Some(setup)
    }

    /// Checks only the user's rules against the groups.
    pub fn with_rules(
        top: &Reader,
        game: R,
        groups: Vec<Group<R>>,
        max_rounds: i32,
        draft: Draft,
    ) -> Option<Self> {
        let built_in = R::Action::ALL.iter().map(|action| action.name());
        draft.reserve_actions(top, built_in.chain([SMART]));
        let held: Vec<usize> = groups.iter().flat_map(Group::all_abilities).collect();
        let (terms, changed) = (game.terms(), draft.changed_terms(&held));
        let holders = groups.iter().map(|group| {
            let holding =
                Holding { game: &game, groups: &groups, group, max_rounds, changed: &changed };
            let terms = &terms;
            Holder {
                side: group.side,
                members: group.count(),
                scene: group.muster.scene,
                abilities: group.all_abilities().collect(),
                actions: group.custom_actions(),
                max_hp: R::hp_range(group),
                span: Box::new(move |term| (terms[term].span)(&holding)),
            }
        });
        let book = draft.finish(top, &holders.collect::<Vec<_>>(), max_rounds)?.into();
        Some(Self { game, groups, max_rounds, book, terms })
    }

    /// The groups that have members.
    pub fn present(&self) -> impl Iterator<Item = &Group<R>> + Clone {
        self.groups.iter().filter(|group| group.count() > 0)
    }

    pub fn present_on(&self, side: Side) -> impl Iterator<Item = &Group<R>> + Clone {
        self.present().filter(move |group| group.side == side)
    }

    pub fn scenes(&self) -> i32 {
        self.present().map(|group| group.muster.scene).fold(1, i32::max)
    }

    pub fn has_best_play(&self) -> bool {
        self.present().any(Group::plays_best)
    }

    pub fn name_of(&self, action: Move<R::Action>) -> &str {
        match action {
            Move::BuiltIn(action) => action.name(),
            Move::Custom(index) => &self.book.actions[index].name,
        }
    }

    /// The `when` of a built-in action sees a foe, even if it has no target.
    pub(super) fn aim_of(&self, action: Move<R::Action>) -> Aim {
        action.custom().map_or(Aim::Foe, |index| self.book.actions[index].aim)
    }

    pub(super) fn is_attack(&self, action: Move<R::Action>) -> bool {
        action.built_in().map_or_else(|| self.aim_of(action).is_hostile(), BuiltIn::is_attack)
    }

    /// It has one target, which has to be chosen.
    pub(super) fn picks(&self, action: Move<R::Action>) -> bool {
        action.built_in().map_or_else(|| self.aim_of(action).picks(), BuiltIn::picks_a_foe)
    }

    /// The most points of HP that the user's rules could give back.
    pub fn most_healing(&self) -> f64 {
        let most = |of: fn(&Group<R>) -> i32| self.present().map(of).fold(1, i32::max);
        let rows = self.present().map(Group::count).sum();
        let (attacks, hp) =
            (most(|group| group.muster.attacks), most(|group| R::hp_range(group).most));
        self.book.most_healing(rows, attacks, self.max_rounds * self.scenes(), hp)
    }
}

impl<R: Ruleset> Rules for Setup<R> {
    fn record(&self, script: &mut Script) {
        Fight::record(self, script);
    }

    fn remedy(&self, too_large_for: Oversize) -> Option<Text> {
        R::remedy(self, too_large_for)
    }

    fn readings(&self, language: Language) -> Vec<String> {
        R::readings(self, language)
    }

    fn is_smart(&self) -> bool {
        self.present().any(Group::is_smart)
    }

    fn without_best_play(&self) -> Option<Box<dyn Rules>> {
        let mut plain = self.has_best_play().then(|| self.clone())?;
        for group in plain.groups.iter_mut().filter(|group| group.plays_best()) {
            group.tactics = Tactics::of(Vec::new());
            R::drop_best_play(group);
        }
        Some(Box::new(plain))
    }
}
