use super::*;

#[test]
fn dice_are_read_in_both_alphabets() {
    for text in ["2d6+1", "2к6+1", "2D6 + 1", "2К6+1"] {
        assert_eq!(dice(text), Some(Dice { count: 2, sides: 6, plus: 1 }), "{text}");
    }
    assert_eq!(dice("d20−2"), Some(Dice { count: 1, sides: 20, plus: -2 }));
    assert_eq!(dice("7").unwrap().to_string(), "7");
    for text in ["d", "2d", "2d0", "-1d6", "2d6+", "2d6+1d4", "knife"] {
        assert_eq!(dice(text), None, "{text}");
    }
}

#[test]
fn durations_add_up_their_units() {
    for (text, expected) in [("30m", 30), ("1h 30m", 90), ("1,5 часа", 90), ("2d", 2880)] {
        assert_eq!(minutes(text), Ok(expected), "{text}");
    }
    for text in ["", "soon", "-5m", "2 months", "0.5m", "1h 30", "9999w"] {
        assert!(minutes(text).is_err(), "{text}");
    }
}
