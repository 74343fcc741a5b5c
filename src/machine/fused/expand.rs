//! Spells kernels out as single operations, for as many lanes as a vector has bytes.

use bytemuck::cast;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::vector::VectorOp::*;
use super::vector::{Address, BLOCK, Base, Constants, LoopBody, VectorOp, VectorStep, VectorValue};
use super::widths::gains_by_unpacking;
use crate::machine::CacheLine;
use crate::machine::code::{Col, Instr, Kernel, Width};

/// `bytes` are those of a vector.
pub fn expand(
    instrs: &[Instr],
    fixed: &FxHashMap<Col, CacheLine>,
    constants: &mut Constants,
    bytes: usize,
) -> LoopBody {
    let (body, strayed, highest) = Default::default();
    let [loaded, written] =
        [(); 2].map(|()| FxHashMap::with_capacity_and_hasher(instrs.len(), FxBuildHasher));
    let made = FxHashMap::with_capacity_and_hasher(2 * instrs.len(), FxBuildHasher);
    let is_unpacked = bytes > BLOCK && gains_by_unpacking(instrs, |col| fixed.contains_key(col));
    let mut expander = Expander {
        body,
        fixed,
        constants,
        bytes,
        is_unpacked,
        loaded,
        written,
        made,
        strayed,
        highest,
    };
    for instr in instrs {
        expander.instr(instr);
    }
    for (bound, width, highest) in std::mem::take(&mut expander.highest) {
        let is_over = expander.step(Greater(width), &[highest, bound]);
        expander.note_fault(is_over);
    }
    if let Some(strayed) = expander.strayed {
        let earlier = expander.load(Address(Base::Spare, 0));
        let strayed = expander.step(Or, &[strayed, earlier]);
        expander.store(strayed, Address(Base::Spare, 0));
    }
    expander.body.without_unused()
}

