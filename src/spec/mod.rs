//! From a TOML file to checked cells.

pub mod condition;
pub mod diagnostics;
pub mod document;
pub mod forms;
pub mod layout;
pub mod limits;
pub mod pool;
pub mod reader;
pub mod threat;

pub use diagnostics::{Diagnostic, Mistake, SpecError};
pub use reader::{Drawn, Field, Reader, Role};
