//! Reads the signs, numbers, names and quoted words of a formula.

use super::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use super::tree::{Bytes, Checked, FormulaMistake};
use crate::text::{self, mistake, text};

/// Longer signs come before the ones that they begin with.
const COMPARISONS: [(&str, Comparison); 13] = [
    ("<=", AtMost),
    ("=<", AtMost),
    ("≤", AtMost),
    (">=", AtLeast),
    ("=>", AtLeast),
    ("≥", AtLeast),
    ("!=", Unequal),
    ("<>", Unequal),
    ("≠", Unequal),
    ("==", Equal),
    ("=", Equal),
    ("<", Less),
    (">", Greater),
];
const WORDED: [(&str, Comparison); 8] = [
    ("больше или равно", AtLeast),
    ("меньше или равно", AtMost),
    ("не меньше", AtLeast),
    ("не больше", AtMost),
    ("не равно", Unequal),
    ("больше", Greater),
    ("меньше", Less),
    ("равно", Equal),
];
pub const MINUS: &[&str] = &["-", "−", "–", "—"];

/// Nothing here skips spaces unless it says so, since a space ends a dice term.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn skip_spaces(&mut self) -> usize {
        self.take_while(&char::is_whitespace);
        self.at
    }

    pub fn take_while(&mut self, wanted: &dyn Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| !wanted(letter)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Takes one of `signs`, in any letter case.
    pub fn take(&mut self, signs: &[&str]) -> bool {
        let fits = |sign: &&&str| {
            self.rest()
                .get(..sign.len())
                .is_some_and(|typed| typed.chars().flat_map(char::to_lowercase).eq(sign.chars()))
        };
        let found = signs.iter().find(fits);
        self.at += found.map_or(0, |sign| sign.len());
        found.is_some()
    }

    /// Takes one of `signs` after any spaces, or else stays put. A word must be whole.
    pub fn next(&mut self, signs: &[&str]) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let is_word = ahead.rest().starts_with(is_in_word);
        let found = ahead.take(signs) && !(is_word && ahead.rest().starts_with(is_in_word));
        if found {
            *self = ahead;
        }
        found
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        COMPARISONS.iter().find(|(sign, _)| self.take(&[sign])).map(|found| found.1)
    }

    /// One that stands by itself, after any spaces. It may be in words, since a Russian keyboard
    /// has no `>` or `<`.
    pub fn next_comparison(&mut self) -> Option<Comparison> {
        let mut ahead = *self;
        ahead.skip_spaces();
        let comparison = ahead.comparison().or_else(|| {
            WORDED.iter().find_map(|(words, comparison)| {
                let mut after = *self;
                words.split(' ').all(|word| after.next(&[word])).then_some(())?;
                // A step on the next line may begin with a name that is such a word.
                let is_a_step = self.rest()[..ahead.at - self.at].contains('\n')
                    && after.clone().next(&["=", "+=", "-=", "-", "."]);
                (!is_a_step).then(|| ahead = after).map(|()| *comparison)
            })
        })?;
        *self = ahead;
        Some(comparison)
    }

    /// It gives whether there were any.
    pub fn skip_spaces_on_this_line(&mut self) -> bool {
        !self.take_while(&|letter| letter.is_whitespace() && letter != '\n').is_empty()
    }

    /// Skips a note such as `[STR]`.
    pub fn skip_label(&mut self) {
        let mut ahead = *self;
        ahead.skip_spaces_on_this_line();
        if ahead.take(&["["]) && ahead.is_at_name() {
            ahead.take_while(&|letter| !"[]\n".contains(letter));
            if ahead.take(&["]"]) {
                *self = ahead;
            }
        }
    }

    /// Takes the `x` of `4d4x10`.
    pub fn letter_for_times(&mut self) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces_on_this_line();
        let is_times = ahead.take(&["x", "х"]) && {
            let mut after = ahead;
            after.skip_spaces_on_this_line();
            after.take(&["d", "к", "д"]);
            after.is_at_digit() || after.take(&["("])
        };
        if is_times {
            *self = ahead;
        }
        is_times
    }

    pub fn is_at_digit(&self) -> bool {
        self.rest().starts_with(|letter: char| letter.is_ascii_digit())
    }

    pub fn is_at_name(&self) -> bool {
        self.rest().starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(&is_in_word)
    }

    /// The next word or sign, for a message to point at.
    pub fn upcoming(mut self) -> Bytes {
        let start = self.skip_spaces();
        let letter = self.rest().chars().next().map_or(0, char::len_utf8);
        start..start + self.word().len().max(letter)
    }

    /// `has_commas` is false where a comma parts the entries of a list.
    pub fn number(&mut self, has_commas: bool) -> Checked<f64> {
        let start = self.at;
        loop {
            let digits =
                self.take_while(&|letter| letter.is_ascii_digit() || "._".contains(letter));
            // Two dots make a range.
            self.at -= digits.find("..").map_or(0, |dots| digits.len() - dots);
            let mut ahead = *self;
            let goes_on =
                (has_commas && ahead.take(&[","])) || ahead.take(&["e-", "e−", "e–", "e+", "e"]);
            if !(goes_on && ahead.is_at_digit()) {
                break;
            }
            *self = ahead;
        }
        let digits =
            self.text[start..self.at].to_owned() + if self.next(&["%"]) { "%" } else { "" };
        text::number(&digits).map_err(|mistake| FormulaMistake {
            at: start..self.at,
            mistake: match mistake.hints.is_empty() {
                true => mistake.help(text!("write a number such as 2, 0.6 or 60%")),
                false => mistake,
            },
        })
    }

    pub fn quoted(&mut self) -> Checked<Option<&'a str>> {
        let mut letters = self.rest().chars();
        let closers: &[char] = match letters.next() {
            Some('\'' | '‘' | '’') => &['\'', '‘', '’'],
            Some('"' | '“' | '”' | '„') => &['"', '“', '”'],
            Some('«') => &['»'],
            _ => return Ok(None),
        };
        let Some((word, rest)) = letters.as_str().split_once(closers) else {
            return Err(mistake!(Syntax, "a quote is never closed", "close it, as in 'knives'")
                .under(&self.upcoming()));
        };
        self.at = self.text.len() - rest.len();
        Ok(Some(word))
    }

    /// Each name that could be meant here, with where it ends: the longest first, and then
    /// those that stop at a hyphen or a dot. A segment may be quoted, as in `down."big thug"`.
    pub fn names(mut self) -> Checked<Vec<(String, usize)>> {
        let (mut name, mut found) = (String::new(), Vec::new());
        loop {
            let quoted = if name.ends_with('.') { self.quoted()? } else { None };
            name.extend(quoted.into_iter().chain([self.word()]));
            found.push((name.clone(), self.at));
            let goes_on = !self.rest().starts_with("..");
            let Some(joint) = ["-", "."].into_iter().find(|joint| goes_on && self.take(&[joint]))
            else {
                found.reverse();
                return Ok(found);
            };
            name.push_str(joint);
        }
    }

    /// Takes an `=` that begins no longer sign.
    pub fn equals(&mut self) -> bool {
        self.next(&["="]) && !self.take(&["=", "<", ">"])
    }

    /// Takes `NAME =`, or else stays put.
    pub fn name_before_equals(&mut self) -> Option<String> {
        let mut ahead = *self;
        ahead.skip_spaces();
        let name;
        (name, ahead.at) = ahead.names().ok().filter(|_| ahead.is_at_name())?.swap_remove(0);
        ahead.equals().then(|| *self = ahead).map(|()| name)
    }

    /// Whether a `;` comes before the end of these brackets, or of this entry of a list.
    pub fn reaches_semicolon(mut self, is_listed: bool) -> bool {
        let mut depth = 0;
        while let Some(letter) = self.rest().chars().next() {
            if let Ok(Some(_)) = self.quoted() {
                continue;
            }
            self.at += letter.len_utf8();
            match letter {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' if depth > 0 => depth -= 1,
                ')' | ']' | '}' => return false,
                ',' if depth == 0 && is_listed => return false,
                ';' if depth == 0 => return true,
                _ => {}
            }
        }
        false
    }
}
