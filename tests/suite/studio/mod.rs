//! The studio, asked as its page asks. The page itself is tested in `tests/page`.

mod answers;
mod downloads;
mod edits;
mod files;
mod forms;
mod guards;
mod server;

use std::path::Path;
use std::sync::{Arc, Mutex};

use oddsmith::studio::{Cancel, Client, Files, MemoryFiles, Reply, Session};
use serde_json::{Value, json};

const FIGHT: &str = r#"# Three against one.
kind = "encounter"
trials = 200000

[party.hero]
preset = "starting"   # as the book has it
weapon = "knife"
hp = 6  # assumed

[foes.thug]
preset = "dangerous"
weapon = "knife"
count = 3
"#;

/// A session with no server, on files in memory.
struct Studio {
    files: Arc<MemoryFiles>,
    session: Session,
}

#[derive(Default)]
struct Listener {
    replies: Mutex<Vec<Value>>,
    cancel: Cancel,
}

impl Client for Listener {
    fn send(&self, reply: Reply) {
        self.replies.lock().unwrap().push(serde_json::to_value(reply).unwrap());
    }

    fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }
}

impl Studio {
    fn start() -> Self {
        let files = Arc::new(MemoryFiles::default());
        let studio = Self { session: Session::new("memory".to_owned(), files.clone()), files };
        studio.write("fight.toml", FIGHT);
        studio
    }

    fn write(&self, name: &str, text: &str) {
        self.files.write(Path::new(name), text.as_bytes(), false).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.files.read(Path::new(name), usize::MAX).unwrap()).unwrap()
    }

    fn hear(&self, request: Value, listener: Listener) -> Vec<Value> {
        self.session.serve(&serde_json::from_value(request).unwrap(), &listener);
        listener.replies.into_inner().unwrap()
    }
}

impl Asked for Studio {
    fn send(&self, request: Value) -> Box<dyn Iterator<Item = Value>> {
        Box::new(self.hear(request, Listener::default()).into_iter())
    }
}

/// Either host.
trait Asked {
    fn send(&self, request: Value) -> Box<dyn Iterator<Item = Value>>;

    fn begin(&self, task: Value, name: &str, text: &str) -> Box<dyn Iterator<Item = Value>> {
        self.send(json!({ "task": task, "name": name, "text": text }))
    }

    /// The last event before the end of a task that must succeed.
    #[track_caller]
    fn ask(&self, task: Value, name: &str, text: &str) -> Value {
        let mut events: Vec<_> = self.begin(task, name, text).collect();
        assert_eq!(events.pop().unwrap(), json!({ "event": "done" }), "{text}");
        events.pop().unwrap()
    }

    /// The first problem of a task that must fail.
    #[track_caller]
    fn problem(&self, task: Value, name: &str, text: &str) -> Value {
        let last = self.begin(task, name, text).last().unwrap();
        assert_eq!(last["event"], "problems", "{name}: {text}");
        last["problems"][0].clone()
    }

    #[track_caller]
    fn answer(&self, text: &str) -> Value {
        self.ask(json!({ "answer": {} }), "fight.toml", text)
    }

    #[track_caller]
    fn tool(&self, tool: Value, text: &str) -> Value {
        self.ask(json!({ "tool": { "tool": tool, "place": {} } }), "fight.toml", text)
    }

    #[track_caller]
    fn edited(&self, text: &str, edits: Value) -> String {
        string(&self.ask(json!({ "edit": { "edits": edits } }), "fight.toml", text)["text"])
    }
}

#[track_caller]
fn string(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

#[track_caller]
fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn blocks<'a>(screen: &'a Value, sort: &str) -> Vec<&'a Value> {
    items(&screen["blocks"]).iter().filter(|block| block["type"] == sort).collect()
}
