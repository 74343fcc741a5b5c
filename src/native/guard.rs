//! Keeps other sites and other users of the machine out.

use std::io;

use axum::http::header::{HOST, ORIGIN, UPGRADE};
use axum::http::{HeaderMap, Method};

pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// What follows the token in `path`, if the request is from the studio's own page.
    pub fn admit<'p>(
        &self,
        method: &Method,
        path: &'p str,
        headers: &HeaderMap,
    ) -> Option<&'p str> {
        // A site whose name has been pointed at this machine still sends that name.
        let host = headers.get(HOST)?.to_str().ok()?;
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_here = ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port);
        let is_from_page = match headers.get(ORIGIN) {
            Some(origin) => *origin == format!("http://{host}"),
            // A browser names the origin of each socket, and of all but a plain look at a file.
            None => method == Method::GET && !headers.contains_key(UPGRADE),
        };
        let (token, rest) = path.strip_prefix('/')?.split_once('/')?;
        (is_here && is_from_page && self.is_token(token)).then_some(rest)
    }

    /// It looks at every byte, so its time tells nothing of how near a guess was.
    fn is_token(&self, guess: &str) -> bool {
        let pairs = guess.bytes().zip(self.token.bytes());
        guess.len() == self.token.len() && pairs.fold(0, |odd, (a, b)| odd | (a ^ b)) == 0
    }
}
