//! The last resort: throws the dice in every way that they can fall.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::series::hypergeometric;
use super::{Merged, NodeValues, ROW, Rows, Solver, Stop};
use crate::formula::graph::{FormulaNode, FormulaOp, Graph, Id};
use crate::formula::thrower::{DiceThrower, FaceSource};

/// A way is not followed once it is less likely than this. The budget allows ten million.
const UNLIKELY: f64 = 1e-26;

/// Each choice with its number of options, and how far this replay has got.
#[derive(Default)]
struct Replay {
    choices: Vec<(i32, i32)>,
    followed: usize,
    /// Since the last pause.
    probability: f64,
    work: usize,
    /// The whole trial, and then each `until` and each pause that this way has come to.
    subtrees: Vec<Subtree>,
    entered: usize,
    failed: Option<usize>,
    /// What comes of each state of a loop that has been followed to its ends.
    known: FxHashMap<Vec<i32>, Rc<Ends>>,
    /// This way has come to such a state.
    joined: Option<Rc<Ends>>,
}

/// The results, or the subtree whose condition failed.
type Ends = Merged<Result<NodeValues, usize>>;

/// All the ways that go on from one point.
#[derive(Default)]
struct Subtree {
    /// The ways in which its condition fails are shared out among the others, which is what
    /// throwing anew comes to.
    until: Option<Id>,
    /// For a pause, the state and the probability of getting there.
    pause: Option<(Vec<i32>, f64)>,
    choices_before: usize,
    ends: Ends,
}

impl Replay {
    fn choose(&mut self, options: usize) -> usize {
        if self.followed == self.choices.len() {
            self.choices.push((0, options as i32));
        }
        self.followed += 1;
        self.choices[self.followed - 1].0 as usize
    }
}

impl FaceSource for Replay {
    fn side(&mut self, sides: i32) -> i32 {
        self.work += 30;
        if self.is_spent() {
            return 0;
        }
        self.probability /= f64::from(sides);
        self.choose(sides as usize) as i32
    }

    /// It goes by how many of each kind there are, so that no hand comes up in several orders.
    fn deal(&mut self, left: &mut [i32], mut cards: i32, dealt: &mut dyn FnMut(usize)) {
        let mut others: i32 = left.iter().sum();
        if cards == 1 {
            self.work += 30 + 2 * left.len();
            let kinds = || (0..left.len()).filter(|&kind| left[kind] > 0);
            let chosen = if self.is_spent() { 0 } else { self.choose(kinds().count()) };
            let kind = kinds().nth(chosen).expect("a deck never runs out");
            self.probability *=
                if self.is_spent() { 1.0 } else { f64::from(left[kind]) / f64::from(others) };
            left[kind] -= 1;
            return dealt(kind);
        }
        for (kind, here) in left.iter_mut().enumerate() {
            if cards <= 0 {
                return;
            }
            others -= *here;
            let odds = hypergeometric(cards, *here, others);
            self.work += ROW + 10 * odds.len();
            let (count, chance) = match self.is_spent() {
                true => (odds[0].0, 1.0),
                false => odds[self.choose(odds.len())],
            };
            (0..count).for_each(|_| dealt(kind));
            (*here, cards) = (*here - count, cards - count);
            self.probability *= chance;
        }
    }

    fn is_spent(&self) -> bool {
        self.probability < UNLIKELY || self.failed.is_some() || self.joined.is_some()
    }

    fn cut_short(&mut self) {
        self.probability *= f64::from(self.failed.is_some() || self.joined.is_some());
    }

    fn pause(&mut self, state: &dyn Fn() -> Vec<i32>) {
        if self.is_spent() {
            return;
        } else if self.entered + 1 == self.subtrees.len() {
            let state = state();
            self.work += 6 * ROW + 8 * state.len();
            self.joined = self.known.get(&state).cloned();
            if self.joined.is_some() {
                return;
            }
            let (pause, choices_before) = (Some((state, self.probability)), self.followed);
            self.subtrees.push(Subtree { pause, choices_before, ..Subtree::default() });
        }
        (self.entered, self.probability) = (self.entered + 1, 1.0);
    }

