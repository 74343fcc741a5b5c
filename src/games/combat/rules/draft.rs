//! The user's rules as they are written, for the groups and the game to pick from.

use std::cell::{Cell, RefCell};

use indexmap::IndexSet;

use super::book::{Ability, Track, UserAction};
use super::names::{Party, RolledStat, Sort, Symbol, Symbols, What};
use super::routine::{Handed, Reckoning};
use super::scope::StepScope;
use super::source::Source;
use super::steps::{Step, StepFormula, StepKind, Steps, refuse};
use crate::formula::{Formula, Vocabulary};
use crate::games::combat::{Move, Side};
use crate::spec::lists::pick_each_once;
use crate::spec::{Field, Reader};
use crate::text::{Mistake, Text, mistake, text};

pub(super) const MOST: i32 = 1_000_000;

/// Steps, and where they were written.
#[derive(Clone, Default)]
pub(super) struct Written<'a> {
    pub steps: Steps,
    pub source: Source<'a>,
    pub handed: Vec<Handed>,
}

pub(super) struct AbilityDraft<'a> {
    pub ability: Ability,
    pub written: Written<'a>,
    pub changes: Vec<(usize, Written<'a>)>,
    /// A list of the user's names it.
    pub is_asked_for: Cell<bool>,
    /// What this game lacks for it. A library may serve other games too.
    pub misfits: Vec<Misfit<'a>>,
}

pub(super) enum Misfit<'a> {
    RuleEvent(Field<'a>, Mistake),
    /// The key of a `change`.
    Stat(Field<'a>, Mistake),
}

impl Misfit<'_> {
    pub fn report(self) {
        match self {
            Self::RuleEvent(field, mistake) => field.report(mistake),
            Self::Stat(field, mistake) => field.report_key(mistake),
        }
    }
}

pub struct Draft<'a> {
    pub(super) symbols: Symbols,
    pub(super) tracks: Vec<Track>,
    pub(super) abilities: Vec<AbilityDraft<'a>>,
    /// Those that can be the default come first.
    pub(super) actions: Vec<(UserAction, Written<'a>)>,
    pub(super) slots: Vec<String>,
    pub(super) formulas: Vec<Written<'a>>,
}

/// The text of a field that holds a formula.
pub(super) fn formula_text(field: &Field) -> Option<String> {
    match field.is_whole() {
        true => field.whole(-MOST..=MOST).map(|number| number.to_string()),
        false => field.text(),
    }
}

impl<'a> Written<'a> {
    /// A formula that is all of its field, unless that is absent.
    pub fn formula(
        field: &Field<'a>,
        kind: fn(StepFormula) -> StepKind<StepFormula, Step>,
        symbols: &Symbols,
    ) -> Option<Self> {
        let (mut source, queries) = (Source::default(), RefCell::default());
        source.add(&formula_text(field)?, field);
        let value = source.placed(StepScope::new(symbols, &queries).whole(&source.text))?;
        let (block, queries) = (vec![Step::of(kind, value)], queries.into_inner());
        Some(Self {
            steps: Steps { block, queries, ..Steps::default() },
            source,
            handed: Vec::new(),
        })
    }

    pub fn refuse_dice(&self, symbols: &Symbols, remedy: Text) {
        if let Some(step) = self.steps.block.first().filter(|_| self.steps.throws(symbols)) {
            self.refuse(step, text!("dice can't be thrown here"), remedy);
        }
    }

    pub fn refuse(&self, step: &Step, cause: Text, remedy: Text) {
        self.source.placed::<()>(refuse(step.at.clone(), cause, remedy));
    }
}

impl<'a> Draft<'a> {
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Those that a list such as a group's `abilities` names.
    pub fn abilities(&self, list: &Field) -> Vec<usize> {
        let names: Vec<&str> = self.abilities.iter().map(|draft| &*draft.ability.name).collect();
        let picked: Vec<usize> =
            pick_each_once(list, &names).into_iter().map(|(at, _)| at).collect();
        let asked_for = picked.iter().filter(|_| list.is_the_users());
        asked_for.for_each(|&at| self.abilities[at].is_asked_for.set(true));
        picked
    }

    /// In the order of [`super::Rulebook::actions`].
    pub fn actions(&self) -> impl Iterator<Item = &UserAction> + Clone {
        self.actions.iter().map(|(action, _)| action)
    }

    /// The house rules, the `held` abilities, and all that those bring.
    pub(super) fn in_play(&self, held: &[usize]) -> IndexSet<usize> {
        let abilities = &self.abilities;
        let house = (0..abilities.len()).filter(|&at| abilities[at].ability.is_house_rule);
        let (mut all, mut done): (IndexSet<usize>, _) = (house.chain(held.to_vec()).collect(), 0);
        while let Some(&at) = all.get_index(done) {
            all.extend(&abilities[at].ability.brings);
            done += 1;
        }
        all
    }

