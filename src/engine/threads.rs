//! Sharing work among threads.
//!
//! rayon's iterators are slow to compile, so they are instantiated once, for `dyn` work.

use std::sync::Mutex;

use rayon::prelude::*;

/// Runs `work`, and whatever it plays, on this many threads, or else on one for each core.
pub fn with_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    in_pool(threads, &mut || result = work.take().map(|work| work()));
    result.expect("the work is done once")
}

fn in_pool(threads: Option<usize>, work: &mut (dyn FnMut() + Send)) {
    // If no such threads can be had, the default ones give the same results.
    match threads.map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build()) {
        Some(Ok(pool)) => pool.install(work),
        _ => work(),
    }
}

/// `work` for each index below `count`, on all threads. It stops at the first failure.
pub fn in_parallel<T: Send, E: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let slots: Vec<Mutex<Option<Result<T, E>>>> = (0..count).map(|_| Mutex::default()).collect();
    // Neighbouring cells cost about the same, so a long stretch of them could hold up the run.
    until_false(count, count / 256 + 1, &|index| {
        let result = work(index);
        let is_ok = result.is_ok();
        *slots[index].lock().expect("no other thread has this index") = Some(result);
        is_ok
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok().flatten()).collect()
}

/// Calls `work` with each index below `count`, in tasks of up to `longest`. Returns the lowest
/// for which it is false; higher ones may then be left out.
pub(super) fn until_false(
    count: usize,
    longest: usize,
    work: &(dyn Fn(usize) -> bool + Sync),
) -> Option<usize> {
    (0..count).into_par_iter().with_max_len(longest).find_first(|&index| !work(index))
}
