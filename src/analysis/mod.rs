//! Answers to a designer's questions: is this true, what should this be, and what is that worth?

pub mod claims;
mod gap;
mod slide;
pub mod tune;
pub mod weigh;
