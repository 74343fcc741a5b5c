//! The studio's host in a page's worker. `page/standalone/worker.ts` is its other half.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use js_sys::{Date, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::crew::{Crew, with_crew};
use crate::studio::{Cancel, Client, FileBytes, MemoryFiles, PATIENCE, Reply, Request, Session};

/// How long a glance may take that has nothing to show yet.
const GLANCE_MS: f64 = 500.0;

type ProjectFiles = BTreeMap<String, FileBytes>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Errand {
    request: Request,
    /// If it is not as this worker last had it.
    project: Option<KeptProject>,
    /// It ends with its first preview, so that the worker is soon free, and need not be ended.
    is_glance: bool,
    /// This worker's place in its crew, and the crew's size.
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
    /// A step begins that the others are to share.
    Summons,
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
    let Errand { request, project, is_glance, seat, size } =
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

    let is_first = seat == 0 && done.is_empty();
    let done = Vec::from_iter(done.iter().map(Uint8Array::to_vec)).into_iter();
    let crew = Crew { seat, size, done, summon: || post(WorkerNews::Summons), share: None };
    let cancel = if is_glance { after(&Cancel::default(), GLANCE_MS) } else { Cancel::default() };
    let page = Asker { files: &open.files, cancel, is_glance, is_first, crew: Some(crew).into() };
    open.session.serve(&request, &page);
    let share = page.crew.into_inner().ok().flatten().and_then(|crew| crew.share);
    PROJECT.set(Some(open));
    share
}

fn after(cancel: &Cancel, milliseconds: f64) -> Cancel {
    let end = Date::now() + milliseconds;
    cancel.or_when(move || Date::now() >= end)
}

struct Asker<'a> {
    files: &'a MemoryFiles,
    cancel: Cancel,
    is_glance: bool,
    /// No other run of this study has gone before, but for a glance.
    is_first: bool,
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
        self.is_glance.then(|| after(&self.cancel, PATIENCE.as_secs_f64() * 1e3))
    }

    fn wants_previews(&self) -> bool {
        self.is_first
    }

    fn with_help(&self, work: &mut dyn FnMut()) {
        let mut crew = self.crew.lock().expect("a panic ends the worker");
        *crew = with_crew(crew.take(), work).1;
        if crew.as_ref().is_some_and(|crew| crew.share.is_some()) {
            self.cancel.request();
        }
    }
}
