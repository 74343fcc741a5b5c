//! Drops the checks on vars that grow too slowly to leave their bounds before the last turn.

use rustc_hash::FxHashMap;

use crate::program::{Op, Program, Recording, Ref, VarId};

/// `step` is run no more than `game.limit` times in a trial.
pub fn without_sure_checks(step: &Program, game: &Recording) -> Program {
    let starts: FxHashMap<VarId, Ref> = game.setup[0].stores.iter().copied().collect();
    let (mut program, gains) = (step.clone(), gains(step));
    for &(var, stored) in &step.stores {
        if let Ref::Node(id) = stored
            && let node = &mut program.nodes[id as usize]
            && let (&Op::Bounded(bounds, name), Some(&start)) = (&node.op, starts.get(&var))
            && let Some((_, gain)) = gains[id as usize].filter(|&(of, _)| of == var)
        {
            let reach =
                i64::from(game.setup[0].span(start).most) + gain.max(0) * i64::from(game.limit);
            if reach <= bounds.most.into() && step.span(node.args[0]).least >= bounds.least {
                node.op = Op::Bounded(step.span(node.args[0]), name);
            }
        }
    }
    program
}

/// For each node, a var whose old value it is worked out from, and the most that it is above that.
fn gains(step: &Program) -> Vec<Option<(VarId, i64)>> {
    let mut gains: Vec<Option<(VarId, i64)>> = Vec::with_capacity(step.nodes.len());
    for node in &step.nodes {
        let gain = |arg: Ref| if let Ref::Node(id) = arg { gains[id as usize] } else { None };
        let plus = |arg: Ref, most: i64| gain(arg).map(|(var, gain)| (var, gain + most));
        let larger = |a: Ref, b: Ref| {
            let ((var, one), (other_var, other)) = (gain(a)?, gain(b)?);
            (var == other_var).then_some((var, one.max(other)))
        };
        let span = |arg: Ref| step.span(arg);
        gains.push(match (&node.op, &node.args[..]) {
            (Op::Load(var), _) if node.span.least >= 0 => Some((*var, 0)),
            (Op::Add, &[a, b]) => plus(a, span(b).most.into()).or(plus(b, span(a).most.into())),
            (Op::Sub, &[a, b]) => plus(a, -i64::from(span(b).least)),
            // The var is not negative, so 0 is no gain.
            (Op::Max, &[a, Ref::Const(0)])
            | (Op::Select, &[_, a, Ref::Const(0)] | &[_, Ref::Const(0), a]) => {
                gain(a).map(|(var, gain)| (var, gain.max(0)))
            }
            (Op::Select, &[_, a, b]) => larger(a, b),
            (Op::Bounded(..), &[a, _]) | (Op::Narrow, &[a]) => gain(a),
            _ => None,
        });
    }
    gains
}
