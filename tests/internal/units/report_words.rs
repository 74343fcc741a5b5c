use super::*;
use crate::stats::Interval;

#[test]
fn digits_follow_the_interval() {
    let kind = crate::spec::kinds(crate::games::ALL)[0];
    let [english, russian] =
        [Language::English, Language::Russian].map(|language| Words::new(language, kind));
    let around =
        |value: f64, reach: f64| Interval { value, low: value - reach, high: value + reach };
    assert_eq!(english.measured(Estimate::new(around(0.6021, 0.0047), true)), "60.2% ±0.5");
    let change = Estimate { is_change: true, ..Estimate::new(around(-0.031_24, 0.000_31), true) };
    assert_eq!(russian.measured(change), "−3,12 ±0,04");
    assert_eq!(english.measured(Estimate::new(around(2.799_587, 0.0), false)), "2.800");
}
