use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::machine::{LANES, MemoryMap, Simd, dispatch};

#[test]
fn every_way_of_counting_gives_the_plain_counts() {
    let spans = [
        (-1, 0),
        (0, 2),
        (-1, 15),
        (0, 16),
        (3, 14),
        (3, 18),
        (112, 127),
        (-2, 9),
        (-128, 127),
        (-1, 300),
        (-70_000, 9),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for ((least, most), simd) in
        spans.into_iter().flat_map(|span| [(span, Simd::Auto), (span, Simd::Off)])
    {
        let span = Span { least, most };
        let mut layout = MemoryMap::new(&[span], simd);
        let (col, mut histogram) = (layout.var(0), Histogram::default());
        let (mut memory, mut known) = (layout.memory(), vec![0; span.width() as usize + 1]);
        for reading in 0..100 {
            // The first readings are all alike, which fills running counts the fastest.
            let low = if reading < 40 { most.min(least + 5) } else { least };
            let high = if reading < 40 {
                low
            } else {
                least + (span.width() >> rng.random_range(0..4)) as i32
            };
            let values: Vec<i32> = (0..LANES).map(|_| rng.random_range(low..=high)).collect();
            values.iter().for_each(|value| known[(value - least) as usize] += 1);
            memory.write(col, &values);
            dispatch!(memory.level, simd => histogram.read(simd, memory.column(col), col.width, span));
        }
        let (sums, mut found) = (histogram.into_sums(100 * LANES as u64), vec![0; known.len()]);
        sums.counted().for_each(|(place, count)| found[place as usize] += count);
        assert_eq!(found, known, "{span:?}");
    }
}
