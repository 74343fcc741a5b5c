//! The states that a trial can start in.

use super::budget::Meter;
use super::fork::Forker;
use super::model::Model;
use super::states::States;
use crate::engine::Failure;

/// Runs the setup, merging equal states after each of its stages.
pub fn starts(game: &Model, forker: &mut Forker) -> Result<(States, Vec<f64>), Failure> {
    let (mut keys, mut weights) = (vec![0; game.packings[0].words], vec![1.0]);
    let (mut states, mut reached) = (States::new(1), Vec::new());
    for (stage, code) in game.setup.iter().enumerate() {
        let (from, to) = (&game.packings[stage.saturating_sub(1)], &game.packings[stage]);
        let is_last = stage + 1 == game.setup.len();
        let codes = if is_last { &[code, &game.tidy][..] } else { &[code] };
        let mut merged: Vec<f64> = Vec::new();
        states = States::new(to.words);
        forker.fork(codes, (from, &keys), |memory, branches, meter| {
            to.pack_lanes(memory, branches.len(), &mut reached);
            for (branch, key) in branches.iter().zip(reached.chunks_mut(to.words)) {
                key[0] |= u64::from(is_last && !game.has_step);
                let state = states.number(key) as usize;
                merged.resize(states.len(), 0.0);
                merged[state] += weights[branch.from as usize] * branch.probability;
            }
            hold(meter, &states, branches.len())
        })?;
        keys = states.keys().to_vec();
        weights = merged;
    }
    Ok((states, weights))
}

fn hold(meter: &mut Meter, states: &States, added: usize) -> Result<(), Failure> {
    meter.spend(added * (states.len() >> 12).min(300))?;
    meter.check_setup()?;
    Ok(meter.hold(states.len(), 2 * states.bytes())?)
}
