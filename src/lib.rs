//! Monte Carlo and exact balance analysis for tabletop game designers.

mod analysis;
mod cli;
mod dice;
mod engine;
mod games;
mod lanes;
mod report;
mod results;
mod spec;
mod stats;
