//! The files of one chart or table, which are made only when they are asked for.

use std::io;
use std::sync::Arc;

use crate::report::Formats;
use crate::report::chart::Scene;
use crate::report::formats::Format;
use crate::report::publish::{Images, stat_files, table_files};
use crate::report::stat_blocks::StatTable;
use crate::spec::layout::TableSpec;
use crate::study::results::Results;
use crate::text::Named;

pub enum Export {
    /// With the stem of its files.
    Chart(String, Scene),
    Table(Arc<Results>, Box<TableSpec>),
    Sheet(StatTable),
}

impl Export {
    pub(super) fn formats(&self) -> Vec<&'static str> {
        let formats: &[Format] = match self {
            Self::Chart(..) => &[Format::Png, Format::Svg],
            _ => &[Format::Xlsx, Format::Csv, Format::Md, Format::Bbcode, Format::Txt],
        };
        formats.iter().map(|own| own.name()).collect()
    }

    /// Its name and its bytes. None if it has no such format.
    pub fn file(&self, formats: Formats) -> io::Result<Option<(String, Vec<u8>)>> {
        let mut files = match self {
            Self::Chart(name, scene) => Images::new(name, || scene.clone(), formats)?.files,
            Self::Table(results, table) => table_files(results, table, formats)?,
            Self::Sheet(table) => stat_files(table, formats)?,
        };
        Ok(files.pop())
    }
}
