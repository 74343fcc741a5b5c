//! What people type and read: names, numbers, labels in two languages, and mistakes.

mod label;
mod mistake;
mod named;
mod names;
mod numbers;
mod quantities;

pub use label::{Label, Language, Phrase, Piece};
pub use mistake::{Code, Diagnostic, Mistake, SourceSpan, Warning};
pub use named::Named;
pub(crate) use named::named;
pub use names::{Spelling, check_name, find, flag, fold, near_miss, nearest};
pub use numbers::{number, range, whole};
pub use quantities::{dice, minutes};
