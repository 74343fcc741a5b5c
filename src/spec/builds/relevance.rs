//! Which offers can matter: those that change the recorded rules behind some metric.

use std::convert::Infallible;

use itertools::{Itertools, chain};

use super::list;
use crate::engine::{in_parallel, with_threads};
use crate::program::{Cancel, Purpose, Recording};
use crate::spec::overrides::{KeyPath, Override};
use crate::spec::{Experiment, Offer, survey};
use crate::text::SourceSpan;

/// In a larger sweep, only the cells that move one axis are looked at, and the last.
const MOST_CELLS: usize = 256;

/// A cell, with what a search lays over it.
type SampleCell = (usize, Vec<Override>);

pub fn places(experiment: &Experiment, tried: &[Override]) -> Vec<SampleCell> {
    let count = experiment.cells();
    let is_small = count * (1 + tried.len()) <= MOST_CELLS;
    let cells: Vec<usize> = match is_small {
        true => (0..count).collect(),
        false => {
            let samples =
                survey::samples(&experiment.axes).into_iter().filter(|sample| sample.1 > 0);
            let moved = samples.map(|(axis, at)| experiment.grid.moved(0, axis, at));
            chain!([0], moved, [count - 1]).unique().collect()
        }
    };
    let mut places: Vec<SampleCell> = cells.iter().map(|&cell| (cell, Vec::new())).collect();
    for &cell in cells.iter().take(if is_small { count } else { 1 }) {
        places.extend(tried.iter().map(|change| (cell, vec![change.clone()])));
    }
    places
}

/// Those that matter to the list at `path` in any of the `places`, with all that they require.
pub fn among(
    experiment: &Experiment,
    path: &KeyPath,
    offers: &[Offer],
    places: &[SampleCell],
) -> Vec<usize> {
    let mut chosen = vec![false; offers.len()];
    for (nth, (cell, extra)) in places.iter().enumerate() {
        let print = |held: &[usize]| {
            let node = list(offers, &with_required(offers, held), SourceSpan::COMPUTED);
            fingerprint(
                experiment,
                *cell,
                &[&extra[..], &[Override { path: path.clone(), node }]].concat(),
            )
        };
        // One may matter only beside another, and one may be hidden by another.
        for is_alone in [true, false] {
            let base = if is_alone {
                Vec::new()
            } else {
                chosen.iter().positions(|&is_chosen| is_chosen).collect()
            };
            let rest: Vec<_> = chosen.iter().positions(|&is_chosen| !is_chosen).collect();
            // Few matter that did not in the first place, so the rest are tried together.
            let with_rest = || print(&[&base[..], &rest].concat());
            if nth > 0 && print(&base).is_some_and(|alone| Some(alone) == with_rest()) {
                continue;
            }
            let matters = |at: usize| {
                let mut held = with_required(offers, &[&base[..], &[rest[at]]].concat());
                let with = print(&held);
                held.retain(|&offer| offer != rest[at]);
                // Those that require each other come only together.
                let without =
                    if with_required(offers, &held).contains(&rest[at]) { &base } else { &held };
                Ok::<_, Infallible>(with != print(without))
            };
            let Ok(found) =
                with_threads(experiment.options.threads, || in_parallel(rest.len(), matters));
            rest.iter().zip(found).for_each(|(&offer, matters)| chosen[offer] = matters);
        }
    }
    with_required(offers, &chosen.into_iter().positions(|is_chosen| is_chosen).collect_vec())
}

/// In the order of the offers.
fn with_required(offers: &[Offer], held: &[usize]) -> Vec<usize> {
    let (mut has, mut due) = (vec![false; offers.len()], held.to_vec());
    while let Some(next) = due.pop() {
        if !std::mem::replace(&mut has[next], true) {
            let place = |name: &String| offers.iter().position(|offer| offer.name == *name);
            due.extend(offers[next].requires.iter().filter_map(place));
        }
    }
    (0..offers.len()).filter(|&offer| has[offer]).collect()
}

/// None if the spec doesn't allow it.
fn fingerprint(experiment: &Experiment, cell: usize, extra: &[Override]) -> Option<u64> {
    let job = experiment.cell_with(cell, extra).ok()?;
    let game = Recording::new(&*job.rules, Purpose::Sample, &Cancel::default()).ok()?;
    let names: Vec<_> = game.entries.iter().map(|entry| entry.name.clone()).collect();
    Some(game.narrowed(&names.iter().map(|name| &**name).collect::<Vec<_>>()).fingerprint())
}
