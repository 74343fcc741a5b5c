//! Works out each new value's range, and simplifies it as far as that allows.

use Ref::Const;

use super::node::{FALSE, TRUE};
use super::recorder::Recorder;
use super::{Abort, Op, Ref, Span};

const BIT: Span = Span { least: 0, most: 1 };

impl Recorder {
    pub fn binary(&mut self, op: &Op, a: Ref, b: Ref) -> Ref {
        let commutes =
            matches!(op, Op::Add | Op::Mul | Op::Min | Op::Max | Op::And | Op::Or | Op::Equal);
        // Constants sort last, so the cases below need look for one only on the right.
        let (a, b) = if commutes && a > b { (b, a) } else { (a, b) };
        let span = self.binary_span(op, self.span(a), self.span(b));
        if let (Const(a), Const(b)) = (a, b) {
            return Const(op.apply(a, b));
        }
        let simpler = match op {
            Op::And | Op::Or | Op::AndNot => self.simpler_logic(op, a, b),
            _ => self.between_constants(op, a, b).or_else(|| self.simpler_arithmetic(op, a, b)),
        };
        match (simpler, op) {
            (Some(simpler), _) => simpler,
            (None, Op::Greater | Op::Equal) => {
                self.share(op, &[self.shared_form(a), self.shared_form(b)], &[], span)
            }
            (None, _) => self.share(op, &[a, b], &[], span),
        }
    }

    pub fn select(&mut self, condition: Ref, a: Ref, b: Ref) -> Ref {
        if let Some(opposite) = self.negated(condition) {
            return self.select(opposite, b, a);
        }
        let a = self.arms(a).filter(|arms| arms[0] == condition).map_or(a, |arms| arms[1]);
        let b = self.arms(b).filter(|arms| arms[0] == condition).map_or(b, |arms| arms[2]);
        let span = self.span(a).hull(self.span(b));
        match (condition, a, b) {
            (TRUE, ..) => a,
            (FALSE, ..) => b,
            _ if a == b => a,
            (_, _, FALSE) if span == Span::FLAG => self.binary(&Op::And, condition, a),
            (_, FALSE, _) if span == Span::FLAG => self.binary(&Op::AndNot, condition, b),
            (_, TRUE, _) if span == Span::FLAG => self.binary(&Op::Or, condition, b),
            (_, _, FALSE) if let Some([inner, value, FALSE]) = self.arms(a) => {
                let both = self.binary(&Op::And, condition, inner);
                self.select(both, value, FALSE)
            }
            _ => self.share(&Op::Select, &[condition, a, b], &[], span),
        }
    }

    /// `value`, which the rules promise lies within `bounds` wherever `live` holds.
    pub fn bounded(&mut self, value: Ref, bounds: Span, name: &'static str, live: Ref) -> Ref {
        let span = self.span(value);
        if bounds.covers(span) {
            return value;
        }
        self.push(Op::Bounded(bounds, name), &[value, live], span.within(bounds))
    }

    /// `value`, which is known to lie within `bounds` wherever it matters.
    pub fn narrow(&mut self, value: Ref, bounds: Span) -> Ref {
        let span = self.span(value);
        if bounds.covers(span) {
            return value;
        }
        let span = span.within(bounds);
        self.share(&Op::Narrow, &[self.unnarrowed(value)], &[span.least, span.most], span)
    }

    #[inline]
    pub fn unnarrowed(&self, value: Ref) -> Ref {
        self.node(value).filter(|node| matches!(node.op, Op::Narrow)).map_or(value, |it| it.args[0])
    }

    /// The same where that takes no wider lanes, so that work on either is done once.
    #[inline]
    pub fn shared_form(&self, value: Ref) -> Ref {
        let plain = self.unnarrowed(value);
        if self.span(plain).bytes() == self.span(value).bytes() { plain } else { value }
    }

    /// What `value` adds to `before`, if it is made that way.
    pub fn gain(&mut self, value: Ref, before: Ref) -> Option<Ref> {
        let is_before = |part: Ref| self.unnarrowed(part) == self.unnarrowed(before);
        match (self.operands(value, &Op::Add), self.operands(value, &Op::Sub)) {
            (Some([a, b]), _) if is_before(a) => Some(b),
            (Some([a, b]), _) if is_before(b) => Some(a),
            (_, Some([a, flag])) if is_before(a) && self.span(flag) == Span::FLAG => {
                Some(self.select(flag, Const(1), FALSE))
            }
            _ => None,
        }
    }

