//! Runs a loop's body off the processor: with plain numbers, as a target with wide vectors would,
//! and as WebAssembly, in an interpreter of that.

use super::expand::expand;
use super::vector::{Address, BLOCK, Base, Constants, VectorOp};
use super::wasm;
use crate::machine::code::{Instr, Kernel};
use crate::machine::tests::Climber;
use crate::machine::{AskKind, LANES, MachineCode, Memory, MemoryMap, Simd, Width, interpret};

fn numbers(vector: &[u8], width: Width) -> Vec<i32> {
    let number = |lane: &[u8]| {
        let (&top, lower) = lane.split_last().unwrap();
        lower.iter().rev().fold(i32::from(top as i8), |sum, &byte| sum << 8 | i32::from(byte))
    };
    vector.chunks(width.bytes()).map(number).collect()
}

fn vector(numbers: impl IntoIterator<Item = i32>, width: Width) -> Vec<u8> {
    numbers.into_iter().flat_map(|it| it.to_le_bytes().into_iter().take(width.bytes())).collect()
}

type OnBlocks<'a> = &'a dyn Fn(&[u8], &[u8]) -> Vec<u8>;

fn apply(op: VectorOp, args: &[&[u8]]) -> Vec<u8> {
    use VectorOp::*;
    let (first, second) = (args[0], args[1.min(args.len() - 1)]);
    let lanewise = |width, each: &dyn Fn(i32, i32) -> i32| {
        let pairs = numbers(first, width).into_iter().zip(numbers(second, width));
        vector(pairs.map(|(a, b)| each(a, b)), width)
    };
    let blockwise = |each: OnBlocks| {
        first.chunks(BLOCK).zip(second.chunks(BLOCK)).flat_map(|(a, b)| each(a, b)).collect()
    };
    let (float, bits) = (|bits: i32| f32::from_bits(bits as u32), |it: f32| it.to_bits() as i32);
    match op {
        Add(width) => lanewise(width, &i32::wrapping_add),
        Sub(width) => lanewise(width, &i32::wrapping_sub),
        Mul(width) => lanewise(width, &i32::wrapping_mul),
        Min(width) => lanewise(width, &i32::min),
        Max(width) => lanewise(width, &i32::max),
        MaxUnsigned(width) => lanewise(width, &|a, b| (a as u32).max(b as u32) as i32),
        Greater(width) => lanewise(width, &|a, b| -i32::from(a > b)),
        Equal(width) => lanewise(width, &|a, b| -i32::from(a == b)),
        Gate(width) => lanewise(width, &|a, b| if b == 0 { 0 } else { a }),
        ShiftRight(by) => lanewise(Width::Int, &|a, _| (a as u32 >> by) as i32),
        And => lanewise(Width::Byte, &|a, b| a & b),
        Or => lanewise(Width::Byte, &|a, b| a | b),
        AndNot => lanewise(Width::Byte, &|a, b| !a & b),
        Blend => {
            (0..first.len()).map(|at| first[at] & !args[2][at] | second[at] & args[2][at]).collect()
        }
        Shuffle => {
            blockwise(&|table, at| at.iter().map(|&at| table[usize::from(at & 15)]).collect())
        }
        Interleave { of, is_high } => blockwise(&|a, b| {
            let [a, b] = [a, b].map(|it| it[usize::from(is_high) * 8..][..8].chunks(of.bytes()));
            a.zip(b).flat_map(|(a, b)| [a, b].concat()).collect()
        }),
        Pack { to } => blockwise(&|a, b| {
            let wide = numbers(&[a, b].concat(), [Width::Short, Width::Int][to as usize]);
            vector(wide.into_iter().map(|it| it.clamp(!to.most(), to.most())), to)
        }),
        SwapMiddle => [0, 16, 8, 24].map(|at| &first[at..at + 8]).concat(),
        Blocks { is_high } => {
            [first, second].map(|it| &it[usize::from(is_high) * BLOCK..][..BLOCK]).concat()
        }
        ToFloat => lanewise(Width::Int, &|a, _| bits(a as f32)),
        Divide => lanewise(Width::Int, &|a, b| bits(float(a) / float(b))),
        ToInt => lanewise(Width::Int, &|a, _| float(a) as i32),
        Copy | Store => first.to_vec(),
    }
}

