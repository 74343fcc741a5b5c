//! Answers to a designer's questions: what happens, is this true, what should this be, and
//! what is that worth?

mod claims;
pub mod diff;
mod error;
mod gap;
mod gauge;
pub mod limit;
pub mod rate;
pub mod results;
mod review;
pub mod run;
pub mod setup;
pub mod smart;
pub mod stat_blocks;
pub mod trace;
pub mod tune;
pub mod weigh;

pub use error::Error;
