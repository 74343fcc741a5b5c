//! Spells kernels out as single instructions, for 32 lanes.

use bytemuck::cast;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::Vector;
use super::encode::*;
use crate::machine::CacheLine;
use crate::machine::code::{Col, Instr, Kernel, Width};

/// An index into [`Body::homes`].
pub type Value = usize;

pub struct Step {
    pub opcode: Opcode,
    /// The operands in the instruction's order, with a blend's mask last.
    pub args: SmallVec<[Value; 3]>,
    /// What it makes, or for a store the value that stands for its destination.
    pub result: Value,
}

#[derive(Default)]
pub struct Body {
    pub steps: Vec<Step>,
    /// Where each value lies before the loop body starts, if anywhere.
    pub homes: Vec<Option<Address>>,
}

pub type Constants = IndexSet<Vector, FxBuildHasher>;

pub fn lines(constants: Constants) -> Vec<CacheLine> {
    let vectors: Vec<Vector> = constants.into_iter().collect();
    vectors.chunks(2).map(|pair| cast([pair[0], pair[pair.len() - 1]])).collect()
}

pub fn expand(
    instrs: &[Instr],
    fixed: &FxHashMap<Col, CacheLine>,
    constants: &mut Constants,
) -> Body {
    let (body, contents, made) = Default::default();
    let mut expander = Expander { body, fixed, constants, contents, made, strayed: None };
    for instr in instrs {
        expander.instr(instr);
    }
    if let Some(strayed) = expander.strayed {
        let earlier = expander.load(Address(Base::Spare, 0));
        let strayed = expander.step(OR, &[strayed, earlier]);
        expander.store(strayed, Address(Base::Spare, 0));
    }
    expander.body.without_unused()
}

impl Body {
    fn without_unused(mut self) -> Self {
        let mut used = vec![false; self.homes.len()];
        for step in self.steps.iter().rev() {
            used[step.result] |= step.opcode == STORE;
            if used[step.result] {
                step.args.iter().for_each(|&arg| used[arg] = true);
            }
        }
        self.steps.retain(|step| used[step.result]);
        self
    }
}

pub(super) struct Expander<'a> {
    body: Body,
    fixed: &'a FxHashMap<Col, CacheLine>,
    constants: &'a mut Constants,
    /// What each part of a column holds by now.
    contents: FxHashMap<Address, Value>,
    made: FxHashMap<(Opcode, SmallVec<[Value; 3]>), Value>,
    /// Not zero if a check has failed.
    strayed: Option<Value>,
}

/// Every address in a column is made here, and the loop's safety rests on each lying inside it.
fn address(col: Col, part: usize) -> Address {
    assert!(part < col.width.bytes(), "{col:?} has no part {part}");
    let base = [Base::Bytes, Base::Shorts, Base::Ints][col.width as usize];
    Address(base, col.at * 64 + part as u32 * 32)
}

/// A column that is read at another width than its own would be read past its end.
fn assert_widths(instr: &Instr) {
    let width = instr.to.width;
    let is_sound = match instr.kernel {
        Kernel::Convert => (instr.args[0].width as u8).abs_diff(width as u8) <= 1,
        Kernel::Mul if width == Width::Byte => false,
        Kernel::Div if width != Width::Int => false,
        Kernel::Lookup if width != Width::Byte => false,
        _ => instr.args.iter().all(|arg| arg.width == width),
    };
    assert!(is_sound, "the widths don't suit the kernel in {instr:?}");
}

