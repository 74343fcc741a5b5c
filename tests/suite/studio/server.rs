//! The real server, for what only it does: its guards, and the disk.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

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

    /// In HTTP/1.0, whose replies end with the connection.
    pub fn http(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String =
            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let length = body.len();
        let request = format!("{line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > 2 {}
        Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Response {
        self.http(&format!("GET /{}/{path}", self.token), &[("Host", &self.host)], "")
    }

    pub fn post(&self, path: &str, body: &str) -> Response {
        let headers = [("Host", &*self.host), ("Origin", &format!("http://{}", self.host))];
        self.http(&format!("POST /{}/{path}", self.token), &headers, body)
    }
}

impl Asked for Server {
    fn send(&self, request: Value) -> Box<dyn Iterator<Item = Value>> {
        let response = self.post("api", &request.to_string());
        assert_eq!(response.status, 200);
        Box::new(response.body.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

impl Response {
    pub fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.body.read_to_end(&mut bytes).unwrap();
        bytes
    }

    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }
}
