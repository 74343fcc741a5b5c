//! The verifier and the printer, and a broken bound in each engine.

use super::{AIM, flattened, task};
use crate::engine::{self, Engine, Job, RunPlan, Tracer};
use crate::machine::Simd;
use crate::program::{Op, Program, Ref, Rules, Script, Span, Var, die, end_trial, tick, when};

/// Pours a d2 into a jar on each turn. It stops once the jar holds `enough`.
#[derive(Clone, Copy)]
struct Jar {
    enough: i32,
}

impl Rules for Jar {
    fn record(&self, script: &mut Script) {
        let level = Var::new("level", 0..=100, 0);
        script.setup(|| {});
        script.step(200, || {
            level.add(die(2));
            when(level.get().ge(self.enough), end_trial);
            tick();
        });
        script.finish(|sheet| sheet.chance(AIM, level.get().is(self.enough)));
    }
}

#[test]
fn a_program_prints_with_its_names_and_ranges() {
    let text = flattened(&Jar { enough: 9 }).to_string();
    let finish = "finish:\nv0 = load level#4 : 0..=100\nv1 = equal (v0, 9) : -1..=0\nobserve v1\n";
    assert!(text.starts_with("setup:\n") && text.ends_with(finish), "{text}");
    assert!(text.contains("keep level in 0..=100") && text.contains("store level#4"), "{text}");
}

#[test]
fn the_verifier_finds_each_sort_of_flaw() {
    let game = flattened(&Jar { enough: 9 });
    let step = game.step.as_ref().unwrap();
    assert_eq!(step.verify(&game.spans), Ok(()));
    let die = step.nodes.iter().position(|node| matches!(node.op, Op::Die(_))).unwrap();
    type Spoil<'a> = &'a dyn Fn(&mut Program);
    let flaws: [(Spoil, &str); 7] = [
        (&|step| step.nodes[die].args[0] = Ref::Node(die as u32), "not made yet"),
        (&|step| step.nodes[die].args[0] = Ref::Const(3), "wrong arguments"),
        (&|step| step.nodes[die].span = Span::of(0), "can leave"),
        (&|step| step.nodes[0].op = Op::Load(99), "not declared"),
        (&|step| step.observed.push(Ref::Node(999)), "never made"),
        (&|step| step.stores[0].1 = Ref::Const(500), "doesn't fit"),
        (&|step| step.stores.push(step.stores[0]), "twice"),
    ];
    for (spoil, flaw) in flaws {
        let mut spoilt = step.clone();
        spoil(&mut spoilt);
        assert!(spoilt.verify(&game.spans).unwrap_err().contains(flaw), "{flaw}");
    }
}

#[test]
fn every_engine_names_the_variable_that_left_its_bounds() {
    // It overflows after 50 turns or more, by when the step is fused.
    let (jar, task) = (Jar { enough: 100 }, task(Simd::Auto));
    let play = |engine| {
        let plan = RunPlan { engine, trials: 5000, precision: None, seed: 1 };
        engine::play(&Job { rules: Box::new(jar), plan }, task)
    };
    let tracer = Tracer::new(&jar, task).unwrap();
    let traced = tracer.find(1, 0..100, |_| false).unwrap_err();
    for failure in [play(Engine::Sample).unwrap_err(), play(Engine::Exact).unwrap_err(), traced] {
        assert_eq!(failure.mistake(&jar).cause.english(), "`level` left the range set for it");
    }
}
