//! Dates, which are what a spreadsheet makes of a range such as `3-5`.

use crate::text::{Mistake, mistake};

/// As CSV files have them, in full or cut short.
const MONTHS: [&str; 3] = [
    "january february march april may june july august september october november december",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
];

/// The days since 1900 of the years 2020 to 2039, which a date shows once it is made a number.
pub const DAY_NUMBERS: std::ops::Range<i128> = 43_831..51_136;

/// A day and a month, in either order, since that depends on the country.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetDate(pub u32, pub u32);

impl SheetDate {
    /// Reads `2026-03-05`, `05.03.2026`, `3/5/26`, `5-Mar` or `05.мар`, with or without a time.
    pub fn parse(text: &str) -> Option<Self> {
        let date = match text.split_once(':') {
            Some((before, _)) => before.rsplit_once([' ', 'T'])?.0,
            None => text,
        };
        let parts = date.split(['-', '.', '/', ' ', ',']).filter(|part| !part.is_empty());
        let parts: Vec<_> = parts.take(4).collect();
        let number = |part: &str| part.parse::<u32>().ok().filter(|_| !part.starts_with('+'));
        let is_year = |part: &str| matches!(number(part), Some(1900..=2199));
        // `10-2-20` may be arithmetic, and `1..5` has an empty part.
        let is_short_year = |part: &str| {
            let is_joined = |mark| date.matches(mark).count() == 2;
            part.len() == 2 && number(part).is_some() && (is_joined('.') || is_joined('/'))
        };
        let named = |a, b| Some(Self(month(a).or(month(b))?, number(a).or(number(b))?));
        let numbered = |a, b| Some(Self(number(a)?, number(b)?));
        let found = match parts[..] {
            [a, b] => return named(a, b),
            [year, a, b] if is_year(year) => numbered(a, b),
            [a, b, year] if is_year(year) || is_short_year(year) => numbered(a, b).or(named(a, b)),
            [a, b, year] => number(year).and(named(a, b)),
            _ => None,
        };
        found.filter(|&Self(a, b)| (1..=12).contains(&a.min(b)) && a.max(b) <= 31)
    }

    /// `date` is what the cell shows.
    pub fn mistake(self, date: &str) -> Mistake {
        let (low, high) = (self.0.min(self.1), self.0.max(self.1));
        mistake!(
            BadValue,
            "this cell holds the date {date}, which is what a spreadsheet makes of {low}-{high}",
            "type a range with two dots, as in {low}..{high}, which it leaves alone",
            date,
            low,
            high
        )
    }
}

/// From 1.
fn month(word: &str) -> Option<u32> {
    let word = Some(word.to_lowercase()).filter(|word| word.chars().count() >= 3)?;
    let mut names = MONTHS.iter().flat_map(|year| year.split(' ').zip(1..));
    names.find(|(name, _)| name.starts_with(&word)).map(|(_, number)| number)
}

#[cfg(test)]
#[path = "../../../tests/internal/units/spec_sheet_dates.rs"]
mod tests;
