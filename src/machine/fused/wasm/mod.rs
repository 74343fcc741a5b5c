//! Fused loops as a WebAssembly module. Values go in locals, and the browser finds them registers.

mod encode;
#[cfg(target_family = "wasm")]
pub mod link;

use rustc_hash::FxHashMap;
use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection,
    InstructionSink, MemArg, MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

use super::vector::{Address, BLOCK, Base, LoopBody, VectorOp, VectorValue};
use crate::machine::Width;

pub const VECTOR: usize = BLOCK;

/// A loop's parameters are its first locals. The first starts as the address of the byte lanes.
const CONSTANTS: u32 = 1;
const SPARE: u32 = 2;
const TURNS: u32 = 3;
const LANES: [(Width, u32); 3] = [(Width::Byte, 0), (Width::Short, 4), (Width::Int, 5)];
const FIRST_VECTOR: u32 = 6;

/// It imports `host.memory`, and exports each loop under its place, from "0". `is_relaxed` allows
/// instructions that are faster, and that differ between processors only on what no loop gives them.
pub fn module(bodies: &mut dyn Iterator<Item = LoopBody>, is_relaxed: bool) -> Vec<u8> {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([ValType::I32; 4], []);
    let memory = MemoryType {
        minimum: 0,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    };
    imports.import("host", "memory", memory);
    let (mut functions, mut exports, mut code) =
        (FunctionSection::new(), ExportSection::new(), CodeSection::new());
    for (place, body) in (0..).zip(bodies) {
        functions.function(0);
        exports.export(&place.to_string(), ExportKind::Func, place);
        code.function(&function(&body, is_relaxed));
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    module.finish()
}

fn function(body: &LoopBody, is_relaxed: bool) -> Function {
    let mut writer = LoopWriter::new(body);
    let mut out = writer.out();
    out.local_get(SPARE).v128_const(0).v128_store(offset(0));
    for (_, lanes) in &LANES[1..] {
        out.local_get(0).local_set(*lanes);
    }
    out.loop_(BlockType::Empty);
    for step in &body.steps {
        match body.homes[step.result] {
            Some(address) if step.op == VectorOp::Store => writer.store(step.args[0], address),
            _ => writer.step(step.op, &step.args, step.result, is_relaxed),
        }
    }
    let mut out = writer.out();
    for (width, lanes) in LANES {
        out.local_get(lanes).i32_const((VECTOR * width.bytes()) as i32).i32_add().local_set(lanes);
    }
    out.local_get(TURNS).i32_const(1).i32_sub().local_tee(TURNS).br_if(0).end().end();
    let mut function = Function::new([(2, ValType::I32), (writer.made, ValType::V128)]);
    function.raw(writer.bytes);
    function
}

fn offset(bytes: u32) -> MemArg {
    MemArg { offset: bytes.into(), align: 4, target: MemArgTarget::Memory(0), ordering: None }
}

fn local_of(base: Base) -> u32 {
    match base {
        Base::Lanes(width) => LANES[width as usize].1,
        Base::Constants => CONSTANTS,
        Base::Spare => SPARE,
    }
}

/// What is in memory is loaded each time that it is used, which costs less than its being spilled.
struct LoopWriter<'a> {
    bytes: Vec<u8>,
    homes: &'a [Option<Address>],
    /// For each value, how often it is yet to be used, and its local if it has one.
    uses: Vec<u32>,
    locals: Vec<Option<u32>>,
    /// The value that lies at each address as the turn starts.
    tenants: FxHashMap<Address, VectorValue>,
    /// How many locals hold vectors, and those of them that are free.
    made: u32,
    free: Vec<u32>,
}

impl<'a> LoopWriter<'a> {
    fn new(body: &'a LoopBody) -> Self {
        let (homes, mut uses) = (&body.homes[..], vec![0; body.homes.len()]);
        let args = || body.steps.iter().flat_map(|step| &step.args);
        args().for_each(|&arg| uses[arg] += 1);
        let tenants = args().filter_map(|&arg| Some((homes[arg]?, arg))).collect();
        let (bytes, free) = Default::default();
        Self { bytes, homes, locals: vec![None; uses.len()], uses, tenants, made: 0, free }
    }

    fn out(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    fn step(&mut self, op: VectorOp, args: &[VectorValue], result: VectorValue, is_relaxed: bool) {
        for &at in &encode::operands(op)[..args.len()] {
            self.push(args[at]);
        }
        encode::operation(&mut self.out(), op, is_relaxed);
        args.iter().for_each(|&arg| self.consume(arg));
        self.pop_into(result);
    }

    fn store(&mut self, value: VectorValue, address: Address) {
        // What lay there must move out first.
        if let Some(tenant) = self.tenants.remove(&address).filter(|&it| self.uses[it] > 0) {
            self.push(tenant);
            self.pop_into(tenant);
        }
        self.out().local_get(local_of(address.0));
        self.push(value);
        self.out().v128_store(offset(address.1));
        self.consume(value);
    }

    fn push(&mut self, value: VectorValue) {
        match (self.locals[value], self.homes[value]) {
            (Some(local), _) => _ = self.out().local_get(local),
            (None, Some(Address(base, at))) => {
                self.out().local_get(local_of(base)).v128_load(offset(at));
            }
            (None, None) => unreachable!("a value is somewhere"),
        }
    }

    fn pop_into(&mut self, value: VectorValue) {
        let local = self.free.pop().unwrap_or_else(|| {
            self.made += 1;
            FIRST_VECTOR + self.made - 1
        });
        self.locals[value] = Some(local);
        self.out().local_set(local);
    }

    fn consume(&mut self, value: VectorValue) {
        self.uses[value] -= 1;
        if self.uses[value] == 0 {
            self.free.extend(self.locals[value]);
        }
    }
}
