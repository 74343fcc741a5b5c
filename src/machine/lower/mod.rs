//! Chooses a kernel and a lane width for each node.

mod rows;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::by_lane::{ColumnChange, Writes};
use super::code::{AskKind, Kernel, Signedness, Width};
use crate::program::{Node, Op, Program, Ref, Span, VarId};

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
    Compute(Kernel, SmallVec<[Slot; 4]>),
    Ask(AskKind, SmallVec<[Slot; 4]>),
}

impl LoweredOp {
    /// It does nothing but make its result.
    pub fn is_pure(&self) -> bool {
        matches!(self, Self::Compute(kernel, _) if !matches!(kernel, Kernel::Check(_)))
    }

    pub fn args(&self) -> &[Slot] {
        let (Self::Compute(_, args) | Self::Ask(_, args)) = self;
        args
    }
}

pub struct Lowered {
    /// Each with the width of its result.
    pub tasks: Vec<(LoweredOp, Width)>,
    pub stores: Vec<(VarId, Slot)>,
    pub observed: Vec<Slot>,
    pub checks: Vec<&'static str>,
}

/// See [`super::MemoryMap::compile_step`] for what `is_step` allows.
pub fn lower(program: &Program, vars: &[Span], is_step: bool) -> Lowered {
    let Writes { runs, holders } =
        if is_step { Writes::of(program, vars) } else { Writes::default() };
    let changes = is_step.then(|| {
        let mut changes = vec![ColumnChange::Never; vars.len()];
        for &(var, value) in &program.stores {
            let is_in_place = matches!(value, Ref::Node(id) if holders[id as usize] == Some(var));
            changes[var] = if is_in_place { ColumnChange::ByWrites } else { ColumnChange::Anyhow };
        }
        changes
    });
    let mut lowering = Lowering {
        program,
        vars,
        tasks: Vec::new(),
        signs: Vec::new(),
        slots: Vec::new(),
        checks: Vec::new(),
        known: FxHashMap::default(),
        uses: program.uses(),
        searches: FxHashMap::default(),
        changes,
    };
    let mut runs = runs.iter().peekable();
    for (id, node) in program.nodes.iter().enumerate() {
        if let Some(run) = runs.next_if(|run| run.rows[0].0 == id) {
            lowering.write(run);
        }
        let slot = match holders.get(id) {
            Some(&Some(var)) => lowering.var(var),
            _ => lowering.node(node),
        };
        // A checked value shares its column, and is within its bounds only where it is live.
        if let (Home::Task(task), false) = (slot.home, matches!(node.op, Op::Bounded(..))) {
            lowering.signs[task] = Signedness::of(node.span);
        }
        lowering.slots.push(slot);
    }
    let stores = program.stores.iter();
    let stores =
        stores.map(|&(var, value)| (var, lowering.at(value, Width::of(vars[var])))).collect();
    let observed = program.observed.iter().map(|&value| lowering.narrowest(value)).collect();
    Lowered { tasks: lowering.tasks, stores, observed, checks: lowering.checks }
}

struct Lowering<'a> {
    program: &'a Program,
    vars: &'a [Span],
    tasks: Vec<(LoweredOp, Width)>,
    /// Of each task's result.
    signs: Vec<Signedness>,
    /// Where each node's value was first made. It may be wider than the value needs.
    slots: Vec<Slot>,
    known: FxHashMap<(Slot, Width), Slot>,
    uses: Vec<u32>,
    /// The row and key of each search so far, by its arguments.
    searches: FxHashMap<Vec<Ref>, [Slot; 2]>,
    /// In a step, how it changes each var.
    changes: Option<Vec<ColumnChange>>,
    checks: Vec<&'static str>,
}

const EVERY_LANE: Slot = constant(-1, Width::Byte);

const fn constant(value: i32, width: Width) -> Slot {
    Slot { home: Home::Const(value), width }
}

impl Lowering<'_> {
    fn node(&mut self, node: &Node) -> Slot {
        let args = &node.args[..];
        let spans = args.iter().map(|&arg| self.program.span(arg));
        let width = Width::of(spans.fold(node.span, Span::hull));
        let kernel = match &node.op {
            Op::Load(var) => return self.var(*var),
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
                return self.push(
                    LoweredOp::Ask(AskKind::LookUp(table.clone()), args[..].into()),
                    Width::of(node.span),
                );
            }
            Op::Choose(_) => return self.ask(AskKind::Choose, node),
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
                    && self.slots[flag as usize].width == width =>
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
        self.push(LoweredOp::Ask(AskKind::Die { most_sides: sides.most }, args[..].into()), width)
    }

    fn ask(&mut self, kind: AskKind, node: &Node) -> Slot {
        let args = node.args.iter().map(|&arg| self.narrowest(arg)).collect();
        self.push(LoweredOp::Ask(kind, args), Width::of(node.span))
    }

    fn apply(&mut self, kernel: Kernel, args: &[Ref], width: Width) -> Slot {
        let args = args.iter().map(|&arg| self.at(arg, width)).collect();
        self.push(LoweredOp::Compute(kernel, args), width)
    }

    fn compute(&mut self, kernel: Kernel, args: &[Slot], width: Width) -> Slot {
        self.push(LoweredOp::Compute(kernel, args.into()), width)
    }

    fn push(&mut self, task: LoweredOp, width: Width) -> Slot {
        self.tasks.push((task, width));
        self.signs.push(Signedness::Any);
        Slot { home: Home::Task(self.tasks.len() - 1), width }
    }

    fn var(&self, var: VarId) -> Slot {
        Slot { home: Home::Var(var), width: Width::of(self.vars[var]) }
    }

    fn narrowest(&mut self, value: Ref) -> Slot {
        self.at(value, Width::of(self.program.span(value)))
    }

    /// `value` in lanes of this width, which it fits.
    fn at(&mut self, value: Ref, width: Width) -> Slot {
        match value {
            Ref::Const(value) => constant(value, width),
            Ref::Node(id) => self.convert(self.slots[id as usize], width),
        }
    }

    fn convert(&mut self, slot: Slot, width: Width) -> Slot {
        if slot.width == width {
            return slot;
        }
        if let Some(&known) = self.known.get(&(slot, width)) {
            return known;
        }
        let is_far = slot.width != Width::Short && width != Width::Short;
        let near = if is_far { self.convert(slot, Width::Short) } else { slot };
        let sign = match slot.home {
            Home::Task(task) => self.signs[task],
            Home::Var(var) => Signedness::of(self.vars[var]),
            Home::Const(_) | Home::Table(_) => Signedness::Any,
        };
        let converted = self.compute(Kernel::Convert(sign), &[near], width);
        self.known.insert((slot, width), converted);
        converted
    }
}
