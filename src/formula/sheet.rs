//! Checks formulas against the ranges of their names, and adds them to one graph.

use std::sync::Arc;

use super::graph::{Binary, Graph, Id, Node, Op};
use super::tree::{Expr, Form, Function, Place, Sign, Slip, slip};
use super::{Comparison, Formula, limits};
use crate::program::Span;
use crate::text::{self, Code, Text, text};

/// Formulas that share their dice: a pool that one names can be read by the next.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub(super) graph: Graph,
    pub(super) dice: Vec<(String, Arc<[i32]>, bool)>,
    /// For each symbol, how many each of the graph's symbol faces shows.
    pub(super) symbols: Vec<(String, Vec<i32>)>,
    pub(super) words: Vec<String>,
    /// What the rules will ask for, each with the number of nodes that there were by then.
    pub(super) outputs: Vec<(Id, usize)>,
    /// For each node, the longest chain of nodes below it, and its work for one face.
    depths: Vec<(usize, f64)>,
    steps: f64,
}

/// What a name or a formula stands for on a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(pub(super) Sort);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sort {
    /// A number that is known, and has no unit yet.
    Fixed(f64),
    /// A node over what it counts in each unit.
    Number(Id, i32),
    Truth(Id),
    /// An index among the sheet's words, and those that it can be.
    Words(Id, Vec<usize>),
    Pool {
        id: Id,
        has_symbols: bool,
    },
    /// See [`Value::thrown_anew`]. It is gone once a name has been read.
    Anew(Box<Sort>, Vec<(Formula, Vec<Value>)>),
}

impl Value {
    /// A number that is thrown each time it is read: by the one of `rolls` that has the index
    /// `which`. Each comes with a value for each of its names.
    pub fn thrown_anew(which: Self, rolls: Vec<(Formula, Vec<Self>)>) -> Self {
        Self(Sort::Anew(which.0.into(), rolls))
    }

    pub fn is_pool(&self) -> bool {
        matches!(self.0, Sort::Pool { .. })
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self(Sort::Fixed(number.into()))
    }
}

impl Sheet {
    /// A number that the rules will supply, which lies in `span` and counts `per_unit` to one.
    pub fn input(&mut self, span: Span, per_unit: i32) -> Value {
        let (dice, face, args, text) = Default::default();
        let id = self.graph.nodes.len();
        let node =
            Node { op: Op::Input, args, span, size: 0, bits: 0, dice, input: Some(id), face, text };
        self.graph.nodes.push(node);
        self.depths.push((0, 0.0));
        Value(Sort::Number(id, per_unit))
    }

    /// `names` has a value for each of the formula's.
    pub fn add(&mut self, formula: &Formula, names: &[Value]) -> Result<Value, Slip> {
        Checker::new(self, &formula.text, names).sort(&formula.root).map(Value)
    }
}

pub(super) struct Checker<'a> {
    pub sheet: &'a mut Sheet,
    pub text: &'a str,
    names: &'a [Value],
    locals: Vec<Sort>,
    /// Where a mistake is shown.
    pub at: Place,
    /// How often the part being checked is thrown in a trial.
    pub times: f64,
    /// Inside `count` or `reroll`: the pool that was named, and its face.
    pub each: Option<Option<(Sort, Id)>>,
}

pub(super) type Made = Result<Id, Slip>;

impl<'a> Checker<'a> {
    pub fn new(sheet: &'a mut Sheet, text: &'a str, names: &'a [Value]) -> Self {
        Self { sheet, text, names, locals: Vec::new(), at: 0..text.len(), times: 1.0, each: None }
    }

    pub fn refuse<T>(
        &self,
        code: Code,
        cause: impl Into<Text>,
        remedy: impl Into<Text>,
    ) -> Result<T, Slip> {
        slip(code, &self.at, cause, remedy)
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.sheet.graph.nodes[id]
    }

    pub fn ends(&self, id: Id) -> [i64; 2] {
        [self.node(id).span.least.into(), self.node(id).span.most.into()]
    }

