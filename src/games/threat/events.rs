//! The roll that starts a turn: it sets the danger and picks the event.

use std::sync::Arc;

use super::house::CheckRules;
use crate::dice::Dice;
use crate::program::{Flag, Num, pick, tell};
use crate::text::{Text, named, text};

/// A row for each face of the die.
pub type Events = Vec<Arc<Event>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub name: Text,
    /// The change in everyone's threat.
    pub threat: i32,
    /// Ends depression, panic and burning.
    pub recover: bool,
    pub support: i32,
    pub civilians: bool,
    pub no_radio: bool,
    /// What the cost of shooting is multiplied by.
    pub shooting_cost: i32,
    pub news: Option<News>,
    pub arrive: Vec<Arrival>,
    /// If any are listed, they come in place of `arrive` after the first time.
    pub later: Vec<Arrival>,
}

impl Default for Event {
    fn default() -> Self {
        Self {
            name: text!("nothing happens"),
            threat: 0,
            recover: false,
            support: 0,
            civilians: false,
            no_radio: false,
            shooting_cost: 1,
            news: None,
            arrive: Vec::new(),
            later: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// An index into the mission's kinds of enemy.
    pub kind: usize,
    pub count: Dice,
}

named! {
    /// Events that are only counted, each named as the metric that counts it.
    pub enum News {
        SectorSuccess = "sector_successes",
        SectorProblem = "sector_problems",
        RadioMessage = "radio_messages",
    }
}

/// The highest that `number` is in any row, or 0.
pub(super) fn most(events: &Events, number: impl Fn(&Event) -> i32) -> i64 {
    events.iter().map(|event| number(event)).fold(0, i32::max).into()
}

/// One turn's roll.
pub(super) struct Omen<'a> {
    events: &'a Events,
    pub face: Num,
    pub danger: Num,
}

impl<'a> Omen<'a> {
    pub fn roll(rules: &CheckRules, events: &'a Events, turn: Num) -> Self {
        let face = rules.die();
        let danger = rules.danger(face);
        let names = || events.iter().map(|event| event.name.clone()).collect();
        let result = rules.shown(face);
        tell!("Turn {turn}: {result}, so danger is {danger}", turn, result, danger);
        tell!("  event: {face}", face = Text::one_of(face - 1, names()));
        Self { events, face, danger }
    }

    pub fn number(&self, of: impl Fn(&Event) -> i32) -> Num {
        // Faces count from 1, so the first row also stands in for the face 0.
        let rows = self.events.iter().take(1).chain(self.events);
        pick(self.face, rows.map(|event| Num::from(of(event))))
    }

    pub fn brings(&self, of: impl Fn(&Event) -> bool) -> Flag {
        let rows = self.events.iter().take(1).chain(self.events);
        pick(self.face, rows.map(|event| Flag::from(of(event))))
    }
}
