//! The studio, asked as its page asks. The page itself is tested in `tests/page`.

mod answers;
mod completion;
mod downloads;
mod edits;
mod files;
mod forms;
mod guards;
mod projects;
mod renaming;
mod server;
mod splicing;
mod tables;

use std::collections::BTreeSet;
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
        self.send(json!({ "task": task, "name": name, "texts": { name: text } }))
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
        self.ask(answer(), "fight.toml", text)
    }

    #[track_caller]
    fn study(&self, study: Value, text: &str) -> Value {
        self.ask(json!({ "study": { "study": study } }), "fight.toml", text)
    }

    /// With the keys of the `opened` definitions.
    #[track_caller]
    fn fields(&self, text: &str, opened: &[&str]) -> Vec<Value> {
        fields_of(&self.ask(json!({ "form": { "opened": opened } }), "fight.toml", text)["form"])
    }

    #[track_caller]
    fn edited(&self, text: &str, edits: Value) -> String {
        string(
            &self.ask(json!({ "edit": { "edits": edits } }), "fight.toml", text)["texts"]["fight.toml"],
        )
    }
}

fn answer() -> Value {
    json!({ "study": { "study": { "answer": {} } } })
}

fn fields_of(form: &Value) -> Vec<Value> {
    fn flattened(field: &Value) -> Vec<Value> {
        [field.clone()]
            .into_iter()
            .chain(items(&field["children"]).iter().flat_map(flattened))
            .collect()
    }
    let parts = ["about", "setup", "rules", "run", "report"]
        .into_iter()
        .flat_map(|part| items(&form[part]));
    parts
        .chain(Some(&form["presets"]).filter(|presets| presets.is_object()))
        .flat_map(flattened)
        .collect()
}

/// Each built-in spec of that `source`, as the page opens it.
fn built_in(source: &str, is_russian: bool) -> Vec<String> {
    let studio = Studio::start();
    let gallery = studio.ask(json!({ "gallery": {} }), "", "");
    let asked = items(&gallery["questions"]).iter().filter(|_| source == "starter");
    let names: BTreeSet<_> =
        items(&gallery[source]).iter().chain(asked).map(|card| string(&card["name"])).collect();
    let open = |name| {
        let request = json!({ "task": { "open": { "source": source } }, "name": name, "isRussian": is_russian });
        string(&studio.send(request).next().unwrap()["text"])
    };
    names.into_iter().map(open).collect()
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
