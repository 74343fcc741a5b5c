//! Numbers that are given only when a cell is played, so that many cells can share a program.

use super::recorder::{Recorder, with};
use super::{Num, Op, Program, Ref, Span, VarId};

/// The same in every trial of a cell. Rules can see its range, and never its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    /// Its place among the cell's arguments.
    pub index: usize,
    pub span: Span,
}

impl Parameter {
    /// One that is known, and so is no more than a constant.
    pub fn fixed(value: i32) -> Self {
        Self { index: 0, span: Span::of(value) }
    }

    /// The values that share a program with this one: 0, 1 to 4, 5 to 8, 9 to 16 and so on, and the
    /// same below 0. So a cell's program follows from the cell, and not from the sweep round it.
    pub fn range_of(value: i32) -> Span {
        let top = value.unsigned_abs().clamp(4, 1 << 30).next_power_of_two() as i32;
        let bottom = if top == 4 { 1 } else { top / 2 + 1 };
        match value {
            1.. if value <= top => Span { least: bottom, most: top },
            ..=-1 if value >= -top => Span { least: -top, most: -bottom },
            // A stat of 0 often takes whole rules out of play.
            _ => Span::of(value),
        }
    }

    pub fn get(self) -> Num {
        self.span.single().map_or_else(|| Num(with(|recorder| recorder.parameter(self))), Num::from)
    }
}

/// Some parameter has been read in this recording.
pub fn has_parameters() -> bool {
    with(|recorder| !recorder.parameters.is_empty())
}

impl Recorder {
    /// It is a var that nothing writes to.
    fn parameter(&mut self, Parameter { index, span }: Parameter) -> Ref {
        let known = self.parameters.iter().find(|known| known.0 == index).map(|known| known.1);
        let var = known.unwrap_or_else(|| {
            let var = self.declare("parameter", span, span.least);
            (self.vars[var].span, self.vars[var].written) = (span, None);
            self.parameters.push((index, var));
            var
        });
        self.get(var)
    }

    /// `value` as a parameter's var plus a constant, if it is that.
    pub(super) fn as_parameter(&self, program: &Program, value: Ref) -> Option<(VarId, i32)> {
        let Ref::Node(id) = value else { return None };
        let node = &program.nodes[id as usize];
        match (&node.op, &node.args[..]) {
            (&Op::Load(var), _) => {
                self.parameters.iter().any(|known| known.1 == var).then_some((var, 0))
            }
            (Op::Add, &[rest, Ref::Const(by)]) => {
                self.as_parameter(program, rest).map(|(var, offset)| (var, offset + by))
            }
            _ => None,
        }
    }
}
