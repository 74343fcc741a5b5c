//! Ties the names that users type to the values that rules read, so each is listed once.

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

        impl $crate::text::Named for $name {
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
