//! The one loop for any fight between two sides, with the keys and metrics that all of them share.
//!
//! A game is a [`Ruleset`]. It reads its groups into a [`Setup`], which a [`Fight`] plays.
//! Combatants are rows: the party's first, then the foes'.

mod enemy_sets;
mod limit;
mod minions;
mod muster;
mod play;
pub mod queue;
mod roster;
pub mod rules;
mod ruleset;
mod setup;
pub mod smart;
mod stat;
mod status;
mod tactics;
mod turnout;
mod user_stats;
mod words;

pub use enemy_sets::EnemySets;
pub use limit::{MOST_ROUNDS, read_max_rounds};
pub use minions::Lineup;
pub use muster::{Muster, refuse_for_the_party};
pub use play::{DEAD, Fight, LOSS, METRICS, Out, Plan, SCENES_WON, UNFINISHED, WIN, detail};
pub use roster::{Band, Roster, Side, Who, who};
pub use rules::Arena;
pub use ruleset::{BuiltIn, Downfall, Holding, Initiative, Ruleset, Term};
pub use setup::{Group, MOST_COMBATANTS, Setup};
pub use stat::{Basis, Stat, draw};
pub use status::{Held, Holdable, Lasts};
pub use tactics::{Menu, Move, Tactic, Tactics, TargetRule, Targeting};
pub use user_stats::{GameStats, UserStats};
pub use words::{SYNTAX, key_label};
