//! What the page asks for, and the events that answer it.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::available_parallelism;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

use super::edit::{self, Edit};
use super::gallery::{self, Source};
use super::shelf::Shelf;
use super::tools::{Place, Tool};
use super::{CELLS, files, form};
use crate::engine::Monitor;
use crate::games;
use crate::program::Cancel;
use crate::report::screen::Screen;
use crate::spec::{Document, Experiment, Fence, Options, Sketch};
use crate::study::Error;
use crate::text::{Code, Language, Text, text};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    task: Task,
    /// Where the spec is or would be saved, and what it says now.
    #[serde(default)]
    name: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    is_russian: bool,
    #[serde(default)]
    is_narrow: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Task {
    Gallery {},
    Open {
        source: Source,
    },
    /// With the stamp that the file had when it was opened, or none for a new file.
    Save {
        stamp: Option<String>,
    },
    Edit {
        variant: Option<String>,
        edits: Vec<Edit>,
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
        place: Place,
    },
}

/// Each event is a line of JSON. The last is `done` or `problems`.
pub struct Reply {
    pub cancel: Cancel,
    lines: UnboundedSender<String>,
}

impl Reply {
    pub fn new(cancel: Cancel, lines: UnboundedSender<String>) -> Self {
        Self { cancel, lines }
    }

    pub fn send(&self, event: &str, mut fields: Value) {
        fields["event"] = event.into();
        // If nobody listens any more, the work has been cancelled.
        drop(self.lines.send(fields.to_string() + "\n"));
    }

    /// Does `work`, and tells the page of each percent that is done.
    pub fn followed<T>(&self, work: impl FnOnce(&Monitor) -> T) -> T {
        let told = AtomicU32::new(0);
        let tell = |share: f64| {
            let percent = (share * 100.0) as u32;
            if told.fetch_max(percent, Ordering::Relaxed) < percent {
                self.send("progress", json!({ "percent": percent }));
            }
        };
        work(&Monitor::new(self.cancel.clone(), &tell))
    }

    pub fn silent(&self) -> Monitor<'static> {
        Monitor::new(self.cancel.clone(), &|_| ())
    }
}

pub struct Studio {
    fence: Fence,
    pub shelf: Shelf,
}

/// One request that is being served.
pub struct Visit<'a> {
    pub studio: &'a Studio,
    pub reply: &'a Reply,
    request: &'a Request,
}

impl Studio {
    pub fn new(fence: Fence) -> Self {
        Self { fence, shelf: Shelf::default() }
    }

    pub fn serve(&self, request: &Request, reply: &Reply) {
        let visit = Visit { studio: self, reply, request };
        let ending =
            catch_unwind(AssertUnwindSafe(|| visit.serve())).unwrap_or_else(|_| {
                let cause = text!("oddsmith failed on this spec");
                Err(Error::fault(Code::Fault.because(cause).help(text!(
                    "this is a fault of the program; please report it, with the spec"
                ))))
            });
        match ending {
            Ok(()) => reply.send("done", json!({})),
            Err(error) => {
                reply.send(
                    "problems",
                    json!({ "problems": error.message().located(visit.language()) }),
                );
            }
        }
    }
}

impl Visit<'_> {
    fn serve(&self) -> Result<(), Error> {
        let (Request { task, name, text, .. }, fence) = (self.request, &self.studio.fence);
        let (event, fields) = match task {
            Task::Gallery {} => ("gallery", gallery::list(fence, self.language())),
            Task::Open { source } => ("opened", gallery::open(*source, name, fence)?),
            Task::Save { stamp } => ("saved", files::save(name, text, stamp.as_deref(), fence)?),
            Task::Edit { variant, edits } => {
                let syntax = self.document(text).syntax(games::ALL, &Options::new());
                ("edited", json!({ "text": edit::apply(text, edits, variant.as_deref(), syntax)? }))
            }
            Task::Form { variant } => {
                let sketch = Sketch::new(self.document(text), games::ALL, variant.as_deref());
                let form = sketch
                    .map(|own| form::describe(&own, text, variant.as_deref(), self.language()));
                ("form", json!({ "form": form }))
            }
            Task::Answer { pinned } => return self.answer(text, pinned.as_deref()),
            Task::Tool { tool, place } => return self.tool(text, tool, place),
        };
        self.reply.send(event, fields);
        Ok(())
    }

    fn language(&self) -> Language {
        if self.request.is_russian { Language::Russian } else { Language::English }
    }

    pub fn document(&self, text: &str) -> Document {
        Document::unsaved(text, Path::new(&self.request.name), &self.studio.fence, games::ALL)
    }

    /// A spec that names no language is answered in the page's.
    pub fn options(&self, document: &Document) -> Options {
        // Threads of its own, so that a long search doesn't hold up a slider.
        let options = Options::new().threads(available_parallelism().map_or(1, usize::from));
        let options = Options { most_cells: Some(CELLS), ..options };
        match self.request.is_russian && document.stated("language").is_none() {
            true => options.set("language", "ru"),
            false => options,
        }
    }

    pub fn load(&self, document: &Document, options: &Options) -> Result<Experiment, Error> {
        Ok(Experiment::followed(document.clone(), games::ALL, options, &self.reply.silent())?)
    }

    pub fn blank(&self) -> Screen {
        Screen::new(self.request.is_narrow)
    }

    /// Sends a screen with these `fields`, and keeps its exports among those of its `panel`.
    pub fn show(
        &self,
        panel: &'static str,
        screen: io::Result<Screen>,
        mut fields: Value,
    ) -> Result<(), Error> {
        let screen = screen.map_err(|error| {
            let cause = text!("the answer can't be drawn: {error}", error = Text::from(&error));
            Error::fault(Code::Fault.because(cause))
        })?;
        if !self.reply.cancel.is_requested() {
            fields["id"] = self.studio.shelf.keep_exports(panel, screen.exports).into();
            (fields["lead"], fields["blocks"]) = (screen.lead.into(), screen.blocks.into());
            self.reply.send("screen", fields);
        }
        Ok(())
    }
}
