//! The CSV files of `rate`, for scripts.

use super::Appendix;
use crate::report::data::{self, Dataset, Datum, DatumKind};
use crate::report::document::Report;
use crate::study::rate::{RatedFight, Ratings, TWENTIETHS};

impl Appendix<'_> {
    pub(super) fn attach_data(&self, report: &mut Report) {
        let Ratings { monsters, scale, objective, checks, suggestions, .. } = self.ratings;
        let columns: [(_, &[_]); _] =
            [(DatumKind::Text, &["preset"]), (DatumKind::Count, &["points"])];
        let points = Dataset::new(&[], &columns, monsters, |at, monster: &String, row| {
            row(0, &[Datum::Text(monster), Datum::Count(scale.points[at] as u64)]);
        });
        report.attach("ratings.csv", points.csv());

        let columns: [(_, &[&str]); _] =
            [(DatumKind::Number, &[objective]), (DatumKind::Count, &["points"])];
        let cells: Vec<_> = (0..self.experiment.cells()).collect();
        let budgets =
            Dataset::new(&self.experiment.axes, &columns, cells, |cell, _: &usize, row| {
                for chance in TWENTIETHS.map(|step| f64::from(step) / 20.0) {
                    let budget =
                        self.ratings.budget(cell, chance).map_or(Datum::Missing, Datum::Count);
                    row(cell, &[Datum::Number(chance), budget]);
                }
            });
        report.attach("budgets.csv", budgets.csv());

        let checks = checks.iter().map(|fight| (None, fight)).collect();
        report.attach("checks.csv", self.fights(&["monsters"], checks).csv());
        let suggested = (suggestions.iter())
            .map(|suggested| (Some(&*self.bands.0[suggested.band].0), &suggested.fight));
        report.attach(
            "suggestions.csv",
            self.fights(&["band", "monsters"], suggested.collect()).csv(),
        );
    }

    /// `labels` name the columns of a fight's band, if it has one, and of its monsters.
    fn fights<'a>(
        &'a self,
        labels: &[&str],
        fights: Vec<(Option<&'a str>, &'a RatedFight)>,
    ) -> Dataset<'a> {
        let Ratings { monsters, scale, objective, .. } = self.ratings;
        let columns: [(_, &[&str]); _] = [
            (DatumKind::Text, labels),
            (DatumKind::Count, &["points"]),
            (DatumKind::Number, &["predicted", objective, "low", "high"]),
            (DatumKind::Count, &["trials"]),
        ];
        Dataset::new(
            &self.experiment.axes,
            &columns,
            fights,
            |_, &(band, fight): &(Option<&str>, &RatedFight), row| {
                let kind =
                    |(monster, count): (usize, usize)| format!("{count} {}", monsters[monster]);
                let mix = fight.mix.kinds().map(kind).collect::<Vec<_>>().join(" + ");
                let mut data: Vec<_> = band.into_iter().chain([&*mix]).map(Datum::Text).collect();
                data.push(Datum::Count(scale.total(&fight.mix) as u64));
                data.push(Datum::Number(scale.chance(fight.cell, &fight.mix)));
                data.extend(data::ends(fight.played.interval()));
                data.push(Datum::Count(fight.played.trials()));
                row(fight.cell, &data);
            },
        )
    }
}
