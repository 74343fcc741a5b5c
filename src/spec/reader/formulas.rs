//! The reads of a field that holds a formula. A mistake gets its caret inside the quotes.

use super::Field;
use crate::formula::{Condition, Formula, FormulaMistake, Quoted, Vocabulary, When};
use crate::spec::{RuleName, RuleNameSort};
use crate::text::{Diagnostic, Named};

impl Field<'_> {
    /// Reports a mistake in this field's formula, at its place.
    pub fn placed<T>(&self, checked: Result<T, FormulaMistake>) -> Option<T> {
        let report = |FormulaMistake { at, mistake }| {
            let problem = mistake.at(self.at()).about(self.path());
            self.pass
                .found()
                .problems
                .push(Diagnostic { within: Some((at.start, at.end)), ..problem })
        };
        checked.map_err(report).ok()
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
        let name = |name: &str| RuleName { name: name.to_owned(), sort: RuleNameSort::Fact };
        self.pass.declare(&|| names.iter().map(|(known, _)| name(known.as_ref())).collect());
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
