//! Tests that use oddsmith as its users do. One binary, so that it is linked once.

mod claims;
mod commands;
mod compat;
mod faults;
mod plain {
mod pool;
mod precision;
mod repeats;
mod reports;
mod schema;
mod spec_cells;
mod spec_errors;
mod spec_forms;
mod spec_fuzz;
mod spec_limits;
mod support;
mod threat;
