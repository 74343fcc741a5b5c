//! What a study has to say, in no format as yet.

use std::io::{self, Write};
use std::sync::{LazyLock, OnceLock};

use serde::{Serialize, Serializer};

use super::chart::{Drawing, Scene, WIDE};
use super::formats::Format;
use super::offer::SpecOffer;
use super::table::{ReportTable, TableCell, TableSet};
use super::words::sentences;
use crate::spec::layout::Paper;
use crate::text::{Language, Text, text};

/// One study's document. Its tables and charts are made when a renderer first asks for them.
#[derive(Default)]
pub struct Report {
    pub title: String,
    /// The user's paragraphs.
    pub(super) description: Vec<String>,
    /// What the numbers rest on, as a sentence.
    pub(super) setup: String,
    pub(super) language: Language,
    /// The stem of its pages' files.
    pub(super) stem: &'static str,
    /// Its pages are for a book's readers, who have no use for warnings or formulas.
    pub(super) is_appendix: bool,
    pub(super) paper: Paper,
    /// In the order of a page.
    pub(super) passages: Vec<Passage>,
    pub(super) attachments: Vec<Attachment>,
}

pub struct Passage {
    pub placing: Placing,
    pub content: Content,
}

/// Where a passage is shown. A terminal and a screen put the earlier of these first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placing {
    /// The answer itself: everywhere, and in a preview too.
    Lead,
    Everywhere,
    /// More than a terminal has room for.
    Detail,
    /// Only there, since pages say the same in another way or leave it to a data file.
    Terminal,
    /// What only a page that is read on its own needs.
    Pages,
}

/// A renderer leaves out what its format can't hold, as a terminal does a picture.
#[derive(derive_more::From)]
pub enum Content {
    /// It stands over all that follows, up to the next.
    Heading(Prose),
    Paragraph(Prose, Option<Hint>),
    /// A paragraph in small print.
    Aside(String),
    Warning(String),
    Claim(ClaimText),
    #[from]
    Tables(TableSet),
    #[from]
    Picture(Picture),
    ItemList(ItemList),
    Cards(Vec<StatCard>),
    Entries(Vec<RunIn>),
    /// TOML to paste.
    Code(String),
    Narrative(Narrative),
    Offer(SpecOffer),
}

/// Some words, and what a terminal has in their place, where keys are named as they are typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(transparent)]
pub struct Prose {
    pub words: String,
    #[serde(skip)]
    pub typed: Option<String>,
}

/// What to try next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "field", rename_all = "camelCase")]
pub enum Hint {
    Precision,
    Goal { goal: String },
}

/// One claim, with a finding for each value of its `by` axis.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClaimText {
    pub says: String,
    pub expect: String,
    /// `expect` as a sentence. Empty where `says` is that already.
    pub meaning: String,
    pub findings: Vec<VerdictText>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerdictText {
    /// As in claims.csv.
    pub verdict: &'static str,
    pub label: String,
    /// The value of the `by` axis, if the claim has one.
    pub scope: String,
    #[serde(serialize_with = "as_paragraph")]
    #[cfg_attr(test, ts(type = "string"))]
    pub details: Vec<String>,
}

/// Short items that run on, a line for each group.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ItemList {
    pub title: String,
    pub groups: Vec<ItemGroup>,
    /// The mark after each item of a group but the last.
    #[serde(skip)]
    pub joint: &'static str,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ItemGroup {
    pub name: Prose,
    pub items: Vec<Prose>,
}

/// One character's stat block.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StatCard {
    pub name: String,
    /// The author's paragraphs.
    pub about: Vec<String>,
    pub stats: Vec<RunIn>,
    pub entries: Vec<RunIn>,
}

/// A text that follows its name on the same line. The name may be empty.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunIn {
    pub name: String,
    pub text: String,
}

impl StatCard {
    /// Its stats, in one row.
    pub fn stat_table(&self) -> ReportTable {
        let cells =
            |stat: &RunIn| (TableCell::text(stat.name.clone()), TableCell::text(stat.text.clone()));
        let (header, row) = self.stats.iter().map(cells).unzip();
        ReportTable { header, rows: vec![row], ..ReportTable::default() }
    }
}

/// One trial. A line's leading spaces say how deep it lies.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Narrative {
    #[cfg_attr(test, ts(type = "number"))]
    pub trial: u64,
    pub opening: Vec<Prose>,
    pub lines: Vec<Prose>,
}

type MakeDrawing = Box<dyn FnOnce() -> Box<dyn Drawing> + Send>;

