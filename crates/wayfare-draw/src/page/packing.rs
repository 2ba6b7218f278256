//! Bulky data, made small. `data.js` undoes both steps.

use std::io::Write;
use std::mem;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value as Json;

/// Each number less the one before it. A search takes small steps, so these compress well.
pub(super) fn differences(numbers: impl IntoIterator<Item = i64>) -> Json {
    let mut before = 0;
    numbers.into_iter().map(|number| number - mem::replace(&mut before, number)).collect()
}

/// JSON, through gzip and base64.
pub(super) fn packed(json: &Json) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
    let bytes = encoder.write_all(json.to_string().as_bytes()).and_then(|()| encoder.finish());
    STANDARD.encode(bytes.expect("memory takes any write"))
}
