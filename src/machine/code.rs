//! A program in the form that the machine runs: operations on whole columns of lanes.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::by_lane::ByLane;
use super::jit::Jit;
use super::transfer::Transfers;
use super::{CacheLine, LANES};
use crate::dice::{Odds, RealDice};
use crate::program::Span;

/// The size of a lane. Each value gets the narrowest that its range fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Width {
    Byte,
    Short,
    Int,
}

impl Width {
    pub fn of(span: Span) -> Self {
        match span.bytes() {
            1 => Self::Byte,
            2 => Self::Short,
            _ => Self::Int,
        }
    }

    #[inline]
    pub const fn bytes(self) -> usize {
        1 << self as usize
    }

    /// The highest number that it holds.
    pub const fn most(self) -> i32 {
        i32::MAX >> (32 - 8 * self.bytes())
    }

    /// Four bytes in which each lane has this number, which is not negative.
    pub const fn repeated(self, number: i32) -> i32 {
        number * [0x0101_0101, 0x0001_0001, 1][self as usize]
    }

    /// The 64-byte lines in a column of this width.
    #[inline]
    pub const fn lines(self) -> usize {
        LANES * self.bytes() / 64
    }

    /// From one column to the next. The gap of a line keeps their lanes in different cache sets.
    #[inline]
    pub const fn stride(self) -> usize {
        self.lines() + 1
    }
}

/// One value for each lane, starting at a line of the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Col {
    pub at: u32,
    pub width: Width,
}

impl Col {
    pub fn lines(self) -> Range<usize> {
        self.at as usize..self.at as usize + self.width.lines()
    }
}

/// What is known of a value that is widened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signedness {
    Flag,
    NotNegative,
    Any,
}

impl Signedness {
    pub fn of(span: Span) -> Self {
        match span.least {
            0.. => Self::NotNegative,
            _ if span == Span::FLAG => Self::Flag,
            _ => Self::Any,
        }
    }
}

/// Arguments are as in [`crate::program::Op`], and as wide as the result unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    Add,
    Sub,
    /// Never of bytes.
    Mul,
    /// Of ints below 2^23, for which floats are exact.
    Div,
    /// Divides what is not negative by 2, this many times.
    Halve(u8),
    /// Of any ints.
    LongDiv,
    Min,
    Max,
    And,
    Or,
    AndNot,
    Greater,
    Equal,
    Select,
    /// Two to compare, then the value if they are equal and the value if not.
    SelectEqual,
    /// From the same width, or the next one up or down. What doesn't fit becomes the nearest that does.
    Convert(Signedness),
    /// Of bytes: an index below 16, and a table that is repeated every 16 lanes.
    Lookup,
    /// Index, first value, and for each further run the index before it and its value. The index may
    /// be known to lie between the first of those and the start of the last run.
    Pick {
        is_within: bool,
    },
    /// Key to come after, then each row's key, with its gate if any can be shut.
    FirstAfter {
        gated: bool,
    },
    KeyAfter {
        gated: bool,
    },
    /// The flag of a fault, which has this index in [`MachineCode::checks`]. It has no result.
    Check(u32),
}

#[derive(Clone, Debug)]
pub struct Instr {
    pub kernel: Kernel,
    pub to: Col,
    pub args: SmallVec<[Col; 4]>,
    /// Something beyond this run of kernels reads the result.
    #[cfg_attr(
        not(any(target_arch = "x86_64", target_family = "wasm")),
        expect(dead_code, reason = "only fusing needs it")
    )]
    pub is_kept: bool,
}

/// A roll or decision. `to` is none of its other columns.
#[derive(Clone, Debug)]
pub struct Ask {
    pub kind: AskKind,
    /// Its place among the program's rolls, which may be made in another order.
    pub nth: usize,
    pub to: Col,
    /// Of bytes.
    pub live: Col,
    /// It is known to be for every lane.
    pub is_for_all: bool,
    /// As in [`crate::program::Op`], after `live`.
    pub args: Vec<Col>,
}

#[derive(Clone, Debug)]
pub enum AskKind {
    /// Its faces count from 0.
    Die {
        most_sides: i32,
    },
    Throw(Arc<[Arc<Odds>]>),
    /// Which of its results, and the lowest that this can be.
    Cast(Arc<dyn RealDice>, usize, i32),
    /// The machine answers this itself.
    LookUp(Arc<[i32]>),
    /// And this.
    ByLane(ByLane),
    Choose,
}

impl AskKind {
    /// The sides of a die that is rolled two to a word, given the width of its result.
    pub fn paired_sides(&self, width: Width) -> Option<u16> {
        match *self {
            Self::Die { most_sides } if width == Width::Byte => Some(most_sides as u16),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub enum MachineCommand {
    Kernels(Vec<Instr>),
    Ask(Ask),
    Transfers(Transfers),
    /// Goes on with just the lanes that have the flag, side by side, or with none to the command
    /// after `leave`. The `mask` is then true in as many lanes.
    Enter {
        flags: Col,
        mask: Option<Col>,
        leave: usize,
    },
    Leave,
    /// `inside` goes to the lanes of the region just left, and `outside` to the rest.
    Merge {
        inside: Col,
        outside: Col,
        to: Col,
    },
}

impl MachineCommand {
    #[cfg(any(test, target_arch = "x86_64", target_family = "wasm"))]
    pub fn instrs(&self) -> &[Instr] {
        if let Self::Kernels(instrs) = self { instrs } else { &[] }
    }

    pub fn ask(&self) -> Option<&Ask> {
        if let Self::Ask(ask) = self { Some(ask) } else { None }
    }
}

#[derive(Debug)]
pub struct MachineCode {
    pub commands: Vec<MachineCommand>,
    /// Valid until the next code runs.
    pub observed: Vec<Col>,
    /// The columns that never change, each with the line that fills it.
    #[cfg_attr(
        not(any(target_arch = "x86_64", target_family = "wasm")),
        expect(dead_code, reason = "only fusing needs it")
    )]
    pub(super) constants: FxHashMap<Col, CacheLine>,
    /// The variable whose bounds each check is for.
    pub(super) checks: Vec<&'static str>,
    pub jit: Jit,
}

impl MachineCode {
    /// Roughly its running time, in operations on a column of bytes.
    pub fn cost(&self) -> usize {
        const ROLL: usize = 16;
        /// Few lanes come to a region, but each costs more.
        const APART: usize = 12;
        let (mut costs, mut depth) = ([0; 2], 0);
        for command in &self.commands {
            let work = |instr: &Instr| instr.args.len().div_ceil(3) * instr.to.width.bytes();
            costs[depth.min(1)] += match command {
                MachineCommand::Kernels(instrs) => instrs.iter().map(work).sum(),
                MachineCommand::Transfers(transfers) => 4 * ROLL * transfers.pairs.len(),
                _ => ROLL,
            };
            depth += usize::from(matches!(command, MachineCommand::Enter { .. }));
            depth -= usize::from(matches!(command, MachineCommand::Leave));
        }
        costs[0] + costs[1] / APART
    }

    /// It keeps [indexes](super::by_lane) of each lane's rows.
    pub fn needs_all_lanes(&self) -> bool {
        self.asks().any(|ask| matches!(ask.kind, AskKind::ByLane(_)))
    }

    pub fn asks(&self) -> impl Iterator<Item = &Ask> {
        self.commands.iter().filter_map(MachineCommand::ask)
    }
}
