//! Spells kernels out as single instructions, for 32 lanes.

use bytemuck::cast;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::Vector;
use super::encode::*;
use super::widths::gains_by_unpacking;
use crate::machine::CacheLine;
use crate::machine::code::{Col, Instr, Kernel, Width};

/// An index into [`LoopBody::homes`].
pub type VectorValue = usize;

pub struct VectorStep {
    pub opcode: Opcode,
    /// The operands in the instruction's order, with a blend's mask last.
    pub args: SmallVec<[VectorValue; 3]>,
    /// What it makes, or for a store the value that stands for its destination.
    pub result: VectorValue,
}

#[derive(Default)]
pub struct LoopBody {
    pub steps: Vec<VectorStep>,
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
) -> LoopBody {
    let (body, loaded, written, made, strayed, highest) = Default::default();
    let is_unpacked = gains_by_unpacking(instrs, |col| fixed.contains_key(col));
    let mut expander =
        Expander { body, fixed, constants, is_unpacked, loaded, written, made, strayed, highest };
    for instr in instrs {
        expander.instr(instr);
    }
    for (bound, width, highest) in std::mem::take(&mut expander.highest) {
        let is_over = expander.step(GREATER.of(width), &[highest, bound]);
        expander.note_fault(is_over);
    }
    if let Some(strayed) = expander.strayed {
        let earlier = expander.load(Address(Base::Spare, 0));
        let strayed = expander.step(OR, &[strayed, earlier]);
        expander.store(strayed, Address(Base::Spare, 0));
    }
    expander.body.without_unused()
}

impl LoopBody {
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
    body: LoopBody,
    fixed: &'a FxHashMap<Col, CacheLine>,
    constants: &'a mut Constants,
    /// See [`super::widths`].
    pub is_unpacked: bool,
    /// What lies at each address as the loop body starts, and the parts of columns written since.
    loaded: FxHashMap<Address, VectorValue>,
    written: FxHashMap<Address, VectorValue>,
    made: FxHashMap<(Opcode, SmallVec<[VectorValue; 3]>), VectorValue>,
    /// Not zero if a check has failed.
    strayed: Option<VectorValue>,
    /// Each upper bound that is checked, and the highest value that has it.
    highest: Vec<(VectorValue, Width, VectorValue)>,
}

/// Every address in a column is made here, and the loop's safety rests on each lying inside it.
pub(super) fn address(col: Col, part: usize) -> Address {
    assert!(part < col.width.bytes(), "{col:?} has no part {part}");
    let base = [Base::Bytes, Base::Shorts, Base::Ints][col.width as usize];
    Address(base, col.at * 64 + part as u32 * 32)
}

