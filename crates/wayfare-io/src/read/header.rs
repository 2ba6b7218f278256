//! The header of an ASCII grid or a Moving AI map: keywords in any order, each with a value.

use rustc_hash::FxHashMap;

use super::context::Context;
use crate::text::{Line, MAX_TITLE_LINES, lines, parse_number, quote};
use crate::{Error, Result};

pub(super) struct Header<'a> {
    /// The value of each keyword, with the number of its line.
    entries: FxHashMap<&'static str, Line<'a>>,
    /// What messages call the format.
    format: &'static str,
    /// The lines below it.
    pub(super) body: &'a [Line<'a>],
}

/// What a grid's header says of the numbers below it.
pub(super) struct Grid<'a> {
    pub(super) shape: (usize, usize),
    /// Nodata as it is spelt, which may be a word: R writes `NA`, and GRASS `*`.
    pub(super) nodata: Option<&'a str>,
    pub(super) multiplier: f64,
    pub(super) body: &'a [Line<'a>],
}

impl<'a> Header<'a> {
    /// The header that follows any title.
    pub(super) fn read(
        lines: &'a [Line<'a>],
        keywords: &[&'static str],
        format: &'static str,
        context: &mut Context,
    ) -> Result<Self> {
        let is_entry = |line: &Line| keyword(line.text, keywords).is_some();
        let (title, mut body) = lines.split_at(lines.iter().take_while(|it| !is_entry(it)).count());
        context.note_skipped(title, "a title");
        let mut entries = FxHashMap::default();
        while let [line, rest @ ..] = body
            && let Some((name, text)) = keyword(line.text, keywords)
        {
            if entries.insert(name, Line { text, ..*line }).is_some() {
                return Err(Error::invalid(name, "given twice", "it once").on_line(line.number));
            }
            body = rest;
        }
        // A line that opens with a keyword, or has an entry below it, is a faulty part of the header.
        if let [line, rest @ ..] = body
            && let Some(word) = line.text.split_whitespace().next()
            && (keyword(word, keywords).is_some() || rest.first().is_some_and(is_entry))
        {
            let expected = format!("a keyword of {format}, and one value");
            return Err(Error::invalid("the line", quote(line.text), expected).on_line(line.number));
        }
        Ok(Self { entries, format, body })
    }

    pub(super) fn text(&self, name: &str) -> Option<&'a str> {
        self.entries.get(name).map(|line| line.text)
    }

    /// The value of a keyword, which must be there and be one that `parse` takes.
    pub(super) fn number(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<f64>,
    ) -> Result<f64> {
        let missing =
            || Error::invalid(name, "missing", format!("it in the header of {}", self.format));
        let line = self.entries.get(name).ok_or_else(missing)?;
        let number = parse(&line.text.replace(',', ".")).filter(|it| it.is_finite());
        number.ok_or_else(|| Error::invalid(name, quote(line.text), expected).on_line(line.number))
    }

    pub(super) fn count(&self, name: &str) -> Result<usize> {
        let parse = |text: &str| parse_number(text).filter(|it| *it >= 1.0 && it.fract() == 0.0);
        Ok(self.number(name, "a whole number from 1", parse)? as usize)
    }
}

/// The values that the first lines of a text give to any of `names`.
pub(super) fn values<'a>(text: &'a str, names: &[&'static str]) -> impl Iterator<Item = &'a str> {
    lines(text).take(MAX_TITLE_LINES).filter_map(|line| Some(keyword(line.text, names)?.1))
}

/// Splits a line such as `NCOLS 7` into the one of `names` that opens it, and the rest.
fn keyword<'a>(line: &'a str, names: &[&'static str]) -> Option<(&'static str, &'a str)> {
    let is_padding = |it: char| it.is_whitespace() || ",;:=\"".contains(it);
    let line = line.trim_matches(is_padding);
    let (word, rest) = line.split_once(is_padding).unwrap_or((line, ""));
    let name = names.iter().find(|name| name.eq_ignore_ascii_case(word))?;
    let rest = rest.trim_start_matches(is_padding);
    // A title may open with the same word, but goes on for longer.
    (!rest.contains(char::is_whitespace)).then_some((name, rest))
}
