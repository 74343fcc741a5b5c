//! Runs a program on [`LANES`] trials side by side.

mod allocate;
mod by_lane;
mod code;
#[cfg(any(target_arch = "x86_64", target_family = "wasm"))]
mod fused;
mod interpret;
mod jit;
mod lane_set;
mod lower;
mod memory;
mod memory_map;
mod regions;
mod schedule;
mod store;
#[cfg(test)]
#[path = "../../tests/internal/kernels.rs"]
mod tests;
mod transfer;

pub use code::{Ask, AskKind, Col, MachineCode, MachineCommand, Width};
use fearless_simd::Level;
pub use lane_set::{Bits, LaneSet, each_lane};
pub use lower::VECTOR_SIDES;
pub use memory::{CacheLine, Lanes, Memory, bits_of_shorts, load, store};
pub use memory_map::MemoryMap;
pub use transfer::Places;

/// Fixed apart from the hardware, so that every processor plays the same trials.
pub const LANES: usize = 1024;
/// The lines in a column of bytes.
pub const LINES: usize = Width::Byte.lines();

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
    pub fn level(self) -> Level {
        match self {
            Self::Auto => Level::new(),
            Self::Off => Level::baseline(),
        }
    }
}

/// Runs `$work`, whose functions must all be inlined, with the instructions of a level.
///
/// On x86-64 there are two: AVX2 and SSE2. Each further one would add a third to the time
/// that the kernels take to build, and fused loops are faster than any.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        if let Some($simd) = level.as_avx2() {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            )
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $crate::machine::apart(
                #[inline(always)]
                || $work,
            )
        }
    }};
}
#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use fearless_simd::dispatch;

/// Keeps the SSE2 kernels out of their callers, as the AVX2 ones must be.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Whether one instruction looks up a table of bytes. SSE2 has none that does.
#[inline(always)]
pub fn shuffles(level: Level) -> bool {
    #[cfg(target_arch = "x86_64")]
    return level.as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    return !level.is_fallback();
}

/// Where the results of rolls and decisions come from.
pub trait Chance {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory);
}

/// A number left its bounds. A fused loop can't say which variable's they were.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stray(pub Option<&'static str>);

impl MachineCode {
    #[inline]
    pub fn run(&self, memory: &mut Memory, chance: &mut impl Chance) -> Result<(), Stray> {
        let fused = self.jit.take(self, memory.level).filter(|_| memory.may_fuse);
        let mut at = 0;
        while let Some(command) = self.commands.get(at) {
            match command {
                MachineCommand::Kernels(instrs) => {
                    match fused.and_then(|fused| fused.run(at, memory)) {
                        Some(true) => {}
                        Some(false) => return Err(Stray(None)),
                        None => {
                            if let Some(check) = interpret::run(instrs, memory) {
                                return Err(Stray(Some(self.checks[check as usize])));
                            }
                        }
                    }
                }
                MachineCommand::Ask(ask) => match &ask.kind {
                    AskKind::LookUp(table) => memory.look_up(table, ask.args[0], ask.to),
                    AskKind::ByLane(work) => memory.by_lane(*work, ask),
                    _ => chance.answer(ask, memory),
                },
                MachineCommand::Transfers(transfers) => memory.transfer(transfers),
                &MachineCommand::Enter { flags, mask, leave } => {
                    at = if memory.enter(flags, mask) { at } else { leave }
                }
                MachineCommand::Leave => memory.leave(),
                &MachineCommand::Merge { inside, outside, to } => memory.merge(inside, outside, to),
            }
            at += 1;
        }
        Ok(())
    }
}
