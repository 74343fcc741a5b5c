use super::*;

#[test]
fn counts_of_any_size_come_back_whole() {
    let counts = [(1, 1), (2, 127), (3, 128), (5, 16_384), (1 << 30, 1 << 53), (1 << 31, u64::MAX)];
    assert_eq!(Counts::new(&mut counts.into_iter()).iter().collect::<Vec<_>>(), counts);
    assert_eq!(Counts::new(&mut (0..50).map(|place| (place, 100))).0.len(), 50);
    assert_eq!(Counts::new(&mut (0..50).map(|place| (place, 0))).iter().count(), 0);
}
