//! Chooses a kernel and a lane width for each node.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::code::{AskKind, Kernel, Width};
use crate::program::{Node, Op, Program, Ref, Span, VarId, run_of};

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

pub enum Task {
    Compute(Kernel, SmallVec<[Slot; 4]>),
    Ask(AskKind, SmallVec<[Slot; 4]>),
}

impl Task {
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
    pub tasks: Vec<(Task, Width)>,
    pub stores: Vec<(VarId, Slot)>,
    pub observed: Vec<Slot>,
    pub checks: Vec<&'static str>,
}

pub fn lower(program: &Program, vars: &[Span]) -> Lowered {
    let mut lowering = Lowering {
        program,
        vars,
        tasks: Vec::new(),
        slots: Vec::new(),
        checks: Vec::new(),
        known: FxHashMap::default(),
        uses: program.uses(),
    };
    for node in &program.nodes {
        let slot = lowering.node(node);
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
    tasks: Vec<(Task, Width)>,
    /// Where each node's value was first made. It may be wider than the value needs.
    slots: Vec<Slot>,
    known: FxHashMap<(Slot, Width), Slot>,
    uses: Vec<u32>,
    checks: Vec<&'static str>,
}

fn constant(value: i32, width: Width) -> Slot {
    Slot { home: Home::Const(value), width }
}

impl Lowering<'_> {
    fn node(&mut self, node: &Node) -> Slot {
        let args = &node.args[..];
        let spans = args.iter().map(|&arg| self.program.span(arg));
        let width = Width::of(spans.fold(node.span, Span::hull));
        let kernel = match &node.op {
            Op::Load(var) => {
                return Slot { home: Home::Var(*var), width: Width::of(self.vars[*var]) };
            }
            Op::Add => Kernel::Add,
            Op::Sub => Kernel::Sub,
            Op::Min => Kernel::Min,
            Op::Max => Kernel::Max,
            Op::And => Kernel::And,
            Op::Or => Kernel::Or,
            Op::AndNot => Kernel::AndNot,
            Op::Greater => Kernel::Greater,
            Op::Equal => Kernel::Equal,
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
                let args = [constant(-1, Width::Byte), self.narrowest(args[0])];
                return self.push(
                    Task::Ask(AskKind::LookUp(table.clone()), args[..].into()),
                    Width::of(node.span),
                );
            }
            Op::Choose(_) => return self.ask(AskKind::Choose, node),
            Op::Die(_) | Op::Tell(_) => unreachable!("stories are told one trial at a time"),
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

    fn pick(&mut self, starts: &[i32], args: &[Ref], width: Width) -> Slot {
        let (index, rows) = (args[0], &args[1..]);
        let span = self.program.span(index);
        let constants: Option<Vec<i8>> = (rows.iter())
            .map(|row| if let Ref::Const(value) = *row { i8::try_from(value).ok() } else { None })
            .collect();
        let small = width == Width::Byte && span.width() < 32 && span.least > -96;
        if let Some(values) = constants.filter(|_| small) {
            let entry = |at: i32| values[run_of(starts, at)];
            return self.lookup(index, span, entry);
        }
        let mut slots = vec![self.at(index, width), self.at(rows[0], width)];
        for (&start, &row) in starts.iter().zip(rows).skip(1) {
            slots.extend([constant(start - 1, width), self.at(row, width)]);
        }
        self.compute(Kernel::Pick, &slots, width)
    }

    fn lookup(&mut self, index: Ref, span: Span, entry: impl Fn(i32) -> i8) -> Slot {
        let width = Width::Byte;
        let index = self.at(index, width);
        let from = |this: &mut Self, index: Slot, first: i32| {
            let table = Home::Table(std::array::from_fn(|offset| entry(first + offset as i32)));
            let offset = match first {
                0 => index,
                _ => this.compute(Kernel::Sub, &[index, constant(first, width)], width),
            };
            this.compute(Kernel::Lookup, &[offset, Slot { home: table, width }], width)
        };
        let last_change = (span.least..span.most).rfind(|&at| entry(at) != entry(at + 1));
        if let Some(last) = last_change.filter(|last| span.least >= 0 && *last < 15) {
            let index = match span.most {
                ..16 => index,
                _ => self.compute(Kernel::Min, &[index, constant(last + 1, width)], width),
            };
            return from(self, index, 0);
        }
        let marked: Vec<i32> = (span.least..=span.most).filter(|&at| entry(at) != 0).collect();
        if span.width() >= 16 && matches!(marked.len(), 1 | 2) {
            let values: Vec<Slot> = (marked.into_iter())
                .map(|at| {
                    let is_it = self.compute(Kernel::Equal, &[index, constant(at, width)], width);
                    self.compute(Kernel::And, &[is_it, constant(entry(at).into(), width)], width)
                })
                .collect();
            return if let [only] = values[..] {
                only
            } else {
                self.compute(Kernel::Or, &values, width)
            };
        }
        let reach = if span.width() < 16 { 16 } else { 32 };
        let first = if span.least >= 0 && span.most < reach { 0 } else { span.least };
        let low = from(self, index, first);
        if reach == 16 {
            return low;
        }
        let high = from(self, index, first + 16);
        let is_high = self.compute(Kernel::Greater, &[index, constant(first + 15, width)], width);
        self.compute(Kernel::Select, &[is_high, high, low], width)
    }

    /// Both results get the same width, so that a fused loop finds them in one pass.
    fn first_after(&mut self, node: &Node, width: Width) -> Slot {
        let rows = node.args[1..].as_chunks().0;
        let gated = rows.iter().any(|&[_, gate]| self.program.span(gate).least == 0);
        let kernel = match node.op {
            Op::KeyAfter => Kernel::KeyAfter { gated },
            _ => Kernel::FirstAfter { gated },
        };
        let mut args = vec![node.args[0]];
        args.extend(rows.iter().flat_map(|row| &row[..1 + usize::from(gated)]));
        self.apply(kernel, &args, width.max(Width::of(Span::of(rows.len() as i32 - 1))))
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
        self.push(Task::Ask(AskKind::Die { most_sides: sides.most }, args[..].into()), width)
    }

    fn ask(&mut self, kind: AskKind, node: &Node) -> Slot {
        let args = node.args.iter().map(|&arg| self.narrowest(arg)).collect();
        self.push(Task::Ask(kind, args), Width::of(node.span))
    }

    fn apply(&mut self, kernel: Kernel, args: &[Ref], width: Width) -> Slot {
        let args = args.iter().map(|&arg| self.at(arg, width)).collect();
        self.push(Task::Compute(kernel, args), width)
    }

    fn compute(&mut self, kernel: Kernel, args: &[Slot], width: Width) -> Slot {
        self.push(Task::Compute(kernel, args.into()), width)
    }

    fn push(&mut self, task: Task, width: Width) -> Slot {
        self.tasks.push((task, width));
        Slot { home: Home::Task(self.tasks.len() - 1), width }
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
        let converted = self.compute(Kernel::Convert, &[near], width);
        self.known.insert((slot, width), converted);
        converted
    }
}
