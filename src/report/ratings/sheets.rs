//! The tables of `rate`, for people.

use super::{Appendix, NAME};
use crate::order::Order;
use crate::report::bands::Band;
use crate::report::digits::Estimate;
use crate::report::sheet::TextTable;
use crate::report::stat_blocks::StatTable;
use crate::report::words::capitalised;
use crate::report::workbook::Number;
use crate::study::rate::{Misjudged, Suggestion, levels};
use crate::text::text;

const NOTHING: &str = "–";

/// A cell's text, and its number if it has one.
type Entry = (String, Option<Number>);

fn text(text: String) -> Entry {
    (text, None)
}

impl Appendix<'_> {
    pub(in crate::report) fn points(&self) -> StatTable {
        let (words, ratings) = (self.words, self.ratings);
        let mut monsters: Vec<usize> = (0..ratings.monsters.len()).collect();
        monsters.order_by_key(|&own| ratings.scale.points[own] as u64);
        let row = |monster: usize| {
            let (mut shown, number) = self.whole(ratings.scale.points[monster] as u64);
            shown.extend(ratings.is_off_scale[monster].then_some('+'));
            vec![text(self.name(monster)), (shown, number)]
        };
        let off_scale = words.say(&text!(
            "A + marks the least that a monster is worth: one alone is almost never beaten."
        ));
        let sheet = TextTable {
            title: words.say(&text!("Points")),
            about: words.say(&text!(
                "Add up the points of every monster in a fight, and compare the sum with a budget."
            )),
            header: vec![words.say(&text!("Monster")), words.say(&text!("Points"))],
            labels: 1,
            note: if ratings.is_off_scale.contains(&true) { off_scale } else { String::new() },
            ..TextTable::default()
        };
        filled("points", sheet, monsters.into_iter().map(row))
    }

    pub(in crate::report) fn budgets(&self) -> StatTable {
        let (words, most) = (self.words, self.ratings.most);
        let mut levels: Vec<_> = levels(self.experiment)
            .into_iter()
            .map(|(band, chance)| {
                (format!("{} ({})", self.band(band), words.percent(chance)), chance)
            })
            .collect();
        if levels.is_empty() {
            levels.push((words.percent(0.5), 0.5));
        }
        let budgets = |cell| levels.iter().map(move |own| self.ratings.budget(cell, own.1));
        let row = |cell| {
            let entry = |own: Option<u64>| own.map_or(text(NOTHING.into()), |own| self.whole(own));
            self.place(cell).into_iter().chain(budgets(cell).map(entry)).collect()
        };
        let cells = 0..self.experiment.cells();
        let (chance, mut header) = (self.chance_title(), self.axes());
        let labels = header.len();
        header.extend(levels.iter().map(|own| own.0.clone()));
        let mut sheet = TextTable {
            title: words.say(&text!("Budgets")),
            about: words.say(&text!(
                "The most points that a fight may have for each difficulty. In brackets: {chance}.",
                chance
            )),
            header,
            labels,
            ..TextTable::default()
        };
        if cells.clone().flat_map(budgets).any(|own| own.is_none()) {
            sheet.note = words.say(&text!(
                "{nothing} marks a budget that would take more than {most} monsters.",
                nothing = NOTHING,
                most
            ));
        }
        filled("budgets", sheet, cells.map(row))
    }

    pub(in crate::report) fn suggestions(&self) -> Option<StatTable> {
        let (words, all) = (self.words, &self.ratings.suggestions);
        let estimate = |own: &Suggestion| Estimate::new(own.fight.played.interval(), true);
        let row = |own: &Suggestion| {
            let (fight, chance) = (&own.fight, estimate(own));
            let shown = words.number(&chance.text(0, 0));
            let number = Number::of(chance, chance.places(0, 0), &shown);
            let points = self.whole(self.ratings.scale.total(&fight.mix) as u64);
            let own = [
                text(self.band(own.band)),
                text(self.mix(&fight.mix)),
                points,
                (shown, Some(number)),
            ];
            self.place(fight.cell).into_iter().chain(own).collect()
        };
        let widest = all.iter().map(|own| estimate(own).error()).reduce(f64::max)?;
        let margin = words.number(&format!("{:.1}", (widest * 10.0).ceil() / 10.0));
        let mut header = self.axes();
        header.extend([words.say(&text!("Difficulty")), words.say(&text!("Monsters"))]);
        let labels = header.len();
        header.extend([words.say(&text!("Points")), self.chance_title()]);
        let sheet = TextTable {
            title: words.say(&text!("Fights to use")),
            about: words.say(&text!(
                "Each keeps within its budget, and its chance is its own, not that of its points."
            )),
            note: match all.iter().all(|own| own.fight.played.trials() == 0) {
                true => words.say(&text!("Exact values.")),
                false => words.say(&text!(
                    "The 95% intervals reach at most {margin} percentage points either way.",
                    margin
                )),
            },
            header,
            labels,
            ..TextTable::default()
        };
        Some(filled("fights", sheet, all.iter().map(row)))
    }

    pub(in crate::report) fn misjudged(&self) -> Option<StatTable> {
        let (words, all) = (self.words, &self.ratings.misjudged);
        let row = |own: &Misjudged| {
            let (first, last) =
                (self.name(own.monsters[0]), self.name(own.monsters[own.monsters.len() - 1]));
            let mut who = match own.monsters.len() {
                1 => words.say(&text!("Mostly {first}", first)),
                _ => words.say(&text!("{first} with {last}", first, last)),
            };
            who.extend(own.cell.map(|cell| self.aside(cell)));
            let way = match own.error > 0.0 {
                true => words.say(&text!("easier")),
                false => words.say(&text!("harder")),
            };
            let error = text(words.number(&format!("{:+.0}", own.error * 100.0)));
            vec![text(capitalised(&who)), text(way), error, self.whole(own.fights as u64)]
        };
        let sheet = TextTable {
            title: words.say(&text!("Where the points misjudge")),
            about: words.say(&text!("The error is the played chance less that by the points, on average, in percentage points.")),
            header: vec![
                words.say(&text!("Fights")),
                words.say(&text!("They are")),
                words.say(&text!("Error")),
                words.say(&text!("Fights played")),
            ],
            labels: 2,
            ..TextTable::default()
        };
        (!all.is_empty()).then(|| filled("misjudged", sheet, all.iter().map(row)))
    }

    /// Its cell in brackets, after a space, unless there is only one.
    pub(super) fn aside(&self, cell: usize) -> String {
        match self.words.cell(&self.experiment.axes, cell) {
            cell if cell.is_empty() => cell,
            cell => format!(" ({cell})"),
        }
    }

    fn band(&self, place: usize) -> String {
        capitalised(&Band::at(&self.bands, place, self.words).word)
    }

    fn whole(&self, number: u64) -> Entry {
        (self.words.count(number), Some(Number::plain(number as f64)))
    }

    fn axes(&self) -> Vec<String> {
        self.experiment.axes.iter().map(|axis| self.words.path(&axis.path)).collect()
    }

    fn place(&self, cell: usize) -> Vec<Entry> {
        let place = self.experiment.axes.iter().zip(self.experiment.grid.place(cell));
        place.map(|(axis, at)| text(self.words.value(axis, at))).collect()
    }
}

fn filled(name: &str, sheet: TextTable, rows: impl Iterator<Item = Vec<Entry>>) -> StatTable {
    let (rows, mut numbers): (Vec<Vec<_>>, Vec<Vec<_>>) =
        rows.map(|row| row.into_iter().unzip()).unzip();
    numbers.insert(0, vec![None; sheet.header.len()]);
    StatTable { sheet: TextTable { name: format!("{NAME}-{name}"), rows, ..sheet }, numbers }
}
