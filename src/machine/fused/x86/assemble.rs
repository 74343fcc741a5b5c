//! Gives values their registers, and writes the loop.
//!
//! When registers run out, the value that is needed furthest ahead goes to the spare room.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::encode::*;
use super::fetch::early_fetches;
use crate::machine::fused::vector::{Address, Base, LoopBody, VectorOp, VectorStep, VectorValue};
use crate::order::Order;

const REGISTERS: usize = 16;
/// The most that one instruction needs.
const OPERANDS: usize = 4;

/// Appends the function to `out`, and returns how many slots of spare room it uses.
pub fn assemble(body: &LoopBody, out: &mut Vec<u8>) -> usize {
    let mut uses = vec![Vec::new(); body.homes.len()];
    for (index, step) in body.steps.iter().enumerate().rev() {
        step.args.iter().for_each(|&arg| uses[arg].push(index));
    }
    let is_constant = |&value: &VectorValue| {
        !uses[value].is_empty() && matches!(body.homes[value], Some(Address(Base::Constants, _)))
    };
    let mut constants: Vec<VectorValue> = (0..uses.len()).filter(is_constant).collect();
    constants.order_by_key(|&value| Reverse(uses[value].len()));
    // A trial run shows how many registers are left for constants to stay in.
    let start = out.len();
    let trial = write_loop(body, uses.clone(), &[], out);
    constants.truncate(REGISTERS - trial.registers.max(OPERANDS));
    if constants.is_empty() {
        return trial.slots as usize;
    }
    out.truncate(start);
    write_loop(body, uses, &constants, out).slots as usize
}

/// The most that a loop has in use at once.
struct Needs {
    registers: usize,
    slots: u32,
}

fn write_loop(
    body: &LoopBody,
    uses: Vec<Vec<usize>>,
    pinned: &[VectorValue],
    out: &mut Vec<u8>,
) -> Needs {
    let (homes, mut holders) = (body.homes.clone(), [None; REGISTERS]);
    let free = REGISTERS - pinned.len();
    begin_function(out);
    for (register, &constant) in (free..).zip(pinned) {
        let home = homes[constant].expect("a constant is in memory");
        vector(out, LOAD, register as u8, 0, X86Operand::Memory(home));
        holders[register] = Some(constant);
    }
    let start = out.len();
    let needed = (0..uses.len()).filter(|&value| !uses[value].is_empty());
    let tenants = needed.filter_map(|value| Some((homes[value]?, value))).collect();
    // The first slot is where checks report.
    let (needs, free_slots) = (Needs { registers: 0, slots: 1 }, Vec::new());
    let mut assembler = Assembler { out, uses, homes, tenants, holders, free, needs, free_slots };
    for (step, early) in body.steps.iter().zip(early_fetches(body)) {
        early.into_iter().for_each(|address| prefetch(assembler.out, address));
        assembler.step(step);
    }
    let needs = assembler.needs;
    let is_used = |base| body.homes.iter().flatten().any(|home| home.0 == base);
    end_loop(out, start, is_used);
    needs
}

struct Assembler<'a> {
    out: &'a mut Vec<u8>,
    /// The steps still to come that read each value, the nearest last.
    uses: Vec<Vec<usize>>,
    homes: Vec<Option<Address>>,
    /// The value that each column's part holds.
    tenants: FxHashMap<Address, VectorValue>,
    holders: [Option<VectorValue>; REGISTERS],
    /// The registers from this one up hold the same constants throughout.
    free: usize,
    needs: Needs,
    free_slots: Vec<Address>,
}

impl Assembler<'_> {
    fn step(&mut self, step: &VectorStep) {
        let mut args = step.args.clone();
        if step.op == VectorOp::Store {
            return self
                .store(args[0], self.homes[step.result].expect("a store has a destination"));
        }
        let opcode = Opcode::of(step.op);
        if opcode.commutes && self.register(args[0]).is_none() {
            args.swap(0, 1);
        }
        // One operand may be in memory: the second, or the only one.
        let (loose, is_shift) = (args.len().min(2) - 1, matches!(step.op, VectorOp::ShiftRight(_)));
        let mut registers = [0; 3];
        for index in (0..args.len()).filter(|&index| index != loose || is_shift) {
            registers[index] = self.in_register(args[index], &args);
        }
        let second = self.register(args[loose]).map(X86Operand::Register);
        let second = second
            .or(self.homes[args[loose]].map(X86Operand::Memory))
            .expect("a value is somewhere");
        // Making room must not reuse a slot that this step still reads.
        let spent: Vec<Address> = args.iter().filter_map(|&arg| self.consume(arg)).collect();
        let to = self.vacate(&[]);
        let (register, first) = if is_shift { (2, to) } else { (to, registers[0]) };
        vector(self.out, opcode, register, first, second);
        if step.op == VectorOp::Blend {
            self.out.push(registers[2] << 4);
        }
        self.free_slots.extend(spent);
        self.holders[usize::from(to)] =
            Some(step.result).filter(|&result| !self.uses[result].is_empty());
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
        self.free_slots.extend(spent);
    }

    fn register(&self, value: VectorValue) -> Option<u8> {
        self.holders.iter().position(|&holder| holder == Some(value)).map(|index| index as u8)
    }

    fn in_register(&mut self, value: VectorValue, keep: &[VectorValue]) -> u8 {
        self.register(value).unwrap_or_else(|| {
            let (register, home) =
                (self.vacate(keep), self.homes[value].expect("a value is somewhere"));
            vector(self.out, LOAD, register, 0, X86Operand::Memory(home));
            self.holders[usize::from(register)] = Some(value);
            register
        })
    }

    /// Notes one use. After the last, frees the value's register and returns its slot.
    fn consume(&mut self, value: VectorValue) -> Option<Address> {
        self.uses[value].pop();
        if !self.uses[value].is_empty() {
            return None;
        }
        if let Some(register) = self.register(value) {
            self.holders[usize::from(register)] = None;
        }
        self.homes[value].take().filter(|home| home.0 == Base::Spare && home.1 > 0)
    }

    fn vacate(&mut self, keep: &[VectorValue]) -> u8 {
        let next_use = |register: &usize| match self.holders[*register] {
            None => usize::MAX,
            Some(value) if keep.contains(&value) => 0,
            Some(value) => 1 + self.uses[value].last().expect("a register's value is needed"),
        };
        let register = (0..self.free).rev().max_by_key(next_use).expect("there are registers");
        self.needs.registers = self.needs.registers.max(register + 1);
        if let Some(value) =
            self.holders[register].take().filter(|&value| self.homes[value].is_none())
        {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.needs.slots += 1;
                Address(Base::Spare, (self.needs.slots - 1) * 32)
            });
            vector(self.out, STORE, register as u8, 0, X86Operand::Memory(slot));
            self.homes[value] = Some(slot);
        }
        register as u8
    }
}
