//! Begins and scores trials away from the lanes that play them.
//!
//! Lanes fall free a few at a time, and a setup or a finish costs the same for a few as for all.
//! Where the setup is long, both are run on memories of their own, for a whole column of trials each.
//! Just the vars that they make or read are then copied, lane by lane.

use crate::machine::{Col, MemoryMap};
use crate::program::{Program, Recording};

/// With fewer nodes in the setup, the copying costs more than it saves.
const LONG_SETUP: usize = 300;

pub struct LobbyColumns {
    /// Those whose start differs between trials, and those that the finish reads.
    pub drawn: Vec<Col>,
    pub scored: Vec<Col>,
}

impl LobbyColumns {
    /// None if the game gains nothing by it.
    pub fn new(game: &Recording, layout: &mut MemoryMap) -> Option<Self> {
        let (setup, finish) = (&game.setup[0], &game.finish);
        game.step
            .as_ref()
            .filter(|_| game.watched.is_empty() && setup.nodes.len() >= LONG_SETUP)?;
        let drawn = setup.stores.iter().filter(|(_, value)| value.node().is_some());
        let drawn = drawn.map(|&(var, _)| layout.var(var)).collect();
        Some(Self { drawn, scored: finish.loads().map(|var| layout.var(var)).collect() })
    }
}

/// The stores of a setup that are the same in every trial.
pub fn constant_part(setup: &Program) -> Program {
    let stores = setup.stores.iter().filter(|(_, value)| value.node().is_none());
    Program { stores: stores.copied().collect(), ..Program::default() }
}
