//! Keeps a user's text plain text, in each format.

use std::borrow::Cow;

/// On one line, and without the control characters that would steer a terminal or break XML.
pub fn plain(text: &str) -> String {
    let is_gap = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.split(is_gap).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Each on one line. An empty line parts them.
pub fn paragraphs(text: &str) -> Vec<String> {
    let all = text.replace('\r', "");
    all.split("\n\n").map(plain).filter(|paragraph| !paragraph.trim().is_empty()).collect()
}

/// Puts an apostrophe before what a spreadsheet would run as a formula, even one that takes `;`
/// or a tab to end a cell. Numbers stay numbers.
pub fn spreadsheet(text: &str) -> Cow<'_, str> {
    const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];
    const SIGNS: [char; 4] = ['=', '+', '-', '@'];
    // Millions of cells pass through here, and nearly all are like this.
    let starts_plainly = text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
    let is_number = || text.strip_suffix('%').unwrap_or(text).parse().is_ok_and(f64::is_finite);
    if starts_plainly && text.bytes().all(|byte| byte >= b' ' && byte != b';') || is_number() {
        return text.into();
    }
    let mut safe = String::new();
    for part in text.split_inclusive(BREAKS) {
        let bare = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if bare.starts_with(SIGNS) || safe.is_empty() && part.starts_with(['\t', '\r']) {
            safe.push('\'');
        }
        safe += part;
    }
    safe.into()
}

/// Windows takes such names as `con` and `com1` for devices, whatever follows their dot.
pub fn file_stem(name: &str) -> String {
    let first = name.split('.').next().unwrap_or(name);
    let folded = first.to_lowercase();
    let number = folded.strip_prefix("com").or(folded.strip_prefix("lpt"));
    let is_port = number
        .is_some_and(|number| number.chars().count() == 1 && number.starts_with(char::is_numeric));
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&&*folded);
    if is_device { format!("{first}-{}", &name[first.len()..]) } else { name.to_owned() }
}

/// For use within a line: a heading, a table cell or a link's text.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let text = plain(text);
    let mut letters = text.trim().chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            // No tag starts with a digit, so `<0.1%` stays readable in the source.
            '<' if letters.peek().is_some_and(|next| next.is_ascii_digit() || *next == ' ') => {
                escaped.push('<');
            }
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => {
                escaped.extend(['\\', letter]);
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// For text that starts a line, where a dash or a number could begin a list.
pub fn markdown_paragraph(text: &str) -> String {
    let mut escaped = markdown(text);
    let digits = escaped.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &escaped[digits..];
    let is_marker = match digits {
        0 => rest.starts_with(['-', '+', '>', '=']),
        _ => rest.starts_with(". ") || rest.starts_with(") "),
    };
    if is_marker {
        escaped.insert(digits, '\\');
    }
    escaped
}

/// Forums share no way to escape a bracket, so look-alike brackets take their place.
pub fn bbcode(text: &str) -> String {
    plain(text).replace('[', "［").replace(']', "］")
}

/// A relative path as a link's target.
pub fn url(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'/' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}

#[cfg(test)]
#[path = "../../tests/internal/units/report_escape.rs"]
mod tests;
