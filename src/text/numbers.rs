//! Numbers and ranges written as text.

use super::{Mistake, mistake};

/// Above this, a float no longer tells neighbouring whole numbers apart.
const EXACT_FLOATS: f64 = (1_u64 << 53) as f64;

/// Reads `3`, `+3`, `−3`, `1e6`, `1 000 000`, `1,000,000`, `0,6` or `60%`.
pub fn number(text: &str) -> Result<f64, Mistake> {
    let (digits, exponent) = match text.trim().strip_suffix('%') {
        // Shifting the text, unlike dividing, gives the very float that `0.6` does.
        Some(digits) => (digits, "e-2"),
        None => (text, ""),
    };
    let parsed = format!("{}{exponent}", plain(digits)?).parse::<f64>();
    parsed.ok().filter(|number| number.is_finite()).ok_or_else(|| not_a_number(text))
}

pub fn whole(text: &str) -> Result<i128, Mistake> {
    if let Ok(whole) = text.parse() {
        return Ok(whole);
    }
    let digits = plain(text)?;
    if let Ok(whole) = digits.parse() {
        return Ok(whole);
    }
    match digits.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < EXACT_FLOATS => Ok(number as i128),
        _ => Err(not_a_number(text)),
    }
}

/// Reads `3..5`, `3..=5`, `3-5` or `3–5`. Gives nothing if the text is no range at all.
pub fn range(text: &str) -> Option<Result<(i128, i128), Mistake>> {
    let text = text.trim();
    if !text.contains("..") && number(text).is_ok() {
        return None;
    }
    let ends = |(low, high): (&str, &str)| Some((whole(low).ok()?, whole(high).ok()?));
    let dotted = ["..=", "...", "..", "…"].iter().find_map(|dots| text.split_once(dots));
    let dashed = || {
        // The first character can only be a sign.
        let (at, dash) = text.char_indices().skip(1).find(|(_, letter)| is_dash(*letter))?;
        Some((&text[..at], &text[at + dash.len_utf8()..]))
    };
    let (low, high) = ends(dotted.or_else(dashed)?)?;
    Some(if low <= high {
        Ok((low, high))
    } else {
        Err(mistake!(
            BadValue,
            "the range \"{text}\" runs backwards",
            "put the lower end first: \"{high}..{low}\"",
            text,
            high,
            low
        ))
    })
}

pub(super) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '−' | '\u{2010}'..='\u{2015}')
}

fn not_a_number(text: &str) -> Mistake {
    mistake!(BadValue, "\"{text}\" is not a number", text)
}

/// The text with the signs and separators that Rust's parsers take.
fn plain(text: &str) -> Result<String, Mistake> {
    let signed: String = text.trim().chars().map(|c| if is_dash(c) { '-' } else { c }).collect();
    let unsigned = signed.trim_start_matches(['-', '+']);
    let sign = &signed[..signed.len() - unsigned.len()];
    let unsigned = unsigned.trim_start().replace('_', "");
    let groups: Vec<&str> = unsigned.split(|c: char| c == ',' || c.is_whitespace()).collect();
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let in_thousands = groups.iter().all(|group| is_digits(group))
        && (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let digits = match (in_thousands, unsigned.matches(',').count()) {
        (true, 1) => {
            let (joined, pointed) = (groups.concat(), unsigned.replace(',', "."));
            return Err(mistake!(
                BadValue,
                "the comma in \"{text}\" can be read in two ways",
                "write {sign}{joined} or {sign}{pointed}",
                text,
                sign,
                joined,
                pointed
            ));
        }
        (true, _) => groups.concat(),
        (false, _) => unsigned.replace(',', "."),
    };
    Ok(format!("{sign}{digits}"))
}

#[cfg(test)]
#[path = "../../tests/internal/units/text_numbers.rs"]
mod tests;
