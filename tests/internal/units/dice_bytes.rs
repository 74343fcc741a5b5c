use super::*;

#[test]
fn bytes_and_words_add_up_to_each_probability() {
    let probabilities = [0.343, 0.0, 0.6, 0.056_999_999, 1e-9];
    let map = ByteMap::new(&probabilities);
    let left_over = (256 - map.owners.len()) as f64 / 256.0;
    let share = |index: usize| map.above.get(index).map_or(0.0, |&s| s as f64 / 2f64.powi(64));
    for (result, probability) in probabilities.into_iter().enumerate() {
        let owned = map.owners.iter().filter(|&&owner| usize::from(owner) == result).count();
        let words = result.checked_sub(1).map_or(1.0, share) - share(result);
        assert!((owned as f64 / 256.0 + left_over * words - probability).abs() < 1e-15);
    }
    assert_eq!((map.settle(u64::MAX - 4096), map.settle(0)), (0, 4));
}
