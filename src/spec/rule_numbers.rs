//! A game's numbers under `[rules]`, each with its key, range, default and source.

use std::ops::RangeInclusive;

use crate::text::named;

named! {
    /// Where a number or a reading of the rules comes from.
    pub enum NumberSource {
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
    pub source: NumberSource,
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
            pub const KEYS: &'static [$crate::spec::RuleNumber<Self>] = &[$(
                $crate::spec::RuleNumber {
                    key: $key,
                    allowed: $allowed,
                    source: $crate::spec::NumberSource::$source,
                    about: $about,
                    field: |numbers| &mut numbers.$field,
                },
            )+];
        }
    };
}
pub(crate) use rule_numbers;
