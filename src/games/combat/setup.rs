//! A fight as its spec describes it, and the keys that every fight has.

use std::ops::DerefMut;
use std::sync::Arc;

use derive_more::Deref;
use itertools::Itertools;

use super::minions::read_minions;
use super::rules::{Aim, Derived, Draft, Holder, Reckoning, Rulebook};
use super::tactics::{Playstyle, TacticCheck};
use super::{
    BuiltIn, Fight, Holding, Move, Muster, Ruleset, Side, Tactic, Tactics, TargetRule, Term, smart,
    turnout,
};
use crate::program::{MergedList, Oversize, Rules, Script};
use crate::spec::definitions::Definition;
use crate::spec::repertoire::SMART;
use crate::spec::{Drawn, Reader};
use crate::text::{Named, Text};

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
    pub target: TargetRule,
    pub tactics: Tactics<R>,
    /// By their places in the book.
    pub abilities: Vec<usize>,
    /// Those that it has only while the game says so, by [`Ruleset::is_in_force`].
    pub lent_abilities: Vec<usize>,
    /// The actions that its rules can take with `use`.
    pub used: Vec<Move<R::Action>>,
    /// The presets that it has as minions.
    pub minions: Vec<usize>,
    /// For each of the user's stats. One that is no number is an index, as its sort says.
    pub user_stats: Vec<Drawn>,
    /// Its stats that are formulas, by their places among the game's and then the user's.
    pub derived: Derived,
    #[deref]
    pub traits: R::Traits,
}

