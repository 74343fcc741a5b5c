//! To throw until a condition holds is to keep the ways in which it does, and scale them up.

use rustc_hash::FxHashMap;

use super::{
    Elimination, Factor, MOST_ROWS, Merged, NEGLIGIBLE, NodeValues, ROW, Rows, Solver, Stop,
};
use crate::formula::graph::{FormulaOp, Id};

impl Solver<'_> {
    /// The least and the most chance of an `Until`'s condition, over the falls of the other dice.
    pub fn chance_to_hold(&mut self, until: Id, given: &[Id]) -> Option<[f64; 2]> {
        self.chances.clear();
        self.solve(&[until], given)?;
        self.chances.get(&until).copied()
    }

    pub(super) fn is_until(&self, id: Id) -> bool {
        matches!(self.graph.nodes[id].op, FormulaOp::Until { .. })
    }

    pub(super) fn note_chance(&mut self, until: Id, chance: f64) {
        let [least, most] = self.chances.entry(until).or_insert([chance; 2]);
        (*least, *most) = (least.min(chance), most.max(chance));
    }

    /// As [`Self::take`], for the step of an `Until`.
    pub(super) fn provided(
        &mut self,
        until: Id,
        step: &Elimination,
        read: &[Factor],
        columns: &[Id],
    ) -> Result<Rows, Stop> {
        let (&holds, outer) =
            self.graph.nodes[until].args.split_first().expect("it has a condition");
        let ways = read.iter().fold(1_usize, |ways, table| ways.saturating_mul(table.rows.len()));
        self.meter.spend_on(ways, 2 * ROW + 4 * columns.len())?;
        let is_alone = !outer.iter().any(|id| step.needs.contains(id));
        let (mut merged, mut chances) =
            (Merged::default(), FxHashMap::<NodeValues, f64>::default());
        let mut failed = 0.0;
        for way in 0..ways {
            let weight = self.set_way(read, way);
            if weight < NEGLIGIBLE {
                continue;
            }
            let row = |ids: &[Id]| ids.iter().map(|&id| self.values[id]).collect::<NodeValues>();
            let (kept, found, is_held) = (row(columns), row(outer), self.values[holds] != 0);
            let chance = match chances.get(&found) {
                _ if is_alone => 1.0,
                Some(&chance) => chance,
                None => {
                    let rows = self.joint(&[holds], outer)?;
                    let chance = rows.iter().filter(|row| row.0[0] != 0).map(|row| row.1).sum();
                    self.note_chance(until, chance);
                    *chances.entry(found).or_insert(chance)
                }
            };
            match is_held && chance > 0.0 {
                true => *merged.entry(kept).or_default() += weight / chance,
                false => failed += weight,
            }
            if merged.len() > MOST_ROWS {
                return Err(Stop::TooLarge);
            }
        }
        if is_alone {
            let held: f64 = merged.values().sum();
            self.note_chance(until, if held > 0.0 { held / (held + failed) } else { 0.0 });
            merged.values_mut().for_each(|weight| *weight /= held);
        }
        Ok(merged.into_iter().collect())
    }
}
