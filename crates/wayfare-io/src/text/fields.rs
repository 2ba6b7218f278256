//! Splits text into lines and lines into fields, without copying.

/// The most lines above a map or a table, or below it, that can be skipped.
pub(crate) const MAX_TITLE_LINES: usize = 20;

/// A line of a file, and its number from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

/// Every line, with the blank ones.
pub(crate) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n').zip(1..).map(|(text, number)| Line { number, text })
}

/// The lines that hold more than spaces.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    all_lines(text).filter(|line| !line.text.trim_start().is_empty())
}

/// Whether a line holds more than separators.
pub(crate) fn is_filled(line: &Line) -> bool {
    line.text.contains(|it: char| !it.is_whitespace() && !",;\"".contains(it))
}

/// A name without its capitals and punctuation, in which spellings of it differ.
pub(crate) fn folded(name: &str) -> String {
    name.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase()
}

/// Whether a name is one of `names`, in any letter case.
pub(crate) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a line only frames a table.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_drawn = |it: char| "-=+:| ".contains(it) || ('\u{2500}'..='\u{257f}').contains(&it);
    line.chars().all(is_drawn) && line.contains(['-', '=', '─', '━', '═'])
}

/// What stands between the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Separator {
    Tab = b'\t',
    Semicolon = b';',
    Comma = b',',
    /// A run of any white space.
    Spaces = b' ',
}

impl Separator {
    /// Those that are least likely to be part of a field come first.
    pub(crate) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Spaces];

    /// The fields of a line, without their padding or quotes. Separators at its end count for
    /// nothing.
    pub(crate) fn split(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let line = line.trim_end_matches(|it: char| it == ',' || it == ';' || it.is_whitespace());
        let mut rest = Some(line).filter(|line| !line.is_empty());
        std::iter::from_fn(move || {
            let field;
            (field, rest) = self.first_field(rest?);
            Some(field)
        })
    }

    /// The first field, and what follows its separator.
    #[inline(always)]
    fn first_field(self, text: &str) -> (&str, Option<&str>) {
        // Nearly every field is plain ASCII right up to its separator.
        let separator = self as u8;
        let is_plain =
            |byte: &u8| byte.is_ascii_graphic() && ![separator, b'"', b'\''].contains(byte);
        let length = text.bytes().take_while(is_plain).count();
        if length > 0 && text.as_bytes().get(length) == Some(&separator) {
            return (&text[..length], Some(&text[length + 1..]));
        }
        self.first_dressed_field(text)
    }

    /// The same for a field that may have padding or quotes.
    fn first_dressed_field(self, text: &str) -> (&str, Option<&str>) {
        let text = text
            .trim_start_matches(|it: char| it.is_whitespace() && (self, it) != (Self::Tab, '\t'));
        let quoted = quoted_length(text);
        let halves = match self {
            Self::Spaces => text[quoted..].split_once(char::is_whitespace),
            _ => text[quoted..].split_once(char::from(self as u8)),
        };
        let field = halves.map_or(text, |(tail, _)| text[..quoted + tail.len()].trim_end());
        let is_quoted = quoted > 0 && quoted == field.len();
        let field = if is_quoted { field[1..quoted - 1].trim() } else { unquoted(field) };
        (field, halves.map(|(_, rest)| rest))
    }
}

/// A field without Python's or a word processor's quotes, which do not shield a separator.
fn unquoted(field: &str) -> &str {
    let inside = |(open, close)| field.strip_prefix(open)?.strip_suffix(close);
    [('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(inside).unwrap_or(field)
}

/// The length of the quoted stretch that opens the text, or 0 if there is none.
fn quoted_length(text: &str) -> usize {
    let mut length = 0;
    // A doubled quote reads as one stretch closing and the next opening.
    while let Some(inside) = text[length..].strip_prefix('"').and_then(|rest| rest.find('"')) {
        length += inside + 2;
    }
    length
}
