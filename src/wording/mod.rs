//! What oddsmith says. The English is inline, in [`text!`]; the Russian is in `ru.toml`; and the
//! language is chosen only when a [`Text`] is shown.

pub mod catalogue;
mod language;
#[cfg(target_family = "wasm")]
pub mod lasting;
mod system;
mod template;
mod words;

pub use language::Language;
#[cfg(feature = "native")]
pub use system::WordedIoError;
pub use words::{Argument, Literal, Placeholder, Text};

/// Makes a [`Text`] of an English sentence and its named arguments.
///
/// `{name}` stands for an argument, and `{name|round|rounds}` for the form that goes with that
/// number. A context, as in `text!("die" | "highest")`, tells apart what Russian says differently.
macro_rules! text {
    ($context:literal | $english:literal $($arguments:tt)*) => {
        $crate::wording::text!(@ concat!($context, "::", $english) $($arguments)*)
    };
    (@ $key:expr $(,)?) => {
        $crate::wording::Text::Fixed($key)
    };
    (@ $key:expr, $($arguments:tt)+) => {
        $crate::wording::Text::Filled($key, $crate::wording::arguments!($($arguments)+))
    };
    ($english:literal $($arguments:tt)*) => {
        $crate::wording::text!(@ $english $($arguments)*)
    };
}
pub(crate) use text;

/// Each of `name` or `name = value`, as a text under that name.
macro_rules! arguments {
    ($($name:ident $(= $value:expr)?),* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::wording::Argument as _;
        vec![$((stringify!($name), $crate::wording::arguments!(@ $name $($value)?).to_text())),*]
    }};
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { ($value) };
}
pub(crate) use arguments;

#[cfg(test)]
#[path = "../../tests/internal/catalogue.rs"]
mod tests;
