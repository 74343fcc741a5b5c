//! What any fight between two sides shares, whatever its rules.
//!
//! Combatants are rows: the party's first, then the foes'. A game describes its groups through
//! [`Combatants`] and shows its state through [`Lineup`].

mod ledger;
mod metrics;
mod muster;
mod order;
mod roster;
pub mod rules;
pub mod smart;
mod stat;
mod status;
mod tactics;
mod targeting;
mod turnout;

pub use ledger::{Account, Ledger};
pub use metrics::{Aftermath, METRICS};
pub use muster::{Muster, RollCall};
pub use order::{Lineup, Queue, Ticket, Turn, close_up, next_after};
pub use roster::{Band, Combatants, Roster, Side, Standing, Who, who};
pub use stat::{Basis, Stat, draw};
pub use status::{Held, Holdable, Lasts};
pub use tactics::follow_priorities;
pub use targeting::{Quarry, Targeter, Targeting};
pub use turnout::check_turnout;
