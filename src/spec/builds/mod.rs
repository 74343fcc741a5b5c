//! A budget, such as `{ dots = 5 }`, stands for every list of purchases that costs exactly that.

mod legal;
mod relevance;

use itertools::Itertools;

use super::lists::pick_each_once;
use super::overrides::Override;
use super::reader::{self, Mode};
use super::tree::SpecNode;
use super::{Experiment, Field, Grid, Offer, Reader, limits};
use crate::text::{self, Diagnostic, Mistake, SourceSpan, Text, mistake, text};

/// The dearest budget.
const MOST: i32 = 1000;

impl Override {
    /// Whether its value is a budget for a list of purchases.
    pub fn is_budget(&self) -> bool {
        let Some((list, price)) = self.path.syntax().purchases else { return false };
        let (path, table) = (self.path.segments(), self.node.as_table());
        // A definition has a price too, and may be called anything.
        let is_list =
            *self.path.last().folded == *list && (path.len() == 1 || *path[0].folded != *list);
        let value = |key| Some(&table?.entry(key)?.node);
        let gives = |key| value(key).is_some_and(|node| node.as_table().is_none());
        is_list && (gives(price) || gives("from"))
    }
}

/// The empty list, which stands in for a budget until its builds are known.
pub fn nothing(at: SourceSpan) -> SpecNode {
    SpecNode::list([], at)
}

impl Experiment {
    /// Each list that `budget` stands for. `tried` are changes that a search will lay over cells.
    pub fn builds(
        &self,
        budget: &Override,
        tried: &[Override],
    ) -> Result<Vec<SpecNode>, Vec<Diagnostic>> {
        let (at, offers) = (budget.node.at, self.offers(0));
        let table = budget.node.as_table().expect("a budget is a table");
        let (_, key) = self.syntax().purchases.expect("only such a game has budgets");
        let reading =
            reader::read(table, at, self.syntax(), Mode::Plain, &|top| read(top, key, &offers));
        if !reading.problems.is_empty() {
            return Err(reading.problems);
        }
        let (prices, from) = reading.value;
        let places = relevance::places(self, tried);
        let refuse = |mistake: Mistake| Err(vec![mistake.at(at)]);
        if places.iter().any(|(cell, extra)| self.offers_with(*cell, extra) != offers) {
            return refuse(mistake!(
                BadValue,
                "`{path}` needs the same prices in every cell",
                "list its builds one by one, or run a spec for each price",
                path = budget.path
            ));
        }
        let shop = from.unwrap_or_else(|| relevance::among(self, &budget.path, &offers, &places));
        let mut builds = Vec::new();
        for &price in &prices {
            let most = limits::BUILDS;
            let Some(priced) = legal::builds(&offers, &shop, price, most - builds.len()) else {
                return refuse(mistake!(
                    Limit,
                    "there are too many builds to go through; the limit is {most}",
                    "list fewer choices in `from`, or lower the budget",
                    most
                ));
            };
            if priced.is_empty() {
                let named = |&at: &usize| format!("{} ({})", offers[at].name, offers[at].price);
                let names = Text::joined(shop.iter().map(named), ", ");
                return refuse(mistake!(
                    BadValue,
                    "no build costs exactly {price}",
                    "change `{key}`, or give `from` more than it has now: {names}",
                    price,
                    key,
                    names = if shop.is_empty() { text!("nothing") } else { names }
                ));
            }
            builds.extend(priced.iter().map(|build| list(&offers, build, at)));
        }
        Ok(builds)
    }

    /// Puts the builds in the place of each budget under `[sweep]`.
    pub(super) fn spend_budgets(&mut self, problems: &mut Vec<Diagnostic>) {
        let budgets = self.cells.budgets();
        // In a broken spec nothing seems to matter, and its own errors say more.
        if budgets.is_empty() || self.cell_with(0, &[]).is_err() {
            return;
        }
        let spent = |value: Override| match value.is_budget() {
            true => self.builds(&value, &[]),
            false => Ok(vec![value.node]),
        };
        let (known, mut axes) = (problems.len(), Vec::new());
        for (axis, values) in budgets {
            match values.into_iter().map(spent).flatten_ok().collect() {
                Ok(values) => axes.push((axis, values)),
                Err(mistakes) => problems.extend(mistakes),
            }
        }
        self.cells.fill(axes, problems);
        self.cells.is_whole = problems.len() == known;
        self.axes = self.cells.axes();
        self.grid = Grid::of(&self.axes);
    }
}

fn list(offers: &[Offer], places: &[usize], at: SourceSpan) -> SpecNode {
    SpecNode::list(places.iter().map(|&place| SpecNode::text(&offers[place].name, at)), at)
}

/// The prices, and the places among the offers that `from` gives, if it is there.
fn read(top: &Reader, key: &'static str, offers: &[Offer]) -> (Vec<u32>, Option<Vec<usize>>) {
    let names: Vec<&str> = offers.iter().map(|offer| &*offer.name).collect();
    let field = top.key("from", "What the builds are made of");
    let picked = pick_each_once(&field, &names);
    for (place, entry) in &picked {
        let is_listed = |name: &&String| picked.iter().any(|pick| names[pick.0] == **name);
        if let Some(missing) = offers[*place].requires.iter().find(|name| !is_listed(name)) {
            let names = names[*place];
            let cause =
                text!("`{names}` requires `{missing}`, so no build could have it", names, missing);
            entry.error(cause, text!("add \"{missing}\" to `from`", missing));
        }
    }
    let from = field.is_present().then(|| picked.iter().map(|pick| pick.0).collect());
    (prices(&top.key(key, "What each build costs")), from)
}

/// A number, a range or a list.
fn prices(field: &Field) -> Vec<u32> {
    let prices: Vec<i32> = match field.peek().and_then(text::range) {
        Some(_) => {
            let (least, most) = field.drawn_or(0, 0..=MOST).ends();
            (least..=most).collect()
        }
        None => field.items().iter().filter_map(|item| item.whole(0..=MOST)).collect(),
    };
    if field.items().is_empty() {
        let remedy = text!("give what each build costs, as in `{path} = 5`", path = field.path());
        field.error(text!("this budget has no price"), remedy);
    }
    prices.into_iter().map(i32::unsigned_abs).collect()
}
