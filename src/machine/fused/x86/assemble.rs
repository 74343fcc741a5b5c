//! Gives values their registers, and writes the loop.
//!
//! When registers run out, the value that is needed furthest ahead goes to the spare room.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::encode::*;
use super::fetch::early_fetches;
use super::uses::Uses;
use crate::machine::fused::vector::{Address, Base, LoopBody, VectorOp, VectorStep, VectorValue};
use crate::order::Order;

const REGISTERS: usize = 16;
/// The most that one instruction needs.
const OPERANDS: usize = 4;

/// Appends the function to `out`, and returns how many slots of spare room it uses.
pub fn assemble(body: &LoopBody, out: &mut Vec<u8>) -> usize {
    // A trial run shows how many registers are left for constants to stay in.
    let (start, uses) = (out.len(), Uses::new(body));
    let trial = write_loop(body, uses.clone(), &[], out);
    let room = REGISTERS - trial.registers.max(OPERANDS);
    let is_constant = |&value: &VectorValue| {
        uses.count(value) > 0 && matches!(body.homes[value], Some(Address(Base::Constants, _)))
    };
    let mut constants: Vec<VectorValue> = (0..body.homes.len()).filter(is_constant).collect();
    if room == 0 || constants.is_empty() {
        return trial.slots as usize;
    }
    constants.order_by_key(|&value| Reverse(uses.count(value)));
    constants.truncate(room);
    out.truncate(start);
    write_loop(body, uses, &constants, out).slots as usize
}

/// The most that a loop has in use at once.
struct Needs {
    registers: usize,
    slots: u32,
}

fn write_loop(body: &LoopBody, uses: Uses, pinned: &[VectorValue], out: &mut Vec<u8>) -> Needs {
    let (homes, free) = (body.homes.clone(), REGISTERS - pinned.len());
    let mut registers = vec![None; homes.len()];
    begin_function(out);
    for (register, &constant) in (free as u8..).zip(pinned) {
        let home = homes[constant].expect("a constant is in memory");
        vector(out, LOAD, register, 0, X86Operand::Memory(home));
        registers[constant] = Some(register);
    }
    let (start, mut tenants) = (out.len(), FxHashMap::default());
    for (value, home) in homes.iter().enumerate() {
        if let Some(home @ Address(Base::Lanes(_) | Base::Spare, _)) = *home
            && uses.count(value) > 0
        {
            tenants.insert(home, value);
        }
    }
    let mut assembler = Assembler {
        out,
        uses,
        homes,
        tenants,
        registers,
        holders: [0; REGISTERS],
        vacant: (1 << free) - 1,
        free,
        // The first slot is where checks report.
        needs: Needs { registers: 0, slots: 1 },
        free_slots: Vec::new(),
    };
    let mut fetches = early_fetches(body).into_iter().peekable();
    for (at, step) in body.steps.iter().enumerate() {
        while let Some((_, address)) = fetches.next_if(|early| early.0 == at) {
            prefetch(assembler.out, address);
        }
        assembler.step(step);
    }
    let needs = assembler.needs;
    let is_used = |base| body.homes.iter().flatten().any(|home| home.0 == base);
    end_loop(out, start, is_used);
    needs
}

struct Assembler<'a> {
    out: &'a mut Vec<u8>,
    uses: Uses,
    homes: Vec<Option<Address>>,
    /// The value that each column's part holds.
    tenants: FxHashMap<Address, VectorValue>,
    /// The register of each value, the value of each register, and a bit for each that has none.
    registers: Vec<Option<u8>>,
    holders: [VectorValue; REGISTERS],
    vacant: u32,
    /// The registers from this one up hold the same constants throughout.
    free: usize,
    needs: Needs,
    free_slots: Vec<Address>,
}

