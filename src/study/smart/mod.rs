//! Smart tactics: a search for short priority lists that a person can follow at the table.
//!
//! A game offers the parts of a list as a [`Repertoire`](crate::spec::repertoire::Repertoire).
//! Each list that is tried is laid over the cell as keys, so what is found is what can be pasted.
//! All work is counted, so the same lists are found on any threads.

mod climb;
mod edits;
mod findings;
mod given;
mod list;
mod maximin;
mod merge;
mod playtest;
mod race;
mod singles;
mod snippet;

use findings::Examiner;
use playtest::Playtest;
pub use snippet::{as_keys, snippet};

use super::limit::AlteredCell;
use super::results::RunResults;
use super::run::Searched;
use super::setup::is_within;
use super::{Error, run};
use crate::engine::{Failure, Job, Monitor, Task};
use crate::order::Order;
use crate::spec::repertoire::Seeks;
use crate::spec::{Experiment, Override};
use crate::stats::{Evidence, Metric};
use crate::text::{Text, text};

/// The share of a search's work that goes on measuring what it found.
const EXAMINING: f64 = 0.1;
/// The share of a smart cell's work that goes on its published trials, as a rule.
const PLAYING: f64 = 0.05;
/// Best play is summed up as a list in this many cells: those where it gains most.
const MOST_SUMMARIES: usize = 4;
/// A smaller gain than this is too small for a sampled list to show.
const LEAST_SUMMED_UP: f64 = 0.005;

/// What a search found in one cell. Each chance is the objective's, on fresh dice.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SmartPlay {
    /// Laid over the cell, these make its groups follow the lists.
    pub changes: Vec<Override>,
    /// With no side searched, and with the lists.
    pub plain: Evidence,
    pub together: Evidence,
    /// Every metric with no side searched.
    pub plain_metrics: Vec<Metric>,
    /// Some group follows a list of its own when it plays plainly.
    pub has_given_lists: bool,
    /// One or two. That which seeks more is first.
    pub sides: Vec<SideFindings>,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SideFindings {
    pub name: Text,
    pub seeks: Seeks,
    pub lists: Vec<GroupList>,
    /// What one does who can follow no entry.
    pub fallback: Text,
    /// With this side's best reply to plain play, which need not be the lists above.
    pub against_plain: Evidence,
    /// With both sides searched: if this one alone changed to the best other lists found.
    pub if_it_switched: Option<Evidence>,
    pub dominance: Option<Dominance>,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct GroupList {
    pub group: String,
    /// Empty if nothing was found to beat the list that it was given.
    pub entries: Vec<ListLine>,
    /// What holds for the entries that don't say otherwise.
    pub habits: Vec<ListLine>,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct ListLine {
    /// All of these must hold.
    pub when: Vec<Text>,
    pub does: Text,
    /// The chance without this line. None if it is what the group would do anyway.
    pub without: Option<Evidence>,
}

/// One habit or deed that alone gains nearly all that the search does against plain play.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Dominance {
    pub tactic: Text,
    /// The ends of the run of its neighbours that do as well.
    pub range: Option<[Text; 2]>,
    pub chance: Evidence,
}

/// Searches a cell that is smart or plays best, and measures the lists.
fn search(experiment: &Experiment, cell: usize, task: Task) -> Result<SmartPlay, Failure> {
    let playtest = Playtest::new(experiment, cell, &[], task)?;
    let examiner = Examiner::new(&playtest);
    let settled = maximin::settle(&examiner, true, task.part(1.0 - EXAMINING))?;
    examiner.examine(settled).inspect(|_| task.report(EXAMINING))
}

/// The same search's [`SmartPlay::changes`], with `extra` over the cell.
pub fn lists(
    experiment: &Experiment,
    cell: usize,
    extra: &[Override],
    task: Task,
) -> Result<Vec<Override>, Failure> {
    let playtest = Playtest::new(experiment, cell, extra, task)?;
    Ok(playtest.changes(&maximin::settle(&Examiner::new(&playtest), false, task)?.published))
}

/// The cell with `changes` that a search gave.
pub fn job(experiment: &Experiment, cell: usize, changes: &[Override]) -> Result<Job, Failure> {
    let refused = |_| Failure::Fault(text!("a list was found and refused"));
    experiment.cell_with(cell, changes).map_err(refused)
}

/// Searches a smart cell, and then plays it with the lists as any other cell is played.
pub(super) fn play(experiment: &Experiment, cell: usize, task: Task) -> Result<Searched, Failure> {
    let found = search(experiment, cell, task.part(1.0 - PLAYING))?;
    let task = task.part(PLAYING);
    let mut played = AlteredCell::new(experiment, cell, found.changes.clone())
        .play(&job(experiment, cell, &found.changes)?, task)?;
    // Only the user's own tactics are worth a warning that they never fired.
    let lists: Vec<String> = found.changes.iter().map(|change| change.path.to_string()).collect();
    played.outcome.tactics.retain(|tactic| !lists.iter().any(|list| is_within(&tactic.0, list)));
    Ok((played, Some(Box::new(found))))
}

/// Adds to `results` a list that comes near best play, for the cells where that gains most.
pub fn sum_up_best_play(
    experiment: &Experiment,
    results: &mut RunResults,
    monitor: &Monitor,
) -> Result<(), Error> {
    let gains =
        results.best_play.iter().map(|(cell, best)| (*cell, best.best_win - best.default_win));
    let mut cells: Vec<_> = gains.filter(|gain| gain.1 >= LEAST_SUMMED_UP).collect();
    cells.order_by(|a, b| b.1.total_cmp(&a.1));
    cells.truncate(MOST_SUMMARIES);
    let found = run::each(experiment, cells.len(), monitor, |at, task| {
        let cell = cells[at].0;
        let found = search(experiment, cell, task);
        Ok((cell, found.map_err(|cause| run::failure(experiment, cell, cause))?))
    })?;
    results.smart_play.extend(found);
    results.smart_play.order_by_key(|(cell, _)| *cell);
    results.lists = snippet(experiment, &results.smart_play);
    Ok(())
}
