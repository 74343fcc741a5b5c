//! What the sampler does to a game's programs changes no result.

use super::growth::without_sure_checks;
use super::{Block, Sampler};
use crate::engine::Failure;
use crate::machine::{Simd, Stray};
use crate::program::{
    Node, Num, Op, Program, Recording, Rules, Script, Var, Vars, end_trial, pick, tick, uniform,
    when,
};
use crate::stats::{Name, Outcome};
use crate::tests::{AIM, flattened, task};

/// Enough for fused loops to take over, and for the last wave to be part-filled.
const TRIALS: u64 = 120_000;

fn play(rules: &dyn Rules, simd: Simd, aligned: bool) -> Result<Outcome, Failure> {
    let sampler = Sampler::new(rules, TRIALS, task(simd))?;
    Ok(sampler
        .outcome(&sampler.play(Block { seed: 1, index: 0, trials: TRIALS, aligned }, task(simd))?))
}

/// Keeps a row for each member, and checks a random one against how it was made.
struct Crowd {
    members: i32,
    stats: (i32, i32),
}

impl Rules for Crowd {
    fn record(&self, script: &mut Script) {
        const KINDS: i32 = 7;
        let (least, most) = self.stats;
        let stat = |kind: i32, member: i32| {
            let kind = if member % 11 < 2 { 0 } else { kind };
            least + (kind * member + member / 3 + kind / 2) % (most - least + 1)
        };
        let (kind, wrong) = (Var::new("kind", 0..=KINDS - 1, 0), Var::flag("wrong", false));
        let stats: Vars =
            (0..self.members).map(|_| Var::new("stat", least..=most, least)).collect();
        script.setup(|| {
            kind.set(uniform(KINDS));
            for member in 0..self.members {
                let value = pick(kind.get(), (0..KINDS).map(|kind| Num::from(stat(kind, member))));
                stats.row(member as usize).set(value);
            }
        });
        script.step(2, || {
            let member = uniform(self.members);
            let of_kind =
                |kind| pick(member, (0..self.members).map(|nth| Num::from(stat(kind, nth))));
            when(!stats.get(member).is(pick(kind.get(), (0..KINDS).map(of_kind))), || {
                wrong.set(true)
            });
            tick();
        });
        script.finish(|sheet| sheet.chance(AIM, wrong.get()));
    }
}

#[test]
fn packed_rows_hold_what_the_setup_put_in_them() {
    for (members, stats) in [(21, (0, 1)), (44, (-2, 1)), (64, (126, 128)), (128, (1, 5))] {
        let crowd = Crowd { members, stats };
        let mut game = flattened(&crowd);
        let loads = |game: &Recording| game.step.as_ref().unwrap().loads().count();
        let before = loads(&game);
        game.pack_fixed_rows();
        assert!(2 * loads(&game) < before + 4, "{members} rows were not packed");
        for simd in [Simd::Auto, Simd::Off] {
            assert_eq!(play(&crowd, simd, false).unwrap().metrics[0].evidence.value(), 0.0);
        }
    }
}

/// Climbs by 2 a turn, and stops at the turn that its setup drew.
struct Climber {
    turns: i32,
    ceiling: i32,
}

impl Rules for Climber {
    fn record(&self, script: &mut Script) {
        let (height, goal) =
            (Var::new("height", 0..=self.ceiling, 0), Var::new("goal", 0..=1000, 0));
        script.setup(|| goal.set(uniform(2).is(0).select(6, 1000)));
        script.step(self.turns, || {
            height.add(2);
            when(height.get().is(goal.get()), end_trial);
            tick();
        });
        script.watch(|sheet| sheet.distribution(Name::plain("height"), height.get(), 1));
        script.finish(|sheet| {
            sheet.chance(AIM, true.into());
            sheet.distribution(Name::plain("turns"), sheet.clock(), 1);
        });
    }
}

#[test]
fn each_turn_is_watched_once_whether_or_not_the_turns_are_joined() {
    for (turns, aligned) in [(1, false), (10, false), (10, true), (43, false), (127, false)] {
        let found = play(&Climber { turns, ceiling: 2 * turns }, Simd::Auto, aligned).unwrap();
        let lengths: Vec<_> = found.distributions[0].1.weights();
        let (longest, went_on) = lengths[lengths.len() - 1];
        assert_eq!((lengths[0].0, longest), (turns.min(3), turns));
        assert_eq!(found.spreads[0].steps.len(), turns as usize + 1);
        for (turn, heights) in (0..).zip(&found.spreads[0].steps) {
            let going =
                if turn < 3 { lengths.iter().map(|(_, weight)| weight).sum() } else { went_on };
            let heights: Vec<_> = heights.weights();
            assert_eq!(heights, [(2 * turn, going)]);
        }
    }
}

#[test]
fn a_check_is_dropped_only_if_it_cannot_fail() {
    let tight = Climber { turns: 10, ceiling: 19 };
    assert_eq!(play(&tight, Simd::Auto, false), Err(Failure::OutOfBounds(Stray(Some("height")))));
    let game = flattened(&Climber { ceiling: 20, ..tight });
    let checks = |step: &Program| {
        let can_fail = |node: &&Node| matches!(node.op, Op::Bounded(bounds, _) if !bounds.covers(step.span(node.args[0])));
        step.nodes.iter().filter(can_fail).count()
    };
    let step = game.step.as_ref().unwrap();
    assert_eq!((checks(step), checks(&without_sure_checks(step, &game))), (1, 0));
}
