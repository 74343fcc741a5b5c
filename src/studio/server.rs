//! HTTP: the page's files, downloads, and requests whose replies are streams of JSON lines.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use include_dir::{Dir, include_dir};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;

use super::guard::Guard;
use super::request::{Reply, Request, Studio};
use super::{REQUEST_BYTES, WORKERS};
use crate::program::Cancel;
use crate::report::escape_url;
use crate::spec::Fence;

/// A browser keeps unsaved work by the address, so the studio returns to one port if it can.
const USUAL_PORT: u16 = 8421;
/// As much as the program's main thread has, on which the same work is done otherwise.
const STACK_BYTES: usize = 8 << 20;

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

const REFUSAL: &str = "Open the studio by the address that `oddsmith studio` printed.\n\
                       Откройте студию по адресу, который напечатала команда `oddsmith studio`.\n";

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    guard: Guard,
    studio: Studio,
    workers: Semaphore,
}

impl Server {
    /// Serves the current folder. Port 0 is any that is free.
    pub fn bind(port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        listener.set_nonblocking(true)?;
        let shared = Shared {
            guard: Guard::new(listener.local_addr()?.port())?,
            studio: Studio::new(Fence::round(Path::new("."))?),
            workers: Semaphore::new(WORKERS),
        };
        Ok(Self { listener, shared: Arc::new(shared) })
    }

    /// That of the gallery, or of one spec in the folder.
    pub fn address(&self, spec: Option<&str>) -> String {
        let spec = spec.map(|name| format!("#own/{}", escape_url(name)));
        self.shared.guard.address() + &spec.unwrap_or_default()
    }

    /// Returns only if it fails.
    pub fn serve(self) -> io::Result<()> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Otherwise each line of a reply would wait for the next.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, axum::Router::new().fallback(handle).with_state(self.shared))
                .await
        })
    }
}

async fn handle(State(shared): State<Arc<Shared>>, request: axum::extract::Request) -> Response {
    let (head, body) = request.into_parts();
    let mut response =
        match (&head.method, shared.guard.admit(&head.method, head.uri.path(), &head.headers)) {
            (_, None) => (StatusCode::FORBIDDEN, REFUSAL).into_response(),
            (&Method::POST, Some("api")) => ask(shared, body).await,
            (&Method::GET, Some(path)) => match path.strip_prefix("export/") {
                Some(name) => download(shared, name.to_owned()).await,
                None => asset(if path.is_empty() { "index.html" } else { path }),
            },
            _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
        };
    response.headers_mut().extend(HEADERS.map(|(name, own)| (name, HeaderValue::from_static(own))));
    response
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

/// `name` is `SCREEN/PLACE/FORMAT`.
async fn download(shared: Arc<Shared>, name: String) -> Response {
    let file = move || {
        let [screen, place, format] = name.split('/').collect::<Vec<_>>()[..] else { return None };
        let exports = shared.studio.shelf.exports(screen.parse().ok()?)?;
        exports.get(place.parse::<usize>().ok()?)?.file(format.parse().ok()?).transpose()
    };
    match spawn_blocking(file).await {
        Ok(Some(Ok((path, bytes)))) => {
            let name = escape_url(path.rsplit('/').next().unwrap_or_default());
            let disposition = format!("attachment; filename*=UTF-8''{name}");
            ([(header::CONTENT_DISPOSITION, disposition)], bytes).into_response()
        }
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        _ => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// Stops a request's work when its reply is no longer read.
struct Listening(Cancel, mpsc::UnboundedReceiver<String>);

impl Listening {
    fn poll(&mut self, context: &mut Context) -> Poll<Option<String>> {
        self.1.poll_recv(context)
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.0.request();
    }
}

async fn ask(shared: Arc<Shared>, body: Body) -> Response {
    let Ok(bytes) = to_bytes(body, REQUEST_BYTES).await else {
        let limit = format!("A request may have at most {} MB.\n", REQUEST_BYTES >> 20);
        return (StatusCode::PAYLOAD_TOO_LARGE, limit).into_response();
    };
    let request: Request = match serde_json::from_slice(&bytes) {
        Ok(request) => request,
        Err(error) => return (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    };
    let (cancel, (lines, heard)) = (Cancel::default(), mpsc::unbounded_channel());
    let reply = Reply::new(cancel.clone(), lines);
    tokio::spawn(async move {
        let (_place, shared) = (shared.workers.acquire().await, shared.clone());
        drop(spawn_blocking(move || shared.studio.serve(&request, &reply)).await);
    });
    let mut listening = Listening(cancel, heard);
    let lines = futures_util::stream::poll_fn(move |context| {
        listening.poll(context).map(|line| line.map(Ok::<_, Infallible>))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
