//! Arithmetic on results. It is done on whole intervals, so that a verdict holds for every value
//! that they allow.

use super::Comparison;
use super::tree::{Expr, Form, Function, Sign};
use crate::stats::Interval;
use crate::text;

/// Values that were solved are equal if they are this close.
const EQUAL_WITHIN: f64 = 1e-9;

/// All that `expr` can be, given that of the name at each index. None if it has no value.
pub fn evaluate(expr: &Expr, of: &dyn Fn(usize) -> Option<Interval>) -> Option<Interval> {
    let is_unmeasured = |form: &Form| matches!(*form, Form::Name(at) if of(at).is_none());
    let found = || IntervalEvaluator { of, locals: Vec::new() }.value(expr);
    expr.find(&is_unmeasured).is_none().then(found).filter(|found| found.value.is_finite())
}

pub fn point(value: f64) -> Interval {
    Interval { value, low: value, high: value }
}

/// For an operation whose extremes are at the corners.
fn cornered(a: Interval, b: Interval, op: fn(f64, f64) -> f64) -> Interval {
    let corners = [op(a.low, b.low), op(a.low, b.high), op(a.high, b.low), op(a.high, b.high)];
    let value = if a.value.is_nan() || b.value.is_nan() { f64::NAN } else { op(a.value, b.value) };
    if corners.iter().any(|corner| corner.is_nan()) {
        return unbounded(value);
    }
    let [low, high] = [f64::min, f64::max].map(|end| corners.into_iter().fold(corners[0], end));
    Interval { value, low, high }
}

fn remainder(a: Interval, b: Interval) -> Interval {
    let size = b.low.abs().max(b.high.abs());
    let wholes = |a: f64, size: f64| ((a + EQUAL_WITHIN) / size).floor() * size;
    let value = a.value - wholes(a.value, b.value.abs());
    match wholes(a.low, size) {
        whole if b.low == b.high && whole == wholes(a.high, size) => {
            Interval { value, low: a.low - whole, high: a.high - whole }
        }
        _ => Interval { value, low: value.min(0.0), high: size },
    }
}

fn unbounded(value: f64) -> Interval {
    Interval { value, low: f64::NEG_INFINITY, high: f64::INFINITY }
}

/// 1 or 0, or anywhere between if the intervals allow both.
fn compared(a: Interval, comparison: Comparison, b: Interval) -> Interval {
    let gap = cornered(a, b, |a, b| a - b);
    let is_nil = gap.low >= -EQUAL_WITHIN && gap.high <= EQUAL_WITHIN;
    let holds = |gap: f64| f64::from(comparison.holds(if is_nil { 0.0 } else { gap }, 0.0));
    let all = [gap.low, 0_f64.max(gap.low).min(gap.high), gap.high].map(holds);
    let value = if gap.value.is_finite() { holds(gap.value) } else { f64::NAN };
    Interval {
        value,
        low: all.into_iter().fold(1.0, f64::min),
        high: all.into_iter().fold(0.0, f64::max),
    }
}

struct IntervalEvaluator<'a> {
    of: &'a dyn Fn(usize) -> Option<Interval>,
    locals: Vec<Interval>,
}

impl IntervalEvaluator<'_> {
    fn truth(&mut self, expr: &Expr) -> Interval {
        compared(self.value(expr), Comparison::Unequal, point(0.0))
    }

    fn value(&mut self, expr: &Expr) -> Interval {
        match &expr.form {
            Form::Number(number) => point(*number),
            Form::Word(word) => point(text::number(word).unwrap_or(f64::NAN)),
            Form::Name(at) => (self.of)(*at).expect("each name has a value"),
            Form::Local(at) => self.locals[*at],
            Form::Let(named, body) => {
                let outer = self.locals.len();
                for (_, value) in named {
                    let value = self.value(value);
                    self.locals.push(value);
                }
                let body = self.value(body);
                self.locals.truncate(outer);
                body
            }
            Form::Applied(call) => {
                let outer = self.locals.len();
                let given: Vec<_> = call.arguments.iter().map(|value| self.value(value)).collect();
                self.locals.extend(given);
                let body = self.value(&call.body);
                self.locals.truncate(outer);
                body
            }
            Form::Negated(inner) => cornered(point(0.0), self.value(inner), |a, b| a - b),
            Form::Not(inner) => cornered(point(1.0), self.truth(inner), |a, b| a - b),
            Form::All(parts) => {
                parts.iter().fold(point(1.0), |all, part| cornered(all, self.truth(part), f64::min))
            }
            Form::Any(parts) => {
                parts.iter().fold(point(0.0), |any, part| cornered(any, self.truth(part), f64::max))
            }
            Form::Arithmetic(first, rest) => {
                rest.iter().fold(self.value(first), |a, (sign, part)| {
                    let b = self.value(part);
                    match sign {
                        Sign::Plus => cornered(a, b, |a, b| a + b),
                        Sign::Minus => cornered(a, b, |a, b| a - b),
                        Sign::Remainder => remainder(a, b),
                        Sign::Power if a.low > 0.0 || a.low == a.high && b.low == b.high => {
                            cornered(a, b, libm::pow)
                        }
                        Sign::Power if b.low == b.high && b.low >= 0.0 => {
                            let ends = cornered(a, b, libm::pow);
                            let nearest = libm::pow(a.high.min(0.0), b.value);
                            Interval {
                                low: ends.low.min(nearest),
                                high: ends.high.max(nearest),
                                ..ends
                            }
                        }
                        Sign::Power => unbounded(libm::pow(a.value, b.value)),
                        Sign::Times => cornered(a, b, |a, b| a * b),
                        Sign::Over | Sign::Ratio if b.low <= 0.0 && b.high >= 0.0 => {
                            unbounded(a.value / b.value)
                        }
                        Sign::Over | Sign::Ratio => cornered(a, b, |a, b| a / b),
                    }
                })
            }
            Form::Compare(first, rest) => {
                let mut left = self.value(first);
                rest.iter().fold(point(1.0), |all, (comparison, right)| {
                    let right = self.value(right);
                    cornered(
                        all,
                        compared(std::mem::replace(&mut left, right), *comparison, right),
                        f64::min,
                    )
                })
            }
            Form::If(cases, other) => cases.iter().rfold(self.value(other), |no, (test, yes)| {
                let (test, yes) = (self.truth(test), self.value(yes));
                let chosen = if test.value == 1.0 { yes } else { no };
                match test.low == test.high {
                    _ if test.value.is_nan() => test,
                    true => chosen,
                    false => {
                        Interval { low: yes.low.min(no.low), high: yes.high.max(no.high), ..chosen }
                    }
                }
            }),
            Form::Call(function, arguments) => self.call(*function, arguments),
            _ => unreachable!("dice were refused"),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Interval {
        let first = self.value(&arguments[0]);
        let op: fn(f64, f64) -> f64 = match function {
            Function::Min => f64::min,
            Function::Max => f64::max,
            Function::Floor => |a, _| (a + EQUAL_WITHIN).floor(),
            Function::Ceil => |a, _| (a - EQUAL_WITHIN).ceil(),
            Function::Round => |a, _| (a + 0.5 + EQUAL_WITHIN).floor(),
            _ => {
                let Interval { value, low, high } = first;
                return Interval {
                    value: value.abs(),
                    low: low.max(-high).max(0.0),
                    high: high.max(-low),
                };
            }
        };
        arguments[1..]
            .iter()
            .fold(cornered(first, first, op), |all, next| cornered(all, self.value(next), op))
    }
}
