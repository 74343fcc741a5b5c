use super::*;

fn mean_of(values: &[f64]) -> Evidence {
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0);
    Evidence::Mean { mean, variance, trials: values.len() as u64, least: 0.0, most: 99.0 }
}

#[test]
fn pooled_means_are_those_of_all_the_values() {
    let values = [1.0, 4.0, 2.0, 9.0, 7.0, 7.0, 30.0];
    let pooled = mean_of(&values[..3]).pooled(mean_of(&values[3..])).interval_at(0.5);
    let whole = mean_of(&values).interval_at(0.5);
    assert!((pooled.value - whole.value).abs() + (pooled.low - whole.low).abs() < 1e-12);
}

#[test]
fn equal_blocks_give_students_paired_interval() {
    let blocks = |hits: [u64; 4]| {
        hits.map(|hits| Some(Evidence::Proportion { hits: hits * 10_000, trials: 1_000_000 }))
    };
    // The differences are 1, 2, 3 and 2 points; t is 3.182 for three degrees of freedom.
    let found = paired_difference(&blocks([10, 50, 30, 70]), &blocks([11, 52, 33, 72])).unwrap();
    assert!((found.value - 0.02).abs() < 1e-12);
    assert!((found.reach() - 0.012_992).abs() < 1e-6, "{found:?}");
}