impl<R: Ruleset> Group<R> {
    /// One member with no tactics, until it is [`Self::enlisted`].
    pub fn read(
        (side, name): (Side, &str),
        table: &Definition,
        draft: &Draft,
        traits: R::Traits,
    ) -> Self {
        table.table.remarks(&|key| draft.symbols().has_stat(key));
        Self {
            name: name.to_owned(),
            side,
            muster: Muster::ONE,
            target: TargetRule::read(&table.key("target", "Whom it goes for"), draft),
            tactics: Tactics::of(Vec::new()),
            abilities: draft.abilities(&table.key("abilities", "Its abilities")),
            lent_abilities: Vec::new(),
            used: Vec::new(),
            minions: Vec::new(),
            user_stats: Vec::new(),
            derived: Derived::default(),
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
        let symbols = draft.symbols();
        self.muster = Muster::read(table, side, !symbols.has_stat("scene"));
        if !symbols.has_stat("minions") {
            self.minions =
                read_minions(table, &symbols.presets).into_iter().map(|it| it.0).collect();
        }
        self.tactics.method = Playstyle::read(table);
        self.tactics = Tactics::read(table, &self, side, draft, check);
        self
    }

    /// The most members that it can have.
    pub fn count(&self) -> usize {
        self.muster.most()
    }

    pub fn is_in_scene(&self, scene: i32) -> bool {
        self.side == Side::Party || self.muster.is_met_in(scene)
    }

    pub fn plays_best(&self) -> bool {
        self.tactics.method == Playstyle::Best
    }

    pub fn is_smart(&self) -> bool {
        self.tactics.method == Playstyle::Smart
    }

    /// All the actions that it may take, each once.
    pub fn moves(&self) -> Vec<Move<R::Action>> {
        let default = self.tactics.falls_back.then_some(R::DEFAULT);
        let listed = self.tactics.list.iter().map(|tactic| tactic.action);
        default.into_iter().chain(listed).chain(self.used.iter().copied()).unique().collect()
    }

    /// Those of them that are the user's.
    pub fn custom_actions(&self) -> Vec<usize> {
        self.moves().into_iter().filter_map(Move::custom).collect()
    }

    /// Notes what each of `groups` can take with `use`.
    pub fn note_uses(groups: &mut [Self], draft: &Draft) {
        let present = groups.iter().filter(|group| group.count() > 0);
        let held: Vec<usize> = present.flat_map(Self::all_abilities).collect();
        for group in groups {
            let abilities: Vec<usize> = group.all_abilities().collect();
            let used = draft.used_by(&abilities, &group.custom_actions(), &held).into_iter();
            let action = |used| match used {
                Move::BuiltIn(at) => Move::BuiltIn(R::Action::ALL[at]),
                Move::Custom(at) => Move::Custom(at),
            };
            group.used = used.map(action).collect();
        }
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
        rules: (Draft, Vec<Term<R>>),
    ) -> Option<Self> {
        turnout::check(top, &groups, tables, max_rounds);
        let setup = Self::with_rules(top, game, groups, max_rounds, rules)?;
        setup.warn_of_unread_lists(tables);
        smart::offer(top, &setup, tables);
        Some(setup)
    }

    /// Checks only the user's rules against the groups.
    pub fn with_rules(
        top: &Reader,
        game: R,
        mut groups: Vec<Group<R>>,
        max_rounds: i32,
        (draft, terms): (Draft, Vec<Term<R>>),
    ) -> Option<Self> {
        Group::note_uses(&mut groups, &draft);
        let built_in = R::Action::ALL.iter().map(|action| action.name());
        draft.reserve_actions(top, built_in.chain([SMART]));
        let held: Vec<usize> = groups.iter().flat_map(Group::all_abilities).collect();
        let changed = draft.changed_terms(&held);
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
                minions_of: group.muster.minions_of(),
                has_minions: !group.minions.is_empty(),
                max_hp: R::hp_range(group),
                span: Box::new(move |term| (terms[term].span)(&holding)),
            }
        });
        let book = draft.finish(top, &holders.collect::<Vec<_>>(), max_rounds)?.into();
        Some(Self { game, groups, max_rounds, book, terms: terms.into() })
    }

    /// Puts its rules into words, for a report. Its game has read all its keys.
    pub fn describe(&self, top: &Reader) {
        top.tell(&|language| self.book.in_play(R::readings(self, language), language));
    }

    /// Those of the user's stats, which follow the game's.
    pub fn user_terms(&self) -> &[Term<R>] {
        &self.terms[R::terms().len()..]
    }

    /// The groups that have members.
    pub fn present(&self) -> impl Iterator<Item = &Group<R>> + Clone {
        self.groups.iter().filter(|group| group.count() > 0)
    }

    pub fn present_on(&self, side: Side) -> impl Iterator<Item = &Group<R>> + Clone {
        self.present().filter(move |group| group.side == side)
    }

    /// The groups' own formulas, such as those of their tactics.
    pub(super) fn reckonings(&self) -> impl Iterator<Item = &Reckoning> {
        self.present().flat_map(|group| {
            let of_tactics = group.tactics.list.iter().flat_map(Tactic::formulas);
            of_tactics.chain(group.target.formula()).chain(R::conditions(group))
        })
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

    /// It is an attack that `attacks` repeats.
    pub(super) fn is_repeated(&self, action: Move<R::Action>) -> bool {
        match action {
            Move::BuiltIn(action) => action.is_attack(),
            Move::Custom(at) => self.book.actions[at].is_attack && self.slot_of(action) == 0,
        }
    }

    /// That of `action` is 0.
    pub fn slot_of(&self, action: Move<R::Action>) -> usize {
        action.custom().map_or(0, |index| self.book.actions[index].slot)
    }

    /// Its turn may have more than one action.
    pub(super) fn has_other_slots(&self, group: &Group<R>) -> bool {
        group.tactics.list.iter().any(|tactic| self.slot_of(tactic.action) > 0)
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

    fn rule_name(&self, rule: usize) -> &str {
        self.book.rule_name(rule)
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

    fn with_merged_lists(&self, lists: &[MergedList]) -> Option<Box<dyn Rules>> {
        let mut merged = self.clone();
        for list in lists {
            let group = merged.groups.iter_mut().find(|group| group.name == list.group)?;
            group.tactics.share_out(&list.entries);
        }
        Some(Box::new(merged))
    }
}
