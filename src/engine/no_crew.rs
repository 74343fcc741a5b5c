//! Stands in for `crew.rs` where threads share the work.

pub use super::in_parallel as in_shares;

pub fn unaided<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub fn crew_size() -> usize {
    1
}
