//! The state of a trial.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::node::TRUE;
use super::recorder::{GuardedWrite, Recorder, VarState, guard, with};
use super::{Flag, Num, Op, Purpose, Ref, Span, Value, VarId, pick};

impl Recorder {
    pub fn declare(&mut self, name: &'static str, bounds: Span, start: i32) -> VarId {
        let (span, written) = (Span::of(start), Some(Ref::Const(start)));
        let state = VarState {
            name,
            bounds,
            span,
            written,
            loaded: None,
            last_write: None,
            alias: None,
            is_counter: false,
            is_unchecked: false,
        };
        self.vars.push(state);
        self.vars.len() - 1
    }

    fn read(&mut self, var: VarId) -> Ref {
        match self.vars[var].last_write {
            Some(write) if self.guards.contains(&write.guard) => write.value,
            _ => self.current(var),
        }
    }

    /// `value`, to be written to `var`. So long as straying would not make its lanes wider,
    /// one check as the part ends does for all the writes. A trace checks each.
    fn fit(&mut self, var: VarId, value: Ref, live: Ref) -> Ref {
        let (bounds, span) = (self.vars[var].bounds, self.span(value));
        let is_near = span.hull(bounds).bytes() == bounds.bytes() && bounds.single().is_none();
        if self.purpose == Purpose::Tell || !is_near {
            return self.bounded(value, bounds, self.vars[var].name, live);
        }
        self.vars[var].is_unchecked |= !bounds.covers(span);
        value
    }

    pub fn write(&mut self, var: VarId, guard: Ref, value: Ref) {
        let before = match self.vars[var].last_write {
            Some(write) if write.guard == guard => write.before,
            _ => self.current(var),
        };
        self.vars[var].written = Some(self.select(guard, value, before));
        self.vars[var].last_write = Some(GuardedWrite { guard, value, before });
    }
}

/// One number or flag of a trial's state. Declare them before the setup, at the top level.
///
/// One that no rule in play changes is a constant, and one that none reads is dropped.
#[derive(Clone, Copy, Debug)]
pub struct Var<T = Num> {
    pub(super) id: VarId,
    holds: PhantomData<T>,
}

impl<T: Value> Var<T> {
    pub(super) const fn at(id: VarId) -> Self {
        Self { id, holds: PhantomData }
    }

    pub fn get(self) -> T {
        T::of(get(self.id))
    }

    pub fn set(self, value: impl Into<T>) {
        set(self.id, value.into().operand());
    }

    /// Sets it to some fixed value, because its own can no longer matter.
    pub fn forget(self) {
        set(self.id, Ref::Const(with(|recorder| recorder.vars[self.id].span.least)));
    }
}

#[inline(never)]
fn get(var: VarId) -> Ref {
    with(|recorder| recorder.read(var))
}

#[inline(never)]
fn set(var: VarId, value: Ref) {
    with(|recorder| {
        let guard = recorder.guard();
        let value = recorder.fit(var, value, guard);
        recorder.write(var, guard, value);
    });
}

impl Var {
    /// Leaving `bounds` is a fault that stops the run and gives the `name`. Tight bounds make for
    /// narrow lanes.
    pub fn new(name: &'static str, bounds: RangeInclusive<i32>, start: i32) -> Self {
        let bounds = Span { least: *bounds.start(), most: *bounds.end() };
        assert!(bounds.covers(Span::of(start)), "`{name}` starts at {start}, outside {bounds:?}");
        Self::at(with(|recorder| recorder.declare(name, bounds, start)))
    }

    /// Sets it to the most that it may be.
    pub fn refill(self) {
        self.set(with(|recorder| recorder.vars[self.id].bounds.most));
    }

    pub fn add(self, amount: impl Into<Num>) {
        self.add_operand(amount.into().0);
    }

    #[inline(never)]
    fn add_operand(self, amount: Ref) {
        with(|recorder| {
            let amount = recorder.select(recorder.guard(), amount, Ref::Const(0));
            let before = recorder.current(self.id);
            let sum = recorder.binary(Op::Add, before, amount);
            let sum = recorder.fit(self.id, sum, TRUE);
            recorder.write(self.id, TRUE, sum);
        });
    }
}

