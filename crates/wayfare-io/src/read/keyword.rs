//! The headers of text formats, in which a line is a keyword and its value.

/// The most lines above a map, or below it, that can be skipped.
pub(super) const MAX_TITLE_LINES: usize = 20;

/// Splits a line such as `NCOLS 7` into the one of `names` that opens it, and the rest.
pub(super) fn keyword<'a>(
    line: &'a str,
    names: &[&'static str],
) -> Option<(&'static str, &'a str)> {
    let is_padding = |it: char| it.is_whitespace() || ",;:=\"".contains(it);
    let line = line.trim_matches(is_padding);
    let (word, rest) = line.split_once(is_padding).unwrap_or((line, ""));
    let name = names.iter().find(|name| name.eq_ignore_ascii_case(word))?;
    let rest = rest.trim_start_matches(is_padding);
    // A title may open with the same word, but goes on for longer.
    (!rest.contains(char::is_whitespace)).then_some((name, rest))
}
