use super::*;

#[test]
fn digits_follow_the_interval() {
    let around =
        |value: f64, reach: f64| Interval { value, low: value - reach, high: value + reach };
    assert_eq!(measured(around(0.6021, 0.0047), true, false), "60.2% ±0.5");
    assert_eq!(measured(around(-0.031_24, 0.000_31), true, true), "-3.12 ±0.04");
    assert_eq!(measured(around(2.799_587, 0.0), false, false), "2.800");
    assert_eq!(counted(1_250_000, "trial"), "1,250,000 trials");
    assert_eq!(counted(100, "trial"), "100 trials");
}
