use Condition::*;

use super::*;
use crate::formula::Comparison::*;

const NAMES: [(&str, u8); 3] = [("hp", 0), ("down.злой пёс", 1), ("rules.best-for-task", 2)];

fn read(text: &str) -> Result<Condition<u8>, Mistake> {
    parse(text, &NAMES, Quoted::Allowed, Spelling::PLAIN)
}

#[test]
fn not_binds_tighter_than_and_and_and_than_or() {
    let low = Compare(Term::Name(0), AtMost, Term::Number(-2.0));
    let expected = Any(vec![Is(0), All(vec![Not(Box::new(low)), Is(2)])]);
    assert_eq!(read("hp or not HP<=-2 and rules.best_for_task"), Ok(expected.clone()));
    assert_eq!(read("hp || (!(hp ≤ −2) И rules.best-for-task)"), Ok(expected));
}

#[test]
fn names_numbers_and_words_take_their_usual_forms() {
    let expected = Ok(Compare(Term::Name(1), Equal, Term::Number(0.6)));
    assert_eq!(read("down.злой_пёс = 60%"), expected);
    assert_eq!(read("down.'Злой пёс' == 0,6"), expected);
    assert_eq!(read("hp != ‘a b’"), Ok(Compare(Term::Name(0), Unequal, Term::Word("a b".into()))));
    assert_eq!(read("1 < hp < 3"), read("1 < hp and hp < 3"));
}

#[test]
fn broken_conditions_are_refused() {
    let deep = format!("{}hp{}", "(".repeat(99), ")".repeat(99));
    for text in ["", "hp <", "hp 2", "(hp", "hp)", "hp + 1 > 2", "3", "hp == 'a", &deep] {
        assert!(read(text).is_err(), "{text}");
    }
    assert!(read("hpp < 2").unwrap_err().hints[0] == "did you mean `hp`?");
}
