//! Names match in any letter case, with any separator, and by a game's aliases.

use std::borrow::Cow;

use super::{Mistake, Text, mistake};

/// From this similarity on, a name may be a slip for another.
const CLOSE: f64 = 0.5;
/// Names are compared by this many characters, so that a huge one costs no more.
const COMPARED: usize = 100;
/// Characters in a name that the user chooses.
const LONGEST: usize = 100;

/// A game's aliases: words that users type, each with the word that it stands for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling(pub &'static [(&'static str, &'static str)]);

impl Spelling {
    pub const PLAIN: Self = Self(&[]);

    fn alias(self, word: &str) -> Option<&'static str> {
        self.0
            .iter()
            .find(|(typed, _)| begin_alike(typed, word) && *typed == word)
            .map(|(_, meant)| *meant)
    }

    /// The form that every spelling of a name, or of a dotted path of names, shares.
    pub fn fold(self, name: &str) -> Cow<'_, str> {
        if self.is_folded(name) {
            return Cow::Borrowed(name);
        }
        let lower = name.to_lowercase().replace('ё', "е");
        let mut folded = String::with_capacity(lower.len());
        for segment in lower.split('.') {
            for word in segment.trim().split(is_separator) {
                folded.push_str(self.alias(word).unwrap_or(word));
                folded.push('_');
            }
            folded.pop();
            folded.push('.');
        }
        folded.pop();
        Cow::Owned(folded)
    }

    /// Each key of each cell comes through here, so it looks at each byte only once.
    fn is_folded(self, name: &str) -> bool {
        let mut start = 0;
        for (at, byte) in name.bytes().enumerate() {
            match byte {
                b'a'..=b'z' | b'0'..=b'9' => {}
                b'_' if self.alias(&name[start..at]).is_none() => start = at + 1,
                _ => return false,
            }
        }
        self.alias(&name[start..]).is_none()
    }

    /// Which of `names` is `name`, in any spelling.
    pub fn find<S: AsRef<str>>(
        self,
        name: &str,
        names: impl IntoIterator<Item = S, IntoIter: Clone>,
    ) -> Option<usize> {
        let mut names = names.into_iter();
        names.clone().position(|candidate| candidate.as_ref() == name).or_else(|| {
            let folded = self.fold(name);
            let is_aliased = self
                .0
                .iter()
                .any(|(_, meant)| begin_alike(meant, &folded) && folded.starts_with(meant));
            names.position(|candidate| {
                let candidate = candidate.as_ref();
                (is_aliased || may_begin(candidate, &folded)) && self.fold(candidate) == folded
            })
        })
    }
}

/// It spares most comparisons a call.
#[inline]
fn begin_alike(one: &str, other: &str) -> bool {
    one.as_bytes().first() == other.as_bytes().first()
}

/// Whether the first letters of `name` allow it to fold to `folded`, aliases aside. That is far
/// quicker to see than folding is, and each of a thousand presets may look through all the others.
fn may_begin(name: &str, folded: &str) -> bool {
    let mut wanted = folded.chars();
    for letter in name.chars() {
        let lower = match letter {
            'a'..='z' | '0'..='9' | 'а'..='я' => letter as u32,
            'A'..='Z' | 'А'..='Я' => letter as u32 + ('a' as u32 - 'A' as u32),
            _ => break,
        };
        if wanted.next().map(u32::from) != Some(lower) {
            return false;
        }
    }
    true
}

fn is_separator(letter: char) -> bool {
    matches!(letter, '_' | '-' | '\u{2010}'..='\u{2015}') || letter.is_whitespace()
}

/// [`Spelling::fold`], for words that belong to no game.
pub fn fold(name: &str) -> Cow<'_, str> {
    Spelling::PLAIN.fold(name)
}

/// [`Spelling::find`], for words that belong to no game.
pub fn find<S: AsRef<str>>(
    name: &str,
    names: impl IntoIterator<Item = S, IntoIter: Clone>,
) -> Option<usize> {
    Spelling::PLAIN.find(name, names)
}

/// The most similar of `names`, and whether it is similar enough to be a slip of the hand.
pub fn nearest<'a>(name: &str, names: &'a [impl AsRef<str>]) -> Option<(&'a str, bool)> {
    let name = compared(name);
    let scored = names.iter().rev().map(|candidate| {
        let folded = compared(candidate.as_ref());
        let likeness = strsim::normalized_damerau_levenshtein(&name, &folded);
        let is_part = name.len() >= 3 && folded.contains(&name);
        (candidate.as_ref(), if is_part { CLOSE + likeness / 2.0 } else { likeness })
    });
    scored
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(candidate, likeness)| (candidate, likeness >= CLOSE))
}

/// The one of `names` that `name` would be but for a slip in one letter of three, or that it
/// begins, or is whole words of. Only such a one is worth suggesting.
pub fn near_miss<'a>(name: &str, names: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let name = compared(name);
    let (letters, as_words) = (name.chars().count(), format!("_{name}_"));
    let scored = names.iter().filter_map(|candidate| {
        let folded = compared(candidate.as_ref());
        let slips = strsim::damerau_levenshtein(&name, &folded);
        let longer = letters.max(folded.chars().count());
        let is_slip = slips <= (longer / 3).max(1) && slips < longer;
        let is_part = letters >= 3
            && (folded.starts_with(&name)
                || format!("_{folded}_").replace('.', "_").contains(&as_words));
        (is_slip || is_part).then_some((slips, candidate.as_ref()))
    });
    scored.min_by_key(|(slips, _)| *slips).map(|(_, candidate)| candidate)
}

fn compared(name: &str) -> String {
    fold(name).chars().take(COMPARED).collect()
}

/// Checks a name that the user has chosen, which will head a column or label a chart.
pub fn check_name(name: &str) -> Result<(), Mistake> {
    if (1..=LONGEST).contains(&name.chars().count()) && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(mistake!(
        BadValue,
        "a name must have 1 to {longest} characters, on one line",
        "rename it",
        longest = LONGEST
    ))
}

/// From a table of names with their labels.
pub fn label_in(table: &[(&str, Text)], name: &str) -> Option<Text> {
    table.iter().find(|(known, _)| *known == name).map(|(_, label)| label.clone())
}

pub fn flag(text: &str) -> Option<bool> {
    match &*fold(text) {
        "true" | "yes" | "on" | "да" => Some(true),
        "false" | "no" | "off" | "нет" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/text_names.rs"]
mod tests;
