//! Serves the page's requests.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use itertools::Itertools;

use super::drafts::{Drafted, file_name};
use super::edit::Editor;
use super::messages::{PlacedProblem, Reply, Request, RequestKind, Texts};
use super::recent::{Recent, locked};
use super::{gallery, project, saving};
use crate::engine::{Halted, Monitor};
use crate::games;
use crate::program::Cancel;
use crate::spec::{Experiment, Files, LoadedSpec, Options, Problem, Rated, Sketch, Syntax};
use crate::study::Error;
use crate::text::{Language, catalogue, mistake};

/// A page could not show more, and would keep its user waiting.
const MOST_CELLS: usize = 10_000;
/// How long a page would rather wait for an exact answer than see a sampled one first.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Whoever made a request, as its host reaches them.
pub trait Client: Sync {
    fn send(&self, reply: Reply);

    /// It is requested once they no longer wait.
    fn cancel(&self) -> Cancel;

    /// One that is also requested after [`PATIENCE`]. Without it, previews always come first.
    fn impatient(&self) -> Option<Cancel> {
        None
    }

    /// For the work that is not a preview.
    fn cancel_of_long_work(&self) -> Cancel {
        self.cancel()
    }

    /// Which of an answer's previews they want: those that they have not had already.
    fn first_preview(&self) -> usize {
        0
    }

    /// How many cores [`Self::with_help`] has for each that a preview has.
    fn crew_size(&self) -> usize {
        1
    }

    /// Does `work`, which a host whose cores share no memory may spread over a crew of them.
    fn with_help(&self, _is_uneven: bool, work: &mut dyn FnMut()) {
        work()
    }
}

/// It can serve many requests at once, each on the thread that brings it.
pub struct Session {
    /// What the page calls the place that the files are in.
    folder: String,
    pub(super) files: Arc<dyn Files>,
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
            Err(error) => Reply::Problems { problems: exchange.placed(&error, &request.texts) },
        });
    }
}