pub struct Picture {
    /// The stem of its files.
    pub name: String,
    drawing: LazyLock<Box<dyn Drawing>, MakeDrawing>,
    wide: OnceLock<Scene>,
    png: OnceLock<Result<Vec<u8>, String>>,
}

pub type Writing<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a>;

/// A file for programs, which no page shows.
pub struct Attachment {
    pub name: &'static str,
    /// It is written only with this format, if it has one.
    pub format: Option<Format>,
    pub write: Writing<'static>,
}

impl Report {
    pub(super) fn add(&mut self, placing: Placing, content: impl Into<Content>) {
        self.passages.push(Passage { placing, content: content.into() });
    }

    pub(super) fn add_all(
        &mut self,
        placing: Placing,
        all: impl IntoIterator<Item: Into<Content>>,
    ) {
        all.into_iter().for_each(|content| self.add(placing, content));
    }

    /// A heading of the pages. They leave it out if nothing stands under it.
    pub(super) fn section(&mut self, title: Text) {
        self.add(Placing::Pages, Content::Heading(title.say(self.language).into()));
    }

    pub(super) fn attach(&mut self, name: &'static str, bytes: Vec<u8>) {
        let write = Box::new(move |out: &mut dyn Write| out.write_all(&bytes));
        self.attachments.push(Attachment { name, format: None, write });
    }

    /// A paragraph as a page or a screen has it.
    pub(super) fn hinted(&self, prose: &Prose, hint: &Option<Hint>) -> String {
        let hint = hint.iter().map(|hint| hint.naming_a_field().say(self.language));
        sentences([prose.words.clone()].into_iter().chain(hint))
    }

    /// What each of `wanted` has, in turn, with its place among the passages.
    pub(super) fn shown(&self, wanted: &[Placing]) -> impl Iterator<Item = (usize, &Content)> {
        wanted.iter().flat_map(|&placing| {
            let passages = self.passages.iter().enumerate();
            let some = passages.filter(move |(_, passage)| passage.placing == placing);
            some.map(|(place, passage)| (place, &passage.content))
        })
    }

    /// What a page has, under each of its headings. The first heading is empty.
    pub(super) fn sections(&self) -> Vec<(&str, Vec<&Content>)> {
        let mut sections = vec![("", Vec::new())];
        for Passage { placing, content } in &self.passages {
            match (content, sections.last_mut()) {
                _ if *placing == Placing::Terminal => {}
                (Content::Warning(_), _) if self.is_appendix => {}
                (Content::Heading(title), _) => sections.push((&title.words, Vec::new())),
                (_, section) => section.expect("there is a first").1.push(content),
            }
        }
        sections
    }
}

impl Prose {
    #[cfg(feature = "native")]
    pub fn for_terminal(&self) -> &str {
        self.typed.as_deref().unwrap_or(&self.words)
    }
}

impl Hint {
    #[cfg(feature = "native")]
    pub fn naming_a_flag(&self) -> Text {
        match self {
            Self::Precision => text!("A finer --precision may settle it."),
            Self::Goal { goal } => text!("--goal \"{goal}\" asks for just that.", goal),
        }
    }

    fn naming_a_field(&self) -> Text {
        match self {
            Self::Precision => text!("A finer precision may settle it."),
            Self::Goal { goal } => text!("The goal “{goal}” asks for just that.", goal),
        }
    }
}

impl Picture {
    pub fn new<D: Drawing + 'static>(
        name: &str,
        make: impl FnOnce() -> D + Send + 'static,
    ) -> Self {
        let drawing: MakeDrawing = Box::new(|| Box::new(make()));
        let (wide, png) = Default::default();
        Self { name: name.to_owned(), drawing: LazyLock::new(drawing), wide, png }
    }

    pub fn wide(&self) -> &Scene {
        self.wide.get_or_init(|| self.drawing.scene(WIDE))
    }

    /// It is painted once, for its own file and for a document.
    pub fn png(&self) -> io::Result<&[u8]> {
        let painted = self.png.get_or_init(|| self.wide().png().map_err(|error| error.to_string()));
        painted.as_deref().map_err(|error| io::Error::other(error.clone()))
    }

    pub fn for_phones(&self) -> Scene {
        self.drawing.for_phones()
    }
}

impl From<String> for Prose {
    fn from(words: String) -> Self {
        Self { words, typed: None }
    }
}

impl From<Prose> for Content {
    fn from(prose: Prose) -> Self {
        Self::Paragraph(prose, None)
    }
}

impl From<String> for Content {
    fn from(words: String) -> Self {
        Self::Paragraph(words.into(), None)
    }
}

fn as_paragraph<S: Serializer>(sentences: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&sentences.join(" "))
}
