//! The studio's server, asked as its page asks. The page itself is tested in `tests/page`.

mod answers;
mod edits;
mod files;
mod forms;
mod guards;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::Scratch;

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

/// A studio on the folder `in` of a scratch folder, so that there is an outside.
struct Studio {
    scratch: Scratch,
    server: Child,
    host: String,
    token: String,
}

struct Response {
    status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

impl Studio {
    fn start() -> Self {
        let scratch = Scratch::with("in/fight.toml", FIGHT);
        let mut command = scratch.command(&["studio", "in", "--port", "0", "--no-open"]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = address.split('/').collect();
        Self { scratch, server, host: parts[2].to_owned(), token: parts[3].to_owned() }
    }

    /// In HTTP/1.0, whose replies end with the connection.
    fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String =
            headers.iter().map(|(name, own)| format!("{name}: {own}\r\n")).collect();
        let length = body.len();
        let request = format!("{line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > 2 {}
        Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    fn get(&self, path: &str) -> Response {
        self.send(&format!("GET /{}/{path}", self.token), &[("Host", &self.host)], "")
    }

    fn post(&self, body: &str) -> Response {
        let headers = [("Host", &*self.host), ("Origin", &format!("http://{}", self.host))];
        self.send(&format!("POST /{}/api", self.token), &headers, body)
    }

    fn begin(&self, task: Value, name: &str, text: &str) -> impl Iterator<Item = Value> + use<> {
        self.post(&json!({ "task": task, "name": name, "text": text }).to_string()).events()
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
    fn edited(&self, text: &str, edits: Value) -> String {
        string(&self.ask(json!({ "edit": { "edits": edits } }), "fight.toml", text)["text"])
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

impl Response {
    fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    fn events(self) -> impl Iterator<Item = Value> {
        assert_eq!(self.status, 200);
        self.body.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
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
