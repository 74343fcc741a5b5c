//! Chooses a kernel and a lane width for each node.

mod rows;
mod state;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::by_lane::{ColumnChange, LaneWork};
use super::code::{AskKind, Kernel, Signedness, Width};
use crate::program::{Node, Op, Program, Ref, Rows, Span, VarId};

/// Dice up to this size are rolled on vectors.
pub const VECTOR_SIDES: i32 = 4096;
/// Fixed dice up to this size are rolled two to a 16-bit word.
pub const PAIRED_SIDES: i32 = 32;

/// A column that has no place in memory yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub home: Home,
    pub width: Width,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    /// The result of the task with this index.
    Task(usize),
    Var(VarId),
    Const(i32),
    Table([i8; 16]),
}

pub enum LoweredOp {
    Compute(Kernel),
    /// With its place among the rolls.
    Ask(AskKind, usize),
    /// Copies a column to a var's, outside any region.
    Store(VarId),
    /// From a column that is as deep in regions as this says.
    Gather(usize),
    Scatter(VarId),
    /// These two take an index, and the second a value.
    Read(Rows),
    Write(Rows),
    /// These are as the machine's commands. It holds the task after its `Leave` and its merges.
    Enter(usize),
    Leave,
    Merge,
}

pub struct LoweredTask {
    pub op: LoweredOp,
    pub args: SmallVec<[Slot; 4]>,
    /// Of its result.
    pub width: Width,
}

impl LoweredTask {
    /// It does nothing but make its result.
    pub fn is_pure(&self) -> bool {
        match self.op {
            LoweredOp::Compute(kernel) => !matches!(kernel, Kernel::Check(_)),
            LoweredOp::Gather(_) | LoweredOp::Read(_) | LoweredOp::Merge => true,
            _ => false,
        }
    }

    /// It can be a part of a fused loop.
    pub fn is_kernel(&self) -> bool {
        matches!(self.op, LoweredOp::Compute(_) | LoweredOp::Store(_))
    }

    /// The tasks whose results it takes.
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        self.args
            .iter()
            .filter_map(|arg| if let Home::Task(it) = arg.home { Some(it) } else { None })
    }

    /// Calls `visit` with each var whose column it touches, and whether it may write to that.
    pub fn each_var(&self, mut visit: impl FnMut(VarId, bool)) {
        let is_write = |work| matches!(work, LaneWork::Write { .. });
        let writes_rows =
            matches!(self.op, LoweredOp::Ask(AskKind::ByLane(it), _) if is_write(it.work));
        for (nth, arg) in self.args.iter().enumerate() {
            if let Home::Var(var) = arg.home {
                // Its rows follow `live`, the index and the value.
                visit(var, writes_rows && nth > 2);
            }
        }
        match &self.op {
            LoweredOp::Store(var) | LoweredOp::Scatter(var) => visit(*var, true),
            LoweredOp::Read(rows) => rows.vars().iter().for_each(|&var| visit(var, false)),
            LoweredOp::Write(rows) => rows.vars().iter().for_each(|&var| visit(var, true)),
            _ => {}
        }
    }
}

pub struct Lowered {
    pub tasks: Vec<LoweredTask>,
    pub stores: Vec<(VarId, Slot)>,
    pub observed: Vec<Slot>,
    pub checks: Vec<&'static str>,
}

