//! What each var holds while a part is recorded with no branches.
//!
//! A write becomes a select between the new value and the old, and reaches the state as the part
//! ends. A write to one of many rows takes a select for each, so it is put off for as long as only
//! indices are read: the next may join it, and a read can take its value without the rows.

use std::mem::take;
use std::sync::Arc;

use super::node::TRUE;
use super::recorder::Recorder;
use super::{Array, Op, Purpose, Ref, Rows, Span, VarId};

/// With more rows than this that vary, a sample goes straight to each lane's own.
pub const MOST_PICKED: usize = 128;
/// Of an array: the writes that are put off, and the indices whose values are kept up.
const MOST_PENDING: usize = 4;
const MOST_SEEN: usize = 8;

pub(super) struct VarState {
    pub name: &'static str,
    /// What the rules promise that it stays within.
    pub bounds: Span,
    /// What it can hold when the part being recorded begins.
    pub span: Span,
    /// What it can hold now, if a tape has changed it; and all that any has made it hold.
    pub changed: Option<Span>,
    pub held: Span,
    /// Its value now, if the state doesn't have that yet; and the value that the state has.
    pub written: Option<Ref>,
    pub loaded: Option<Ref>,
    pub last_write: Option<GuardedWrite>,
    /// The setup leaves it at a parameter's var plus a constant, and no step has changed it. Reading
    /// that in its place lets a group's rows fold into one, as they do when they are constants.
    pub alias: Option<(VarId, i32)>,
    /// Its array, and its row in that.
    pub row: Option<(usize, i32)>,
    /// How often its span has grown upwards.
    pub growths: u8,
    pub is_counter: bool,
    /// What was written to it may lie outside its bounds.
    pub is_unchecked: bool,
}

/// Lets later code under the same guard see through the select that a write made.
#[derive(Clone, Copy)]
pub(super) struct GuardedWrite {
    guard: Ref,
    value: Ref,
    before: Ref,
}

pub(super) struct ArrayState {
    pub array: Arc<Array>,
    /// It counts the changes to the state's own rows, which tell one read of them from another.
    pub version: i32,
    pub seen: Vec<SeenRow>,
    pending: Vec<PendingWrite>,
}

/// What the row at an index holds now, wherever the index is among `rows`.
#[derive(Clone, Copy)]
pub(super) struct SeenRow {
    pub index: Ref,
    pub rows: Span,
    pub value: Ref,
    /// The writes to single rows that it has followed.
    pub updates: usize,
}

#[derive(Clone, Copy)]
struct PendingWrite {
    index: Ref,
    rows: Span,
    guard: Ref,
    value: Ref,
}

impl Recorder {
    pub fn declare(&mut self, name: &'static str, bounds: Span, start: i32) -> VarId {
        let span = Span::of(start);
        self.vars.push(VarState {
            name,
            bounds,
            span,
            changed: None,
            held: span,
            written: Some(Ref::Const(start)),
            loaded: None,
            last_write: None,
            alias: None,
            row: None,
            growths: 0,
            is_counter: false,
            is_unchecked: false,
        });
        self.vars.len() - 1
    }

    pub fn declare_array(&mut self, vars: Vec<VarId>) -> Arc<Array> {
        let array = Arc::new(Array { id: self.arrays.len(), vars });
        self.adopt(&array);
        array
    }

    pub fn adopt(&mut self, array: &Arc<Array>) {
        for (row, &var) in (0..).zip(&array.vars) {
            assert!(self.vars[var].row.replace((array.id, row)).is_none(), "a var is in one array");
        }
        let (array, seen, pending) = (array.clone(), Vec::new(), Vec::new());
        self.arrays.push(ArrayState { array, version: 0, seen, pending });
    }

    pub fn get(&mut self, var: VarId) -> Ref {
        if self.tape.is_some() {
            return self.get_on_tape(var);
        }
        self.settle_row(var);
        match self.vars[var].last_write {
            Some(write) if self.guards.contains(&write.guard) => write.value,
            _ => self.current(var),
        }
    }

