//! One renderer for each format. None of them knows a study. Those of charts are in `chart`.

pub mod bbcode;
mod columns;
pub mod csv;
pub mod docx;
pub mod html;
pub mod markdown;
pub mod screen;
#[cfg(feature = "native")]
mod terminal;
pub mod xlsx;
