//! Every set of offers that costs a given price, and has all that its members require.

use crate::spec::Offer;

/// Prices and requirements can make a long search that finds little.
const MOST_STEPS: usize = 5_000_000;

/// Each as places among the `offers`, in the order of the `shop`. None if there are over `most`.
pub fn builds(
    offers: &[Offer],
    shop: &[usize],
    price: u32,
    most: usize,
) -> Option<Vec<Vec<usize>>> {
    let on_offer = |name: &String| shop.iter().position(|&offer| offers[offer].name == *name);
    let needs = |&offer: &usize| offers[offer].requires.iter().filter_map(on_offer).collect();
    let mut search = BuildSearch {
        prices: shop.iter().map(|&offer| offers[offer].price).collect(),
        needs: shop.iter().map(needs).collect(),
        held: Vec::new(),
        found: Vec::new(),
        steps: 0,
        most,
    };
    search.extend(0, price)?;
    let offered = |build: &Vec<usize>| build.iter().map(|&place| shop[place]).collect();
    Some(search.found.iter().map(offered).collect())
}

struct BuildSearch {
    prices: Vec<u32>,
    needs: Vec<Vec<usize>>,
    /// In rising order.
    held: Vec<usize>,
    found: Vec<Vec<usize>>,
    steps: usize,
    most: usize,
}

impl BuildSearch {
    /// Finds each way to spend what is `left` on the offers from `first` on.
    fn extend(&mut self, first: usize, left: u32) -> Option<()> {
        if left == 0 && self.is_legal_below(usize::MAX) {
            (self.found.len() < self.most).then(|| self.found.push(self.held.clone()))?;
        }
        let mut stock: u32 = self.prices[first..].iter().sum();
        for next in first..self.prices.len() {
            self.steps += 1 + self.held.len();
            (self.steps < MOST_STEPS).then_some(())?;
            if stock < left {
                break;
            }
            stock -= self.prices[next];
            self.held.push(next);
            if self.prices[next] <= left && self.is_legal_below(next) {
                self.extend(next + 1, left - self.prices[next])?;
            }
            self.held.pop();
        }
        Some(())
    }

    /// Whether it holds all that it needs, of the offers before `end`.
    fn is_legal_below(&self, end: usize) -> bool {
        let mut needed = self.held.iter().flat_map(|&held| &self.needs[held]);
        needed.all(|need| *need >= end || self.held.binary_search(need).is_ok())
    }
}
