//! An answer for the studio's page: a list of blocks, and what each can be downloaded as.
//!
//! The tables and charts are those of a report's folder, made by the same code.

mod export;
mod pinned;
mod run;
mod studies;

use std::io;

pub use export::Export;
use serde_json::{Value, json};

use super::chart::{NARROW, Scene, WIDE};
use super::escape::plain;
use super::sheet::TextTable;
use super::stat_blocks::StatTable;
use crate::spec::{Experiment, Override, VARIANT, write};
use crate::text::{Language, Warning};

#[derive(Default)]
pub struct Screen {
    pub blocks: Vec<Value>,
    /// How many blocks, from the first, a preview has too.
    pub lead: usize,
    /// A block's `export` is a place in this list.
    pub exports: Vec<Export>,
    is_narrow: bool,
}

impl Screen {
    pub fn new(is_narrow: bool) -> Self {
        Self { is_narrow, ..Self::default() }
    }

    fn words(&mut self, sort: &str, text: &str) {
        if !text.trim().is_empty() {
            self.blocks
                .push(json!({ "type": sort, "text": plain(&text.replace('\n', " ")).trim() }));
        }
    }

    fn warnings(&mut self, warnings: &[Warning], language: Language) {
        warnings.iter().for_each(|own| self.words("warning", &own.say(language)));
    }

    fn export(&mut self, export: Export) -> Value {
        let described = json!({ "place": self.exports.len(), "formats": export.formats() });
        self.exports.push(export);
        described
    }

    fn chart(&mut self, name: &str, scene: &dyn Fn(f64) -> Scene) -> io::Result<()> {
        let wide = scene(WIDE);
        let narrow = self.is_narrow.then(|| scene(NARROW)).filter(|own| !own.lacks_numbers);
        let shown = narrow.as_ref().unwrap_or(&wide);
        let (svg, width) = (shown.svg()?, shown.width);
        let export = self.export(Export::Chart(name.to_owned(), wide));
        self.blocks.push(json!({ "type": "chart", "svg": svg, "width": width, "export": export }));
        Ok(())
    }

    /// `offers` has one for each row, or none.
    fn table(&mut self, sheet: &TextTable, export: Export, offers: Vec<Value>) {
        let cell = |row: usize, column: usize| {
            let band = sheet.band(row, column);
            json!({
                "text": sheet.rows[row][column],
                "band": band.map(|own| own.text()),
                "shade": band.map(|own| super::chart::table_shade(own.depth)),
            })
        };
        let columns = || 0..sheet.header.len();
        let row = |row| columns().map(|column| cell(row, column)).collect::<Value>();
        let block = json!({
            "type": "table",
            "title": sheet.title,
            "about": sheet.about,
            "across": sheet.across,
            "header": sheet.header,
            "labels": sheet.labels,
            "prose": sheet.prose,
            "rows": (0..sheet.rows.len()).map(row).collect::<Value>(),
            "note": sheet.note,
            "offers": offers,
            "export": self.export(export),
        });
        self.blocks.push(block);
    }

    fn stat_table(&mut self, table: StatTable, offers: Vec<Value>) {
        self.table(&table.sheet.clone(), Export::Sheet(table), offers);
    }

    /// One that holds only text. `name` is that of its files, unless it has one.
    fn sheet(&mut self, name: &str, mut sheet: TextTable, offers: Vec<Value>) {
        if sheet.name.is_empty() {
            name.clone_into(&mut sheet.name);
        }
        let numbers = vec![vec![None; sheet.header.len()]; sheet.rows.len() + 1];
        self.stat_table(StatTable { sheet, numbers }, offers);
    }
}

/// Changes that one click makes to the spec, in the variant of its only cell.
fn offer(experiment: &Experiment, changes: &[Override]) -> Value {
    let change = |Override { path, node }: Override| {
        let names: Vec<&str> = path.segments().iter().map(|own| &*own.name).collect();
        json!({ "op": "apply", "path": names, "value": write::json(&node) })
    };
    let variants = experiment.axes.iter().find(|axis| axis.path == VARIANT);
    json!({
        "variant": variants.map(|axis| &axis.values[0].label),
        "edits": changes.iter().cloned().flat_map(Override::leaves).map(change).collect::<Value>(),
    })
}
