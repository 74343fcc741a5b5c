//! Following work as it goes, and stopping it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Failure;
use crate::machine::Simd;
use crate::program::Cancel;

/// Progress is added up in whole numbers, this many to the whole.
const STEPS: f64 = (1_u64 << 60) as f64;

/// One piece of work, such as a run, as its caller sees it. Any thread may use it.
#[derive(Default)]
pub struct Monitor<'a> {
    pub cancel: Cancel,
    done: AtomicU64,
    listener: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl<'a> Monitor<'a> {
    /// `listener` hears what share of the whole is done, from any thread.
    pub fn new(cancel: Cancel, listener: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { cancel, done: 0.into(), listener: Some(listener) }
    }

    /// The whole of the work, to be done with these instructions.
    pub fn task(&self, simd: Simd) -> Task<'_> {
        Task { monitor: self, simd, share: 1.0 }
    }
}

/// A share of a monitor's work, as those who do it see it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    monitor: &'a Monitor<'a>,
    pub simd: Simd,
    share: f64,
}

impl<'a> Task<'a> {
    pub fn part(self, share: f64) -> Self {
        Self { share: self.share * share, ..self }
    }

    /// Another `share` of this task is done.
    pub fn report(self, share: f64) {
        let steps = (self.share * share * STEPS) as u64;
        if let Some(listener) = self.monitor.listener.filter(|_| steps > 0) {
            listener(
                (self.monitor.done.fetch_add(steps, Ordering::Relaxed) + steps) as f64 / STEPS,
            );
        }
    }

    #[inline]
    pub fn cancel(self) -> &'a Cancel {
        &self.monitor.cancel
    }

    #[inline]
    pub fn go_on(self) -> Result<(), Failure> {
        if self.cancel().is_requested() { Err(Failure::Cancelled) } else { Ok(()) }
    }
}
