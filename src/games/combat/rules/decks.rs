//! Decks whose cards stay out from turn to turn.

use crate::formula::{Card, Deck, FormulaGraph};
use crate::games::combat::{Who, detail, who};
use crate::program::{Flag, Num, Span, Var, Vars, pick, tell, uniform, when};
use crate::spec::Reader;
use crate::text::{Text, text};

#[derive(Clone, Debug)]
pub struct FightDeck {
    pub name: String,
    /// Each different card, and how many there are of it.
    pub cards: Vec<(i32, i32)>,
    /// What each shows, where they have symbols. A card's value is then its face in formulas.
    pub symbols: Vec<String>,
    /// Otherwise each combatant has its own.
    pub is_shared: bool,
}

impl FightDeck {
    pub fn read_all(top: &Reader, graph: &mut FormulaGraph) -> Vec<Self> {
        let read = |(Deck { name, mut cards }, table): (Deck, Reader)| {
            let is_shared = table.key("shared", "All draw from one deck").flag_or(false);
            cards.retain(|&(_, count)| count > 0);
            let mut shown = Vec::new();
            let mut value = |card| match card {
                Card::Number(number) => number,
                Card::Symbols(symbols) => {
                    let (face, words) = graph.symbol_card(&symbols);
                    shown.push(words);
                    face
                }
            };
            let cards = cards.into_iter().map(|(card, count)| (value(card), count)).collect();
            Self { name, cards, symbols: shown, is_shared }
        };
        top.decks().into_iter().map(read).collect()
    }

    /// For a report.
    pub fn in_words(&self) -> Text {
        let each = self.faces().into_iter().zip(&self.cards);
        let cards = each.map(|(value, &(_, left))| text!(" {value}×{left}", value, left));
        let (deck, cards) = (&self.name, Text::from(cards.collect::<Vec<_>>()));
        match self.is_shared {
            true => text!("{deck} is a deck that all share:{cards}.", deck, cards),
            false => text!("{deck} is a deck that each has for itself:{cards}.", deck, cards),
        }
    }

    /// Each different card, as a trace shows it.
    fn faces(&self) -> Vec<Text> {
        match &self.symbols[..] {
            [] => self.cards.iter().map(|&(value, _)| Num::from(value).into()).collect(),
            symbols => symbols.iter().map(Text::verbatim).collect(),
        }
    }

    pub fn span(&self) -> Span {
        let values = self.cards.iter().map(|&(value, _)| Span::of(value));
        values.reduce(Span::hull).unwrap_or(Span::of(0))
    }
}

/// A deck in play. The order of its cards is never fixed: each draw is a lot among those left.
pub struct Pile<'a> {
    deck: &'a FightDeck,
    /// For each different card, how many each holder has left.
    left: Vec<Vars>,
}

impl<'a> Pile<'a> {
    pub fn new(deck: &'a FightDeck, rows: usize) -> Self {
        let holders = if deck.is_shared { 1 } else { rows };
        let vars = |&(_, count): &(i32, i32)| {
            (0..holders).map(|_| Var::new("cards", 0..=count, count)).collect()
        };
        Self { deck, left: deck.cards.iter().map(vars).collect() }
    }

    fn holder(&self, drawer: Who) -> Who {
        if self.deck.is_shared { who(0) } else { drawer }
    }

    pub fn draw(&self, drawer: Who) -> Num {
        let (holder, mut total) = (self.holder(drawer), Num::ZERO);
        let left: Vec<Num> = self.left.iter().map(|left| left.get(holder)).collect();
        let add = |&count: &Num| {
            total += count;
            total
        };
        let so_far: Vec<Num> = left.iter().map(add).collect();
        let lot = uniform(total);
        let index: Num = so_far[..left.len() - 1].iter().map(|sum| sum.le(lot).count()).sum();
        // The last card shuffles the deck at once, so that an empty one is no state of its own.
        let is_last = total.is(1);
        for (nth, (vars, &(_, full))) in self.left.iter().zip(&self.deck.cards).enumerate() {
            vars.set(
                holder,
                is_last.select(full, (left[nth] - index.is(nth as i32).count()).max(0)),
            );
        }
        let (deck, card) =
            (|| Text::name(&self.deck.name), || Text::one_of(index, self.deck.faces()));
        when(!is_last, || {
            tell!(
                "    {deck}: draws {card}, and leaves {left}",
                deck = deck(),
                card = card(),
                left = total - 1
            )
        });
        when(is_last, || {
            tell!(
                "    {deck}: draws {card}, the last, and is shuffled",
                deck = deck(),
                card = card()
            )
        });
        pick(index, self.deck.cards.iter().map(|&(value, _)| Num::from(value)))
    }

    pub fn shuffle(&self, drawer: Who) {
        for (vars, &(_, full)) in self.left.iter().zip(&self.deck.cards) {
            vars.set(self.holder(drawer), full);
        }
    }

    /// Puts back the cards of a row's own deck.
    pub fn renew(&self, row: usize) {
        when(Flag::from(!self.deck.is_shared), || self.shuffle(who(row)));
    }

    /// Such as `, fate: 0 ×2 1 ×1`, if any card is out. A shared deck goes with the first row.
    pub fn in_words(&self, row: usize) -> Text {
        let (mut is_used, mut cards) = (Flag::FALSE, Text::EMPTY);
        for ((vars, &(_, full)), value) in
            self.left.iter().zip(&self.deck.cards).zip(self.deck.faces())
        {
            let left = vars.get(self.holder(who(row)));
            is_used |= left.lt(full);
            cards += Text::when(left.gt(0), text!(" {value}×{left}", value, left));
        }
        let deck = Text::name(&self.deck.name);
        detail(is_used & (!self.deck.is_shared || row == 0), text!("{deck}:{cards}", deck, cards))
    }
}
