//! Names match in any letter case, with any separator, and by their common aliases.

use std::borrow::Cow;

use crate::spec::{Mistake, limits};

/// From this similarity on, a name is offered as the one that was meant.
const CLOSE: f64 = 0.5;
/// Names are compared by this many characters, so that a huge one costs no more.
const COMPARED: usize = 100;

fn alias(word: &str) -> Option<&'static str> {
    Some(match word {
        "armor" | "arm" => "armour",
        "defence" | "def" => "defense",
        "vio" => "violence",
        "ele" => "elegance",
        "int" => "intelligence",
        "wp" => "willpower",
        "init" => "initiative",
        "specialization" => "specialisation",
        _ => return None,
    })
}

fn is_separator(letter: char) -> bool {
    matches!(letter, '_' | '-' | '\u{2010}'..='\u{2015}') || letter.is_whitespace()
}

/// The form that every spelling of a name, or of a dotted path of names, shares.
pub fn fold(name: &str) -> Cow<'_, str> {
    if is_folded(name) {
        return Cow::Borrowed(name);
    }
    let lower = name.to_lowercase().replace('ё', "е");
    let mut folded = String::with_capacity(lower.len());
    for segment in lower.split('.') {
        for word in segment.trim().split(is_separator) {
            folded.push_str(alias(word).unwrap_or(word));
            folded.push('_');
        }
        folded.pop();
        folded.push('.');
    }
    folded.pop();
    Cow::Owned(folded)
}

/// Each key of each cell comes through here, so it looks at each byte only once.
fn is_folded(name: &str) -> bool {
    let mut start = 0;
    for (at, byte) in name.bytes().enumerate() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' => {}
            b'_' if alias(&name[start..at]).is_none() => start = at + 1,
            _ => return false,
        }
    }
    alias(&name[start..]).is_none()
}

/// Which of `names` is `name`, in any spelling.
pub fn find<S: AsRef<str>>(
    name: &str,
    names: impl IntoIterator<Item = S, IntoIter: Clone>,
) -> Option<usize> {
    let mut names = names.into_iter();
    names.clone().position(|own| own.as_ref() == name).or_else(|| {
        let folded = fold(name);
        names.position(|own| fold(own.as_ref()) == folded)
    })
}

/// The most similar of `names`, and whether it is similar enough to be a slip of the hand.
pub fn nearest<'a>(name: &str, names: &'a [impl AsRef<str>]) -> Option<(&'a str, bool)> {
    let cut = |text: &str| fold(text).chars().take(COMPARED).collect::<String>();
    let name = cut(name);
    let scored = names.iter().rev().map(|own| {
        let folded = cut(own.as_ref());
        let likeness = strsim::normalized_damerau_levenshtein(&name, &folded);
        let is_part = name.len() >= 3 && folded.contains(&name);
        (own.as_ref(), if is_part { CLOSE + likeness / 2.0 } else { likeness })
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(own, likeness)| (own, likeness >= CLOSE))
}

/// Checks a name that the user has chosen, which will head a column or label a chart.
pub fn check_name(name: &str) -> Result<(), Mistake> {
    let most = limits::NAME_LENGTH;
    if (1..=most).contains(&name.chars().count()) && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(Mistake::new(format!("a name must have 1 to {most} characters, on one line"))
        .help("rename it"))
}

pub fn flag(text: &str) -> Option<bool> {
    match &*fold(text) {
        "true" | "yes" | "on" | "да" => Some(true),
        "false" | "no" | "off" | "нет" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_share_one_form() {
        for (written, folded) in [
            ("All Out", "all_out"),
            ("all-out", "all_out"),
            ("Natural-Armor", "natural_armour"),
            ("target.DEF", "target.defense"),
            ("Чёрный Пёс", "черный_пес"),
            ("armed", "armed"),
        ] {
            assert_eq!(fold(written), folded);
        }
    }

    #[test]
    fn a_slip_is_close_and_a_stranger_is_not() {
        let names = ["violence", "defense", "max_rounds"];
        assert_eq!(nearest("defnese", &names), Some(("defense", true)));
        assert_eq!(nearest("rounds", &names), Some(("max_rounds", true)));
        assert!(!nearest("zzz", &names).unwrap().1);
    }
}
