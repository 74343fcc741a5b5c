use super::*;

#[test]
fn lines_are_repaired() {
    for (typed, meant, is_error) in [
        ("[party.герой]", r#"[party."герой"]"#, true),
        ("foes.бандит.count = 1..6 # x", r#"foes."бандит".count = "1..6" # x"#, true),
        ("merits = [tough, \"rock\", 2]", r#"merits = ["tough", "rock", 2]"#, true),
        ("t = { do = flee, when = \"hp<2\" }", r#"t = { do = "flee", when = "hp<2" }"#, true),
        ("precision = 0,01", r#"precision = "0,01""#, true),
        ("when = hp <= 2", r#"when = "hp <= 2""#, true),
        ("title = \"open", r#"title = "open""#, true),
        ("dice: 5", "dice = 5", true),
        ("max rounds = 5", r#""max rounds" = 5"#, false),
        ("rote = True", "rote = true", false),
    ] {
        let repair = repair(typed);
        assert_eq!((repair.line.as_str(), repair.cause.is_some()), (meant, is_error));
    }
}
