//! The bytes of the few x86-64 instructions that fused loops use.

use crate::machine::Width;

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

/// An operation's opcodes for bytes, shorts and ints.
#[derive(Clone, Copy)]
pub struct Opcodes([Opcode; 3]);

impl Opcodes {
    pub fn of(self, width: Width) -> Opcode {
        self.0[width as usize]
    }
}

pub const ADD: Opcodes = Opcodes([op(1, 0xfc, true), op(1, 0xfd, true), op(1, 0xfe, true)]);
pub const SUB: Opcodes = Opcodes([op(1, 0xf8, false), op(1, 0xf9, false), op(1, 0xfa, false)]);
pub const MIN: Opcodes = Opcodes([op(2, 0x38, true), op(1, 0xea, true), op(2, 0x39, true)]);
pub const MAX: Opcodes = Opcodes([op(2, 0x3c, true), op(1, 0xee, true), op(2, 0x3d, true)]);
pub const MAX_UNSIGNED: Opcodes =
    Opcodes([op(1, 0xde, true), op(2, 0x3e, true), op(2, 0x3f, true)]);
/// The first operand where the second is positive, and 0 where it is 0.
pub const SIGN: Opcodes = Opcodes([op(2, 0x08, false), op(2, 0x09, false), op(2, 0x0a, false)]);
pub const GREATER: Opcodes = Opcodes([op(1, 0x64, false), op(1, 0x65, false), op(1, 0x66, false)]);
pub const EQUAL: Opcodes = Opcodes([op(1, 0x74, true), op(1, 0x75, true), op(1, 0x76, true)]);
pub const UNPACK_LOW: Opcodes =
    Opcodes([op(1, 0x60, false), op(1, 0x61, false), op(1, 0x62, false)]);
pub const UNPACK_HIGH: Opcodes =
    Opcodes([op(1, 0x68, false), op(1, 0x69, false), op(1, 0x6a, false)]);
pub const MUL_SHORTS: Opcode = op(1, 0xd5, true);
pub const MUL_INTS: Opcode = op(2, 0x40, true);
pub const PACK_SHORTS: Opcode = op(1, 0x63, false);
pub const PACK_INTS: Opcode = op(1, 0x6b, false);
pub const AND: Opcode = op(1, 0xdb, true);
pub const OR: Opcode = op(1, 0xeb, true);
pub const XOR: Opcode = op(1, 0xef, true);
pub const AND_NOT: Opcode = op(1, 0xdf, false);
pub const SHUFFLE: Opcode = op(2, 0x00, false);
pub const DIVIDE: Opcode = Opcode { prefix: 0, ..op(1, 0x5e, false) };
pub const TO_FLOAT: Opcode = Opcode { prefix: 0, ..op(1, 0x5b, false) };
pub const TO_INT: Opcode = Opcode { prefix: 2, ..op(1, 0x5b, false) };
pub const LOAD: Opcode = op(1, 0x6f, false);
pub const STORE: Opcode = op(1, 0x7f, false);
/// `vpblendvb`. Its mask is a fourth register.
pub const BLEND: Opcode = op(3, 0x4c, false);
/// `vpermq`, always to swap the middle two quarters: packing and unpacking work on halves.
pub const SWAP_MIDDLE: Opcode = Opcode { immediate: Some(0b11_01_10_00), ..op(3, 0x00, false) };
/// `vperm2i128`, for the low halves of two vectors, and for the high ones.
pub const HALVES: [Opcode; 2] = [
    Opcode { immediate: Some(0x20), ..op(3, 0x46, false) },
    Opcode { immediate: Some(0x31), ..op(3, 0x46, false) },
];

/// What an address is counted from. Each is the number of the register that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// The present lanes in memory, for each width.
    Bytes = 7,
    Shorts = 1,
    Ints = 0,
    Constants = 6,
    Spare = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub Base, pub u32);

#[derive(Clone, Copy, Debug)]
pub enum X86Operand {
    Register(u8),
    Memory(Address),
}

/// `register = opcode(first, second)`; a store writes `register` to `second`.
pub fn vector(out: &mut Vec<u8>, opcode: Opcode, register: u8, first: u8, second: X86Operand) {
    let is_high = matches!(second, X86Operand::Register(8..));
    let (r, tail) = (!register >> 3 << 7, (!first & 15) << 3 | 4 | opcode.prefix);
    if opcode.map == 1 && !is_high {
        out.extend([0xc5, r | tail]);
    } else {
        let wide = u8::from(opcode == SWAP_MIDDLE) << 7;
        out.extend([0xc4, r | 0x40 | u8::from(!is_high) << 5 | opcode.map, wide | tail]);
    }
    out.push(opcode.byte);
    let register = (register & 7) << 3;
    match second {
        X86Operand::Register(other) => out.push(0xc0 | register | other & 7),
        X86Operand::Memory(Address(base, offset)) => {
            out.push(0x80 | register | base as u8);
            out.extend(offset.to_le_bytes());
        }
    }
    out.extend(opcode.immediate);
}

/// `prefetcht0`, which can't fault wherever it points.
pub fn prefetch(out: &mut Vec<u8>, Address(base, offset): Address) {
    out.extend([0x0f, 0x18, 0x88 | base as u8]);
    out.extend(offset.to_le_bytes());
}

pub fn begin_function(out: &mut Vec<u8>, turns: u32) {
    vector(out, XOR, 0, 0, X86Operand::Register(0));
    vector(out, STORE, 0, 0, X86Operand::Memory(Address(Base::Spare, 0)));
    out.extend([0x48, 0x89, 0xf9]); // mov rcx, rdi
    out.extend([0x48, 0x89, 0xf8]); // mov rax, rdi
    out.extend([0x41, 0xb8]); // mov r8d, turns
    out.extend(turns.to_le_bytes());
}

/// Moves on to the next lanes of each width that `is_used`, and returns after the last.
pub fn end_loop(out: &mut Vec<u8>, body: usize, is_used: impl Fn(Base) -> bool) {
    let moves = [
        (Base::Bytes, [0x48, 0x83, 0xc7, 32]),  // add rdi, 32
        (Base::Shorts, [0x48, 0x83, 0xc1, 64]), // add rcx, 64
        (Base::Ints, [0x48, 0x83, 0xe8, 0x80]), // sub rax, -128
    ];
    out.extend(moves.into_iter().filter(|&(base, _)| is_used(base)).flat_map(|(_, code)| code));
    out.extend([0x41, 0xff, 0xc8]); // dec r8d
    out.extend([0x0f, 0x85]); // jnz body
    out.extend((body as i32 - (out.len() as i32 + 4)).to_le_bytes());
    out.extend([0xc5, 0xf8, 0x77, 0xc3]); // vzeroupper; ret
}
