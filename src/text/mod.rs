//! What people type and read: names, numbers and mistakes.

mod mistake;
mod named;
mod names;
mod numbers;
mod quantities;

pub(crate) use mistake::made as mistake;
pub use mistake::{Code, Diagnostic, Mistake, SourceSpan, Warning};
pub use named::Named;
pub(crate) use named::named;
pub use names::{Spelling, check_name, find, flag, fold, label_in, near_miss, nearest};
pub use numbers::{number, range, whole};
pub use quantities::{dice, minutes};

#[cfg(feature = "native")]
pub use crate::wording::WordedIoError;
pub use crate::wording::{Argument, Language, Placeholder, Text, catalogue};
pub(crate) use crate::wording::{arguments, text};
