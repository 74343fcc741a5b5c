//! What a game offers to the search for smart tactics: the parts that a group's list is made of.
//!
//! Each part is a key with its value, so a list that is tried is read like one that a user wrote.

use std::borrow::Cow;

use itertools::Itertools;

use super::Reader;
use super::tree::{SpecNode, SpecValue};
use crate::text::{SourceSpan, Text, text};

/// The value of a list's key that asks for a search.
pub const SMART: &str = "smart";
/// The one that asks for exact best play.
pub const BEST: &str = "best";

/// A number with a wider range than this has its thresholds spread over it.
const MOST_THRESHOLDS: i32 = 12;

/// What a side wants of the objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Seeks {
    More,
    Less,
}

/// All that one group's list can be made of.
#[derive(Clone, Debug)]
pub struct Repertoire {
    /// The key of the group's side, and its name.
    pub path: [String; 2],
    pub seeks: Seeks,
    /// What a report calls its side.
    pub side: Text,
    /// About how many steps a trial takes, which tells how much searching it can afford.
    pub steps: usize,
    /// It plays best, and the list is to sum that up.
    pub is_best_play: bool,
    /// The keys that make it play as it would have without a search. The first holds its list.
    pub plain: Vec<(&'static str, SpecNode)>,
    /// The spec lists the actions that it may choose among.
    pub is_limited: bool,
    /// The first is what it does until something better is found.
    pub deeds: Vec<Deed>,
    /// What it does if it can follow no entry.
    pub fallback: Text,
    /// When an entry applies. Those with one key are joined by `and`.
    pub conditions: Vec<ClauseScale>,
    /// How an entry is carried out, such as on whom.
    pub manners: Vec<ClauseScale>,
    /// The same as keys of the group, for the entries that don't say.
    pub habits: Vec<Habit>,
    /// Deeds that are no use but together, in their order.
    pub sequences: Vec<Vec<usize>>,
}

/// What an entry does.
#[derive(Clone, Debug)]
pub struct Deed {
    /// The first names the action.
    pub keys: Vec<(&'static str, SpecNode)>,
    pub words: Text,
    /// The conditions and manners that can go with it.
    pub conditions: Vec<usize>,
    pub manners: Vec<usize>,
    /// A condition of one clause that it is first tried with.
    pub usual_condition: Option<usize>,
    /// A condition that it brings about, and its clause, which another deed may profit by.
    pub opening: Option<(usize, usize)>,
}

/// Clauses of which an entry or a group has one at most.
#[derive(Clone, Debug)]
pub struct ClauseScale {
    pub clauses: Vec<Clause>,
    /// Neighbours are alike, as thresholds are.
    pub is_ordered: bool,
    /// Those that are tried first.
    pub probes: Vec<usize>,
    /// It seldom matters, and so is tried late.
    pub is_minor: bool,
    /// Its one clause is from a list that the user wrote.
    pub is_given: bool,
}

#[derive(Clone, Debug)]
pub struct Habit {
    pub scale: ClauseScale,
    /// What the group does with none of the clauses, if that needs saying.
    pub usual: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub key: Cow<'static, str>,
    pub value: SpecNode,
    pub words: Text,
}

/// A number that a condition can read.
pub struct TestedNumber<'a> {
    /// The key that holds the condition.
    pub key: &'static str,
    pub name: &'a str,
    pub words: Text,
    pub least: i32,
    pub most: i32,
}

impl SpecNode {
    pub fn computed(value: SpecValue) -> Self {
        Self { value, at: SourceSpan::COMPUTED }
    }

    pub fn word(text: &str) -> Self {
        Self::text(text, SourceSpan::COMPUTED)
    }
}

impl Clause {
    pub fn word(key: &'static str, text: &str, words: impl Into<Text>) -> Self {
        Self { key: key.into(), value: SpecNode::word(text), words: words.into() }
    }

