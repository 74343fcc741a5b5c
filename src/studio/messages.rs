//! What the page asks for, and what it is told. `page/types.d.ts` has the same shapes.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::edit::SpecEdit;
use super::form::SpecForm;
use super::gallery::{Gallery, Origin};
use super::saving::Opened;
use crate::report::Screen;
use crate::spec::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub task: RequestKind,
    /// Where the spec is or would be saved, and what it says now.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub is_russian: bool,
    #[serde(default)]
    pub is_narrow: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RequestKind {
    Catalogue {},
    Gallery {},
    Open {
        source: Origin,
    },
    /// With the stamp that the file had when it was opened, or none for a new file.
    Save {
        stamp: Option<String>,
    },
    Edit {
        variant: Option<String>,
        edits: Vec<SpecEdit>,
    },
    Form {
        variant: Option<String>,
    },
    /// With the resolved spec of an earlier answer.
    Answer {
        pinned: Option<String>,
    },
    Tool {
        tool: Tool,
        place: ChosenCell,
    },
}

/// The value on each axis. An axis that isn't named takes its first.
pub type ChosenCell = HashMap<String, String>;

/// Texts are in the forms that the flags of the same commands take.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Trial { trial: u64, ending: Option<String> },
    Tune { vary: Vec<String>, goal: String },
    Weigh { metric: Option<String> },
    Rate {},
    Smart { lists: Vec<String> },
}

/// The last reply to a request is `Done` or `Problems`.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum Reply {
    Catalogue {
        russian: BTreeMap<&'static str, &'static str>,
    },
    Gallery(Gallery),
    Opened(Opened),
    /// With no stamp if the file was not the one that the request's stamp stood for.
    Saved {
        stamp: Option<String>,
    },
    Edited {
        text: String,
    },
    /// With none if the text or its kind can't be read.
    Form {
        form: Option<Box<SpecForm>>,
    },
    Axes {
        axes: Vec<AxisChoice>,
    },
    Progress {
        percent: u32,
    },
    Screen(Shown),
    Problems {
        problems: Vec<Problem>,
    },
    Done,
}

#[derive(Clone, Serialize)]
pub struct LabelledValue {
    pub value: String,
    pub label: String,
}

#[derive(Serialize)]
pub struct AxisChoice {
    pub path: String,
    pub label: String,
    pub options: Vec<LabelledValue>,
}

#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    pub(super) screen: Screen,
    #[serde(flatten)]
    pub(super) stage: ShownStage,
}

#[derive(Serialize)]
#[serde(tag = "stage", rename_all = "camelCase")]
pub enum ShownStage {
    Preview {
        /// In each cell.
        trials: u64,
    },
    Finished {
        /// What a download names it by.
        id: u64,
        /// The names of its report's files.
        files: Vec<String>,
        /// The spec of an answer that can be pinned.
        resolved: Option<String>,
    },
}

/// A file of a finished screen.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Download {
    /// One chart or table.
    Block { screen: u64, place: usize, format: String },
    /// One of the screen's `files`.
    Named { screen: u64, name: String },
}

pub struct DownloadedFile {
    /// Within a report's folder.
    pub name: String,
    pub bytes: Vec<u8>,
}
