use bytemuck::cast;
use fearless_simd::Level;

use super::*;
use crate::machine::{CacheLine, dispatch};

#[test]
fn the_words_that_are_kept_give_each_pair_of_faces_equally_often() {
    for (level, sides) in [Level::new(), Level::baseline()]
        .map(|level| (2..=32).map(move |sides| (level, sides)))
        .into_iter()
        .flatten()
    {
        let (pairs, mut counts) = (u32::from(sides * sides), [[0; 32]; 32]);
        let uneven = (65_536 % pairs) as u16;
        for word in 0..=u16::MAX {
            // The other words are even for any die, and each lane takes its turn.
            let (mut words, lane) = ([u16::MAX; 16], usize::from(word % 16));
            words[lane] = word;
            let (faces, is_kept) = dispatch!(level, simd => {
                let found = two_dice(simd, words, [sides; 16], uneven);
                assert_eq!(found, plain::two_dice(simd, words, [sides; 16], uneven));
                found
            });
            let [one, other] = [0, 8].map(|die| usize::from(faces[lane / 8 * 16 + lane % 8 + die]));
            counts[one][other] += u32::from(is_kept);
        }
        let mut counts = counts[..sides.into()].iter().flat_map(|row| &row[..sides.into()]);
        assert!(counts.all(|&count| count == 65_536 / pairs), "d{sides}");
    }
}

#[test]
fn upper_halves_are_those_of_whole_products() {
    let a: [u16; 32] = std::array::from_fn(|lane| u16::MAX - 2_003 * lane as u16);
    let b: [u16; 32] = std::array::from_fn(|lane| 4_096 - 131 * lane as u16);
    let known =
        std::array::from_fn(|lane| (f64::from(a[lane]) * f64::from(b[lane]) / 65_536.0) as u16);
    for level in [Level::new(), Level::baseline()] {
        let found: [CacheLine; 2] = dispatch!(level, simd => [upper(simd, cast(a), cast(b)), plain::upper(simd, cast(a), cast(b))]);
        assert_eq!(cast::<_, [[u16; 32]; 2]>(found), [known; 2]);
    }
}
