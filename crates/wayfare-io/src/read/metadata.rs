//! What is said about a raster beside its cells, and the XML in which GDAL says it.

use roxmltree::{Document, Node};

use super::nodata::Nodata;
use crate::system::System;
use crate::text::{parse_number, quote};
use crate::{Error, Result, Scale};

/// What one source says of a raster, and of the band that is read.
#[derive(Default)]
pub(super) struct Metadata {
    /// As [`Georeference::affine`](crate::Georeference::affine) gives it.
    pub(super) affine: Option<[f64; 6]>,
    pub(super) system: Option<System>,
    pub(super) nodata: Option<Nodata>,
    pub(super) factor: Option<f64>,
    pub(super) offset: Option<f64>,
    pub(super) unit: Option<String>,
}

impl Metadata {
    /// What a `.aux.xml` file says. Bands count from 1.
    pub(super) fn of_auxiliary(xml: &str, band: usize) -> Result<Self> {
        let (document, number) = (document(xml)?, band.to_string());
        let root = document.root_element();
        // ArcGIS keeps the system in a part of its own.
        let of_esri = || root.descendants().find(|it| it.has_tag_name("WKT"))?.text();
        let mut bands = root.children().filter(|it| it.has_tag_name("PAMRasterBand"));
        let band = bands.find(|it| it.attribute("band").unwrap_or("1") == number);
        let said = |name| child(band?, name);
        Ok(Self {
            affine: child(root, "GeoTransform").map(affine).transpose()?,
            system: child(root, "SRS").or_else(of_esri).map(System::described),
            nodata: said("NoDataValue").map(Nodata::parse).transpose()?,
            ..Self::of_scale(["Scale", "Offset", "UnitType"].map(said))?
        })
    }

    /// What the tag `GDAL_METADATA` of a TIFF says.
    pub(super) fn of_tag(xml: &str, band: usize) -> Result<Self> {
        // Other programs fill the tag with text of their own, which need not be sound.
        if !xml.contains("role=") {
            return Ok(Self::default());
        }
        let (document, sample) = (document(xml)?, (band - 1).to_string());
        Self::of_scale(["scale", "offset", "unittype"].map(|role| {
            let mut items = document.descendants().filter(|it| it.attribute("role") == Some(role));
            items.find(|item| item.attribute("sample") == Some(&sample))?.text()
        }))
    }

    fn of_scale([factor, offset, unit]: [Option<&str>; 3]) -> Result<Self> {
        let number = |what: &str, text| {
            parse_number(text).ok_or_else(|| Error::invalid(what, quote(text), "a number"))
        };
        let factor = factor.map(|text| number("the scale", text)).transpose()?;
        let offset = offset.map(|text| number("the offset", text)).transpose()?;
        Ok(Self { factor, offset, unit: unit.map(String::from), ..Self::default() })
    }

    /// Takes whatever this leaves out from a source of lower rank.
    pub(super) fn fall_back_on(&mut self, other: Self) {
        self.affine = self.affine.or(other.affine);
        self.system = self.system.take().or(other.system);
        self.nodata = self.nodata.or(other.nodata);
        self.factor = self.factor.or(other.factor);
        self.offset = self.offset.or(other.offset);
        self.unit = self.unit.take().or(other.unit);
    }

    pub(super) fn scale(&self) -> Result<Scale> {
        Scale::new(self.factor.unwrap_or(1.0), self.offset.unwrap_or(0.0), self.unit.as_deref())
    }
}

fn document(xml: &str) -> Result<Document<'_>> {
    Document::parse(xml).map_err(|cause| Error::unreadable("GDAL's metadata", cause, "XML"))
}

/// The text of the child of this name, unless that is blank.
fn child<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let text = parent.children().find(|it| it.has_tag_name(name))?.text()?;
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn affine(text: &str) -> Result<[f64; 6]> {
    match text.split(',').map(parse_number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, x_col, x_row, y, y_col, y_row]) => Ok([x_col, x_row, x, y_col, y_row, y]),
        _ => Err(Error::invalid("the GeoTransform", quote(text), "six numbers")),
    }
}
