//! Cuts a formula's text into tokens. Anything is a token, so only the parser finds faults.

/// Operators of two characters, and those of other languages that have a hint.
const PAIRS: [&str; 11] = ["**", "<=", ">=", "==", "!=", "&&", "||", "//", "<>", "=<", "=>"];

/// The most characters shown of a token, and on each side of it.
const CONTEXT: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    /// Empty at the end of the formula. A name includes its dots.
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl<'a> Token<'a> {
    /// The first token from byte `from` on.
    pub(super) fn at(formula: &'a str, from: usize) -> Self {
        let rest = formula[from..].trim_start();
        let is_number = is_number(rest);
        let length = if is_number || is_name(rest) {
            let is_exponent_sign = |at: usize, character| {
                is_number && matches!(character, '+' | '-') && rest[..at].ends_with(['e', 'E'])
            };
            let mut characters = rest.char_indices();
            let end =
                characters.find(|&(at, c)| !(is_word(c) || c == '.' || is_exponent_sign(at, c)));
            end.map_or(rest.len(), |(at, _)| at)
        } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
            2
        } else {
            rest.chars().next().map_or(0, char::len_utf8)
        };
        Self { text: &rest[..length], start: formula.len() - rest.len() }
    }

    /// Two lines: the formula around this token, and a mark beneath the token.
    pub(super) fn underlined(self, formula: &str) -> String {
        let (before, rest) = formula.split_at(self.start);
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let width = self.text.chars().count().clamp(1, CONTEXT);
        let mut before: String = before.chars().skip(skipped).map(visible).collect();
        let mut shown: String = rest.chars().take(width + CONTEXT).map(visible).collect();
        if skipped > 0 {
            before.insert_str(0, "...");
        }
        if rest.chars().nth(width + CONTEXT).is_some() {
            shown += "...";
        }
        let indent = " ".repeat(before.chars().count());
        format!("  {before}{shown}\n  {indent}{}", "^".repeat(width))
    }
}

/// The character, unless it would break a line of a message or not show in it.
fn visible(character: char) -> char {
    match character {
        _ if character.is_whitespace() => ' ',
        _ if is_printable(character) => character,
        _ => char::REPLACEMENT_CHARACTER,
    }
}

pub(super) fn is_printable(character: char) -> bool {
    character.is_ascii_graphic() || character.escape_debug().len() == 1
}

/// Digits are ASCII's alone, so that the `²` of `grade²` is a token of its own.
pub(super) fn is_word(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| is_word(first) && !first.is_ascii_digit())
}

pub(super) fn is_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|first: char| first.is_ascii_digit())
}

/// As in Python, an underscore may stand between two digits.
pub(super) fn number(text: &str) -> Option<f64> {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_between_digits =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    let is_grouped_well = text.match_indices('_').all(|(at, _)| is_between_digits(at));
    text.replace('_', "").parse().ok().filter(|_| is_grouped_well)
}
