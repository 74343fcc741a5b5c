//! Random formulas give what plain arithmetic does, however they were folded, whatever widths
//! their lanes got, and whether they are interpreted or fused.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::jit::HOT_RUNS;
use super::{Ask, Chance, LANES, Memory, MemoryMap, Simd, Stray};
use crate::program::{
    Num, Rules, Script, Statistic, Var, first_after, least_positive, pick, uniform,
};
use crate::stats::Name;
use crate::tests::AIM;

const INPUTS: [(i32, i32); 9] = [
    (0, 1),
    (0, 5),
    (-3, 3),
    (1, 20),
    (-128, 127),
    (0, 200),
    (-32768, 32767),
    (0, 40_000),
    (-9_000_000, 9_000_000),
];
const CONSTANTS: [i32; 9] = [0, 1, -1, 2, 3, 7, 127, -128, 1000];
const OPERATIONS: u8 = 23;
/// Enough rows for picks to be trees and searches to go in blocks, the last of them short.
const CROWD: [usize; 23] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22];

/// Each term is an operation on five earlier ones. The inputs and constants come first.
struct Formula(Vec<(u8, [usize; 5])>);

fn recorded(operation: u8, [a, b, c, d, e]: [Num; 5]) -> Num {
    let rows = || {
        [b, c, d, e].map(|x| x.clamp(0, 300)).into_iter().zip([e, d, 1.into(), b].map(|x| x.max(0)))
    };
    let keys =
        || CROWD.map(|row| ([b, c, d, e][row % 4].clamp(-9, 200) + row as i32 % 7 - 3).max(0));
    let crowd = || keys().into_iter().zip(CROWD.map(|row| [a, e, d][row % 3].max(0)));
    let weakest = || least_positive(keys()).0;
    match operation {
        0 => a + b,
        1 => a - b,
        2 => a.clamp(-900, 900) * b.clamp(-900, 900),
        3 => a / b,
        4 => a.min(b),
        5 => a.max(b),
        6 => a.gt(b).select(c, d),
        7 => (a.is(b) | c.le(d)).count(),
        8 => e.only_if(a.lt(b) & !c.ge(d)),
        9 => a + b.gt(c).count() - d.is(e).count(),
        10 => pick(a, [b, c, c, d, e]),
        11 => pick(a, (0..25).map(|row| Num::from(row * row % 11 - 3))),
        12 => first_after(a.clamp(0, 300), rows()).0,
        13 => first_after(a.clamp(0, 300), rows()).1,
        14 => a.gt(b).either(c.gt(0), !d.gt(0)).select(5, -2) * 2 + 1,
        15 => a.is(b).select(c, d),
        16 => pick(a, CROWD.map(|row| [b, c, d, e][row % 4].clamp(-99, 99) + row as i32)),
        17 => first_after(a.clamp(0, 20), crowd()).0,
        18 => first_after(a.clamp(0, 20), crowd()).1,
        19 => weakest(),
        20 => pick(weakest(), keys()),
        21 => pick(
            a.gt(0).select(weakest() + 4, a.clamp(-9, 3)),
            [a, b, c, d].into_iter().chain(keys()),
        ),
        _ => a.gt(0).then(b.gt(0).then(c)),
    }
}

fn plain(operation: u8, [a, b, c, d, e]: [i32; 5]) -> i32 {
    let search = |after: i32, keys: &[i32], gates: &[i32]| {
        let rows = (0..).zip(keys.iter().copied()).zip(gates);
        let open = rows.filter(|&((_, key), &gate)| gate > 0 && key != after).map(|(row, _)| row);
        open.min_by_key(|&(_, key)| (key - after).rem_euclid(1000)).unwrap_or((0, after))
    };
    let next = search(a.clamp(0, 300), &[b, c, d, e].map(|x| x.clamp(0, 300)), &[e, d, 1, b]);
    let keys = CROWD.map(|row| ([b, c, d, e][row % 4].clamp(-9, 200) + row as i32 % 7 - 3).max(0));
    let in_crowd = || search(a.clamp(0, 20), &keys, &CROWD.map(|row| [a, e, d][row % 3]));
    let weakest = || search(0, &keys, &CROWD.map(|_| 1)).0;
    let either = |condition, yes, no| if condition { yes } else { no };
    match operation {
        0 => a + b,
        1 => a - b,
        2 => a.clamp(-900, 900) * b.clamp(-900, 900),
        3 => a.max(0) / b.max(1),
        4 => a.min(b),
        5 => a.max(b),
        6 => either(a > b, c, d),
        7 => i32::from(a == b || c <= d),
        8 => either(a < b && c < d, e, 0),
        9 => a + i32::from(b > c) - i32::from(d == e),
        10 => [b, c, c, d, e][a.clamp(0, 4) as usize],
        11 => a.clamp(0, 24).pow(2) % 11 - 3,
        12 => next.0,
        13 => next.1,
        14 => either(if a > b { c > 0 } else { d <= 0 }, 11, -3),
        15 => either(a == b, c, d),
        16 => [b, c, d, e][a.clamp(0, 22) as usize % 4].clamp(-99, 99) + a.clamp(0, 22),
        17 => in_crowd().0,
        18 => in_crowd().1,
        19 => weakest(),
        20 => keys[weakest() as usize],
        21 => either(a > 0, keys[weakest() as usize], a),
        _ => either(a > 0 && b > 0, c, 0),
    }
}