    /// The actions that `use` can take for one who has these `abilities` and `actions`, where
    /// someone has each of the `held` abilities.
    pub fn used_by(
        &self,
        abilities: &[usize],
        actions: &[usize],
        held: &[usize],
    ) -> Vec<Move<usize>> {
        let in_play = self.in_play(held);
        let brought = in_play.iter().flat_map(|&at| &self.abilities[at].ability.brings);
        let house = in_play.iter().filter(|&&at| self.abilities[at].ability.is_house_rule);
        let abilities =
            house.chain(brought).chain(abilities).map(|&at| &self.abilities[at].written);
        // A game with no actions, which is refused, has no default one.
        let steps_of = |at: usize| self.actions.get(at).map(|(_, written)| written);
        let mut waiting: Vec<_> =
            abilities.chain(actions.iter().copied().filter_map(steps_of)).collect();
        let mut used = IndexSet::new();
        while let Some(written) = waiting.pop() {
            for step in written.steps.all() {
                if let StepKind::Use { action, .. } = step.kind
                    && used.insert(action)
                {
                    waiting.extend(action.custom().and_then(steps_of));
                }
            }
        }
        used.into_iter().collect()
    }

    /// Refuses any action that has one of these names.
    pub fn reserve_actions(&self, top: &Reader, names: impl Iterator<Item = &'static str> + Clone) {
        for UserAction { name, .. } in self.actions() {
            if top.spelling().find(name, names.clone()).is_some() {
                let mistake = mistake!(Repeated, "`{name}` is a built-in action", name);
                let field = top.table("actions", "").key(name.clone(), "");
                field.report_key(mistake.help(text!("call yours something else")));
            }
        }
    }

    /// The names of the groups on the sides that are `wanted`.
    pub fn groups(&self, wanted: &dyn Fn(Side) -> bool) -> Vec<&str> {
        let groups = self.symbols.groups.iter().filter(|&&(side, _)| wanted(side));
        groups.map(|(_, name)| &**name).collect()
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// For a formula with other names than the rules have.
    pub fn vocabulary<'n>(&'n self, names: &'n [&'n str]) -> Vocabulary<'n> {
        self.symbols.vocabulary(names)
    }

    /// A tactic's `when` or `among`, for [`super::Referee::holds`].
    pub fn when(&self, field: &Field) -> Option<Reckoning> {
        field.placed(Reckoning::parse(&field.text()?, StepKind::Require, &self.symbols))
    }

    /// What a target rule ranks by, for [`super::Referee::score`].
    pub fn ranking(&self, field: &Field) -> Option<Reckoning> {
        field.placed(Reckoning::parse(&field.text()?, StepKind::Give, &self.symbols))
    }

    /// A formula that the game will ask [`super::Referee::reckon`] for, of anyone. It has no target.
    pub fn number(&mut self, field: &Field<'a>, may_throw: bool) -> Option<usize> {
        self.formula(Written::formula(field, StepKind::Give, &self.symbols)?, may_throw)
    }

    /// The same for a condition without dice, which comes to 1 or 0.
    pub fn condition(&mut self, field: &Field<'a>) -> Option<usize> {
        self.formula(Written::formula(field, StepKind::Require, &self.symbols)?, false)
    }

    pub(super) fn formula(&mut self, written: Written<'a>, may_throw: bool) -> Option<usize> {
        if let Some(step) = written.steps.aimed_step() {
            written.refuse(
                step,
                text!("there is no target here"),
                text!("use only a combatant's own names"),
            );
        }
        if !may_throw {
            written.refuse_dice(&self.symbols, text!("use only numbers and names"));
        }
        self.formulas.push(written);
        Some(self.formulas.len() - 1)
    }

    /// What a [`Sort::Rolled`] term is for a group that gives it this formula, which may read its
    /// plain stats. An absent one is 0.
    pub fn roll(&self, term: usize, field: &Field) -> i32 {
        let symbols = &self.symbols;
        let is_plain =
            |sort, name: Symbol| matches!(sort, Sort::Stat { .. }) && name.of == Party::Owner;
        let stats = symbols.those(&is_plain);
        let names: Vec<&str> = stats.iter().map(|&(name, _)| name).collect();
        let text = field.text().unwrap_or("0".to_owned());
        let parse = |text: &str| Formula::parse(text, symbols.vocabulary(&names));
        let formula =
            field.placed(parse(&text)).unwrap_or_else(|| parse("0").expect("it is a number"));
        let terms = formula.names.iter().filter_map(|&at| match stats[at].1.what {
            What::Term(term) => Some(term),
            _ => None,
        });
        let roll = RolledStat { terms: terms.collect(), formula };
        let rolls = &mut symbols.stock().rolls[term];
        let known = rolls.iter().position(|known_roll| known_roll.formula == roll.formula);
        rolls.extend(known.is_none().then_some(roll));
        known.unwrap_or(rolls.len() - 1) as i32
    }
}