impl Assembler<'_> {
    fn step(&mut self, step: &VectorStep) {
        let mut args = [0; 3];
        let args = &mut args[..step.args.len()];
        args.copy_from_slice(&step.args);
        if step.op == VectorOp::Store {
            return self
                .store(args[0], self.homes[step.result].expect("a store has a destination"));
        }
        let opcode = Opcode::of(step.op);
        if opcode.commutes && self.registers[args[0]].is_none() {
            args.swap(0, 1);
        }
        // One operand may be in memory: the second, or the only one.
        let (loose, is_shift) = (args.len().min(2) - 1, matches!(step.op, VectorOp::ShiftRight(_)));
        let mut registers = [0; 3];
        for index in (0..args.len()).filter(|&index| index != loose || is_shift) {
            registers[index] = self.in_register(args[index], args);
        }
        let second = self.registers[args[loose]].map(X86Operand::Register);
        let second = second
            .or(self.homes[args[loose]].map(X86Operand::Memory))
            .expect("a value is somewhere");
        // Making room must not reuse a slot that this step still reads.
        let mut spent = [None; 3];
        for index in 0..args.len() {
            spent[index] = self.consume(args[index]);
        }
        let to = self.vacate(&[]);
        let (register, first) = if is_shift { (2, to) } else { (to, registers[0]) };
        vector(self.out, opcode, register, first, second);
        if step.op == VectorOp::Blend {
            self.out.push(registers[2] << 4);
        }
        for slot in spent {
            self.free_up(slot);
        }
        if self.uses.count(step.result) > 0 {
            self.hold(to, step.result);
        }
    }

    fn store(&mut self, value: VectorValue, address: Address) {
        // Whatever else calls this place home must move out first.
        let tenant = self.tenants.insert(address, value).filter(|&tenant| tenant != value);
        if let Some(tenant) = tenant.filter(|&tenant| self.homes[tenant] == Some(address)) {
            self.in_register(tenant, &[value]);
            self.homes[tenant] = None;
        }
        let register = self.in_register(value, &[]);
        vector(self.out, STORE, register, 0, X86Operand::Memory(address));
        self.homes[value].get_or_insert(address);
        let spent = self.consume(value);
        self.free_up(spent);
    }

    #[inline]
    fn free_up(&mut self, slot: Option<Address>) {
        if let Some(slot) = slot {
            self.free_slots.push(slot);
        }
    }

    #[inline]
    fn hold(&mut self, register: u8, value: VectorValue) {
        (self.registers[value], self.holders[usize::from(register)]) = (Some(register), value);
        self.vacant &= !(1 << register);
    }

    #[inline]
    fn release(&mut self, value: VectorValue) {
        if let Some(register) = self.registers[value].take() {
            self.vacant |= u32::from(usize::from(register) < self.free) << register;
        }
    }

    fn in_register(&mut self, value: VectorValue, keep: &[VectorValue]) -> u8 {
        self.registers[value].unwrap_or_else(|| {
            let (register, home) =
                (self.vacate(keep), self.homes[value].expect("a value is somewhere"));
            vector(self.out, LOAD, register, 0, X86Operand::Memory(home));
            self.hold(register, value);
            register
        })
    }

    /// Notes one use. After the last, frees the value's register and returns its slot.
    fn consume(&mut self, value: VectorValue) -> Option<Address> {
        self.uses.pass(value);
        if self.uses.count(value) > 0 {
            return None;
        }
        self.release(value);
        self.homes[value].take().filter(|home| home.0 == Base::Spare && home.1 > 0)
    }

    fn vacate(&mut self, keep: &[VectorValue]) -> u8 {
        if self.vacant == 0 {
            self.evict(keep);
        }
        let register = self.vacant.trailing_zeros() as u8;
        self.needs.registers = self.needs.registers.max(usize::from(register) + 1);
        register
    }

    fn evict(&mut self, keep: &[VectorValue]) {
        let (mut register, mut furthest) = (0, 0);
        for (at, value) in self.holders[..self.free].iter().enumerate() {
            let due = 1 + self.uses.next(*value);
            if due > furthest && !keep.contains(value) {
                (register, furthest) = (at, due);
            }
        }
        let value = self.holders[register];
        self.release(value);
        if self.homes[value].is_none() {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.needs.slots += 1;
                Address(Base::Spare, (self.needs.slots - 1) * 32)
            });
            vector(self.out, STORE, register as u8, 0, X86Operand::Memory(slot));
            self.homes[value] = Some(slot);
        }
    }
}
