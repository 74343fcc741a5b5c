//! The tables of `rate`, for people.

use serde_json::{Map, json};

use super::Appendix;
use crate::order::Order;
use crate::report::bands::BandMark;
use crate::report::digits::{Estimate, Rounded};
use crate::report::offer::{OfferedEdit, SpecOffer};
use crate::report::table::{NOTHING, ReportTable, TableCell};
use crate::report::words::capitalised;
use crate::spec::Bestiary;
use crate::study::rate::{Misjudged, Suggestion, levels};
use crate::text::{Text, text};

impl Appendix<'_> {
    /// The monsters, from the cheapest.
    pub(super) fn by_worth(&self) -> Vec<usize> {
        let mut monsters: Vec<usize> = (0..self.ratings.monsters.len()).collect();
        monsters.order_by_key(|&monster| self.ratings.scale.points[monster] as u64);
        monsters
    }

    pub(super) fn points_of(&self, monster: usize) -> TableCell {
        self.at_least(monster, self.whole(self.ratings.scale.points[monster] as u64))
    }

    /// Marks the `points` of a monster that is off the scale.
    pub(super) fn at_least(&self, monster: usize, mut points: TableCell) -> TableCell {
        points.text.words.extend(self.ratings.is_off_scale[monster].then_some('+'));
        points
    }

    pub(super) fn points(&self) -> ReportTable {
        let (words, ratings) = (self.words, self.ratings);
        // A book's readers are told of the widest alone, among the findings.
        let has_margins = !self.experiment.head.layout.is_appendix;
        let titles = [text!("Monster"), text!("Points"), text!("Give or take")];
        let row = |monster: usize| {
            let points = self.points_of(monster);
            let margin = has_margins.then(|| self.margin(monster));
            [TableCell::text(self.name(monster)), points].into_iter().chain(margin).collect()
        };
        let off_scale =
            text!("A + marks the least that a monster is worth: one alone is almost never beaten.");
        ReportTable {
            title: words.say(&text!("Points")),
            about: words.say(&text!(
                "Add up the points of every monster in a fight, and compare the sum with a budget."
            )),
            header: words.header(&titles[..2 + usize::from(has_margins)]),
            labels: 1,
            rows: self.by_worth().into_iter().map(row).collect(),
            note: words.say_if(ratings.is_off_scale.contains(&true), &off_scale),
            ..ReportTable::default()
        }
    }

    fn margin(&self, monster: usize) -> TableCell {
        match self.ratings.is_off_scale[monster] {
            true => TableCell::missing(),
            false => self.whole(self.ratings.margins[monster] as u64),
        }
    }

    pub(super) fn budgets(&self) -> ReportTable {
        let budget = |cell, chance| Some(self.whole(self.ratings.budget(cell, chance)?));
        self.budget_table(text!("Budgets"), &budget)
    }

    /// `budget` gives that of a cell for a chance, if it has one.
    pub(super) fn budget_table(
        &self,
        title: Text,
        budget: &dyn Fn(usize, f64) -> Option<TableCell>,
    ) -> ReportTable {
        let words = self.words;
        let titled =
            |(band, chance)| (format!("{} ({})", self.band(band), words.percent(chance)), chance);
        let mut levels: Vec<_> = levels(self.experiment).into_iter().map(titled).collect();
        if levels.is_empty() {
            levels.push((words.percent(0.5), 0.5));
        }
        let budgets = |cell| levels.iter().map(move |&(_, chance)| budget(cell, chance));
        let entry =
            |budget: Option<TableCell>| budget.unwrap_or(TableCell::text(NOTHING.to_owned()));
        let row = |cell| self.place(cell).chain(budgets(cell).map(entry)).collect();
        let cells = 0..self.experiment.cells();
        let titles = levels.iter().map(|(title, _)| TableCell::text(title.clone()));
        let too_many = text!(
            "– marks a budget that would take more than {most} {most|monster|monsters}.",
            most = self.ratings.most
        );
        ReportTable {
            title: words.say(&title),
            about: words.say(&text!(
                "The most points that a fight may have for each difficulty. In brackets: {chance}.",
                chance = self.chance_title()
            )),
            header: self.axes().chain(titles).collect(),
            labels: self.experiment.axes.len(),
            note: words
                .say_if(cells.clone().flat_map(budgets).any(|budget| budget.is_none()), &too_many),
            rows: cells.map(row).collect(),
            ..ReportTable::default()
        }
    }

    pub(super) fn suggestions(&self, bestiary: &Bestiary) -> Option<ReportTable> {
        let (words, all) = (self.words, &self.ratings.suggestions);
        let chance = |suggested: &Suggestion| Estimate::chance(suggested.fight.played);
        let row = |suggested @ Suggestion { band, fight, .. }: &Suggestion| {
            // The note gives one margin for all.
            let rounded = Rounded { margin: String::new(), ..chance(suggested).to_decimals(0, 0) };
            let plain = Some(fight.chance().to_string());
            let labels = [self.band(*band), self.mix(&fight.mix)].map(TableCell::text);
            let points = self.whole(self.ratings.scale.total(&fight.mix) as u64);
            let numbers = [points, TableCell { plain, ..TableCell::rounded(words, rounded) }];
            self.place(fight.cell).chain(labels).chain(numbers).collect()
        };
        let widest = all.iter().map(|suggested| chance(suggested).error()).reduce(f64::max)?;
        let margin = words.number(&format!("{:.1}", (widest * 10.0).ceil() / 10.0));
        let titles =
            [text!("Difficulty"), text!("Monsters"), text!("Points"), self.chance_title().into()];
        let note = match all.iter().all(|suggested| suggested.fight.played.trials() == 0) {
            true => text!("Exact values."),
            false => text!(
                "The 95% intervals reach at most {margin} percentage points either way.",
                margin
            ),
        };
        Some(ReportTable {
            title: words.say(&text!("Fights to use")),
            about: words.say(&text!(
                "Each keeps within its budget and lies in its band. Its chance is its own, not that of its points."
            )),
            header: self.axes().chain(words.header(&titles)).collect(),
            labels: self.experiment.axes.len() + 2,
            rows: all.iter().map(row).collect(),
            note: words.say(&note),
            offers: all.iter().map(|suggested| self.offer(bestiary, suggested)).collect(),
            ..ReportTable::default()
        })
    }

    /// Makes a spec of a suggested fight.
    fn offer(&self, bestiary: &Bestiary, suggested: &Suggestion) -> SpecOffer {
        let group = |(monster, count): (usize, usize)| {
            let name = &self.ratings.monsters[monster];
            (name.clone(), json!({ "preset": name, "count": count }))
        };
        let value = suggested.fight.mix.kinds().map(group).collect::<Map<_, _>>().into();
        // Claims, charts and tables may name the groups that go.
        let gone = [bestiary.side, "claim", "chart", "table", "rating"];
        let gone = gone.map(|key| OfferedEdit::Drop { path: vec![key.to_owned()] });
        let fight = OfferedEdit::Set { path: vec![bestiary.side.to_owned()], value };
        SpecOffer {
            variant: None,
            edits: gone.into_iter().chain([fight]).collect(),
            is_for_a_copy: true,
        }
    }

    pub(super) fn misjudged(&self) -> Option<ReportTable> {
        let (words, all) = (self.words, &self.ratings.misjudged);
        let row = |Misjudged { monsters, cell, error, fights, .. }: &Misjudged| {
            let (first, last) = (self.name(monsters[0]), self.name(monsters[monsters.len() - 1]));
            let who = words.say(&match monsters.len() {
                1 => text!("Mostly {first}", first),
                _ => text!("{first} with {last}", first, last),
            });
            let way = words.say(&if *error > 0.0 { text!("easier") } else { text!("harder") });
            let points = error * 100.0;
            vec![
                TableCell::text(capitalised(&self.placed(who, *cell))),
                TableCell::text(way),
                TableCell::number(words.number(&format!("{points:+.0}")), Some(points.round())),
                self.whole(*fights as u64),
            ]
        };
        (!all.is_empty()).then(|| ReportTable {
            title: words.say(&text!("Where the points misjudge")),
            about: words.say(&text!("The error is the played chance less that by the points, on average, in percentage points.")),
            header: words.header(&[text!("Fights"), text!("They are"), text!("Error"), text!("Fights played")]),
            labels: 2,
            rows: all.iter().map(row).collect(),
            ..ReportTable::default()
        })
    }

    pub(super) fn band(&self, place: usize) -> String {
        capitalised(&BandMark::at(&self.bands, place, self.words).word)
    }

    pub(super) fn whole(&self, number: u64) -> TableCell {
        TableCell::number(self.words.count(number), Some(number as f64))
    }

    fn axes(&self) -> impl Iterator<Item = TableCell> {
        self.experiment.axes.iter().map(|axis| TableCell::text(self.words.path(&axis.path)))
    }

    fn place(&self, cell: usize) -> impl Iterator<Item = TableCell> {
        let place = self.experiment.axes.iter().zip(self.experiment.grid.place(cell));
        place.map(|(axis, at)| TableCell::text(self.words.value(axis, at)))
    }
}
