//! Seeded random formulas, against a model that lists every way for their dice to fall.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::spec;
use crate::support::{assert_near, run};

/// Dice from the highest down, with their probability.
type Falls = BTreeMap<Vec<i32>, f64>;
/// The pools `a`, `b` and `c`.
type Table = [Vec<i32>; 3];
type Reading = Box<dyn Fn(&Table) -> i32>;

const RARE: f64 = 1e-10;
const DECK: [i32; 7] = [1, 1, 1, 2, 3, 4, 4];
const CARDS: &str = "decks.deck.cards = { 1 = 3, 2 = 1, 3 = 1, 4 = 2 }";

fn together(a: &Falls, b: &Falls) -> Falls {
    let mut both = Falls::new();
    for ((a, p), (b, q)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        let mut dice = [&a[..], b].concat();
        dice.sort_by_key(|die| -die);
        if p * q > RARE * 1e-2 {
            *both.entry(dice).or_default() += p * q;
        }
    }
    both
}

fn certain(dice: &[i32]) -> Falls {
    Falls::from([(dice.to_vec(), 1.0)])
}

fn merged(ways: impl Iterator<Item = (Vec<i32>, f64)>) -> Falls {
    let mut falls = Falls::new();
    ways.for_each(|(dice, p)| *falls.entry(dice).or_default() += p);
    falls
}

/// Each fall as one die.
fn summed(falls: &Falls) -> Falls {
    merged(falls.iter().map(|(dice, p)| (vec![dice.iter().sum()], *p)))
}

/// Each way to deal two hands of these sizes from [`DECK`].
fn deals(first: usize, second: usize) -> Vec<(Vec<i32>, Vec<i32>, f64)> {
    let hand = |cards: &[i32]| cards.iter().copied().sorted().rev().collect::<Vec<_>>();
    let orders: Vec<_> = DECK.into_iter().permutations(first + second).collect();
    let each = 1.0 / orders.len() as f64;
    orders.iter().map(|cards| (hand(&cards[..first]), hand(&cards[first..]), each)).collect()
}

struct Maker(Xoshiro256PlusPlus);

impl Maker {
    fn up_to(&mut self, most: i32) -> i32 {
        self.0.random_range(1..=most)
    }

