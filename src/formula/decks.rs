//! Cards that are drawn, and not put back.
//!
//! While a deck doesn't run out, the order of its draws changes no odds, and nor does a draw that
//! nobody looks at. Only `until` spoils that, since it picks among the cards that are left.

use std::collections::BTreeMap;

use super::checker::{FormulaGraph, Made, TypeChecker, Typed};
use super::graph::{Cards, FormulaOp, Id};
use super::limits;
use super::tree::{Checked, Expr, Faces};
use crate::text::{self, Mistake, mistake, text};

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

/// A deck's node, and what has been done with it.
#[derive(Clone, Debug)]
pub(super) struct DeckInPlay {
    /// A list in a formula has none.
    name: Option<String>,
    pub node: Id,
    /// The most cards that a trial can have taken so far.
    pub taken: f64,
    /// Its draws so far, unless a trial may skip one or repeat it.
    pub draws: Option<Vec<Id>>,
    /// The last `until` that drew from it.
    pub picked_by: Option<Id>,
}

impl FormulaGraph {
    /// Declares a deck whose draws go on from each other. It has a card at least.
    pub fn deck(&mut self, deck: &Deck) {
        let has_symbols = matches!(deck.cards[0].0, Card::Symbols(_));
        let mut face = |card: &Card| match card {
            Card::Number(number) => *number,
            Card::Symbols(symbols) => self.symbol_face(symbols),
        };
        let cards: Vec<_> = deck.cards.iter().map(|(card, count)| (face(card), *count)).collect();
        let made = TypeChecker::new(self, "", &[]).deck(Some(&deck.name), cards, has_symbols);
        made.expect("one node is within every limit");
    }
}

impl TypeChecker<'_> {
    fn deck(&mut self, name: Option<&str>, cards: Vec<(i32, i32)>, has_symbols: bool) -> Made {
        let mut kinds = BTreeMap::<i32, i32>::new();
        for (face, count) in cards.into_iter().filter(|card| card.1 > 0) {
            *kinds.entry(face).or_default() += count;
        }
        let ends: Vec<i64> = kinds.keys().map(|&face| face.into()).collect();
        let size: i32 = kinds.values().sum();
        let cards = Cards { kinds: kinds.into_iter().collect(), has_symbols };
        let node = self.pool(FormulaOp::Deck(cards.into()), &[], &ends, size.into())?;
        let (name, draws) = (name.map(str::to_owned), Some(Vec::new()));
        self.shared.decks.push(DeckInPlay { name, node, taken: 0.0, draws, picked_by: None });
        Ok(node)
    }

    fn named_deck(&self, name: &str) -> Made {
        let decks = self.shared.decks.iter();
        let (names, nodes): (Vec<&str>, Vec<Id>) =
            decks.filter_map(|deck| Some((deck.name.as_deref()?, deck.node))).unzip();
        let Some(at) = text::find(name, &names) else {
            let mut mistake = Mistake::unknown(text!("unknown deck"), name, &names);
            if names.is_empty() {
                mistake = mistake.help(text!(
                    "give it `cards` under [decks.{name}] in a spec, or list them, as in `draw(7, [1:24, 0:36])`",
                    name
                ));
            }
            return self.refuse(mistake);
        };
        Ok(nodes[at])
    }

    pub(super) fn draw(&mut self, count: &Expr, cards: &Faces) -> Checked<Typed> {
        let number = self.within(count, Self::whole)?;
        let most = self.ends(number)[1].max(0);
        let deck = match cards {
            Faces::Named(name) => self.named_deck(name)?,
            Faces::Listed(runs) => {
                let cards = self.counted_faces(runs)?;
                self.deck(None, cards, false)?
            }
            Faces::Sides(_) => unreachable!("cards are listed or named"),
        };
        if most > limits::DICE.into() {
            let most = limits::DICE;
            let mistake =
                mistake!(Limit, "this could be more than {most} cards", "draw fewer", most);
            return Err(mistake.under(&count.at));
        }
        let at = self.take_cards(deck, most as f64)?;
        let cards = self.shared.graph.cards(deck);
        let (kinds, has_symbols) = (cards.kinds.len() as f64, cards.has_symbols);
        self.spend(most as f64 * (1.0 + kinds / 50.0))?;
        let args: Vec<Id> =
            [number, deck].into_iter().chain(self.shared.decks[at].picked_by).collect();
        let id = self.pool(FormulaOp::Draw, &args, &self.ends(deck), most)?;
        // Only which cards it has matters, and not their order.
        let each =
            |nth: i64| libm::log2((self.size(deck) - nth) as f64 / (nth + 1) as f64).max(0.0);
        let bits = self.times * (0..most).map(each).sum::<f64>();
        self.shared.graph.nodes[id].bits = bits.ceil() as u32;
        let (is_sure, draws) = (self.is_played_once(), &mut self.shared.decks[at].draws);
        draws.take_if(|_| !is_sure);
        draws.iter_mut().for_each(|draws| draws.push(id));
        Ok(Typed::Pool { id, has_symbols })
    }

    /// A `reroll` of `pool` draws a card for each that it replaces.
    pub(super) fn redraw(&mut self, pool: Id) -> Checked<()> {
        let graph = &self.shared.graph;
        let mut decks = graph.reach(&[pool], &|id| graph.nodes[id].op.is_pool());
        decks.retain(|&id| matches!(graph.nodes[id].op, FormulaOp::Deck(_)));
        for deck in decks {
            let at = self.take_cards(deck, self.size(pool) as f64)?;
            let deck = &mut self.shared.decks[at];
            deck.draws = None;
            if deck.picked_by.is_some_and(|until| until > pool) {
                return self.refuse(mistake!(
                    BadValue,
                    "these cards were drawn before an `until` that draws from the same deck",
                    "replace them before it"
                ));
            }
        }
        Ok(())
    }

    /// Gives the deck's index.
    fn take_cards(&mut self, deck: Id, cards: f64) -> Checked<usize> {
        let at = self.shared.decks.iter().position(|known| known.node == deck);
        let at = at.expect("each deck is listed");
        // A list in a body is a new deck each time.
        let bodies = self.shared.bodies.iter().filter(|(first, _)| *first > deck);
        let times: f64 = bodies.map(|(_, times)| times).product();
        self.shared.decks[at].taken += cards * times;
        self.check_cards_last(at).map(|()| at)
    }

    pub(super) fn check_cards_last(&self, deck: usize) -> Checked<()> {
        let DeckInPlay { node, taken, .. } = self.shared.decks[deck];
        if taken <= self.size(node) as f64 {
            return Ok(());
        }
        self.refuse(mistake!(
            BadValue,
            "this could bring the cards drawn to {taken}, and the deck has only {size}",
            "draw fewer, or keep their number down with `min`; the draws of every branch count",
            taken = taken as i64,
            size = self.size(node)
        ))
    }

    pub(super) fn is_played_once(&self) -> bool {
        !self.may_be_skipped && self.shared.bodies.is_empty()
    }
}
