//! Works a formula out by really throwing its dice, one by one.

use rand::{Rng, RngExt};
use smallvec::SmallVec;

use super::graph::{Die, FormulaOp, Graph, Id};
use crate::text::{Text, text};

const NO_DICE: Text = text!("no dice");

/// Where faces come from.
pub trait FaceSource {
    /// A side, counted from 0.
    fn side(&mut self, sides: i32) -> i32;

    /// The rest of this trial doesn't matter, so dice that are thrown again may stop.
    fn is_spent(&self) -> bool {
        false
    }
}

impl FaceSource for &mut dyn Rng {
    fn side(&mut self, sides: i32) -> i32 {
        self.random_range(0..sides)
    }
}

/// A die's value, and the node that it was thrown by.
type Fallen = (i32, Id);

pub struct DiceThrower<'a> {
    graph: &'a Graph,
    pub values: Vec<i32>,
    is_given: Vec<bool>,
    is_known: Vec<bool>,
    pools: Vec<Vec<Fallen>>,
    /// The lines of faces so far, for a trace.
    pub story: Option<Vec<Text>>,
}

impl<'a> DiceThrower<'a> {
    /// The values of `given` are set by the caller.
    pub fn new(graph: &'a Graph, given: &[Id]) -> Self {
        let mut is_given: Vec<_> =
            graph.nodes.iter().map(|node| matches!(node.op, FormulaOp::Const(_))).collect();
        given.iter().for_each(|&id| is_given[id] = true);
        let (is_known, pools) = (is_given.clone(), vec![Vec::new(); is_given.len()]);
        Self { graph, values: graph.constants(), is_given, is_known, pools, story: None }
    }

    /// Plays one trial, and adds the value of each of `outputs` to `results`.
    pub fn throw(&mut self, outputs: &[Id], source: &mut dyn FaceSource, results: &mut Vec<i32>) {
        self.is_known.copy_from_slice(&self.is_given);
        results.extend(outputs.iter().map(|&id| self.value(id, source)));
    }

    /// A pool's value is its size. A branch that is not taken throws nothing.
    #[inline]
    fn value(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        if !self.is_known[id] {
            self.values[id] = self.work_out(id, source);
            self.is_known[id] = true;
        }
        self.values[id]
    }

    fn work_out(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        let node = &self.graph.nodes[id];
        if node.op.is_arithmetic() {
            return node.op.apply(|at| self.value(node.args[at], source));
        }
        node.args.iter().for_each(|&arg| _ = self.value(arg, source));
        match node.op {
            FormulaOp::Each(_) | FormulaOp::Fresh { .. } => 0,
            _ if node.op.is_pool() => self.make_pool(id, source),
            _ => {
                self.reading(id, source).clamp(node.span.least.into(), node.span.most.into()) as i32
            }
        }
    }

    fn fresh(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        let FormulaOp::Fresh { root, first } = self.graph.nodes[id].op else {
            unreachable!("it is a body")
        };
        for inner in first..id {
            self.is_known[inner] &= self.graph.nodes[inner].dice.is_none_or(|dice| dice.1 < first);
        }
        self.value(root, source)
    }

    #[inline(never)]
    fn reading(&mut self, id: Id, source: &mut dyn FaceSource) -> i64 {
        let (graph, node) = (self.graph, &self.graph.nodes[id]);
        let (args, first) = (&node.args, self.values[node.args[0]]);
        if node.op == FormulaOp::Repeat {
            return (0..first).map(|_| i64::from(self.fresh(args[1], source))).sum();
        }
        if node.op == FormulaOp::Tries {
            let (mut made, mut sum) = (0, 0);
            while sum < first.into() && made < self.values[args[1]] {
                (made, sum) = (made + 1, sum + i64::from(self.fresh(args[2], source)));
            }
            return made.into();
        }
        if node.op == FormulaOp::Total {
            let weight = |die: &Fallen| i64::from(graph.of_face(args[1], die.0, &self.values));
            return self.pools[args[0]].iter().map(weight).sum();
        }
        args.iter().for_each(|&pool| highest_first(&mut self.pools[pool]));
        let dice = &self.pools[args[0]];
        let sets = dice.chunk_by(|a, b| a.0 == b.0);
        let found = match node.op {
            FormulaOp::Sets => sets.filter(|set| set.len() > 1).count(),
            FormulaOp::LargestSet => sets.map(<[_]>::len).max().unwrap_or(0),
            FormulaOp::LongestRun => {
                let runs = dice.chunk_by(|a, b| b.0 >= a.0 - 1);
                runs.map(|run| (run[0].0 - run[run.len() - 1].0 + 1) as usize).max().unwrap_or(0)
            }
            _ => dice.iter().zip(&self.pools[args[1]]).filter(|(a, b)| a.0 > b.0).count(),
        };
        found as i64
    }

