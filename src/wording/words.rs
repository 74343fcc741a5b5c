//! The one type of text.

use std::fmt::Display;
use std::ops::{Add, AddAssign};

use super::template::{TemplatePart, parts};
use super::{Language, catalogue};

/// Text from the source. Under this name, serde doesn't try to borrow it from what it reads.
pub type Literal = &'static str;

/// Words that are kept apart from any language until they are shown. It has no `Display`, so its
/// English can't slip into a Russian sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::From)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Text {
    /// A key of the catalogue.
    Fixed(
        #[cfg_attr(target_family = "wasm", serde(deserialize_with = "super::lasting::read"))]
        Literal,
    ),
    /// The same, with its arguments by name.
    Filled(
        #[cfg_attr(target_family = "wasm", serde(deserialize_with = "super::lasting::read"))]
        Literal,
        #[cfg_attr(target_family = "wasm", serde(deserialize_with = "super::lasting::read"))]
        Vec<(Literal, Text)>,
    ),
    /// The same in every language, such as a path or a row of faces.
    #[from]
    Verbatim(String),
    /// What a library or the system says in English alone, and its gist for other languages.
    Glossed(Box<str>, Box<Text>),
    /// What a terminal says, which may name a flag or a line to type, and what a page says.
    Hosted(Box<[Text; 2]>),
    /// A name from the spec, which its game or its user may have a label for.
    Name(String),
    /// A table from the spec: its text, which English shows, and its keys with their values.
    Table(Box<str>, Vec<(String, Text)>),
    Number {
        amount: i64,
        per_unit: i32,
    },
    /// A number's digits, with a point for the language's decimal mark.
    Decimal(String),
    /// A number whose thousands are set apart.
    Count(u64),
    #[from]
    Joined(Vec<Text>),
    Gap(Placeholder),
}

/// A part of a trace's line that each trial fills in, by the value of a recorded node.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Placeholder {
    Number {
        node: u32,
        per_unit: i32,
    },
    /// The text at that index, if there is one.
    OneOf(u32, Vec<Text>),
    /// The faces of the latest roll.
    Faces,
}

impl Text {
    pub const EMPTY: Self = Self::Fixed("");

    pub fn verbatim(text: impl Display) -> Self {
        Self::Verbatim(text.to_string())
    }

    pub fn glossed(english: impl Display, gist: Self) -> Self {
        Self::Glossed(english.to_string().into(), gist.into())
    }

    pub fn on_a_page(self, page: Self) -> Self {
        Self::Hosted([self, page].into())
    }

    /// With a page's words wherever it has its own.
    pub fn for_a_page(&self) -> Self {
        match self {
            Self::Hosted(both) => both[1].clone(),
            Self::Filled(key, all) => Self::Filled(
                key,
                all.iter().map(|(name, text)| (*name, text.for_a_page())).collect(),
            ),
            Self::Joined(all) => Self::Joined(all.iter().map(Self::for_a_page).collect()),
            _ => self.clone(),
        }
    }

    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub fn count(count: u64) -> Self {
        Self::Count(count)
    }

    pub fn joined(parts: impl IntoIterator<Item: Into<Self>>, joint: impl Into<Self>) -> Self {
        let joint = joint.into();
        let parts = parts.into_iter().map(Into::into);
        parts.reduce(|list, part| list + joint.clone() + part).unwrap_or_default()
    }

    /// With names and numbers as a spec has them.
    pub fn say(&self, language: Language) -> String {
        let mut said = String::new();
        self.spell(language, &mut |_, words| said += words);
        said
    }

    pub fn english(&self) -> String {
        self.say(Language::English)
    }

