use super::*;

#[test]
fn formulas_become_text_and_numbers_stay_numbers() {
    for formula in ["=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "\t1", "-inf", "-1..2"] {
        assert_eq!(spreadsheet(formula), format!("'{formula}"));
    }
    assert_eq!(spreadsheet("a;=1+1; \"@b;c"), "a;'=1+1;' \"@b;c");
    for harmless in ["-2", "-0.5", "+1", "-3.2%", "knife", "3..5", "<0.1%"] {
        assert_eq!(spreadsheet(harmless), harmless);
    }
}

#[test]
fn markup_is_not_obeyed() {
    assert_eq!(markdown("a|b <script> *x*\n[y](z)"), r"a\|b &lt;script> \*x\* \[y\](z)");
    assert_eq!(markdown("<0.1%"), "<0.1%");
    assert_eq!(markdown_paragraph("1. first"), r"1\. first");
    assert_eq!(markdown_paragraph("- item"), r"\- item");
    assert!(!bbcode("[/table]").contains(['[', ']']));
    assert_eq!(plain("a\u{1b}[2J\r\nb"), "a [2J b");
    assert_eq!(url("a b/я#.png"), "a%20b/%D1%8F%23.png");
}
