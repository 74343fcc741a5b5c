//! How many cards of each draw show a face, for the walk through the faces from the top.

use rustc_hash::FxHashMap;

use super::mixture::Mixture;
use super::series::hypergeometric;
use super::{NEGLIGIBLE, NodeValues, ROW, Rows, Stop, WorkMeter};
use crate::formula::graph::{Graph, Id};

pub struct Dealer<'a> {
    graph: &'a Graph,
    /// Each deck, with the sources that draw from it.
    decks: Vec<(Id, Vec<usize>)>,
    /// For each deck, its cards that show the face under way, and those that show less.
    cards: Vec<[i32; 2]>,
    /// The sources of all the decks, in that order.
    draws: Vec<usize>,
    /// For this face, by the cards that each draw has left.
    known: FxHashMap<NodeValues, Rows>,
}

impl<'a> Dealer<'a> {
    pub fn new(graph: &'a Graph, mixture: &Mixture) -> Self {
        let mut decks: Vec<(Id, Vec<usize>)> = Vec::new();
        for (index, source) in mixture.sources.iter().enumerate() {
            let Some(deck) = source.deck else { continue };
            match decks.iter_mut().find(|known| known.0 == deck) {
                Some((_, draws)) => draws.push(index),
                None => decks.push((deck, vec![index])),
            }
        }
        let draws = decks.iter().flat_map(|(_, draws)| draws).copied().collect();
        let cards = decks.iter().map(|&(deck, _)| [0, graph.nodes[deck].size]).collect();
        Self { graph, decks, cards, draws, known: FxHashMap::default() }
    }

    /// It is given each face of the decks, falling.
    pub fn turn_to(&mut self, face: i32) {
        self.known.clear();
        for (&(deck, _), [here, below]) in self.decks.iter().zip(&mut self.cards) {
            let kinds = &self.graph.cards(deck).kinds;
            *here = kinds.binary_search_by_key(&face, |kind| kind.0).map_or(0, |at| kinds[at].1);
            *below -= *here;
        }
    }

    /// The sources that are draws, and the odds of how many of the cards that each has `left`
    /// show this face. With no such sources, there are no odds either.
    #[inline]
    pub fn deals(
        &mut self,
        left: &[i32],
        meter: &mut WorkMeter,
    ) -> Result<(&[usize], &Rows), Stop> {
        if self.draws.is_empty() {
            return Ok((&[], const { &Vec::new() }));
        }
        let key: NodeValues = self.draws.iter().map(|&source| left[source]).collect();
        if !self.known.contains_key(&key) {
            let deals = self.deal(left, meter)?;
            self.known.insert(key.clone(), deals);
        }
        Ok((&self.draws, &self.known[&key]))
    }

    fn deal(&self, left: &[i32], meter: &mut WorkMeter) -> Result<Rows, Stop> {
        let mut deals: Rows = vec![(NodeValues::new(), 1.0)];
        for ((_, draws), [here, below]) in self.decks.iter().zip(&self.cards) {
            let mut earlier = 0;
            for (nth, &source) in draws.iter().enumerate() {
                for (counts, weight) in std::mem::take(&mut deals) {
                    let taken: i32 = counts[counts.len() - nth..].iter().sum();
                    let odds =
                        hypergeometric(left[source], here - taken, below - (earlier - taken));
                    meter.spend(2 * ROW * odds.len())?;
                    let longer = |(count, p): (i32, f64)| {
                        (counts.iter().copied().chain([count]).collect(), weight * p)
                    };
                    deals.extend(odds.into_iter().map(longer).filter(|deal| deal.1 >= NEGLIGIBLE));
                }
                earlier += left[source];
            }
        }
        Ok(deals)
    }
}