/// Each var has its span and its width. See [`super::MemoryMap::compile_step`] for what `is_step`
/// allows.
pub fn lower(program: &Program, vars: &[(Span, Width)], is_step: bool) -> Lowered {
    let mut lowering = Lowering {
        program,
        vars,
        tasks: Vec::new(),
        signs: Vec::new(),
        values: Vec::new(),
        checks: Vec::new(),
        known: FxHashMap::default(),
        uses: program.uses(),
        searches: FxHashMap::default(),
        changes: is_step.then(|| state::changes(program, vars.len())),
        outlives: state::loads_that_outlive(program, vars.len()),
        regions: Vec::new(),
        merges: VecDeque::new(),
        rolls: 0,
    };
    for (id, node) in program.nodes.iter().enumerate() {
        let value = match (&node.op, node.args.first()) {
            (Op::Narrow, Some(&Ref::Node(same))) => lowering.values[same as usize],
            _ => LoweredValue {
                slot: lowering.node(id, node),
                depth: lowering.regions.len(),
                node: id,
            },
        };
        // These share a column, and are within their spans only in some lanes.
        if let (Home::Task(task), false) =
            (value.slot.home, matches!(node.op, Op::Bounded(..) | Op::Narrow))
        {
            lowering.signs[task] = Signedness::of(node.span);
        }
        lowering.values.push(value);
    }
    let stores = program.stores.iter();
    let stores = stores.map(|&(var, value)| (var, lowering.at(value, vars[var].1))).collect();
    let observed = program.observed.iter().map(|&value| lowering.narrowest(value)).collect();
    Lowered { tasks: lowering.tasks, stores, observed, checks: lowering.checks }
}

/// Where a node's value was first made. It may be wider than the value needs.
#[derive(Clone, Copy)]
struct LoweredValue {
    slot: Slot,
    /// In regions.
    depth: usize,
    /// The first node that has this value.
    node: usize,
}

struct Lowering<'a> {
    program: &'a Program,
    vars: &'a [(Span, Width)],
    tasks: Vec<LoweredTask>,
    /// Of each task's result.
    signs: Vec<Signedness>,
    values: Vec<LoweredValue>,
    /// A node's value at another width, or in the region that some task enters.
    known: FxHashMap<(usize, Width, Option<usize>), Slot>,
    uses: Vec<u32>,
    /// The row and key of each search so far, by its arguments and its region.
    searches: FxHashMap<(Vec<Ref>, Option<usize>), [Slot; 2]>,
    /// In a step, how it changes each var.
    changes: Option<Vec<ColumnChange>>,
    /// For each node, whether it is a load whose value is wanted after its var has changed.
    outlives: Vec<bool>,
    /// The task that enters each open region.
    regions: Vec<usize>,
    /// The results of the region just left, for the nodes that are still to come.
    merges: VecDeque<Slot>,
    rolls: usize,
    checks: Vec<&'static str>,
}

const EVERY_LANE: Slot = constant(-1, Width::Byte);

const fn constant(value: i32, width: Width) -> Slot {
    Slot { home: Home::Const(value), width }
}

