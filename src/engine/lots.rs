//! Drawing lots outside any game, as when choosing which fights to play.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sample::stream;

pub struct Lots(Xoshiro256PlusPlus);

impl Lots {
    /// The same `name` gives the same lots on any machine.
    pub fn new(name: &[u64]) -> Self {
        Self(stream(name))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.0.random()
    }
}
