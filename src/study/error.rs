//! Why an experiment gave no results.

use std::fmt;

use crate::spec::SpecError;
use crate::text::{Language, Mistake};

/// Why a spec could not be loaded or run. It displays the cause and the remedy, and for a
/// wrong spec every error with its file and line, in the spec's `language`.
pub struct Error(Cause);

enum Cause {
    Spec(SpecError),
    /// The machine let us down, as with a full disk.
    Fault(SpecError),
}

impl Error {
    /// Whether a change to the spec or the options would mend it, unlike a full disk.
    pub fn is_bad_input(&self) -> bool {
        matches!(self.0, Cause::Spec(_))
    }

    pub(crate) fn fault(mistake: Mistake) -> Self {
        Self(Cause::Fault(mistake.into()))
    }

    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for the library"))]
    pub(crate) fn in_language(mut self, language: Language) -> Self {
        let (Cause::Spec(message) | Cause::Fault(message)) = &mut self.0;
        message.language = language;
        self
    }

    pub(crate) fn message(&self) -> &SpecError {
        let (Cause::Spec(message) | Cause::Fault(message)) = &self.0;
        message
    }
}

#[doc(hidden)]
impl From<SpecError> for Error {
    fn from(error: SpecError) -> Self {
        Self(Cause::Spec(error))
    }
}

#[doc(hidden)]
impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self(Cause::Spec(mistake.into()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.message(), out)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.message(), out)
    }
}

impl std::error::Error for Error {}
