//! What can happen at all, for dice whose rarest ways are dropped from their odds.
//!
//! It follows the set of each node's values, with no probabilities. A set may hold more than can
//! happen, and never less. Remainders show what a set's filled gaps hide, such as `d6! == 600`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sets::{ENDLESS, MOST_MODULUS, Modulus, NumberSet, WHOLE};
use crate::formula::graph::{Binary, FormulaOp, Graph, Id};
use crate::formula::powers::extreme_powers;
use crate::stats::Tails;

/// Of 2 to this power ways for dice to fall, none is unlikely enough to be dropped.
const FOLLOWED_BITS: u32 = 80;
/// The cases that are told apart, for numbers that are read more than once.
const MOST_CASES: usize = 200;
/// So few values are worked on one by one.
pub(super) const FEW: i64 = 64;

pub struct Possible<'a> {
    pub(super) graph: &'a Graph,
    given: &'a [(Id, i32)],
    /// The values that some nodes have in the case under way.
    pub(super) case: Vec<(Id, NumberSet)>,
    /// For the case under way.
    pub(super) known: FxHashMap<(Id, Modulus), NumberSet>,
    /// For readings of dice, in any case.
    readings: FxHashMap<(Id, Modulus), NumberSet>,
    moduli: Vec<i64>,
    cases: usize,
    /// Some set may reach further than the truth.
    pub(super) is_loose: bool,
}

impl Graph {
    /// Whether the odds of `roots` may lack some ways for their dice to fall.
    pub fn drops_ways(&self, roots: &[Id]) -> bool {
        self.bits(roots) > FOLLOWED_BITS
    }

    /// How far a number that is given nothing may go past what its odds list.
    pub fn tails(&self, id: Id) -> Tails {
        let mut possible = self.drops_ways(&[id]).then(|| Possible::new(self, id, &[]));
        let ends = possible.as_mut().and_then(|possible| possible.in_all_cases(id, None).ends());
        let Some((ends, possible)) = ends.zip(possible) else { return Tails::NONE };
        let [least, most] = ends.map(|end| end.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Tails { least, most, is_sure: !possible.is_loose }
    }

    /// Values of a node that may be possible, though they are not among those `seen`. It leaves
    /// out the rare ends of a wide range, for which there is [`Self::tails`].
    pub fn unseen(&self, id: Id, given: &[(Id, i32)], seen: &[i32]) -> Vec<i32> {
        let span = self.nodes[id].span;
        let is_choice = seen.len() == 1 || span.width() <= 1 || self.is_choice(id);
        if seen.len() as i64 > FEW || seen.len() > span.width() as usize {
            return Vec::new();
        }
        let mut possible = Possible::new(self, id, given);
        let all = possible.in_all_cases(id, None);
        let all = all.and(&NumberSet::between(span.least.into(), span.most.into()));
        let wanted = match (all.count() <= FEW, seen.len()) {
            (true, _) if is_choice || !possible.is_loose => FEW as usize,
            (false, 1) => 1,
            _ => 0,
        };
        let unseen =
            all.values().take(FEW as usize).filter(|&value| !seen.contains(&(value as i32)));
        let fits = |value: &i64| possible.remainders_allow(&mut |it, by| it.number(id, by), *value);
        unseen.filter(fits).take(wanted).map(|value| value as i32).collect()
    }

    /// It is one of some written numbers or words.
    fn is_choice(&self, id: Id) -> bool {
        let is_open = |id: Id| matches!(self.nodes[id].op, FormulaOp::Select | FormulaOp::Last);
        let mut waiting = vec![id];
        for _ in 0..self.nodes.len() {
            match waiting.pop() {
                Some(id) if is_open(id) => waiting.extend(&self.nodes[id].args[1..]),
                Some(id) if self.constant(id).is_none() => return false,
                _ => {}
            }
        }
        waiting.is_empty()
    }

    /// The nodes with dice that are read more than once on the way to `roots`.
    fn read_twice(&self, roots: &[Id]) -> Vec<Id> {
        let is_thrown = |id: Id| self.nodes[id].dice.is_some();
        let args = self.reach(roots, &is_thrown).into_iter().filter(|&id| is_thrown(id));
        let args = args.flat_map(|id| &self.nodes[id].args).chain(roots);
        args.copied().filter(|&id| is_thrown(id)).duplicates().collect()
    }
}

impl<'a> Possible<'a> {
    fn new(graph: &'a Graph, root: Id, given: &'a [(Id, i32)]) -> Self {
        // Gaps come back with the period of a factor, or of a face that explodes.
        let periods = graph.nodes[..=root].iter().flat_map(|node| match &node.op {
            FormulaOp::Binary(Binary::Mul) => &node.args[..],
            FormulaOp::Dice(recipe) if recipe.explosion.is_some() => &node.args[4..5],
            FormulaOp::Binary(Binary::Compare(_)) if node.face.is_none() => &node.args[1..],
            _ => &[],
        });
        let periods = periods.filter_map(|&id| graph.constant(id)).map(|it| i64::from(it).abs());
        let moduli =
            periods.filter(|it| (2..=MOST_MODULUS).contains(it)).unique().take(4).collect();
        let (case, known, readings, cases) = Default::default();
        let is_loose = !graph.read_twice(&[root]).is_empty();
        Self { graph, given, case, known, readings, moduli, cases, is_loose }
    }

