//! What the page asks for, and what it is told. `page/messages.ts` is made from these.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::changes::{EditPreview, LibraryRule, TableSource};
use super::completion::{Completions, Cursor};
use super::edit::{PathStep, SpecEdit};
use super::form::{PresetGrid, SpecForm};
use super::gallery::{Gallery, Origin};
use super::project::Unpacked;
use super::saving::Opened;
use crate::report::Screen;
use crate::spec::Problem;

/// By the name of its file.
pub type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub task: RequestKind,
    /// Where the spec is or would be saved.
    #[serde(default)]
    pub name: String,
    /// What it and the files that it includes say now, where that may not be what is saved.
    #[serde(default)]
    pub texts: Texts,
    /// The variant that is shown, and that changes go to.
    #[serde(default)]
    pub variant: Option<String>,
    #[serde(default)]
    pub is_russian: bool,
    #[serde(default)]
    pub is_narrow: bool,
}

impl Request {
    /// It may take long, so a host should not let it hold up any other.
    pub fn is_study(&self) -> bool {
        matches!(self.task, RequestKind::Study { .. })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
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
    /// Adds a spreadsheet or a spec to the folder.
    Import {
        bytes: FileBytes,
    },
    /// Makes a zip of the spec with what it includes, or of the whole project.
    Pack {
        title: String,
        is_whole: bool,
    },
    /// Takes in such a zip. The request's name is the zip's own.
    Unpack {
        bytes: FileBytes,
    },
    Stamps {
        names: Vec<String>,
    },
    /// In `file`, or else in the spec.
    Edit {
        file: Option<String>,
        edits: Vec<SpecEdit>,
    },
    /// What `edits` would do to the spec.
    Preview {
        edits: Vec<SpecEdit>,
    },
    Rename {
        path: Vec<PathStep>,
        to: String,
    },
    /// The edits that would take in a table of presets. `columns` gives headings their keys.
    ReadTable {
        source: TableSource,
        columns: Vec<(String, String)>,
    },
    /// The built-in rules that the list at `path` could take.
    Library {
        path: Vec<PathStep>,
    },
    /// Of the definitions, only the `opened` have their keys.
    Form {
        opened: Vec<String>,
    },
    Grid {},
    Complete {
        cursor: Cursor,
    },
    /// Its screen, or one `file` of its report.
    Study {
        study: Study,
        file: Option<WantedFile>,
    },
}

/// The value on each axis. An axis that isn't named takes its first.
pub type ChosenCell = BTreeMap<String, String>;

/// Texts are in the forms that the flags of the same commands take.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Study {
    Answer {},
    /// What has changed since an earlier answer, whose resolved spec is `pinned`.
    Compare {
        name: String,
        pinned: String,
    },
    /// It needs no spec.
    Roll {
        formulas: Vec<String>,
        dialect: String,
    },
    Trial {
        place: ChosenCell,
        trial: u32,
        ending: Option<String>,
    },
    Tune {
        place: ChosenCell,
        vary: Vec<String>,
        goal: String,
    },
    Weigh {
        place: ChosenCell,
        metric: Option<String>,
    },
    Rate {},
    Smart {
        place: ChosenCell,
        lists: Vec<String>,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum WantedFile {
    /// One chart or table.
    Block { place: usize, format: String },
    /// One of the screen's `files`.
    Named(String),
    /// All of those, in a zip.
    All,
}

/// The last reply to a request is `Done` or `Problems`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    Packed {
        files: Vec<String>,
        bytes: FileBytes,
    },
    Unpacked(Unpacked),
    /// With none for a file that is not there.
    Stamps {
        stamps: BTreeMap<String, Option<String>>,
    },
    /// Each file that changed. One that the request had no text for comes with what it was.
    Edited {
        texts: Texts,
        opened: BTreeMap<String, Opened>,
    },
    Preview(EditPreview),
    /// `unknown` has the headings that are no keys, whose columns are kept as notes.
    Table {
        edits: Vec<SpecEdit>,
        rows: usize,
        unknown: Vec<String>,
    },
    Library {
        rules: Vec<LibraryRule>,
    },
    /// With no form if the text or its kind can't be read. `files` are those that it includes.
    Form {
        form: Option<Box<SpecForm>>,
        files: Vec<String>,
    },
    Grid {
        grid: Option<PresetGrid>,
    },
    Completions(Completions),
    Axes {
        axes: Vec<AxisChoice>,
    },
    Progress {
        percent: u32,
    },
    Screen(Shown),
    /// By its name within a report's folder.
    File {
        name: String,
        bytes: FileBytes,
    },
    Problems {
        problems: Vec<PlacedProblem>,
    },
    Done,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlacedProblem {
    #[serde(flatten)]
    pub(super) problem: Problem,
    /// That of the key or entry which it marks, as its file has it. Empty if it marks none.
    pub(super) path: Vec<PathStep>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LabelledValue {
    pub value: String,
    pub label: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AxisChoice {
    pub path: String,
    pub label: String,
    pub options: Vec<LabelledValue>,
    /// The value that a question about one case starts on.
    pub usual: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shown {
    #[serde(flatten)]
    pub(super) screen: Screen,
    #[serde(flatten)]
    pub(super) stage: ShownStage,
}

impl Shown {
    /// A sharper one is to follow.
    pub fn is_preview(&self) -> bool {
        matches!(self.stage, ShownStage::Preview { .. })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "stage", rename_all = "camelCase")]
pub enum ShownStage {
    Preview {
        /// In each cell.
        #[cfg_attr(test, ts(type = "number"))]
        trials: u64,
    },
    Finished {
        /// The names of its report's files.
        files: Vec<String>,
        /// The spec with its includes written in, for a pin.
        resolved: String,
    },
}

/// In JSON, it is Base64.
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct FileBytes(pub Vec<u8>);

impl Serialize for FileBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for FileBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Self).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
#[path = "../../tests/internal/page_types.rs"]
mod tests;
