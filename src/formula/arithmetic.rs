//! Checks all of a formula but its dice: numbers and their units, conditions and words.

use super::graph::{Binary, Id};
use super::tree::{Checked, Expr, Form, Function, Sign};
use super::{Comparison, Formula, limits};
use crate::text::{self, mistake, text};

use super::checker::{FormulaValue, Made, TypeChecker, Typed};

impl TypeChecker<'_> {
    /// Checks `expr` with the caret under it.
    pub fn within<T>(
        &mut self,
        expr: &Expr,
        check: fn(&mut Self, Typed) -> Checked<T>,
    ) -> Checked<T> {
        let outer = std::mem::replace(&mut self.at, expr.at.clone());
        let typed = self.form(&expr.form)?;
        let checked = check(self, typed)?;
        self.at = outer;
        Ok(checked)
    }

    pub fn typed(&mut self, expr: &Expr) -> Checked<Typed> {
        self.within(expr, |_, typed| Ok(typed))
    }

    /// As [`Self::typed`], but a pool is read as a number.
    pub fn plain(&mut self, expr: &Expr) -> Checked<Typed> {
        self.within(expr, |checker, typed| match typed {
            Typed::Pool { .. } => checker.amount(typed).map(|(id, unit)| Typed::Number(id, unit)),
            _ => Ok(typed),
        })
    }

    /// A node, and what it counts in each unit.
    pub fn amount(&mut self, typed: Typed) -> Checked<(Id, i32)> {
        match typed {
            Typed::Number(id, unit) => Ok((id, unit)),
            Typed::Truth(id) => Ok((id, 1)),
            Typed::Pool { .. } => Ok((self.as_number(typed)?, 1)),
            Typed::Anew(which, rolls) => self.anew(*which, &rolls),
            Typed::Words(id, _) => {
                let word = self.shared.graph.constant(id).map(|at| &self.shared.words[at as usize]);
                match word.and_then(|word| text::number(word).ok()) {
                    Some(number) => self.amount(Typed::Fixed(number)),
                    None => self.refuse(mistake!(
                        BadValue,
                        "this is a word, where a number is needed",
                        "words can only be chosen by `if`, and compared by `==` or `!=`"
                    )),
                }
            }
            Typed::Fixed(number) => {
                let scaled = number * f64::from(limits::FINEST);
                if (scaled.round() / f64::from(limits::FINEST) - number).abs()
                    > 1e-15 * number.abs()
                {
                    return self.refuse(mistake!(
                        Limit,
                        "this has more than six decimal places",
                        "round it"
                    ));
                }
                let parts = scaled.round().clamp(-1e18, 1e18) as i64;
                let common = common_divisor(parts, limits::FINEST.into());
                Ok((self.constant(parts / common)?, limits::FINEST / common as i32))
            }
        }
    }

    fn anew(&mut self, which: Typed, rolls: &[(Formula, Vec<FormulaValue>)]) -> Checked<(Id, i32)> {
        let (which, mut chosen) = (self.whole(which)?, None);
        let [first, last] = self.ends(which);
        for index in first..=last {
            let (formula, names) = &rolls[index as usize];
            let mut inner = TypeChecker::new(self.shared, &formula.text, names);
            inner.times = self.times;
            let (id, unit) =
                inner.within(&formula.root, TypeChecker::amount).map_err(|placed| {
                    placed
                        .mistake
                        .within(text!("in `{formula}`", formula = formula.text))
                        .under(&self.at)
                })?;
            let is_it = self.by(Binary::Compare(Comparison::Equal), which, index)?;
            chosen = Some(match chosen {
                Some(other) => self.choose(is_it, Typed::Number(id, unit), other)?,
                None => Typed::Number(id, unit),
            });
        }
        self.amount(chosen.expect("a span is never empty"))
    }

    pub fn condition(&mut self, expr: &Expr) -> Made {
        let typed = self.typed(expr)?;
        self.as_condition(expr, typed)
    }

    /// A number is true unless it is 0. One that is written so that it never is was meant otherwise.
    pub fn as_condition(&mut self, expr: &Expr, typed: Typed) -> Made {
        let is_doubtful =
            !matches!(typed, Typed::Truth(_) | Typed::Fixed(1.0)) && !expr.reads_a_name();
        let outer = std::mem::replace(&mut self.at, expr.at.clone());
        let (truth, written) = (self.truth(typed)?, self.text[self.at.clone()].trim());
        let is_fraction = |form: &Form| match form {
            Form::Number(number) => number.fract() != 0.0,
            Form::Arithmetic(_, rest) => {
                rest.iter().any(|(sign, _)| matches!(sign, Sign::Over | Sign::Ratio))
            }
            _ => false,
        };
        if is_doubtful && !expr.has_dice() && expr.find(&is_fraction).is_some() {
            return self.refuse(mistake!(
                BadValue,
                "`{written}` is a number, and no condition",
                "`chance({written})` is true that often",
                written
            ));
        }
        if is_doubtful && self.is_never_zero(truth) {
            return self.refuse(mistake!(
                BadValue,
                "`{written}` is never 0, so as a condition it would always hold",
                "compare it with something, as in `{written} >= 2`",
                "to set two rolls side by side, give each as a formula of its own",
                written
            ));
        }
        self.at = outer;
        Ok(truth)
    }

    /// `truth` compares a number with 0.
    fn is_never_zero(&self, truth: Id) -> bool {
        match self.node(truth).args[..] {
            [number, _] => matches!(self.ends(number), [least, most] if least > 0 || most < 0),
            _ => self.ends(truth) == [1, 1],
        }
    }

    pub fn truth(&mut self, typed: Typed) -> Made {
        if let Typed::Truth(id) = typed {
            return Ok(id);
        }
        let (id, _) = self.amount(typed)?;
        self.by(Binary::Compare(Comparison::Unequal), id, 0)
    }

    /// Rounded up, where only a whole number will do.
    pub fn whole(&mut self, typed: Typed) -> Made {
        let amount = self.amount(typed)?;
        let one = (self.constant(1)?, 1);
        self.quotient(amount, one, Function::Ceil)
    }

    pub fn unit(&self, unit: i64) -> Checked<i32> {
        match i32::try_from(unit) {
            Ok(unit) if unit <= limits::FINEST => Ok(unit),
            _ => self.refuse(mistake!(
                Limit,
                "this needs fractions finer than a millionth",
                "round a part of it"
            )),
        }
    }

    /// Both in one unit.
    fn alike(&mut self, (a, of_a): (Id, i32), (b, of_b): (Id, i32)) -> Checked<(Id, Id, i32)> {
        let unit = self
            .unit(i64::from(of_a) * i64::from(of_b) / common_divisor(of_a.into(), of_b.into()))?;
        Ok((self.by(Binary::Mul, a, unit / of_a)?, self.by(Binary::Mul, b, unit / of_b)?, unit))
    }

    fn both(&mut self, op: Binary, a: (Id, i32), b: (Id, i32)) -> Checked<(Id, i32)> {
        let (a, b, unit) = self.alike(a, b)?;
        Ok((self.binary(op, a, b)?, unit))
    }

    fn quotient(&mut self, a: (Id, i32), b: (Id, i32), rounding: Function) -> Made {
        let (a, b, _) = self.alike(a, b)?;
        match rounding {
            _ if self.shared.graph.constant(b) == Some(1) => Ok(a),
            Function::Ceil => {
                let negated = self.by(Binary::Mul, a, -1)?;
                let below = self.binary(Binary::Div, negated, b)?;
                self.by(Binary::Mul, below, -1)
            }
            Function::Round => {
                let (doubled, divisor) = (self.by(Binary::Mul, a, 2)?, self.by(Binary::Mul, b, 2)?);
                let raised = self.binary(Binary::Add, doubled, b)?;
                self.binary(Binary::Div, raised, divisor)
            }
            _ => self.binary(Binary::Div, a, b),
        }
    }

    fn arithmetic(
        &mut self,
        first: &Expr,
        rest: &[(Sign, Expr)],
        rounding: Function,
    ) -> Checked<Typed> {
        let mut left = self.within(first, Self::amount)?;
        for (sign, part) in rest {
            let right = self.within(part, Self::amount)?;
            left = match sign {
                Sign::Plus => self.both(Binary::Add, left, right)?,
                Sign::Minus => self.both(Binary::Sub, left, right)?,
                Sign::Times => {
                    let unit = self.unit(i64::from(left.1) * i64::from(right.1))?;
                    (self.binary(Binary::Mul, left.0, right.0)?, unit)
                }
                Sign::Remainder | Sign::Power => {
                    let whole = std::mem::replace(&mut self.at, first.at.start..part.at.end);
                    let made = match sign {
                        Sign::Power => self.power(left, right)?,
                        _ => self.both(Binary::Rem, left, right)?,
                    };
                    self.at = whole;
                    made
                }
                Sign::Ratio => {
                    let Some(divisor) =
                        self.shared.graph.constant(right.0).filter(|&divisor| divisor != 0)
                    else {
                        let mistake = mistake!(
                            BadValue,
                            "this fraction can't be kept here, unless it divides by a fixed number other than 0",
                            "divide once, and last, as in `ceil((a + 2 * b) / 2)`"
                        );
                        return Err(mistake.under(&part.at));
                    };
                    let unit = self.unit(i64::from(left.1) * i64::from(divisor.abs()))?;
                    (self.by(Binary::Mul, left.0, right.1 * divisor.signum())?, unit)
                }
                Sign::Over => {
                    let whole = std::mem::replace(&mut self.at, part.at.clone());
                    let quotient = self.quotient(left, right, rounding)?;
                    self.at = whole;
                    self.shared.quotients.push(quotient);
                    (quotient, 1)
                }
            };
        }
        Ok(Typed::Number(left.0, left.1))
    }

    pub fn compare(&mut self, left: Typed, comparison: Comparison, right: Typed) -> Made {
        let op = Binary::Compare(comparison);
        match (left, right) {
            (Typed::Fixed(a), Typed::Fixed(b)) => self.constant(comparison.holds(a, b)),
            (Typed::Words(a, words), Typed::Words(b, other))
                if matches!(comparison, Comparison::Equal | Comparison::Unequal) =>
            {
                if !words.iter().any(|word| other.contains(word)) {
                    return self.refuse(mistake!(
                        BadValue,
                        "these are never the same word",
                        "check how the words are spelled"
                    ));
                }
                self.binary(op, a, b)
            }
            (left @ Typed::Fixed(_), right) => self.compare(right, comparison.flipped(), left),
            // Any number will do here, however large or fine.
            (left, Typed::Fixed(number)) => {
                let (id, unit) = self.amount(left)?;
                let [least, most] = match self.shared.graph.is_endless(&[id]) {
                    true => [1 - limits::NONE, limits::NONE - 1].map(f64::from),
                    false => self.ends(id).map(|end| end as f64),
                };
                let mut threshold = (number * f64::from(unit)).clamp(least - 1.0, most + 1.0);
                if unit > 2 && (threshold - threshold.round()).abs() < 1e-9 {
                    threshold = threshold.round();
                }
                let whole = match comparison {
                    Comparison::Less | Comparison::AtLeast => threshold.ceil(),
                    Comparison::AtMost | Comparison::Greater => threshold.floor(),
                    _ if threshold.fract() == 0.0 => threshold,
                    _ => return self.constant(comparison == Comparison::Unequal),
                };
                self.by(op, id, whole as i64)
            }
            (left, right) => {
                let (left, right) = (self.amount(left)?, self.amount(right)?);
                Ok(self.both(op, left, right)?.0)
            }
        }
    }

    fn choose(&mut self, test: Id, yes: Typed, no: Typed) -> Checked<Typed> {
        Ok(match (yes, no) {
            (Typed::Truth(a), Typed::Truth(b)) => Typed::Truth(self.select(test, a, b)?),
            (Typed::Words(a, mut words), Typed::Words(b, mut more)) => {
                more.retain(|word| !words.contains(word));
                words.extend(more);
                Typed::Words(self.select(test, a, b)?, words)
            }
            (Typed::Words(..), _) | (_, Typed::Words(..)) => {
                return self.refuse(mistake!(
                    BadValue,
                    "this chooses between a word and a number",
                    "give every branch a word, or every branch a number"
                ));
            }
            (yes, no) => {
                let (yes, no) = (self.amount(yes)?, self.amount(no)?);
                let (yes, no, unit) = self.alike(yes, no)?;
                Typed::Number(self.select(test, yes, no)?, unit)
            }
        })
    }

    fn joined(&mut self, op: Binary, parts: &[Expr]) -> Checked<Typed> {
        let mut all = self.condition(&parts[0])?;
        let outer = std::mem::replace(&mut self.may_be_skipped, true);
        for part in &parts[1..] {
            let part = self.condition(part)?;
            all = self.binary(op, all, part)?;
        }
        self.may_be_skipped = outer;
        Ok(Typed::Truth(all))
    }

    pub fn name_values(&mut self, named: &[(String, Expr)]) -> Checked<()> {
        for (_, value) in named {
            let value = self.typed(value)?;
            self.locals.push(value);
        }
        Ok(())
    }

    fn form(&mut self, form: &Form) -> Checked<Typed> {
        Ok(match form {
            Form::Number(number) => Typed::Fixed(*number),
            Form::Word(word) => {
                text::check_name(word).map_err(|mistake| mistake.under(&self.at))?;
                let words = &mut self.shared.words;
                let index = text::find(word, &*words).unwrap_or(words.len());
                words.extend((index == words.len()).then(|| word.clone()));
                Typed::Words(self.constant(index as i64)?, vec![index])
            }
            Form::Name(index) => match self.names[*index].0.clone() {
                anew @ Typed::Anew(..) => {
                    self.amount(anew).map(|amount| Typed::Number(amount.0, amount.1))?
                }
                typed => typed,
            },
            Form::Local(index) => self.locals[*index].clone(),
            Form::Let(named, body) => {
                let outer = self.locals.len();
                self.name_values(named)?;
                let body = self.typed(body)?;
                self.locals.truncate(outer);
                body
            }
            Form::Negated(inner) => {
                let (id, unit) = self.within(inner, Self::amount)?;
                Typed::Number(self.by(Binary::Mul, id, -1)?, unit)
            }
            Form::Not(inner) => {
                let inner = self.condition(inner)?;
                Typed::Truth(self.by(Binary::Compare(Comparison::Equal), inner, 0)?)
            }
            Form::All(parts) => self.joined(Binary::And, parts)?,
            Form::Any(parts) => self.joined(Binary::Or, parts)?,
            Form::Arithmetic(first, rest) => self.arithmetic(first, rest, Function::Floor)?,
            Form::Compare(first, rest) => {
                let (mut left, mut all) = (self.plain(first)?, None);
                for (comparison, right) in rest {
                    let right = self.plain(right)?;
                    let holds = self.compare(left, *comparison, right.clone())?;
                    all = Some(all.map_or(Ok(holds), |all| self.binary(Binary::And, all, holds))?);
                    left = right;
                }
                Typed::Truth(all.expect("there is a comparison"))
            }
            Form::If(cases, other) => {
                let (mut checked, outer) = (Vec::new(), self.may_be_skipped);
                for (test, value) in cases {
                    let test = self.condition(test)?;
                    self.may_be_skipped = true;
                    checked.push((test, self.plain(value)?));
                }
                let other = self.plain(other)?;
                self.may_be_skipped = outer;
                checked
                    .into_iter()
                    .try_rfold(other, |no, (test, yes)| self.choose(test, yes, no))?
            }
            Form::Call(function, arguments) if function.is_arithmetic() => {
                self.call(*function, arguments)?
            }
            Form::Applied(applied) => self.applied(applied)?,
            Form::Phrase { key, throws, arguments, hand } => {
                self.phrase(*key, *throws, arguments, *hand)?
            }
            _ => self.of_dice(form)?,
        })
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Checked<Typed> {
        if !matches!(function, Function::Abs | Function::Min | Function::Max) {
            return self.rounded(function, &arguments[0]);
        }
        let (mut id, mut unit) = self.within(&arguments[0], Self::amount)?;
        for argument in &arguments[1..] {
            let other = self.within(argument, Self::amount)?;
            let op = if function == Function::Min { Binary::Min } else { Binary::Max };
            (id, unit) = self.both(op, (id, unit), other)?;
        }
        if function == Function::Abs {
            let negated = self.by(Binary::Mul, id, -1)?;
            let size = self.binary(Binary::Max, id, negated)?;
            id = self.by(Binary::Max, size, 0)?;
        }
        Ok(Typed::Number(id, unit))
    }

    /// A numerator and a denominator, so that a `/` that keeps its fraction can be by any number.
    pub(super) fn fraction(&mut self, expr: &Expr) -> Checked<(Id, Id)> {
        let is_whole = |(sign, _): &(Sign, Expr)| matches!(sign, Sign::Remainder | Sign::Power);
        let (first, rest) = match (&expr.form, expr.find(&Form::keeps_a_fraction)) {
            (Form::Arithmetic(first, rest), Some(_)) if !rest.iter().any(is_whole) => (first, rest),
            _ => {
                let (parts, unit) = self.within(expr, Self::amount)?;
                return Ok((parts, self.constant(unit)?));
            }
        };
        let (mut parts, mut whole) = self.fraction(first)?;
        for (sign, operand) in rest {
            let (mut above, mut below) = self.fraction(operand)?;
            if *sign == Sign::Ratio {
                (above, below) = (below, above);
            }
            parts = match sign {
                Sign::Plus | Sign::Minus => {
                    let op = if *sign == Sign::Plus { Binary::Add } else { Binary::Sub };
                    let left = self.binary(Binary::Mul, parts, below)?;
                    let right = self.binary(Binary::Mul, above, whole)?;
                    self.binary(op, left, right)?
                }
                _ => self.binary(Binary::Mul, parts, above)?,
            };
            whole = self.binary(Binary::Mul, whole, below)?;
        }
        Ok((parts, whole))
    }

    fn rounded(&mut self, function: Function, inner: &Expr) -> Checked<Typed> {
        let divisions = if function == Function::Floor { 0 } else { divisions(inner) };
        match &inner.form {
            Form::Arithmetic(first, rest)
                if divisions == 1 && rest[rest.len() - 1].0 == Sign::Over =>
            {
                self.arithmetic(first, rest, function)
            }
            _ if divisions > 0 => self.refuse(mistake!(
                BadValue,
                "a `/` in here would round down before the whole is rounded",
                "divide once, and last, as in `ceil((a + 2 * b) / 2)`"
            )),
            _ => {
                let (parts, whole) = self.fraction(inner)?;
                Ok(Typed::Number(self.quotient((parts, 1), (whole, 1), function)?, 1))
            }
        }
    }
}

/// Those that no function encloses.
fn divisions(expr: &Expr) -> usize {
    let here = match &expr.form {
        Form::Arithmetic(_, rest) => rest.iter().filter(|step| step.0 == Sign::Over).count(),
        Form::Negated(_) => 0,
        _ => return 0,
    };
    here + expr.parts().into_iter().map(divisions).sum::<usize>()
}

pub(super) fn common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { common_divisor(b, a % b) }
}