impl Exchange<'_> {
    fn serve(&self) -> Result<(), Error> {
        let Request { task, name, .. } = self.request;
        let (files, language) = (&*self.session.files, self.language());
        self.client.send(match task {
            RequestKind::Catalogue {} => {
                let entries = catalogue::RUSSIAN.iter();
                Reply::Catalogue { russian: entries.map(|(key, text)| (&**key, &**text)).collect() }
            }
            RequestKind::Gallery {} => {
                Reply::Gallery(gallery::list(&self.session.folder, files, language))
            }
            RequestKind::Open { source } => {
                Reply::Opened(gallery::open(*source, name, files, language)?)
            }
            RequestKind::Save { stamp } => {
                let (_alone, text) = (locked(&self.session.saving), self.text(name)?.text);
                Reply::Saved { stamp: saving::save(name, &text, stamp.as_deref(), files)? }
            }
            RequestKind::Import { bytes } => {
                Reply::Saved { stamp: Some(saving::import(name, &bytes.0, files)?) }
            }
            RequestKind::Pack { title, is_whole } => self.pack(title, *is_whole)?,
            RequestKind::Unpack { bytes } => {
                let _alone = locked(&self.session.saving);
                Reply::Unpacked(project::unpack(&bytes.0, name, files)?)
            }
            RequestKind::Stamps { names } => {
                let stamp = |name: &String| (name.clone(), saving::stamp_of(name, files));
                Reply::Stamps { stamps: names.iter().map(stamp).collect() }
            }
            RequestKind::Edit { file, edits } => self.edit(file.as_ref().unwrap_or(name), edits)?,
            RequestKind::Preview { edits } => Reply::Preview(self.preview(edits)?),
            RequestKind::Rename { path, to } => self.rename(path, to)?,
            RequestKind::ReadTable { source, columns } => self.read_table(source, columns)?,
            RequestKind::Library { path } => Reply::Library { rules: self.library(path)? },
            RequestKind::Form { opened } => {
                let spec = self.spec();
                let files = self.includes(&spec);
                Reply::Form {
                    form: self.sketch(spec).map(|it| self.form(&it, opened).into()),
                    files,
                }
            }
            RequestKind::Grid {} => {
                Reply::Grid { grid: self.sketch(self.spec()).and_then(|it| self.grid(&it)) }
            }
            RequestKind::Complete { cursor } => Reply::Completions(self.complete(cursor)),
            RequestKind::Study { study, file } => self.study(study, file.as_ref())?,
        });
        Ok(())
    }

    pub fn language(&self) -> Language {
        if self.request.is_russian { Language::Russian } else { Language::English }
    }

    pub fn variant(&self) -> Option<&str> {
        self.request.variant.as_deref()
    }

    pub fn drafted<'t>(&'t self, texts: &'t Texts) -> Drafted<'t> {
        Drafted { files: &*self.session.files, texts }
    }

    pub fn spec(&self) -> LoadedSpec {
        self.drafted(&self.request.texts).spec(&self.request.name)
    }

    /// The spec, if its own file said `text`.
    pub fn spec_saying(&self, text: &str) -> LoadedSpec {
        let mut texts = self.request.texts.clone();
        texts.insert(self.request.name.clone(), text.to_owned());
        self.drafted(&texts).spec(&self.request.name)
    }

    pub fn sketch(&self, spec: LoadedSpec) -> Option<Sketch> {
        Sketch::new(spec, games::ALL, self.variant())
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.spec().syntax(games::ALL, &Options::new())
    }

    pub fn includes(&self, spec: &LoadedSpec) -> Vec<String> {
        spec.files
            .iter()
            .map(file_name)
            .filter(|file| *file != self.request.name)
            .unique()
            .collect()
    }

    /// That of the request, with no stamp, or else the file's.
    pub fn text(&self, file: &str) -> Result<saving::Opened, Error> {
        Ok(match self.request.texts.get(file) {
            Some(text) => saving::Opened { text: text.clone(), stamp: None },
            None => saving::open(file, &*self.session.files)?,
        })
    }

    /// A spec that names no language is answered in the page's.
    pub fn options(&self, spec: &LoadedSpec) -> Options {
        let options = Options { most_cells: Some(MOST_CELLS), ..Options::new() };
        match self.request.is_russian && spec.stated("language").is_none() {
            true => options.set("language", self.language().code()),
            false => options,
        }
    }

    /// As [`Self::options`], for a spec that is rated if it has no foes.
    pub fn answering(&self, spec: &LoadedSpec) -> Options {
        Options { rated: Rated::IfUnopposed, ..self.options(spec) }
    }

    pub fn load(&self, spec: &LoadedSpec, options: &Options) -> Result<Experiment, Error> {
        Ok(Experiment::followed(spec.clone(), games::ALL, options, &self.silent())?)
    }

    pub fn problems(&self, error: &Error) -> Vec<Problem> {
        let mut problems = error.message().located(self.language());
        problems.iter_mut().for_each(|problem| problem.file = problem.file.take().map(file_name));
        problems
    }

    /// `texts` are what the files said when `error` was found.
    pub fn placed(&self, error: &Error, texts: &Texts) -> Vec<PlacedProblem> {
        let editors: Vec<_> = (texts.iter())
            .filter_map(|(file, text)| Some((file, Editor::new(text, None, &Syntax::PLAIN)?)))
            .collect();
        let place = |problem: Problem| {
            let editor = editors.iter().find(|(file, _)| problem.file.as_ref() == Some(file));
            let path = editor.and_then(|(_, editor)| editor.path_of(&problem));
            PlacedProblem { problem, path: path.unwrap_or_default() }
        };
        self.problems(error).into_iter().map(place).collect()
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
        work(&Monitor::new(self.client.cancel_of_long_work(), &tell))
    }

    /// As [`Self::followed`], for work that is worth more cores than one.
    pub fn helped<T>(&self, is_uneven: bool, work: impl Fn(&Monitor) -> T) -> T {
        let mut result = None;
        self.client.with_help(is_uneven, &mut || result = Some(self.followed(&work)));
        result.expect("the host did the work")
    }

    pub fn go_on(&self) -> Result<(), Error> {
        if self.client.cancel().is_requested() { Err(Halted.into()) } else { Ok(()) }
    }

    pub fn silent(&self) -> Monitor<'static> {
        Monitor::new(self.client.cancel(), &|_| ())
    }
}
