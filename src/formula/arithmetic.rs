//! Checks all of a formula but its dice: numbers and their units, conditions and words.

use super::graph::{Binary, Id};
use super::tree::{Expr, Form, Function, Sign, Slip};
use super::{Comparison, Formula, limits};
use crate::text::{self, mistake, text};

use super::sheet::{Checker, Made, Sort, Value};

impl Checker<'_> {
    /// Checks `expr` with the caret under it.
    pub fn within<T>(
        &mut self,
        expr: &Expr,
        check: fn(&mut Self, Sort) -> Result<T, Slip>,
    ) -> Result<T, Slip> {
        let outer = std::mem::replace(&mut self.at, expr.at.clone());
        let sort = self.form(&expr.form)?;
        let checked = check(self, sort)?;
        self.at = outer;
        Ok(checked)
    }

    pub fn sort(&mut self, expr: &Expr) -> Result<Sort, Slip> {
        self.within(expr, |_, sort| Ok(sort))
    }

    /// As [`Self::sort`], but a pool is read as a number.
    fn plain(&mut self, expr: &Expr) -> Result<Sort, Slip> {
        self.within(expr, |checker, sort| match sort {
            Sort::Pool { .. } => checker.amount(sort).map(|(id, unit)| Sort::Number(id, unit)),
            _ => Ok(sort),
        })
    }

    /// A node, and what it counts in each unit.
    pub fn amount(&mut self, sort: Sort) -> Result<(Id, i32), Slip> {
        match sort {
            Sort::Number(id, unit) => Ok((id, unit)),
            Sort::Truth(id) => Ok((id, 1)),
            Sort::Pool { .. } => Ok((self.as_number(sort)?, 1)),
            Sort::Anew(which, rolls) => self.anew(*which, &rolls),
            Sort::Words(id, _) => {
                let word = self.sheet.graph.constant(id).map(|at| &self.sheet.words[at as usize]);
                match word.and_then(|word| text::number(word).ok()) {
                    Some(number) => self.amount(Sort::Fixed(number)),
                    None => self.refuse(mistake!(
                        BadValue,
                        "this is a word, where a number is needed",
                        "words can only be chosen by `if`, and compared by `==` or `!=`"
                    )),
                }
            }
            Sort::Fixed(number) => {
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

    fn anew(&mut self, which: Sort, rolls: &[(Formula, Vec<Value>)]) -> Result<(Id, i32), Slip> {
        let (which, mut chosen) = (self.whole(which)?, None);
        let [first, last] = self.ends(which);
        for index in first..=last {
            let (formula, names) = &rolls[index as usize];
            let mut inner = Checker::new(self.sheet, &formula.text, names);
            inner.times = self.times;
            let (id, unit) = inner.within(&formula.root, Checker::amount).map_err(|slip| {
                slip.mistake.within(text!("in `{formula}`", formula = formula.text)).under(&self.at)
            })?;
            let is_it = self.by(Binary::Compare(Comparison::Equal), which, index)?;
            chosen = Some(match chosen {
                Some(other) => self.choose(is_it, Sort::Number(id, unit), other)?,
                None => Sort::Number(id, unit),
            });
        }
        self.amount(chosen.expect("a span is never empty"))
    }

    pub fn truth(&mut self, sort: Sort) -> Made {
        if let Sort::Truth(id) = sort {
            return Ok(id);
        }
        let (id, _) = self.amount(sort)?;
        self.by(Binary::Compare(Comparison::Unequal), id, 0)
    }

    /// Rounded up, where only a whole number will do.
    pub fn whole(&mut self, sort: Sort) -> Made {
        let amount = self.amount(sort)?;
        let one = (self.constant(1)?, 1);
        self.quotient(amount, one, Function::Ceil)
    }

    fn unit(&self, unit: i64) -> Result<i32, Slip> {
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
    fn alike(&mut self, (a, of_a): (Id, i32), (b, of_b): (Id, i32)) -> Result<(Id, Id, i32), Slip> {
        let unit = self
            .unit(i64::from(of_a) * i64::from(of_b) / common_divisor(of_a.into(), of_b.into()))?;
        Ok((self.by(Binary::Mul, a, unit / of_a)?, self.by(Binary::Mul, b, unit / of_b)?, unit))
    }

    fn both(&mut self, op: Binary, a: (Id, i32), b: (Id, i32)) -> Result<(Id, i32), Slip> {
        let (a, b, unit) = self.alike(a, b)?;
        Ok((self.binary(op, a, b)?, unit))
    }

    fn quotient(&mut self, a: (Id, i32), b: (Id, i32), rounding: Function) -> Made {
        let (a, b, _) = self.alike(a, b)?;
        match rounding {
            _ if self.sheet.graph.constant(b) == Some(1) => Ok(a),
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
    ) -> Result<Sort, Slip> {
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
                Sign::Over => {
                    let whole = std::mem::replace(&mut self.at, part.at.clone());
                    let quotient = self.quotient(left, right, rounding)?;
                    self.at = whole;
                    (quotient, 1)
                }
            };
        }
        Ok(Sort::Number(left.0, left.1))
    }

    pub fn compare(&mut self, left: Sort, comparison: Comparison, right: Sort) -> Made {
        let op = Binary::Compare(comparison);
        match (left, right) {
            (Sort::Fixed(a), Sort::Fixed(b)) => self.constant(comparison.holds(a, b)),
            (Sort::Words(a, words), Sort::Words(b, other))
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
            (left @ Sort::Fixed(_), right) => self.compare(right, comparison.flipped(), left),
            // Any number will do here, however large or fine.
            (left, Sort::Fixed(number)) => {
                let (id, unit) = self.amount(left)?;
                let [least, most] = self.ends(id).map(|end| end as f64);
                let mut threshold = (number * f64::from(unit)).clamp(least - 1.0, most + 1.0);
                if unit > 2 && (threshold - threshold.round()).abs() < 1e-9 {
                    threshold = threshold.round();
                }
                let whole = match comparison {
                    Comparison::Less | Comparison::AtLeast => threshold.ceil(),
                    Comparison::AtMost | Comparison::Greater => threshold.floor(),
                    _ if threshold.fract() == 0.0 => threshold,
                    _ => most + 1.0,
                };
                self.by(op, id, whole as i64)
            }
            (left, right) => {
                let (left, right) = (self.amount(left)?, self.amount(right)?);
                Ok(self.both(op, left, right)?.0)
            }
        }
    }

    fn choose(&mut self, test: Id, yes: Sort, no: Sort) -> Result<Sort, Slip> {
        Ok(match (yes, no) {
            (Sort::Truth(a), Sort::Truth(b)) => Sort::Truth(self.select(test, a, b)?),
            (Sort::Words(a, mut words), Sort::Words(b, mut more)) => {
                more.retain(|word| !words.contains(word));
                words.extend(more);
                Sort::Words(self.select(test, a, b)?, words)
            }
            (Sort::Words(..), _) | (_, Sort::Words(..)) => {
                return self.refuse(mistake!(
                    BadValue,
                    "this chooses between a word and a number",
                    "give every branch a word, or every branch a number"
                ));
            }
            (yes, no) => {
                let (yes, no) = (self.amount(yes)?, self.amount(no)?);
                let (yes, no, unit) = self.alike(yes, no)?;
                Sort::Number(self.select(test, yes, no)?, unit)
            }
        })
    }

    fn joined(&mut self, op: Binary, parts: &[Expr]) -> Result<Sort, Slip> {
        let mut all = self.within(&parts[0], Self::truth)?;
        for part in &parts[1..] {
            let part = self.within(part, Self::truth)?;
            all = self.binary(op, all, part)?;
        }
        Ok(Sort::Truth(all))
    }

    fn form(&mut self, form: &Form) -> Result<Sort, Slip> {
        Ok(match form {
            Form::Number(number) => Sort::Fixed(*number),
            Form::Word(word) => {
                text::check_name(word).map_err(|mistake| mistake.under(&self.at))?;
                let words = &mut self.sheet.words;
                let index = text::find(word, &*words).unwrap_or(words.len());
                words.extend((index == words.len()).then(|| word.clone()));
                Sort::Words(self.constant(index as i64)?, vec![index])
            }
            Form::Name(index) => match self.names[*index].0.clone() {
                anew @ Sort::Anew(..) => {
                    self.amount(anew).map(|amount| Sort::Number(amount.0, amount.1))?
                }
                sort => sort,
            },
            Form::Local(index) => self.locals[*index].clone(),
            Form::Let(named, body) => {
                let outer = self.locals.len();
                for (_, value) in named {
                    let value = self.sort(value)?;
                    self.locals.push(value);
                }
                let body = self.sort(body)?;
                self.locals.truncate(outer);
                body
            }
            Form::Negated(inner) => {
                let (id, unit) = self.within(inner, Self::amount)?;
                Sort::Number(self.by(Binary::Mul, id, -1)?, unit)
            }
            Form::Not(inner) => {
                let inner = self.within(inner, Self::truth)?;
                Sort::Truth(self.by(Binary::Compare(Comparison::Equal), inner, 0)?)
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
                Sort::Truth(all.expect("there is a comparison"))
            }
            Form::If(cases, other) => {
                let mut checked = Vec::new();
                for (test, value) in cases {
                    checked.push((self.within(test, Self::truth)?, self.plain(value)?));
                }
                let other = self.plain(other)?;
                checked
                    .into_iter()
                    .try_rfold(other, |no, (test, yes)| self.choose(test, yes, no))?
            }
            Form::Call(function, arguments) if function.is_arithmetic() => {
                self.call(*function, arguments)?
            }
            _ => self.of_dice(form)?,
        })
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Result<Sort, Slip> {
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
        Ok(Sort::Number(id, unit))
    }

    fn rounded(&mut self, function: Function, inner: &Expr) -> Result<Sort, Slip> {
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
                let (amount, one) = (self.within(inner, Self::amount)?, (self.constant(1)?, 1));
                Ok(Sort::Number(self.quotient(amount, one, function)?, 1))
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

fn common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { common_divisor(b, a % b) }
}