    fn one_of<'t>(&mut self, texts: &[&'t str]) -> &'t str {
        texts[self.0.random_range(0..texts.len())]
    }

    /// A die as it is written, and the dice that come of one.
    fn die(&mut self, may_explode: bool) -> (String, Falls) {
        let (name, faces) = match self.up_to(6) {
            6 => ("[0:2, 2..3]".to_owned(), vec![0, 0, 2, 3]),
            1 => ("F".to_owned(), vec![-1, 0, 1]),
            2 => ("[1,1,3,4]".to_owned(), vec![1, 1, 3, 4]),
            sides => (sides.to_string(), (1..=sides).collect()),
        };
        let reroll = self.one_of(&["", "", "", "ro1", "rr1"]);
        let explosion = if may_explode {
            self.one_of(&["", "!", "!!", "!p", "!o", "!!p", "!cap2", "!!cap3", "!pcap2"])
        } else {
            ""
        };
        let (least, most) = [(-9, 99), (2, 99), (-9, 3)][self.up_to(5).max(3) as usize - 3];
        let (each, top) = (1.0 / faces.len() as f64, faces[faces.len() - 1]);
        let ones = faces.iter().filter(|&&face| face == 1).count() as f64 * each;
        let first = |&face: &i32| match reroll {
            "ro1" => (vec![face], each * (ones + f64::from(face != 1))),
            "rr1" => (vec![face], each * f64::from(face != 1) / (1.0 - ones)),
            _ => (vec![face], each),
        };
        let (mut going, mut falls): (Vec<_>, _) = (faces.iter().map(first).collect(), Falls::new());
        while let Some((mut thrown, p)) = going.pop() {
            let cap = match explosion {
                "" => 0,
                "!o" => 1,
                _ => explosion.split_once("cap").map_or(usize::MAX, |cap| cap.1.parse().unwrap()),
            };
            if thrown.ends_with(&[top]) && thrown.len() <= cap {
                going.extend(
                    faces
                        .iter()
                        .map(|&face| ([&thrown[..], &[face]].concat(), p * each))
                        .filter(|way| way.1 > RARE),
                );
                continue;
            }
            thrown[1..].iter_mut().for_each(|face| *face -= i32::from(explosion.contains("!p")));
            let dice = if explosion.starts_with("!!") { vec![thrown.iter().sum()] } else { thrown };
            *falls
                .entry(dice.into_iter().map(|die: i32| die.clamp(least, most)).collect())
                .or_default() += p;
        }
        (format!("d{name}{reroll}{explosion}min{least}max{most}"), falls)
    }

    /// A pool as it is written, its falls, and those of one of its dice if they are all alike.
    fn pool(&mut self, may_explode: bool) -> (String, Falls, Option<Falls>) {
        let (die, one) = self.die(may_explode);
        let times = |count: i32| (0..count).fold(certain(&[]), |all, _| together(&all, &one));
        let count = self.up_to(if die.contains('!') { 2 } else { 4 });
        let (text, falls, is_alike) = match self.up_to(11) {
            3 => {
                let sums = summed(&together(&one, &Falls::from([(vec![1], 0.5), (vec![2], 0.5)])));
                let falls = (0..count).fold(certain(&[]), |all, _| together(&all, &sums));
                (format!("pool({count}, {die} + d2)"), falls, false)
            }
            4 => {
                let hands = deals(count as usize, 0).into_iter();
                (
                    format!("draw({count}, [1:3, 2..4, 4])"),
                    merged(hands.map(|(hand, _, p)| (hand, p))),
                    false,
                )
            }
            5 => {
                let mut falls = times(count);
                falls.retain(|dice, _| dice.iter().any(|&die| die != 2));
                let held: f64 = falls.values().sum();
                if held < 0.05 {
                    return self.pool(may_explode);
                }
                falls.values_mut().for_each(|p| *p /= held);
                (format!("until(u = {count}{die}, count(u != 2) > 0)"), falls, true)
            }
            6 if may_explode => {
                // Threes go on, and a 1 or a 2 ends it.
                let sums = (1..66).filter(|sum| sum % 3 != 0);
                let falls = sums.map(|sum| (vec![sum], 3_f64.powi(-1 - sum / 3)));
                ("{while(w = d3, w == 3)}".to_owned(), falls.collect(), false)
            }
            1 => {
                let mut falls = Falls::new();
                for (dice, p) in (0..3).flat_map(times) {
                    *falls.entry(dice).or_default() += p / 3.0;
                }
                (format!("(d3 - 1){die}"), falls, true)
            }
            2 => {
                let sums = summed(&one);
                let coin = Falls::from([(vec![2], 0.5), (vec![3], 0.5)]);
                (
                    format!("{{{die}, d2 + 1, 2}}"),
                    together(&together(&sums, &coin), &certain(&[2])),
                    false,
                )
            }
            _ => (format!("{count}{die}"), times(count), true),
        };
        let (keep, number) =
            (self.one_of(&["", "", "", "kh", "kl", "dh", "dl"]), self.up_to(3) as usize);
        let is_a_call = text.starts_with(char::is_alphabetic);
        if keep.is_empty() || is_a_call && keep.starts_with('d') {
            return (text, falls, is_alike.then_some(one));
        }
        let mut kept = Falls::new();
        for (dice, p) in falls {
            let (top, bottom) = (number.min(dice.len()), dice.len().saturating_sub(number));
            let range = match keep {
                "kh" => 0..top,
                "dh" => top..dice.len(),
                "kl" => bottom..dice.len(),
                _ => 0..bottom,
            };
            *kept.entry(dice[range].to_vec()).or_default() += p;
        }
        let text = match keep {
            "kh" if is_a_call => format!("keep({text}, {number})"),
            "kl" if is_a_call => format!("keep_lowest({text}, {number})"),
            _ => format!("{text}{keep}{number}"),
        };
        (text, kept, None)
    }

    fn reading(&mut self) -> (String, Reading) {
        let (first, other, n) =
            (self.up_to(3) as usize - 1, self.up_to(3) as usize - 1, self.up_to(3));
        let (x, y) = (["a", "b", "c"][first], ["a", "b", "c"][other]);
        let of = |text: String, read: fn(&[i32], &[i32], i32) -> i32| -> (String, Reading) {
            (text, Box::new(move |table| read(&table[first], &table[other], n)))
        };
        fn showing(dice: &[i32], face: i32) -> i32 {
            dice.iter().filter(|&&die| die == face).count() as i32
        }
        match self.up_to(11) {
            10 => {
                of(format!("nth({x}, {n})"), |x, _, n| x.get(n as usize - 1).copied().unwrap_or(0))
            }
            11 => {
                of(format!("top({x}, {n})"), |x, _, n| x.iter().take(n as usize).sum::<i32>() - n)
            }
            1 => of(x.to_owned(), |x, _, _| x.iter().sum()),
            2 => of(format!("count({x} >= {n})"), |x, _, n| {
                (n..99).map(|face| showing(x, face)).sum()
            }),
            3 => of(format!("highest({x}, {n})"), |x, _, n| x.iter().take(n as usize).sum()),
            4 => of(format!("lowest({x})"), |x, _, _| x.last().copied().unwrap_or(0)),
            5 => of(format!("sets({x})"), |x, _, _| {
                (-9..99).filter(|&face| showing(x, face) > 1).count() as i32
            }),
            6 => of(format!("largest_set({x})"), |x, _, _| {
                x.iter().map(|&face| showing(x, face)).max().unwrap_or(0)
            }),
            7 => of(format!("longest_run({x})"), |x, _, _| {
                x.iter()
                    .map(|&from| (from..).take_while(|face| x.contains(face)).count())
                    .max()
                    .unwrap_or(0) as i32
            }),
            8 => of(format!("count({x} == highest({y}))"), |x, y, _| {
                showing(x, y.first().copied().unwrap_or(0))
            }),
            _ => of(format!("beats({x}, {y})"), |x, y, _| {
                x.iter().zip(y).filter(|(x, y)| x > y).count() as i32
            }),
        }
    }

    fn number(&mut self, depth: i32) -> (String, Reading) {
        if depth == 0 || self.up_to(4) == 1 {
            return self.reading();
        }
        let ((x, left), (y, right)) = (self.number(depth - 1), self.number(depth - 1));
        let (text, op): (_, fn(i32, i32) -> i32) = match self.up_to(8) {
            7 => (format!("({x} % (abs({y}) + 2))"), |x, y| x.rem_euclid(y.abs() + 2)),
            8 => (format!("(({x} % 5 - 2) ^ ({y} % 4))"), |x, y| {
                (x.rem_euclid(5) - 2).pow(y.rem_euclid(4) as u32)
            }),
            1 => (format!("({x} + {y})"), |x, y| x + y),
            2 => (format!("({x} - {y})"), |x, y| x - y),
            3 => (format!("max({x}, {y})"), i32::max),
            4 => (format!("({x} > {y})"), |x, y| i32::from(x > y)),
            5 => (format!("(({x} - 3) / (abs({y}) + 1))"), |x, y| {
                (f64::from(x - 3) / f64::from(y.abs() + 1)).floor() as i32
            }),
            _ => (format!("(if {x} >= 2 then {y} else -1)"), |x, y| if x >= 2 { y } else { -1 }),
        };
        (text, Box::new(move |table| op(left(table), right(table))))
    }

    fn formula(&mut self) -> (String, BTreeMap<i32, f64>) {
        let may_explode = self.up_to(2) == 1;
        let ((mut a, falls, mut die), (mut b, others, _)) =
            (self.pool(may_explode), self.pool(false));
        let pairs = falls.iter().cartesian_product(&others);
        let mut pairs: Vec<_> =
            pairs.map(|((a, p), (b, q))| (a.clone(), b.clone(), p * q)).collect();
        match self.up_to(6) {
            1 => {
                let [first, second] = [3, 2].map(|most| self.up_to(most) as usize);
                [a, b] = [first, second].map(|cards| format!("draw({cards}, deck)"));
                (pairs, die) = (deals(first, second), None);
            }
            // The second pool is thrown until the two totals together are no multiple of 3.
            2 => {
                let sum = |dice: &[i32]| dice.iter().sum::<i32>();
                let holds = |a: &[i32], b: &[i32]| (sum(a) + sum(b)) % 3 != 0;
                let held = |a: &[i32]| -> f64 {
                    others.iter().filter(|(b, _)| holds(a, b)).map(|(_, q)| q).sum()
                };
                if falls.keys().all(|a| held(a) > 0.01) {
                    pairs.retain(|(a, b, _)| holds(a, b));
                    pairs.iter_mut().for_each(|(a, _, p)| *p /= held(a));
                    b = format!("until(v = {b}, (a + v) % 3 != 0)");
                }
            }
            _ => {}
        }
        let rethrown = die.filter(|_| !a.contains('!'));
        let c = self.one_of(
            &["join(a, b)", "cancel(a, b)", "reroll(a <= 2)"]
                [..2 + usize::from(rethrown.is_some())],
        );
        let ((text, read), mut odds) = (self.number(2), BTreeMap::new());
        for (a, b, p) in &pairs {
            let thirds = match (c, &rethrown) {
                ("join(a, b)", _) => together(&certain(a), &certain(b)),
                ("reroll(a <= 2)", Some(die)) => a.iter().fold(certain(&[]), |all, &face| {
                    together(&all, &if face <= 2 { die.clone() } else { certain(&[face]) })
                }),
                _ => {
                    let mut left = a.clone();
                    b.iter().for_each(|die| {
                        _ = left.iter().position(|kept| kept == die).map(|at| left.remove(at))
                    });
                    certain(&left)
                }
            };
            for (c, r) in thirds {
                *odds.entry(read(&[a.clone(), b.clone(), c])).or_default() += p * r;
            }
        }
        (format!("top(r, n) = keep(r, n) - n; a = {a}; b = {b}; c = {c}; 0 + {text}"), odds)
    }
}