    /// The values of `root` where `holds` does. A number that is read twice has one value at a time.
    pub(super) fn in_all_cases(&mut self, root: Id, holds: Option<Id>) -> NumberSet {
        let mut shared = self.graph.read_twice(&Vec::from_iter(holds.into_iter().chain([root])));
        shared.retain(|&id| self.graph.nodes[id].op.is_number());
        self.is_loose |= !shared.is_empty();
        let mut found = NumberSet::default();
        self.split((root, holds), &shared, &mut found);
        found
    }

    fn split(
        &mut self,
        asked @ (root, holds): (Id, Option<Id>),
        shared: &[Id],
        found: &mut NumberSet,
    ) {
        let holds = holds.map_or(NumberSet::of(1), |holds| self.number(holds, WHOLE));
        let values = self.number(root, WHOLE);
        if !holds.contains(1) || found.or(&values) == *found {
            return;
        }
        let is_settled = !holds.contains(0) && (values.count() == 1 || shared == [root]);
        let several =
            shared.iter().map(|&id| (id, self.number(id, WHOLE))).filter(|it| it.1.count() > 1);
        match several
            .max_by_key(|it| it.1.count())
            .filter(|_| !is_settled && self.cases < MOST_CASES)
        {
            Some((id, all)) => {
                for half in all.halves() {
                    self.cases += 1;
                    self.assuming(id, half, &mut |this| this.split(asked, shared, found));
                }
            }
            None => *found = found.or(&values),
        }
    }

    pub(super) fn assuming(&mut self, id: Id, values: NumberSet, work: &mut dyn FnMut(&mut Self)) {
        let known = std::mem::take(&mut self.known);
        self.case.push((id, values));
        work(self);
        self.case.pop();
        self.known = known;
    }

    /// Whether a number whose remainders `of` gives can be `value`.
    fn remainders_allow(
        &mut self,
        of: &mut dyn FnMut(&mut Self, Modulus) -> NumberSet,
        value: i64,
    ) -> bool {
        let was_loose = self.is_loose;
        let mut moduli = self.moduli.clone().into_iter();
        let allows = moduli.all(|it| of(self, Modulus(Some(it))).contains(value.rem_euclid(it)));
        self.is_loose = was_loose;
        allows
    }

    pub(super) fn number(&mut self, id: Id, by: Modulus) -> NumberSet {
        let node = &self.graph.nodes[id];
        let given = self.given.iter().find(|given| given.0 == id).map(|given| given.1);
        if let Some(value) = given.or(self.graph.constant(id)) {
            return by.fit(NumberSet::of(value.into()));
        } else if let Some(known) = self.known.get(&(id, by)) {
            return known.clone();
        }
        let assumed =
            self.case.iter().rfind(|case| case.0 == id).map(|case| by.fit(case.1.clone()));
        let found = match (&node.op, self.readings.get(&(id, by))) {
            (FormulaOp::Face, _) => assumed.clone().expect("a face is read only for its pool"),
            (op, _) if op.is_arithmetic() => self.arithmetic(id, by),
            (_, Some(known)) => known.clone(),
            _ => {
                let outer = (std::mem::take(&mut self.case), std::mem::take(&mut self.known));
                let found = by.fit(self.reading(id, by));
                (self.case, self.known) = outer;
                self.readings.entry((id, by)).or_insert(found).clone()
            }
        };
        let found = by.fit(assumed.map_or(found.clone(), |assumed| found.and(&assumed)));
        self.known.entry((id, by)).or_insert(found).clone()
    }

