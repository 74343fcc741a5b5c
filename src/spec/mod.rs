//! From a TOML file to checked cells. Nothing here knows a game: each comes as a [`Game`].
//!
//! [`load`] makes a [`LoadedSpec`] of a file and its includes. [`cells`] lays variants, the sweep
//! and `--set` over it, which gives each cell's keys. A game reads those through a [`Reader`],
//! which knows the forms that values come in and collects the mistakes.

mod bestiary;
pub mod builds;
mod bundled;
mod cells;
pub mod claims;
mod common;
pub mod definitions;
mod diagnostics;
mod experiment;
mod families;
mod files;
mod game;
mod grid;
mod idle;
mod in_play;
#[cfg(feature = "native")]
mod json_schema;
mod key_tree;
pub mod layout;
pub mod limits;
#[cfg(feature = "native")]
pub mod listing;
pub mod lists;
mod load;
mod options;
mod outline;
mod overrides;
mod participants;
mod published;
pub mod reader;
pub mod repertoire;
mod rule_numbers;
mod run_record;
pub mod schema;
mod sheet;
mod sketch;
mod survey;
mod syntax;
pub mod tree;
pub mod write;

pub use bestiary::{Bestiary, PRESETS, RATING, Rated};
pub use bundled::Bundled;
pub use cells::VARIANT;
pub use common::{RUN_KEYS, WHOLE_EXPERIMENT_KEYS, common_label, common_value};
pub use diagnostics::{Problem, SpecError};
pub use experiment::Experiment;
pub use families::{Family, SharedCells};
pub use files::{Files, FolderEntry, MemoryFiles, is_spec};
pub use game::{
    Game, Games, Highlights, Kind, Offer, OpeningQuestion, QuestionStarter, Ruling, kinds,
};
pub use grid::{Axis, AxisValue, Grid};
pub use in_play::{RuleInPlay, RuleKey, RuleName, RuleNameSort};
pub use key_tree::KeyTree;
pub use load::{GivenTable, LoadedSpec, decode, mended, value_of};
pub use options::Options;
pub use outline::Outline;
pub use overrides::{KeyPath, Override, Segment};
pub use participants::Member;
pub use published::PublishedPoints;
pub use reader::{Drawn, Field, Reader, Role};
pub(crate) use rule_numbers::rule_numbers;
pub use rule_numbers::{NumberSource, RuleNumber};
pub use run_record::RunRecord;
pub use sheet::SheetFormat;
pub use sketch::{Sketch, SourceHome};
pub use survey::Assumption;
pub use syntax::{GroupTable, Syntax};
