//! The bytes of the few x86-64 instructions that fused loops use.

use crate::machine::Width;
use crate::machine::fused::vector::{Address, Base, VectorOp};

/// A VEX opcode: its map, its implied prefix and its byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opcode {
    map: u8,
    prefix: u8,
    byte: u8,
    immediate: Option<u8>,
    pub commutes: bool,
}

const fn op(map: u8, byte: u8, commutes: bool) -> Opcode {
    Opcode { map, prefix: 1, byte, immediate: None, commutes }
}

const XOR: Opcode = op(1, 0xef, true);
pub const LOAD: Opcode = op(1, 0x6f, false);
pub const STORE: Opcode = op(1, 0x7f, false);
/// `vpermq`.
const SWAP_MIDDLE: Opcode = Opcode { immediate: Some(0b11_01_10_00), ..op(3, 0x00, false) };

impl Opcode {
    #[inline]
    pub fn of(operation: VectorOp) -> Self {
        use VectorOp::*;
        let by_width = |width: Width, maps_and_bytes: [(u8, u8); 3]| {
            let (map, byte) = maps_and_bytes[width as usize];
            op(map, byte, true)
        };
        let in_order = |width: Width, map: u8, first: u8| op(map, first + width as u8, false);
        match operation {
            Add(width) => op(1, 0xfc + width as u8, true),
            Sub(width) => in_order(width, 1, 0xf8),
            Mul(Width::Int) => op(2, 0x40, true),
            Mul(_) => op(1, 0xd5, true),
            Min(width) => by_width(width, [(2, 0x38), (1, 0xea), (2, 0x39)]),
            Max(width) => by_width(width, [(2, 0x3c), (1, 0xee), (2, 0x3d)]),
            MaxUnsigned(width) => by_width(width, [(1, 0xde), (2, 0x3e), (2, 0x3f)]),
            Greater(width) => in_order(width, 1, 0x64),
            Equal(width) => op(1, 0x74 + width as u8, true),
            // `vpsign`
            Gate(width) => in_order(width, 2, 0x08),
            // `vpsrld`, whose destination is in the place of the first operand.
            ShiftRight(bits) => Self { immediate: Some(bits), ..op(1, 0x72, false) },
            And => op(1, 0xdb, true),
            Or => op(1, 0xeb, true),
            AndNot => op(1, 0xdf, false),
            // `vpblendvb`, whose mask is a fourth register.
            Blend => op(3, 0x4c, false),
            Shuffle => op(2, 0x00, false),
            Interleave { of, is_high } => in_order(of, 1, if is_high { 0x68 } else { 0x60 }),
            Pack { to: Width::Byte } => op(1, 0x63, false),
            Pack { .. } => op(1, 0x6b, false),
            SwapMiddle => SWAP_MIDDLE,
            // `vperm2i128`
            Blocks { is_high } => {
                Self { immediate: Some(if is_high { 0x31 } else { 0x20 }), ..op(3, 0x46, false) }
            }
            ToFloat => Self { prefix: 0, ..op(1, 0x5b, false) },
            Divide => Self { prefix: 0, ..op(1, 0x5e, false) },
            ToInt => Self { prefix: 2, ..op(1, 0x5b, false) },
            Copy => LOAD,
            Store => STORE,
        }
    }
}

/// The number of the register that holds it.
#[inline]
fn register_of(base: Base) -> u8 {
    match base {
        Base::Lanes(width) => [7, 1, 0][width as usize],
        Base::Constants => 6,
        Base::Spare => 2,
    }
}

#[derive(Clone, Copy, Debug)]
pub enum X86Operand {
    Register(u8),
    Memory(Address),
}

/// `register = opcode(first, second)`; a store writes `register` to `second`.
#[inline]
pub fn vector(out: &mut Vec<u8>, opcode: Opcode, register: u8, first: u8, second: X86Operand) {
    let is_high = matches!(second, X86Operand::Register(8..));
    let (r, tail) = (!register >> 3 << 7, (!first & 15) << 3 | 4 | opcode.prefix);
    if opcode.map == 1 && !is_high {
        out.extend_from_slice(&[0xc5, r | tail]);
    } else {
        let wide = u8::from(opcode == SWAP_MIDDLE) << 7;
        out.extend_from_slice(&[
            0xc4,
            r | 0x40 | u8::from(!is_high) << 5 | opcode.map,
            wide | tail,
        ]);
    }
    out.push(opcode.byte);
    let register = (register & 7) << 3;
    match second {
        X86Operand::Register(other) => out.push(0xc0 | register | other & 7),
        X86Operand::Memory(Address(base, offset)) => {
            out.push(0x80 | register | register_of(base));
            out.extend_from_slice(&offset.to_le_bytes());
        }
    }
    if let Some(immediate) = opcode.immediate {
        out.push(immediate);
    }
}

/// `prefetcht0`, which can't fault wherever it points.
pub fn prefetch(out: &mut Vec<u8>, Address(base, offset): Address) {
    out.extend([0x0f, 0x18, 0x88 | register_of(base)]);
    out.extend_from_slice(&offset.to_le_bytes());
}

pub fn begin_function(out: &mut Vec<u8>) {
    out.extend([0x41, 0x89, 0xc8]); // mov r8d, ecx
    vector(out, XOR, 0, 0, X86Operand::Register(0));
    vector(out, STORE, 0, 0, X86Operand::Memory(Address(Base::Spare, 0)));
    out.extend([0x48, 0x89, 0xf9]); // mov rcx, rdi
    out.extend([0x48, 0x89, 0xf8]); // mov rax, rdi
}

/// Moves on to the next lanes of each width that `is_used`, and returns after the last.
pub fn end_loop(out: &mut Vec<u8>, body: usize, is_used: impl Fn(Base) -> bool) {
    let moves = [
        (Base::Lanes(Width::Byte), [0x48, 0x83, 0xc7, 32]), // add rdi, 32
        (Base::Lanes(Width::Short), [0x48, 0x83, 0xc1, 64]), // add rcx, 64
        (Base::Lanes(Width::Int), [0x48, 0x83, 0xe8, 0x80]), // sub rax, -128
    ];
    out.extend(moves.into_iter().filter(|&(base, _)| is_used(base)).flat_map(|(_, code)| code));
    out.extend([0x41, 0xff, 0xc8]); // dec r8d
    out.extend([0x0f, 0x85]); // jnz body
    out.extend((body as i32 - (out.len() as i32 + 4)).to_le_bytes());
    out.extend([0xc5, 0xf8, 0x77, 0xc3]); // vzeroupper; ret
}