fn formulas(usually: u64) -> impl Iterator<Item = (String, BTreeMap<i32, f64>)> {
    let count = std::env::var("PROPTEST_CASES").map_or(usually, |count| count.parse().unwrap());
    (0..count).map(|seed| Maker(Xoshiro256PlusPlus::seed_from_u64(seed)).formula())
}

fn mean(odds: &BTreeMap<i32, f64>) -> f64 {
    odds.iter().map(|(&value, p)| f64::from(value) * p).sum()
}

#[test]
fn exact_odds_agree() {
    let (mut all, mut solved) = (0, 0);
    for (formula, odds) in formulas(100) {
        let ran = run(&spec(&formula, &format!("trials = 1000\n{CARDS}")));
        let found = ran.metric("result");
        all += 1;
        if found.high - found.low > 1e-8 {
            continue;
        }
        solved += 1;
        assert!(
            (found.value - mean(&odds)).abs() < 1e-6,
            "{formula}: {found:?}, not {}",
            mean(&odds)
        );
        for (outcome, share) in ran.distribution("result") {
            let truth = odds.get(&(outcome as i32)).unwrap_or(&0.0);
            assert!(
                (share.value - truth).abs() < 1e-7,
                "{formula} at {outcome}: {share:?}, not {truth}"
            );
        }
    }
    assert!(solved * 100 >= all * 90, "only {solved} of {all} were solved");
}

#[test]
fn samples_agree_from_tables_and_die_by_die() {
    for (formula, odds) in formulas(16) {
        println!("{formula}");
        // No table can hold the odds of dice with this many sides, so the whole is really thrown.
        let thrown = format!("{formula} + 0 * highest(20d1000000)");
        for formula in [formula, thrown] {
            assert_near(
                run(&spec(&formula, &format!("engine = 'sample'\ntrials = 4000\n{CARDS}")))
                    .metric("result"),
                mean(&odds),
            );
        }
    }
}
