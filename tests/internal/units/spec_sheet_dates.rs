use super::SheetDate;

#[test]
fn a_date_is_known_in_each_form_that_a_text_file_has() {
    for typed in [
        "2026-03-05",
        "2026-03-05T00:00:00",
        "05.03.2026",
        "05.03.26",
        "3/5/2026 0:00",
        "3/5/26",
        "5-Mar",
        "Mar-05",
        "5-Mar-26",
        "March 5, 2026",
        "05.мар",
        "03.май",
        "3 мая",
    ] {
        let SheetDate(a, b) = SheetDate::parse(typed).unwrap_or_else(|| panic!("{typed}"));
        assert_eq!((a.min(b), a.max(b)), (3, 5), "{typed}");
    }
}

#[test]
fn what_a_key_takes_is_no_date() {
    for typed in
        ["3-5", "3..5", "3...15", "10-2-20", "2d6 + 1", "3 марионетки", "1, 2, 30", "0.5", "may"]
    {
        assert_eq!(SheetDate::parse(typed), None, "{typed}");
    }
}
