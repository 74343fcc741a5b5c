//! What people type and read: names, numbers, phrases, and mistakes.

mod mistake;
mod named;
mod names;
mod numbers;
mod phrase;
mod quantities;

pub use mistake::{Code, Diagnostic, Mistake, SourceSpan, Warning};
pub use named::Named;
pub(crate) use named::named;
pub use names::{Spelling, check_name, find, flag, fold, near_miss, nearest};
pub use numbers::{number, range, whole};
pub use phrase::{Phrase, Piece};
pub use quantities::{dice, minutes};

pub(crate) use crate::wording::both;
pub use crate::wording::{Label, Language, Noun, Trouble, Wording};
