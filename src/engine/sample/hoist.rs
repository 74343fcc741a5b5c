//! Rolls plain dice ahead of the rules that use them.
//!
//! Each roll cuts a program's loop in two, and all that the halves share goes through memory.
//! A die whose sides are fixed depends on nothing, so it can be rolled early, for every lane.

use std::collections::VecDeque;

use indexmap::IndexSet;

use crate::machine::VECTOR_SIDES;
use crate::order::Order;
use crate::program::{Node, Op, Program, Ref};

/// More dice than this would leave the cache before they were used.
const MOST_AHEAD: usize = 32;

pub fn with_dice_first(program: &Program) -> Program {
    let mut rolls: VecDeque<&Node> =
        program.nodes.iter().filter(|node| node.op.is_roll()).collect();
    let (mut start, mut rolled) = (Program::default(), VecDeque::new());
    roll_ahead(&mut start, &mut rolls, &mut rolled);
    program.rewritten(start, |program, node| {
        if !node.op.is_roll() {
            return program.push(node);
        }
        if let Some(face) = rolled.pop_front() {
            return face;
        }
        rolls.pop_front();
        let result = program.push(node);
        roll_ahead(program, &mut rolls, &mut rolled);
        result
    })
}

/// For a step, whose rolls the machine makes as early as what they depend on allows.
pub fn with_dice_for_all(step: &Program) -> Program {
    let mut step = step.clone();
    for node in &mut step.nodes {
        let is_small_throw =
            node.span.bytes() == 1 && matches!(&node.op, Op::Throw(odds) if odds.len() == 1);
        if is_fixed(node) || is_small_throw {
            node.args[0] = Ref::Const(-1);
        }
    }
    step
}

fn is_fixed(node: &Node) -> bool {
    matches!((&node.op, &node.args[..]), (Op::Die(_), [_, Ref::Const(..=VECTOR_SIDES)]))
}

/// Makes the next `rolls`, as far as they are fixed dice. Those of one size go together.
fn roll_ahead(program: &mut Program, rolls: &mut VecDeque<&Node>, rolled: &mut VecDeque<Ref>) {
    let count = rolls.iter().take(MOST_AHEAD).take_while(|node| is_fixed(node)).count();
    let mut dice: Vec<(usize, &Node)> = rolls.drain(..count).enumerate().collect();
    // The first dice stay first, so that two similar games can share their luck.
    let sizes: IndexSet<Ref> = dice.iter().map(|(_, die)| die.args[1]).collect();
    dice.order_by_key(|(_, die)| sizes.get_index_of(&die.args[1]));
    rolled.resize(count, Ref::Const(0));
    for (index, die) in dice {
        rolled[index] = program.append(die.op.clone(), &[Ref::Const(-1), die.args[1]], die.span);
    }
}
