//! The parts of a .docx file, and the archive that holds them.

use std::io::{self, Cursor, Write};

use quick_xml::escape::partial_escape;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::report::document::Report;

pub const PICTURE: &str = "http://schemas.openxmlformats.org/drawingml/2006/picture";

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// Those beside the document that it refers to.
const PARTS: [(&str, &str); 3] = [
    ("styles", include_str!("styles.xml")),
    ("numbering", include_str!("numbering.xml")),
    ("settings", include_str!("settings.xml")),
];

/// It has no dates, so a repeated run gives the same file.
pub fn zipped(report: &Report, body: &str, pictures: &[&[u8]]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut add = |name: &str, xml: &str| {
        archive.start_file(name, options.compression_method(CompressionMethod::Deflated))?;
        archive.write_all([DECLARATION, xml].concat().as_bytes())
    };
    let office = |sort: &str| format!("{SCHEMAS}/officeDocument/2006/relationships/{sort}");
    let core = format!("{SCHEMAS}/package/2006/relationships/metadata/core-properties");
    let (main, properties) = ("word/document.xml", "docProps/core.xml");
    add("[Content_Types].xml", include_str!("types.xml"))?;
    let outer = [
        ["main".into(), office("officeDocument"), main.into()],
        ["core".into(), core, properties.into()],
    ];
    add("_rels/.rels", &relationships(outer))?;
    let (title, language) = (partial_escape(&report.title), report.language.code());
    add(
        properties,
        &format!(
            r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{title}</dc:title><dc:language>{language}</dc:language></cp:coreProperties>"#
        ),
    )?;
    add(
        main,
        &format!(
            r#"<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing" xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:pic="{PICTURE}"><w:body>{body}</w:body></w:document>"#
        ),
    )?;
    for (name, xml) in PARTS {
        add(&format!("word/{name}.xml"), &xml.replace("{locale}", report.language.locale()))?;
    }
    let file = |number: usize| format!("media/chart{number}.png");
    let parts = PARTS.map(|(name, _)| [name.into(), office(name), format!("{name}.xml")]);
    let charts =
        (1..=pictures.len()).map(|nth| [format!("chart{nth}"), office("image"), file(nth)]);
    add("word/_rels/document.xml.rels", &relationships(parts.into_iter().chain(charts)))?;
    for (png, number) in pictures.iter().zip(1..) {
        let name = format!("word/{}", file(number));
        archive.start_file(name, options.compression_method(CompressionMethod::Stored))?;
        archive.write_all(png)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Each has an id, a type and a target.
fn relationships(all: impl IntoIterator<Item = [String; 3]>) -> String {
    let one = |[id, sort, target]: [String; 3]| {
        format!(r#"<Relationship Id="{id}" Type="{sort}" Target="{target}"/>"#)
    };
    let all: String = all.into_iter().map(one).collect();
    format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{all}</Relationships>"#)
}
