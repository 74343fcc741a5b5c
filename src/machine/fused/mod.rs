//! Fuses a run of kernels into one loop of code that is made at run time.
//!
//! The interpreter writes every result to memory, and that is what limits it. A fused loop
//! keeps results in registers. It computes the same bits, and docs/speed.md has its gain.
//!
//! [`expand`] spells the kernels out as [`vector`] operations, which know no processor. A target
//! gives the size of its vectors, and turns those into its own code.

mod expand;
mod rows;
#[cfg(test)]
#[path = "../../../tests/internal/units/machine_fused.rs"]
pub(super) mod tests;
mod vector;
#[cfg(any(test, target_family = "wasm"))]
mod wasm;
mod widths;
#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::Level;
use vector::{BLOCK, Constants};
#[cfg(target_family = "wasm")]
use wasm::{VECTOR, link::WasmLoops as Loops};
#[cfg(target_arch = "x86_64")]
use x86::{VECTOR, X86Loops as Loops};

use super::code::{Kernel, MachineCode, MachineCommand};
use super::{CacheLine, LANES, Memory};

/// It takes the machine's lines, the constants, the spare room, and how many turns to make.
#[cfg(target_arch = "x86_64")]
type Loop = unsafe extern "sysv64" fn(*mut CacheLine, *const CacheLine, *mut CacheLine, u32);
#[cfg(target_family = "wasm")]
type Loop = unsafe extern "C" fn(*mut CacheLine, *const CacheLine, *mut CacheLine, u32);

#[derive(Debug)]
pub struct Fused {
    loops: Loops,
    /// The place among them of each command's loop, if it has one.
    places: Vec<Option<usize>>,
    constants: Vec<CacheLine>,
    /// The lines of memory, and of spare room, that the loops touch.
    lines: usize,
    spare_lines: usize,
}

impl Fused {
    /// None if the processor lacks the instructions, or the system allows no code to be made.
    pub fn new(code: &MachineCode, level: Level) -> Option<Self> {
        let (mut constants, mut places) = (Constants::default(), vec![None; code.commands.len()]);
        let fusible = code.commands.iter().map(MachineCommand::instrs).zip(&mut places).filter(
            |(instrs, _)| {
                !instrs.is_empty() && instrs.iter().all(|it| it.kernel != Kernel::LongDiv)
            },
        );
        let mut bodies = fusible.enumerate().map(|(nth, (instrs, place))| {
            *place = Some(nth);
            expand::expand(instrs, &code.constants, &mut constants, VECTOR)
        });
        let (loops, spare_vectors) = Loops::new(&mut bodies, level)?;
        let instrs = code.commands.iter().flat_map(MachineCommand::instrs);
        let cols = instrs.flat_map(|instr| instr.args.iter().chain([&instr.to]));
        let lines = cols.map(|col| col.lines().end).max()?;
        let spare_lines = (spare_vectors * VECTOR).div_ceil(size_of::<CacheLine>());
        // Addresses are encoded in 32 bits.
        i32::try_from(size_of::<CacheLine>() * lines.max(spare_lines).max(constants.len())).ok()?;
        let blocks = Vec::from_iter(constants.into_iter().flat_map(|it| [it; VECTOR / BLOCK]));
        let line = |four: &[_]| bytemuck::cast([0, 1, 2, 3].map(|at| four[at % four.len()]));
        let constants = blocks.chunks(4).map(line).collect();
        Some(Self { loops, places, constants, lines, spare_lines })
    }

    /// Says whether every check passed, or None if this command has no loop.
    #[inline]
    #[expect(unsafe_code, reason = "calls the code that `new` made")]
    pub fn run(&self, command: usize, memory: &mut Memory) -> Option<bool> {
        let entry = self.loops.entry(self.places[command]?);
        if memory.spare.len() < self.spare_lines {
            memory.spare.resize(self.spare_lines, CacheLine([0; 64]));
        }
        let turns = memory.count().clamp(1, LANES).div_ceil(VECTOR) as u32;
        let (lines, spare) =
            (&mut memory.lines[..self.lines], &mut memory.spare[..self.spare_lines]);
        // SAFETY: `entry` points to a whole function that the target wrote for this signature, for
        // instructions that it found, and `self.loops` keeps it alive. It has one loop, whose
        // `turns` cover no more than a column. It keeps to the calling convention, and no address
        // in it depends on data: each that is read or written lies in a column that `self.lines`
        // counts, in `self.constants`, or in the first `self.spare_lines` of the spare room. All
        // three are aligned, and any bytes are valid in them. `expand` asserts the widths that
        // keep addresses inside their columns.
        unsafe {
            let run = std::mem::transmute::<*const u8, Loop>(entry);
            run(lines.as_mut_ptr(), self.constants.as_ptr(), spare.as_mut_ptr(), turns);
        }
        Some(spare[0].0[..VECTOR] == [0; VECTOR])
    }
}
