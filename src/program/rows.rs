//! Operations across rows, such as one for each combatant, where trials differ in the row.

use std::sync::Arc;

use super::recorder::{Recorder, with};
use super::{Num, Op, Ref, Span, Value};

/// Up to this many different values, plain selects serve, and fold with their neighbours.
const FEW: usize = 2;

/// `rows[index]`. An index past either end gives the row at that end.
pub fn pick<T: Value>(index: Num, rows: impl IntoIterator<Item = T>) -> T {
    let mut operands = Vec::new();
    for row in rows {
        operands.push(row.operand());
    }
    T::of(pick_operand(index.0, &operands))
}

#[inline(never)]
fn pick_operand(index: Ref, rows: &[Ref]) -> Ref {
    with(|recorder| recorder.pick(index, rows))
}

/// As [`pick`], for constants. `index` is not negative, and the table may be long.
pub fn look_up(index: Num, table: &Arc<[i32]>) -> Num {
    /// Beyond this many runs of equal entries, looking each lane up is faster than a pick.
    const MOST_RUNS: usize = 32;
    if table.len() > 2 && table.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) {
        return index.min(table.len() as i32 - 1) + table[0];
    }
    if index.fixed().is_some() || table.chunk_by(i32::eq).count() <= MOST_RUNS {
        return pick(index, table.iter().map(|&entry| Num::from(entry)));
    }
    let span =
        table.iter().map(|&entry| Span::of(entry)).reduce(Span::hull).expect("it has entries");
    Num(with(|recorder| recorder.push(Op::LookUp(table.clone()), &[index.0], span)))
}

impl Recorder {
    #[inline(never)]
    pub fn pick(&mut self, index: Ref, rows: &[Ref]) -> Ref {
        if rows.iter().all(|&row| row == rows[0]) {
            return rows[0];
        }
        if let Some(value) = self.pick_by_parts(index, rows) {
            return value;
        }
        let span = self.span(index).within(Span { least: 0, most: rows.len() as i32 - 1 });
        let (mut starts, mut args) = (Vec::new(), vec![index]);
        for row in span.least..=span.most {
            let value = rows[row as usize];
            if row == span.least || args.last() != Some(&value) {
                starts.push(row);
                args.push(value);
            }
        }
        if starts.len() <= FEW {
            let runs = starts.iter().zip(&args[1..]).skip(1);
            return runs.fold(args[1], |lower, (&start, &value)| {
                let is_reached = self.binary(&Op::Greater, index, Ref::Const(start - 1));
                self.select(is_reached, value, lower)
            });
        }
        let spans = args[1..].iter().map(|&value| self.span(value));
        let span = spans.reduce(Span::hull).expect("there is a row");
        self.share(&Op::Pick(starts.as_slice().into()), &args, &starts, span)
    }

    /// Looks into how the index was made, where that leaves fewer rows to go through.
    fn pick_by_parts(&mut self, index: Ref, rows: &[Ref]) -> Option<Ref> {
        if let Some((rest, by)) = self.offset(index).filter(|it| self.span(it.0).least >= 0) {
            let later = rows.get(usize::try_from(by).ok()?..).filter(|later| !later.is_empty())?;
            return Some(self.pick(rest, later));
        }
        if let Some([flag, yes, no]) = self.arms(index) {
            let are_apart = !self.span(yes).meets(self.span(no));
            let [yes, no] = are_apart.then(|| [yes, no].map(|arm| self.pick(arm, rows)))?;
            return Some(self.select(flag, yes, no));
        }
        // The key of the row that a search found is known from that search.
        let search = self.node(index).filter(|node| matches!(node.op, Op::FirstAfter))?;
        let searched = search.args[1..].as_chunks().0;
        let is_its_key =
            |(&[key, gate], &row): (&[Ref; 2], &Ref)| key == row && self.span(gate).least > 0;
        let are_its_keys =
            searched.len() <= rows.len() && searched.iter().zip(rows).all(is_its_key);
        let args = are_its_keys.then(|| search.args.clone())?;
        Some(self.search(Op::KeyAfter, &args))
    }

    /// Either result of [`first_after`], with the arguments of its node.
    pub fn search(&mut self, op: Op, args: &[Ref]) -> Ref {
        let keys = args[1..].iter().step_by(2).map(|&key| self.span(key));
        let span = match op {
            Op::KeyAfter => keys.fold(self.span(args[0]), Span::hull),
            _ => Span { least: 0, most: (keys.len() as i32 - 1).max(0) },
        };
        self.share(&op, args, &[], span)
    }
}

/// The row whose key comes next above `after`, or failing that the one with the lowest key,
/// and that key. Each row is a key and a gate, and counts only if its gate is above 0 and its
/// key is not `after` itself. Ties go to the first row. With no such row, it is 0 and `after`.
/// None of the numbers is negative.
pub fn first_after(after: Num, rows: impl IntoIterator<Item = (Num, Num)>) -> (Num, Num) {
    let mut args = vec![after.0];
    for (key, gate) in rows {
        assert!(gate.span().least >= 0, "a gate is never negative");
        args.extend([key.0, gate.0]);
    }
    let find = |op| Num(with(|recorder| recorder.search(op, &args)));
    (find(Op::FirstAfter), find(Op::KeyAfter))
}

/// The first row with the lowest key above zero, and that key; both 0 if there is none.
pub fn least_positive(keys: impl IntoIterator<Item = Num>) -> (Num, Num) {
    let keys: Vec<Num> = keys.into_iter().collect();
    match keys[..] {
        [only] => (Num::ZERO, only),
        _ => first_after(Num::ZERO, keys.into_iter().map(|key| (key, Num::from(1)))),
    }
}