fn in_numbers(instrs: &[Instr], code: &MachineCode, memory: &mut Memory) {
    let (mut constants, bytes) = (Constants::default(), 2 * BLOCK);
    let body = expand(instrs, &code.constants, &mut constants, bytes);
    let lanes: &mut [u8] = bytemuck::cast_slice_mut(&mut memory.lines);
    for turn in 0..LANES / bytes {
        let place = |width: Width, offset: u32| {
            let start = offset as usize + turn * bytes * width.bytes();
            start..start + bytes
        };
        let at_home = |home: &Option<Address>| match *home {
            Some(Address(Base::Lanes(width), offset)) => lanes[place(width, offset)].to_vec(),
            Some(Address(Base::Constants, at)) => {
                constants[at as usize / bytes].repeat(bytes / BLOCK)
            }
            _ => vec![0; bytes],
        };
        let mut values: Vec<Vec<u8>> = body.homes.iter().map(at_home).collect();
        for step in &body.steps {
            let args: Vec<&[u8]> = step.args.iter().map(|&arg| &values[arg][..]).collect();
            values[step.result] = apply(step.op, &args);
            if let Some(Address(Base::Lanes(width), offset)) = body.homes[step.result] {
                lanes[place(width, offset)].copy_from_slice(&values[step.result]);
            }
        }
    }
}

fn in_wasm(instrs: &[Instr], code: &MachineCode, memory: &mut Memory, is_relaxed: bool) {
    let mut constants = Constants::default();
    let body = expand(instrs, &code.constants, &mut constants, wasm::VECTOR);
    let lanes: &mut [u8] = bytemuck::cast_slice_mut(&mut memory.lines);
    let constants = Vec::from_iter(constants).concat();
    let all = [lanes, &constants[..], &[1; BLOCK]].concat();
    let spare = all.len() - BLOCK;

    let engine = wasmi::Engine::default();
    let mut store = wasmi::Store::new(&engine, ());
    let module = wasmi::Module::new(&engine, wasm::module(&mut [body].into_iter(), is_relaxed));
    let pages = wasmi::MemoryType::new(all.len().div_ceil(1 << 16) as u32, None);
    let heap = wasmi::Memory::new(&mut store, pages).unwrap();
    heap.write(&mut store, 0, &all).unwrap();
    let instance = wasmi::Instance::new(&mut store, &module.unwrap(), &[heap.into()]).unwrap();
    let run = instance.get_typed_func::<(u32, u32, u32, u32), ()>(&store, "0").unwrap();
    run.call(&mut store, (0, lanes.len() as u32, spare as u32, (LANES / BLOCK) as u32)).unwrap();
    heap.read(&store, 0, lanes).unwrap();
    assert_eq!(heap.data(&store)[spare..][..BLOCK], [0; BLOCK], "no check fails");
}

type RunLoop = fn(&[Instr], &MachineCode, &mut Memory);

pub const WAYS: [(&str, RunLoop); 3] = [
    ("by the neutral layer", in_numbers),
    ("as WebAssembly", |instrs, code, memory| in_wasm(instrs, code, memory, false)),
    ("as relaxed WebAssembly", |instrs, code, memory| in_wasm(instrs, code, memory, true)),
];

/// For code that rolls nothing.
pub fn run(code: &MachineCode, memory: &mut Memory, run_loop: RunLoop) {
    for command in &code.commands {
        let instrs = command.instrs();
        match command.ask().map(|ask| (ask, &ask.kind)) {
            Some((ask, AskKind::LookUp(table))) => memory.look_up(table, ask.args[0], ask.to),
            Some((ask, AskKind::ByLane(work))) => memory.by_lane(*work, ask),
            _ if instrs.iter().any(|it| it.kernel == Kernel::LongDiv) => {
                interpret::run(instrs, memory);
            }
            _ => run_loop(instrs, code, memory),
        }
    }
}

#[test]
#[should_panic(expected = "the widths don't suit")]
fn no_code_is_made_that_would_read_past_a_column() {
    let game = crate::tests::flattened(&Climber);
    let code = MemoryMap::new(&game.spans, Simd::Auto).compile(game.step.as_ref().unwrap());
    let mut instrs = code.commands[0].instrs().to_vec();
    (instrs[0].to.width, instrs[0].args[0].width) = (Width::Int, Width::Byte);
    expand(&instrs, &code.constants, &mut Constants::default(), BLOCK);
}