    pub fn set(&mut self, var: VarId, value: Ref) {
        if self.tape.is_some() {
            return self.set_on_tape(var, value);
        }
        self.settle_row(var);
        let guard = self.guard();
        let before = match self.vars[var].last_write {
            Some(write) if write.guard == guard => write.before,
            _ if guard == TRUE => value,
            _ => self.current(var),
        };
        let (value, after) = match self.gain(value, before).filter(|_| guard != TRUE) {
            // Adding nothing takes less work than a select.
            Some(gain) => {
                let span = self.span(value).hull(self.span(before));
                let gain = self.select(guard, gain, Ref::Const(0));
                let sum = self.binary(&Op::Add, before, gain);
                let sum = self.narrow(sum, span);
                let sum = self.fit(var, sum, TRUE);
                (sum, sum)
            }
            None => {
                let value = self.fit(var, value, guard);
                (value, self.select(guard, value, before))
            }
        };
        self.vars[var].written = Some(after);
        self.vars[var].last_write =
            (value != after).then_some(GuardedWrite { guard, value, before });
        if let Some((array, row)) =
            self.vars[var].row.filter(|it| !self.arrays[it.0].seen.is_empty())
        {
            // Past a few, reading the rows anew is less work than following each.
            let most = if self.open.is_empty() { 3 } else { 32 };
            self.arrays[array].seen.retain_mut(|seen| {
                seen.updates += usize::from(seen.rows.covers(Span::of(row)));
                seen.updates <= most
            });
            self.follow(
                array,
                PendingWrite { index: Ref::Const(row), rows: Span::of(row), guard, value },
            );
        }
    }

    /// The value of `var` in every trial, whatever the guard, short of the writes that are put off.
    fn current(&mut self, var: VarId) -> Ref {
        let state = &self.vars[var];
        if let Some(value) = state.written.or(state.loaded.filter(|&it| self.is_in_scope(it))) {
            return value;
        }
        self.load(var, state.span)
    }

    pub fn load(&mut self, var: VarId, span: Span) -> Ref {
        let value = match (
            self.vars[var].alias.filter(|_| self.vars[var].changed.is_none()),
            span.single(),
        ) {
            (Some((parameter, by)), _) => {
                let value = self.get(parameter);
                self.binary(&Op::Add, value, Ref::Const(by))
            }
            (None, Some(only)) => Ref::Const(only),
            (None, None) => self.push(Op::Load(var), &[], span),
        };
        *self.vars[var].loaded.insert(value)
    }

    /// `value`, to be written to `var`. So long as straying would not make its lanes wider,
    /// one check as it reaches the state does for all the writes. A trace checks each.
    fn fit(&mut self, var: VarId, value: Ref, live: Ref) -> Ref {
        let (bounds, span) = (self.vars[var].bounds, self.span(value));
        let is_near = span.hull(bounds).bytes() == bounds.bytes() && bounds.single().is_none();
        if self.purpose == Purpose::Tell || !is_near {
            return self.bounded(value, bounds, self.vars[var].name, live);
        }
        self.vars[var].is_unchecked |= !bounds.covers(span);
        value
    }

    /// The rows that an index can mean, or the one at the end that it is past.
    fn rows_at(&self, array: usize, index: Ref) -> Rows {
        let array = self.arrays[array].array.clone();
        let span = self.span(index).within(Span { least: 0, most: array.vars.len() as i32 - 1 });
        Rows { array, span }
    }

    /// What every row holds, on a tape. Most arrays are of rules that are not in play, and have one.
    fn common_constant(&self, array: usize) -> Option<i32> {
        let vars = &self.arrays[array].array.vars;
        let first = self.vars[*vars.first().filter(|_| self.tape.is_some())?].now();
        first.single().filter(|_| vars.iter().all(|&var| self.vars[var].now() == first))
    }

