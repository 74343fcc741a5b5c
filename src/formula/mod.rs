//! The one language of dice questions, `when`, `where`, `expect` and goals.
//!
//! Text is parsed into a [`Formula`], which can be said in words. From there it goes one of two ways:
//!
//! - In play, a [`FormulaGraph`] checks formulas against the ranges of their names, its [`ThrowPlan`] sorts
//!   them into throws, and a [`FormulaPlay`] records those among a game's rules. [`When`] is all of that
//!   for a condition without dice.
//! - About results, a [`Condition`] is judged over intervals, with true division.

mod arithmetic;
mod calls;
mod checker;
mod comparison;
mod condition;
mod cursor;
mod decks;
mod dialects;
mod doubts;
mod exact;
mod faces;
mod functions;
mod graph;
mod intervals;
mod limits;
mod loops;
mod notation;
mod parse;
mod phrasebook;
mod phrases;
mod plan;
mod play;
mod pools;
mod powers;
mod retelling;
mod say;
mod scan;
mod sides;
mod slips;
mod terms;
mod throw;
mod thrower;
mod tree;
mod when;

pub use checker::{FormulaGraph, FormulaValue};
pub use comparison::Comparison;
pub use condition::{Condition, Joint, Operand, Quoted, Relation};
pub use decks::{Card, Deck, SymbolCounts};
pub use functions::{Glossary, UserFunction};
pub use parse::{Formula, Vocabulary};
#[cfg(feature = "native")]
pub use phrasebook::is_part_of_a_formula;
pub use phrases::{Asking, Extent, Hand, Phrase, Phrases};
pub use plan::{Output, OutputKind, ThrowPlan};
pub use play::{Amount, FormulaPlay};
pub use scan::Scanner;
pub use tree::Function;
pub use tree::{Checked, Dialect, FormulaMistake};
pub use when::When;
