//! Runs a program on [`LANES`] trials side by side.

mod allocate;
mod code;
#[cfg(target_arch = "x86_64")]
mod fused;
mod interpret;
mod lower;
mod memory;
mod shortcut;

use fearless_simd::Level;

use super::Failure;
pub use allocate::Layout;
pub use code::{Ask, AskKind, Code, Col, Width};
pub use memory::{Bits, Line, Memory, each_lane, load, store};

/// Fixed apart from the hardware, so that every processor plays the same trials.
pub const LANES: usize = 512;

/// Which instructions may be used. The results are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// The best that this processor has.
    #[default]
    Auto,
    /// Only what every processor of its family has.
    Off,
}

impl Simd {
    pub(super) fn level(self) -> Level {
        match self {
            Self::Auto => Level::new(),
            Self::Off => Level::baseline(),
        }
    }
}

/// Where the results of rolls and decisions come from.
pub trait Chance {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory);
}

impl Code {
    pub fn run(&self, memory: &mut Memory, chance: &mut impl Chance) -> Result<(), Failure> {
        let fused = self.shortcut.take(self, memory.level);
        for (index, stage) in self.stages.iter().enumerate() {
            let passed = fused.and_then(|fused| fused.run(index, memory));
            if !passed.unwrap_or_else(|| interpret::run(&stage.instrs, memory)) {
                return Err(Failure::OUT_OF_BOUNDS);
            }
            if let Some(ask) = &stage.ask {
                chance.answer(ask, memory);
            }
        }
        Ok(())
    }
}
