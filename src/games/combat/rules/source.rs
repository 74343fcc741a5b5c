//! A rule's text, which may have been written in several fields, and the way back to those.

use std::ops::Range;

use crate::formula::{Checked, FormulaMistake, Scanner};
use crate::spec::Field;
use crate::text::{Mistake, text};

/// The texts of the fields, a line break apart, with spaces in the place of comments.
#[derive(Clone, Default)]
pub struct Source<'a> {
    pub text: String,
    parts: Vec<(Range<usize>, Field<'a>)>,
}

impl<'a> Source<'a> {
    /// Gives where it begins.
    pub fn add(&mut self, text: &str, field: &Field<'a>) -> usize {
        self.text.extend((!self.parts.is_empty()).then_some('\n'));
        let (start, mut scanner) = (self.text.len(), Scanner { text, at: 0 });
        while let Some(letter) = scanner.rest().chars().next() {
            let from = scanner.at;
            if letter == '#' {
                let comment = scanner.take_while(&|letter| letter != '\n');
                self.text.extend(std::iter::repeat_n(' ', comment.len()));
                continue;
            }
            // A quote that its line doesn't close is a mistake, and must not hide a later comment.
            if !matches!(scanner.quoted(), Ok(Some(word)) if !word.contains('\n')) {
                scanner.at = from + letter.len_utf8();
            }
            self.text += &text[from..scanner.at];
        }
        self.parts.push((start..self.text.len(), field.clone()));
        start
    }

    /// That of the field which has this byte.
    pub fn part(&self, at: usize) -> Range<usize> {
        self.holder(at).0.clone()
    }

    fn holder(&self, at: usize) -> &(Range<usize>, Field<'a>) {
        &self.parts[self.parts.partition_point(|(part, _)| part.start <= at) - 1]
    }

    /// Reports a mistake at its place.
    pub fn placed<T>(&self, checked: Checked<T>) -> Option<T> {
        checked.map_or_else(
            |FormulaMistake { at, mistake }| {
                let (part, field) = self.holder(at.start);
                let [start, end] = [at.start, at.end].map(|end| end.min(part.end) - part.start);
                field.placed(Err(mistake.under(&(start..end))))
            },
            Some,
        )
    }

    /// A warning has no caret, so it names its field.
    pub fn warn(&self, at: &Range<usize>, mistake: Mistake) {
        let (_, field) = self.holder(at.start);
        field.warn(mistake.within(text!("in `{formula}`", formula = field.path())));
    }
}
