//! Runs a program for one trial, with plain numbers.

use std::sync::Arc;

use super::Failure;
use crate::dice::{Odds, RealDice};
use crate::machine::Stray;
use crate::program::{
    Branches, CLOCK, Line, Node, Op, PLAYING, Program, Question, Ref, Span, TICKED, Topic, run_of,
};
use crate::text::Text;

/// Rolls the dice, makes the decisions and listens to the story of a single trial.
pub trait Player {
    /// A face from 0.
    fn die(&mut self, first: i32, sides: i32) -> i32;
    fn throw(&mut self, odds: &Arc<Odds>) -> i32;
    fn cast(&mut self, _dice: &dyn RealDice, _given: &[i32]) -> Vec<i32> {
        unreachable!("the program casts no dice")
    }
    fn choose(&mut self, question: &Question, open: &[i32]) -> i32;
    fn hear(&mut self, line: &Line, values: &[i32]);
}

/// Updates `vars`, and returns the observed values. The program has no branches.
pub fn run(
    program: &Program,
    vars: &mut [i32],
    player: &mut impl Player,
) -> Result<Vec<i32>, Failure> {
    Walk::new(program, &Branches::default()).run(vars, player)
}

/// Runs one program, as often as is wanted.
pub struct Walk<'a> {
    program: &'a Program,
    branches: &'a Branches,
    /// How often each branch has been taken, and how many nodes have been worked out.
    pub taken: Vec<u32>,
    pub work: usize,
    values: Vec<i32>,
    args: Vec<i32>,
    /// Those of the latest cast.
    results: Vec<i32>,
}

impl<'a> Walk<'a> {
    pub fn new(program: &'a Program, branches: &'a Branches) -> Self {
        let (taken, values) = (vec![0; branches.0.len()], vec![0; program.nodes.len()]);
        Self { program, branches, taken, work: 0, values, args: Vec::new(), results: Vec::new() }
    }

    pub fn run(&mut self, vars: &mut [i32], player: &mut dyn Player) -> Result<Vec<i32>, Failure> {
        let (Program { nodes, stores, observed }, mut id, mut next) = (self.program, 0, 0);
        while let Some(node) = nodes.get(id) {
            if !matches!(node.op, Op::Enter) {
                self.values[id] = self.node(node, vars, player)?;
            } else if self.value(node.args[0]) != 0 {
                self.taken[next] += 1;
                (self.values[id], next) = (-1, next + 1);
            } else {
                let branch = &self.branches.0[next];
                self.values[id] = 0;
                for &id in &branch.idle {
                    self.values[id as usize] = self.node(&nodes[id as usize], vars, player)?;
                }
                (id, next, self.work) = (branch.leave, branch.next, self.work + branch.idle.len());
            }
            (id, self.work) = (id + 1, self.work + 1);
        }
        stores.iter().for_each(|&(var, value)| vars[var] = self.value(value));
        Ok(observed.iter().map(|&value| self.value(value)).collect())
    }

    #[inline(always)]
    fn value(&self, value: Ref) -> i32 {
        match value {
            Ref::Node(id) => self.values[id as usize],
            Ref::Const(value) => value,
        }
    }

    /// An `Enter` comes here only in a branch that is passed by.
    #[inline(always)]
    fn node(
        &mut self,
        node: &Node,
        vars: &mut [i32],
        player: &mut dyn Player,
    ) -> Result<i32, Stray> {
        let args = &node.args[..];
        let arg = |nth: usize| self.value(args[nth]);
        Ok(match &node.op {
            Op::Load(var) => vars[*var],
            Op::Read(rows) => vars[rows.var(arg(0))],
            Op::Store(var) => std::mem::replace(&mut vars[*var], arg(0)),
            Op::Write(rows) if rows.span.covers(Span::of(arg(0))) => {
                std::mem::replace(&mut vars[rows.var(arg(0))], arg(1))
            }
            Op::Write(_) | Op::Enter | Op::Leave => 0,
            Op::Select | Op::Merge => arg(if arg(0) != 0 { 1 } else { 2 }),
            Op::HandOut if arg(0) == 0 => node.span.least,
            Op::HandOut => arg(1),
            Op::Pick(starts) => arg(1 + run_of(starts, arg(0))),
            Op::Bounded(bounds, name) if arg(1) != 0 && !bounds.covers(Span::of(arg(0))) => {
                return Err(Stray(Some(name)));
            }
            Op::Bounded(..) | Op::Narrow => arg(0),
            Op::LookUp(table) => table[(arg(0) as usize).min(table.len() - 1)],
            Op::Die(_) | Op::Throw(_) | Op::Cast(..) | Op::Choose(_) | Op::Tell(_)
                if arg(0) == 0 =>
            {
                node.span.least
            }
            Op::Die(first) => first + player.die(*first, arg(1)),
            Op::Throw(odds) => player.throw(&odds[arg(1) as usize]),
            Op::Cast(_, nth @ 1..) => self.results[*nth],
            Op::FirstAfter | Op::KeyAfter | Op::Cast(..) | Op::Choose(_) | Op::Tell(_) => {
                self.with_all_args(node, player)
            }
            binary => binary.apply(arg(0), arg(1)),
        })
    }

    fn with_all_args(&mut self, node: &Node, player: &mut dyn Player) -> i32 {
        let mut args = std::mem::take(&mut self.args);
        args.clear();
        args.extend(node.args.iter().map(|&arg| self.value(arg)));
        let value = match &node.op {
            Op::Cast(dice, _) => {
                self.results = player.cast(&**dice, &args[1..]);
                self.results[0]
            }
            Op::Choose(question) => player.choose(question, &args[1..]),
            Op::Tell(line) => {
                player.hear(line, &args[1..]);
                0
            }
            Op::FirstAfter => first_after(args[0], args[1..].as_chunks().0).0,
            _ => first_after(args[0], args[1..].as_chunks().0).1,
        };
        self.args = args;
        value
    }
}

/// After a step: moves the clock on, and says whether the trial goes on.
pub fn goes_on(vars: &mut [i32], limit: i32) -> bool {
    let is_ticked = vars[PLAYING] != 0 && vars[TICKED] != 0;
    let has_time = !is_ticked || vars[CLOCK] < limit;
    vars[CLOCK] += i32::from(is_ticked && has_time);
    vars[PLAYING] != 0 && has_time
}

fn first_after(after: i32, rows: &[[i32; 2]]) -> (i32, i32) {
    let open = (0..).zip(rows).filter(|(_, [key, gate])| *gate > 0 && *key != after);
    open.min_by_key(|(_, [key, _])| (*key < after, *key))
        .map_or((0, after), |(row, [key, _])| (row, *key))
}

/// For a program that rolls and decides nothing. It keeps the facts that it hears.
#[derive(Default)]
pub struct Onlooker(pub Vec<(Topic, Text)>);

impl Player for Onlooker {
    fn die(&mut self, _: i32, _: i32) -> i32 {
        unreachable!("the program has no dice")
    }

    fn throw(&mut self, _: &Arc<Odds>) -> i32 {
        unreachable!("the program has no dice")
    }

    fn choose(&mut self, _: &Question, _: &[i32]) -> i32 {
        unreachable!("the program has no choices")
    }

    fn hear(&mut self, line: &Line, values: &[i32]) {
        self.0.extend(
            line.topic.map(|topic| (topic, line.render(values.iter().copied(), &Text::default()))),
        );
    }
}
