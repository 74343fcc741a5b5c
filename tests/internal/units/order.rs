use super::*;

#[test]
#[expect(clippy::disallowed_methods, reason = "it is the answer to compare with")]
fn it_orders_as_the_standard_stable_sort_does() {
    for length in 0..200_u32 {
        let mut items: Vec<_> = (0..length).map(|at| ((at * at * 31 + length) % 17, at)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        items.order_by_key(|item| item.0);
        assert_eq!(items, expected);
    }
}
