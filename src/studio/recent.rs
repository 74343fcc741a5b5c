//! The little that a session remembers. Each list is short, so its memory stays flat.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use crate::report::Report;
use crate::study::results::RunResults;

/// For each panel: the one on show, and some for other tabs.
const REPORTS: usize = 4;
const ANSWERS: usize = 4;

struct KeptReport {
    id: u64,
    panel: &'static str,
    report: Arc<Report>,
}

/// Oldest first.
#[derive(Default)]
pub struct Recent {
    reports: Mutex<VecDeque<KeptReport>>,
    answers: Mutex<VecDeque<Arc<RunResults>>>,
}

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recent {
    /// Gives its id.
    pub fn keep_report(&self, panel: &'static str, report: Report) -> u64 {
        let mut reports = locked(&self.reports);
        let id = reports.back().map_or(0, |last| last.id + 1);
        let same: Vec<_> = reports.iter().positions(|kept| kept.panel == panel).collect();
        if same.len() == REPORTS {
            reports.remove(same[0]);
        }
        reports.push_back(KeptReport { id, panel, report: Arc::new(report) });
        id
    }

    pub fn report(&self, id: u64) -> Option<Arc<Report>> {
        locked(&self.reports).iter().find(|kept| kept.id == id).map(|kept| kept.report.clone())
    }

    pub fn keep_answer(&self, results: &Arc<RunResults>) {
        let mut answers = locked(&self.answers);
        answers.retain(|kept| kept.spec != results.spec);
        if answers.len() == ANSWERS {
            answers.pop_front();
        }
        answers.push_back(results.clone());
    }

    /// The finished answer to a resolved spec. One that is asked for stays the longest.
    pub fn answer(&self, resolved: &str) -> Option<Arc<RunResults>> {
        let found = locked(&self.answers).iter().find(|kept| kept.spec == resolved).cloned();
        found.inspect(|results| self.keep_answer(results))
    }
}
