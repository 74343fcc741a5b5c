//! HTTP round the studio's session: the page's files, and the socket that it asks through.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{FromRequestParts, State, WebSocketUpgrade};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use include_dir::{Dir, include_dir};

use super::Disk;
use super::guard::Guard;
use super::socket::{STACK_BYTES, SocketHost};
use crate::report::escape_url;
use crate::studio::Session;
use crate::text::{Language, text};

/// A browser keeps unsaved work by the address, so the studio returns to one port if it can.
const USUAL_PORT: u16 = 8421;
/// Of one request. JSON lengthens a spec and a spreadsheet, and a pin has its includes written in.
const REQUEST_BYTES: usize = 32 << 20;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/studio/bundle");

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    // The address holds the token.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Server {
    listener: TcpListener,
    guard: Guard,
    host: Arc<SocketHost>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(disk: Disk, port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            guard: Guard::new(listener.local_addr()?.port())?,
            host: SocketHost::new(Session::new(
                disk.folder().display().to_string(),
                Arc::new(disk),
            )),
            listener,
        })
    }

    /// That of the gallery, or of one spec in the folder.
    pub fn address(&self, spec: Option<&str>) -> String {
        let spec = spec.map(|name| format!("#own/{}", escape_url(name)));
        self.guard.address() + &spec.unwrap_or_default()
    }

    /// Returns only if it fails.
    pub fn serve(self) -> io::Result<()> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener.try_clone()?)?;
            // Otherwise each line of a reply would wait for the next.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, axum::Router::new().fallback(handle).with_state(Arc::new(self)))
                .await
        })
    }
}

async fn handle(State(server): State<Arc<Server>>, request: axum::extract::Request) -> Response {
    let (mut head, _) = request.into_parts();
    let path = server.guard.admit(&head.method, head.uri.path(), &head.headers).map(str::to_owned);
    let mut response = match (&head.method, path.as_deref()) {
        (_, None) => forbidden().into_response(),
        (&Method::GET, Some("api")) => match WebSocketUpgrade::from_request_parts(&mut head, &())
            .await
        {
            Ok(socket) => {
                let socket = socket.max_message_size(REQUEST_BYTES).max_frame_size(REQUEST_BYTES);
                socket.on_upgrade(move |socket| server.host.clone().converse(socket))
            }
            Err(refusal) => refusal.into_response(),
        },
        (&Method::GET, Some("")) => asset("index.html"),
        (&Method::GET, Some(path)) => asset(path),
        _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

fn forbidden() -> (StatusCode, String) {
    let advice = text!("Open the studio by the address that `oddsmith studio` printed.");
    let lines = [Language::English, Language::Russian].map(|language| advice.say(language) + "\n");
    (StatusCode::FORBIDDEN, lines.concat())
}

fn asset(path: &str) -> Response {
    let sort = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match PAGE.get_file(path) {
        Some(file) => ([(header::CONTENT_TYPE, sort)], file.contents()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
