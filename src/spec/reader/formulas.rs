//! The reads of a field that holds a formula. A mistake gets its caret inside the quotes.

use super::Field;
use crate::formula::{Condition, Formula, FormulaMistake, Quoted, Vocabulary, When};
use crate::text::{Named, SourceSpan};

impl Field<'_> {
    /// Reports a mistake in this field's formula, at its place.
    pub fn placed<T>(&self, checked: Result<T, FormulaMistake>) -> Option<T> {
        checked.map_err(|placed| self.report_within(placed)).ok()
    }

    fn report_within(&self, FormulaMistake { at, mistake }: FormulaMistake) {
        let whole = self.at();
        let length = self.node.map_or(0, |node| node.label().len());
        // The quotes on each side, and the line break after three. Escapes leave the place unknown.
        let opening = match (whole.end - whole.start).checked_sub(length) {
            Some(marks @ (0 | 2 | 6)) => Some(marks / 2),
            Some(7) => Some(4),
            _ => None,
        };
        let start = opening.map(|opening| whole.start + opening);
        let part =
            start.map(|start| SourceSpan::new(whole.source, start + at.start..start + at.end));
        self.report_at(mistake, part.unwrap_or(whole));
    }

    pub fn formula(&self, vocabulary: Vocabulary) -> Option<Formula> {
        self.placed(Formula::parse(&self.text()?, vocabulary))
    }

    /// A `when`, whose names are those of `T`.
    pub fn condition<T: Named>(&self) -> Option<When<T>> {
        self.when_among(&T::ALL.iter().map(|&choice| (choice.name(), choice)).collect::<Vec<_>>())
    }

    pub fn when_among<N: Clone + PartialEq>(
        &self,
        names: &[(impl AsRef<str>, N)],
    ) -> Option<When<N>> {
        self.placed(When::parse(&self.text()?, names, self.spelling()))
    }

    /// A condition on axes or metrics.
    pub fn condition_among<N: Clone>(
        &self,
        names: &[(impl AsRef<str>, N)],
        words: Quoted,
    ) -> Option<Condition<N>> {
        self.placed(Condition::parse(&self.text()?, names, words, self.spelling()))
    }
}
