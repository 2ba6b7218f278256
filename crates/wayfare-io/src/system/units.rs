//! Units, by their EPSG codes and by the names that people give them.

use crate::text::folded;

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// The code, the metres, and the names without capitals or punctuation.
const LENGTHS: [(u16, f64, &[&str]); 9] = [
    (9001, 1.0, &["m", "metre", "meter", "masl", "mamsl"]),
    (9002, FOOT, &["ft", "foot", "feet", "internationalfoot", "internationalfeet", "intlfoot"]),
    (
        9003,
        SURVEY_FOOT,
        &["ussurveyfoot", "ussurveyfeet", "usft", "ftus", "footus", "usfoot", "usfeet"],
    ),
    (9014, 1.8288, &["fathom"]),
    (9036, 1000.0, &["km", "kilometre", "kilometer"]),
    (9096, 0.9144, &["yd", "yard"]),
    (1025, 0.001, &["mm", "millimetre", "millimeter"]),
    (1033, 0.01, &["cm", "centimetre", "centimeter"]),
    (u16::MAX, 0.1, &["dm", "decimetre", "decimeter"]),
];

pub(super) fn metres_coded(code: u16) -> Option<f64> {
    LENGTHS.iter().find(|unit| unit.0 == code).map(|unit| unit.1)
}

pub(crate) fn metres_named(name: &str) -> Option<f64> {
    let name = folded(name);
    let singular = name.strip_suffix('s').unwrap_or(&name);
    let unit = LENGTHS.iter().find(|unit| unit.2.contains(&&*name) || unit.2.contains(&singular));
    unit.map(|unit| unit.1)
}

/// The unit of a vertical system. These are all of EPSG's that are not in metres.
pub(super) fn metres_of_vertical_system(code: u16) -> f64 {
    match code {
        5614 | 6130..=6132 | 8050 | 8051 | 8228 | 8897 => FOOT,
        5702 | 6358..=6360 | 8052 | 8053 | 10919 => SURVEY_FOOT,
        5754 => 0.304_800_749_1,
        _ => 1.0,
    }
}

/// Whether this is one of EPSG's vertical systems whose axis points down.
pub(super) fn is_of_depth(code: u16) -> bool {
    const SINGLE: [u16; 26] = [
        5336, 5612, 5614, 5706, 5715, 5734, 5739, 5789, 5831, 5873, 7976, 8051, 8053, 8358, 8378,
        8897, 9287, 9288, 9672, 10150, 10151, 10349, 10364, 10649, 10650, 10678,
    ];
    SINGLE.contains(&code)
        || matches!(code, 5861..=5867 | 6357..=6359 | 10370..=10379 | 10547..=10552)
}

pub(super) fn degrees_coded(code: u16) -> Option<f64> {
    Some(match code {
        9101 => 1_f64.to_degrees(),
        9102 | 9122 => 1.0,
        9103 => 1.0 / 60.0,
        9104 => 1.0 / 3600.0,
        9105 | 9106 => 0.9,
        _ => return None,
    })
}

/// Files round the radians in a degree, but a degree must stay exactly 1.
pub(super) fn degrees_in(radians: f64) -> f64 {
    let degrees = radians.to_degrees();
    if (degrees - 1.0).abs() < 1e-6 { 1.0 } else { degrees }
}
