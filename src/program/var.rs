//! The state of a trial.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::recorder::with;
use super::{Array, Flag, Num, Ref, Span, Value, VarId, pick};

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
    with(|recorder| recorder.get(var))
}

#[inline(never)]
fn set(var: VarId, value: Ref) {
    with(|recorder| recorder.set(var, value));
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
        self.set(self.get() + amount);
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
pub struct Vars<T = Num> {
    array: Arc<Array>,
    holds: PhantomData<T>,
}

impl<T> FromIterator<Var<T>> for Vars<T> {
    fn from_iter<I: IntoIterator<Item = Var<T>>>(rows: I) -> Self {
        let vars = rows.into_iter().map(|var| var.id).collect();
        Self { array: with(|recorder| recorder.declare_array(vars)), holds: PhantomData }
    }
}

impl<T: Value> Vars<T> {
    pub fn row(&self, row: usize) -> Var<T> {
        Var::at(self.array.vars[row])
    }

    /// An index past either end gives the row at that end.
    pub fn get(&self, index: Num) -> T {
        T::of(get_row(self.array.id, index.0))
    }

    /// An index past either end changes no row, and nor does one of a row whose bounds allow a
    /// single value.
    pub fn set(&self, index: Num, value: impl Into<T>) {
        set_row(self.array.id, index.0, value.into().operand());
    }
}

#[inline(never)]
fn get_row(array: usize, index: Ref) -> Ref {
    with(|recorder| recorder.get_row(array, index))
}

#[inline(never)]
fn set_row(array: usize, index: Ref, value: Ref) {
    with(|recorder| recorder.set_row(array, index, value));
}

impl Vars<Flag> {
    /// Sets it in the rows where it can be set at all.
    pub fn raise(&self, index: Num) {
        let can_be = |&var: &VarId| with(|recorder| recorder.vars[var].bounds.least < 0);
        self.set(index, pick(index, self.array.vars.iter().map(|var| Flag::from(can_be(var)))));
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
        self.0.set(T::of(merged(value.into().operand(), self.get().operand())));
    }
}

#[inline(never)]
fn merged(value: Ref, before: Ref) -> Ref {
    with(|recorder| match recorder.tape {
        Some(_) => recorder.merge(recorder.guard(), value, before),
        None => recorder.select(recorder.guard(), value, before),
    })
}
