//! Says what is missing from a formula, with a hint that fits what stands there instead.

use super::notation::DIE;
use super::parse::Parser;
use super::scan::Scanner;
use super::sides::BESIDE;
use super::tree::{Bytes, Checked, FormulaMistake};
use crate::text::{Text, mistake, text};

/// What a modifier can begin with. Longer ones come before those that they begin with.
const MODIFIERS: &[&str] =
    &["kh", "kl", "k", "dh", "dl", "ro", "rr", "r", "min", "max", "cap", "cs", "f"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lacking {
    Value,
    Symbol,
    End,
}

impl Parser<'_> {
    pub(super) fn expected<T>(&self, wanted: Lacking) -> Checked<T> {
        let (what, remedy) = match wanted {
            Lacking::Value => (text!("a name or a number"), self.for_a_value()),
            Lacking::Symbol => (
                text!("the name of a symbol"),
                text!("write it as in `{example}`", example = "2d[boost].hit + 1"),
            ),
            Lacking::End => {
                let remedy = self.after_a_value().unwrap_or_else(|| self.for_the_end());
                (text!("`and`, `or`, a sign or the end"), remedy)
            }
        };
        Err(self.lacks(what, remedy))
    }

    pub(super) fn require(&mut self, signs: &[&str]) -> Checked<()> {
        if self.scanner.next(signs) {
            return Ok(());
        }
        let what = text!("`{sign}`", sign = signs[0]);
        let remedy = self.after_a_value().unwrap_or(text!("add {what}", what));
        Err(self.lacks(what, remedy))
    }

    fn lacks(&self, what: Text, remedy: Text) -> FormulaMistake {
        let at = self.scanner.upcoming();
        let found = &self.scanner.text[at.clone()];
        let mistake = match found {
            "" => mistake!(Syntax, "the formula ends where it needs {what}", what),
            _ => mistake!(Syntax, "the formula has `{found}` where it needs {what}", found, what),
        };
        let misplaced = text!("only a part such as `r = 3d6` ends with `;`");
        mistake.help(if found == ";" { misplaced } else { remedy }).under(&at)
    }

    /// The text so far without its last spaces, and the next word or sign with its place.
    fn around(&self) -> (&str, &str, Bytes) {
        let at = self.scanner.upcoming();
        (self.scanner.text[..at.start].trim_end(), self.typed(&at), at)
    }

    fn for_a_value(&self) -> Text {
        let (before, found, at) = self.around();
        let is_word = before.ends_with(char::is_alphanumeric);
        let last = before.rsplit(|letter: char| match is_word {
            true => !letter.is_alphanumeric(),
            false => !"<>=!&|".contains(letter),
        });
        let last = match last.into_iter().next().filter(|last| !last.is_empty()) {
            Some(last) => last,
            None => &before[before.char_indices().last().map_or(0, |(at, _)| at)..],
        };
        match (last, found) {
            ("*", "*") => {
                let formula = self.instead(&(before.len() - 1..at.end), "^");
                text!("a power is written with `^`: `{formula}`", formula)
            }
            ("", "") => text!("write it as in `{example}`", example = "2d6 + 1"),
            ("", _) => text!("put something before `{found}`, or remove it", found),
            _ => text!("put something after `{last}`, or remove it", last),
        }
    }

    fn for_the_end(&self) -> Text {
        let (_, found, _) = self.around();
        if let Some(closer) = [")", "]", "}"].iter().position(|closer| *closer == found) {
            let opener = ["(", "[", "{"][closer];
            return text!("remove it, or add the `{opener}` that it closes", opener);
        } else if self.scanner.clone().next(BESIDE) {
            return text!(
                "only `roll` sets formulas side by side; here, compare them with a sign such as `>`"
            );
        }
        match self.vocabulary.names.first() {
            _ if !found
                .starts_with(|letter: char| letter.is_alphanumeric() || "({".contains(letter)) =>
            {
                text!("`{found}` means nothing here, so remove it", found)
            }
            Some(name) => text!(
                "join names and numbers with signs, `and`, `or` and `not`, as in `{name} + 1 <= 3`",
                name
            ),
            None => text!("put a sign such as `+` before `{found}`, or remove it", found),
        }
    }

    /// For something that was meant as a part of the value before it.
    fn after_a_value(&self) -> Option<Text> {
        let (before, found, at) = self.around();
        if let Some(digits) = before.strip_suffix('%').map(str::trim_end)
            && digits.ends_with(|letter: char| letter.is_ascii_digit())
            && found.starts_with(|letter: char| letter.is_alphanumeric() || letter == '(')
        {
            let start = digits.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.').len();
            let formula =
                self.instead(&(start..digits.len()), format_args!("({})", &digits[start..]));
            return Some(text!(
                "`%` after a number makes a percentage; for the remainder, write `{formula}`",
                formula
            ));
        }
        let last = before
            .rsplit(|letter: char| letter.is_whitespace() || "+-*/(,".contains(letter))
            .next()?;
        let is_count = !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit());
        let (mut die, mut modifier) =
            (Scanner { text: found, at: 0 }, Scanner { text: found, at: 0 });
        let is_die = die.take(DIE) && die.is_at_digit();
        let is_modifier = found == "!"
            || modifier.take(MODIFIERS)
                && !modifier.is_at_name()
                && last.contains(['d', 'D', 'к', 'д', '}']);
        if before.len() < at.start && (is_count && is_die || !is_count && is_modifier) {
            let formula = self.instead(&(before.len()..at.start), "");
            return Some(text!("write dice with no spaces inside: `{formula}`", formula));
        }
        self.misspelt_dice(at.start).filter(|_| is_count)
    }

    /// For `dd6`, `d 6` and `d` alone.
    pub(super) fn misspelt_dice(&self, start: usize) -> Option<Text> {
        let mut ahead = Scanner { at: start, ..self.scanner };
        let letter = ahead.take(DIE).then_some(ahead.at)?;
        let is_doubled = ahead.take(DIE);
        ahead.skip_spaces();
        let formula = self.instead(&(letter..ahead.at), "");
        match (ahead.is_at_digit() && ahead.at > letter, is_doubled) {
            (true, true) => Some(text!("a die is written with one letter: `{formula}`", formula)),
            (true, false) => Some(text!("write dice with no spaces inside: `{formula}`", formula)),
            _ if is_doubled || (Scanner { at: letter, ..ahead }).word() != "" => None,
            _ => {
                let formula = self.instead(&(letter..letter), "6");
                Some(text!("dice need their number of sides, as in `{formula}`", formula))
            }
        }
    }
}
