//! The claims whose verdict an edit has changed.

use rustc_hash::FxHashSet;

use super::{MovedResult, Revision};
use crate::engine::Monitor;
use crate::spec::Experiment;
use crate::spec::claims::Claim;
use crate::study::results::{Judgement, Verdict};
use crate::study::{Error, claims, run};

pub struct FlippedClaim {
    pub says: String,
    /// The `by` axis of the new spec, and the value on it.
    pub by: Option<(usize, usize)>,
    /// None for a value that the old spec lacks.
    pub old: Option<Verdict>,
    pub new: Verdict,
    /// It held, and no longer does.
    pub is_broken: bool,
}

/// The verdicts are those that `run` gives. One near its threshold can turn with the dice, so a
/// claim counts only where a metric of its own has `moved`, or where it asks something else.
/// `changed` are the new cells whose rules may differ from their twins'.
pub fn find(
    Revision { old, new }: Revision,
    twins: &[Option<usize>],
    (changed, moved): (&[usize], &[MovedResult]),
    monitor: &Monitor,
) -> Result<Vec<FlippedClaim>, Error> {
    let mut at_stake = Vec::new();
    for claim in &new.head.claims {
        let earlier = || old.head.claims.iter();
        let same_words = || earlier().filter(|it| it.says == claim.says);
        let is_alike = |it: &&Claim| it.expect == claim.expect;
        let before =
            same_words().find(is_alike).or(same_words().next()).or(earlier().find(is_alike));
        let Some(before) = before else { continue };
        let covered = (0..new.cells()).filter(|&cell| claim.covers[cell]);
        let kept: FxHashSet<_> = covered.clone().filter_map(|cell| twins[cell]).collect();
        let is_other = before.expect != claim.expect
            || (0..old.cells()).any(|cell| before.covers[cell] && !kept.contains(&cell));
        let moves = moved.iter().filter(|it| claim.condition.names.contains(&it.metric));
        let moves: FxHashSet<_> = moves.map(|it| it.case.cells[1]).collect();
        let is_fresh = |cell: usize| twins[cell].is_none_or(|twin| !before.covers[twin]);
        let touched: Vec<_> =
            covered.filter(|&it| is_other || is_fresh(it) || moves.contains(&it)).collect();
        at_stake.extend((!touched.is_empty()).then_some((before, claim, touched)));
    }
    if at_stake.is_empty() {
        return Ok(Vec::new());
    }
    let now = run::some(new, &|cell| at_stake.iter().any(|it| it.1.covers[cell]), monitor)?;
    // A cell whose rules are the same is played once for both.
    let mut lent = vec![None; old.cells()];
    for (cell, twin) in
        twins.iter().enumerate().filter(|(cell, _)| changed.binary_search(cell).is_err())
    {
        if let Some((twin, outcome)) = twin.zip(now[cell].as_ref()) {
            lent[twin] = Some(outcome);
        }
    }
    let is_due = |cell: usize| lent[cell].is_none() && at_stake.iter().any(|it| it.0.covers[cell]);
    let then = run::some(old, &is_due, &Monitor::new(monitor.cancel.clone(), &|_| ()))?;
    let mut flips = Vec::new();
    for (before, claim, touched) in &at_stake {
        let earlier = claims::judge(before, &old.axes, &|cell| then[cell].as_ref().or(lent[cell]));
        let has_held = earlier.iter().all(|it| it.verdict == Verdict::Holds);
        for judged in claims::judge(claim, &new.axes, &|cell| now[cell].as_ref()) {
            let Judgement { by, verdict, .. } = judged;
            let is_in =
                |&cell: &usize| by.is_none_or(|(axis, at)| new.grid.position(cell, axis) == at);
            let twin = earlier.iter().find(|it| scope(old, it) == scope(new, &judged));
            let was = twin.map(|it| it.verdict);
            let is_broken =
                verdict != Verdict::Holds && was.map_or(has_held, |it| it == Verdict::Holds);
            if touched.iter().any(is_in) && (is_broken || was.is_some_and(|was| was != verdict)) {
                flips.push(FlippedClaim {
                    says: judged.says,
                    by,
                    old: was,
                    new: verdict,
                    is_broken,
                });
            }
        }
    }
    Ok(flips)
}

fn scope<'a>(experiment: &'a Experiment, judged: &Judgement) -> Option<[&'a str; 2]> {
    let axes = &experiment.axes;
    judged.by.map(|(axis, at)| [&*axes[axis].path, &axes[axis].values[at].label])
}
