//! Serves the page's requests.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::messages::{Download, DownloadedFile, Reply, Request, RequestKind, Shown, ShownStage};
use super::recent::{Recent, locked};
use super::{edit, form, gallery, saving};
use crate::engine::Monitor;
use crate::games;
use crate::program::Cancel;
use crate::report::{Formats, Report, Screen, ScreenWidth};
use crate::spec::{Experiment, Files, LoadedSpec, Options, Sketch};
use crate::study::Error;
use crate::text::{Language, catalogue, mistake};

/// A page could not show more, and would keep its user waiting.
const MOST_CELLS: usize = 10_000;

/// Whoever made a request, as its host reaches them.
pub trait Client: Sync {
    fn send(&self, reply: Reply);

    /// It is requested once they no longer wait.
    fn cancel(&self) -> Cancel;

    /// Starts `work`, and cancels it if it would be a wait that a person notices. A host with no
    /// timer doesn't start it, and so always gets previews first.
    fn try_briefly(&self, _work: &mut dyn FnMut(Cancel)) {}
}

/// It can serve many requests at once, each on the thread that brings it.
pub struct Session {
    /// What the page calls the place that the files are in.
    folder: String,
    files: Arc<dyn Files>,
    pub(super) recent: Recent,
    /// Two pages may save one file at once, and each must see what the other wrote.
    saving: Mutex<()>,
}

/// One request that is being served.
pub struct Exchange<'a> {
    pub session: &'a Session,
    pub client: &'a dyn Client,
    pub request: &'a Request,
}

impl Session {
    pub fn new(folder: String, files: Arc<dyn Files>) -> Self {
        Self { folder, files, recent: Recent::default(), saving: Mutex::default() }
    }

    pub fn serve(&self, request: &Request, client: &dyn Client) {
        let exchange = Exchange { session: self, client, request };
        let ending = catch_unwind(AssertUnwindSafe(|| exchange.serve())).unwrap_or_else(|_| {
            Err(Error::fault(mistake!(
                Fault,
                "oddsmith failed on this spec",
                "this is a fault of the program; please report it, with the spec"
            )))
        });
        client.send(match ending {
            Ok(()) => Reply::Done,
            Err(error) => {
                Reply::Problems { problems: error.message().located(exchange.language()) }
            }
        });
    }

    /// None if there is no such file, or its screen has been forgotten.
    pub fn download(&self, wanted: &Download) -> io::Result<Option<DownloadedFile>> {
        let (Download::Block { screen, .. } | Download::Named { screen, .. }) = wanted;
        let Some(report) = self.recent.report(*screen) else { return Ok(None) };
        let file = match wanted {
            Download::Block { place, format, .. } => {
                format.parse().ok().and_then(|format| report.export(*place, format))
            }
            Download::Named { name, .. } => {
                report.files(Formats::ALL).into_iter().find(|file| file.name == *name)
            }
        };
        file.map(|file| Ok(DownloadedFile { bytes: file.bytes()?, name: file.name })).transpose()
    }
}

impl Exchange<'_> {
    fn serve(&self) -> Result<(), Error> {
        let Request { task, name, text, .. } = self.request;
        let (files, language) = (&*self.session.files, self.language());
        self.client.send(match task {
            RequestKind::Catalogue {} => {
                let entries = catalogue::RUSSIAN.iter();
                Reply::Catalogue { russian: entries.map(|(key, text)| (&**key, &**text)).collect() }
            }
            RequestKind::Gallery {} => {
                Reply::Gallery(gallery::list(&self.session.folder, files, language))
            }
            RequestKind::Open { source } => Reply::Opened(gallery::open(*source, name, files)?),
            RequestKind::Save { stamp } => {
                let _alone = locked(&self.session.saving);
                Reply::Saved { stamp: saving::save(name, text, stamp.as_deref(), files)? }
            }
            RequestKind::Edit { variant, edits } => {
                let syntax = self.spec(text).syntax(games::ALL, &Options::new());
                Reply::Edited { text: edit::apply(text, edits, variant.as_deref(), syntax)? }
            }
            RequestKind::Form { variant } => {
                let variant = variant.as_deref();
                let sketch = Sketch::new(self.spec(text), games::ALL, variant);
                let describe = |sketch| form::describe(&sketch, text, variant, language).into();
                Reply::Form { form: sketch.map(describe) }
            }
            RequestKind::Answer { pinned } => Reply::Screen(self.answer(pinned.as_deref())?),
            RequestKind::Tool { tool, place } => Reply::Screen(self.tool(tool, place)?),
        });
        Ok(())
    }

    fn language(&self) -> Language {
        if self.request.is_russian { Language::Russian } else { Language::English }
    }

    pub fn width(&self) -> ScreenWidth {
        if self.request.is_narrow { ScreenWidth::Narrow } else { ScreenWidth::Wide }
    }

    pub fn spec(&self, text: &str) -> LoadedSpec {
        let (path, files) = (Path::new(&self.request.name), &*self.session.files);
        LoadedSpec::read(path, Some(text), files, games::ALL)
    }

    /// A spec that names no language is answered in the page's.
    pub fn options(&self, spec: &LoadedSpec) -> Options {
        let options = Options { most_cells: Some(MOST_CELLS), ..Options::new() };
        match self.request.is_russian && spec.stated("language").is_none() {
            true => options.set("language", self.language().code()),
            false => options,
        }
    }

    pub fn load(&self, spec: &LoadedSpec, options: &Options) -> Result<Experiment, Error> {
        Ok(Experiment::followed(spec.clone(), games::ALL, options, &self.silent())?)
    }

    /// Does `work`, and tells the page of each percent that is done.
    pub fn followed<T>(&self, work: impl FnOnce(&Monitor) -> T) -> T {
        let told = AtomicU32::new(0);
        let tell = |share: f64| {
            let percent = (share * 100.0) as u32;
            if told.fetch_max(percent, Ordering::Relaxed) < percent {
                self.client.send(Reply::Progress { percent });
            }
        };
        work(&Monitor::new(self.client.cancel(), &tell))
    }

    pub fn silent(&self) -> Monitor<'static> {
        Monitor::new(self.client.cancel(), &|_| ())
    }

    /// Draws `report`, and keeps it for downloads among the others of its `panel`.
    pub fn finish(
        &self,
        panel: &'static str,
        report: Report,
        resolved: Option<String>,
    ) -> Result<Shown, Error> {
        let screen = drawn(report.screen(self.width()))?;
        // One that nobody sees would push out one that somebody does.
        if self.client.cancel().is_requested() {
            return Err(mistake!(Cancelled, "it was stopped").into());
        }
        let files = report.files(Formats::ALL).into_iter().map(|file| file.name).collect();
        let id = self.session.recent.keep_report(panel, report);
        Ok(Shown { screen, stage: ShownStage::Finished { id, files, resolved } })
    }
}

pub fn drawn(screen: io::Result<Screen>) -> Result<Screen, Error> {
    screen
        .map_err(|error| Error::fault(mistake!(Fault, "the answer can't be drawn: {error}", error)))
}
