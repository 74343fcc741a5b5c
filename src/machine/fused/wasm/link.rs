//! Has the browser compile the loops, and puts them in this program's own table of functions.

use std::cell::RefCell;

use fearless_simd::Level;
use js_sys::WebAssembly::{self, Instance, Module, Table};
use js_sys::{Function, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::module;
use crate::machine::fused::vector::{Address, Base, LoopBody, VectorOp, VectorStep};

thread_local! {
    static TABLE: Table = wasm_bindgen::function_table().unchecked_into();
    /// The slots of loops that are gone. Each keeps its module alive until it is used again.
    static VACANT: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static IS_RELAXED: bool = has_relaxed_instructions();
}

/// Each loop's slot in the table, which is what a pointer to a function is.
#[derive(Debug)]
pub struct WasmLoops(Vec<u32>);

impl WasmLoops {
    /// With the vectors of spare room that they need. None if the browser refuses them.
    pub fn new(bodies: &mut dyn Iterator<Item = LoopBody>, _: Level) -> Option<(Self, usize)> {
        let bytes = module(bodies, IS_RELAXED.with(bool::clone));
        Some((Self::link(&bytes).ok()?, 1))
    }

    fn link(bytes: &[u8]) -> Result<Self, JsValue> {
        let (imports, host) = (Object::new(), Object::new());
        Reflect::set(&host, &"memory".into(), &wasm_bindgen::memory())?;
        Reflect::set(&imports, &"host".into(), &host)?;
        let instance = Instance::new(&Module::new(&Uint8Array::from(bytes))?, &imports)?;
        let mut loops = Self(Vec::new());
        // Keys that are numbers come in rising order.
        for export in Object::values(&instance.exports()).iter() {
            let vacant = VACANT.with_borrow_mut(Vec::pop);
            let slot = vacant.map_or_else(|| TABLE.with(|table| table.grow(1)), Ok)?;
            loops.0.push(slot);
            TABLE.with(|table| table.set(slot, export.unchecked_ref::<Function>()))?;
        }
        Ok(loops)
    }

    #[inline]
    pub fn entry(&self, place: usize) -> *const u8 {
        std::ptr::without_provenance(self.0[place] as usize)
    }
}

impl Drop for WasmLoops {
    fn drop(&mut self) {
        VACANT.with_borrow_mut(|vacant| vacant.append(&mut self.0));
    }
}

fn has_relaxed_instructions() -> bool {
    let blend = VectorStep { op: VectorOp::Blend, args: [0; 3].into(), result: 1 };
    let body = LoopBody { steps: vec![blend], homes: vec![Some(Address(Base::Spare, 0)), None] };
    let bytes = module(&mut [body].into_iter(), true);
    WebAssembly::validate(&Uint8Array::from(&bytes[..])).unwrap_or(false)
}