    /// Gives `hear` each piece in turn with its words, which a report may want to dress.
    pub fn spell(&self, language: Language, hear: &mut dyn FnMut(&Self, &str)) {
        match self {
            Self::Fixed(key) => self.fill_in(key, &[], language, hear),
            Self::Filled(key, arguments) => self.fill_in(key, arguments, language, hear),
            Self::Hosted(both) => both[0].spell(language, hear),
            Self::Glossed(_, gist) if language != Language::English => gist.spell(language, hear),
            Self::Glossed(words, _) | Self::Table(words, _) => hear(self, words),
            Self::Verbatim(words) | Self::Name(words) => hear(self, words),
            &Self::Number { amount, per_unit: 1 } => hear(self, &amount.to_string()),
            &Self::Number { amount, per_unit } => {
                let digits = (amount as f64 / f64::from(per_unit)).to_string();
                hear(self, &digits.replace('.', language.decimal_mark()))
            }
            Self::Decimal(digits) => hear(self, &digits.replace('.', language.decimal_mark())),
            &Self::Count(count) => hear(self, &language.count(count)),
            Self::Joined(texts) => texts.iter().for_each(|text| text.spell(language, hear)),
            Self::Gap(_) => unreachable!("a trial fills a line's gaps before it is shown"),
        }
    }

    fn fill_in(
        &self,
        key: &str,
        arguments: &[(&str, Self)],
        language: Language,
        hear: &mut dyn FnMut(&Self, &str),
    ) {
        let argument = |wanted: &str| {
            let found = arguments.iter().find(|(name, _)| *name == wanted);
            &found.unwrap_or_else(|| panic!("`{key}` is given no `{wanted}`")).1
        };
        for part in parts(catalogue::template(key, language)) {
            match part {
                TemplatePart::Words(words) => hear(self, words),
                TemplatePart::Argument(name) => argument(name).spell(language, hear),
                TemplatePart::Plural(name, forms) => {
                    let form = language.plural_form(argument(name).whole());
                    hear(self, forms.split('|').nth(form).expect("each form is listed"));
                }
            }
        }
    }

    fn whole(&self) -> Option<u64> {
        match *self {
            Self::Count(count) => Some(count),
            Self::Number { amount, per_unit } => {
                let per_unit = i64::from(per_unit);
                (amount % per_unit == 0).then(|| (amount / per_unit).unsigned_abs())
            }
            _ => None,
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// What can stand for a name in [`super::text!`].
pub trait Argument {
    fn to_text(&self) -> Text;
}

impl Argument for Text {
    fn to_text(&self) -> Text {
        self.clone()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_text(&self) -> Text {
        T::to_text(self)
    }
}

impl Argument for [Text] {
    fn to_text(&self) -> Text {
        Text::Joined(self.to_vec())
    }
}

impl<T: Argument> Argument for Option<T> {
    fn to_text(&self) -> Text {
        self.as_ref().map(T::to_text).unwrap_or_default()
    }
}

macro_rules! verbatim_arguments {
    ($($type:ty),+) => {$(
        impl Argument for $type {
            fn to_text(&self) -> Text {
                Text::verbatim(self)
            }
        }
    )+};
}
verbatim_arguments!(str, String, char, f64, i128, u128, std::path::Display<'_>);

macro_rules! whole_arguments {
    ($($type:ty),+) => {$(
        impl Argument for $type {
            fn to_text(&self) -> Text {
                let number = |amount| Text::Number { amount, per_unit: 1 };
                i64::try_from(*self as i128).map_or_else(|_| Text::verbatim(self), number)
            }
        }
    )+};
}
whole_arguments!(i32, i64, u32, u64, usize);

impl<T: Argument + ?Sized> From<&T> for Text {
    fn from(argument: &T) -> Self {
        argument.to_text()
    }
}

impl From<i32> for Text {
    fn from(number: i32) -> Self {
        number.to_text()
    }
}

impl<T: Into<Self>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        match self {
            Self::Joined(texts) => texts.push(more.into()),
            Self::Fixed("") => *self = more.into(),
            _ => *self = Self::Joined(vec![std::mem::take(self), more.into()]),
        }
    }
}

impl<T: Into<Self>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}
