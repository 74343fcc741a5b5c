//! Reads a formula that is a part of a longer text, such as a rule's steps.

use super::parse::Parser;
use super::scan::Scanner;
use super::tree::{Checked, FormulaMistake};
use super::{Formula, Phrases, Vocabulary, limits};

impl Scanner<'_> {
    /// Takes as much as makes a formula, and gives where that began. The formula's own places
    /// count from there, and a mistake's from the start of the whole text.
    pub fn formula(
        &mut self,
        vocabulary: Vocabulary,
        phrases: &dyn Phrases,
    ) -> Checked<(usize, Formula)> {
        let start = self.skip_spaces();
        let text = self.before_a_colon();
        let parse = |text: &str| {
            let mut parser = Parser::new(text, vocabulary, Some(phrases));
            let root = parser.parts()?;
            let text = text[..parser.scanner.at].trim_end();
            Formula::check_length(text)?;
            Ok(Formula { text: text.to_owned(), names: parser.used, root })
        };
        // A hint repeats the formula, and must not take the later lines with it.
        let parsed = parse(text).map_err(|placed: FormulaMistake| {
            let end = text[placed.at.end..].find('\n').map_or(text.len(), |at| placed.at.end + at);
            parse(text[..end].trim_end()).err().unwrap_or(placed)
        });
        let formula = parsed.map_err(|placed| placed.moved_by(start))?;
        self.at = start + formula.text.len();
        Ok((start, formula))
    }

    /// What is left before a colon outside brackets, or enough of it to be too long.
    fn before_a_colon(&self) -> &str {
        let (mut ahead, mut depth) = (*self, 0);
        while let Some(letter) = ahead.rest().chars().next() {
            if letter == ':' && depth <= 0 || ahead.at - self.at > 8 * limits::LENGTH {
                break;
            } else if !matches!(ahead.quoted(), Ok(Some(_))) {
                depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
                ahead.at += letter.len_utf8();
            }
        }
        &self.text[self.at..ahead.at]
    }
}

impl FormulaMistake {
    /// In a text where the formula begins so many bytes in.
    pub fn moved_by(self, bytes: usize) -> Self {
        Self { at: self.at.start + bytes..self.at.end + bytes, ..self }
    }
}
