//! A report as typed blocks, which the studio's page draws, and the HTML page's template too.

use std::io;

use serde::Serialize;

use crate::report::bands::BandMark;
use crate::report::chart::{Scene, table_shade};
use crate::report::document::{
    ClaimText, Content, Hint, ItemList, Narrative, Placing, Report, RunIn, StatCard,
};
use crate::report::offer::SpecOffer;
use crate::report::table::{CellValue, ReportTable, TableCell, TableRoom, TableStyle};
use crate::text::Named;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    pub blocks: Vec<ScreenBlock>,
    /// How many blocks, from the first, a preview has too.
    pub lead: usize,
}

/// That of the reader's screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScreenWidth {
    Wide,
    Narrow,
}

/// A text ends with the sentence of its hint.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ScreenBlock {
    Heading { text: String },

    Text { text: String, hint: Option<Hint> },
    Aside { text: String },
    Warning { text: String },
    Claim(ClaimText),
    Table(Box<ScreenTable>),
    Chart { svg: String, width: f64, export: Downloads },
    List(ItemList),
    Cards { cards: Vec<StatCard> },
    Entries { entries: Vec<RunIn> },
    Code { text: String },
    Story(Narrative),
    Offer { offer: SpecOffer },
}

/// What to give [`Report::export`].
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Downloads {
    place: usize,
    formats: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScreenTable {
    title: String,
    about: String,
    across: String,
    header: Vec<String>,
    labels: usize,
    prose: usize,
    rows: Vec<Vec<ScreenCell>>,
    note: String,
    setup: String,
    style: TableStyle,
    offers: Vec<SpecOffer>,
    export: Downloads,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScreenCell {
    text: String,
    value: Option<f64>,
    bar: Option<f64>,
    band: Option<String>,
    shade: Option<String>,
}

impl Report {
    /// The answer alone. Nothing else is worked out.
    pub fn preview(&self, width: ScreenWidth) -> io::Result<Screen> {
        let blocks = self.screen_blocks(&[Placing::Lead], width)?;
        Ok(Screen { lead: blocks.len(), blocks })
    }

    pub fn screen(&self, width: ScreenWidth) -> io::Result<Screen> {
        let mut screen = self.preview(width)?;
        screen.blocks.extend(self.screen_blocks(&[Placing::Everywhere, Placing::Detail], width)?);
        Ok(screen)
    }

    fn screen_blocks(
        &self,
        wanted: &[Placing],
        width: ScreenWidth,
    ) -> io::Result<Vec<ScreenBlock>> {
        let (mut blocks, mut heading) = (Vec::new(), "");
        for (place, content) in self.shown(wanted) {
            let formats = content.formats().iter().map(|format| format.name()).collect();
            let export = Downloads { place, formats };
            let chart = |scene: &Scene| {
                let (width, export) = (scene.width, export.clone());
                scene.svg().map(|svg| ScreenBlock::Chart { svg, width, export })
            };
            match content {
                // An offer makes the change, so there is nothing to paste.
                Content::Code(_) => {}
                Content::Picture(picture) if width == ScreenWidth::Narrow => {
                    blocks.push(chart(&picture.for_phones())?)
                }
                Content::Picture(picture) => blocks.push(chart(picture.wide())?),
                _ => blocks.extend(self.blocks(content, heading, &export)),
            }
            if let Content::Heading(title) = content {
                heading = &title.words;
            }
        }
        Ok(blocks)
    }

    /// None for a picture, which depends on the screen's width.
    pub(super) fn blocks(
        &self,
        content: &Content,
        heading: &str,
        export: &Downloads,
    ) -> Vec<ScreenBlock> {
        vec![match content {
            Content::Heading(title) => ScreenBlock::Heading { text: title.words.clone() },
            Content::Paragraph(prose, hint) => {
                ScreenBlock::Text { text: self.hinted(prose, hint), hint: hint.clone() }
            }
            Content::Aside(text) => ScreenBlock::Aside { text: text.clone() },
            Content::Warning(text) => ScreenBlock::Warning { text: text.clone() },
            Content::Code(code) => ScreenBlock::Code { text: code.trim_end().to_owned() },
            Content::Claim(claim) => ScreenBlock::Claim(claim.clone()),
            Content::Offer(offer) => ScreenBlock::Offer { offer: offer.clone() },
            Content::ItemList(listing) => ScreenBlock::List(listing.clone()),
            Content::Cards(cards) => ScreenBlock::Cards { cards: cards.clone() },
            Content::Entries(entries) => ScreenBlock::Entries { entries: entries.clone() },
            Content::Narrative(story) => ScreenBlock::Story(story.clone()),
            Content::Tables(set) => {
                let tables = set.fitted(TableRoom::Page).iter();
                return tables.map(|one| table(one, heading, export.clone())).collect();
            }
            Content::Picture(_) => return Vec::new(),
        }]
    }
}

pub(super) fn table(table: &ReportTable, heading: &str, export: Downloads) -> ScreenBlock {
    let cell = |row: usize, column: usize| {
        let TableCell { text, quantity, band, bar, .. } = &table.rows[row][column];
        ScreenCell {
            text: if table.is_repeat(row, column) { String::new() } else { text.words.clone() },
            value: quantity.map(CellValue::value),
            bar: *bar,
            band: band.as_ref().map(BandMark::text),
            shade: band.as_ref().map(|band| table_shade(band.depth)),
        }
    };
    let row = |row| (0..table.header.len()).map(|column| cell(row, column)).collect();
    let [title, about] = table.caption(heading).map(str::to_owned);
    ScreenBlock::Table(Box::new(ScreenTable {
        title,
        about,
        across: table.across.clone(),
        header: table.header.iter().map(|cell| cell.text.words.clone()).collect(),
        labels: table.labels,
        prose: table.prose,
        rows: (0..table.rows.len()).map(row).collect(),
        note: table.notes(),
        setup: table.setup.clone(),
        style: table.style,
        offers: table.offers.clone(),
        export,
    }))
}
