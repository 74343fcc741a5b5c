//! The CSV files of `rate`, for scripts.

use itertools::Itertools;

use super::Appendix;
use crate::report::data::{self, Datum};
use crate::report::document::Report;
use crate::report::render::csv;
use crate::study::rate::{Mispricing, PriceCheck, RatedFight, Ratings, TWENTIETHS};
use crate::text::Named;

impl Appendix<'_> {
    pub(super) fn attach_data(&self, report: &mut Report) {
        let Ratings { monsters, scale, objective, checks, suggestions, .. } = self.ratings;
        let prices = self.ratings.prices.as_ref();
        let columns = ["preset", "points", "published", "worth", "mispriced"];
        let points = csv::data(&[], &columns[..if prices.is_some() { 5 } else { 2 }], |row| {
            for (at, (monster, &points)) in monsters.iter().zip(&scale.points).enumerate() {
                let mut data = vec![Datum::Text(monster), Datum::Count(points as u64)];
                if let Some(PriceCheck { published, unit, .. }) = prices {
                    let wrong = self.ratings.mispricing(at).map(Mispricing::name);
                    let price = published.points[at].map_or(Datum::Missing, Datum::Score);
                    data.extend([price, Datum::Number(points * unit), wrong.into()]);
                }
                row(0, &data);
            }
        });
        report.attach("ratings.csv", points);

        let budgets = csv::data(&self.experiment.axes, &[objective, "points"], |row| {
            for (cell, step) in (0..self.experiment.cells()).cartesian_product(TWENTIETHS) {
                let chance = f64::from(step) / 20.0;
                let budget = self.ratings.budget(cell, chance).map_or(Datum::Missing, Datum::Count);
                row(cell, &[Datum::Number(chance), budget]);
            }
        });
        report.attach("budgets.csv", budgets);

        let checks = checks.iter().map(|fight| (None, fight)).collect();
        report.attach("checks.csv", self.fights(&["monsters"], checks));
        let suggested = (suggestions.iter())
            .map(|suggested| (Some(&*self.bands.0[suggested.band].0), &suggested.fight));
        report.attach("suggestions.csv", self.fights(&["band", "monsters"], suggested.collect()));
    }

    /// `labels` name the columns of a fight's band, if it has one, and of its monsters.
    fn fights(&self, labels: &[&str], fights: Vec<(Option<&str>, &RatedFight)>) -> Vec<u8> {
        let Ratings { monsters, scale, objective, .. } = self.ratings;
        let numbers = ["points", "predicted", objective, "low", "high", "trials"];
        csv::data(&self.experiment.axes, &[labels, &numbers].concat(), |row| {
            for &(band, fight) in &fights {
                let mix = fight.mix.spelled(monsters);
                let mut data: Vec<_> = band.into_iter().chain([&*mix]).map(Datum::Text).collect();
                data.push(Datum::Count(scale.total(&fight.mix) as u64));
                data.push(Datum::Number(scale.chance(fight.cell, &fight.mix)));
                data.extend(data::ends(fight.played.interval()));
                data.push(Datum::Count(fight.played.trials()));
                row(fight.cell, &data);
            }
        })
    }
}
