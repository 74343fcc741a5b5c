//! The few reports that a session remembers. A forgotten one is made again when it is wanted.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::report::Report;

const REPORTS: usize = 12;

/// Each with its whole question. The one that was last asked for is last.
#[derive(Default)]
pub struct Recent(Mutex<VecDeque<(String, Arc<Report>)>>);

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recent {
    pub fn keep_report(&self, question: String, report: &Arc<Report>) {
        let mut reports = locked(&self.0);
        reports.retain(|kept| kept.0 != question);
        if reports.len() == REPORTS {
            reports.pop_front();
        }
        reports.push_back((question, report.clone()));
    }

    pub fn report(&self, question: &str) -> Option<Arc<Report>> {
        locked(&self.0).iter().find(|kept| kept.0 == question).map(|kept| kept.1.clone())
    }
}
