use super::*;

#[test]
fn wrapped_lines_fit_and_lose_nothing_unmarked() {
    let text = "Сколько опасных противников выдержит стартовый персонаж?";
    let lines = Type::TITLE.wrap(text, 200.0, 9);
    assert!(lines.len() > 2 && Type::TITLE.widest(&lines) <= 200.0);
    assert_eq!(lines.join(" "), text);
    let cut = Type::TITLE.wrap(&"w".repeat(500), 200.0, 2);
    assert!(cut[1].ends_with('…') && Type::TITLE.widest(&cut) <= 200.0);
}

#[test]
fn the_font_has_cyrillic_and_our_signs() {
    let (glyphs, _) = Type::LABEL.set("ЁёЖя−–·…≥“«\u{a0}");
    assert!(glyphs.iter().all(|(glyph, _)| glyph.0 != 0));
}
