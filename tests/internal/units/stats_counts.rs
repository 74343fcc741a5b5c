use super::*;

#[test]
fn counts_of_any_size_come_back_whole() {
    let counts = [0, 1, 127, 128, 0, 16_383, 16_384, 1 << 53, u64::MAX, 5];
    assert_eq!(Counts::new(&counts).iter().collect::<Vec<_>>(), counts);
    assert_eq!(Counts::new(&[100; 50]).0.len(), 50);
}
