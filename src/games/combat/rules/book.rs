//! The user's rules as a cell keeps them.

use super::names::{Sort, Symbol, Symbols, What};
use super::routine::Routine;
use super::steps::{Assignment, Step, StepKind, StepOperand};
use crate::formula::When;
use crate::program::Span;
use crate::text::named;

named! {
    pub enum Trigger {
        FightStart = "fight-start",
        RoundStart = "round-start",
        TurnStart = "turn-start",
        TurnEnd = "turn-end",
        RoundEnd = "round-end",
        Hit = "hit",
        Miss = "miss",
        Kill = "kill",
        Attacked = "attacked",
        Damaged = "damaged",
        Down = "down",
    }
}

impl Trigger {
    /// It has another party, which is the `target`.
    pub fn has_target(self) -> bool {
        self >= Self::Hit
    }
}

named! {
    pub enum Aim {
        Foe = "foe",
        Ally = "ally",
        Oneself = "self",
        Foes = "foes",
        Allies = "allies",
    }
}

impl Aim {
    /// An action with this aim is an attack.
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Foe | Self::Foes)
    }

    /// It has one target, which has to be chosen.
    pub fn picks(self) -> bool {
        matches!(self, Self::Foe | Self::Ally)
    }

    pub fn is_area(self) -> bool {
        matches!(self, Self::Foes | Self::Allies)
    }
}

#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub most: i32,
    pub start: i32,
    pub fades: bool,
    /// As each round begins.
    pub resets: bool,
}

#[derive(Debug)]
pub struct Ability {
    pub name: String,
    pub is_house_rule: bool,
    /// It is written in the spec itself, and not in a file that others may share.
    pub is_in_the_spec: bool,
    pub on: Option<Trigger>,
    pub aim: Option<Aim>,
    pub uses: Option<i32>,
    /// The parts of its `when` that narrow its pick.
    pub among: Option<When<Symbol>>,
    /// Its `when`, and then its steps. None if nobody has it.
    pub routine: Option<Routine>,
    /// Each term that it changes, and by how much.
    pub changes: Vec<(usize, Routine)>,
}

#[derive(Debug)]
pub struct UserAction {
    pub name: String,
    pub aim: Aim,
    /// A group may take it without naming it. These come first.
    pub is_common: bool,
    pub uses: Option<i32>,
    pub when: Option<When<Symbol>>,
    /// None if nobody may take it.
    pub routine: Option<Routine>,
}

/// What a group has of the rules.
#[derive(Clone, Debug, Default)]
pub struct Share {
    /// The house rules, and then its own as listed. Empty if it has no members.
    pub abilities: Vec<usize>,
    pub actions: Vec<usize>,
}

#[derive(Debug)]
pub struct Rulebook {
    pub(super) symbols: Symbols,
    pub tracks: Vec<Track>,
    pub(super) abilities: Vec<Ability>,
    pub actions: Vec<UserAction>,
    pub(super) shares: Vec<Share>,
    /// Those that the game asked for with [`super::Draft::number`] or `condition`.
    pub(super) formulas: Vec<Routine>,
}

impl Rulebook {
    /// Nobody has an ability, or may take an action of the user's.
    pub fn is_empty(&self) -> bool {
        self.shares.iter().all(|share| share.abilities.is_empty() && share.actions.is_empty())
    }

    pub fn has_event(&self, event: Trigger) -> bool {
        self.firing_on(event).next().is_some()
    }

    /// The abilities of the group at this index that fire on the event.
    pub(super) fn listening(&self, group: usize, event: Trigger) -> impl Iterator<Item = usize> {
        let held = self.shares[group].abilities.iter().copied();
        held.filter(move |&at| self.abilities[at].on == Some(event))
    }

    pub fn group_has(&self, group: usize, event: Trigger) -> bool {
        self.listening(group, event).next().is_some()
    }

    /// One of the game's terms.
    pub fn term(&self, name: &str) -> What {
        let place = self.symbols.terms.iter().position(|(known, _)| known == name);
        What::Term(place.expect("the game has such a term"))
    }

    pub fn sort(&self, what: What) -> Sort {
        self.symbols.sort(what)
    }

    /// No name of the user's has taken the place of `scene`.
    pub fn names_the_scene(&self) -> bool {
        !self.symbols.is_taken("scene")
    }

    /// Dice may be thrown on this event, or on a `down` that follows it.
    pub fn throws_on(&self, event: Trigger) -> bool {
        let mut firing = self.firing_on(event).chain(self.firing_on(Trigger::Down));
        firing.any(|(_, routine)| routine.throws(&self.symbols))
    }

