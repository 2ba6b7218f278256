//! Tells a file's format from its content, and then from its extension.

use std::path::Path;

use super::context::Context;
use super::{asc, foreign, image, json, movingai, npy, tiff};
use crate::{Format, Result};

/// The format that the user gave, or that of a file that is not text, or `None` if it may be text.
pub(super) fn given_or_binary(bytes: &[u8], context: &Context) -> Result<Option<Format>> {
    if context.options.format.is_some() {
        return Ok(context.options.format);
    }
    foreign::check_bytes(bytes)?;
    Ok(if bytes.starts_with(npy::MAGIC) {
        Some(Format::Npy)
    } else if tiff::is_tiff(bytes) {
        Some(Format::GeoTiff)
    } else {
        let promised = Format::of_path(Path::new(context.name));
        image::format(bytes).or(promised.filter(|it| it.is_binary()))
    })
}

/// The format that a text's header, brackets or extension declares. `chars` has none of these, and
/// a table need not.
pub(super) fn declared_format(text: &str, context: &Context) -> Result<Option<Format>> {
    foreign::check_markup(text)?;
    Ok(if asc::is_asc(text) {
        Some(Format::Asc)
    } else if movingai::is_movingai(text) {
        Some(Format::MovingAi)
    } else if json::is_json(text) {
        Some(Format::Json)
    } else {
        foreign::check_yaml(text, context.name)?;
        Format::of_path(Path::new(context.name))
            .filter(|it| matches!(it, Format::Table | Format::Json))
    })
}
