//! Undoes what word processors and chat programs do to text: curly quotes and odd spaces.
//! Comments and proper strings are left alone, so valid TOML never changes.

const DOUBLE: &[char] = &['"', '“', '”', '„', '«', '»'];
const SINGLE: &[char] = &['\'', '‘', '’'];

pub fn straighten(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let family = [DOUBLE, SINGLE].into_iter().find(|family| family.contains(&letter));
        let length = match (letter, family) {
            ('#', _) => copy(first_line(rest), &mut out),
            (_, Some(family)) => string(rest, letter, family, &mut out),
            _ => {
                out.extend(plain(letter));
                letter.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    out
}

fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        '−' | '–' | '‑' => Some('-'),
        '\n' | '\t' => Some(letter),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    }
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

fn copy(text: &str, out: &mut String) -> usize {
    out.push_str(text);
    text.len()
}

/// Writes out the string that `text` starts with, and gives its length in `text`.
fn string(text: &str, opener: char, family: &[char], out: &mut String) -> usize {
    let proper = proper_length(text);
    if let Some(length) = proper.filter(|&length| ends_value(&text[length..])) {
        return copy(&text[..length], out);
    }
    let line = &text[opener.len_utf8()..];
    let marks = line.match_indices(|letter| letter == '\n' || family.contains(&letter));
    let mut quotes = marks.take_while(|(_, mark)| *mark != "\n");
    let closer = quotes.find(|(at, quote)| ends_value(&line[at + quote.len()..]));
    match closer {
        Some((end, closer)) if !(opener.is_ascii() && closer.is_ascii()) => {
            let inner = line[..end].replace("\\\"", "\"").replace('"', "\\\"");
            out.push_str(&format!("\"{inner}\""));
            opener.len_utf8() + end + closer.len()
        }
        _ => copy(first_line(text), out),
    }
}

fn ends_value(after: &str) -> bool {
    let next = after.chars().find(|&letter| !matches!(plain(letter), None | Some(' ' | '\t')));
    next.is_none_or(|next| ",]}#=.\n".contains(next))
}

/// The length of the TOML string that `text` starts with, if it starts with one that is closed.
pub fn proper_length(text: &str) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
    let (bytes, mark) = (text.as_bytes(), quote.as_bytes());
    let mut at = mark.len();
    while !bytes.get(at..)?.starts_with(mark) {
        at += match bytes.get(at)? {
            b'\n' if mark.len() == 1 => return None,
            b'\\' if mark[0] == b'"' => 2,
            _ => 1,
        };
    }
    // A long string may end in quotes of its own.
    let quotes = bytes[at..].iter().take_while(|&&byte| byte == mark[0]).count();
    Some(at + if mark.len() == 1 { 1 } else { quotes })
}

#[cfg(test)]
#[path = "../../../tests/internal/units/spec_load_typography.rs"]
mod tests;
