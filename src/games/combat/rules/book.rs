//! The user's rules as a cell keeps them.

use derive_more::From;

use super::compile::NameReading;
use super::names::{Sort, Symbol, Symbols, What};
use super::routine::{Reckoning, Routine};
use super::steps::{Circle, Step, StepKind, Steps};
use crate::program::Span;
use crate::text::named;

named! {
    pub enum Trigger {
        FightStart = "fight-start",
        RoundStart = "round-start",
        TurnStart = "turn-start",
        TurnEnd = "turn-end",
        RoundEnd = "round-end",
        Rest = "rest",
        Hit = "hit",
        Miss = "miss",
        Kill = "kill",
        Attacked = "attacked",
        Damaged = "damaged",
        Down = "down",
        Outgoing = "outgoing",
        Incoming = "incoming",
        Wounded = "wounded",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, From)]
pub enum RuleEvent {
    #[from]
    BuiltIn(Trigger),
    /// By its place among the user's.
    Raised(usize),
}

impl Trigger {
    pub const OF_ATTACKS: [Self; 5] =
        [Self::Hit, Self::Miss, Self::Kill, Self::Attacked, Self::Damaged];
    pub const OF_DAMAGE: [Self; 3] = [Self::Outgoing, Self::Incoming, Self::Wounded];
}

impl RuleEvent {
    /// It has another party, which is the `target`.
    pub fn has_target(self) -> bool {
        !matches!(self, Self::BuiltIn(trigger) if trigger < Trigger::Hit)
    }

    pub fn is_any(self, triggers: &[Trigger]) -> bool {
        matches!(self, Self::BuiltIn(trigger) if triggers.contains(&trigger))
    }

    /// Its abilities can raise their owner, when nothing else can.
    pub fn rescues(self) -> bool {
        self.is_any(&[Trigger::Wounded, Trigger::Down])
    }
}

named! {
    pub enum Aim {
        Foe = "foe",
        Ally = "ally",
        Oneself = "self",
        Foes = "foes",
        Allies = "allies",
        Downed = "downed",
        DownedFoe = "downed-foe",
    }
}

impl Aim {
    /// Those whom it picks among or covers.
    pub fn circle(self) -> Circle {
        match self {
            Self::Foe | Self::Foes => Circle::Foes,
            Self::Ally | Self::Allies | Self::Oneself => Circle::Side,
            Self::Downed => Circle::Downed,
            Self::DownedFoe => Circle::DownedFoes,
        }
    }

    pub fn is_hostile(self) -> bool {
        self.circle().is_hostile()
    }

    /// It has one target, which has to be chosen.
    pub fn picks(self) -> bool {
        self != Self::Oneself && !self.is_area()
    }

    pub fn is_area(self) -> bool {
        matches!(self, Self::Foes | Self::Allies)
    }
}

named! {
    /// When a track goes back to its start.
    pub enum Resets {
        Never = "never",
        Round = "round",
        Turn = "turn",
    }
}

#[derive(Clone, Copy, Debug)]
pub enum TrackStart {
    Number(i32),
    /// One of the book's formulas, which is worked out once for each creature.
    Formula(usize),
}

#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub most: i32,
    pub start: TrackStart,
    pub fades: bool,
    pub resets: Resets,
    pub stuns: bool,
    /// From scene to scene.
    pub keeps: bool,
}

#[derive(Debug)]
pub struct Ability {
    pub name: String,
    pub is_house_rule: bool,
    /// It is written in the spec itself, and not in a file that others may share.
    pub is_in_the_spec: bool,
    /// The user wrote it or asked for it, and so should hear if it never fires.
    pub is_watched: bool,
    /// Those that everyone has if anyone has it.
    pub brings: Vec<usize>,
    pub on: Option<RuleEvent>,
    pub aim: Option<Aim>,
    pub uses: Option<i32>,
    pub even_down: bool,
    /// The parts of its `when` that narrow its pick.
    pub among: Option<Routine>,
    /// Its `when`, and then its steps. None if nobody has it.
    pub routine: Option<Routine>,
    /// Each term that it changes, and by how much.
    pub changes: Vec<(usize, Routine)>,
}

#[derive(Debug)]
pub struct UserAction {
    pub name: String,
    pub aim: Aim,
    /// A group may take it without naming it.
    pub is_common: bool,
    pub is_attack: bool,
    /// By its place among the slots, of which `action` is the first.
    pub slot: usize,
    pub uses: Option<i32>,
    pub when: Option<Reckoning>,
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
    pub slots: Vec<String>,
    pub(super) shares: Vec<Share>,
    /// Those that were asked for with [`super::Draft::number`] or `condition`.
    pub(super) formulas: Vec<Routine>,
}

impl Rulebook {
    /// Nobody has an ability, or may take an action of the user's.
    pub fn is_empty(&self) -> bool {
        self.shares.iter().all(|share| share.abilities.is_empty() && share.actions.is_empty())
    }

