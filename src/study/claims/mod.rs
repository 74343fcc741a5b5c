//! Gives each claim its verdict, from the intervals of the cells that it covers.

mod breakpoint;
mod finding;

use finding::Finding;
use itertools::Itertools;

use super::results::{Judgement, Verdict};
use crate::spec::claims::Claim;
use crate::spec::{Axis, Grid};
use crate::stats::{LEVEL, Outcome};

/// One judgement, or with `by` one for each value that has a covered cell. Those that it covers
/// must have been `played`, and a breakpoint needs the others too.
pub fn judge<'a>(
    claim: &Claim,
    axes: &[Axis],
    played: &dyn Fn(usize) -> Option<&'a Outcome>,
) -> Vec<Judgement> {
    let outcome = |cell: usize| played(cell).expect("the claim's cells were played");
    let covered: Vec<usize> = (0..claim.covers.len()).filter(|&cell| claim.covers[cell]).collect();
    // Bonferroni's bound: all of the claim's intervals hold together at the published level.
    let intervals = covered.len() * claim.condition.names.len();
    let level = 1.0 - (1.0 - LEVEL) / intervals as f64;
    let finding = |cell: usize| Finding::of(&claim.condition, &outcome(cell).metrics, level);
    let holds = |cell| played(cell).is_some() && finding(cell).verdict == Verdict::Holds;
    let rule = |covered: &[usize], by: Option<(usize, usize)>| {
        let findings: Vec<_> = covered.iter().map(|&cell| finding(cell)).collect();
        let count = |verdict| findings.iter().filter(|found| found.verdict == verdict).count();
        let weakest = findings.iter().position_min_by(|a, b| a.strength(b))?;
        let deciding_cell = covered[weakest];
        let (metric, measured) =
            findings[weakest].measured(outcome(deciding_cell).objective(), level);
        Some(Judgement {
            says: claim.says.clone(),
            expect: claim.expect.clone(),
            condition: claim.condition.clone(),
            by,
            verdict: findings[weakest].verdict,
            cells: covered.len(),
            holding: count(Verdict::Holds),
            failing: count(Verdict::Fails),
            deciding_cell,
            metric,
            measured,
            breakpoint: breakpoint::find(axes, claim.by, covered, &holds),
        })
    };
    let Some(axis) = claim.by else { return rule(&covered, None).into_iter().collect() };

    let mut groups = vec![Vec::new(); axes[axis].values.len()];
    let grid = Grid::of(axes);
    covered.iter().for_each(|&cell| groups[grid.position(cell, axis)].push(cell));
    let groups = groups.iter().enumerate();
    groups.filter_map(|(value, group)| rule(group, Some((axis, value)))).collect()
}
