//! The tokens of a list, as JSON has it, a program prints it, or source code spells it.

use std::borrow::Cow;

use crate::text::{parse_number, quote};
use crate::{Error, Message, Result, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A bracket of any shape.
    Open,
    Close,
    /// A comma or a semicolon.
    Comma,
    /// What stands between quotes, with its escapes.
    Quoted(&'a str),
    /// A number or a word.
    Bare(&'a str),
    End,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub(super) rest: &'a str,
    /// The line of the last token.
    pub(super) line: usize,
}

impl<'a> Tokens<'a> {
    #[inline]
    pub(super) fn next(&mut self) -> Result<Token<'a>> {
        self.skip_gap();
        let text = self.rest;
        let (token, length) = match text.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'[' | b'(' | b'{') => (Token::Open, 1),
            Some(b']' | b')' | b'}') => (Token::Close, 1),
            Some(b',' | b';') => (Token::Comma, 1),
            _ if text.starts_with(QUOTES) => self.quoted(text)?,
            _ => converted(text).unwrap_or_else(|| {
                let word = word(text);
                (Token::Bare(word), word.len())
            }),
        };
        self.rest = &text[length..];
        Ok(token)
    }

    /// Goes past white space and comments.
    #[inline]
    pub(super) fn skip_gap(&mut self) {
        loop {
            let text = self.rest.trim_start();
            let skipped = &self.rest[..self.rest.len() - text.len()];
            self.line += skipped.bytes().filter(|&byte| byte == b'\n').count();
            self.rest = text.strip_prefix("vec!").unwrap_or(text);
            if !text.starts_with("# ") && !text.starts_with("//") {
                return;
            }
            self.rest = &text[text.find('\n').unwrap_or(text.len())..];
        }
    }

    fn quoted(&self, text: &'a str) -> Result<(Token<'a>, usize)> {
        let mut characters = text.char_indices();
        let (start, closing) = match characters.next() {
            Some((_, '“')) => ('“'.len_utf8(), '”'),
            Some((_, '‘')) => ('‘'.len_utf8(), '’'),
            Some((_, '\'')) => (1, '\''),
            _ => (1, '"'),
        };
        while let Some((at, character)) = characters.next().filter(|it| it.1 != '\n') {
            if character == closing {
                return Ok((Token::Quoted(&text[start..at]), at + closing.len_utf8()));
            } else if character == '\\' {
                characters.next();
            }
        }
        Err(self.unexpected("the end of the line", "a closing quote"))
    }

    pub(super) fn unexpected(&self, found: &str, expected: impl Into<Message>) -> Error {
        Error::invalid("the next thing in the list", found, expected).on_line(self.line)
    }

    /// Goes past the bracket that closes an open list.
    pub(super) fn close(&mut self) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            // Numbers are most of a map, and need not be told apart yet.
            let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b',' | b' ');
            self.rest = &self.rest[self.rest.bytes().take_while(is_plain).count()..];
            match self.next()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::End => return Err(self.unexpected("the end of the file", "]")),
                _ => {}
            }
        }
        Ok(())
    }

    /// Visits each item of a row with its line, up to the row's end, and counts them.
    pub(super) fn for_each_item(
        &mut self,
        mut visit: impl FnMut(Token<'a>, usize) -> Result<()>,
    ) -> Result<usize> {
        let (mut count, mut follows_item) = (0, false);
        loop {
            match self.next()? {
                Token::Close | Token::End => return Ok(count),
                Token::Open => {
                    let expected = message!("a cell; lists nest two deep, or three with `floors`");
                    return Err(self.unexpected("a list", expected));
                }
                Token::Comma if follows_item => follows_item = false,
                Token::Comma => return Err(self.unexpected("a comma", "a cell")),
                item => {
                    visit(item, self.line)?;
                    (count, follows_item) = (count + 1, true);
                }
            }
        }
    }

    /// The number of items up to the row's end.
    pub(super) fn count(&self) -> Result<usize> {
        self.clone().for_each_item(|_, _| Ok(()))
    }
}

/// What may open a string.
const QUOTES: [char; 4] = ['"', '\'', '“', '‘'];

#[inline]
fn word(text: &str) -> &str {
    let ends = |it: char| {
        matches!(it, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}') || it.is_whitespace()
    };
    &text[..text.find(ends).unwrap_or(text.len())]
}

/// The number in a conversion such as `np.int64(7)` or `float("inf")`, and the conversion's length.
#[inline]
fn converted(text: &str) -> Option<(Token<'_>, usize)> {
    let name = text.as_bytes()[0].is_ascii_lowercase().then(|| word(text))?;
    let inside = text[name.len()..].strip_prefix('(')?;
    let argument = word(inside);
    let number = argument.trim_matches(QUOTES);
    let is_whole = inside[argument.len()..].starts_with(')') && parse_number(number).is_some();
    is_whole.then_some((Token::Bare(number), name.len() + argument.len() + 2))
}

/// The number that a word without quotes stands for. `--` is how NumPy prints a masked cell.
#[inline]
pub(super) fn constant(word: &str) -> Option<f64> {
    parse_number(word).or(match word {
        "null" | "None" | "--" | "np.nan" | "math.nan" => Some(f64::NAN),
        "np.inf" | "math.inf" => Some(f64::INFINITY),
        "true" | "True" => Some(1.0),
        "false" | "False" => Some(0.0),
        _ => None,
    })
}

pub(super) fn unescape(text: &str, line: usize) -> Result<Cow<'_, str>> {
    if !text.contains('\\') {
        return Ok(text.into());
    }
    serde_json::from_str(&format!("\"{text}\"")).map(Cow::Owned).map_err(|_| {
        Error::invalid("a string", quote(text), "only JSON's escapes after a backslash")
            .on_line(line)
    })
}
