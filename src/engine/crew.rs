//! Sharing work among cores that share no memory, as a page's workers are.
//!
//! A worker can't wait for another. So each runs the whole study up to its first shared step that
//! is still to be done, does its share of that, hands it in, and stops. The host then starts the
//! study again with all the shares so far, until one runs to its end.

use std::cell::Cell;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Halted, in_parallel};

/// Shares for each worker, where they differ so much that whoever is free should take the next.
const UNEVEN_SHARES: usize = 4;

/// A result that can go from one worker to another.
pub trait Portable: Serialize + DeserializeOwned {}
impl<T: Serialize + DeserializeOwned> Portable for T {}

/// One worker's part in one run of a study.
pub struct Crew {
    /// Which share of the next step is its own, from 0.
    pub seat: usize,
    /// The workers.
    pub size: usize,
    pub is_uneven: bool,
    /// The shares of the steps that are done, step by step and seat by seat.
    pub done: std::vec::IntoIter<Vec<u8>>,
    /// Tells the host that a step begins, with so many shares.
    pub summon: fn(usize),
    /// What this one hands in.
    pub share: Option<Vec<u8>>,
}

thread_local! {
    /// It is empty within a shared step, since the others are busy then.
    static CREW: Cell<Option<Crew>> = const { Cell::new(None) };
}

/// Runs `work` with this crew, or with none, and gives the crew back.
pub fn with_crew<T>(crew: Option<Crew>, work: impl FnOnce() -> T) -> (T, Option<Crew>) {
    let outer = CREW.replace(crew);
    (work(), CREW.replace(outer))
}

/// For work whose steps are too many or too late to be worth starting again for.
pub fn unaided<T>(work: impl FnOnce() -> T) -> T {
    with_crew(None, work).0
}

pub fn crew_size() -> usize {
    let crew = CREW.take();
    let size = crew.as_ref().map_or(1, |crew| crew.size);
    CREW.set(crew);
    size
}

/// As [`in_parallel`], as a step that the crew shares.
pub fn in_shares<T: Portable + Send, E: From<Halted> + Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    if count < 2 || crew_size() < 2 {
        return in_parallel(count, work);
    }
    let mut crew = CREW.take().expect("it has a size");
    let results = crew.step(count, &work);
    CREW.set(Some(crew));
    results
}

impl Crew {
    fn step<T: Portable, E: From<Halted>>(
        &mut self,
        count: usize,
        work: &dyn Fn(usize) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        const WHOLE: &str = "a share is as it was handed in";
        let most = if self.is_uneven { UNEVEN_SHARES * self.size } else { self.size };
        let seats = count.clamp(self.size, most);
        let shares: Vec<_> = self.done.by_ref().take(seats).collect();
        if !shares.is_empty() {
            let read = |share| postcard::from_bytes::<Vec<Option<&[u8]>>>(share).expect(WHOLE);
            let shares: Vec<_> = shares.iter().map(|share| read(share)).collect();
            let result = |index: usize| match shares[index % seats][index / seats] {
                Some(bytes) => Ok(postcard::from_bytes(bytes).expect(WHOLE)),
                None => work(index),
            };
            return (0..count).map(result).collect();
        }
        if self.share.is_none() {
            (self.summon)(seats);
            // What can't be written down is made again where it is needed.
            let written = |index| Ok(postcard::to_allocvec(&work(index)?).ok());
            let own = (self.seat..count).step_by(seats).map(written);
            self.share = postcard::to_allocvec(&own.collect::<Result<Vec<_>, E>>()?).ok();
        }
        Err(Halted.into())
    }
}

/// For a field that can't be written down, and so must be empty.
pub fn only_if_none<T, S: serde::Serializer>(field: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
    if field.is_some() {
        Err(serde::ser::Error::custom("not portable"))
    } else {
        to.serialize_unit()
    }
}
