//! One page's requests and their replies, all over one WebSocket, each with its number.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::{Message, WebSocket};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;

use crate::program::Cancel;
use crate::studio::{Client, PATIENCE, Reply, Request, Session};

/// As much as the program's main thread has, on which the same work is done otherwise.
pub const STACK_BYTES: usize = 8 << 20;
/// Studies that are worked on at once. The rest wait, but an edit or a save never does.
const STUDIES: usize = 16;

pub struct SocketHost {
    session: Session,
    studies: Semaphore,
}

#[derive(Deserialize)]
struct Letter {
    id: u64,
    /// With none, it cancels the one that had this number.
    request: Option<Request>,
}

impl SocketHost {
    pub fn new(session: Session) -> Arc<Self> {
        Arc::new(Self { session, studies: Semaphore::new(STUDIES) })
    }

    /// Until the page goes, or sends what is no request. Its work is then cancelled.
    pub async fn converse(self: Arc<Self>, socket: WebSocket) {
        let ((mut sink, mut letters), (replies, mut to_send)) =
            (socket.split(), mpsc::unbounded_channel());
        let sending = tokio::spawn(async move {
            while let Some(reply) = to_send.recv().await
                && sink.send(Message::text::<String>(reply)).await.is_ok()
            {}
        });
        let mut running = HashMap::new();
        while let Some(Ok(message)) = letters.next().await {
            let Message::Text(letter) = message else { continue };
            let Ok(Letter { id, request }) = serde_json::from_str(&letter) else { break };
            let cancel = Cancel::default();
            running.retain(|_, (_, task): &mut (Cancel, tokio::task::JoinHandle<()>)| {
                !task.is_finished()
            });
            running.remove(&id).inspect(|(earlier, _)| earlier.request());
            if let Some(request) = request {
                let client = Connection { id, cancel: cancel.clone(), replies: replies.clone() };
                running.insert(id, (cancel, tokio::spawn(self.clone().serve(request, client))));
            }
        }
        running.values().for_each(|(cancel, _)| cancel.request());
        sending.abort();
    }

    async fn serve(self: Arc<Self>, request: Request, client: Connection) {
        let (host, is_study) = (self.clone(), request.is_study());
        let _place = if is_study { self.studies.acquire().await.ok() } else { None };
        let serve = move || host.session.serve(&request, &client);
        // Threads of its own, so that a long search doesn't hold up a slider. 0 is all cores.
        let threads = move || rayon::ThreadPoolBuilder::new().num_threads(usize::from(!is_study));
        let work = move || match threads().stack_size(STACK_BYTES).build() {
            Ok(threads) => threads.install(serve),
            Err(_) => serve(),
        };
        drop(spawn_blocking(work).await);
    }
}

struct Connection {
    id: u64,
    cancel: Cancel,
    replies: mpsc::UnboundedSender<String>,
}

impl Client for Connection {
    fn send(&self, reply: Reply) {
        let reply = serde_json::to_string(&reply).expect("a reply is plain data");
        // If nobody listens any more, the work has been cancelled.
        drop(self.replies.send(format!(r#"{{"id":{},"reply":{reply}}}"#, self.id)));
    }

    fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    fn impatient(&self) -> Option<Cancel> {
        let end = Instant::now() + PATIENCE;
        Some(self.cancel.or_when(move || Instant::now() >= end))
    }
}
