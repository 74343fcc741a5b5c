//! Words in English and Russian at once, so that the language can be chosen when they are shown.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io;
use std::ops::{Add, AddAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    pub fn pick<'t>(self, english: &'t str, russian: &'t str) -> &'t str {
        if self == Self::Russian { russian } else { english }
    }
}

/// Words that never vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub english: &'static str,
    pub russian: &'static str,
}

impl Label {
    pub const fn new(english: &'static str, russian: &'static str) -> Self {
        Self { english, russian }
    }

    /// From a table of (name in a spec, English, Russian).
    pub fn find(table: &[(&str, &'static str, &'static str)], name: &str) -> Option<Self> {
        let (_, english, russian) = table.iter().find(|(own, ..)| *own == name)?;
        Some(Self::new(english, russian))
    }

    pub fn text(self, language: Language) -> &'static str {
        language.pick(self.english, self.russian)
    }
}

/// What is counted: its English for 1 and 2, and its Russian for 1, 2 and 5.
#[derive(Clone, Copy, Debug)]
pub struct Noun(pub [&'static str; 2], pub [&'static str; 3]);

impl Noun {
    /// The form that follows `count`.
    pub fn after(self, count: u64) -> Label {
        let russian = match (count % 10, count / 10 % 10) {
            (_, 1) => 2,
            (1, _) => 0,
            (2..=4, _) => 1,
            _ => 2,
        };
        Label::new(self.0[usize::from(count != 1)], self.1[russian])
    }
}

/// A message in both languages, which [`both!`] makes. It has no `Display`, so its English can't
/// slip into a Russian sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wording {
    english: Cow<'static, str>,
    russian: Cow<'static, str>,
}

/// Formats an English text and a Russian one, as `format!` would. An argument that is a
/// [`Wording`] or a [`Label`] goes into each in its language; if the texts name it, list it after
/// a semicolon.
macro_rules! both {
    ($english:literal, $russian:literal $(, $argument:expr)* $(,)? $(; $($name:ident),+)?) => {
        $crate::wording::Wording::of(
            $crate::wording::both!(@ English, $english $(, $argument)*; $($($name)+)?),
            $crate::wording::both!(@ Russian, $russian $(, $argument)*; $($($name)+)?),
        )
    };
    (@ $language:ident, $text:literal $(, $argument:expr)*; $($name:ident)*) => {{
        #[allow(unused_imports)]
        use $crate::wording::{Language::$language, Worded as _};
        $(let $name = (&$name).worded($language);)*
        let text = $crate::wording::formatted(format_args!($text $(, (&$argument).worded($language))*));
        text
    }};
}
pub(crate) use both;

/// What [`both!`] calls. Fixed words are not copied, since most remedies are never shown.
#[inline(never)]
pub fn formatted(text: fmt::Arguments) -> Cow<'static, str> {
    text.as_str().map_or_else(|| text.to_string().into(), Cow::Borrowed)
}

/// An argument of [`both!`].
pub trait Worded {
    fn worded(&self, language: Language) -> impl Display;
}

impl<T: Display + ?Sized> Worded for T {
    fn worded(&self, _: Language) -> impl Display {
        self
    }
}

impl Worded for Label {
    fn worded(&self, language: Language) -> impl Display {
        self.text(language)
    }
}

impl Worded for Wording {
    fn worded(&self, language: Language) -> impl Display {
        self.text(language)
    }
}

impl Wording {
    pub fn of(english: Cow<'static, str>, russian: Cow<'static, str>) -> Self {
        Self { english, russian }
    }

    /// Text that is in no language, such as a path or a row of faces.
    pub fn verbatim(text: impl Display) -> Self {
        let text = text.to_string();
        Self::of(text.clone().into(), text.into())
    }

    pub fn joined(parts: impl IntoIterator<Item: Worded>, joint: Label) -> Self {
        let parts = parts.into_iter().map(|part| both!("{}", "{}", part));
        parts.reduce(|list, part| list + joint + part).unwrap_or_default()
    }

    pub fn text(&self, language: Language) -> &str {
        language.pick(&self.english, &self.russian)
    }

    /// Both texts have the same number of lines.
    pub fn lines(&self) -> impl Iterator<Item = Self> {
        let lines = self.english.lines().zip(self.russian.lines());
        lines.map(|(english, russian)| both!("{english}", "{russian}"))
    }
}

impl From<Label> for Wording {
    fn from(label: Label) -> Self {
        Self::of(label.english.into(), label.russian.into())
    }
}

impl From<&Self> for Wording {
    fn from(wording: &Self) -> Self {
        wording.clone()
    }
}

/// The system speaks its own language, so the usual troubles are told by their kind.
impl From<&io::Error> for Wording {
    fn from(error: &io::Error) -> Self {
        use io::ErrorKind::*;
        if let Some(Trouble(own)) = error.get_ref().and_then(|inner| inner.downcast_ref()) {
            return own.clone();
        }
        let russian = match error.kind() {
            NotFound => "нет такого файла или папки",
            PermissionDenied => "нет доступа",
            AlreadyExists => "это имя уже занято",
            IsADirectory => "это папка",
            NotADirectory => "на месте папки лежит файл",
            DirectoryNotEmpty => "папка не пуста",
            ReadOnlyFilesystem => "диск доступен только для чтения",
            StorageFull | QuotaExceeded => "на диске нет места",
            FileTooLarge => "файл слишком велик",
            InvalidFilename => "недопустимое имя файла",
            ResourceBusy => "файл занят",
            _ => return both!("{error}", "система отвечает: `{error}`"),
        };
        both!("{error}", "{russian}")
    }
}

/// Our own words inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.english)]
pub struct Trouble(pub Wording);

impl<T: Into<Self>> AddAssign<T> for Wording {
    fn add_assign(&mut self, more: T) {
        let more = more.into();
        self.english += more.english;
        self.russian += more.russian;
    }
}

impl<T: Into<Self>> Add<T> for Wording {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}
