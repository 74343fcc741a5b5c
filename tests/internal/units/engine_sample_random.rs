use fearless_simd::Level;

use super::*;
use crate::machine::dispatch;

#[test]
fn each_lane_is_the_generator_that_numpy_calls_sfc64() {
    const SEED: [u64; 4] = [0x0123_4567_89ab_cdef, 0x1edc_ba98_7654_3210, 0x9e37_79b9_7f4a_7c15, 1];
    const KNOWN: [(usize, u64); 3] =
        [(0, 0x2000_0000_0000_0000), (2, 0x355c_584a_4bc1_62ba), (999, 0xc05e_3c30_1cad_82c6)];
    for (level, lane) in [Level::new(), Level::baseline()]
        .into_iter()
        .flat_map(|level| (0..8).map(move |lane| (level, lane)))
    {
        let mut random = Random::new(&[1, 2]);
        let state: &mut [[u64; 8]; 4] = bytemuck::cast_mut(&mut random.state);
        (0..4).for_each(|part| state[part][lane] = SEED[part]);
        let mut lines = vec![CacheLine([0; 64]); 1000];
        for some in lines.chunks_mut(7) {
            dispatch!(level, simd => random.fill(simd, some));
        }
        let words: &[[u64; 8]] = bytemuck::cast_slice(&lines);
        assert_eq!(KNOWN.map(|(nth, _)| (nth, words[nth][lane])), KNOWN);
        assert_ne!(words[999][lane], words[999][(lane + 1) % 8]);
    }
}