    pub fn get_row(&mut self, array: usize, mut index: Ref) -> Ref {
        let vars = &self.arrays[array].array.vars;
        let all = Span { least: 0, most: vars.len() as i32 - 1 };
        if let Some(row) = self.span(index).within(all).single() {
            return self.get(vars[row as usize]);
        }
        if let Some(value) = self.common_constant(array) {
            return Ref::Const(value);
        }
        let rows = self.rows_at(array, index);
        index = self.binary(&Op::Max, index, Ref::Const(rows.span.least));
        index = self.binary(&Op::Min, index, Ref::Const(rows.span.most));
        if self.tape.is_some() {
            return self.get_row_on_tape(rows, index);
        }
        let plain = self.unnarrowed(index);
        let is_it = |seen: &&SeenRow| seen.index == plain && seen.rows.covers(rows.span);
        let mut value = match self.arrays[array].seen.iter().find(is_it) {
            Some(seen) => seen.value,
            None => self.look_at(rows, index),
        };
        while let Some([_, inside, _]) = self.arms(value).filter(|it| self.guards.contains(&it[0]))
        {
            value = inside;
        }
        value
    }

    fn look_at(&mut self, rows: Rows, index: Ref) -> Ref {
        let (array, span, plain) = (rows.array.id, rows.span, self.unnarrowed(index));
        let mut value = match self.goes_by_lane(&rows) {
            true => {
                rows.vars().iter().for_each(|&var| self.store(var));
                self.read(rows, index, &|state| state.span)
            }
            false => self.pick_row(&rows, index, Self::current),
        };
        for write in self.arrays[array].pending.clone() {
            value = self.after(write, (plain, span), value);
        }
        let seen = &mut self.arrays[array].seen;
        if seen.len() == MOST_SEEN {
            seen.remove(MOST_SEEN / 2);
        }
        seen.push(SeenRow { index: plain, rows: span, value, updates: 0 });
        value
    }

    pub fn pick_row(&mut self, rows: &Rows, index: Ref, get: fn(&mut Self, VarId) -> Ref) -> Ref {
        let all: Vec<Ref> = (0..=rows.span.most).map(|row| get(self, rows.var(row))).collect();
        self.pick(index, &all)
    }

    /// From the state itself.
    pub fn read(&mut self, rows: Rows, index: Ref, span: &dyn Fn(&VarState) -> Span) -> Ref {
        let spans = rows.vars().iter().map(|&var| span(&self.vars[var]));
        let span = spans.reduce(Span::hull).expect("there is a row");
        let detail = [rows.array.id as i32, self.arrays[rows.array.id].version];
        self.share(&Op::Read(rows), &[index], &detail, span)
    }

    fn goes_by_lane(&self, rows: &Rows) -> bool {
        let varying = || rows.vars().iter().filter(|&&var| self.vars[var].span.single().is_none());
        // An index that needs wider lanes makes going through the rows twice the work.
        let most = if rows.span.bytes() == 1 { MOST_PICKED } else { 15 };
        self.is_flattening && (!self.open.is_empty() || varying().count() > most)
    }

    pub fn set_row(&mut self, array: usize, index: Ref, value: Ref) {
        let (rows, guard) = (self.rows_at(array, index), self.guard());
        if !rows.span.meets(self.span(index)) {
            return;
        }
        let bounds = rows.vars().iter().map(|&var| self.vars[var].bounds);
        let (widest, name) = (bounds.reduce(Span::hull), self.vars[rows.array.vars[0]].name);
        let widest = widest.expect("there is a row");
        if let Some(row) = self.span(index).single().filter(|_| widest.single().is_none()) {
            return self.set(rows.var(row), value);
        }
        let value = self.bounded(value, widest, name, guard);
        // Row by row this costs too much to check in bulk, so only traces do.
        let is_told = self.purpose == Purpose::Tell;
        for row in (rows.span.least..=rows.span.most).filter(|_| is_told) {
            let is_it = self.binary(&Op::Equal, index, Ref::Const(row));
            let hit = self.binary(&Op::And, guard, is_it);
            self.bounded(value, self.vars[rows.var(row)].bounds, name, hit);
        }
        if widest.single().is_some() {
            return;
        }
        if self.tape.is_some() {
            return self.set_row_on_tape(rows, index, value);
        }
        let mut write =
            PendingWrite { index: self.unnarrowed(index), rows: rows.span, guard, value };
        self.follow(array, write);
        let pending = &mut self.arrays[array].pending;
        let latest = pending.iter().rposition(|other| other.rows.meets(write.rows));
        if let Some(at) =
            latest.filter(|&at| (pending[at].index, pending[at].rows) == (write.index, write.rows))
        {
            let earlier = pending.remove(at);
            write.value = self.select(guard, value, earlier.value);
            write.guard = match self.guards.contains(&earlier.guard) {
                true => earlier.guard,
                false => self.binary(&Op::Or, earlier.guard, guard),
            };
        }
        self.arrays[array].pending.push(write);
        if self.arrays[array].pending.len() > MOST_PENDING {
            self.settle(array);
        }
    }

