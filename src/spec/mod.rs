//! From a TOML file to checked cells.
//!
//! [`load`] makes a [`Document`] of a file and its includes. [`grid`] lays variants, the sweep
//! and `--set` over it, which gives each cell's keys. A game's module reads those through a
//! [`Reader`], which knows the [`forms`] that values come in and collects the [`diagnostics`].

pub mod claims;
mod common;
pub mod condition;
pub mod diagnostics;
pub mod document;
mod experiment;
pub mod forms;
pub mod games;
mod grid;
mod idle;
pub mod layout;
pub mod limits;
mod load;
mod options;
mod other_kinds;
mod outline;
mod overrides;
mod pool;
pub mod reader;
mod run_record;
pub mod schema;
mod survey;
mod threat;
pub mod write;

pub use diagnostics::{Diagnostic, Mistake, SpecError};
pub use experiment::Experiment;
pub use load::Document;
pub use options::Options;
pub use outline::Outline;
pub use overrides::Override;
pub use reader::{Drawn, Field, Reader, Role};
pub use run_record::RunRecord;
