//! Cards that are drawn, and not put back.

/// Each symbol on a face or a card, with how many of it there are.
pub type SymbolCounts = Vec<(String, i32)>;

/// One of `[decks]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    pub name: String,
    /// Each distinct card with its count, which can be 0. All have numbers, or all have symbols.
    pub cards: Vec<(Card, i32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Card {
    Number(i32),
    Symbols(SymbolCounts),
}
