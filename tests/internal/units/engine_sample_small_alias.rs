use super::*;
use crate::machine::{LANES, MemoryMap, Simd};
use crate::program::Span;

/// The ways to throw each total of the best three of 4d6, from 3 up.
const WAYS: [u32; 16] = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21];

fn cases() -> [(i32, Vec<f64>); 6] {
    [
        (3, WAYS.iter().map(|&ways| f64::from(ways) / 1296.0).collect()),
        (-128, vec![0.25; 4]),
        (123, vec![0.3, 0.0, 1e-12, 0.0, 0.7 - 1e-12]),
        (-2, vec![1e-5, 1e-5, 1.0 - 4e-5, 1e-5, 1e-5]),
        (1, (1..=17).map(|ways| f64::from(ways) / 153.0).collect()),
        (-30, (1..=64).map(|ways| f64::from(ways) / 2080.0).collect()),
    ]
}

/// The share of 64-bit words with which a tie goes to the slot's own result.
fn kept_share(table: &AliasTable, slot: u32) -> f64 {
    let kept = (0..64).rev().fold(0_u64, |bits, bit| {
        bits | u64::from(table.settle(slot, bits | 1 << bit) == slot) << bit
    });
    (kept as f64 + f64::from(table.settle(slot, 0) == slot)) / 2f64.powi(64)
}

#[test]
fn all_the_words_together_give_the_exact_odds() {
    for ((least, odds), simd) in cases().iter().flat_map(|c| [(c, Simd::Auto), (c, Simd::Off)]) {
        let (alias, mut found) = (SmallAlias::of(*least, odds), [0.0; PART * MOST_PARTS]);
        for first in (0..1 << 16).step_by(64) {
            let low = CacheLine(std::array::from_fn(|lane| (first + lane) as u8));
            let high = CacheLine([(first >> 8) as u8; 64]);
            let (results, ties) =
                dispatch!(simd.level(), simd => alias.look_up(simd, &alias.parts, &[high, low]));
            for (lane, result) in results.0.into_iter().enumerate() {
                let index = u32::from(result.wrapping_sub(*least as u8));
                let share =
                    if ties >> lane & 1 == 1 { kept_share(&alias.table, index) } else { 1.0 };
                found[index as usize] += share / 65536.0;
                found[alias.table.slot(index as usize).1 as usize] += (1.0 - share) / 65536.0;
            }
        }
        for (index, found) in found.into_iter().enumerate() {
            let known = odds.get(index).copied().unwrap_or(0.0);
            let allowed = if known == 0.0 { 0.0 } else { 1e-15 };
            assert!((found - known).abs() <= allowed, "{index}: {found} against {known}");
        }
    }
}

#[test]
fn ties_are_settled_in_the_same_way_with_simd_off() {
    // Only a tie can give the rare results, and most ties must not.
    let (least, odds) = &cases()[3];
    let counts = [Simd::Auto, Simd::Off].map(|simd| {
        let mut layout = MemoryMap::new(&[Span { least: *least, most: least + 4 }], simd);
        let (to, alias) = (layout.var(0), SmallAlias::of(*least, odds));
        let (mut memory, mut random) = (layout.memory(), Random::new(&[1]));
        let (mut values, mut counts) = ([0; LANES], [0; 5]);
        for _ in 0..10_000_000 / LANES {
            alias.throw(to, &mut memory, &mut random);
            memory.read(to, &mut values);
            values.iter().for_each(|value| counts[(value - least) as usize] += 1);
        }
        counts
    });
    assert_eq!(counts[0], counts[1]);
    let rare = counts[0][0] + counts[0][1] + counts[0][3] + counts[0][4];
    assert!((320..480).contains(&rare), "{counts:?}");
}
