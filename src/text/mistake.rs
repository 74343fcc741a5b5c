//! Errors and warnings as data: of what sort, where, why, and what to do about it.

use std::ops::Range;

use super::{Language, Text, mistake, near_miss, text};

/// A list of valid names stops when it is this many bytes long.
const LONGEST_LIST: usize = 1500;

/// The sort of a mistake. The program goes by this, and never by a message's wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Code {
    /// A file can't be read or written, or holds something else.
    File,
    /// Text is not TOML, a path or a formula.
    Syntax,
    UnknownKey,
    /// A top-level key stands inside a table.
    MisplacedKey,
    MissingKey,
    UnknownName,
    /// A value is not one that its key or flag takes.
    BadValue,
    /// Something is given twice.
    Repeated,
    /// It asks for more than a stated limit.
    Limit,
    /// It is valid, but does nothing.
    Idle,
    /// It is valid, but may not be what was meant.
    Doubtful,
    /// The answer asked for can't be had.
    NoAnswer,
    Cancelled,
    /// oddsmith itself is wrong.
    Fault,
}

impl Code {
    pub fn because(self, cause: impl Into<Text>) -> Mistake {
        Mistake { code: self, cause: cause.into(), hints: Vec::new() }
    }
}

/// A cause and its remedies, not yet tied to a place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mistake {
    pub cause: Text,
    pub hints: Vec<Text>,
    pub code: Code,
}

/// Makes a [`Mistake`] of its code, its cause, any hints, and the named arguments of them all.
macro_rules! made {
    ($code:ident, $($english:literal),+ $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::Mistake::worded(
            $crate::text::Code::$code,
            &[$($english),+],
            $crate::text::arguments!($($name $(= $value)?),*),
        )
    };
}
pub(crate) use made;

impl Mistake {
    /// What [`mistake!`] calls.
    pub fn worded(code: Code, keys: &[&'static str], arguments: Vec<(&'static str, Text)>) -> Self {
        let hints = keys[1..].iter().map(|key| Text::Filled(key, arguments.clone())).collect();
        Self { cause: Text::Filled(keys[0], arguments), hints, code }
    }

    /// Makes this the only hint.
    pub fn help(self, hint: impl Into<Text>) -> Self {
        Self { hints: vec![hint.into()], ..self }
    }

    /// What a page says in the place of its first hint.
    pub fn on_a_page(mut self, hint: Text) -> Self {
        self.hints[0] = self.hints[0].clone().on_a_page(hint);
        self
    }

    pub fn also(mut self, hint: impl Into<Text>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Says first what it is in, such as a file or a flag.
    pub fn within(self, place: Text) -> Self {
        Self { cause: text!("{place}: {cause}", place, cause = self.cause), ..self }
    }

    /// Says last which table it is in.
    pub fn in_table(self, path: impl std::fmt::Display) -> Self {
        Self { cause: self.cause + text!(" in `{path}`", path = path.to_string()), ..self }
    }

    /// `name` is not among `valid`. `what` is such as "unknown preset".
    pub fn unknown(what: Text, name: &str, valid: &[impl AsRef<str>]) -> Self {
        Self::not_among(what, name, &valid.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }

    fn not_among(what: Text, name: &str, valid: &[&str]) -> Self {
        let cause = text!("{what} `{name}`", what, name);
        Code::UnknownName.because(cause).help(match near_miss(name, valid) {
            Some(near) => text!("did you mean `{near}`?", near),
            None if valid.is_empty() => text!("nothing of the sort is valid here, so remove it"),
            None => text!("use one of: {list}", list = listed(valid)),
        })
    }

    /// A top-level key was typed below the header of `table`.
    pub fn misplaced(key: &str, table: &str) -> Self {
        mistake!(
            MisplacedKey,
            "`{key}` is a top-level key, but here it is inside `{table}`",
            "move this line above the first [header]: a key belongs to the header above it",
            key,
            table
        )
    }

    pub fn at(self, at: SourceSpan) -> Diagnostic {
        Diagnostic { at, mistake: self.into(), within: None, key: Box::default() }
    }

    /// A warning about the run as a whole.
    pub fn warning(self) -> Warning {
        Warning(self.at(SourceSpan::NOWHERE))
    }
}

fn listed(names: &[&str]) -> Text {
    let mut list = names[0].to_owned();
    for (shown, name) in names.iter().enumerate().skip(1) {
        if list.len() > LONGEST_LIST {
            return text!("{list}, and {more} more", list, more = names.len() - shown);
        }
        list.extend([", ", name]);
    }
    Text::verbatim(list)
}

/// A stretch of one of a spec's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SourceSpan {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl SourceSpan {
    /// Where built-in presets come from.
    pub const NOWHERE: Self = Self { source: usize::MAX, start: 0, end: 0 };
    /// Where a value comes from that is checked like a user's, but has no text to show.
    pub const COMPUTED: Self = Self { source: usize::MAX - 1, start: 0, end: 0 };

    pub fn new(source: usize, range: Range<usize>) -> Self {
        Self { source, start: range.start, end: range.end }
    }

    pub fn is_somewhere(self) -> bool {
        self.source != Self::NOWHERE.source
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Diagnostic {
    pub at: SourceSpan,
    /// The bytes that it is about, in the text that is written there.
    pub within: Option<(usize, usize)>,
    pub mistake: Box<Mistake>,
    /// The path of the key that it is about; empty if it is about none.
    pub key: Box<str>,
}

impl Diagnostic {
    pub fn about(self, key: impl Into<Box<str>>) -> Self {
        Self { key: key.into(), ..self }
    }
}

/// A diagnostic that stops nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning(pub Diagnostic);

impl Warning {
    /// On one line.
    pub fn say(&self, language: Language) -> String {
        let Mistake { cause, hints, .. } = &*self.0.mistake;
        let parts: Vec<_> =
            [cause].into_iter().chain(hints).map(|part| part.say(language)).collect();
        parts.join("; ")
    }
}
