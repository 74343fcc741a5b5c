//! Runs a program for one trial, with plain numbers.

use std::sync::Arc;

use super::Failure;
use crate::dice::{Odds, RealDice};
use crate::machine::Stray;
use crate::program::{Line, Op, Program, Question, Ref, Topic, run_of};
use crate::text::Text;

/// Rolls the dice, makes the decisions and listens to the story of a single trial.
pub trait Player {
    /// A face from 0.
    fn die(&mut self, first: i32, sides: i32) -> i32;
    fn throw(&mut self, odds: &Arc<Odds>) -> i32;
    fn cast(&mut self, _dice: &dyn RealDice, _given: &[i32]) -> Vec<i32> {
        unreachable!("only a trace casts dice")
    }
    fn choose(&mut self, question: &Question, open: &[i32]) -> i32;
    fn hear(&mut self, line: &Line, values: &[i32]);
}

/// Updates `vars`, and returns the observed values.
pub fn run(
    program: &Program,
    vars: &mut [i32],
    player: &mut impl Player,
) -> Result<Vec<i32>, Failure> {
    let mut values: Vec<i32> = Vec::with_capacity(program.nodes.len());
    let value_of = |values: &[i32], value: Ref| match value {
        Ref::Node(id) => values[id as usize],
        Ref::Const(value) => value,
    };
    let (mut args, mut results) = (Vec::new(), Vec::new());
    for node in &program.nodes {
        args.clear();
        args.extend(node.args.iter().map(|&arg| value_of(&values, arg)));
        values.push(match &node.op {
            Op::Load(var) => vars[*var],
            Op::Select => args[if args[0] != 0 { 1 } else { 2 }],
            Op::Pick(starts) => args[1 + run_of(starts, args[0])],
            Op::FirstAfter => first_after(args[0], args[1..].as_chunks().0).0,
            Op::KeyAfter => first_after(args[0], args[1..].as_chunks().0).1,
            Op::Bounded(bounds, name)
                if args[1] != 0 && !(bounds.least..=bounds.most).contains(&args[0]) =>
            {
                return Err(Stray(Some(name)).into());
            }
            Op::Bounded(..) => args[0],
            Op::LookUp(table) => table[(args[0] as usize).min(table.len() - 1)],
            Op::Die(_) | Op::Throw(_) | Op::Cast(..) | Op::Choose(_) | Op::Tell(_)
                if args[0] == 0 =>
            {
                node.span.least
            }
            Op::Die(first) => first + player.die(*first, args[1]),
            Op::Throw(odds) => player.throw(&odds[args[1] as usize]),
            Op::Cast(dice, 0) => {
                results = player.cast(&**dice, &args[1..]);
                results[0]
            }
            Op::Cast(_, nth) => results[*nth],
            Op::Choose(question) => player.choose(question, &args[1..]),
            Op::Tell(line) => {
                player.hear(line, &args[1..]);
                0
            }
            binary => binary.apply(args[0], args[1]),
        });
    }
    program.stores.iter().for_each(|&(var, value)| vars[var] = value_of(&values, value));
    Ok(program.observed.iter().map(|&value| value_of(&values, value)).collect())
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