    /// All that one of the game's formulas reads.
    pub fn names_in(&self, formula: usize) -> impl Iterator<Item = What> {
        self.formulas[formula].readings.iter().map(|reading| reading.name.what)
    }

    pub fn span_of(&self, formula: usize) -> Span {
        self.formulas[formula].span()
    }

    /// Each `change` that someone has to it, with its ability.
    pub(super) fn changes_to(&self, what: What) -> impl Iterator<Item = (&Ability, &Routine)> {
        self.abilities.iter().flat_map(move |ability| {
            let changes =
                ability.changes.iter().filter(move |&&(term, _)| What::Term(term) == what);
            changes.map(move |(_, amount)| (ability, amount))
        })
    }

    /// The most that all of those can move it by, either way.
    pub fn most_change(&self, what: What) -> i32 {
        let spans = self.changes_to(what).map(|(_, amount)| amount.span());
        spans.map(|span| span.most.max(span.least.saturating_neg())).fold(0, i32::saturating_add)
    }

    /// Some step writes to it.
    pub fn writes(&self, what: What) -> bool {
        self.steps().filter_map(Step::written).any(|(name, _)| name.what == what)
    }

    /// Some formula of these rules reads it. A tactic's doesn't count.
    pub fn reads(&self, what: What) -> bool {
        let taken = self.actions.iter().filter(|action| action.routine.is_some());
        let whens = taken.flat_map(|action| &action.when);
        let read =
            self.routines().flat_map(|routine| &routine.readings).map(|reading| &reading.name);
        read.chain(whens.flat_map(|when| &when.names)).any(|name| name.what == what)
    }

    /// The highest value of a [`Sort::Fact`] that these rules can tell from a higher one.
    pub fn horizon(&self, name: Symbol) -> f64 {
        let mut horizon = 0.0_f64;
        for step in self.steps() {
            for (nth, source) in step.sources().enumerate() {
                let is_test = nth < step.conditions.len() || step.deed == StepKind::Require;
                let read =
                    source.operands.iter().position(|&operand| operand == StepOperand::Name(name));
                let of_name = |at| if is_test { source.formula.horizon(at) } else { f64::INFINITY };
                horizon = horizon.max(read.map_or(0.0, of_name));
            }
        }
        let whens = self.actions.iter().flat_map(|action| &action.when);
        whens.map(|when| when.horizon(&name)).fold(horizon, f64::max)
    }

    /// The most points of HP that can be regained in all, by `rows` combatants who each make up to
    /// `attacks` in a turn, and of whom none has more than `most_hp`.
    pub fn most_healing(&self, rows: usize, attacks: i32, rounds: i32, most_hp: i32) -> f64 {
        let (rows, attacks, rounds) = (rows as f64, f64::from(attacks), f64::from(rounds));
        let healing = |routine: &Routine, aim: Option<Aim>, uses: Option<i32>, times: f64| {
            let steps = routine.steps.iter().zip(&routine.general.stages);
            let amounts = steps.filter_map(|(step, stage)| {
                let (name, change) = step.written()?;
                let most = stage.value.whole_span().most.clamp(0, most_hp);
                (name.what == What::Hp && change != Assignment::Lower).then_some(f64::from(most))
            });
            let targets = if aim.is_some_and(Aim::is_area) { rows } else { 1.0 };
            let times = uses.map_or(times, |uses| times.min(uses.into()));
            amounts.sum::<f64>() * targets * rows * times
        };
        let abilities =
            self.abilities.iter().filter_map(|Ability { routine, on, aim, uses, .. }| {
                let each_round =
                    if on.is_some_and(Trigger::has_target) { rows * attacks } else { 1.0 };
                Some(healing(routine.as_ref()?, *aim, *uses, each_round * rounds))
            });
        let actions =
            self.actions.iter().filter_map(|UserAction { routine, aim, uses, .. }| {
                Some(healing(routine.as_ref()?, Some(*aim), *uses, attacks * rounds))
            });
        abilities.chain(actions).sum()
    }

    fn routines(&self) -> impl Iterator<Item = &Routine> {
        let abilities = self.abilities.iter().flat_map(|ability| {
            ability.routine.iter().chain(ability.changes.iter().map(|(_, amount)| amount))
        });
        let actions = self.actions.iter().flat_map(|action| &action.routine);
        abilities.chain(actions).chain(&self.formulas)
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.routines().flat_map(|routine| &routine.steps)
    }
}
