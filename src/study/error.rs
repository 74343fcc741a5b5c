//! Why an experiment gave no results.

use std::fmt;

use crate::engine::Halted;
use crate::spec::SpecError;
use crate::text::{Language, Mistake, mistake};

/// Why a spec could not be loaded or run. It displays the cause and the remedy, and for a
/// wrong spec every error with its file and line, in the spec's `language`.
#[derive(derive_more::Display)]
#[display("{message}")]
pub struct Error {
    message: SpecError,
    /// The machine let us down, as with a full disk.
    is_fault: bool,
}

impl Error {
    /// Whether a change to the spec or the options would mend it, unlike a full disk.
    pub fn is_bad_input(&self) -> bool {
        !self.is_fault
    }

    pub(crate) fn fault(mistake: Mistake) -> Self {
        Self { message: mistake.into(), is_fault: true }
    }

    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for the library"))]
    pub(crate) fn in_language(mut self, language: Language) -> Self {
        self.message.language = language;
        self
    }

    pub(crate) fn message(&self) -> &SpecError {
        &self.message
    }
}

#[doc(hidden)]
impl From<SpecError> for Error {
    fn from(message: SpecError) -> Self {
        Self { message, is_fault: false }
    }
}

#[doc(hidden)]
impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        SpecError::from(mistake).into()
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.message(), out)
    }
}

impl std::error::Error for Error {}

impl From<Halted> for Error {
    fn from(_: Halted) -> Self {
        mistake!(Cancelled, "it was stopped").into()
    }
}
