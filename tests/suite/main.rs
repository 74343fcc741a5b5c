//! Tests that use oddsmith as its users do. One binary, so that it is linked once.

mod claims;
mod precision;
mod reports;
mod support;
mod threat;
