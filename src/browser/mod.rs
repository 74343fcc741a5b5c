//! The studio's host in a page's worker. `page/standalone/worker.ts` is its other half.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use js_sys::{Date, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::crew::{Crew, with_crew};
use crate::studio::{Cancel, Client, FileBytes, MemoryFiles, PATIENCE, Reply, Request, Session};

/// How long a glance tries for the answer itself, where there is no preview.
const GLANCE: Duration = Duration::from_millis(150);

type ProjectFiles = BTreeMap<String, FileBytes>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Errand {
    request: Request,
    /// If it is not as this worker last had it.
    project: Option<KeptProject>,
    /// It ends with its first preview, so that the worker is soon free, and need not be ended.
    is_glance: bool,
    /// How many the page has had.
    previews: usize,
    /// Which share of the next step is this worker's, and how many workers there are.
    seat: usize,
    size: usize,
}

#[derive(Deserialize)]
struct KeptProject {
    id: String,
    files: ProjectFiles,
}

#[derive(Serialize)]
#[serde(tag = "is", content = "it", rename_all = "camelCase")]
enum WorkerNews {
    Reply(Reply),
    /// All of the project's, ahead of the reply that tells of a change to them.
    Files(ProjectFiles),
    /// A step begins that has so many shares.
    Summons(usize),
    /// The program has failed, where else it might only have run out of memory.
    Fault(String),
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(news: &str);
}

fn post(news: WorkerNews) {
    post_message(&serde_json::to_string(&news).expect("news is plain data"));
}

struct OpenProject {
    id: String,
    files: Arc<MemoryFiles>,
    session: Session,
}

thread_local! {
    static PROJECT: RefCell<Option<OpenProject>> = const { RefCell::new(None) };
}

/// `done` has the shares of the steps that the crew has done. It gives this worker's share of the
/// next, if it came to one. A request that has had no last reply by then is unfinished.
#[wasm_bindgen]
pub fn serve(errand: &str, done: Vec<Uint8Array>) -> Option<Vec<u8>> {
    std::panic::set_hook(Box::new(|panic| post(WorkerNews::Fault(panic.to_string()))));
    let Errand { request, project, is_glance, previews, seat, size } =
        serde_json::from_str(errand).expect("the page sends errands");
    let mut open = PROJECT.take();
    if let Some(KeptProject { id, files }) = project {
        // The session stays while the project does, for the reports that it remembers.
        let same = open.filter(|open| open.id == id).unwrap_or_else(|| {
            let files = Arc::<MemoryFiles>::default();
            OpenProject { session: Session::new(id.clone(), files.clone()), id, files }
        });
        *same.files.all() = files.into_iter().map(|(name, bytes)| (name.into(), bytes.0)).collect();
        open = Some(same);
    }
    let open = open.expect("the first errand brings a project");

    let first_preview = if seat == 0 && done.is_empty() { previews } else { usize::MAX };
    let done = Vec::from_iter(done.iter().map(Uint8Array::to_vec)).into_iter();
    let summon = |seats| post(WorkerNews::Summons(seats));
    let crew = Some(Crew { seat, size, is_uneven: false, done, summon, share: None }).into();
    let cancel = Cancel::default();
    let page = Asker { files: &open.files, cancel, is_glance, first_preview, size, crew };
    open.session.serve(&request, &page);
    let share = page.crew.into_inner().ok().flatten().and_then(|crew| crew.share);
    PROJECT.set(Some(open));
    share
}

/// Says whether `wait` has gone by since it was made. WebAssembly has no `Instant`.
fn timer(wait: Duration) -> impl Fn() -> bool {
    let end = Date::now() + wait.as_secs_f64() * 1e3;
    move || Date::now() >= end
}

struct Asker<'a> {
    files: &'a MemoryFiles,
    cancel: Cancel,
    is_glance: bool,
    first_preview: usize,
    size: usize,
    crew: Mutex<Option<Crew>>,
}

impl Client for Asker<'_> {
    fn send(&self, reply: Reply) {
        match &reply {
            Reply::Problems { .. } if self.cancel.is_requested() => return,
            Reply::Saved { .. } | Reply::Unpacked(_) => {
                let all = self.files.all();
                let named = all.iter().map(|(path, it)| (path.display().to_string(), it.clone()));
                post(WorkerNews::Files(named.map(|(name, it)| (name, FileBytes(it))).collect()));
            }
            Reply::Screen(shown) if self.is_glance && shown.is_preview() => self.cancel.request(),
            _ => {}
        }
        post(WorkerNews::Reply(reply));
    }

    fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    fn impatient(&self) -> Option<Cancel> {
        self.is_glance.then(|| self.cancel.or_when(timer(PATIENCE)))
    }

    fn cancel_of_long_work(&self) -> Cancel {
        let (all, is_late) = (self.cancel(), timer(GLANCE));
        let give_up = move || is_late().then(|| all.request()).is_some();
        if self.is_glance { self.cancel.or_when(give_up) } else { self.cancel() }
    }

    fn first_preview(&self) -> usize {
        self.first_preview
    }

    fn crew_size(&self) -> usize {
        self.size
    }

    fn with_help(&self, is_uneven: bool, work: &mut dyn FnMut()) {
        let mut crew = self.crew.lock().expect("a panic ends the worker");
        *crew = with_crew(crew.take().map(|crew| Crew { is_uneven, ..crew }), work).1;
        // Only the first seat makes the report.
        if crew.as_ref().is_some_and(|crew| crew.share.is_some() || crew.seat > 0) {
            self.cancel.request();
        }
    }
}
