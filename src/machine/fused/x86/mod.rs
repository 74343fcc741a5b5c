//! Fused loops as AVX2 code.

mod assemble;
mod encode;
mod fetch;
mod uses;

use fearless_simd::Level;
use memmap2::{Mmap, MmapMut};

use super::expand::expand;
use super::vector::Constants;
use crate::machine::code::{Kernel, MachineCode, MachineCommand};
use crate::machine::{CacheLine, LANES, Memory};

/// The bytes of a register.
const VECTOR: usize = 32;

#[derive(Debug)]
pub struct Fused {
    code: Mmap,
    /// Where each command's loop starts, if it has one.
    entries: Vec<Option<usize>>,
    constants: Vec<CacheLine>,
    /// The lines of memory, and of spare room, that the loops touch.
    lines: usize,
    spare_lines: usize,
}

impl Fused {
    /// None if the processor lacks AVX2, or the system allows no code to be made.
    pub fn new(code: &MachineCode, level: Level) -> Option<Self> {
        level.as_avx2()?;
        let (mut bytes, mut constants, mut slots) = (Vec::new(), Constants::default(), 1);
        let entries = code.commands.iter().map(|command| {
            let MachineCommand::Kernels(instrs) = command else { return None };
            instrs.iter().all(|instr| instr.kernel != Kernel::LongDiv).then(|| {
                let entry = bytes.len();
                let body = expand(instrs, &code.constants, &mut constants, VECTOR);
                let used = assemble::assemble(&body, &mut bytes);
                slots = used.max(slots);
                entry
            })
        });
        let entries = entries.collect();
        let instrs = code.commands.iter().flat_map(MachineCommand::instrs);
        let cols = instrs.flat_map(|instr| instr.args.iter().chain([&instr.to]));
        let lines = cols.map(|col| col.lines().end).max()?;
        // Addresses are encoded in 32 bits.
        i32::try_from(size_of::<CacheLine>() * lines.max(slots).max(constants.len())).ok()?;
        let mut map = MmapMut::map_anon(bytes.len()).ok()?;
        map.copy_from_slice(&bytes);
        let blocks = Vec::from_iter(constants);
        let line = |pair: &[_]| bytemuck::cast([[pair[0]; 2], [pair[pair.len() - 1]; 2]]);
        let (code, constants) = (map.make_exec().ok()?, blocks.chunks(2).map(line).collect());
        Some(Self { code, entries, constants, lines, spare_lines: slots.div_ceil(2) })
    }

    /// Says whether every check passed, or None if this command has no loop.
    #[inline]
    #[expect(unsafe_code, reason = "calls the code that `new` made")]
    pub fn run(&self, command: usize, memory: &mut Memory) -> Option<bool> {
        type Loop =
            unsafe extern "sysv64" fn(*mut CacheLine, *const CacheLine, *mut CacheLine, u32);
        let entry = self.code[self.entries[command]?..].as_ptr();
        if memory.spare.len() < self.spare_lines {
            memory.spare.resize(self.spare_lines, CacheLine([0; 64]));
        }
        let turns = memory.count().clamp(1, LANES).div_ceil(VECTOR) as u32;
        let (lines, spare) =
            (&mut memory.lines[..self.lines], &mut memory.spare[..self.spare_lines]);
        // SAFETY: `entry` is the start of a whole function that `assemble` wrote for this
        // signature, in a mapping that `self` keeps alive and executable. It needs only AVX2,
        // which `new` found. It has one loop, whose `turns` cover no more than a column, uses no stack, changes only
        // caller-saved registers, and no address in it depends on data: each that is read or
        // written lies in a column that `self.lines` counts, in `self.constants`, or in the first
        // `self.spare_lines` of the spare room. All three are aligned, and any bytes are valid
        // in them. `expand` asserts the widths that keep addresses inside their columns.
        unsafe {
            let run = std::mem::transmute::<*const u8, Loop>(entry);
            run(lines.as_mut_ptr(), self.constants.as_ptr(), spare.as_mut_ptr(), turns);
        }
        Some(bytemuck::cast_ref::<_, [u64; 8]>(&spare[0])[..4] == [0; 4])
    }
}