    /// The scale that has it, and its place there.
    pub fn among(&self, scales: &[ClauseScale]) -> Option<(usize, usize)> {
        let is_it =
            |other: &Self| other.key == self.key && other.value.label() == self.value.label();
        let place = |(on_scale, scale): (&ClauseScale, usize)| {
            Some((scale, on_scale.clauses.iter().position(is_it)?))
        };
        scales.iter().zip(0..).find_map(place)
    }
}

impl Deed {
    /// The action that `key` calls `name`, with no conditions or manners.
    pub fn bare(key: &'static str, name: &str) -> Self {
        Self {
            keys: vec![(key, SpecNode::word(name))],
            words: Text::name(name),
            conditions: Vec::new(),
            manners: Vec::new(),
            usual_condition: None,
            opening: None,
        }
    }
}

impl ClauseScale {
    pub fn of(clauses: Vec<Clause>) -> Self {
        Self {
            probes: (0..clauses.len()).collect(),
            clauses,
            is_ordered: false,
            is_minor: false,
            is_given: false,
        }
    }

    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }
}

impl TestedNumber<'_> {
    /// Each threshold that parts its range, with the nearest to each of `probes` tried first.
    pub fn at_most(&self, probes: &[i32]) -> ClauseScale {
        self.scale(1, probes)
    }

    pub fn at_least(&self, probes: &[i32]) -> ClauseScale {
        self.scale(-1, probes)
    }

    fn scale(&self, inwards: i32, probes: &[i32]) -> ClauseScale {
        let width = i64::from(self.most) - i64::from(self.least);
        let count = width.clamp(0, MOST_THRESHOLDS.into());
        // In a wide range, low numbers, such as the last few points, are told apart more finely.
        let offsets = (0..count).map(|at| at + (width - count) * at * at / (count * count));
        let value = |offset| (i64::from(self.least) + offset) as i32 + i32::from(inwards < 0);
        let values: Vec<i32> = offsets.map(value).dedup().collect();
        let nearest = |probe: &i32| (0..values.len()).min_by_key(|&at| values[at].abs_diff(*probe));
        let probes = probes.iter().filter_map(nearest).dedup().collect();
        let clause = |&value: &i32| {
            // An upper end may be only where the search stops.
            let quantity = &self.words;
            let (sign, words) = match inwards {
                1 if value == self.least => ("==", text!("{quantity} is {value}", quantity, value)),
                1 => ("<=", text!("{quantity} is at most {value}", quantity, value)),
                _ => (">=", text!("{quantity} is at least {value}", quantity, value)),
            };
            Clause::word(self.key, &format!("{} {sign} {value}", self.name), words)
        };
        ClauseScale {
            is_ordered: true,
            probes,
            ..ClauseScale::of(values.iter().map(clause).collect())
        }
    }
}

impl Repertoire {
    /// With no deeds yet, for the group of this `table`, whose `list` holds [`SMART`] or [`BEST`].
    pub fn new(
        table: &Reader,
        path: [&str; 2],
        (seeks, side): (Seeks, Text),
        list: &'static str,
        is_limited: bool,
    ) -> Self {
        let is_best_play = !table.key(list, "").asks_for(SMART);
        let hidden = table.hidden(list, &[SMART, BEST]).filter(|_| !is_best_play);
        Self {
            path: path.map(str::to_owned),
            seeks,
            side,
            steps: 1,
            is_best_play,
            plain: vec![(
                list,
                hidden.cloned().unwrap_or(SpecNode::list([], SourceSpan::COMPUTED)),
            )],
            is_limited,
            deeds: Vec::new(),
            fallback: Text::default(),
            conditions: Vec::new(),
            manners: Vec::new(),
            habits: Vec::new(),
            sequences: Vec::new(),
        }
    }

    /// Adds those that have a clause, and gives their places.
    pub fn add_conditions(&mut self, scales: Vec<ClauseScale>) -> Vec<usize> {
        add(&mut self.conditions, scales)
    }

    /// The scale that has this clause, and its place there.
    pub fn condition(&self, clause: &Clause) -> Option<(usize, usize)> {
        clause.among(&self.conditions)
    }

    pub fn add_manners(&mut self, scales: Vec<ClauseScale>) -> Vec<usize> {
        add(&mut self.manners, scales)
    }
}

fn add(all: &mut Vec<ClauseScale>, more: Vec<ClauseScale>) -> Vec<usize> {
    let start = all.len();
    all.extend(more.into_iter().filter(|habit| !habit.clauses.is_empty()));
    (start..all.len()).collect()
}
