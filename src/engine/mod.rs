//! Runs recorded rules: in bulk, exactly, with best play, or one trial at a time.
//! Nothing here knows a game.

mod batch;
mod cells;
mod exact;
mod failure;
mod machine;
mod readout;
mod single;
mod trace;

pub use batch::{Block, Sampler};
pub use cells::{Engine, Job, Plan, Played, in_parallel, run_cells, try_solve, with_threads};
pub use exact::{Budget, solve};
pub use failure::Failure;
pub use machine::{LANES, Simd};
pub use trace::{Story, Tracer};
