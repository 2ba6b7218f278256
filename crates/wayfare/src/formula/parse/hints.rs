//! The wording of faults in a formula's text, with advice for habits from other languages.

use super::tokens::{is_name, is_number, is_printable};
use crate::closest;

/// What people type, between spaces, and what to write for it.
const SPELLINGS: &[(&str, &str)] = &[
    ("^", "`**` for a power"),
    ("²", "`**2`"),
    ("³", "`**3`"),
    ("& && AND", "`and`"),
    ("| || OR", "`or`"),
    ("! ~ NOT", "`not`"),
    ("not", "`(not ...)`, in parentheses"),
    ("=", "`==` to compare; a formula is one expression, and assigns nothing"),
    ("<> ≠", "`!=`"),
    ("=< ≤", "`<=`"),
    ("=> ≥", "`>=`"),
    ("− – — ‐ ‑", "the plain minus, `-`"),
    ("× · ⋅ ∗", "`*`"),
    ("÷ //", "`/`"),
    ("%", "a fraction, such as `0.1` for 10%; there is no remainder"),
    (",", "a point in a decimal, as in `1.5`"),
    ("; ，", "`,` between arguments"),
    ("[ {", "`(` to group, and lists only in `interp`"),
    ("\" ' “ ” ‘ ’", "numbers and names without quotes"),
    ("? : if elif then where ifelse con", "`A if CONDITION else B`"),
    ("ln", "`log`"),
    ("log10", "`log(x) / log(10)`"),
    ("log2", "`log(x) / log(2)`"),
    ("pow power", "`x ** y`"),
    ("e", "`exp(1)`, or `exp(x)` for `e ** x`"),
    ("π", "`pi`"),
    ("∞ infinity", "`inf`"),
    ("None nan null", "`inf` to forbid a step"),
    ("True true", "`1`"),
    ("False false", "`0`"),
    ("fabs absolute", "`abs`"),
    ("minimum", "`min`"),
    ("maximum", "`max`"),
    ("arctan", "`atan`"),
    ("clip clamp", "`min(max(x, low), high)`"),
    ("degrees", "`x * 180 / pi`"),
    ("radians", "`x * pi / 180`"),
    ("slope gradient", "`grade`, which is rise over length"),
    ("distance", "`length`"),
    ("elevation altitude", "`height`"),
    ("here", "`weight.here`"),
    ("there", "`weight.there`"),
];

fn spelling(typed: &str) -> Option<&'static str> {
    let entry = SPELLINGS.iter().find(|(texts, _)| texts.split(' ').any(|text| text == typed));
    entry.map(|&(_, spelling)| spelling)
}

/// Names the start of a token, since the excerpt shows the rest.
fn quote(token: &str) -> String {
    match token.chars().find(|&character| !is_printable(character)) {
        Some(character) => format!("U+{:04X}", u32::from(character)),
        None if token.chars().nth(40).is_some() => format!("`{token:.40}...`"),
        None => format!("`{token}`"),
    }
}

pub(super) fn unexpected(token: &str, expected: &str) -> String {
    if token.is_empty() {
        return format!("the formula ends too soon; expected {expected}");
    }
    let starts_operand = token == "(" || is_name(token) || is_number(token);
    let advice = match spelling(token) {
        // In these places the token is likelier a gap in the formula than a habit.
        _ if token == "," && !expected.starts_with("an operator") => format!("expected {expected}"),
        Some(spelling) => format!("write {spelling}"),
        None if token == ")" && expected == "an operator" => "no `(` is open".to_owned(),
        None if starts_operand && expected.starts_with("an operator") => {
            "expected an operator before it, such as `*`".to_owned()
        }
        None => format!("expected {expected}"),
    };
    format!("the formula has an unexpected {}; {advice}", quote(token))
}

pub(super) fn bad_number(token: &str) -> String {
    let advice = "write one like `2`, `0.5` or `1e-3`, and `*` between a number and a name";
    format!("{} is not a number; {advice}", quote(token))
}

/// `known` names are listed if nothing is close. `unlisted` ones are only suggested.
pub(super) fn unknown(kind: &str, name: &str, known: &[&str], unlisted: &[String]) -> String {
    let bare = ["math.", "Math.", "np.", "numpy."].iter().find_map(|it| name.strip_prefix(it));
    let bare = bare.unwrap_or(name);
    let candidates = known.iter().copied().chain(unlisted.iter().map(String::as_str));
    let advice = match (spelling(bare), closest(bare, candidates)) {
        (Some(spelling), _) => format!("write {spelling}"),
        (None, Some(closest)) => format!("did you mean `{closest}`?"),
        (None, None) if kind == "name" => format!("expected a layer, or {}", known.join(", ")),
        (None, None) => format!("expected one of {}", known.join(", ")),
    };
    format!("the formula has the unknown {kind} {}; {advice}", quote(name))
}
