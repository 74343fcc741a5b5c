//! The reads of a field that holds a formula. A mistake gets its caret inside the quotes.

use super::{Field, Reader};
use crate::formula::{
    Condition, Dialect, Formula, FormulaGraph, FormulaMistake, Quoted, Vocabulary, When,
};
use crate::text::{Named, SourceSpan, text};

const FACES: usize = 1000;
const FACE: i32 = 1_000_000;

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

impl Reader<'_> {
    pub fn dialect(&self) -> Dialect {
        self.key("dialect", "Whose readings settle the notation that dice bots disagree on")
            .choice_or(Dialect::Strict)
    }

    /// The top level's `dialect`, and a graph that knows the dice under `[dice]`.
    pub fn custom_dice(&self) -> (Dialect, FormulaGraph) {
        let (dialect, mut graph) = (self.dialect(), FormulaGraph::default());
        let dice = self.named_tables("dice", "Dice with their own faces, thrown as 2d[NAME]");
        dice.iter().for_each(|(name, die)| read_die(name, die, &mut graph));
        (dialect, graph)
    }
}

fn read_die(name: &str, die: &Reader, graph: &mut FormulaGraph) {
    let field = die.key("faces", "Each face: a number, or its symbols, such as { success = 1 }");
    let field = field.required("[0, 0, 1, 2]");
    let faces = field.items();
    if field.is_present() && !(1..=FACES).contains(&faces.len()) {
        field.error(
            text!("a die must have 1 to {faces} faces", faces = FACES),
            text!("list each face once"),
        );
    }
    let number = |field: &Field| field.whole(-FACE..=FACE).unwrap_or(0);
    if faces.iter().any(Field::is_table) {
        let symbols = |face: &Field<'_>| -> Vec<(String, i32)> {
            let entries = face.table().entries("How many of this symbol the face shows");
            entries.iter().map(|(symbol, amount)| ((*symbol).to_owned(), number(amount))).collect()
        };
        graph.symbol_die(name, &faces.iter().map(symbols).collect::<Vec<_>>());
    } else if !faces.is_empty() {
        graph.numbered_die(name, &faces.iter().map(number).collect::<Vec<_>>());
    }
}