    pub fn spend(&mut self, steps: f64) -> Result<(), Slip> {
        self.sheet.steps += steps * self.times;
        if self.sheet.steps <= limits::STEPS {
            return Ok(());
        }
        let cause = text!(
            "one trial would take more than {most} dice and operations",
            most = limits::STEPS
        );
        self.refuse(Code::Limit, cause, text!("throw fewer dice, or repeat them less often"))
    }

    /// A node whose values lie between the least and the most of `ends`.
    pub fn push(&mut self, op: Op, args: &[Id], ends: &[i64]) -> Made {
        let fit =
            |end: Option<&i64>| end.filter(|end| end.abs() <= 2_000_000_000).map(|&end| end as i32);
        let Some((least, most)) = fit(ends.iter().min()).zip(fit(ends.iter().max())) else {
            return self.refuse(
                Code::Limit,
                text!("this could grow past two billion"),
                text!("use smaller numbers"),
            );
        };
        let (id, nodes) = (self.sheet.graph.nodes.len(), || args.iter().map(|&arg| self.node(arg)));
        let throws = matches!(op, Op::Dice(_) | Op::Reroll | Op::Fresh { .. }).then_some((id, id));
        let dice = nodes().filter_map(|node| node.dice).chain(throws);
        let dice = dice.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (input, face) =
            (nodes().filter_map(|own| own.input).max(), nodes().filter_map(|own| own.face).max());
        if face.is_some() && !op.is_arithmetic() {
            let cause = text!("one die of a pool can't decide how other dice are thrown or read");
            return self.refuse(
                Code::BadValue,
                cause,
                text!("move this out of `count` or `reroll`"),
            );
        }
        let face = face.or((op == Op::Face).then_some(id));
        let root = if let Op::Each(root) | Op::Fresh { root, .. } = op { Some(root) } else { None };
        let below = || args.iter().chain(&root).map(|&arg| self.sheet.depths[arg]);
        let depth = 1 + below().map(|own| own.0).max().unwrap_or(0);
        let work = face.map_or(0.0, |_| 1.0 + below().map(|own| own.1).sum::<f64>());
        if depth > limits::DEPTH || work > limits::DEPTH as f64 {
            let cause =
                text!("this rests on a chain of more than {most} operations", most = limits::DEPTH);
            return self.refuse(Code::Limit, cause, text!("shorten it"));
        }
        self.spend(1.0)?;
        let bits = root.map_or(0, |root| self.sheet.graph.bits(&[root]));
        let (args, span, text) = (args.to_vec(), Span { least, most }, String::new());
        self.sheet.graph.nodes.push(Node {
            op,
            args,
            span,
            size: 0,
            bits,
            dice,
            input,
            face,
            text,
        });
        self.sheet.depths.push((depth, work));
        Ok(id)
    }