impl Lowering<'_> {
    fn node(&mut self, id: usize, node: &Node) -> Slot {
        let args = &node.args[..];
        let spans = args.iter().map(|&arg| self.program.span(arg));
        let width = Width::of(spans.fold(node.span, Span::hull));
        let kernel = match &node.op {
            Op::Load(var) => return self.load(id, *var),
            Op::Store(var) => return self.store(*var, args[0]),
            Op::Read(rows) => return self.read(rows, args[0]),
            Op::Write(rows) => return self.write(rows, args[0], args[1]),
            Op::Enter => return self.enter(args[0]),
            Op::Leave => return self.leave(id),
            Op::Merge => return self.merges.pop_front().expect("it follows its region"),
            Op::Narrow => return self.narrowest(args[0]),
            Op::Add => Kernel::Add,
            Op::Sub => Kernel::Sub,
            Op::Min => return self.limit(Kernel::Min, node, width),
            Op::Max => return self.limit(Kernel::Max, node, width),
            Op::And => Kernel::And,
            Op::Or => Kernel::Or,
            Op::AndNot => Kernel::AndNot,
            Op::Greater => return self.compare(Kernel::Greater, args, width),
            Op::Equal => return self.compare(Kernel::Equal, args, width),
            Op::Mul => return self.apply(Kernel::Mul, args, width.max(Width::Short)),
            Op::Div
                if let Ref::Const(by) = args[1]
                    && by.count_ones() == 1 =>
            {
                return self.apply(Kernel::Halve(by.ilog2() as u8), &args[..1], width);
            }
            Op::Div if self.program.span(args[0]).most < 1 << 23 => {
                return self.apply(Kernel::Div, args, Width::Int);
            }
            Op::Div => return self.apply(Kernel::LongDiv, args, Width::Int),
            Op::Select => return self.select(args, width),
            Op::Pick(starts) => return self.pick(starts, args, width),
            Op::FirstAfter | Op::KeyAfter => return self.first_after(node, width),
            Op::Bounded(bounds, name) => return self.check(args, *bounds, name),
            Op::Die(0) => return self.die(node),
            Op::Throw(odds) => return self.ask(AskKind::Throw(odds.clone()), node),
            Op::Cast(dice, nth) => {
                return self.ask(AskKind::Cast(dice.clone(), *nth, node.span.least), node);
            }
            Op::LookUp(table) => {
                let args = [EVERY_LANE, self.narrowest(args[0])];
                let ask = LoweredOp::Ask(AskKind::LookUp(table.clone()), 0);
                return self.push(ask, &args, Width::of(node.span));
            }
            Op::Choose(_) => return self.ask(AskKind::Choose, node),
            Op::HandOut => unreachable!("a tape is flattened first"),
            Op::Die(_) | Op::Tell(_) => unreachable!("stories are told one trial at a time"),
        };
        self.apply(kernel, args, width)
    }

    /// Narrowing leaves a large number large, so a limit that fits narrower lanes is applied in those.
    fn limit(&mut self, kernel: Kernel, node: &Node, width: Width) -> Slot {
        let width = match node.args[1] {
            Ref::Const(limit) => Width::of(node.span.hull(Span::of(limit))),
            Ref::Node(_) => width,
        };
        self.apply(kernel, &node.args, width)
    }

    /// For the same reason, two numbers are compared in lanes that either fits with room to spare.
    fn compare(&mut self, kernel: Kernel, args: &[Ref], width: Width) -> Slot {
        let roomy = |value: Ref| {
            let Span { least, most } = self.program.span(value);
            Width::of(Span { least: least.saturating_sub(1), most: most.saturating_add(1) })
        };
        let width = match *args {
            [a @ Ref::Node(_), b @ Ref::Node(_)] => width.min(roomy(a)).min(roomy(b)),
            _ => width,
        };
        self.apply(kernel, args, width)
    }

    fn select(&mut self, args: &[Ref], width: Width) -> Slot {
        match *args {
            [flag, yes, Ref::Const(0)] => self.apply(Kernel::And, &[flag, yes], width),
            [flag, Ref::Const(0), no] => self.apply(Kernel::AndNot, &[flag, no], width),
            [flag, Ref::Const(-1), no] => self.apply(Kernel::Or, &[flag, no], width),
            [Ref::Node(flag), yes, no]
                if let Node { op: Op::Equal, args, .. } = &self.program.nodes[flag as usize]
                    && self.uses[flag as usize] == 1
                    && self.values[flag as usize].slot.width == width
                    && self.values[flag as usize].depth == self.regions.len() =>
            {
                self.apply(Kernel::SelectEqual, &[args[0], args[1], yes, no], width)
            }
            _ => self.apply(Kernel::Select, args, width),
        }
    }

    fn check(&mut self, args: &[Ref], bounds: Span, name: &'static str) -> Slot {
        let span = self.program.span(args[0]);
        let width =
            Width::of(span.hull(Span {
                least: bounds.least.max(span.least),
                most: bounds.most.min(span.most),
            }));
        let value = self.at(args[0], width);
        let under = (span.least < bounds.least).then_some([constant(bounds.least, width), value]);
        let over = (span.most > bounds.most).then_some([value, constant(bounds.most, width)]);
        for pair in under.into_iter().chain(over) {
            let mut strays = self.compute(Kernel::Greater, &pair, width);
            if args[1] != Ref::Const(-1) {
                let live = self.at(args[1], width);
                strays = self.compute(Kernel::And, &[strays, live], width);
            }
            if let Some(&enter) = self.regions.last() {
                // The last vector of a region has lanes that hold no trial.
                let mut mask = Slot { home: Home::Task(enter), width: Width::Byte };
                for wider in [Width::Short, Width::Int].into_iter().filter(|&wider| wider <= width)
                {
                    mask = self.convert(mask, wider);
                }
                strays = self.compute(Kernel::And, &[strays, mask], width);
            }
            self.compute(Kernel::Check(self.checks.len() as u32), &[strays], width);
            self.checks.push(name);
        }
        value
    }

    fn die(&mut self, node: &Node) -> Slot {
        let sides = self.program.span(node.args[1]);
        let width = match sides.single() {
            Some(..=PAIRED_SIDES) => Width::Byte,
            _ if sides.most <= VECTOR_SIDES => Width::Short,
            _ => Width::Int,
        };
        let args = [self.at(node.args[0], Width::Byte), self.at(node.args[1], width)];
        self.roll(AskKind::Die { most_sides: sides.most }, &args, width)
    }

    fn ask(&mut self, kind: AskKind, node: &Node) -> Slot {
        let args: Vec<Slot> = node.args.iter().map(|&arg| self.narrowest(arg)).collect();
        self.roll(kind, &args, Width::of(node.span))
    }

    fn apply(&mut self, kernel: Kernel, args: &[Ref], width: Width) -> Slot {
        let args: SmallVec<[Slot; 4]> = args.iter().map(|&arg| self.at(arg, width)).collect();
        self.compute(kernel, &args, width)
    }

    fn compute(&mut self, kernel: Kernel, args: &[Slot], width: Width) -> Slot {
        self.push(LoweredOp::Compute(kernel), args, width)
    }

    fn roll(&mut self, kind: AskKind, args: &[Slot], width: Width) -> Slot {
        self.rolls += 1;
        self.push(LoweredOp::Ask(kind, self.rolls - 1), args, width)
    }

    fn push(&mut self, op: LoweredOp, args: &[Slot], width: Width) -> Slot {
        self.tasks.push(LoweredTask { op, args: args.into(), width });
        self.signs.push(Signedness::Any);
        Slot { home: Home::Task(self.tasks.len() - 1), width }
    }

    fn var(&self, var: VarId) -> Slot {
        Slot { home: Home::Var(var), width: self.vars[var].1 }
    }

    fn narrowest(&mut self, value: Ref) -> Slot {
        self.at(value, Width::of(self.program.span(value)))
    }

    /// `value` in lanes of this width, which it fits.
    fn at(&mut self, value: Ref, width: Width) -> Slot {
        let LoweredValue { slot, depth, node } = match value {
            Ref::Const(value) => return constant(value, width),
            Ref::Node(id) => self.values[id as usize],
        };
        if slot.width == width && depth == self.regions.len() {
            return slot;
        }
        let key = (node, width, self.regions.last().copied());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let made = match (slot.width, width) {
            (from, to) if from == to => self.taking_sign(LoweredOp::Gather(depth), slot, width),
            (Width::Short, _) | (_, Width::Short) => {
                let near = self.at(value, slot.width);
                self.convert(near, width)
            }
            _ => {
                let near = self.at(value, Width::Short);
                self.convert(near, width)
            }
        };
        *self.known.entry(key).or_insert(made)
    }

    /// To the same width, or the next.
    fn convert(&mut self, slot: Slot, width: Width) -> Slot {
        self.taking_sign(LoweredOp::Compute(Kernel::Convert(self.sign(slot))), slot, width)
    }

    fn taking_sign(&mut self, op: LoweredOp, slot: Slot, width: Width) -> Slot {
        let (sign, made) = (self.sign(slot), self.push(op, &[slot], width));
        self.signs[self.tasks.len() - 1] = sign;
        made
    }

    fn sign(&self, slot: Slot) -> Signedness {
        match slot.home {
            Home::Task(task) => self.signs[task],
            Home::Var(var) => Signedness::of(self.vars[var].0),
            Home::Const(_) | Home::Table(_) => Signedness::Any,
        }
    }
}