    fn arithmetic(&mut self, id: Id, by: Modulus) -> NumberSet {
        let (op, args) = (&self.graph.nodes[id].op, &self.graph.nodes[id].args);
        let op = match op {
            FormulaOp::Binary(op) => *op,
            FormulaOp::Table(table) => {
                let places =
                    self.number(args[0], WHOLE).and(&NumberSet::between(0, table.len() as i64 - 1));
                return NumberSet::new(places.values().map(|at| [table[at as usize].into(); 2]));
            }
            _ => {
                let test = self.number(args[0], WHOLE);
                let arms =
                    [(1, args[1]), (0, args[2])].into_iter().filter(|arm| test.contains(arm.0));
                return NumberSet::new(arms.flat_map(|(_, arm)| self.number(arm, by).0));
            }
        };
        let keeps_remainders = matches!(op, Binary::Add | Binary::Sub | Binary::Mul);
        let [a, b] = [args[0], args[1]]
            .map(|arg| self.number(arg, if keeps_remainders { by } else { WHOLE }));
        let apart = |op: &dyn Fn([i64; 2], [i64; 2]) -> [i64; 2]| {
            let values = if by == WHOLE { FEW / 2 } else { MOST_MODULUS };
            a.picked_apart(values).paired(&b.picked_apart(values), op)
        };
        let hull =
            |all: &[i64]| [i64::min, i64::max].map(|end| all.iter().copied().fold(all[0], end));
        let corners = |a: [i64; 2], b: [i64; 2], op: &dyn Fn(i64, i64) -> i64| {
            hull(&[op(a[0], b[0]), op(a[0], b[1]), op(a[1], b[0]), op(a[1], b[1])])
        };
        match op {
            Binary::Add => by.sum(&a, &b),
            Binary::Sub if args[0] == args[1] => NumberSet::of(0),
            Binary::Sub => by.sum(&a, &b.negated()),
            Binary::Mul => apart(&|a, b| corners(a, b, &i64::saturating_mul)),
            Binary::Pow => apart(&|a, b| hull(&extreme_powers(a, b.map(|end| end.clamp(0, FEW))))),
            Binary::Div => {
                self.is_loose |= b.count() > 1;
                let divided = |a: i64, b: i64| match (a.abs(), b) {
                    (_, 0) => 0,
                    (ENDLESS, _) => a * b.signum(),
                    _ => op.apply(a, b),
                };
                a.paired(&b, &|a, b| corners(a, b, &divided))
            }
            Binary::Rem => match b.single().map(i64::abs) {
                Some(divisor @ 1..=MOST_MODULUS) => self.number(args[0], Modulus(Some(divisor))),
                _ => {
                    self.is_loose = true;
                    a.paired(&b, &|a, b| match [b[0].abs(), b[1].abs()] {
                        sizes if a[0] >= 0 && a[1] < sizes[0].min(sizes[1]) => a,
                        sizes => [0, sizes[0].max(sizes[1]) - 1],
                    })
                }
            },
            Binary::Compare(comparison) => {
                let gap =
                    if args[0] == args[1] { NumberSet::of(0) } else { WHOLE.sum(&a, &b.negated()) };
                let Some([least, most]) = gap.ends() else { return gap };
                let mut gaps = |this: &mut Self, by: Modulus| {
                    by.sum(&this.number(args[0], by), &this.number(args[1], by).negated())
                };
                let is_decided = comparison.holds(0, 0) == comparison.holds(1, 0) && most > 0
                    || comparison.holds(0, 0) == comparison.holds(-1, 0) && least < 0;
                let can_tie = gap.contains(0)
                    && (is_decided || least == most || self.remainders_allow(&mut gaps, 0));
                let signs =
                    [(-1, least < 0), (0, can_tie), (1, most > 0)].into_iter().filter(|it| it.1);
                NumberSet::new(signs.map(|(sign, _)| [op.apply(sign, 0); 2]))
            }
            _ => a.paired(&b, &|a, b| corners(a, b, &|a, b| op.apply(a, b))),
        }
    }
}
