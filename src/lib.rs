//! Monte Carlo and exact balance analysis for tabletop game designers.
//!
//! Load a spec as an [`Experiment`], run it, and read the [`Results`] as polars frames or one
//! value at a time. The library writes no files and prints nothing.
//!
//! ```
//! use oddsmith::{Experiment, Options};
//!
//! let spec = r#"
//!     kind = "pool"
//!     [sweep]
//!     dice = "1..5"
//! "#;
//! let experiment = Experiment::parse(spec, &Options::new().trials(100_000).seed(7))?;
//! let results = experiment.run()?;
//!
//! // Two dice both miss with a chance of 0.7 × 0.7.
//! let cell = results.cell(&[("dice", "2")]).unwrap();
//! let success = results.metric(cell, "success").unwrap();
//! assert!((success.value - 0.51).abs() < 0.01);
//! assert!(success.low < success.value && success.value < success.high);
//!
//! // The same rows and columns as summary.csv.
//! let summary = results.summary()?;
//! assert_eq!(summary.column("dice")?.n_unique()?, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Cargo ignores a dependency's profiles, and unoptimised trials are far slower. For builds
//! without `--release`, add this to your workspace's `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package]
//! oddsmith = { opt-level = 3, debug-assertions = false }
//! rand_xoshiro = { opt-level = 3 }
//! rayon-core = { opt-level = 3 }
//! ```

#![warn(missing_docs, clippy::disallowed_methods)]

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(feature = "native")]
mod cli;
mod dice;
mod engine;
mod formula;
mod games;
#[cfg(feature = "native")]
mod library;
mod machine;
#[cfg(feature = "native")]
mod native;
mod order;
mod program;
mod report;
mod spec;
mod stats;
#[doc(hidden)]
pub mod studio;
mod study;
mod text;
mod wording;

#[cfg(feature = "native")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use engine::Engine;
#[cfg(feature = "native")]
pub use library::{Experiment, Results};
#[cfg(feature = "native")]
/// The version of polars that the frames belong to.
pub use polars;
pub use spec::Options;
pub use stats::Interval;
pub use study::Error;

#[cfg(test)]
#[path = "../tests/internal/mod.rs"]
mod tests;
