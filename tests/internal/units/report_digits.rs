use super::*;
use crate::stats::Evidence;

fn sampled(hits: u64, trials: u64) -> Estimate {
    Estimate::new(Evidence::Proportion { hits, trials }.interval(), true)
}

#[test]
fn more_trials_earn_more_digits() {
    assert_eq!(sampled(3_412, 10_000).rounded(), "34%");
    assert_eq!(sampled(341_213, 1_000_000).rounded(), "34.1%");
    assert_eq!(sampled(341_213, 1_000_000).text(4, 4), "34.1%");
    assert_eq!(Estimate::certain(0.341_212_95, true).text(4, 4), "34.1213%");
    let mean = Interval { value: 2.7996, low: 2.77, high: 2.83 };
    assert_eq!(Estimate::new(mean, false).rounded(), "2.8");
}

#[test]
fn only_the_impossible_is_shown_as_never() {
    assert_eq!(Estimate::certain(0.0, true).rounded(), "0%");
    assert_eq!(Estimate::certain(1.0, true).rounded(), "100%");
    assert_eq!(Estimate::certain(0.0003, true).rounded(), "<0.1%");
    assert_eq!(Estimate::certain(0.001, true).rounded(), "0.1%");
    assert_eq!(Estimate::certain(0.9999, true).rounded(), ">99.9%");
    assert_eq!(Estimate::certain(0.003, true).text(0, 0), "<1%");
    assert_eq!(sampled(0, 1_000_000).rounded(), "<0.1%");
    assert_eq!(sampled(1_000_000, 1_000_000).rounded(), ">99.9%");
    assert_eq!(sampled(0, 1_000).rounded(), "<1%");
    assert_eq!(sampled(180, 20_000).rounded(), "1%");
    assert_eq!(Estimate::certain(0.0004, false).rounded(), "<0.01");
    assert_eq!(sampled(0, 100).rounded(), "<5%");
}

#[test]
fn a_difference_has_a_sign_unless_it_vanishes() {
    let exact = |value| Estimate::certain(value, true);
    assert_eq!(exact(0.5).minus(exact(0.468)).rounded(), "+3.2");
    assert_eq!(exact(0.468).minus(exact(0.5)).rounded(), "-3.2");
    assert_eq!(exact(0.5).minus(exact(0.500_01)).rounded(), "0.0");
}

#[test]
fn a_range_is_rounded_outwards() {
    let interval = Interval { value: 0.3412, low: 0.340_289, high: 0.342_111 };
    assert_eq!(Estimate::new(interval, true).range(), "34.02–34.22%");
}

#[test]
fn a_value_lies_within_the_range_beside_it() {
    let rounds = Estimate::new(Interval { value: 3.24, low: 3.12, high: 3.36 }, false);
    assert_eq!((rounds.beside_range(), rounds.range()), ("3.2".into(), "3.1–3.4".into()));
    let chance = Estimate::new(Interval { value: 0.401, low: 0.395, high: 0.407 }, true);
    assert_eq!(chance.beside_range(), "40%");
}
