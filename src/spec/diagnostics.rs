//! Shows what is wrong with a spec, each error under its line.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use itertools::Itertools;

use super::sheet::CellAddress;
use crate::formula::FormulaMistake;
use crate::order::Order;
use crate::text::{Code, Diagnostic, Language, Mistake, SourceSpan, Text, text};

/// More errors than this are counted but not shown.
const MOST_SHOWN: usize = 100;

const LONGEST_TEXT: usize = 2000;

/// A spec, an included file, or the text of a flag.
#[derive(Clone, Debug)]
pub struct SourceText {
    pub name: Text,
    pub text: Arc<str>,
    /// Where each cell begins in the text, if that shows a spreadsheet.
    pub cells: Arc<[(usize, CellAddress)]>,
}

impl SourceText {
    pub fn new(name: Text, text: &str) -> Self {
        Self { name, text: text.into(), cells: Arc::default() }
    }

    /// With the words that name it, its file and its sheet.
    fn cell(&self, at: SourceSpan) -> Option<(CellAddress, Text)> {
        let after = self.cells.partition_point(|&(start, _)| start <= at.start);
        let (_, cell) = self.cells[after.checked_sub(1)?];
        Some((cell, text!("{sheet}, cell {cell}", sheet = self.name, cell = cell.to_string())))
    }

    /// From 0.
    fn line(&self, at: SourceSpan) -> usize {
        self.text.bytes().take(at.start).filter(|&byte| byte == b'\n').count()
    }
}

/// Everything that is wrong with a spec. It displays each error with its file, line and remedy.
#[derive(Clone, thiserror::Error)]
#[error("{}", self.render(&Renderer::plain(), self.language))]
pub struct SpecError {
    sources: Vec<SourceText>,
    problems: Vec<Diagnostic>,
    /// That in which it displays.
    pub(crate) language: Language,
}

/// One error, for a page to show at its field or its line.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub(crate) cause: String,
    hints: Vec<String>,
    /// The key is needed, and is yet to be given.
    pub(crate) is_missing: bool,
    pub(crate) key: String,
    pub(crate) file: Option<String>,
    /// From 1.
    line: Option<usize>,
    /// Where it starts and ends on that line, in UTF-16 units, as a browser counts.
    columns: [usize; 2],
}

impl Problem {
    /// The bytes that it marks in `text`, which is that of its file.
    pub(crate) fn within(&self, text: &str) -> Option<Range<usize>> {
        let start: usize = text.split_inclusive('\n').take(self.line? - 1).map(str::len).sum();
        let [from, to] = self.columns.map(|mut units| {
            let before = text[start..].chars().take_while(|letter| {
                units.checked_sub(letter.len_utf16()).inspect(|left| units = *left).is_some()
            });
            start + before.map(char::len_utf8).sum::<usize>()
        });
        Some(from..to)
    }
}

impl SpecError {
    pub(crate) fn located(&self, language: Language) -> Vec<Problem> {
        let said = |text: &Text| shortened(&text.for_a_page().say(language));
        let locate = |Diagnostic { at, mistake, key, .. }: &Diagnostic| {
            let source = self.sources.get(at.source);
            let cell = source.and_then(|file| file.cell(*at)).map(|(_, place)| place);
            let text = source.map_or("", |file| &file.text);
            let (start, end) = marked(text, *at);
            let line = text[..start].rfind('\n').map_or(0, |before| before + 1);
            Problem {
                is_missing: mistake.code == Code::MissingKey,
                columns: [start, end].map(|at| text[line..at].encode_utf16().count()),
                cause: said(&mistake.cause),
                hints: mistake.hints.iter().map(said).collect(),
                key: key.to_string(),
                file: cell.as_ref().or(source.map(|file| &file.name)).map(|it| it.say(language)),
                line: source.filter(|_| cell.is_none()).map(|file| file.line(*at) + 1),
            }
        };
        self.problems.iter().take(MOST_SHOWN).map(locate).collect()
    }

    pub(crate) fn new(sources: &[SourceText], mut problems: Vec<Diagnostic>) -> Self {
        // A mended text is a second source with the same name and lines.
        let place = |at: SourceSpan| {
            let file = sources.get(at.source)?;

            Some((sources.iter().position(|first| first.name == file.name), file.line(at)))
        };
        for problem in &mut problems {
            let written = sources
                .get(problem.at.source)
                .and_then(|it| it.text.get(problem.at.start..problem.at.end));
            if let Some((written, (start, end))) = written.zip(problem.within.take()) {
                let [start, end] =
                    [start, end].map(|at| problem.at.start + as_written(written, at));
                problem.at = SourceSpan::new(problem.at.source, start..end);
            }
        }
        problems.order();
        problems.dedup();
        let shown = problems.len().min(MOST_SHOWN);
        problems[..shown].order_by_key(|problem| place(problem.at));
        Self { sources: sources.to_vec(), problems, language: Language::English }
    }

