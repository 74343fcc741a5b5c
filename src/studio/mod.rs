//! The studio: a session that edits a spec and answers it, for the live page in `bundle`.
//!
//! It has no server, threads, clock or disk. A host gives it [`Files`], hands it each [`Request`],
//! and carries each [`Reply`] back. The page holds the spec's text and sends it every time, so
//! the session keeps only what is costly to make again.

mod answer;
mod changes;
mod completion;
mod cookbook;
mod drafts;
mod edit;
mod form;
mod gallery;
mod messages;
mod project;
mod recent;
mod saving;
mod session;
mod studies;

pub use messages::{FileBytes, Reply, Request};
pub use session::{Client, PATIENCE, Session};

pub use crate::program::Cancel;
pub use crate::spec::{Files, FolderEntry, MemoryFiles};
