//! GDAL's XML about a raster: a `.aux.xml` file, or the like of it within a TIFF.

use roxmltree::{Document, Node};

use crate::read::nodata::Nodata;
use crate::system::System;
use crate::text::{parse_number, quote};
use crate::{Error, Result, Scale};

#[derive(Default)]
pub(in crate::read) struct Auxiliary {
    pub(super) affine: Option<[f64; 6]>,
    pub(super) system: Option<System>,
    /// Each with its number from 0.
    bands: Vec<(usize, Band)>,
}

/// What is said of one band.
#[derive(Clone, Default)]
pub(in crate::read) struct Band {
    pub(in crate::read) nodata: Option<Nodata>,
    pub(in crate::read) factor: Option<f64>,
    pub(in crate::read) offset: Option<f64>,
    unit: Option<String>,
}

impl Auxiliary {
    pub(super) fn parse(xml: &str) -> Result<Self> {
        let document = document(xml)?;
        let root = document.root_element();
        // ArcGIS keeps the system in a part of its own.
        let of_esri = || root.descendants().find(|it| it.has_tag_name("WKT"))?.text();
        let system = child(root, "SRS").or_else(of_esri);
        let system = system.map(|text| System::named(text).unwrap_or(System::from_wkt(text)));
        let mut bands = Vec::new();
        for band in root.children().filter(|it| it.has_tag_name("PAMRasterBand")) {
            let number = band.attribute("band").and_then(|it| it.parse::<usize>().ok());
            let said = ["NoDataValue", "Scale", "Offset", "UnitType"].map(|it| child(band, it));
            bands.push((number.unwrap_or(1).wrapping_sub(1), Band::new(said)?));
        }
        Ok(Self { affine: child(root, "GeoTransform").map(affine).transpose()?, system, bands })
    }

    /// The band of this number from 0.
    pub(in crate::read) fn band(&self, number: usize) -> Band {
        self.bands.iter().find(|it| it.0 == number).map(|it| it.1.clone()).unwrap_or_default()
    }
}

impl Band {
    fn new([nodata, factor, offset, unit]: [Option<&str>; 4]) -> Result<Self> {
        Ok(Self {
            nodata: nodata.map(Nodata::parse).transpose()?,
            factor: factor.map(|text| number("the scale", text)).transpose()?,
            offset: offset.map(|text| number("the offset", text)).transpose()?,
            unit: unit.map(String::from),
        })
    }

    /// What the tag `GDAL_METADATA` of a TIFF says of the band of this number from 0.
    pub(in crate::read) fn of_tag(xml: &str, number: usize) -> Result<Self> {
        // Other programs fill the tag with text of their own, which need not be sound.
        if !xml.contains("role=") {
            return Ok(Self::default());
        }
        let (document, sample) = (document(xml)?, number.to_string());
        let item = |role| {
            let mut items = document.descendants().filter(|it| it.attribute("role") == Some(role));
            items.find(|item| item.attribute("sample") == Some(&sample))?.text()
        };
        Self::new([None, item("scale"), item("offset"), item("unittype")])
    }

    /// This, with whatever it leaves out taken from `other`.
    pub(in crate::read) fn or(self, other: Self) -> Self {
        Self {
            nodata: self.nodata.or(other.nodata),
            factor: self.factor.or(other.factor),
            offset: self.offset.or(other.offset),
            unit: self.unit.or(other.unit),
        }
    }

    pub(in crate::read) fn scale(&self) -> Result<Scale> {
        Scale::new(self.factor.unwrap_or(1.0), self.offset.unwrap_or(0.0), self.unit.as_deref())
    }
}

fn document(xml: &str) -> Result<Document<'_>> {
    let damaged = |cause| Error::invalid("GDAL's metadata", format!("unreadable ({cause})"), "XML");
    Document::parse(xml).map_err(damaged)
}

/// The text of the child of this name, unless that is blank.
fn child<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let text = parent.children().find(|it| it.has_tag_name(name))?.text()?;
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn number(what: &str, text: &str) -> Result<f64> {
    parse_number(text).ok_or_else(|| Error::invalid(what, quote(text), "a number"))
}

fn affine(text: &str) -> Result<[f64; 6]> {
    match text.split(',').map(parse_number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, x_col, x_row, y, y_col, y_row]) => Ok([x_col, x_row, x, y_col, y_row, y]),
        _ => Err(Error::invalid("the GeoTransform", quote(text), "six numbers")),
    }
}