pub(super) struct Expander<'a> {
    body: LoopBody,
    fixed: &'a FxHashMap<Col, CacheLine>,
    constants: &'a mut Constants,
    pub bytes: usize,
    /// See [`super::widths`].
    pub is_unpacked: bool,
    /// What lies at each address as the loop body starts, and the parts of columns written since.
    loaded: FxHashMap<Address, VectorValue>,
    written: FxHashMap<Address, VectorValue>,
    made: FxHashMap<(VectorOp, u128), VectorValue>,
    /// Not zero if a check has failed.
    strayed: Option<VectorValue>,
    /// Each upper bound that is checked, and the highest value that has it.
    highest: Vec<(VectorValue, Width, VectorValue)>,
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
    /// Every address in a column is made here, and the loop's safety rests on each lying inside it.
    pub fn address(&self, col: Col, part: usize) -> Address {
        assert!(part < col.width.bytes(), "{col:?} has no part {part}");
        Address(Base::Lanes(col.width), col.at * 64 + (part * self.bytes) as u32)
    }

    fn instr(&mut self, instr: &Instr) {
        assert_widths(instr);
        let (to, width) = (instr.to, instr.to.width);
        let results: SmallVec<[VectorValue; 4]> = (0..width.bytes())
            .filter_map(|part| match instr.kernel {
                Kernel::Convert(sign) => Some(self.convert(instr.args[0], sign, width, part)),
                kernel => {
                    let args: SmallVec<[VectorValue; 4]> =
                        instr.args.iter().map(|&col| self.read(col, part)).collect();
                    self.lanewise(kernel, width, &args)
                }
            })
            .collect();
        for (part, &result) in results.iter().enumerate() {
            self.written.insert(self.address(to, part), result);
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
        let op = match kernel {
            Kernel::Add => Add(width),
            Kernel::Sub => Sub(width),
            Kernel::Mul => Mul(width),
            Kernel::Min => Min(width),
            Kernel::Max => Max(width),
            Kernel::And => And,
            Kernel::Or => Or,
            Kernel::AndNot => AndNot,
            Kernel::Greater => Greater(width),
            Kernel::Equal => Equal(width),
            Kernel::Select => return Some(self.step(Blend, &[args[2], args[1], args[0]])),
            Kernel::SelectEqual => {
                let is_equal = self.fresh(Equal(width), &args[..2]);
                return Some(self.fresh(Blend, &[args[3], args[2], is_equal]));
            }
            Kernel::Lookup => return Some(self.step(Shuffle, &[args[1], args[0]])),
            Kernel::Halve(times) => {
                let shifted = self.step(ShiftRight(times), args);
                let kept = self.splat(width.most() >> times, width);
                return Some(self.step(And, &[shifted, kept]));
            }
            Kernel::Div => return Some(self.divide(args[0], args[1])),
            Kernel::Pick { is_within } => return Some(self.pick(width, args, is_within)),
            Kernel::FirstAfter { gated } => return Some(self.first_after(width, args, gated)[0]),
            Kernel::KeyAfter { gated } => return Some(self.first_after(width, args, gated)[1]),
            Kernel::Check(_) => {
                self.check(args[0], width);
                return None;
            }
            Kernel::Convert(_) | Kernel::LongDiv => unreachable!("it is not lanewise"),
        };
        Some(self.step(op, args))
    }

    /// Values with the same upper bound take one instruction each, and share a comparison.
    fn check(&mut self, fault: VectorValue, width: Width) {
        let latest =
            self.body.steps.iter().rev().take(2 * width.bytes()).find(|step| step.result == fault);
        let compared = latest
            .filter(|step| step.op == Greater(width))
            .map(|step| (step.args[0], step.args[1]));
        let is_constant = |value: VectorValue| {
            matches!(self.body.homes[value], Some(Address(Base::Constants, _)))
        };
        let Some((value, bound)) = compared.filter(|&(_, bound)| is_constant(bound)) else {
            return self.note_fault(fault);
        };
        match self.highest.iter().position(|known| (known.0, known.1) == (bound, width)) {
            Some(at) => self.highest[at].2 = self.step(Max(width), &[self.highest[at].2, value]),
            None => self.highest.push((bound, width, value)),
        }
    }

    fn note_fault(&mut self, fault: VectorValue) {
        let so_far = self.strayed.map(|so_far| self.step(Or, &[fault, so_far]));
        self.strayed = so_far.or(Some(fault));
    }

    fn divide(&mut self, number: VectorValue, divisor: VectorValue) -> VectorValue {
        let one = self.splat(1, Width::Int);
        let divisor = self.step(Max(Width::Int), &[divisor, one]);
        let floats = [number, divisor].map(|value| self.step(ToFloat, &[value]));
        let quotient = self.step(Divide, &floats);
        self.step(ToInt, &[quotient])
    }

    pub fn read(&mut self, col: Col, part: usize) -> VectorValue {
        match self.fixed.get(&col) {
            Some(&line) => self.constant(cast::<_, [[u8; BLOCK]; 4]>(line)[0]),
            None if let Some(&value) = self.written.get(&self.address(col, part)) => value,
            None => self.fetch(col, part),
        }
    }

    pub fn splat(&mut self, number: i32, width: Width) -> VectorValue {
        self.constant(match width {
            Width::Byte => [number as u8; BLOCK],
            Width::Short => cast([number as i16; BLOCK / 2]),
            Width::Int => cast([number; BLOCK / 4]),
        })
    }

    /// What [`Self::splat`] made this value from.
    pub fn number(&self, constant: VectorValue, width: Width) -> i32 {
        let Some(Address(Base::Constants, offset)) = self.body.homes[constant] else {
            unreachable!("it is a constant")
        };
        let [first, ..]: [i32; BLOCK / 4] = cast(self.constants[offset as usize / self.bytes]);
        first >> (32 - 8 * width.bytes())
    }

    fn constant(&mut self, block: [u8; BLOCK]) -> VectorValue {
        let index = self.constants.insert_full(block).0;
        self.load(Address(Base::Constants, (index * self.bytes) as u32))
    }

    pub fn load(&mut self, address: Address) -> VectorValue {
        let next = self.body.homes.len();
        let value = *self.loaded.entry(address).or_insert(next);
        if value == next { self.value(Some(address)) } else { value }
    }

    pub fn store(&mut self, value: VectorValue, address: Address) {
        let result = self.value(Some(address));
        self.body.steps.push(VectorStep { op: Store, args: smallvec![value], result });
    }

    /// The result of this operation, which an earlier one may have made already.
    pub fn step(&mut self, op: VectorOp, args: &[VectorValue]) -> VectorValue {
        let packed = args.iter().fold(0, |packed, &arg| packed << 32 | arg as u128);
        let next = self.body.homes.len();
        let value = *self.made.entry((op, packed)).or_insert(next);
        if value == next { self.fresh(op, args) } else { value }
    }

    pub fn fresh(&mut self, op: VectorOp, args: &[VectorValue]) -> VectorValue {
        let result = self.value(None);
        self.body.steps.push(VectorStep { op, args: SmallVec::from_slice(args), result });
        result
    }

    fn value(&mut self, home: Option<Address>) -> VectorValue {
        self.body.homes.push(home);
        self.body.homes.len() - 1
    }
}
