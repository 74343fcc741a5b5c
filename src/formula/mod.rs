//! The small language of `when`, `where` and `expect`: parsing, judging and recording it.

mod condition;
mod parse;
mod tokens;

pub use condition::{Amount, Comparison, Condition, Term};
pub use parse::{Quoted, holds, judge, parse};