impl Var<Flag> {
    pub fn flag(name: &'static str, start: bool) -> Self {
        Self::at(with(|recorder| recorder.declare(name, Span::FLAG, -i32::from(start))))
    }

    /// A flag that starts false, and stays so unless it is `possible`.
    pub fn flag_if(name: &'static str, possible: bool) -> Self {
        Self::at(with(|recorder| {
            recorder.declare(name, Span { least: -i32::from(possible), most: 0 }, 0)
        }))
    }
}

/// A [`Var`] for each row, such as each combatant, where trials differ in the row they mean.
#[derive(Clone, Debug)]
pub struct Vars<T = Num>(Vec<Var<T>>);

impl<T> FromIterator<Var<T>> for Vars<T> {
    fn from_iter<I: IntoIterator<Item = Var<T>>>(rows: I) -> Self {
        Self(rows.into_iter().collect())
    }
}

impl<T: Value> Vars<T> {
    pub fn row(&self, row: usize) -> Var<T> {
        self.0[row]
    }

    #[inline(never)]
    pub fn get(&self, index: Num) -> T {
        match index.fixed() {
            Some(row) => self.0[row.clamp(0, self.0.len() as i32 - 1) as usize].get(),
            None => pick(index, self.0.iter().map(|var| var.get())),
        }
    }

    /// Rows whose bounds allow a single value are left out: the rules never change those.
    pub fn set(&self, index: Num, value: impl Into<T>) {
        self.set_operand(index, value.into().operand());
    }

    #[inline(never)]
    fn set_operand(&self, index: Num, value: Ref) {
        let span = index.span();
        let rows = (0..).zip(&self.0).filter(|(row, _)| span.covers(Span::of(*row)));
        with(|recorder| {
            let guard = recorder.guard();
            let bounds = rows.clone().map(|(_, var)| recorder.vars[var.id].bounds);
            let Some(widest) = bounds.reduce(Span::hull) else { return };
            let name = recorder.vars[self.0[0].id].name;
            let value = recorder.bounded(value, widest, name, guard);
            let aimed = recorder.select(guard, index.0, Ref::Const(-1));
            for (row, var) in rows {
                let hit = recorder.binary(Op::Equal, aimed, Ref::Const(row));
                let bounds = recorder.vars[var.id].bounds;
                // Row by row this costs too much to check in bulk, so only traces do.
                if recorder.purpose == Purpose::Tell {
                    recorder.bounded(value, bounds, name, hit);
                }
                if bounds.single().is_none() {
                    recorder.write(var.id, hit, value);
                }
            }
        });
    }
}

impl Vars<Flag> {
    /// Sets it in the rows where it can be set at all.
    pub fn raise(&self, index: Num) {
        let can_be = |var: &Var<Flag>| with(|recorder| recorder.vars[var.id].bounds.least < 0);
        self.set(index, pick(index, self.0.iter().map(|var| Flag::from(can_be(var)))));
    }
}

/// A total that steps add to and no rule reads. The exact engine keeps it out of its states.
#[derive(Clone, Copy, Debug)]
pub struct Counter(pub(super) Var);

impl Counter {
    /// `most` is the highest total that one trial can reach.
    pub fn new(name: &'static str, most: i32) -> Self {
        let var = Var::new(name, 0..=most, 0);
        with(|recorder| recorder.vars[var.id].is_counter = true);
        Self(var)
    }

    pub fn add(self, amount: impl Into<Num>) {
        self.add_number(amount.into());
    }

    /// For one that only says whether something ever happened. Outside a step it does nothing.
    pub fn mark(self) {
        if with(|recorder| recorder.in_step) {
            self.0.set(1);
        }
    }

    #[inline(never)]
    fn add_number(self, amount: Num) {
        assert!(!with(|recorder| recorder.in_setup), "only steps count");
        self.0.add(amount);
    }
}

/// A value that can be set from inside a [`super::when`], but is no part of the state.
pub struct Local<T = Num>(Cell<T>);

impl<T: Value> Local<T> {
    pub fn new(start: impl Into<T>) -> Self {
        Self(Cell::new(start.into()))
    }

    pub fn get(&self) -> T {
        self.0.get()
    }

    pub fn set(&self, value: impl Into<T>) {
        self.0.set(guard().either(value.into(), self.get()));
    }
}
