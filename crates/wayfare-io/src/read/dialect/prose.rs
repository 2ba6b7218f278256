//! Signs that a line is words for people, and no row of the map.

use rustc_hash::FxHashSet;

use crate::read::context::Context;
use crate::text::is_number;

/// The letters that maps use for keys and doors.
const KEYS: &str = "abcdefABCDEF";

/// Whether a line opens as a comment does. `#` is also a wall, so words must follow.
pub(super) fn is_comment(line: &str) -> bool {
    let rest = ["# ", "// ", "% ", "; "].iter().find_map(|mark| line.strip_prefix(mark));
    rest.is_some_and(|rest| {
        let first = rest.split_whitespace().next().unwrap_or("");
        !line.starts_with('#') || (has_word(first) && !is_number(first))
    })
}

/// Whether the text has three letters in a row.
pub(in crate::read) fn has_word(text: &str) -> bool {
    text.split(|it: char| !it.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
}

/// Whether some run of letters could be spoken, as `water` can and `WWTS` or `Sabc` cannot.
pub(super) fn is_spoken(text: &str, context: &Context) -> bool {
    let is_vowel = |it: char| !it.is_ascii() || "aeiouyAEIOUY".contains(it);
    text.split(|it: char| !it.is_alphabetic()).any(|word| {
        word.contains(is_vowel)
            && word.contains(|it| is_unexplained(it, context))
            && !has_triple(word)
            && FxHashSet::from_iter(word.chars()).len() >= 3
    })
}

/// Whether a character is a letter that is no end, key or door, and that no option names.
pub(super) fn is_unexplained(character: char, context: &Context) -> bool {
    character.is_alphabetic() && !KEYS.contains(character) && !context.allows_char(character)
}

/// Whether something other than a digit comes three times in a row, as in a wall.
pub(super) fn has_triple(text: &str) -> bool {
    let mut triples = text.chars().zip(text.chars().skip(1)).zip(text.chars().skip(2));
    triples.any(|((a, b), c)| a == b && b == c && !a.is_ascii_digit())
}
