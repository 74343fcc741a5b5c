//! A report as a Word document in which everything has a named style, for a layout to take over.

mod package;
mod table;

use std::io;

use quick_xml::escape::partial_escape;

use crate::report::document::{ClaimText, Content, Picture, Report, RunIn, StatCard};
use crate::report::escape::plain;
use crate::report::paper::{self, MARGINS};
use crate::report::table::TableRoom;

/// Word's units in a point: for pages and tables, and for pictures.
const TWIPS: f64 = 20.0;
const EMUS: f64 = 12_700.0;

/// The share of the text's width that a chart takes, so that two fit on a page.
const CHART_WIDTH: f64 = 0.85;

pub fn document(report: &Report) -> io::Result<Vec<u8>> {
    let mut body = DocxBody { report, xml: String::new(), pictures: Vec::new() };
    body.text("Title", &report.title);
    report.description.iter().for_each(|text| body.text("BodyText", text));
    body.text("Note", &report.setup);
    for (heading, contents) in report.sections() {
        let before = body.xml.len();
        body.text("Heading1", heading);
        let headed = body.xml.len();
        contents.iter().try_for_each(|content| body.add(content, heading))?;
        if body.xml.len() == headed {
            body.xml.truncate(before);
        }
    }
    let [[width, height], [side, top]] =
        [paper::size(report.paper), MARGINS].map(|it| it.map(twips));
    body.xml += &format!(
        r#"<w:sectPr><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{top}" w:right="{side}" w:bottom="{top}" w:left="{side}" w:header="0" w:footer="0" w:gutter="0"/></w:sectPr>"#
    );
    package::zipped(report, &body.xml, &body.pictures)
}

fn twips(points: f64) -> u32 {
    (points * TWIPS).round() as u32
}

/// Some text, in a character style if it is given one. A user's text can only be text here.
fn run(style: &str, text: &str) -> String {
    let style = match style {
        "" => String::new(),
        style => format!(r#"<w:rPr><w:rStyle w:val="{style}"/></w:rPr>"#),
    };
    format!(r#"<w:r>{style}<w:t xml:space="preserve">{}</w:t></w:r>"#, partial_escape(plain(text)))
}

/// `more` are its other properties.
fn paragraph(style: &str, more: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{more}</w:pPr>{runs}</w:p>"#)
}

struct DocxBody<'a> {
    report: &'a Report,
    xml: String,
    /// As PNG files.
    pictures: Vec<&'a [u8]>,
}

impl<'a> DocxBody<'a> {
    fn text(&mut self, style: &str, text: &str) {
        if !text.is_empty() {
            self.xml += &paragraph(style, "", &run("", text));
        }
    }

    fn run_in(&mut self, style: &str, more: &str, name: &str, text: &str) {
        let name = if name.is_empty() { String::new() } else { run("Strong", &format!("{name} ")) };
        self.xml += &paragraph(style, more, &(name + &run("", text)));
    }

    fn add(&mut self, content: &'a Content, heading: &str) -> io::Result<()> {
        match content {
            Content::Paragraph(prose, hint) => {
                self.text("BodyText", &self.report.hinted(prose, hint))
            }
            Content::Aside(text) => self.text("Note", text),
            Content::Warning(text) => self.text("ListBullet", text),
            Content::Claim(claim) => self.claim(claim),
            Content::ItemList(list) => {
                self.text("Lead-in", &list.title);
                for group in &list.groups {
                    let items: Vec<_> = group.items.iter().map(|item| &*item.words).collect();
                    let items = items.join(&format!("{} ", list.joint));
                    self.run_in("ListBullet", "", &group.name.words, &items);
                }
            }
            Content::Code(code) => code.lines().for_each(|line| self.text("Code", line)),
            Content::Narrative(trial) => trial
                .opening
                .iter()
                .chain(&trial.lines)
                .for_each(|line| self.text("Code", &line.words)),
            Content::Tables(set) => {
                set.fitted(TableRoom::Page).iter().for_each(|table| self.table(table, heading))
            }
            Content::Picture(picture) => self.picture(picture)?,
            Content::Cards(cards) => cards.iter().for_each(|card| self.card(card)),
            Content::Entries(entries) => {
                entries.iter().for_each(|RunIn { name, text }| self.run_in("Rule", "", name, text))
            }
            Content::Heading(_) | Content::Offer(_) => {}
        }
        Ok(())
    }

    fn claim(&mut self, claim: &ClaimText) {
        self.text("Claim", &claim.says);
        let expect =
            if self.report.is_appendix { String::new() } else { format!(" ({})", claim.expect) };
        self.text("Lead-in", (claim.meaning.clone() + &expect).trim());
        for finding in &claim.findings {
            let dot = if finding.scope.is_empty() { "" } else { " · " };
            let name = format!("{}{dot}{}.", finding.label, finding.scope);
            self.run_in("ListBullet", "", &name, &finding.details.join(" "));
        }
    }

    /// All of it stays on one page.
    fn card(&mut self, card: &StatCard) {
        self.text("Heading2", &card.name);
        card.about.iter().for_each(|text| self.text("StatBlockAbout", text));
        if !card.stats.is_empty() {
            self.grid(&card.stat_table(), true, !card.entries.is_empty());
        }
        for (RunIn { name, text }, number) in card.entries.iter().zip(1..) {
            let more = if number < card.entries.len() { "<w:keepNext/>" } else { "" };
            self.run_in("StatBlockEntry", more, name, text);
        }
    }

    fn picture(&mut self, picture: &'a Picture) -> io::Result<()> {
        self.pictures.push(picture.png()?);
        let (scene, [wide, high]) = (picture.wide(), paper::room(self.report.paper));
        let scale = (wide * CHART_WIDTH / scene.width).min(high * 0.9 / scene.height);
        let [width, height] = [scene.width, scene.height].map(|side| (side * scale * EMUS) as u64);
        let (number, title) = (self.pictures.len(), plain(&scene.title));
        let title = quick_xml::escape::escape(&title);
        let drawing = format!(
            r#"<w:r><w:drawing><wp:inline><wp:extent cx="{width}" cy="{height}"/><wp:docPr id="{number}" name="chart{number}" descr="{title}"/><a:graphic><a:graphicData uri="{}"><pic:pic><pic:nvPicPr><pic:cNvPr id="{number}" name="chart{number}.png"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="chart{number}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{width}" cy="{height}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#,
            package::PICTURE
        );
        self.xml += &paragraph("Figure", "", &drawing);
        Ok(())
    }
}
