//! Runs recorded rules: in bulk, exactly, with best play, or one trial at a time.
//! Nothing here knows a game.

mod cell;
#[cfg_attr(not(target_family = "wasm"), path = "no_crew.rs")]
pub mod crew;
mod failure;
mod lots;
mod monitor;
mod readout;
mod sample;
mod single;
mod solve;
mod threads;
mod trace;

#[cfg(feature = "native")]
pub use cell::admit;
pub use cell::{Engine, Job, Played, RunPlan, SharedProgram, play, try_solve, try_solve_first};
pub use failure::{Failure, Halted, fewer_actors};
pub use lots::Lots;
pub use monitor::{Monitor, Task};
pub use sample::{Block, Sampler};
pub use solve::{Advice, BestPlay};
pub use threads::{in_parallel, with_threads};
pub use trace::{Story, Tracer};