    fn begin_until(&mut self, until: Id) -> usize {
        if !self.is_spent() {
            self.entered += 1;
            if self.entered == self.subtrees.len() {
                let choices_before = self.followed;
                self.subtrees.push(Subtree {
                    until: Some(until),
                    choices_before,
                    ..Subtree::default()
                });
            }
        }
        self.entered
    }

    fn throws_anew(&mut self, until: usize) -> bool {
        if !self.is_spent() {
            self.failed = Some(until);
        }
        false
    }
}

impl Solver<'_> {
    pub(super) fn replay(&mut self, outputs: &[Id], given: &[Id]) -> Result<Rows, Stop> {
        let (mut thrower, mut script) = (DiceThrower::new(self.graph, given), Replay::default());
        given.iter().for_each(|&id| thrower.values[id] = self.values[id]);
        thrower.decks = decks_as_read(self.graph);
        script.subtrees.push(Subtree::default());
        let mut results = Vec::new();
        loop {
            (script.followed, script.probability, script.work) = (0, 1.0, 0);
            (script.entered, script.failed) = (0, None);
            results.clear();
            thrower.throw(outputs, &mut script, &mut results);
            if let Some(known) = script.joined.take() {
                script.work += ROW * known.len();
                add_ends(&mut script.subtrees[script.entered].ends, &known, script.probability);
            } else if script.probability >= UNLIKELY {
                let end = script.failed.map_or(Ok(NodeValues::from_slice(&results)), Err);
                *script.subtrees[script.entered].ends.entry(end).or_default() += script.probability;
            }
            self.meter.spend(2 * ROW + 10 * self.graph.nodes.len() + script.work)?;
            while script.choices.pop_if(|(chosen, options)| *chosen + 1 == *options).is_some() {}
            while script.subtrees.len() > 1
                && let Some(over) =
                    script.subtrees.pop_if(|last| last.choices_before >= script.choices.len())
            {
                self.close(over, &mut script)?;
            }
            let Some((chosen, _)) = script.choices.last_mut() else {
                let ends = script.subtrees.remove(0).ends.into_iter();
                return Ok(ends.filter_map(|(end, weight)| Some((end.ok()?, weight))).collect());
            };
            *chosen += 1;
        }
    }

    fn close(&mut self, mut over: Subtree, script: &mut Replay) -> Result<(), Stop> {
        let failed = over.ends.swap_remove(&Err(script.subtrees.len())).unwrap_or(0.0);
        let held: f64 = over.ends.values().sum();
        if let Some(until) = over.until.filter(|_| held + failed > 0.0) {
            self.note_chance(until, held / (held + failed));
        }
        self.meter.spend(ROW * over.ends.len())?;
        let outer = script.subtrees.last_mut().expect("the whole trial is left");
        let factor = over.pause.as_ref().map_or((held + failed) / held, |(_, reached)| *reached);
        add_ends(&mut outer.ends, &over.ends, factor);
        if let Some((state, _)) = over.pause {
            script.known.insert(state, over.ends.into());
        }
        Ok(())
    }
}

fn add_ends(all: &mut Ends, more: &Ends, factor: f64) {
    more.iter().for_each(|(end, weight)| *all.entry(end.clone()).or_default() += weight * factor);
}

/// Each deck with symbols, with the cards that differ in no symbol that is read as one kind.
fn decks_as_read(graph: &Graph) -> FxHashMap<Id, Vec<(i32, i32)>> {
    let read = |face: i32| {
        let tables = graph.nodes.iter().filter_map(move |node| match &node.op {
            FormulaOp::Table(table) => table.get(face as usize),
            _ => None,
        });
        tables.collect::<Vec<_>>()
    };
    let merged = |(id, node): (Id, &FormulaNode)| {
        let FormulaOp::Deck(cards) = &node.op else { return None };
        let mut kinds = IndexMap::<_, (i32, i32), FxBuildHasher>::default();
        for &(face, count) in cards.has_symbols.then_some(&cards.kinds)? {
            kinds.entry(read(face)).or_insert((face, 0)).1 += count;
        }
        Some((id, kinds.into_values().collect()))
    };
    graph.nodes.iter().enumerate().filter_map(merged).collect()
}
