//! Ties the names that users type to the values that rules read, so each is listed once.

use std::ops::RangeInclusive;

/// A choice that a spec makes by name.
pub trait Named: Copy + PartialEq + 'static {
    /// Every choice. For a rule switch, the default comes first.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;
}

/// Declares an enum whose variants have names in a spec.
macro_rules! named {
    ($(#[$doc:meta])* pub enum $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $crate::games::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }
    };
}
pub(crate) use named;

named! {
    /// Where a number or a reading of the rules comes from.
    pub enum Source {
        Book = "book",
        Ruling = "ruling",
        Assumed = "assumed",
    }
}

/// One whole number under `[rules]`, kept in a field of `R`.
pub struct RuleNumber<R> {
    /// The path below `rules`, such as `modifiers.best-for-task`.
    pub key: &'static str,
    pub allowed: RangeInclusive<i32>,
    pub source: Source,
    pub about: &'static str,
    pub field: fn(&mut R) -> &mut i32,
}

/// Declares a struct of numbers, with their defaults and the table `KEYS` of their spec keys.
macro_rules! rule_numbers {
    ($(#[$doc:meta])* pub struct $name:ident {
        $($field:ident: $key:literal = $default:literal in $allowed:expr, $source:ident, $about:literal;)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(#[doc = $about] pub $field: i32,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $name {
            pub const KEYS: &'static [$crate::games::RuleNumber<Self>] = &[$(
                $crate::games::RuleNumber {
                    key: $key,
                    allowed: $allowed,
                    source: $crate::games::Source::$source,
                    about: $about,
                    field: |numbers| &mut numbers.$field,
                },
            )+];
        }
    };
}
pub(crate) use rule_numbers;
