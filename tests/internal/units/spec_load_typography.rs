use super::*;

#[test]
fn curly_quotes_and_odd_spaces_become_plain() {
    for (typed, plain) in [
        ("a\u{a0}=\u{a0}“x”", r#"a = "x""#),
        ("a = [«x», ‘y’, \"z”]", r#"a = ["x", "y", "z"]"#),
        ("a = “the “big” one” # it’s", r#"a = "the “big” one" # it’s"#),
        ("a = “v == \"k\" or b”", r#"a = "v == \"k\" or b""#),
        ("a = −2", "a = -2"),
    ] {
        assert_eq!(straighten(typed), plain);
    }
}

#[test]
fn proper_strings_keep_their_text() {
    let text = "a = \"“x”, y\u{a0}– z\"\nb = '''\n«x» = ‘y’\n''''\nc = \"\\\"”\" # “\n";
    assert_eq!(straighten(text), text);
}
