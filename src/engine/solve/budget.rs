//! How much the exact engine may spend. Work is counted, not timed, so that a spec is solved
//! or refused alike on every machine.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::Failure;
use crate::engine::failure::Excess;
use crate::program::Cancel;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    states: usize,
    megabytes: usize,
    /// In units of about a nanosecond on a slow core.
    work: u64,
}

impl Budget {
    pub const FULL: Self = Self { states: 8_000_000, megabytes: 600, work: 6_000_000_000 };
    /// For when sampling will do instead.
    pub const QUICK: Self = Self { states: 1_000_000, megabytes: 200, work: 600_000_000 };

    /// For when dozens of games like this one would have to be solved.
    pub const BRIEF: Self = Self { work: 100_000_000, ..Self::QUICK };
}

/// Above this, solutions take turns, so that many threads don't need many budgets of memory.
const LARGE: usize = 100 << 20;
static TURN: Mutex<()> = Mutex::new(());

pub struct Meter {
    budget: Budget,
    cancel: Cancel,
    work: u64,
    turn: Option<MutexGuard<'static, ()>>,
}

impl Meter {
    pub fn new(budget: Budget, cancel: &Cancel) -> Self {
        Self { budget, cancel: cancel.clone(), work: 0, turn: None }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Failure> {
        if self.cancel.is_requested() {
            return Err(Failure::Cancelled);
        }
        self.work += work as u64;
        if self.work > self.budget.work { Err(Excess::Work.into()) } else { Ok(()) }
    }

    /// A game whose setup alone takes this much has no hope, and is better refused at once.
    pub fn check_setup(&self) -> Result<(), Excess> {
        if self.work > self.budget.work / 4 { Err(Excess::Work) } else { Ok(()) }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Checks what will have been spent and held in the end.
    pub fn foresee(&self, work: u64, bytes: usize) -> Result<(), Excess> {
        if bytes >> 20 >= self.budget.megabytes {
            return Err(Excess::Memory(self.budget.megabytes));
        }
        if work > self.budget.work { Err(Excess::Work) } else { Ok(()) }
    }

    /// Checks what is held now.
    pub fn hold(&mut self, states: usize, bytes: usize) -> Result<(), Excess> {
        if states > self.budget.states {
            return Err(Excess::States(self.budget.states));
        }
        self.foresee(0, bytes)?;
        if bytes > LARGE && self.turn.is_none() {
            self.turn = Some(TURN.lock().unwrap_or_else(PoisonError::into_inner));
        }
        Ok(())
    }
}
