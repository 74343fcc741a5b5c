use super::*;

#[test]
fn every_form_of_a_number_slides() {
    let slid = |value: Given, by| Some(crate::spec::write::value(&value.slid(by)?.node()));
    assert_eq!(slid(Given::Whole(0), -1).unwrap(), "-1");
    assert_eq!(slid(Given::Range(3, 5), 1).unwrap(), "\"4..6\"");
    assert_eq!(slid(Given::Dice(Dice { count: 2, sides: 6, plus: 1 }), -1).unwrap(), "\"2d6\"");
    let drawn = Given::OneOf(vec![(3, 2), (5, 1), (3, 1)]);
    assert_eq!(slid(drawn, 1).unwrap(), "{ one_of = { 4 = 3, 6 = 1 } }");
    assert_eq!(slid(Given::Word("knife".to_owned()), 1), None);
}
