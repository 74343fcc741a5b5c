use super::*;
use crate::text::Language;

#[test]
fn digits_follow_the_interval() {
    let kind = crate::spec::kinds(crate::games::ALL)[0];
    let [english, russian] =
        [Language::English, Language::Russian].map(|own| Words::new(own, kind));
    let around =
        |value: f64, reach: f64| Interval { value, low: value - reach, high: value + reach };
    assert_eq!(english.measured(around(0.6021, 0.0047), true, false), "60.2% ±0.5");
    assert_eq!(russian.measured(around(-0.031_24, 0.000_31), true, true), "−3,12 ±0,04");
    assert_eq!(english.measured(around(2.799_587, 0.0), false, false), "2.800");
}
