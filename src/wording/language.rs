//! How each language writes and counts numbers.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    /// As in a spec's `language`, and a page's `lang`.
    pub fn code(self) -> &'static str {
        if self == Self::Russian { "ru" } else { "en" }
    }

    /// For a word processor's spelling and hyphens.
    pub fn locale(self) -> &'static str {
        if self == Self::Russian { "ru-RU" } else { "en-GB" }
    }

    pub fn decimal_mark(self) -> &'static str {
        if self == Self::Russian { "," } else { "." }
    }

    /// A whole number with its thousands set apart.
    pub fn count(self, count: u64) -> String {
        let mut digits = count.to_string();
        for place in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert(place, if self == Self::Russian { '\u{a0}' } else { ',' });
        }
        digits
    }

    /// Which form follows `count`: English lists those for 1 and 2, and Russian for 1, 2 and 5.
    /// A fraction, which is no count, takes the form for 2 in both.
    pub(super) fn plural_form(self, count: Option<u64>) -> usize {
        match (self, count.map(|count| (count, count % 10, count / 10 % 10))) {
            (Self::English, Some((1, ..))) => 0,
            (Self::English, _) | (_, None) => 1,
            (_, Some((_, _, 1))) => 2,
            (_, Some((_, 1, _))) => 0,
            (_, Some((_, 2..=4, _))) => 1,
            _ => 2,
        }
    }
}
