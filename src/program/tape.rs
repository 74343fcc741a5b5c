//! Records a sample's step with its branches kept.
//!
//! Each `when` is a branch, and each read and write is a node of its own, however many rows it may
//! mean. Which branches are rare is found afterwards, and the tape is then flattened.

use super::node::TRUE;
use super::recorder::{Recorder, with};
use super::state::VarState;
use super::{Flag, Op, Ref, Rows, Span, Value, VarId, when};

#[derive(Default)]
pub(super) struct Tape {
    /// For each open `when` that has a branch, the length that `stored` had as it began.
    whens: Vec<Option<usize>>,
    /// Each var that has been stored in those, with what it could hold before.
    stored: Vec<(VarId, Span)>,
}

/// A value of the innermost [`when`], for use after it by just the trials that came by it. Any other
/// that leaves a `when` is worked out for every trial.
pub fn hand_out<T: Value>(value: T) -> T {
    T::of(handed_out(value.operand()))
}

#[inline(never)]
fn handed_out(value: Ref) -> Ref {
    with(|recorder| match recorder.open.last() {
        Some(&enter) if value > enter && value.node().is_some() => {
            recorder.push(Op::HandOut, &[enter, value], recorder.span(value))
        }
        _ => value,
    })
}

/// Where both the condition holds and `rule`, which is played only there, says so.
pub fn where_it_holds(condition: Flag, rule: &mut dyn FnMut() -> Flag) -> Flag {
    let mut holds = Flag::FALSE;
    when(condition, || holds = hand_out(rule()));
    condition & holds
}

impl VarState {
    #[inline]
    pub fn now(&self) -> Span {
        self.changed.unwrap_or(self.span)
    }

    fn change_to(&mut self, span: Span) {
        (self.changed, self.held) = (Some(span), self.held.hull(span));
    }
}

impl Recorder {
    fn tape(&mut self) -> &mut Tape {
        self.tape.as_mut().expect("a tape is being recorded")
    }

    /// With no condition, it holds wherever the one around it does.
    pub fn begin_when(&mut self, condition: Option<Ref>) {
        let length = self.tape().stored.len();
        let branch = condition.map(|condition| self.open_branch(condition));
        self.tape().whens.push(branch.map(|_| length));
    }

    pub fn end_when(&mut self) {
        let Some(length) = self.tape().whens.pop().flatten() else { return };
        self.close_branch();
        for at in length..self.tape().stored.len() {
            let (var, before) = self.tape().stored[at];
            let state = &mut self.vars[var];
            state.change_to(state.now().hull(before));
            state.loaded = None;
        }
    }

    pub fn merge(&mut self, enter: Ref, inside: Ref, outside: Ref) -> Ref {
        if enter == TRUE || inside == outside {
            return inside;
        }
        let span = self.span(inside).hull(self.span(outside));
        self.push(Op::Merge, &[enter, inside, outside], span)
    }

    pub fn get_on_tape(&mut self, var: VarId) -> Ref {
        let known = self.vars[var].loaded.filter(|&value| self.is_in_scope(value));
        known.unwrap_or_else(|| self.load(var, self.vars[var].now()))
    }

    /// Its bounds are checked once it is flattened.
    pub fn set_on_tape(&mut self, var: VarId, value: Ref) {
        if self.vars[var].loaded == Some(value) {
            return;
        }
        self.push(Op::Store(var), &[value], Span::of(0));
        let (value, before) = (self.narrow(value, self.vars[var].bounds), self.vars[var].now());
        self.tape().stored.push((var, before));
        let span = self.span(value);
        self.vars[var].change_to(span);
        self.vars[var].loaded = Some(value);
        self.vars[var].row.inspect(|&(array, _)| self.arrays[array].version += 1);
    }

    pub fn get_row_on_tape(&mut self, rows: Rows, index: Ref) -> Ref {
        let is_known = |&var: &VarId| {
            let state = &self.vars[var];
            state.now().single().is_some() || state.alias.is_some() && state.changed.is_none()
        };
        match rows.vars().iter().all(is_known) {
            true => self.pick_row(&rows, index, Self::get_on_tape),
            false => self.read(rows, index, &VarState::now),
        }
    }

    pub fn set_row_on_tape(&mut self, rows: Rows, index: Ref, value: Ref) {
        let span = self.span(value);
        for &var in rows.vars() {
            let state = &mut self.vars[var];
            if state.bounds.single().is_none() {
                state.change_to(state.now().hull(span));
                state.loaded = None;
            }
        }
        self.arrays[rows.array.id].version += 1;
        self.push(Op::Write(rows), &[index, value], Span::of(0));
    }
}