    #[inline(never)]
    fn make_pool(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        let (graph, node) = (self.graph, &self.graph.nodes[id]);
        let (args, mut dice) = (&node.args, std::mem::take(&mut self.pools[id]));
        dice.clear();
        match node.op {
            FormulaOp::Dice(_) => self.add(id, self.values[args[0]], source, &mut dice),
            FormulaOp::Group => {
                args.iter().for_each(|&member| self.add(member, 1, source, &mut dice))
            }
            FormulaOp::Join => args.iter().for_each(|&part| dice.extend(&self.pools[part])),
            FormulaOp::Keep(keep) => {
                dice.extend(&self.pools[args[0]]);
                highest_first(&mut dice);
                let number = (self.values[args[1]].max(0) as usize).min(dice.len());
                let cut = if keep.highest { number } else { dice.len() - number };
                drop(if keep.highest == keep.drops {
                    dice.drain(..cut)
                } else {
                    dice.drain(cut..)
                });
            }
            FormulaOp::Cancel => {
                dice.extend(&self.pools[args[0]]);
                for other in &self.pools[args[1]] {
                    dice.iter().position(|die| die.0 == other.0).map(|at| dice.remove(at));
                }
            }
            _ => {
                for at in 0..self.pools[args[0]].len() {
                    let die = self.pools[args[0]][at];
                    match graph.of_face(args[1], die.0, &self.values) {
                        0 => dice.push(die),
                        _ => self.add(die.1, 1, source, &mut dice),
                    }
                }
            }
        }
        if self.story.is_some() && !node.text.is_empty() && !matches!(node.op, FormulaOp::Dice(_)) {
            let shown: Vec<_> =
                dice.iter().map(|&(value, origin)| self.shown(origin, value)).collect();
            let shown = if dice.is_empty() { NO_DICE } else { Text::verbatim(shown.join(" ")) };
            let line = match node.op {
                FormulaOp::Keep(_) => text!("    {pool} keeps {shown}", pool = node.text, shown),
                _ => text!("    {pool} is {shown}", pool = node.text, shown),
            };
            self.story.iter_mut().for_each(|story| story.push(line.clone()));
        }
        self.pools[id] = dice;
        self.pools[id].len() as i32
    }

    /// Throws `count` dice of a term, or a member of a group.
    fn add(&mut self, origin: Id, count: i32, source: &mut dyn FaceSource, dice: &mut Vec<Fallen>) {
        let node = &self.graph.nodes[origin];
        let FormulaOp::Dice(recipe) = &node.op else {
            return dice.push((self.fresh(origin, source), origin));
        };
        let numbers: SmallVec<[i32; 8]> = node.args.iter().map(|&arg| self.values[arg]).collect();
        let (die, how) = (
            Die { recipe, numbers: &numbers },
            recipe.explosion.map(|explosion| explosion.0).unwrap_or_default(),
        );
        if let Some(story) = &mut self.story {
            let heading = Text::verbatim(format_args!("    {}:", node.text));
            story.push(if count < 1 { heading + " " + NO_DICE } else { heading });
        }
        for _ in 0..count {
            let mut face = self.face(origin, die, " ", source);
            let mut may_reroll = true;
            while may_reroll && die.is_rerolled(face) {
                face = self.face(origin, die, ">", source);
                may_reroll = recipe.rerolls_again && !source.is_spent();
            }
            let (mut value, mut added) = (face, 0);
            while added < recipe.depth && die.explodes(face) && !source.is_spent() {
                if !how.compounds {
                    dice.push((die.limited(std::mem::take(&mut value)), origin));
                }
                face = self.face(origin, die, "+", source);
                (value, added) = (value + face - i32::from(how.penetrates), added + 1);
            }
            dice.push((die.limited(value), origin));
        }
    }

    #[inline]
    fn face(&mut self, origin: Id, die: Die, mark: &str, source: &mut dyn FaceSource) -> i32 {
        let face = die.face(source.side(die.sides()));
        if self.story.is_some() {
            let shown = self.shown(origin, face);
            self.tell(format_args!("{mark}{shown}"));
        }
        face
    }

    fn shown(&self, origin: Id, face: i32) -> String {
        match &self.graph.nodes[origin].op {
            FormulaOp::Dice(recipe) if recipe.has_symbols => {
                self.graph.symbol_faces[face as usize].clone()
            }
            _ => face.to_string(),
        }
    }

    /// Adds to the latest line.
    fn tell(&mut self, text: std::fmt::Arguments) {
        if let Some(line) = self.story.as_mut().and_then(|story| story.last_mut()) {
            *line += Text::verbatim(text);
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "it runs in every trial")]
fn highest_first(dice: &mut [Fallen]) {
    dice.sort_unstable_by_key(|&(value, origin)| (std::cmp::Reverse(value), origin));
}
