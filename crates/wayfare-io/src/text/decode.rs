//! From the bytes of a text file to a string whose lines end in `\n`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

const ENCODINGS: &str = "text saved as UTF-8 or UTF-16";
const UNDECODED: &str = "in another encoding";

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Every line ending becomes `\n`, and
/// a closing Ctrl-Z is dropped, as is a Markdown fence round the whole text. Lines keep their
/// numbers, and plain UTF-8 is not copied. `name` is for errors.
///
/// ```
/// assert_eq!(wayfare_io::text::decode("map.txt", b"\xef\xbb\xbf12\r\n34\r")?, "12\n34\n");
/// # Ok::<(), wayfare_io::Error>(())
/// ```
///
/// # Errors
///
/// If the bytes are in another encoding, or are not text.
pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    match lossy(name, bytes)? {
        (text, true) => Err(not_text(name, &text, char::REPLACEMENT_CHARACTER, UNDECODED)),
        (text, false) => Ok(text),
    }
}

/// Hands the text to `read`, which must refuse U+FFFD wherever it matters. A spreadsheet on Windows
/// saves in a local encoding, but often only a title or a header shows it. Errors get the name.
pub(crate) fn with_text<T>(
    name: &str,
    bytes: &[u8],
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    read(&without_invisibles(&lossy(name, bytes)?.0)).map_err(|error| match &error {
        Error::Invalid { place, found, .. } if found.contains(char::REPLACEMENT_CHARACTER) => {
            let undecoded = Error::invalid("the file", UNDECODED, ENCODINGS).in_file(name);
            place.line.into_iter().fold(undecoded, Error::on_line)
        }
        _ => error.in_file(name),
    })
}

/// The text, and whether U+FFFD stands in it for any bytes.
fn lossy<'a>(name: &str, bytes: &'a [u8]) -> Result<(Cow<'a, str>, bool)> {
    let (text, _, has_losses) = unmarked_encoding(bytes).decode(bytes);
    let text = match text {
        Cow::Borrowed(text) => tidy(text),
        Cow::Owned(text) => tidy(&text).into_owned().into(),
    };
    if text.contains('\0') {
        return Err(not_text(name, &text, '\0', "binary (it has a zero byte)"));
    }
    Ok((text, has_losses))
}

/// Web pages and word processors leave marks of no width in copied text, and break lines in ways of
/// their own. A rule file keeps these, as they may be in a string.
fn without_invisibles(text: &str) -> Cow<'_, str> {
    const MARKS: [char; 5] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];
    const BREAKS: [char; 5] = ['\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
    let is_ascii = text.is_ascii();
    let occurs = |it: &char| (it.is_ascii() || !is_ascii) && text.contains(*it);
    match MARKS.iter().chain(&BREAKS).any(occurs) {
        true => text.replace(MARKS, "").replace(BREAKS, "\n").into(),
        false => text.into(),
    }
}

/// Whether a character cannot be part of a cell: a control, or a byte that was not UTF-8.
pub(crate) fn is_garbled(character: char) -> bool {
    character.is_control() || character == char::REPLACEMENT_CHARACTER
}

/// The encoding of a text with no byte order mark. UTF-16 shows in the zero half of its ASCII
/// characters, since no text has a zero byte in UTF-8.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let (units, _) = bytes[..bytes.len().min(4096)].as_chunks::<2>();
    let halves = |zero: usize| units.iter().filter(|it| it[zero] == 0 && it[1 - zero] != 0).count();
    match (halves(1), halves(0)) {
        (little, big) if little == big => UTF_8,
        (little, big) if little + big < units.len() / 2 && str::from_utf8(bytes).is_ok() => UTF_8,
        (little, big) if little > big => UTF_16LE,
        _ => UTF_16BE,
    }
}

fn not_text(name: &str, text: &str, sign: char, found: &str) -> Error {
    let line = 1 + text.chars().take_while(|&it| it != sign).filter(|&it| it == '\n').count();
    Error::invalid("the file", found, ENCODINGS).in_file(name).on_line(line)
}

fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    let padding = text.trim_end_matches(['\r', '\n']);
    let text = match padding.trim_end_matches(['\x1a', '\0']) {
        body if body.len() < padding.len() => body,
        _ => text,
    };
    let text = without_fence(text).unwrap_or(text);
    if !text.contains('\r') {
        return text.into();
    }
    let mut tidy = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((line, after)) = rest.split_once('\r') {
        tidy.extend([line, "\n"]);
        // Python's csv module ends lines in CR CR LF on Windows, unless it is told not to.
        rest = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n")).unwrap_or(after);
    }
    (tidy + rest).into()
}

/// What is inside a Markdown code block, from the end of its opening line.
fn without_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    let inside = inside.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
    (inside.starts_with(['\r', '\n']) && inside.ends_with(['\r', '\n'])).then_some(inside)
}
