//! The studio: a server on this machine for a live page, which edits a spec and shows its answer.
//!
//! The page holds the spec's text and sends it with each request, so the server keeps only what
//! is costly to make again. File names are relative to the current folder, which is the studio's.

mod answer;
mod edit;
mod files;
mod form;
mod gallery;
mod guard;
mod request;
mod server;
mod shelf;
mod tools;

pub use server::Server;

/// Of one request. JSON's escapes lengthen a spec, and a pinned one has its includes written in.
const REQUEST_BYTES: usize = 8 << 20;
/// A page could not show more, and would keep its user waiting.
const CELLS: usize = 10_000;
/// Requests that are worked on at once. The rest wait.
const WORKERS: usize = 16;
