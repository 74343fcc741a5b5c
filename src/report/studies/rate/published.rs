//! The points that a book already gives, beside the fitted ones.

use itertools::Itertools;

use super::Appendix;
use crate::report::table::{ReportTable, TableCell};
use crate::report::words::sentences;
use crate::study::rate::{MISPRICED, Mispricing, PriceCheck};
use crate::text::{Text, text};

impl Appendix<'_> {
    pub(super) fn prices(&self, prices: &PriceCheck) -> ReportTable {
        let (words, name) = (self.words, Text::name(&prices.published.name));
        let row = |monster: usize| {
            let worth = self.ratings.scale.points[monster] * prices.unit;
            let numbers = [self.points_of(monster), self.at_least(monster, self.amount(worth, 2))];
            let price = prices.published.points[monster].map(|points| self.amount(points, 12));
            let verdict = self.ratings.mispricing(monster).map(|wrong| match wrong {
                Mispricing::Cheap => text!("too few"),
                Mispricing::Dear => text!("too many"),
            });
            let last = [
                price.unwrap_or_else(TableCell::missing),
                TableCell::text(words.say(&verdict.unwrap_or_default())),
            ];
            [TableCell::text(self.name(monster))].into_iter().chain(numbers).chain(last).collect()
        };
        let note = text!(
            "“Worth” is the fitted points in the book's unit, which the middle monster sets. A monster is mispriced if its worth and its price are over {share} apart, and further than its margin.",
            share = words.percent(MISPRICED - 1.0)
        );
        ReportTable {
            title: words.say(&text!("The book's points")),
            header: words.header(&[
                text!("Monster"),
                text!("Fitted points"),
                text!("monster" | "Worth"),
                text!("In the book ({name})", name),
                text!("The book gives"),
            ]),
            labels: 1,
            prose: 1,
            rows: self.by_worth().into_iter().map(row).collect(),
            note: words.say(&note),
            ..ReportTable::default()
        }
    }

    /// How well they foretell a fight, and whose are wrong.
    pub(super) fn price_findings(&self, prices: &PriceCheck) -> [String; 2] {
        let words = self.words;
        let errors = prices.errors.map(|errors| {
            let [fitted, published] = errors.map(|error| words.number(&format!("{:.1}", error * 100.0)));
            text!(
                "On {count} {count|fight|fights} of the check, the book's points are off by {published} percentage points on average, and the fitted ones by {fitted}.",
                count = Text::count(prices.checked as u64),
                published,
                fitted
            )
        });
        let unchecked =
            text!("No fight of the check has only monsters that the book gives points.");
        let list = |is_in: &dyn Fn(usize) -> bool| {
            let names = self.by_worth().into_iter().filter(|&at| is_in(at)).map(|at| self.name(at));
            Some(names.collect_vec().join(", ")).filter(|names| !names.is_empty())
        };
        let wrong = |way| list(&|monster| self.ratings.mispricing(monster) == Some(way));
        let [cheap, dear] = [Mispricing::Cheap, Mispricing::Dear].map(wrong);
        let unpriced = list(&|monster| prices.published.points[monster].is_none());
        let named = [
            (cheap.is_none() && dear.is_none()).then_some(text!("No monster is mispriced.")),
            cheap.map(|names| text!("Worth more than the book says: {names}.", names)),
            dear.map(|names| text!("Worth less than the book says: {names}.", names)),
            unpriced.map(|names| text!("The book gives no points to: {names}.", names)),
        ];
        [
            words.say(&errors.unwrap_or(unchecked)),
            sentences(named.iter().flatten().map(|it| words.say(it))),
        ]
    }

    /// For a book that keeps its points.
    pub(super) fn published_budgets(&self, prices: &PriceCheck) -> ReportTable {
        let budget = |cell, chance| {
            let is_reached = self.ratings.budget(cell, chance).is_some();
            is_reached.then(|| self.amount(prices.scale.budget(cell, chance), 3))
        };
        self.budget_table(text!("Budgets in the book's points"), &budget)
    }

    /// To so many significant `digits`.
    fn amount(&self, points: f64, digits: usize) -> TableCell {
        let rounded: f64 = format!("{points:.*e}", digits - 1).parse().unwrap_or(points);
        match rounded.fract() == 0.0 {
            true => self.whole(rounded as u64),
            false => TableCell::number(self.words.number(&rounded.to_string()), Some(rounded)),
        }
    }
}