/// A column that is read at another width than its own would be read past its end.
fn assert_widths(instr: &Instr) {
    let width = instr.to.width;
    let is_sound = match instr.kernel {
        Kernel::Convert(_) => (instr.args[0].width as u8).abs_diff(width as u8) <= 1,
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
        let results: SmallVec<[VectorValue; 4]> = (0..width.bytes())
            .filter_map(|part| match instr.kernel {
                Kernel::Convert(sign) => Some(self.convert(instr.args[0], sign, width, part)),
                kernel => {
                    let args: Vec<VectorValue> =
                        instr.args.iter().map(|&col| self.read(col, part)).collect();
                    self.lanewise(kernel, width, &args)
                }
            })
            .collect();
        for (part, &result) in results.iter().enumerate() {
            self.written.insert(address(to, part), result);
        }
        if instr.is_kept {
            self.keep(to, &results);
        }
    }

    fn lanewise(
        &mut self,
        kernel: Kernel,
        width: Width,
        args: &[VectorValue],
    ) -> Option<VectorValue> {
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
                self.check(args[0], width);
                return None;
            }
            Kernel::Convert(_) | Kernel::LongDiv => unreachable!("it is not lanewise"),
        };
        Some(self.step(opcode, args))
    }

    /// Values with the same upper bound take one instruction each, and share a comparison.
    fn check(&mut self, fault: VectorValue, width: Width) {
        let latest =
            self.body.steps.iter().rev().take(2 * width.bytes()).find(|step| step.result == fault);
        let compared = latest
            .filter(|step| step.opcode == GREATER.of(width))
            .map(|step| (step.args[0], step.args[1]));
        let is_constant = |value: VectorValue| {
            matches!(self.body.homes[value], Some(Address(Base::Constants, _)))
        };
        let Some((value, bound)) = compared.filter(|&(_, bound)| is_constant(bound)) else {
            return self.note_fault(fault);
        };
        match self.highest.iter().position(|known| (known.0, known.1) == (bound, width)) {
            Some(at) => self.highest[at].2 = self.step(MAX.of(width), &[self.highest[at].2, value]),
            None => self.highest.push((bound, width, value)),
        }
    }

    fn note_fault(&mut self, fault: VectorValue) {
        let so_far = self.strayed.map(|so_far| self.step(OR, &[fault, so_far]));
        self.strayed = so_far.or(Some(fault));
    }

    fn divide(&mut self, number: VectorValue, divisor: VectorValue) -> VectorValue {
        let one = self.splat(1, Width::Int);
        let divisor = self.step(MAX.of(Width::Int), &[divisor, one]);
        let floats = [number, divisor].map(|value| self.step(TO_FLOAT, &[value]));
        let quotient = self.step(DIVIDE, &floats);
        self.step(TO_INT, &[quotient])
    }

    pub fn read(&mut self, col: Col, part: usize) -> VectorValue {
        match self.fixed.get(&col) {
            Some(&line) => self.constant(cast::<_, [Vector; 2]>(line)[0]),
            None if let Some(&value) = self.written.get(&address(col, part)) => value,
            None => self.fetch(col, part),
        }
    }

    pub fn splat(&mut self, number: i32, width: Width) -> VectorValue {
        self.constant(match width {
            Width::Byte => [number as u8; 32],
            Width::Short => cast([number as i16; 16]),
            Width::Int => cast([number; 8]),
        })
    }

    /// What [`Self::splat`] made this value from.
    pub fn number(&self, constant: VectorValue, width: Width) -> i32 {
        let Some(Address(Base::Constants, offset)) = self.body.homes[constant] else {
            unreachable!("it is a constant")
        };
        let [first, ..]: [i32; 8] = cast(self.constants[offset as usize / 32]);
        first >> (32 - 8 * width.bytes())
    }

    fn constant(&mut self, vector: Vector) -> VectorValue {
        let index = self.constants.insert_full(vector).0;
        self.load(Address(Base::Constants, index as u32 * 32))
    }

    pub fn load(&mut self, address: Address) -> VectorValue {
        let value = self.loaded.get(&address).copied().unwrap_or_else(|| self.value(Some(address)));
        self.loaded.insert(address, value);
        value
    }

    pub fn store(&mut self, value: VectorValue, address: Address) {
        let result = self.value(Some(address));
        self.body.steps.push(VectorStep { opcode: STORE, args: smallvec![value], result });
    }

    /// The result of this instruction, which an earlier one may have made already.
    pub fn step(&mut self, opcode: Opcode, args: &[VectorValue]) -> VectorValue {
        let key = (opcode, args.into());
        let value = self.made.get(&key).copied().unwrap_or_else(|| self.fresh(opcode, args));
        self.made.insert(key, value);
        value
    }

    pub fn fresh(&mut self, opcode: Opcode, args: &[VectorValue]) -> VectorValue {
        let result = self.value(None);
        self.body.steps.push(VectorStep { opcode, args: args.into(), result });
        result
    }

    fn value(&mut self, home: Option<Address>) -> VectorValue {
        self.body.homes.push(home);
        self.body.homes.len() - 1
    }
}