    /// Keeps up what has been seen of an array.
    fn follow(&mut self, array: usize, write: PendingWrite) {
        let mut all = take(&mut self.arrays[array].seen);
        for seen in &mut all {
            seen.value = self.after(write, (seen.index, seen.rows), seen.value);
        }
        self.arrays[array].seen = all;
    }

    /// What the row at an index holds after a write.
    fn after(&mut self, write: PendingWrite, (index, rows): (Ref, Span), before: Ref) -> Ref {
        if !write.rows.meets(rows) {
            return before;
        }
        let is_same = self.binary(&Op::Equal, write.index, index);
        let hit = self.binary(&Op::And, write.guard, is_same);
        self.select(hit, write.value, before)
    }

    fn settle_row(&mut self, var: VarId) {
        if let Some((array, row)) = self.vars[var].row
            && self.arrays[array].pending.iter().any(|write| write.rows.covers(Span::of(row)))
        {
            self.settle(array);
        }
    }

    /// Makes the writes that were put off.
    pub fn settle(&mut self, array: usize) {
        for PendingWrite { index, rows, guard, value } in take(&mut self.arrays[array].pending) {
            let rows = Rows { array: self.arrays[array].array.clone(), span: rows };
            let aimed = self.select(guard, index, Ref::Const(-1));
            if self.goes_by_lane(&rows) {
                rows.vars().iter().for_each(|&var| self.store(var));
                rows.vars().iter().for_each(|&var| self.forget(var));
                self.arrays[array].version += 1;
                self.push(Op::Write(rows), &[aimed, value], Span::of(0));
                continue;
            }
            for (row, &var) in (rows.span.least..).zip(rows.vars()) {
                if self.vars[var].bounds.single().is_none() {
                    let hit = self.binary(&Op::Equal, aimed, Ref::Const(row));
                    let before = self.current(var);
                    self.vars[var].written = Some(self.select(hit, value, before));
                    self.vars[var].last_write = None;
                }
            }
        }
    }

    /// The state has a value for it that is not known here.
    pub fn forget(&mut self, var: VarId) {
        (self.vars[var].loaded, self.vars[var].last_write) = (None, None);
    }

    /// Gives the state the var's value now, and not as the part ends.
    pub fn store(&mut self, var: VarId) {
        if let Some(value) = self.take_written(var) {
            self.push(Op::Store(var), &[value], Span::of(0));
            self.vars[var].loaded = Some(value);
            self.vars[var].row.inspect(|&(array, _)| self.arrays[array].version += 1);
        }
    }

    fn take_written(&mut self, var: VarId) -> Option<Ref> {
        let state = &mut self.vars[var];
        let (is_unchecked, &mut VarState { bounds, name, span, .. }) =
            (take(&mut state.is_unchecked), &mut *state);
        let mut value = state.written.take().filter(|&value| Some(value) != state.loaded)?;
        if self.is_flattening && span.single().is_some() {
            return None;
        }
        if is_unchecked {
            value = self.bounded(value, bounds, name, TRUE);
        }
        Some(if self.is_flattening { self.narrow(value, span) } else { value })
    }

    /// What a part leaves in the state as it ends.
    pub fn take_stores(&mut self) -> Vec<(VarId, Ref)> {
        for array in 0..self.arrays.len() {
            self.settle(array);
            self.arrays[array].seen.clear();
        }
        let stores = (0..self.vars.len()).filter_map(|var| Some((var, self.take_written(var)?)));
        let stores = stores.collect();
        (0..self.vars.len()).for_each(|var| self.forget(var));
        stores
    }
}
