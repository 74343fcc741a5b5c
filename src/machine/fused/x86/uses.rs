//! The steps of a loop that are still to read each value.

use std::ops::Range;

use crate::machine::fused::vector::{LoopBody, VectorValue};

#[derive(Clone)]
pub struct Uses {
    /// For each value, its part of `steps`.
    left: Vec<Range<u32>>,
    steps: Vec<u32>,
}

impl Uses {
    pub fn new(body: &LoopBody) -> Self {
        let (mut left, mut total) = (vec![0..0; body.homes.len()], 0);
        for step in &body.steps {
            for &arg in &step.args {
                left[arg].end += 1;
            }
        }
        for part in &mut left {
            (*part, total) = (total..total, total + part.end);
        }
        let mut steps = vec![0; total as usize];
        for (at, step) in body.steps.iter().enumerate() {
            for &arg in &step.args {
                steps[left[arg].end as usize] = at as u32;
                left[arg].end += 1;
            }
        }
        Self { left, steps }
    }

    #[inline]
    pub fn count(&self, value: VectorValue) -> u32 {
        self.left[value].end - self.left[value].start
    }

    /// There is one.
    #[inline]
    pub fn next(&self, value: VectorValue) -> u32 {
        self.steps[self.left[value].start as usize]
    }

    #[inline]
    pub fn pass(&mut self, value: VectorValue) {
        self.left[value].start += 1;
    }
}
