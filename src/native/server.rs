//! HTTP round the studio's session: the page's files, downloads, and replies as lines of JSON.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;
use std::{io, thread};

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;

use super::Disk;
use super::guard::Guard;
use crate::program::Cancel;
use crate::report::escape_url;
use crate::studio::{Client, Download, Reply, Request, Session};
use crate::text::{Language, text};

/// A browser keeps unsaved work by the address, so the studio returns to one port if it can.
const USUAL_PORT: u16 = 8421;
/// As much as the program's main thread has, on which the same work is done otherwise.
const STACK_BYTES: usize = 8 << 20;
/// Of one request. JSON's escapes lengthen a spec, and a pinned one has its includes written in.
const REQUEST_BYTES: usize = 8 << 20;
/// Requests that are worked on at once. The rest wait.
const WORKERS: usize = 16;
/// How long a page would rather wait for an exact answer than see a sampled one first.
const PATIENCE: Duration = Duration::from_millis(50);

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/studio/page");

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    // The address holds the token.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Server {
    listener: TcpListener,
    guard: Guard,
    session: Session,
    workers: Semaphore,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(disk: Disk, port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            guard: Guard::new(listener.local_addr()?.port())?,
            session: Session::new(disk.folder().display().to_string(), Arc::new(disk)),
            workers: Semaphore::new(WORKERS),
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

type Refusal = (StatusCode, String);

async fn handle(State(server): State<Arc<Server>>, request: axum::extract::Request) -> Response {
    let (head, body) = request.into_parts();
    let path = server.guard.admit(&head.method, head.uri.path(), &head.headers);
    let mut response = match (&head.method, path) {
        (_, None) => forbidden().into_response(),
        (&Method::POST, Some("api")) => ask(server, body).await.into_response(),
        (&Method::POST, Some("download")) => download(server, body).await.into_response(),
        (&Method::GET, Some("")) => asset("index.html"),
        (&Method::GET, Some(path)) => asset(path),
        _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

fn forbidden() -> Refusal {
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

async fn parsed<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    let bytes = to_bytes(body, REQUEST_BYTES).await.map_err(|_| {
        let limit = format!("A request may have at most {} MB.\n", REQUEST_BYTES >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, limit)
    })?;
    serde_json::from_slice(&bytes).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
}

async fn download(server: Arc<Server>, body: Body) -> Result<Response, Refusal> {
    let wanted: Download = parsed(body).await?;
    Ok(match spawn_blocking(move || server.session.download(&wanted)).await {
        Ok(Ok(Some(file))) => {
            let name = escape_url(file.name.rsplit('/').next().unwrap_or_default());
            let disposition = format!("attachment; filename*=UTF-8''{name}");
            ([(header::CONTENT_DISPOSITION, disposition)], file.bytes).into_response()
        }
        Ok(Ok(None)) => StatusCode::NOT_FOUND.into_response(),
        _ => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    })
}

async fn ask(server: Arc<Server>, body: Body) -> Result<Response, Refusal> {
    let request: Request = parsed(body).await?;
    let (cancel, (lines, heard)) = (Cancel::default(), mpsc::unbounded_channel());
    let connection = Connection { cancel: cancel.clone(), lines };
    tokio::spawn(async move {
        let (_place, server) = (server.workers.acquire().await, server.clone());
        let serve = move || server.session.serve(&request, &connection);
        // Threads of its own, so that a long search doesn't hold up a slider.
        let work = || match rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() {
            Ok(threads) => threads.install(serve),
            Err(_) => serve(),
        };
        drop(spawn_blocking(work).await);
    });
    let lines = futures_util::stream::unfold(Listening(cancel, heard), async |mut listening| {
        Some((Ok::<_, Infallible>(listening.1.recv().await?), listening))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

struct Connection {
    cancel: Cancel,
    lines: mpsc::UnboundedSender<String>,
}

impl Client for Connection {
    fn send(&self, reply: Reply) {
        let line = serde_json::to_string(&reply).expect("a reply is plain data");
        // If nobody listens any more, the work has been cancelled.
        drop(self.lines.send(line + "\n"));
    }

    fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    fn try_briefly(&self, work: &mut dyn FnMut(Cancel)) {
        let cancel = Cancel::default();
        thread::scope(|scope| {
            let ((_going, ended), timer) = (std::sync::mpsc::channel::<()>(), cancel.clone());
            scope.spawn(move || {
                if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    timer.request();
                }
            });
            work(cancel);
        });
    }
}

/// Stops a request's work when its reply is no longer read.
struct Listening(Cancel, mpsc::UnboundedReceiver<String>);

impl Drop for Listening {
    fn drop(&mut self) {
        self.0.request();
    }
}
