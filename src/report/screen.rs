//! The studio's way in, until it takes a [`Report`] itself.

use std::io;

use std::sync::Arc;

use serde_json::Value;

use super::{Format, Report, Width};

pub struct Export(Arc<Report>, usize);

impl Export {
    pub fn file(&self, format: Format) -> io::Result<Option<(String, Vec<u8>)>> {
        let file = self.0.export(self.1, format);
        file.map(|file| Ok((file.name.clone(), file.bytes()?))).transpose()
    }
}

pub struct Screen {
    pub blocks: Vec<Value>,
    pub lead: usize,
    pub exports: Vec<Export>,
    width: Width,
}

impl Screen {
    pub fn new(is_narrow: bool) -> Self {
        let width = if is_narrow { Width::Narrow } else { Width::Wide };
        Self { blocks: Vec::new(), lead: 0, exports: Vec::new(), width }
    }

    pub fn of(self, report: Report, is_whole: bool) -> io::Result<Self> {
        let screen = if is_whole { report.screen(self.width) } else { report.preview(self.width) }?;
        let report = Arc::new(report);
        let blocks = screen.blocks.iter().map(serde_json::to_value).collect::<Result<_, _>>()?;
        let exports = (0..report.passages.len()).map(|at| Export(report.clone(), at)).collect();
        Ok(Self { blocks, lead: screen.lead, exports, ..self })
    }
}