impl Formula {
    fn random(rng: &mut Rng) -> Self {
        let given = INPUTS.len() + CONSTANTS.len();
        let term =
            |known| (rng.random_range(0..OPERATIONS), [(); 5].map(|()| rng.random_range(0..known)));
        Self((given..given + 60).map(term).collect())
    }

    fn terms<T: Copy + From<i32>>(&self, inputs: [T; 9], apply: fn(u8, [T; 5]) -> T) -> Vec<T> {
        let mut terms: Vec<T> = inputs.into_iter().chain(CONSTANTS.map(T::from)).collect();
        for (operation, args) in &self.0 {
            terms.push(apply(*operation, args.map(|arg| terms[arg])));
        }
        terms
    }
}

impl Rules for Formula {
    fn record(&self, script: &mut Script) {
        let vars = INPUTS.map(|(least, most)| Var::new("input", least..=most, least));
        script.setup(|| {
            vars.iter()
                .zip(INPUTS)
                .for_each(|(var, (least, most))| var.set(uniform(most - least + 1) + least));
        });
        script.finish(|sheet| {
            sheet.chance(AIM, true.into());
            self.terms(vars.map(Var::get), recorded)
                .into_iter()
                .for_each(|term| sheet.mean(Name::plain("term"), term, 1));
        });
    }
}

struct NoDice;

impl Chance for NoDice {
    fn answer(&mut self, _: &Ask, _: &mut Memory) {
        unreachable!("a formula rolls nothing")
    }
}

#[test]
fn formulas_match_plain_arithmetic() {
    let mut rng = Rng::seed_from_u64(1);
    for simd in [Simd::Auto, Simd::Off].repeat(40) {
        let formula = Formula::random(&mut rng);
        let game = crate::tests::recorded(&formula);
        let mut layout = MemoryMap::new(&game.spans, simd);
        let code = layout.compile(&game.finish);
        let cols: Vec<_> = game.finish.loads().map(|var| layout.var(var)).collect();
        let mut memory = layout.memory();
        let mut input = |(least, most): (i32, i32)| {
            let telling = [least, most, rng.random_range(least..=most), rng.random_range(-3..=6)];
            *telling.choose(&mut rng).unwrap().clamp(&least, &most)
        };
        let inputs: Vec<[i32; 9]> = (0..LANES).map(|_| INPUTS.map(&mut input)).collect();
        for (index, &col) in cols.iter().enumerate() {
            memory.write(col, &inputs.iter().map(|lane| lane[index]).collect::<Vec<_>>());
        }
        let blank = memory.lines.to_vec();
        let check = |memory: &Memory, way: &str| {
            for (lane, &inputs) in inputs.iter().enumerate() {
                let found = game.entries[1..].iter().map(|entry| match entry.measure {
                    Statistic::Mean { column, .. } => memory.get(code.observed[column], lane),
                    _ => unreachable!("every term is a mean"),
                });
                let terms = formula.terms(inputs, plain);
                let wrong = found.zip(&terms).position(|(found, &term)| found != term);
                assert_eq!(wrong, None, "{way}, {simd:?}: {:?} gives {terms:?}", formula.0);
            }
        };
        for runs in [1, HOT_RUNS] {
            (0..runs).for_each(|_| code.run(&mut memory, &mut NoDice).unwrap());
            memory.lines.copy_from_slice(&blank);
            code.run(&mut memory, &mut NoDice).unwrap();
            assert_eq!(code.jit.has_fused(), runs == HOT_RUNS && simd.fuses());
            check(&memory, &format!("after {runs} runs"));
        }
        #[cfg(target_arch = "x86_64")]
        for &(way, run_loop) in super::fused::tests::WAYS.iter().filter(|_| simd == Simd::Auto) {
            memory.lines.copy_from_slice(&blank);
            super::fused::tests::run(&code, &mut memory, run_loop);
            check(&memory, way);
        }
    }
}

pub(super) struct Climber;

impl Rules for Climber {
    fn record(&self, script: &mut Script) {
        let height = Var::new("height", 0..=120, 0);
        script.setup(|| {});
        script.step(1000, || height.add(1));
        script.finish(|sheet| sheet.chance(AIM, height.get().gt(7)));
    }
}

#[test]
fn leaving_a_bound_is_a_fault_and_not_a_wrap() {
    let game = crate::tests::flattened(&Climber);
    for simd in [Simd::Auto, Simd::Off] {
        let mut layout = MemoryMap::new(&game.spans, simd);
        let (code, mut memory) = (layout.compile(game.step.as_ref().unwrap()), layout.memory());
        let fault = (0..200).find_map(|run| Some((run, code.run(&mut memory, &mut NoDice).err()?)));
        assert_eq!(fault, Some((120, Stray((!simd.fuses()).then_some("height")))));
    }
}

impl Simd {
    /// Whether the code generator should run. This asks the processor, and not the machine.
    pub fn fuses(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self == Self::Auto && std::is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        return false;
    }
}
