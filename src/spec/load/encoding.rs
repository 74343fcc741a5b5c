//! From a file's bytes to its text, however an editor saved it.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use crate::text::{Mistake, mistake};

/// The text, and a doubt if its encoding was a guess.
pub fn decode(bytes: &[u8], path: &Path) -> Result<(String, Option<Mistake>), Mistake> {
    let (mut guess, path) = (None, path.display());
    let text = match declared(bytes) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None if is_mostly_utf8(bytes) => String::from_utf8_lossy(bytes),
        None => guess.insert(guessed(bytes)).decode_without_bom_handling(bytes).0,
    };
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(mistake!(
            File,
            "`{path}` is not plain text",
            "save it as plain text in UTF-8, with an editor such as Notepad",
            path
        ));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(line) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(mistake!(
            File,
            "`{path}` has damaged letters on line {line}",
            "type them again, and save it as plain text in UTF-8, with an editor such as Notepad",
            path,
            line = line + 1
        ));
    }
    let doubt = guess.map(|encoding| {
        mistake!(
            Doubtful,
            "`{path}` is not in UTF-8, so it was read as {encoding}, which gives `{word}`",
            "save it in UTF-8, which any editor can do",
            path,
            encoding = encoding.name().replacen('w', "W", 1),
            word = first_guessed(&text)
        )
    });
    Ok((text, doubt))
}

/// A short Russian word can be taken for KOI8, so any answer but Windows-1252 is Windows-1251.
fn guessed(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let is_western = detector.guess(Some(b"ru"), Utf8Detection::Deny) == WINDOWS_1252;
    if is_western { WINDOWS_1252 } else { WINDOWS_1251 }
}

/// The first word that a guess bears on, so that a wrong one is plain to see.
fn first_guessed(text: &str) -> String {
    let mut words = text.split(|letter: char| letter.is_ascii() && !letter.is_alphabetic());
    words.find(|word| !word.is_ascii()).unwrap_or_default().chars().take(30).collect()
}

/// The encoding that the first bytes give away, and the length of its byte-order mark.
fn declared(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).or(match bytes {
        [1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}

/// One broken byte among good UTF-8 is damage, and no sign of another encoding.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    bad == 0 || good > bad
}
