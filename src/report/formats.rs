//! Which kinds of file a run writes.

use std::str::FromStr;

use crate::text::{Named, named};

named! {
    pub enum Format {
        Csv = "csv",
        Xlsx = "xlsx",
        Png = "png",
        Svg = "svg",
        Md = "md",
        Bbcode = "bbcode",
        Txt = "txt",
        Html = "html",
        Docx = "docx",
    }
}

/// A set of formats. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formats(u16);

impl Formats {
    pub const ALL: Self = Self((1 << Format::ALL.len()) - 1);

    pub fn has(self, format: Format) -> bool {
        self.0 & (1 << format as u8) != 0
    }
}

impl Default for Formats {
    fn default() -> Self {
        Self::ALL
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(word));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            format!("{word:?} is not a format; list any of {}", names.join(","))
        })
    }
}

impl FromStr for Formats {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let add = |Self(set), word: &str| Ok(Self(set | 1 << word.trim().parse::<Format>()? as u8));
        list.split(',').try_fold(Self(0), add)
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/report_formats.rs"]
mod tests;
