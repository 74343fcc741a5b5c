//! Records a plan's formulas among a game's rules.

use super::checker::Typed;
use super::graph::{Binary, FormulaOp, Id};
use super::retelling::ToldThrow;
use super::{Comparison, Extent, FormulaValue, Output, OutputKind, ThrowPlan};
use crate::program::{Flag, Num, Purpose, Scorecard, Span, look_up, purpose};
use crate::stats::Name;
use crate::text::{Text, text};

/// What a name stands for in a trial: `amount / per_unit`.
#[derive(Clone, Copy)]
pub struct Amount {
    pub amount: Num,
    pub per_unit: i32,
}

impl Amount {
    /// In units of which `per_unit` make one.
    pub fn rounded_up(self, per_unit: i32) -> Num {
        match self.per_unit {
            unit if per_unit % unit == 0 => self.amount * (per_unit / unit),
            unit => (self.amount * per_unit + (unit - 1)).div_floor(unit),
        }
    }
}

impl Output {
    /// Its span in whole numbers, rounded up.
    pub fn whole_span(&self) -> Span {
        let per_unit = if let OutputKind::Number(per_unit) = self.kind { per_unit } else { 1 };
        let whole = |end: i32| -(-end).div_euclid(per_unit);
        Span { least: whole(self.span.least), most: whole(self.span.most) }
    }

    /// How a trace shows its `amount`.
    pub fn shown(&self, amount: Num) -> Text {
        match &self.kind {
            OutputKind::Words(words) => {
                let word = |(number, word): &(i32, String)| {
                    Text::when(amount.is(*number), vec![Text::name(word)])
                };
                words.iter().map(word).collect::<Vec<_>>().into()
            }
            OutputKind::Number(per_unit) => Text::parts(amount, *per_unit),
            _ => Text::either(amount.gt(0), text!("yes"), text!("no")),
        }
    }

    /// Scores its `amount`. `name` gets the word that a chance is of, and whether it is the first.
    pub fn score(
        &self,
        amount: Num,
        card: &mut Scorecard,
        name: &dyn Fn(Option<&str>, bool) -> Name,
    ) {
        match &self.kind {
            OutputKind::Words(words) => {
                for (at, (number, word)) in words.iter().enumerate() {
                    card.chance(name(Some(word), at == 0), amount.is(*number));
                }
            }
            OutputKind::Number(per_unit) => {
                card.mean(name(None, true), amount, *per_unit);
                card.distribution_with(name(None, true), amount, *per_unit, self.tails);
            }
            _ => card.chance(name(None, true), amount.gt(0)),
        }
    }
}

impl From<Num> for Amount {
    fn from(amount: Num) -> Self {
        Self { amount, per_unit: 1 }
    }
}

impl From<Flag> for Amount {
    fn from(flag: Flag) -> Self {
        flag.count().into()
    }
}

/// One playing of a plan, in which each of its dice is thrown once: when it is first needed, and
/// for the trials of the `when` that this happens in.
#[derive(Clone)]
pub struct FormulaPlay<'a> {
    plan: &'a ThrowPlan,
    answer: Answerer<'a>,
    recorded: Vec<Option<Recorded>>,
    is_thrown: Vec<bool>,
    /// For each throw, in a trace.
    told: Vec<Option<ToldThrow>>,
}

/// Works out the phrase with this key, from its arguments and what each could be.
pub type Answerer<'a> = &'a dyn Fn(usize, &[(Num, Extent)]) -> Amount;

#[derive(Clone, Copy)]
enum Recorded {
    Number(Num),
    Flag(Flag),
}

impl ThrowPlan {
    pub fn play(&self) -> FormulaPlay<'_> {
        self.play_asking(&|_, _| unreachable!("only the rules that have phrases ask for them"))
    }

    pub fn play_asking<'a>(&'a self, answer: Answerer<'a>) -> FormulaPlay<'a> {
        let recorded = vec![None; self.graph.nodes.len()];
        let (is_thrown, told) = (vec![false; self.parts.len()], vec![None; self.parts.len()]);
        FormulaPlay { plan: self, answer, recorded, is_thrown, told }
    }
}

