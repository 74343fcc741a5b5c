//! Checks `until` and `while`, and that each comes to an end.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::checker::{Made, TypeChecker, Typed};
use super::exact::Solver;
use super::graph::{Binary, FormulaOp, Graph, Id};
use super::thrower::DiceThrower;
use super::tree::{Checked, Expr, Form};
use super::{Comparison, limits};
use crate::text::mistake;

/// A condition is tried for each combination of the numbers that the rules can give it.
const MOST_CASES: usize = 4096;
/// The dice and operations that go on trying a condition whose odds are too much work to find.
const TRYING: f64 = 2e7;
/// An `until` is nearly always thrown from a table, and so its tries count for little.
const SHARE_OF_A_TRY: f64 = 0.01;

/// The `r = f` and the condition, which the parser gives as one part.
fn value_and_test(loop_: &Expr) -> (&Expr, &Expr) {
    let Form::Let(named, test) = &loop_.form else { unreachable!("a loop names its throw") };
    (&named[0].1, test)
}

impl TypeChecker<'_> {
    /// The throw, and whether it meets the condition.
    fn tested(&mut self, inner: &Expr) -> Checked<(Typed, Id)> {
        let (value, test) = value_and_test(inner);
        let was_repeated = std::mem::replace(&mut self.is_repeated, true);
        let value = self.typed(value)?;
        self.locals.push(value.clone());
        let holds = self.condition(test)?;
        self.locals.pop();
        self.is_repeated = was_repeated;
        Ok((value, holds))
    }

    pub(super) fn until(&mut self, inner: &Expr) -> Checked<Typed> {
        let (first, steps, before) =
            (self.shared.graph.nodes.len(), self.shared.steps, self.shared.decks.clone());
        let (value, holds) = self.tested(inner)?;
        let steps = (self.shared.steps - steps) / self.times;
        // It picks among the cards that the earlier draws have left.
        let (mut earlier, mut drawn) = (Vec::new(), Vec::new());
        for (at, (old, new)) in before.iter().zip(&self.shared.decks).enumerate() {
            if new.taken == old.taken {
                continue;
            }
            let is_plain = self.is_played_once() && new.picked_by == old.picked_by;
            let Some(draws) = old.draws.as_ref().filter(|_| is_plain) else {
                return self.refuse(mistake!(
                    BadValue,
                    "`until` can draw from a deck only if it, and each draw before it, is made just once",
                    "name it before any `if`, `repeat` or `reroll` that draws, as in `hand = until(h = draw(7, deck), h.land >= 2); ...`"
                ));
            };
            earlier.extend(old.picked_by.iter().chain(draws));
            drawn.push(at);
        }
        let gate = self.gate(first, holds, earlier)?;
        drawn.into_iter().for_each(|at| self.shared.decks[at].picked_by = Some(gate));
        let [least, most] = self.chance_to_hold(gate, steps)?;
        if least < limits::RAREST {
            return self.refuse(match (least == 0.0, most == 0.0) {
                (true, true) => mistake!(
                    BadValue,
                    "this condition can never hold, or too rarely to tell, so the throwing would never end",
                    "ask for something that the dice can show"
                ),
                (true, false) => mistake!(
                    BadValue,
                    "for some of the numbers that it reads, this condition can never hold",
                    "keep them within reach, as in `until(r = d6, r > min(a, 5))`"
                ),
                _ => mistake!(
                    Limit,
                    "this condition holds less than once in a million throws",
                    "ask for something likelier"
                ),
            });
        }
        self.spend(steps * SHARE_OF_A_TRY / least)?;
        let mut last = |id: Id| self.push(FormulaOp::Last, &[gate, id], &self.ends(id));
        Ok(match value {
            Typed::Number(id, unit) => Typed::Number(last(id)?, unit),
            Typed::Truth(id) => Typed::Truth(last(id)?),
            Typed::Words(id, words) => Typed::Words(last(id)?, words),
            Typed::Pool { id, has_symbols } => {
                let id =
                    self.pool(FormulaOp::LastPool, &[gate, id], &self.ends(id), self.size(id))?;
                self.shared.graph.nodes[id].text.clear();
                Typed::Pool { id, has_symbols }
            }
            fixed => fixed,
        })
    }

    fn gate(&mut self, first: Id, holds: Id, earlier: Vec<Id>) -> Made {
        let mut captured = self.captured_since(holds, first);
        captured.retain(|&id| !matches!(self.node(id).op, FormulaOp::Deck(_)));
        let args = [vec![holds], earlier, captured].concat();
        let gate = self.push(FormulaOp::Until { first }, &args, &[1])?;
        self.shared.graph.nodes[gate].text = self.text[self.at.clone()].to_owned();
        Ok(gate)
    }

    pub(super) fn throw_while(&mut self, inner: &Expr) -> Made {
        let (steps, before) = (self.shared.steps, self.shared.decks.clone());
        let (first, stops) = (self.shared.graph.nodes.len(), std::cell::Cell::new((0, 0)));
        let roll = self.fresh(1, &|checker| {
            let (value, goes_on) = checker.tested(inner)?;
            let value = checker.repeatable(value)?;
            stops.set((value, checker.by(Binary::Compare(Comparison::Equal), goes_on, 0)?));
            let doubled = checker.by(Binary::Mul, value, 2)?;
            checker.binary(Binary::Add, doubled, goes_on)
        })?;
        let (steps, (value, stops)) = ((self.shared.steps - steps) / self.times, stops.get());
        // No output reads this gate.
        let gate = self.gate(first, stops, Vec::new())?;
        let [least, most] = self.chance_to_hold(gate, steps)?;
        if least == 0.0 {
            return self.refuse(match most == 0.0 {
                true => mistake!(
                    BadValue,
                    "every throw meets this condition, so the throwing would never end",
                    "leave a result that doesn't meet it"
                ),
                false => mistake!(
                    BadValue,
                    "for some of the numbers that it reads, this would never end",
                    "keep them within reach, as in `while(r = d6, r >= max(a, 2))`"
                ),
            });
        }
        let goes_on = if least > 1.0 - 1e-15 { 0.0 } else { 1.0 - least };
        let (own, mut can_go_on) = (self.locals.len(), goes_on > 0.0);
        let reads_a_name = inner.reads(&|form| !matches!(form, Form::Local(at) if *at >= own));
        can_go_on |= reads_a_name || self.shared.graph.bits(&[stops]) > 49;
        if !can_go_on {
            return self.refuse(mistake!(
                BadValue,
                "this condition can never hold, so nothing would be thrown again",
                "ask for something that the dice can show"
            ));
        }
        let mut decks = before.iter().zip(&self.shared.decks);
        let depth = match decks.position(|(old, new)| new.taken > old.taken) {
            Some(deck) => self.cards_that_go_on(deck, first, gate, goes_on)?,
            None => limits::depth(goes_on.max(1e-15)),
        };
        if depth > limits::EXPLOSIONS {
            return self.refuse(mistake!(
                Limit,
                "this would hardly ever end",
                "let no more than 97 throws in 100 meet the condition"
            ));
        }
        self.spend(steps * goes_on / least)?;
        let ends = self.ends(value).map(|end| [end, end * (1 + i64::from(depth))]).concat();
        let id = self.push(FormulaOp::While { depth }, &[roll], &ends)?;
        self.shared.graph.nodes[id].bits = u32::MAX;
        Ok(id)
    }

    /// For a `while` on a named deck, which ends once those are all out.
    fn cards_that_go_on(&mut self, deck: usize, first: Id, gate: Id, share: f64) -> Checked<i32> {
        let graph = &self.shared.graph;
        let throws = |&id: &Id| graph.nodes[id].bits > 0 || graph.nodes[id].op == FormulaOp::Draw;
        let is_one_card = |id: Id| graph.constant(graph.nodes[id].args[0]) == Some(1);
        let is_a_term = |&id: &Id| graph.nodes[id].op.is_pool();
        let terms: Vec<Id> = (first..gate).filter(throws).filter(is_a_term).collect();
        let bodies =
            (first..gate).filter(|&id| matches!(graph.nodes[id].op, FormulaOp::Fresh { .. }));
        let is_plain = matches!(terms[..], [only] if is_one_card(only))
            && bodies.count() == 1
            && self.shared.bodies.is_empty()
            && self.node(gate).args.len() == 1;
        if !is_plain {
            return self.refuse(mistake!(
                BadValue,
                "`while` could empty this deck",
                "let it draw one card at a time and test only that card, or use `tries`"
            ));
        }
        let cards = (share * self.size(self.shared.decks[deck].node) as f64).round();
        self.shared.decks[deck].taken += cards;
        self.check_cards_last(deck).map(|()| cards as i32)
    }

    /// The least and the most, over all that the condition can find outside itself.
    fn chance_to_hold(&self, gate: Id, steps: f64) -> Checked<[f64; 2]> {
        let graph = &self.shared.graph;
        let is_thrown = |id: Id| graph.nodes[id].dice.is_some() || !graph.nodes[id].op.is_number();
        let is_worked_out = |id: Id| is_thrown(id) || graph.nodes[id].op.is_arithmetic();
        let mut found = None;
        // `min(hp, 5)` has fewer values than `hp`, but only `n` itself ties `n` to `n - 1`.
        for is_open in [&is_thrown as &dyn Fn(Id) -> bool, &is_worked_out] {
            let mut given = graph.reach(&[gate], is_open);
            given.retain(|&id| !is_open(id) && graph.constant(id).is_none());
            found = chances(graph, gate, &given, steps).or(found);
            if given.is_empty() || found.is_some_and(|[least, _]| least >= limits::RAREST) {
                break;
            }
        }
        found.ok_or_else(|| {
            mistake!(
                Limit,
                "it is too much work to tell whether this always ends",
                "let its condition read fewer dice and numbers from outside it"
            )
            .under(&self.at)
        })
    }
}

