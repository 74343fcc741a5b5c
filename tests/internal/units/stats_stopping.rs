use super::*;

#[test]
fn the_most_trials_are_enough_for_any_count_of_hits_and_barely_so() {
    for precision in [0.5, 0.2, 0.05, 0.01] {
        let trials = Precision(precision).most_trials();
        let reach = |hits| Evidence::Proportion { hits, trials }.interval().reach();
        let widest = (0..=trials).map(reach).fold(0.0, f64::max);
        assert!(widest <= precision && widest > 0.9 * precision, "{widest}");
    }
}
