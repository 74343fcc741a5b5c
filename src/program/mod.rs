//! The few operations that rules are written in.
//!
//! Rule code reads as if it played one trial, but it runs only once for each cell, and what
//! it does is recorded as a [`Program`]. Every engine then runs that program.
//!
//! - A [`Num`] or [`Flag`] has a value for each trial. What the spec fixes folds away as it is
//!   recorded, so a rule that a spec doesn't use costs it nothing.
//! - [`when`] stands in for `if`: inside it, writes, rolls and story lines apply only to the
//!   trials where its condition holds. A value that is wanted outside goes through a [`Local`],
//!   or is [handed out](hand_out).
//! - State lives in [`Var`]s. Only they carry over from one part of a [`Script`] to the next.
//! - The range of every value is worked out, which lets engines pick lanes that can't overflow.

mod branches;
mod cancel;
mod chance;
mod fingerprint;
mod flatten;
mod fold;
mod known;
mod node;
mod pack;
mod parameter;
mod print;
mod prune;
mod question;
mod recorder;
mod regions;
mod rows;
mod scorecard;
mod script;
mod state;
mod story;
mod tape;
mod value;
mod var;
mod verify;

pub use branches::{BranchBounds, Branches};
pub use cancel::Cancel;
pub use chance::{cast, die, odds, throw, throw_one_of, uniform, weighted};

pub use node::{Array, Node, Op, Program, Ref, Rows, Span, VarId, run_of};
pub use parameter::{Parameter, has_parameters};
pub use question::{Answer, Question, choose};
#[cfg(test)]
pub use recorder::forgo_shortcuts;
pub use recorder::{
    DEEPEST_RULE, MOST_UNROLLED, Purpose, give_up, purpose, takes_room, takes_shortcuts, unrolling,
    when,
};
pub use rows::{first_after, least_positive, look_up, pick};
pub use scorecard::{Reported, Scorecard, Statistic};
pub use script::{
    Abort, CLOCK, FRESH, MergedList, Oversize, PLAYING, Recording, Rules, Script, TICKED,
    end_trial, pause, tick,
};
pub use state::MOST_PICKED;
pub(crate) use story::tell;
pub use story::{Line, LineRole, Topic, fact, indented, is_telling, record_line, under_heading};
pub use tape::{hand_out, where_it_holds};
pub use value::{Flag, Num, Value};
pub use var::{Counter, Local, Var, Vars};
