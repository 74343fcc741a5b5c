//! The little that the server remembers. Each list is short, so its memory stays flat.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::report::screen::Export;
use crate::study::results::Results;

/// For each panel: the screen on show, the last finished one under it, and some for other tabs.
const SCREENS: usize = 4;
const ANSWERS: usize = 4;

struct Kept {
    id: u64,
    panel: &'static str,
    exports: Arc<Vec<Export>>,
}

#[derive(Default)]
pub struct Shelf {
    /// Oldest first.
    screens: Mutex<VecDeque<Kept>>,
    answers: Mutex<VecDeque<Arc<Results>>>,
    count: AtomicU64,
}

fn locked<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shelf {
    /// Gives the screen's id.
    pub fn keep_exports(&self, panel: &'static str, exports: Vec<Export>) -> u64 {
        let (id, mut screens) = (self.count.fetch_add(1, Ordering::Relaxed), locked(&self.screens));
        let same: Vec<_> = (0..screens.len()).filter(|&at| screens[at].panel == panel).collect();
        if same.len() == SCREENS {
            screens.remove(same[0]);
        }
        screens.push_back(Kept { id, panel, exports: Arc::new(exports) });
        id
    }

    pub fn exports(&self, id: u64) -> Option<Arc<Vec<Export>>> {
        locked(&self.screens).iter().find(|own| own.id == id).map(|own| own.exports.clone())
    }

    pub fn keep_answer(&self, results: &Arc<Results>) {
        let mut answers = locked(&self.answers);
        answers.retain(|own| own.spec != results.spec);
        if answers.len() == ANSWERS {
            answers.pop_front();
        }
        answers.push_back(results.clone());
    }

    /// The finished answer to a resolved spec. One that is asked for stays the longest.
    pub fn answer(&self, resolved: &str) -> Option<Arc<Results>> {
        let found = locked(&self.answers).iter().find(|own| own.spec == resolved).cloned();
        found.inspect(|own| self.keep_answer(own))
    }
}
