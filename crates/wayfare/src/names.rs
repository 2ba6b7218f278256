//! Choices that users spell out, and suggestions for when they misspell them.

/// The candidate that `name` most likely means, if any is close.
///
/// ```
/// assert_eq!(wayfare::closest("trun", ["turn", "max_run"]), Some("turn"));
/// assert_eq!(wayfare::closest("colour", ["turn", "max_run"]), None);
/// ```
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|(edits, candidate)| *edits <= candidate.len().div_ceil(3))
        // Any letter is one edit from any other.
        .filter(|(edits, candidate)| *edits < candidate.len().max(name.len()))
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// Declares an enum whose variants have one spelling in Rust, Python and on the command line.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $name:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that [`str::parse`] reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                let spelling = text.replace('_', "-");
                let named = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(&spelling));
                named.copied().ok_or_else(|| {
                    let expected = format!("one of {}", [$($text),+].join(", "));
                    $crate::Error::invalid($what, format!("{text:?}"), expected)
                })
            }
        }
    };
}

pub(crate) use named_enum;
