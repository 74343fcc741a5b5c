//! Operations across rows, such as one for each combatant, where trials differ in the row.

use std::sync::Arc;

use super::recorder::with;
use super::{Flag, Num, Op, Ref, Span, Value};

/// Up to this many different values, plain selects serve, and fold with their neighbours.
const FEW: usize = 2;

/// `rows[index]`. An index past either end gives the row at that end.
pub fn pick<T: Value>(index: Num, rows: impl IntoIterator<Item = T>) -> T {
    let mut operands = Vec::new();
    for row in rows {
        operands.push(row.operand());
    }
    T::of(pick_operand(index, &operands))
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

#[inline(never)]
pub(super) fn pick_operand(index: Num, rows: &[Ref]) -> Ref {
    if rows.iter().all(|&row| row == rows[0]) {
        return rows[0];
    }
    if let Some(value) = by_its_parts(index.0, rows) {
        return value;
    }
    let span = index.span();
    let [first, last] = [span.least, span.most].map(|end| end.clamp(0, rows.len() as i32 - 1));
    let (mut starts, mut args) = (Vec::new(), vec![index.0]);
    for row in first..=last {
        let value = rows[row as usize];
        if row == first || args.last() != Some(&value) {
            starts.push(row);
            args.push(value);
        }
    }
    if starts.len() <= FEW {
        let runs = starts.iter().zip(&args[1..]).skip(1);
        return runs.fold(args[1], |lower, (&start, &value)| {
            index.ge(start).select(Num(value), Num(lower)).0
        });
    }
    with(|recorder| {
        let spans = args[1..].iter().map(|&value| recorder.span(value));
        let span = spans.reduce(Span::hull).expect("there is a row");
        recorder.share(Op::Pick(starts.as_slice().into()), &args, &starts, span)
    })
}

/// Looks into how the index was made, where that leaves fewer rows to go through.
fn by_its_parts(index: Ref, rows: &[Ref]) -> Option<Ref> {
    let (offset, arms) = with(|recorder| (recorder.offset(index), recorder.arms(index)));
    let span = |value| Num(value).span();
    if let Some((rest, by)) = offset.filter(|&(rest, _)| span(rest).least >= 0) {
        let later = rows.get(usize::try_from(by).ok()?..).filter(|later| !later.is_empty())?;
        return Some(pick_operand(Num(rest), later));
    }
    if let Some([flag, yes, no]) = arms {
        let are_apart = span(yes).most < span(no).least || span(no).most < span(yes).least;
        let [yes, no] = are_apart.then(|| [yes, no].map(|arm| pick_operand(Num(arm), rows)))?;
        return Some(Flag(flag).select(Num(yes), Num(no)).0);
    }
    // The key of the row that a search found is known from that search.
    let search = with(|recorder| {
        let node = recorder.node(index)?;
        matches!(node.op, Op::FirstAfter).then(|| node.args.clone())
    })?;
    let searched = search[1..].as_chunks().0;
    let is_its_key = |(&[key, gate], &row): (&[Ref; 2], &Ref)| key == row && span(gate).least > 0;
    let are_its_keys = searched.len() <= rows.len() && searched.iter().zip(rows).all(is_its_key);
    let pairs = searched.iter().map(|&[key, gate]| (Num(key), Num(gate)));
    are_its_keys.then(|| first_after(Num(search[0]), pairs).1.0)
}

/// The row whose key comes next above `after`, or failing that the one with the lowest key,
/// and that key. Each row is a key and a gate, and counts only if its gate is above 0 and its
/// key is not `after` itself. Ties go to the first row. With no such row, it is 0 and `after`.
/// None of the numbers is negative.
pub fn first_after(after: Num, rows: impl IntoIterator<Item = (Num, Num)>) -> (Num, Num) {
    let (mut args, mut keys) = (vec![after.0], after.span());
    for (key, gate) in rows {
        assert!(gate.span().least >= 0, "a gate is never negative");
        keys = keys.hull(key.span());
        args.extend([key.0, gate.0]);
    }
    let rows = Span { least: 0, most: (args.len() as i32 / 2 - 1).max(0) };
    let find = |op, span| Num(with(|recorder| recorder.share(op, &args, &[], span)));
    (find(Op::FirstAfter, rows), find(Op::KeyAfter, keys))
}

/// The first row with the lowest key above zero, and that key; both 0 if there is none.
pub fn least_positive(keys: impl IntoIterator<Item = Num>) -> (Num, Num) {
    let keys: Vec<Num> = keys.into_iter().collect();
    match keys[..] {
        [only] => (Num::ZERO, only),
        _ => first_after(Num::ZERO, keys.into_iter().map(|key| (key, Num::from(1)))),
    }
}
