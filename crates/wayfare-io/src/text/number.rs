//! The one parser of numbers.

/// Reads a decimal number, `nan` or `inf`, in any letter case and with spaces round it. It also
/// takes a Unicode minus, full-width digits, `∞`, and what Microsoft's C library prints for NaN
/// and infinity. A number too large for `f64` is `None`, not infinity, which would block.
///
/// ```
/// use wayfare_io::text::parse_number;
///
/// assert_eq!(parse_number("−1.5e3"), Some(-1500.0));
/// assert_eq!(parse_number("Infinity"), Some(f64::INFINITY));
/// assert_eq!(parse_number("1O"), None);
/// ```
#[inline]
pub fn parse_number(text: &str) -> Option<f64> {
    match *text.as_bytes() {
        [byte] => byte.is_ascii_digit().then(|| f64::from(byte - b'0')),
        _ => plain(text).or_else(|| respelt(text)),
    }
}

/// Reads a number of bytes, 1 or more. `K`, `M`, `G` or `T` scales it by powers of 1024, and `B` or
/// `iB` may follow.
///
/// ```
/// use wayfare_io::text::parse_size;
///
/// for text in ["1572864", "1536k", "1.5M", "1.5 MB", "1.5MiB", "1.572864e6"] {
///     assert_eq!(parse_size(text), Some(3 << 19));
/// }
/// for text in ["", "M", "-1M", "0", "2X", "2MM", "nan", "inf"] {
///     assert_eq!(parse_size(text), None);
/// }
/// ```
pub fn parse_size(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == prefix)?;
    let bytes = parse_number(number)? * 1024_f64.powi(power as i32);
    (bytes >= 1.0).then_some(bytes as u64)
}

pub(crate) fn is_number(text: &str) -> bool {
    parse_number(text).is_some()
}

/// Whether the text has nothing but digits. An empty one passes.
#[inline]
pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[inline]
pub(crate) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

#[inline]
fn plain(text: &str) -> Option<f64> {
    if let Ok(whole) = text.parse::<u32>() {
        return Some(whole.into());
    }
    let number: f64 = text.parse().ok()?;
    (number.is_finite() || !has_digit(text)).then_some(number)
}

fn respelt(text: &str) -> Option<f64> {
    let text: String = text.trim().chars().map(ascii_twin).collect();
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    match text.strip_prefix(['-', '+']).unwrap_or(&text).trim_end_matches('0') {
        "∞" | "1.#inf" => Some(sign * f64::INFINITY),
        "1.#qnan" | "1.#snan" | "1.#ind" | "nan(ind)" => Some(f64::NAN),
        _ => plain(&text),
    }
}

fn ascii_twin(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match character {
        '−' | '‐' | '‑' | '‒' | '–' => '-',
        '＋'..='９' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        _ => character.to_ascii_lowercase(),
    }
}