impl Expander<'_> {
    fn instr(&mut self, instr: &Instr) {
        assert_widths(instr);
        let (to, width) = (instr.to, instr.to.width);
        let results: SmallVec<[Value; 4]> = (0..width.bytes())
            .filter_map(|part| match instr.kernel {
                Kernel::Convert => Some(self.convert(instr.args[0], width, part)),
                kernel => {
                    let args: Vec<Value> =
                        instr.args.iter().map(|&col| self.read(col, part)).collect();
                    self.lanewise(kernel, width, &args)
                }
            })
            .collect();
        for (part, result) in results.into_iter().enumerate() {
            self.contents.insert(address(to, part), result);
            if instr.is_kept {
                self.store(result, address(to, part));
            }
        }
    }

    fn lanewise(&mut self, kernel: Kernel, width: Width, args: &[Value]) -> Option<Value> {
        let opcode = match kernel {
            Kernel::Add => ADD.of(width),
            Kernel::Sub => SUB.of(width),
            Kernel::Mul if width == Width::Short => MUL_SHORTS,
            Kernel::Mul => MUL_INTS,
            Kernel::Min => MIN.of(width),
            Kernel::Max => MAX.of(width),
            Kernel::And => AND,
            Kernel::Or => OR,
            Kernel::AndNot => AND_NOT,
            Kernel::Greater => GREATER.of(width),
            Kernel::Equal => EQUAL.of(width),
            Kernel::Select => return Some(self.step(BLEND, &[args[2], args[1], args[0]])),
            Kernel::SelectEqual => {
                let is_equal = self.fresh(EQUAL.of(width), &args[..2]);
                return Some(self.fresh(BLEND, &[args[3], args[2], is_equal]));
            }
            Kernel::Lookup => return Some(self.step(SHUFFLE, &[args[1], args[0]])),
            Kernel::Div => return Some(self.divide(args[0], args[1])),
            Kernel::Pick => return Some(self.pick(width, args)),
            Kernel::FirstAfter { gated } => return Some(self.first_after(width, args, gated)[0]),
            Kernel::KeyAfter { gated } => return Some(self.first_after(width, args, gated)[1]),
            Kernel::Check(_) => {
                let so_far = self.strayed.map(|so_far| self.step(OR, &[args[0], so_far]));
                self.strayed = so_far.or(Some(args[0]));
                return None;
            }
            Kernel::Convert | Kernel::LongDiv => unreachable!("it is not lanewise"),
        };
        Some(self.step(opcode, args))
    }

    fn divide(&mut self, number: Value, divisor: Value) -> Value {
        let one = self.splat(1, Width::Int);
        let divisor = self.step(MAX.of(Width::Int), &[divisor, one]);
        let floats = [number, divisor].map(|value| self.step(TO_FLOAT, &[value]));
        let quotient = self.step(DIVIDE, &floats);
        self.step(TO_INT, &[quotient])
    }

    fn convert(&mut self, from: Col, to: Width, part: usize) -> Value {
        if from.width == to {
            // A real copy, since the column that it is in may be written before it is used.
            let value = self.read(from, part);
            return self.fresh(LOAD, &[value]);
        }
        if from.width > to {
            let halves = [2 * part, 2 * part + 1].map(|half| self.read(from, half));
            let packed =
                self.step(if to == Width::Byte { PACK_SHORTS } else { PACK_INTS }, &halves);
            return self.step(SWAP_MIDDLE, &[packed]);
        }
        let (narrow, zero) = (self.read(from, part / 2), self.constant([0; 32]));
        let spread = self.step(SWAP_MIDDLE, &[narrow]);
        let signs = self.step(GREATER.of(from.width), &[zero, spread]);
        self.step([UNPACK_LOW, UNPACK_HIGH][part % 2].of(from.width), &[spread, signs])
    }

    fn read(&mut self, col: Col, part: usize) -> Value {
        match self.fixed.get(&col) {
            Some(&line) => self.constant(cast::<_, [Vector; 2]>(line)[0]),
            None => self.load(address(col, part)),
        }
    }

    pub fn splat(&mut self, number: i32, width: Width) -> Value {
        self.constant(match width {
            Width::Byte => [number as u8; 32],
            Width::Short => cast([number as i16; 16]),
            Width::Int => cast([number; 8]),
        })
    }

    /// What [`Self::splat`] made this value from.
    pub fn number(&self, constant: Value, width: Width) -> i32 {
        let Some(Address(Base::Constants, offset)) = self.body.homes[constant] else {
            unreachable!("it is a constant")
        };
        let [first, ..]: [i32; 8] = cast(self.constants[offset as usize / 32]);
        first >> (32 - 8 * width.bytes())
    }

    fn constant(&mut self, vector: Vector) -> Value {
        let index = self.constants.insert_full(vector).0;
        self.load(Address(Base::Constants, index as u32 * 32))
    }

    fn load(&mut self, address: Address) -> Value {
        let value =
            self.contents.get(&address).copied().unwrap_or_else(|| self.value(Some(address)));
        self.contents.insert(address, value);
        value
    }

    fn store(&mut self, value: Value, address: Address) {
        let result = self.value(Some(address));
        self.body.steps.push(Step { opcode: STORE, args: smallvec![value], result });
    }

    /// The result of this instruction, which an earlier one may have made already.
    pub fn step(&mut self, opcode: Opcode, args: &[Value]) -> Value {
        let key = (opcode, args.into());
        let value = self.made.get(&key).copied().unwrap_or_else(|| self.fresh(opcode, args));
        self.made.insert(key, value);
        value
    }

    pub fn fresh(&mut self, opcode: Opcode, args: &[Value]) -> Value {
        let result = self.value(None);
        self.body.steps.push(Step { opcode, args: args.into(), result });
        result
    }

    fn value(&mut self, home: Option<Address>) -> Value {
        self.body.homes.push(home);
        self.body.homes.len() - 1
    }
}
