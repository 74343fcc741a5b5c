//! Gives each claim its verdict, from the intervals of the cells that it covers.

mod breakpoint;
mod finding;

use finding::Finding;

use super::results::{Judgement, Verdict};
use crate::spec::claims::Claim;
use crate::spec::{Axis, Grid};
use crate::stats::{LEVEL, Outcome};

/// One judgement, or with `by` one for each value that has a covered cell.
pub fn judge(claim: &Claim, axes: &[Axis], cells: &[Outcome]) -> Vec<Judgement> {
    let covered: Vec<usize> = (0..cells.len()).filter(|&cell| claim.covers[cell]).collect();
    // Bonferroni's bound: all of the claim's intervals hold together at the published level.
    let intervals = covered.len() * claim.condition.names.len();
    let judge = ClaimJudge { claim, axes, cells, level: 1.0 - (1.0 - LEVEL) / intervals as f64 };
    let Some(axis) = claim.by else { return judge.rule(&covered, None).into_iter().collect() };

    let mut groups = vec![Vec::new(); axes[axis].values.len()];
    let grid = Grid::of(axes);
    covered.iter().for_each(|&cell| groups[grid.position(cell, axis)].push(cell));
    let groups = groups.iter().enumerate();
    groups.filter_map(|(value, group)| judge.rule(group, Some((axis, value)))).collect()
}

struct ClaimJudge<'a> {
    claim: &'a Claim,
    axes: &'a [Axis],
    cells: &'a [Outcome],
    level: f64,
}

impl ClaimJudge<'_> {
    fn finding(&self, cell: usize) -> Finding<'_> {
        Finding::of(&self.claim.condition, &self.cells[cell].metrics, self.level)
    }

    fn rule(&self, covered: &[usize], by: Option<(usize, usize)>) -> Option<Judgement> {
        let findings: Vec<_> = covered.iter().map(|&cell| (cell, self.finding(cell))).collect();
        let count =
            |verdict| findings.iter().filter(|(_, finding)| finding.verdict == verdict).count();
        let (cell, weakest) = findings.iter().min_by(|a, b| a.1.strength(&b.1))?;
        let (metric, measured) = weakest.measured(self.cells[*cell].objective(), self.level);
        let holds = |cell| self.finding(cell).verdict == Verdict::Holds;
        Some(Judgement {
            says: self.claim.says.clone(),
            expect: self.claim.expect.clone(),
            condition: self.claim.condition.clone(),
            by,
            verdict: weakest.verdict,
            cells: covered.len(),
            holding: count(Verdict::Holds),
            failing: count(Verdict::Fails),
            deciding_cell: *cell,
            metric,
            measured,
            breakpoint: breakpoint::find(self.axes, self.claim.by, covered, &holds),
        })
    }
}
