//! The real server, for what only it does: its guards, and the disk.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::{Asked, FIGHT};
use crate::support::Scratch;

/// A studio on the folder `in` of a scratch folder, so that there is an outside.
pub struct Server {
    pub scratch: Scratch,
    server: Child,
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    pub fn start() -> Self {
        let scratch = Scratch::with("in/fight.toml", FIGHT);
        let mut command = scratch.command(&["studio", "in", "--port", "0", "--no-open"]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = address.split('/').collect();
        Self { scratch, server, host: parts[2].to_owned(), token: parts[3].to_owned() }
    }

    pub fn http(&self, line: &str, headers: &[(&str, &str)]) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String =
            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let connection = if headers.contains("Upgrade") { "Upgrade" } else { "close" };
        let request = format!("{line} HTTP/1.1\r\n{headers}Connection: {connection}\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > 2 {}
        Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Response {
        self.http(&format!("GET /{}/{path}", self.token), &[("Host", &self.host)])
    }

    pub fn socket(&self) -> WebSocket<TcpStream> {
        let mut request =
            format!("ws://{}/{}/api", self.host, self.token).into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{}", self.host).parse().unwrap());
        tungstenite::client(request, TcpStream::connect(&self.host).unwrap()).unwrap().0
    }
}

pub fn send(socket: &mut WebSocket<TcpStream>, letter: Value) {
    socket.send(Message::text(letter.to_string())).unwrap();
}

pub fn hear(socket: &mut WebSocket<TcpStream>) -> Value {
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

impl Asked for Server {
    fn send(&self, request: Value) -> Box<dyn Iterator<Item = Value>> {
        let (mut socket, mut is_over) = (self.socket(), false);
        send(&mut socket, json!({ "id": 1, "request": request }));
        Box::new(std::iter::from_fn(move || {
            let reply = (!is_over).then(|| hear(&mut socket)["reply"].take())?;
            is_over = reply["event"] == "done" || reply["event"] == "problems";
            Some(reply)
        }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

impl Response {
    pub fn text(self) -> String {
        std::io::read_to_string(self.body).unwrap()
    }
}
