//! A fight as its spec describes it.

use std::sync::Arc;

use super::results::Results;
use crate::formula::When;
use crate::games::combat::rules::{Aim, Derived, Name, Rulebook};
use crate::games::combat::{Combatants, Muster, Quarry, Side, Targeting};
use crate::spec::Drawn;

/// The terms that every game has. The user's stats follow them.
pub const FACTS: [&str; 3] = ["round", "foes", "allies"];
pub const ROUND: usize = 0;
pub const FOES: usize = 1;
pub const ALLIES: usize = 2;

/// The index of `hp` among a group's stats. The user's follow it.
pub const HP: usize = 0;

/// The index among a group's stats of a term that is no fact.
pub fn stat_of(term: usize) -> usize {
    term - FACTS.len() + 1
}

#[derive(Clone)]
pub struct Setup {
    pub book: Arc<Rulebook>,
    /// Each name, from `hp` on, and whether it holds dice.
    pub stats: Vec<(String, bool)>,
    pub groups: Vec<Group>,
    /// These three are among the book's formulas. With no order, it is as listed.
    pub order: Option<usize>,
    pub out: Option<usize>,
    pub danger: Option<usize>,
    pub reorders: bool,
    pub max_rounds: i32,
    pub results: Results,
}

#[derive(Clone)]
pub struct Group {
    pub name: String,
    pub side: Side,
    pub muster: Muster,
    /// One that holds dice is the index of its roll.
    pub stats: Vec<Drawn>,
    pub derived: Derived,
    pub target: Targeting,
    /// Its priority list, or what best play or the search for smart tactics chooses among.
    pub tactics: Vec<Tactic>,
    pub plays_best: bool,
    pub is_smart: bool,
    /// It may come to the end of its list, and then takes the first action.
    pub falls_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// An index among the book's actions.
    Own(usize),
    Wait,
    Flee,
}

#[derive(Clone)]
pub struct Tactic {
    pub action: Move,
    pub when: Option<When<Name>>,
    pub target: Option<Quarry>,
    pub among: Option<When<Name>>,
}

impl From<Move> for Tactic {
    fn from(action: Move) -> Self {
        Self { action, when: None, target: None, among: None }
    }
}

impl Move {
    pub const DEFAULT: Self = Self::Own(0);
}

impl Group {
    /// All that it may do with a turn, each once.
    pub fn moves(&self) -> Vec<Move> {
        let listed = self.tactics.iter().map(|tactic| tactic.action);
        let moves = self.falls_back.then_some(Move::DEFAULT).into_iter().chain(listed);
        Vec::from_iter(moves.collect::<indexmap::IndexSet<_>>())
    }
}

impl Combatants for Group {
    fn name(&self) -> &str {
        &self.name
    }

    fn side(&self) -> Side {
        self.side
    }

    fn count(&self) -> usize {
        self.muster.most()
    }
}

impl Setup {
    pub fn name_of(&self, action: Move) -> &str {
        match action {
            Move::Own(index) => &self.book.actions[index].name,
            Move::Wait => "wait",
            Move::Flee => "flee",
        }
    }

    /// The `when` of one that has no target sees the foe that an attack would go for.
    pub fn aim_of(&self, action: Move) -> Aim {
        if let Move::Own(index) = action { self.book.actions[index].aim } else { Aim::Foe }
    }

    pub fn present(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.count() > 0)
    }

    pub fn has_best_play(&self) -> bool {
        self.present().any(|group| group.plays_best)
    }
}