impl FormulaPlay<'_> {
    /// Gives an input its value, before any output that reads it is asked for.
    pub fn supply(&mut self, input: &FormulaValue, amount: Num) {
        let Typed::Number(id, _) = input.0 else { panic!("only an input is supplied") };
        let span = self.plan.graph.nodes[id].span;
        let amount = amount.within("a name in a formula", span.least, span.most);
        self.recorded[id] = Some(Recorded::Number(amount));
    }

    /// Throws all the dice that `output` needs.
    pub fn throw(&mut self, output: &Output) {
        self.play_phrases(output);
        match self.plan.homes[output.id] {
            Some(part) => self.throw_part(part),
            None => _ = self.record(output.id),
        }
        self.show(output.id);
    }

    /// The same for an output that [`ThrowPlan::only`] has left out: those that the others need.
    pub fn throw_behind(&mut self, output: &Output) {
        self.play_phrases(output);
        let plan = self.plan;
        let parts =
            plan.graph.reach(&[output.id], &|_| true).into_iter().filter_map(|id| plan.homes[id]);
        parts.for_each(|part| self.throw_part(part));
    }

    /// A word's amount is the number that stands for it.
    pub fn amount(&mut self, output: &Output) -> Amount {
        self.throw(output);
        let per_unit = if let OutputKind::Number(per_unit) = output.kind { per_unit } else { 1 };
        Amount { amount: self.number(output.id), per_unit }
    }

    pub fn holds(&mut self, output: &Output) -> Flag {
        self.throw(output);
        self.flag(output.id)
    }

    fn play_phrases(&mut self, output: &Output) {
        output.phrases.iter().for_each(|&id| _ = self.record(id));
    }

    fn number(&mut self, id: Id) -> Num {
        match self.record(id) {
            Recorded::Number(number) => number,
            Recorded::Flag(flag) => flag.count(),
        }
    }

    fn flag(&mut self, id: Id) -> Flag {
        match self.record(id) {
            Recorded::Number(number) => number.gt(0),
            Recorded::Flag(flag) => flag,
        }
    }

    fn throw_part(&mut self, index: usize) {
        if std::mem::replace(&mut self.is_thrown[index], true) {
            return;
        }
        let (part, nodes) = (&self.plan.parts[index], &self.plan.graph.nodes);
        let fitted = |&id: &Id| self.number(id).clamp(nodes[id].span.least, nodes[id].span.most);
        let given: Vec<Num> = part.given.iter().map(fitted).collect();
        let results = match purpose() {
            Purpose::Tell => {
                let (told, results) = ToldThrow::new(part, &given);
                self.told[index] = Some(told);
                results
            }
            _ => part.record(&given),
        };
        for (&id, result) in part.outputs.iter().zip(results) {
            self.recorded[id] = Some(Recorded::Number(result));
        }
    }

    /// Tells a trace the dice that count for a node which has been recorded.
    fn show(&mut self, root: Id) {
        if purpose() != Purpose::Tell {
            return;
        }
        let ThrowPlan { graph, homes, .. } = self.plan;
        let is_open =
            |id: Id| homes[id].is_none() && !matches!(graph.nodes[id].op, FormulaOp::Phrase { .. });
        let (reached, mut counts) = (graph.reach(&[root], &is_open), vec![Flag::FALSE; root + 1]);
        counts[root] = Flag::TRUE;
        for &id in reached.iter().rev().filter(|&&id| is_open(id)) {
            let node = &graph.nodes[id];
            for (at, &arg) in node.args.iter().enumerate() {
                let is_needed = match (&node.op, at) {
                    (FormulaOp::Select | FormulaOp::Binary(Binary::And), 1) => {
                        self.flag(node.args[0])
                    }
                    (FormulaOp::Select, 2) | (FormulaOp::Binary(Binary::Or), 1) => {
                        !self.flag(node.args[0])
                    }
                    // A factor of 0 counts, and the other doesn't.
                    (FormulaOp::Binary(Binary::Mul), 0) => {
                        self.number(arg).is(0) | !self.number(node.args[1]).is(0)
                    }
                    (FormulaOp::Binary(Binary::Mul), _) => !self.number(node.args[0]).is(0),
                    _ => Flag::TRUE,
                };
                counts[arg] = counts[arg] | (counts[id] & is_needed);
            }
        }
        for id in reached {
            if let Some(told) = homes[id].and_then(|part| self.told[part].as_mut()) {
                told.show(id, counts[id]);
            }
        }
    }

    fn record(&mut self, id: Id) -> Recorded {
        if let Some(part) = self.plan.homes[id] {
            self.throw_part(part);
        }
        if let Some(known) = self.recorded[id] {
            return known;
        }
        let node = &self.plan.graph.nodes[id];
        node.args.iter().for_each(|&arg| _ = self.record(arg));
        let made = self.arithmetic(&node.op, &node.args);
        *self.recorded[id].insert(made)
    }

    #[inline(never)]
    fn arithmetic(&mut self, op: &FormulaOp, args: &[Id]) -> Recorded {
        let is_denial = |play: &Self| {
            matches!(play.recorded[args[0]], Some(Recorded::Flag(_)))
                && play.plan.graph.constant(args[1]) == Some(0)
        };
        Recorded::Number(match op {
            FormulaOp::Const(value) => (*value).into(),
            FormulaOp::Settled => return self.record(args[0]),
            FormulaOp::Phrase { key, arguments, per_unit } => {
                args.iter().for_each(|&arg| self.show(arg));
                let given = args.iter().map(|&arg| self.number(arg)).zip(arguments.iter().copied());
                let given: Vec<_> = given.collect();
                (self.answer)(*key, &given).rounded_up(*per_unit)
            }
            FormulaOp::Select => {
                self.flag(args[0]).select(self.number(args[1]), self.number(args[2]))
            }
            FormulaOp::Table(table) => look_up(self.number(args[0]), table),
            FormulaOp::Binary(Binary::And) => {
                return Recorded::Flag(self.flag(args[0]) & self.flag(args[1]));
            }
            FormulaOp::Binary(Binary::Or) => {
                return Recorded::Flag(self.flag(args[0]) | self.flag(args[1]));
            }
            FormulaOp::Binary(Binary::Compare(Comparison::Equal)) if is_denial(self) => {
                return Recorded::Flag(!self.flag(args[0]));
            }
            FormulaOp::Binary(op) => {
                let (a, b) = (self.number(args[0]), self.number(args[1]));
                match op {
                    Binary::Compare(comparison) => return Recorded::Flag(comparison.between(a, b)),
                    Binary::Add => a + b,
                    Binary::Sub => a - b,
                    Binary::Mul => a * b,
                    Binary::Min => a.min(b),
                    Binary::Max => a.max(b),
                    Binary::Rem => {
                        let is_negative = self.plan.graph.nodes[args[1]].span.most < 0;
                        let size = if is_negative { -b } else { b };
                        (a - a.div_floor(size) * size).clamp(0, size.span().most - 1)
                    }
                    Binary::Pow => (0..self.plan.graph.nodes[args[1]].span.most)
                        .fold(Num::from(1), |power, factors| power * b.gt(factors).select(a, 1)),
                    _ if self.plan.graph.nodes[args[1]].span.most < 0 => (-a).div_floor(-b),
                    _ => a.div_floor(b),
                }
            }
            _ => panic!("an input was not supplied, or a pool was read as a number"),
        })
    }
}

impl Comparison {
    fn between(self, a: Num, b: Num) -> Flag {
        match self {
            Self::Less => a.lt(b),
            Self::AtMost => a.le(b),
            Self::Equal => a.is(b),
            Self::Unequal => !a.is(b),
            Self::AtLeast => a.ge(b),
            Self::Greater => a.gt(b),
        }
    }
}
