//! Adds the batch roller's own work to a game's parts, and joins them.

use rustc_hash::FxHashMap;

use super::growth::without_sure_checks;
use crate::order::Order;
use crate::program::{
    CLOCK, FRESH, Op, PLAYING, Program, Recording, Ref, Span, Statistic, TICKED, VarId,
};

/// A setup, for the fresh lanes alone.
pub fn in_fresh_lanes(setup: &Program, game: &Recording) -> Program {
    let mut program = setup.clone();
    let fresh = program.append(Op::Load(FRESH), &[], Span::FLAG);
    for index in 0..program.stores.len() {
        let (var, value) = program.stores[index];
        let old = program.append(Op::Load(var), &[], game.spans[var]);
        program.stores[index].1 = program.append(Op::Select, &[fresh, value, old], game.spans[var]);
    }
    program
}

/// The step, and then the clock: a trial that ticks goes on to the next round if there is one.
pub fn with_clock(step: &Program, game: &Recording) -> Program {
    let mut program = step.clone();
    let [playing, ticked, clock] =
        [PLAYING, TICKED, CLOCK].map(|var| take_store(&mut program, var, game));
    let mut flag = |op, a, b| program.append(op, &[a, b], Span::FLAG);
    let ticked = flag(Op::And, ticked, playing);
    let has_time = flag(Op::Greater, Ref::Const(game.limit), clock);
    let (goes_on, timed_out) =
        (flag(Op::And, has_time, ticked), flag(Op::AndNot, has_time, ticked));
    let playing = flag(Op::AndNot, timed_out, playing);
    let clock = program.append(Op::Sub, &[clock, goes_on], game.spans[CLOCK]);
    program.stores.extend([(PLAYING, playing), (CLOCK, clock)]);
    program
}

/// A step that always ticks, and its clock. The block stops at the last turn.
pub fn whole_turn(step: &Program, game: &Recording) -> Program {
    let mut program = without_sure_checks(step, game);
    let [playing, clock] = [PLAYING, CLOCK].map(|var| take_store(&mut program, var, game));
    let next = program.append(Op::Sub, &[clock, playing], Span { least: 1, most: game.limit + 1 });
    let clock = program.append(Op::Min, &[next, Ref::Const(game.limit)], game.spans[CLOCK]);
    program.stores.retain(|&(var, _)| var != TICKED);
    program.stores.extend([(PLAYING, playing), (CLOCK, clock)]);
    program
}

/// The setup for every lane, with no trial playing in those that are not fresh.
pub fn in_all_lanes(game: &Recording) -> Program {
    let mut program = game.setup[0].clone();
    let playing = take_store(&mut program, PLAYING, game);
    let fresh = program.append(Op::Load(FRESH), &[], Span::FLAG);
    let playing = program.append(Op::And, &[playing, fresh], Span::FLAG);
    program.stores.push((PLAYING, playing));
    program
}

/// One part after another.
pub fn joined(parts: &[&Program]) -> Program {
    let (mut program, mut stored) = (Program::default(), FxHashMap::<VarId, Ref>::default());
    for part in parts {
        program = part.rewritten(program, |program, node| match node.op {
            // It keeps the var's range, so that a column's width doesn't depend on its turn.
            Op::Load(var) if let Some(&value) = stored.get(&var) => program.append(
                Op::Bounded(program.span(value), "joined parts"),
                &[value, Ref::Const(-1)],
                node.span,
            ),
            _ => program.push(node),
        });
        stored.extend(program.stores.drain(..));
    }
    program.stores.extend(stored);
    program.stores.order();
    program
}

/// What `var` holds after the program, which no longer stores it.
fn take_store(program: &mut Program, var: VarId, game: &Recording) -> Ref {
    let store = program.stores.iter().position(|&(stored, _)| stored == var);
    let stored = store.map(|index| program.stores.remove(index).1);
    stored.unwrap_or_else(|| program.append(Op::Load(var), &[], game.spans[var]))
}

/// The finish, for the fresh lanes alone.
pub fn finished(game: &Recording) -> Program {
    let mut program = game.finish.clone();
    let fresh = program.append(Op::Load(FRESH), &[], Span::FLAG);
    program.observed =
        game.finish.observed.iter().map(|&value| masked(&mut program, fresh, value)).collect();
    program
}

/// A column for each watched entry. In a distribution's, the lowest value is one that it can't
/// take, and stands for the trials that have ended.
pub fn watched(game: &Recording) -> (Program, Vec<bool>) {
    let mut program = game.watch.clone();
    let [seated, playing] =
        [FRESH, PLAYING].map(|var| program.append(Op::Load(var), &[], Span::FLAG));
    let columns = game.watched.iter().map(|entry| match entry.measure {
        Statistic::Distribution { column, .. } => {
            let value = game.watch.observed[column];
            let ended = program.span(value).least - 1;
            let span = Span { least: ended, ..program.span(value) };
            (program.append(Op::Select, &[playing, value, Ref::Const(ended)], span), true)
        }
        Statistic::Mean { column, .. } => {
            (masked(&mut program, seated, game.watch.observed[column]), false)
        }
        _ => unreachable!("only distributions and means are watched"),
    });
    let (observed, histograms) = columns.unzip();
    (Program { observed, ..program }, histograms)
}

fn masked(program: &mut Program, counted: Ref, value: Ref) -> Ref {
    let span = program.span(value);
    match span.single() {
        Some(only) => Ref::Const(only),
        None => program.append(Op::Select, &[counted, value, Ref::Const(span.least)], span),
    }
}
