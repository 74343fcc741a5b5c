//! Chooses how to do each operation across rows.

use rustc_hash::FxHashSet;

use super::{EVERY_LANE, Home, LoweredOp, Lowering, Slot, constant};
use crate::machine::by_lane::{BYTE_ROWS, ByLane, ColumnChange, FEWEST_ROWS, LaneWork};
use crate::machine::code::{AskKind, Kernel, Width};
use crate::program::{Node, Op, PLAYING, Ref, Span, run_of};

/// The most rows, and different keys, that work by lane keeps a list of.
const MOST_ROWS: i32 = 1 << 12;

impl Lowering<'_> {
    pub fn pick(&mut self, starts: &[i32], args: &[Ref], width: Width) -> Slot {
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
        let (first, last) = (starts[0], starts[starts.len() - 1]);
        let is_crowd = span.bytes() == 2 && starts.len() >= FEWEST_ROWS && self.regions.is_empty();
        if is_crowd && first >= 0 && last < MOST_ROWS {
            let width = rows.iter().map(|&row| Width::of(self.program.span(row))).max();
            let width = width.expect("there is a row");
            let mut slots = vec![self.narrowest(index)];
            slots.extend((first..=last).map(|row| self.at(rows[run_of(starts, row)], width)));
            let read = (LaneWork::Read { first: first as i16 }, self.change_of(&slots[1..]));
            return self.by_lane(read, EVERY_LANE, &slots, width);
        }
        let mut slots = vec![self.at(index, width), self.at(rows[0], width)];
        for (&start, &row) in starts.iter().zip(rows).skip(1) {
            slots.extend([constant(start - 1, width), self.at(row, width)]);
        }
        let is_within = span.least + 1 >= starts[1] && span.most <= last;
        self.compute(Kernel::Pick { is_within }, &slots, width)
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

    /// A row and its key are found together, whichever is asked for first.
    pub fn first_after(&mut self, node: &Node, width: Width) -> Slot {
        let key = (node.args.to_vec(), self.regions.last().copied());
        let known = self.searches.get(&key).copied();
        let found = known.unwrap_or_else(|| {
            let (after, rows) = (node.args[0], node.args[1..].as_chunks().0);
            match rows.len() {
                ..=BYTE_ROWS => self.scan(after, rows, width),
                _ if !self.regions.is_empty() => self.scan_in_parts(after, rows),
                _ if let Some(found) = self.search_in_order(after, rows) => found,
                _ if let Some(found) = self.lowest(after, rows) => found,
                _ => self.scan_in_parts(after, rows),
            }
        });
        self.searches.insert(key, found);
        found[usize::from(matches!(node.op, Op::KeyAfter))]
    }

    /// Both results get the same width, so that one pass finds them.
    fn scan(&mut self, after: Ref, rows: &[[Ref; 2]], width: Width) -> [Slot; 2] {
        let gated = rows.iter().any(|&[_, gate]| self.program.span(gate).least == 0);
        let mut args = vec![self.at(after, width)];
        for row in rows {
            args.extend(row[..1 + usize::from(gated)].iter().map(|&arg| self.at(arg, width)));
        }
        self.scan_slots(&args, gated)
    }

    fn scan_slots(&mut self, args: &[Slot], gated: bool) -> [Slot; 2] {
        [Kernel::FirstAfter { gated }, Kernel::KeyAfter { gated }]
            .map(|kernel| self.compute(kernel, args, args[0].width))
    }

    /// Each part has few enough rows for a byte to number, so narrow keys stay narrow.
    fn scan_in_parts(&mut self, after: Ref, rows: &[[Ref; 2]]) -> [Slot; 2] {
        let spans = rows.as_flattened().iter().map(|&arg| self.program.span(arg));
        let parts = Span::of((rows.len() / BYTE_ROWS) as i32).hull(self.program.span(after));
        let width = Width::of(spans.fold(parts, Span::hull));
        let bests: Vec<_> =
            rows.chunks(BYTE_ROWS).map(|part| self.scan(after, part, width)).collect();
        // A part with no open row gives `after` for its key, which shuts the part.
        let mut keys = vec![self.at(after, width)];
        keys.extend(bests.iter().map(|&[_, key]| key));
        let [part, key] = self.scan_slots(&keys, false);
        let mut within = vec![part, bests[0][0]];
        for (before, &[row, _]) in (0..).zip(&bests[1..]) {
            within.extend([constant(before, width), row]);
        }
        let within = self.compute(Kernel::Pick { is_within: true }, &within, width);
        let wide = Width::of(Span::of(rows.len() as i32));
        let [part, within] = [part, within]
            .map(|slot| if slot.width == wide { slot } else { self.convert(slot, wide) });
        let start = self.compute(Kernel::Mul, &[part, constant(BYTE_ROWS as i32, wide)], wide);
        [self.compute(Kernel::Add, &[start, within], wide), key]
    }

    /// None unless this is a step that changes no key, and goes round the rows as turns do.
    fn search_in_order(&mut self, after: Ref, rows: &[[Ref; 2]]) -> Option<[Slot; 2]> {
        let changes = self.changes.as_ref()?;
        let key_of = |&[key, _]: &[Ref; 2]| match key {
            Ref::Const(value) => Some(constant(value, Width::Short)),
            Ref::Node(id) => Some(self.values[id as usize].slot).filter(
                |slot| matches!(slot.home, Home::Var(var) if changes[var] == ColumnChange::Never),
            ),
        };
        let keys: Vec<Slot> = rows.iter().map(key_of).collect::<Option<_>>()?;
        let span = |value| self.program.span(value);
        let [key_span, gate_span] = [0, 1].map(|part| {
            rows.iter().map(|row| span(row[part])).reduce(Span::hull).expect("there is a row")
        });
        let is_large = key_span.hull(span(after)).most.max(rows.len() as i32) >= MOST_ROWS;
        // Gates that are worked out anew have to be asked lane by lane, which pays only for many.
        let is_kept_up = |&[_, gate]: &[Ref; 2]| {
            gate.node().is_none_or(|id| matches!(self.values[id].slot.home, Home::Var(_)))
        };
        let is_few = rows.len() <= 2 * BYTE_ROWS && !rows.iter().all(is_kept_up);
        if is_large || is_few || span(after).single().is_some() {
            return None;
        }
        let gates: Vec<Slot> =
            rows.iter().map(|&[_, gate]| self.at(gate, Width::of(gate_span))).collect();
        let next = (LaneWork::Next { keys: key_span.most as usize + 1 }, self.change_of(&gates));
        let mut slots = vec![self.at(after, Width::Short)];
        slots.extend(keys.into_iter().zip(gates).flat_map(<[Slot; 2]>::from));
        Some(self.search_by_lane(next, self.var(PLAYING), &slots))
    }

    /// None unless this is a step that looks for the lowest of vars that only writes change.
    fn lowest(&mut self, after: Ref, rows: &[[Ref; 2]]) -> Option<[Slot; 2]> {
        let is_open = |&[_, gate]: &[Ref; 2]| self.program.span(gate).least > 0;
        if after != Ref::Const(0) || rows.len() >= MOST_ROWS as usize || !rows.iter().all(is_open) {
            return None;
        }
        let keys: Vec<Slot> = rows.iter().map(|&[key, _]| self.narrowest(key)).collect();
        let lowest = (LaneWork::Lowest, self.change_of(&keys));
        let is_kept_up =
            lowest.1 < ColumnChange::Anyhow && keys.iter().all(|key| key.width == Width::Byte);
        is_kept_up.then(|| self.search_by_lane(lowest, EVERY_LANE, &keys))
    }

    /// The most that any of these is changed. A write to a column that is two rows would be heard once.
    pub fn change_of(&self, rows: &[Slot]) -> ColumnChange {
        let (Some(changes), mut seen) = (&self.changes, FxHashSet::default()) else {
            return ColumnChange::Anyhow;
        };
        let each = rows.iter().map(|row| match row.home {
            Home::Var(var) if changes[var] == ColumnChange::Never || seen.insert(var) => {
                changes[var]
            }
            Home::Const(_) | Home::Table(_) => ColumnChange::Never,
            Home::Var(_) | Home::Task(_) => ColumnChange::Anyhow,
        });
        each.fold(ColumnChange::Never, ColumnChange::max)
    }

    fn search_by_lane(
        &mut self,
        search: (LaneWork, ColumnChange),
        live: Slot,
        args: &[Slot],
    ) -> [Slot; 2] {
        let row = self.by_lane(search, live, args, Width::Short);
        [row, self.by_lane((LaneWork::Key, ColumnChange::Never), EVERY_LANE, &[row], Width::Short)]
    }

    pub fn by_lane(
        &mut self,
        (work, change): (LaneWork, ColumnChange),
        live: Slot,
        args: &[Slot],
        width: Width,
    ) -> Slot {
        let task = ByLane { work, number: self.tasks.len(), change };
        self.push(LoweredOp::Ask(AskKind::ByLane(task), 0), &[&[live], args].concat(), width)
    }
}
