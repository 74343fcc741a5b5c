use super::*;
use crate::machine::{CacheLine, MemoryMap, Simd};
use crate::program::Span;

#[test]
fn just_the_runs_with_no_uneven_word_are_kept() {
    // 65,536 is 163 × 20 × 20 + 336, and so on.
    for (sides, uneven, simd) in [(20, 336, Simd::Auto), (29, 779, Simd::Off), (2, 0, Simd::Auto)] {
        let mut layout = MemoryMap::new(&[Span { least: 0, most: 1 << 20 }], simd);
        let (col, mut memory) = (layout.var(0), layout.memory());
        let mut lines = vec![CacheLine([0; 64]); 2 * col.lines().len()];
        dispatch!(memory.level, simd => Random::new(&[1]).fill(simd, &mut lines));
        let products = |words: &RandomWords| words.map(|word| u32::from(word) * sides * sides);
        let runs = bytemuck::cast_slice(&lines).iter().map(products);
        let kept = runs.filter(|run| run.iter().all(|product| product % 65_536 >= uneven));

        Pairs::new(sides as u16, col.lines()).roll(&mut memory, &mut Random::new(&[1]));
        let found = bytemuck::cast_slice::<_, FaceBytes>(memory.column(col)).iter().map(|faces| {
            let face =
                |word: usize, die: usize| u32::from(faces[word / 8 * 16 + die * 8 + word % 8]);
            std::array::from_fn(|word| face(word, 0) * sides + face(word, 1))
        });
        assert!(kept.map(|run| run.map(|product| product >> 16)).take(found.len()).eq(found));
    }
}
