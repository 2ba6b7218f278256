//! How an option is typed and stored, and the macro that declares one.

use crate::read::{Given, Parsed};

/// How an option is typed on a command line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Syntax {
    /// The word that stands for its value. A switch has none.
    pub value: &'static str,
    /// The names that it takes, if it is a choice.
    pub choices: fn() -> Vec<&'static str>,
    /// Its name in one letter.
    pub short: Option<char>,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// The options that must come with it.
    pub needs: &'static [&'static str],
    /// The options that may not.
    pub excludes: &'static [&'static str],
    /// Whether a value other than a number may begin with `-`.
    pub takes_hyphens: bool,
    /// Whether a switch can also be turned off.
    pub has_opposite: bool,
    /// Whether the help leaves it out.
    pub is_hidden: bool,
}

pub(crate) const PLAIN: Syntax = Syntax {
    value: "",
    choices: Vec::new,
    short: None,
    aliases: &[],
    needs: &[],
    excludes: &[],
    takes_hyphens: false,
    has_opposite: false,
    is_hidden: false,
};

/// The type of an option's field.
pub(crate) trait Slot {
    type Item;
    const IS_REPEATABLE: bool = false;
    fn fill(&mut self, given: &Given, read: fn(&Given) -> Parsed<Self::Item>) -> Parsed<()>;
}

impl<T> Slot for Option<T> {
    type Item = T;
    fn fill(&mut self, given: &Given, read: fn(&Given) -> Parsed<T>) -> Parsed<()> {
        read(given).map(|item| *self = Some(item))
    }
}

impl<T> Slot for Vec<T> {
    type Item = T;
    const IS_REPEATABLE: bool = true;
    fn fill(&mut self, given: &Given, read: fn(&Given) -> Parsed<T>) -> Parsed<()> {
        let items =
            if let Given::List(items) = given { items } else { std::slice::from_ref(given) };
        items.iter().try_for_each(|item| read(item).map(|item| self.push(item)))
    }
}

/// Declares `Spec`, `Group` and `OPTIONS` from groups of `name: Type = reader, syntax: value, ...;`.
macro_rules! options {
    ($(#[$about:meta] $group:ident {$(
        $(#[doc = $help:literal])+
        $name:ident: $slot:ty = $read:expr $(, $field:ident: $value:expr)*;
    )+})+) => {
        /// Every option, as the user gave it. One that was not given is `None` or empty.
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        #[allow(rustdoc::broken_intra_doc_links, reason = "the docs are also the command's help")]
        pub struct Spec {
            $($($(#[doc = $help])+ pub $name: $slot,)+)+
        }

        /// Options that a question takes all of, or none.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Group {
            $(#[$about] $group,)+
        }

        /// The declaration of each field of [`Spec`].
        pub static OPTIONS: &[Declaration] = &[$($(Declaration {
            name: stringify!($name),
            help: concat!($($help),+).trim_ascii(),
            group: Group::$group,
            syntax: Syntax { $($field: $value,)* ..PLAIN },
            is_repeatable: <$slot>::IS_REPEATABLE,
            store: |spec, given| Slot::fill(&mut spec.$name, given, $read),
        },)+)+];
    };
}

pub(crate) use options;