fn chances(graph: &Graph, gate: Id, given: &[Id], steps: f64) -> Option<[f64; 2]> {
    let widths =
        || given.iter().map(|&id| (graph.nodes[id].span.width() as usize).saturating_add(1));
    let cases = widths().try_fold(1, usize::checked_mul).filter(|&cases| cases <= MOST_CASES)?;
    let (mut solver, mut range) = (Some(Solver::new(graph)), [1.0_f64, 0.0_f64]);
    let (mut thrower, args) = (DiceThrower::new(graph, given), &graph.nodes[gate].args);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for mut case in 0..cases {
        for (&id, width) in given.iter().zip(widths()) {
            thrower.values[id] = graph.nodes[id].span.least + (case % width) as i32;
            solver.iter_mut().for_each(|solver| solver.values[id] = thrower.values[id]);
            case /= width;
        }
        let solved = solver.as_mut().and_then(|solver| solver.chance_to_hold(gate, given));
        solver.take_if(|_| solved.is_none());
        let [least, most] = solved.or_else(|| {
            // Throws would miss a rare fall of the other dice that leaves it no chance.
            args[1..].iter().all(|&id| graph.nodes[id].dice.is_none()).then_some(())?;
            let (tries, mut held) = ((TRYING / steps / cases as f64).min(1e5) as usize, Vec::new());
            (0..tries).for_each(|_| thrower.throw(&args[..1], &mut rng, &mut held));
            let share = f64::from(held.iter().sum::<i32>()) / tries as f64;
            (share > 0.0).then_some([share / 2.0, share])
        })?;
        range = [range[0].min(least), range[1].max(most)];
    }
    Some(range)
}
