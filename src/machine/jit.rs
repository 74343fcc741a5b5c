//! Decides when code has run often enough to be worth fusing.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use fearless_simd::Level;

use super::MachineCode;
#[cfg(any(target_arch = "x86_64", target_family = "wasm"))]
use super::fused::Fused;

/// Code that has run this often is likely to repay fusing.
pub const HOT_RUNS: u32 = 16;

#[derive(Debug, Default)]
pub struct Jit {
    runs: AtomicU32,
    fused: OnceLock<Option<Fused>>,
}

impl Jit {
    #[inline]
    pub fn take(&self, code: &MachineCode, level: Level) -> Option<&Fused> {
        self.fused.get().or_else(|| self.count_run(code, level))?.as_ref()
    }

    /// For code that is sure to run often.
    pub fn skip_the_wait(&self) {
        self.runs.fetch_max(HOT_RUNS, Ordering::Relaxed);
    }

    /// Whether the code generator has made its loops.
    #[cfg(test)]
    pub fn has_fused(&self) -> bool {
        self.fused.get().is_some_and(Option::is_some)
    }

    fn count_run(&self, code: &MachineCode, level: Level) -> Option<&Option<Fused>> {
        let is_due = self.runs.fetch_add(1, Ordering::Relaxed) >= HOT_RUNS;
        is_due.then(|| self.fused.get_or_init(|| Fused::new(code, level)))
    }
}

/// Other processors always interpret.
#[cfg(not(any(target_arch = "x86_64", target_family = "wasm")))]
#[derive(Debug)]
pub enum Fused {}

#[cfg(not(any(target_arch = "x86_64", target_family = "wasm")))]
impl Fused {
    fn new(_: &MachineCode, _: Level) -> Option<Self> {
        None
    }

    pub fn run(&self, _: usize, _: &mut super::Memory) -> Option<bool> {
        match *self {}
    }
}
