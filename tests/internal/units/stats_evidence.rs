use super::*;

#[test]
fn proportions_match_newcombes_published_intervals() {
    // Newcombe (1998), score method with continuity correction.
    for (hits, trials, low, high) in
        [(81, 263, 0.2535, 0.3682), (0, 20, 0.0, 0.2005), (1, 29, 0.0018, 0.1963)]
    {
        let found = Evidence::Proportion { hits, trials }.interval();
        assert!((found.low - low).abs() < 1e-4, "{found:?}");
        assert!((found.high - high).abs() < 1e-4, "{found:?}");
    }
}

#[test]
fn a_sample_that_never_varied_still_has_width() {
    let always = Evidence::Proportion { hits: 1000, trials: 1000 }.interval();
    assert!(always.low < 0.999 && always.high == 1.0);
    let mean = Evidence::Mean { mean: 0.0, variance: 0.0, trials: 1000, least: 0.0, most: 3.0 };
    assert!(mean.interval().low == 0.0 && mean.interval().high > 0.01);
}

/// Worked out with Python's floats, whose `+`, `*`, `/` and `sqrt` every system rounds alike.
#[test]
fn a_length_is_the_same_bits_everywhere() {
    assert_eq!(hypot(0.1, 0.7).to_bits(), 0x3fe6a09e667f3bcc);
    let z = normal_quantile(LEVEL);
    assert!((z - 1.959_963_984_540_054).abs() < 1e-10);
    assert_eq!([z.next_down(), z.next_up()].map(settled), [z; 2]);
}
