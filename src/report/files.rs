//! A report as files: names, and bytes that are made when they are asked for.

use std::io::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;

use super::document::{Content, Picture, Placing, Report, Writing};
use super::escape::file_stem;
use super::formats::{Format, Formats};
use super::render::{bbcode, csv, docx, html, markdown, xlsx};
use super::table::{ReportTable, TableRoom};
use crate::text::{Named, Warning, mistake};

pub struct ReportFile<'a> {
    /// Its path within the report's folder, with `/` between the parts.
    pub name: String,
    write: Writing<'a>,
}

impl<'a> ReportFile<'a> {
    fn whole(name: String, make: impl Fn() -> io::Result<Vec<u8>> + Send + Sync + 'a) -> Self {
        Self { name, write: Box::new(move |out| out.write_all(&make()?)) }
    }

    /// A long data file goes out a part at a time.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.write)(out)
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map(|()| bytes)
    }
}

impl Report {
    /// Every file of those formats. They may be written in any order, or all at once.
    pub fn files(&self, formats: Formats) -> Vec<ReportFile<'_>> {
        let mut files = Vec::new();
        for attachment in &self.attachments {
            if attachment.format.is_none_or(|format| formats.has(format)) {
                let (name, write) = (attachment.name.to_owned(), Box::new(&attachment.write));
                files.push(ReportFile { name, write });
            }
        }
        for (place, content) in self.filed() {
            let wanted = content.formats().iter().filter(|&&format| formats.has(format));
            files.extend(wanted.filter_map(|&format| self.export(place, format)));
        }
        let page = |format: Format| format!("{}.{}", self.stem, format.name());
        if formats.has(Format::Html) {
            files.push(ReportFile::whole(page(Format::Html), || Ok(html::page(self)?.into())));
        }
        if formats.has(Format::Docx) {
            files.push(ReportFile::whole(page(Format::Docx), || docx::document(self)));
        }
        if formats.has(Format::Md) {
            let make = move || Ok(markdown::page(self, formats).into());
            files.push(ReportFile::whole(page(Format::Md), make));
        }
        let by_name = files.into_iter().map(|file| (file.name.clone(), file));
        by_name.collect::<IndexMap<_, _>>().into_values().collect()
    }

    /// The one of [`Self::files`] that holds the table or chart at `place`.
    pub fn export(&self, place: usize, format: Format) -> Option<ReportFile<'_>> {
        let content = &self.passages.get(place)?.content;
        content.formats().contains(&format).then_some(())?;
        match content {
            Content::Picture(picture) => {
                Some(ReportFile::whole(picture.file(format), move || match format {
                    Format::Png => picture.png().map(Vec::from),
                    _ => picture.wide().svg().map(String::into_bytes),
                }))
            }
            Content::Tables(set) => {
                let name = format!("tables/{}.{}", file_stem(&set.name), format.name());
                Some(ReportFile::whole(name, move || table_file(&self.tables(&set.name), format)))
            }
            _ => None,
        }
    }

    /// What a user should know about the files of those formats.
    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for the terminal"))]
    pub fn file_warnings(&self, formats: Formats) -> Vec<Warning> {
        let warning = |content: &Content| {
            let Content::Picture(picture) = content else { return None };
            let is_painted = formats.has(Format::Png) || formats.has(Format::Docx);
            let missing = is_painted.then(|| picture.wide().missing_letters())?;
            let mistake = mistake!(
                Doubtful,
                "{file} shows boxes for `{missing}`, which its font lacks",
                "use its SVG or the HTML page, which take the reader's fonts",
                file = picture.file(Format::Png),
                missing
            );
            (!missing.is_empty()).then(|| mistake.warning())
        };
        self.filed().filter_map(|(_, content)| warning(content)).collect()
    }

    fn filed(&self) -> impl Iterator<Item = (usize, &Content)> {
        self.shown(&[Placing::Lead, Placing::Everywhere, Placing::Detail])
    }

    fn tables(&self, name: &str) -> Vec<&ReportTable> {
        let sets = self.filed().filter_map(|(_, content)| match content {
            Content::Tables(set) if set.name == name => Some(set),
            _ => None,
        });
        sets.flat_map(|set| set.fitted(TableRoom::File)).collect()
    }
}

impl Content {
    /// Those in which it has a file of its own.
    pub(super) fn formats(&self) -> &'static [Format] {
        match self {
            Self::Picture(_) => &[Format::Png, Format::Svg],
            Self::Tables(_) => {
                &[Format::Xlsx, Format::Csv, Format::Md, Format::Bbcode, Format::Txt]
            }
            _ => &[],
        }
    }
}

impl Picture {
    pub(super) fn file(&self, format: Format) -> String {
        format!("{}.{}", file_stem(&self.name), format.name())
    }
}

fn table_file(tables: &[&ReportTable], format: Format) -> io::Result<Vec<u8>> {
    let text = |table: &&ReportTable| match format {
        Format::Md => markdown::table(table, ""),
        Format::Bbcode => bbcode::table(table),
        _ => bbcode::for_code(table),
    };
    match format {
        Format::Xlsx => xlsx::workbook(tables).map_err(io::Error::other),
        Format::Csv => Ok(csv::tables(tables)),
        _ => Ok(tables.iter().map(text).join("\n").into_bytes()),
    }
}
