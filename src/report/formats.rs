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
    }
}

/// A set of formats. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formats(u16);

impl Formats {
    pub(super) fn has(self, format: Format) -> bool {
        self.0 & (1 << format as u8) != 0
    }
}

impl Default for Formats {
    fn default() -> Self {
        Self((1 << Format::ALL.len()) - 1)
    }
}

impl FromStr for Formats {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut set = 0;
        for word in list.split(',').map(str::trim) {
            let found = Format::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(word));
            let Some(&format) = found else {
                let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
                return Err(format!("{word:?} is not a format; list any of {}", names.join(",")));
            };
            set |= 1 << format as u8;
        }
        Ok(Self(set))
    }
}

#[cfg(test)]
#[path = "../../tests/internal/units/report_formats.rs"]
mod tests;