    #[inline]
    fn binary_span(&mut self, op: &Op, a: Span, b: Span) -> Span {
        let (a0, a1) = (i64::from(a.least), i64::from(a.most));
        let (b0, b1) = (i64::from(b.least), i64::from(b.most));
        let (least, most) = match op {
            Op::Add => (a0 + b0, a1 + b1),
            Op::Sub => (a0 - b1, a1 - b0),
            Op::Mul => {
                let corners = [a0 * b0, a0 * b1, a1 * b0, a1 * b1].into_iter();
                corners.fold((i64::MAX, i64::MIN), |(low, high), x| (low.min(x), high.max(x)))
            }
            Op::Div => (a0 / b1.max(1), a1 / b0.max(1)),
            Op::Min => (a0.min(b0), a1.min(b1)),
            Op::Max => (a0.max(b0), a1.max(b1)),
            Op::Greater => (-i64::from(a1 > b0), -i64::from(a0 > b1)),
            Op::Equal if a1 < b0 || b1 < a0 => (0, 0),
            Op::And if a0 >= 0 && b0 >= 0 => (0, a1.min(b1)),
            Op::Or if a0 >= 0 && b0 >= 0 => {
                (a0.max(b0), (a1.max(b1) as u64 + 1).next_power_of_two() as i64 - 1)
            }
            _ => (-1, 0),
        };
        let mut fit = |end: i64| {
            if i32::try_from(end).is_err() {
                self.abort.get_or_insert(Abort::HugeNumbers);
            }
            end.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        Span { least: fit(least), most: fit(most) }
    }

    fn simpler_arithmetic(&mut self, op: &Op, a: Ref, b: Ref) -> Option<Ref> {
        let (left, right) = (self.span(a), self.span(b));
        Some(match (op, b, self.offset(a)) {
            (Op::Add | Op::Sub, Const(0), _) | (Op::Mul | Op::Div, Const(1), _) => a,
            (Op::Sub, Const(k), _) => self.binary(&Op::Add, a, Const(k.checked_neg()?)),
            (Op::Add, Const(k), Some((x, by))) => {
                self.binary(&Op::Add, x, Const(k.checked_add(by)?))
            }
            (Op::Greater | Op::Equal, Const(k), Some((x, by))) => {
                self.binary(op, x, Const(k.checked_sub(by)?))
            }
            (Op::Sub | Op::Greater, _, _)
                if let (Const(k), Some((x, by))) = (a, self.offset(b)) =>
            {
                self.binary(op, Const(k.checked_sub(by)?), x)
            }
            (Op::Mul, Const(2), _) => self.binary(&Op::Add, a, a),
            (Op::Mul, ..) if left == BIT || right == BIT => {
                let (bit, other) = if left == BIT { (a, b) } else { (b, a) };
                let is_set = self.binary(&Op::Greater, bit, FALSE);
                self.select(is_set, other, FALSE)
            }
            // Where each arm settles a test, the select's own condition does.
            (Op::Greater | Op::Equal, Const(_), _)
                if let Some([flag, yes, no]) = self.arms(a)
                    && let [Some(yes), Some(no)] = [yes, no]
                        .map(|arm| self.binary_span(op, self.span(arm), right).single()) =>
            {
                self.select(flag, Const(yes), Const(no))
            }
            (Op::Sub, ..)
                if let (Const(k), Some([Const(other), x])) = (a, self.operands(b, op)) =>
            {
                self.binary(&Op::Add, x, Const(k.checked_sub(other)?))
            }
            (Op::Greater, Const(k), _)
                if let Some([x, Const(floor)]) = self.operands(a, &Op::Max)
                    && floor <= k =>
            {
                self.binary(&Op::Greater, x, b)
            }
            (Op::Sub | Op::Greater, ..) if a == b => FALSE,
            (Op::Equal, ..) if a == b => TRUE,
            (Op::Min | Op::Max, ..) if a == b => a,
            (Op::Min, ..) if left.most <= right.least => a,
            (Op::Min, ..) if right.most <= left.least => b,
            (Op::Max, ..) if left.least >= right.most => a,
            (Op::Max, ..) if right.least >= left.most => b,
            // A true flag is -1, so counting one takes no select.
            (Op::Add, ..) => match (self.counted(a), self.counted(b)) {
                (_, Some(flag)) => self.binary(&Op::Sub, a, flag),
                (Some(flag), _) => self.binary(&Op::Sub, b, flag),
                _ => return None,
            },
            (Op::Sub, ..) => self.binary(&Op::Add, a, self.counted(b)?),
            _ => return None,
        })
    }

    fn simpler_logic(&mut self, op: &Op, a: Ref, b: Ref) -> Option<Ref> {
        let contains =
            |whole, part| self.operands(whole, &Op::And).is_some_and(|x| x.contains(&part));
        Some(match (op, a, b) {
            (Op::And, _, TRUE) | (Op::Or, _, FALSE) => a,
            (Op::And, _, FALSE) | (Op::AndNot, TRUE, _) | (Op::AndNot, _, FALSE) => FALSE,
            (Op::Or, _, TRUE) => TRUE,
            (Op::AndNot, FALSE, _) => b,
            (Op::And | Op::Or, ..) if a == b => a,
            (Op::AndNot, ..) if a == b || contains(b, a) => FALSE,
            (Op::And, ..) if contains(b, a) => b,
            (Op::Or, ..) if self.negated(b) == Some(a) => TRUE,
            (Op::And, ..) => match (self.negated(a), self.negated(b)) {
                (_, Some(opposite)) => self.binary(&Op::AndNot, opposite, a),
                (Some(opposite), _) => self.binary(&Op::AndNot, opposite, b),
                _ => return None,
            },
            (Op::Or, ..) if contains(b, a) => a,
            (Op::Or, ..) if let (Some(a), Some(b)) = (self.negated(a), self.negated(b)) => {
                let both = self.binary(&Op::And, a, b);
                self.binary(&Op::AndNot, both, TRUE)
            }
            (Op::Or, ..)
                if let Some([_, same]) = self.operands(b, &Op::AndNot)
                    && same == a =>
            {
                a
            }
            (Op::AndNot, ..) => self.binary(&Op::And, self.negated(a)?, b),
            _ => return None,
        })
    }

    /// Numbers that differ only by group are selects between constants, and stay so.
    fn between_constants(&mut self, op: &Op, a: Ref, b: Ref) -> Option<Ref> {
        let constants = |value: Ref| match (value, self.arms(value)) {
            (Const(_), _) => Some((None, value, value)),
            (_, Some([flag, yes @ Const(_), no @ Const(_)])) => Some((Some(flag), yes, no)),
            _ => None,
        };
        let (left, right) = (constants(a)?, constants(b)?);
        let flag = left.0.or(right.0).filter(|&flag| right.0.is_none_or(|other| other == flag))?;
        let yes = self.binary(op, left.1, right.1);
        let no = self.binary(op, left.2, right.2);
        Some(self.select(flag, yes, no))
    }

    #[inline(always)]
    fn operands(&self, value: Ref, op: &Op) -> Option<[Ref; 2]> {
        let node = self.node(value)?;
        node.op.is_like(op).then(|| [node.args[0], node.args[1]])
    }

    /// `value` as another one plus a constant.
    #[inline]
    pub fn offset(&self, value: Ref) -> Option<(Ref, i32)> {
        self.operands(value, &Op::Add).and_then(|[x, by]| Some((x, self.span(by).single()?)))
    }

    #[inline]
    pub fn arms(&self, value: Ref) -> Option<[Ref; 3]> {
        let node = self.node(value)?;
        if let Op::Select = node.op { node.args.first_chunk().copied() } else { None }
    }

    #[inline]
    fn negated(&self, flag: Ref) -> Option<Ref> {
        self.operands(flag, &Op::AndNot).filter(|args| args[1] == TRUE).map(|args| args[0])
    }

    /// The flag that `value` counts as one.
    #[inline]
    fn counted(&self, value: Ref) -> Option<Ref> {
        self.arms(value).filter(|arms| arms[1..] == [Const(1), Const(0)]).map(|arms| arms[0])
    }
}