    /// A mistake in the formula that `flag` was given.
    pub(crate) fn in_flag(flag: &str, text: &str, placed: FormulaMistake) -> Self {
        let FormulaMistake { at, mistake } = placed;
        let problem = mistake
            .within(text!("in {flag}", flag).on_a_page(text!("in the question")))
            .at(SourceSpan::new(0, at));
        Self::new(&[SourceText::new(Text::verbatim(flag), text)], vec![problem])
    }

    pub(crate) fn first_cause(&self) -> Text {
        self.problems.first().map(|problem| problem.mistake.cause.clone()).unwrap_or_default()
    }

    /// The text with terminal colours.
    #[cfg(feature = "native")]
    pub(crate) fn styled(&self, language: Language) -> String {
        self.render(&Renderer::styled(), language)
    }

    fn render(&self, renderer: &Renderer, language: Language) -> String {
        let shown = self.problems.iter().take(MOST_SHOWN);
        let more = self.problems.len() - shown.len();
        let rest = (more > 0).then(|| text!("... and {more} more errors", more).say(language));
        shown.map(|each| self.render_one(each, renderer, language)).chain(rest).join("\n\n")
    }

    fn render_one(&self, problem: &Diagnostic, renderer: &Renderer, language: Language) -> String {
        let Diagnostic { at, mistake, .. } = problem;
        let (error, help) = (text!("error").say(language), text!("help").say(language));
        let cause = shortened(&mistake.cause.say(language));
        let title = Group::with_title(Level::ERROR.with_name(error).primary_title(cause));
        let hints: Vec<_> = mistake.hints.iter().map(|hint| hint.say(language)).collect();
        let remedy = (!hints.is_empty()).then(|| shortened(&hints.join("\n")));
        let Some(source @ SourceText { name, text, .. }) = self.sources.get(at.source) else {
            let help = remedy.map(|remedy| format!("\n  = {help}: {remedy}")).unwrap_or_default();
            return renderer.render(&[title]) + &help;
        };
        let (start, end) = marked(text, *at);
        let mark = |from: usize| AnnotationKind::Primary.span(start - from..end - from);
        let shown = match source.cell(*at) {
            Some((cell, place)) => {
                let from = text[..start].rfind('\n').map_or(0, |before| before + 1);
                let row = Snippet::source(&text[from..line_end(text, start)])
                    .line_start(cell.row as usize + 1);
                title.element(Origin::path(place.say(language))).element(row.annotation(mark(from)))
            }
            None => {
                title.element(Snippet::source(&**text).path(name.say(language)).annotation(mark(0)))
            }
        };
        renderer.render(&[
            shown.elements(remedy.map(|remedy| Level::HELP.with_name(help).message(remedy)))
        ])
    }
}

/// Only its first line is marked, so that a long table doesn't bury the message.
fn marked(text: &str, at: SourceSpan) -> (usize, usize) {
    let start = text.floor_char_boundary(at.start);
    (start, text.floor_char_boundary(at.end).clamp(start, line_end(text, start)))
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// Where a byte of a value's text is, in the value as it is `written`: with quotes and escapes.
fn as_written(written: &str, byte: usize) -> usize {
    let openings = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"];
    let opening = openings.into_iter().find(|marks| written.starts_with(marks)).unwrap_or("");
    let (mut at, mut left) = (opening.len(), byte);
    while left > 0 && at < written.len() {
        let escaped = written[at..].strip_prefix('\\').filter(|_| opening.starts_with('"'));
        let digits = |count: usize| {
            let code = u32::from_str_radix(written.get(at + 2..at + 2 + count)?, 16).ok()?;
            Some((2 + count, char::from_u32(code)?.len_utf8()))
        };
        let (length, bytes) = match escaped.and_then(|rest| rest.chars().next()) {
            Some('x') => digits(2).unwrap_or((2, 1)),
            Some('u') => digits(4).unwrap_or((2, 1)),
            Some('U') => digits(8).unwrap_or((2, 1)),
            Some(' ' | '\t' | '\n') => {
                (written.len() - at - written[at + 1..].trim_start().len(), 0)
            }
            Some(_) => (2, 1),
            None => {
                let length = written[at..].chars().next().map_or(1, char::len_utf8);
                (length, length)
            }
        };
        (at, left) = (written.ceil_char_boundary(at + length), left.saturating_sub(bytes));
    }
    at
}

/// A message can quote a user's text of any length.
fn shortened(text: &str) -> String {
    if text.len() <= LONGEST_TEXT {
        return text.to_owned();
    }
    let head = text.floor_char_boundary(LONGEST_TEXT / 4);
    let tail = text.floor_char_boundary(text.len() - LONGEST_TEXT / 4);
    format!("{} ... {}", &text[..head], &text[tail..])
}

impl From<Mistake> for SpecError {
    fn from(mistake: Mistake) -> Self {
        Self::new(&[], vec![mistake.at(SourceSpan::NOWHERE)])
    }
}

impl fmt::Debug for SpecError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}
