//! Asking work that is under way to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Its clones share one switch, so any thread can stop what another is doing.
#[derive(Clone, Default)]
pub struct Cancel {
    is_on: Arc<AtomicBool>,
    is_due: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Cancel {
    /// The same switch, which also counts as on whenever `is_due` says so, as at a deadline.
    pub fn or_when(&self, is_due: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_on: self.is_on.clone(), is_due: Some(Arc::new(is_due)) }
    }

    /// Stops the work soon, with an error.
    pub fn request(&self) {
        self.is_on.store(true, Ordering::Relaxed);
    }

    /// Whether any clone has asked for that.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.is_on.load(Ordering::Relaxed) || self.is_due.as_ref().is_some_and(|is_due| is_due())
    }
}