    pub fn constant(&mut self, value: impl Into<i64>) -> Made {
        let value = value.into();
        self.push(Op::Const(value as i32), &[], &[value])
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Made {
        let ([a0, a1], [b0, b1]) = (self.ends(a), self.ends(b));
        if op == Binary::Div && b0 <= 0 && b1 >= 0 {
            let remedy = text!("keep the divisor above 0, as in `a / max(b, 1)`");
            return self.refuse(Code::BadValue, text!("this could divide by zero"), remedy);
        }
        let graph = &self.sheet.graph;
        let are_thrown = self.node(a).dice.and(self.node(b).dice).is_some();
        match (op, graph.constant(a), graph.constant(b)) {
            (_, Some(_), Some(_)) => self.constant(op.apply(a0, b0)),
            (Binary::Add | Binary::Sub, _, Some(0)) | (Binary::Mul | Binary::Div, _, Some(1)) => {
                Ok(a)
            }
            // The odds of a difference are quick to find, unlike those of every pair.
            (Binary::Compare(_), ..) if are_thrown && (a1 - a0) * (b1 - b0) > 1000 => {
                let lead = self.binary(Binary::Sub, a, b)?;
                self.by(op, lead, 0)
            }
            // The spans of dice that never end are cut short, and so prove nothing.
            (Binary::Compare(_), ..) if graph.bits(&[a, b]) == u32::MAX => {
                self.push(Op::Binary(op), &[a, b], &[0, 1])
            }
            (Binary::Compare(_), ..) => {
                let gaps = [a0 - b1, 0.clamp(a0 - b1, a1 - b0), a1 - b0];
                self.push(Op::Binary(op), &[a, b], &gaps.map(|gap| op.apply(gap, 0)))
            }
            _ => {
                let corners = [(a0, b0), (a0, b1), (a1, b0), (a1, b1)].map(|(a, b)| op.apply(a, b));
                self.push(Op::Binary(op), &[a, b], &corners)
            }
        }
    }

    pub fn by(&mut self, op: Binary, a: Id, b: impl Into<i64>) -> Made {
        let b = self.constant(b)?;
        self.binary(op, a, b)
    }

    pub fn select(&mut self, test: Id, yes: Id, no: Id) -> Made {
        match self.sheet.graph.constant(test) {
            Some(fixed) => Ok(if fixed != 0 { yes } else { no }),
            None => {
                self.push(Op::Select, &[test, yes, no], &[self.ends(yes), self.ends(no)].concat())
            }
        }
    }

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
        self.within(expr, |own, sort| match sort {
            Sort::Pool { .. } => own.amount(sort).map(|(id, unit)| Sort::Number(id, unit)),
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
                    None => self.refuse(
                        Code::BadValue,
                        text!("this is a word, where a number is needed"),
                        text!("words can only be chosen by `if`, and compared by `==` or `!=`"),
                    ),
                }
            }
            Sort::Fixed(number) => {
                let scaled = number * f64::from(limits::FINEST);
                if (scaled.round() / f64::from(limits::FINEST) - number).abs()
                    > 1e-15 * number.abs()
                {
                    return self.refuse(
                        Code::Limit,
                        text!("this has more than six decimal places"),
                        text!("round it"),
                    );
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
            let (id, unit) = inner.within(&formula.root, Checker::amount).map_err(|slip| Slip {
                at: self.at.clone(),
                mistake: slip.mistake.within(text!("in `{formula}`", formula = formula.text)),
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
            _ => self.refuse(
                Code::Limit,
                text!("this needs fractions finer than a millionth"),
                text!("round a part of it"),
            ),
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
            (Sort::Words(a, own), Sort::Words(b, other))
                if matches!(comparison, Comparison::Equal | Comparison::Unequal) =>
            {
                if !own.iter().any(|word| other.contains(word)) {
                    let remedy = text!("check how the words are spelled");
                    return self.refuse(
                        Code::BadValue,
                        text!("these are never the same word"),
                        remedy,
                    );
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
                let remedy = text!("give every branch a word, or every branch a number");
                return self.refuse(
                    Code::BadValue,
                    text!("this chooses between a word and a number"),
                    remedy,
                );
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
                text::check_name(word).map_err(|mistake| Slip { at: self.at.clone(), mistake })?;
                let words = &mut self.sheet.words;
                let index = text::find(word, &*words).unwrap_or(words.len());
                words.extend((index == words.len()).then(|| word.clone()));
                Sort::Words(self.constant(index as i64)?, vec![index])
            }
            Form::Name(index) => match self.names[*index].0.clone() {
                anew @ Sort::Anew(..) => self.amount(anew).map(|own| Sort::Number(own.0, own.1))?,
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
            _ if divisions > 0 => {
                let cause = text!("a `/` in here would round down before the whole is rounded");
                self.refuse(
                    Code::BadValue,
                    cause,
                    text!("divide once, and last, as in `ceil((a + 2 * b) / 2)`"),
                )
            }
            _ => {
                let (amount, one) = (self.within(inner, Self::amount)?, (self.constant(1)?, 1));
                Ok(Sort::Number(self.quotient(amount, one, function)?, 1))
            }
        }
    }
}

/// Those that no function encloses.
fn divisions(expr: &Expr) -> usize {
    let own = match &expr.form {
        Form::Arithmetic(_, rest) => rest.iter().filter(|own| own.0 == Sign::Over).count(),
        Form::Negated(_) => 0,
        _ => return 0,
    };
    own + expr.parts().into_iter().map(divisions).sum::<usize>()
}

fn common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { common_divisor(b, a % b) }
}
