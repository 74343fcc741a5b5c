use super::*;

#[test]
fn numbers_are_read_as_people_write_them() {
    for text in ["1000000", "1e6", "1 000 000", "1\u{a0}000\u{a0}000", "1,000,000", "1_000_000"] {
        assert_eq!(whole(text), Ok(1_000_000), "{text}");
    }
    for text in ["0.6", "0,6", "60%", "60 %", " .6", "0,600"] {
        assert_eq!(number(text), Ok(0.6), "{text}");
    }
    assert_eq!(whole("−2"), Ok(-2));
    for text in ["", "1 2", "2.5", "60%", "nan", "inf", "--1", "1,000", "1e40"] {
        assert!(whole(text).is_err(), "{text}");
    }
}

#[test]
fn ranges_take_dots_and_dashes() {
    for text in ["3..5", "3..=5", "3-5", "3–5", "3 — 5", "3…5", "+3..+5"] {
        assert_eq!(range(text), Some(Ok((3, 5))), "{text}");
    }
    assert_eq!(range("-3--1"), Some(Ok((-3, -1))));
    assert!(range("5..3").unwrap().is_err());
    for text in ["-3", "all-out", "1e-3", "apc-762", "3..", "0.1..0.5"] {
        assert_eq!(range(text), None, "{text}");
    }
}