    pub fn has_event(&self, event: Trigger) -> bool {
        self.symbols.is_heard(event)
    }

    pub fn hears_damage(&self) -> bool {
        self.symbols.hears_damage()
    }

    /// The abilities of the group at this index that fire on the event.
    pub(super) fn listening(&self, group: usize, event: RuleEvent) -> impl Iterator<Item = usize> {
        let held = self.shares[group].abilities.iter().copied();
        held.filter(move |&at| self.abilities[at].on == Some(event))
    }

    pub fn group_has(&self, group: usize, event: Trigger) -> bool {
        self.listening(group, event.into()).next().is_some()
    }

    pub(super) fn firing_on(&self, event: RuleEvent) -> impl Iterator<Item = (&Ability, &Routine)> {
        let abilities = self.abilities.iter().filter(move |ability| ability.on == Some(event));
        abilities.filter_map(|ability| Some((ability, ability.routine.as_ref()?)))
    }

    /// One of the game's terms.
    pub fn term(&self, name: &str) -> What {
        let place = self.symbols.terms.iter().position(|(known, _)| known == name);
        What::Term(place.expect("the game has such a term"))
    }

    pub fn sort(&self, what: What) -> Sort {
        self.symbols.sort(what)
    }

    /// The word that a [`Sort::Word`] stat's value stands for.
    pub fn word(&self, index: i32) -> String {
        self.symbols.stock().words[index as usize].clone()
    }

    pub fn words_said(&self) -> Vec<String> {
        self.symbols.stock().said.iter().cloned().collect()
    }

    /// The same for a [`Sort::List`].
    pub fn list(&self, index: i32) -> Vec<String> {
        let list = self.symbols.stock().lists[index as usize].clone();
        list.into_iter().map(|word| self.word(word)).collect()
    }

    /// No name of the user's has taken the place of `scene`.
    pub fn names_the_scene(&self) -> bool {
        !self.symbols.is_taken("scene")
    }

    /// The name of the ability or action that [`crate::program::unrolling`] knows by this number.
    pub fn rule_name(&self, rule: usize) -> &str {
        let abilities = self.abilities.iter().map(|ability| &ability.name);
        abilities
            .chain(self.actions.iter().map(|action| &action.name))
            .nth(rule)
            .expect("it exists")
    }

    /// All that one of the game's formulas reads.
    pub fn names_in(&self, formula: usize) -> impl Iterator<Item = What> {
        let Routine { readings, steps, .. } = &self.formulas[formula];
        let others = steps.is_intricate(&self.symbols).then_some(What::Foes);
        readings.iter().map(|reading| reading.name.what).chain(others)
    }

    /// What a formula comes to, if it throws nothing and all that it reads is fixed and `known`.
    pub fn value_given(&self, formula: usize, known: &dyn Fn(What) -> Option<i32>) -> Option<i32> {
        let routine = Some(&self.formulas[formula]).filter(|routine| !routine.throws)?;
        let span = |it: &NameReading| known(it.name.what).filter(|_| it.is_fixed).map(Span::of);
        let spans = routine.readings.iter().map(span).collect::<Option<_>>()?;
        routine.given(spans, &self.symbols)?.span().single()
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
        self.has_step(&|step| matches!(step.kind, StepKind::Write(name, ..) if name.what == what))
    }

    pub(super) fn has_step(&self, wanted: &dyn Fn(&Step) -> bool) -> bool {
        self.routines().flat_map(|routine| routine.steps.all()).any(wanted)
    }

    /// Some step takes an action.
    pub fn has_uses(&self) -> bool {
        self.has_step(&|step| matches!(step.kind, StepKind::Use { .. }))
    }

    /// Some formula of these rules reads it. A tactic's doesn't count.
    pub fn reads(&self, what: What) -> bool {
        let rolled = self.routines().flat_map(|routine| &routine.readings).map(|it| it.name);
        rolled.chain(self.all_steps().flat_map(Steps::names)).any(|name| name.what == what)
    }

    /// The highest value of a [`Sort::Fact`] that these rules can tell from a higher one.
    pub fn horizon(&self, name: Symbol) -> f64 {
        self.all_steps().map(|steps| steps.horizon(name)).fold(0.0, f64::max)
    }

    pub(super) fn routines(&self) -> impl Iterator<Item = &Routine> {
        let abilities = self.abilities.iter().flat_map(|ability| {
            ability.routine.iter().chain(ability.changes.iter().map(|(_, amount)| amount))
        });
        let actions = self.actions.iter().flat_map(|action| &action.routine);
        abilities.chain(actions).chain(&self.formulas)
    }

    /// Those of the routines, and the actions' conditions.
    pub(super) fn all_steps(&self) -> impl Iterator<Item = &Steps> {
        let taken = self.actions.iter().filter(|action| action.routine.is_some());
        let whens = taken.flat_map(|action| &action.when).map(Reckoning::steps);
        self.routines().map(|routine| &routine.steps).chain(whens)
    }
}
