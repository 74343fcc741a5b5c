//! What is wrong with a spec, where, and what to do about it.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::document::Span;
use super::forms::nearest;

/// More errors than this are counted but not shown.
const MOST_SHOWN: usize = 100;
/// More valid names than this are not listed.
const MOST_LISTED: usize = 30;
const LONGEST_TEXT: usize = 1000;

/// A cause and its remedy, not yet tied to a place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mistake {
    pub cause: String,
    pub remedy: Option<String>,
}

impl Mistake {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: None }
    }

    pub fn help(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Adds a line to the remedy.
    pub fn also(self, more: &str) -> Self {
        let remedy = self.remedy.as_ref().map_or(more.to_owned(), |own| format!("{own}\n{more}"));
        self.help(remedy)
    }

    /// `name` is not among `valid`. `what` says what it should have been, such as "preset".
    pub fn unknown(what: &str, name: &str, valid: &[impl AsRef<str>]) -> Self {
        let mistake = Self::new(format!("unknown {what} `{name}`"));
        let list = || valid.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
        match nearest(name, valid) {
            None => mistake.help(format!("no {what} is valid here, so remove it")),
            Some((near, true)) => mistake.help(format!("did you mean `{near}`?")),
            Some((near, false)) if valid.len() > MOST_LISTED => {
                mistake.help(format!("the nearest valid name is `{near}`"))
            }
            Some(_) => mistake.help(format!("use one of: {}", list())),
        }
    }

    /// A top-level key was typed below the header of `table`.
    pub fn misplaced(key: &str, table: &str) -> Self {
        Self::new(format!("`{key}` is a top-level key, but here it is inside `{table}`"))
            .help("move this line above the first [header]: a key belongs to the header above it")
    }

    /// It is about an unknown or misplaced key, and so doesn't follow from any other error.
    pub fn is_about_a_key(&self) -> bool {
        self.cause.starts_with("unknown key") || self.cause.contains("is a top-level key")
    }

    pub fn at(self, at: Span) -> Diagnostic {
        Diagnostic { at, mistake: self }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)?;
        self.remedy.iter().try_for_each(|remedy| write!(out, "\n  = help: {remedy}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Diagnostic {
    pub at: Span,
    pub mistake: Mistake,
}

/// A spec, an included file, or the text of a flag.
#[derive(Clone, Debug)]
pub struct SourceText {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

/// Everything that is wrong with a spec. It displays each error with its file, line and remedy.
#[derive(Clone)]
pub struct SpecError {
    sources: Vec<SourceText>,
    problems: Vec<Diagnostic>,
}

impl SpecError {
    pub(crate) fn new(sources: &[SourceText], mut problems: Vec<Diagnostic>) -> Self {
        // A mended text is a second source with the same name and lines.
        let place = |at: Span| {
            let own = sources.get(at.source)?;
            let line = own.text.bytes().take(at.start).filter(|&byte| byte == b'\n').count();
            Some((sources.iter().position(|first| first.name == own.name), line))
        };
        problems.sort();
        problems.dedup();
        let shown = problems.len().min(MOST_SHOWN);
        problems[..shown].sort_by_cached_key(|problem| place(problem.at));
        Self { sources: sources.to_vec(), problems }
    }

    pub(crate) fn first_cause(&self) -> &str {
        self.problems.first().map_or("", |problem| &problem.mistake.cause)
    }

    /// The text with terminal colours.
    pub(crate) fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let shown = self.problems.iter().take(MOST_SHOWN);
        let mut parts: Vec<_> = shown.map(|each| self.render_one(each, renderer)).collect();
        if self.problems.len() > MOST_SHOWN {
            parts.push(format!("... and {} more errors", self.problems.len() - MOST_SHOWN));
        }
        parts.join("\n\n")
    }

    fn render_one(&self, Diagnostic { at, mistake }: &Diagnostic, renderer: &Renderer) -> String {
        let title = Group::with_title(Level::ERROR.primary_title(shortened(&mistake.cause)));
        let remedy = mistake.remedy.as_deref().map(shortened);
        let Some(SourceText { name, text }) = self.sources.get(at.source) else {
            let help = remedy.map(|own| format!("\n  = help: {own}")).unwrap_or_default();
            return renderer.render(&[title]) + &help;
        };
        // Only the first line is marked, so that a long table doesn't bury the message.
        let start = text.floor_char_boundary(at.start);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(at.end).clamp(start, line_end);
        let mark = AnnotationKind::Primary.span(start..end);
        let snippet = Snippet::source(&**text).path(&**name).annotation(mark);
        renderer
            .render(&[title.element(snippet).elements(remedy.map(|own| Level::HELP.message(own)))])
    }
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
        Self::new(&[], vec![mistake.at(Span::NOWHERE)])
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for SpecError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for SpecError {}
