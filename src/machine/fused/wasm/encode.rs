//! The WebAssembly instructions of each vector operation.

use wasm_encoder::InstructionSink;

use crate::machine::Width::{Byte, Int, Short};
use crate::machine::fused::vector::VectorOp::{self, *};

/// The order in which its arguments go on the stack.
pub fn operands(op: VectorOp) -> [usize; 3] {
    if matches!(op, AndNot | Blend) { [1, 0, 2] } else { [0, 1, 2] }
}

pub fn operation(out: &mut InstructionSink, op: VectorOp, is_relaxed: bool) {
    match op {
        Add(Byte) => out.i8x16_add(),
        Add(Short) => out.i16x8_add(),
        Add(Int) => out.i32x4_add(),
        Sub(Byte) => out.i8x16_sub(),
        Sub(Short) => out.i16x8_sub(),
        Sub(Int) => out.i32x4_sub(),
        Mul(Int) => out.i32x4_mul(),
        Mul(_) => out.i16x8_mul(),
        Min(Byte) => out.i8x16_min_s(),
        Min(Short) => out.i16x8_min_s(),
        Min(Int) => out.i32x4_min_s(),
        Max(Byte) => out.i8x16_max_s(),
        Max(Short) => out.i16x8_max_s(),
        Max(Int) => out.i32x4_max_s(),
        MaxUnsigned(Byte) => out.i8x16_max_u(),
        MaxUnsigned(Short) => out.i16x8_max_u(),
        MaxUnsigned(Int) => out.i32x4_max_u(),
        Greater(Byte) => out.i8x16_gt_s(),
        Greater(Short) => out.i16x8_gt_s(),
        Greater(Int) => out.i32x4_gt_s(),
        Equal(Byte) => out.i8x16_eq(),
        Equal(Short) => out.i16x8_eq(),
        Equal(Int) => out.i32x4_eq(),
        Gate(width) => {
            operation(out.v128_const(0), Equal(width), is_relaxed);
            out.v128_andnot()
        }
        ShiftRight(bits) => out.i32_const(bits.into()).i32x4_shr_u(),
        And => out.v128_and(),
        Or => out.v128_or(),
        AndNot => out.v128_andnot(),
        Blend if is_relaxed => out.i8x16_relaxed_laneselect(),
        Blend => out.v128_bitselect(),
        Shuffle if is_relaxed => out.i8x16_relaxed_swizzle(),
        Shuffle => out.i8x16_swizzle(),
        Interleave { of, is_high } => out.i8x16_shuffle(std::array::from_fn(|at| {
            let (lane, byte) = (at / of.bytes(), at % of.bytes());
            (lane % 2 * 16 + usize::from(is_high) * 8 + lane / 2 * of.bytes() + byte) as u8
        })),
        Pack { to: Byte } => out.i8x16_narrow_i16x8_s(),
        Pack { .. } => out.i16x8_narrow_i32x4_s(),
        ToFloat => out.f32x4_convert_i32x4_s(),
        Divide => out.f32x4_div(),
        ToInt if is_relaxed => out.i32x4_relaxed_trunc_f32x4_s(),
        ToInt => out.i32x4_trunc_sat_f32x4_s(),
        Copy => out,
        SwapMiddle | Blocks { .. } | Store => unreachable!("{op:?} is no operation on one block"),
    };
}
