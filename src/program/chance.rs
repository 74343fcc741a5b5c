//! Asking the engine for a roll of the dice.

use std::iter::repeat_n;
use std::sync::Arc;

use super::recorder::with;
use super::{Abort, Flag, Num, Op, Purpose, Ref, Span, give_up, has_parameters, pick, purpose};
use crate::dice::{Odds, RealDice, Throw};

/// Up to this total weight, a die and a table are faster than a throw.
const FEW_LOTS: u64 = 32;

pub(super) fn ask(op: Op, args: impl IntoIterator<Item = Ref>, span: Span) -> Num {
    Num(with(|recorder| {
        let args: Vec<Ref> = [recorder.guard()].into_iter().chain(args).collect();
        recorder.push(op, &args, span)
    }))
}

fn faces(first: i32, sides: Num) -> Num {
    let sides = sides.max(1);
    match sides.span().most {
        1 => first.into(),
        most => ask(Op::Die(first), [sides.0], Span { least: first, most: first + most - 1 }),
    }
}

/// One die, numbered from 1.
pub fn die(sides: impl Into<Num>) -> Num {
    match purpose() {
        Purpose::Tell => faces(1, sides.into()),
        // The 1 often folds into what the rules do next.
        _ => uniform(sides) + 1,
    }
}

/// An index below `count`, each as likely as the next.
pub fn uniform(count: impl Into<Num>) -> Num {
    /// Up to this, fixed dice serve, and can be rolled before the count is known.
    const MOST_BY_FIXED: i32 = 6;
    let count = count.into();
    let Span { least, most } = count.span();
    if least == most || most > MOST_BY_FIXED || !with(|recorder| recorder.tape.is_some()) {
        return faces(0, count);
    }
    let [twelfth, fifth] = [12, 5].map(|sides| faces(0, sides.into()));
    let among = |count: i32| match count {
        5 => fifth,
        _ => pick(twelfth, (0..12).map(|face| Num::from(face % count.max(1)))),
    };
    pick(count, (0..=most).map(among))
}

pub fn throw(throw: Throw) -> Num {
    throw_one_of(Num::ZERO, |_| throw.clone(), i32::MAX)
}

/// Throws `options(which)`, where trials may differ in `which`.
///
/// The rules promise that any result above `enough` has the same effect as `enough`, and
/// engines may return either. That is what makes a pool's endless explosions solvable.
pub fn throw_one_of(which: Num, options: impl Fn(i32) -> Throw, enough: impl Into<Num>) -> Num {
    let enough = match (purpose(), enough.into()) {
        (Purpose::Tell, _) => i32::MAX.into(),
        (Purpose::Sample, enough) => enough.span().most.into(),
        (Purpose::Solve, enough) => enough,
    };
    let (range, cap) = (which.span(), enough.span().most);
    let odds: Arc<[_]> =
        (range.least..=range.most).map(|one| Odds::of(options(one), cap)).collect();
    let spans = odds.iter().map(|odds| Span { least: odds.least, most: odds.most() });
    let span = spans.reduce(Span::hull).expect("a span is never empty");
    match span.single() {
        Some(result) if purpose() != Purpose::Tell => result.into(),
        _ => ask(Op::Throw(odds), [(which - range.least).0, enough.0], span),
    }
}

/// Really throws `dice`, whose results lie in `spans`. The exact engine can't follow that.
pub fn cast(dice: Arc<dyn RealDice>, given: &[Num], spans: &[Span]) -> Vec<Num> {
    // With its parameters as constants, the cell may well have odds for these dice.
    if purpose() == Purpose::Solve || has_parameters() {
        give_up(Abort::LongStep);
    }
    let first = ask(Op::Cast(dice.clone(), 0), given.iter().map(|number| number.0), spans[0]);
    let others =
        (1..spans.len()).map(|nth| ask(Op::Cast(dice.clone(), nth), [first.0], spans[nth]));
    [first].into_iter().chain(others).collect()
}

/// An index, drawn in proportion to its weight. Some weight is above zero.
pub fn weighted(weights: impl IntoIterator<Item = u64>) -> Num {
    let weights: Arc<[u64]> = weights.into_iter().collect();
    let mut possible = (0..).zip(weights.iter()).filter(|(_, weight)| **weight > 0);
    match (possible.next(), possible.next()) {
        (Some((only, _)), None) => Num::from(only),
        _ if purpose() == Purpose::Sample && weights.iter().sum::<u64>() <= FEW_LOTS => {
            let lots =
                (0..).zip(weights.iter()).flat_map(|(index, &n)| repeat_n(index, n as usize));
            let lots: Vec<Num> = lots.map(Num::from).collect();
            pick(uniform(lots.len() as i32), lots)
        }
        _ => throw(Throw::Weighted(weights.clone())),
    }
}

/// True with this probability, to fifteen decimal places.
pub fn odds(probability: f64) -> Flag {
    let mut whole = 10u64.pow(15);
    let mut yes = (probability * whole as f64).round() as u64;
    // A trace shows the lot that was drawn, and "37 of 100" reads better.
    while whole > 100 && yes.is_multiple_of(10) {
        (yes, whole) = (yes / 10, whole / 10);
    }
    weighted([yes, whole - yes]).is(0)
}
