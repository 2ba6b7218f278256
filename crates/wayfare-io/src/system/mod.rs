//! Coordinate systems. One is stored as GeoTIFF's keys, so that it reaches an output as it came.
//! What it means is read from its well-known text (WKT), which every source can be turned into.

mod conversion;
mod keys;
mod units;
mod wkt;

use proj4rs_geodesic::Geodesic;

use crate::tags::{Key, Tag};
use crate::text::quote;
use crate::{Error, Result};
pub(crate) use conversion::Conversion;
pub(crate) use units::metres_named;
use wkt::Node;

/// The code of longitude and latitude on WGS 84.
pub(crate) const WGS_84: u16 = 4326;

/// Values of [`Key::ModelType`]. The last also stands in for an EPSG code.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// The value of [`Key::RasterType`] that puts coordinates at the centres of cells.
const PIXEL_IS_POINT: u16 = 2;

/// How ESRI and GDAL put well-known text into a citation.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// A coordinate system as GeoTIFF's keys. With no keys it is unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct System {
    /// A header and then the keys, four numbers each: key, tag that holds it, count, value.
    pub(crate) keys: Vec<u16>,
    pub(crate) doubles: Vec<f64>,
    pub(crate) text: Vec<u8>,
}

impl System {
    /// The system that a side file names. Text that is not understood is kept.
    pub(crate) fn described(text: &str) -> Self {
        Self::named(text).unwrap_or_else(|_| Self::from_wkt(text))
    }

    fn from_wkt(wkt: &str) -> Self {
        let wkt = wkt.trim();
        let text = format!("{WKT_PREFIX}{wkt}|").into_bytes();
        let Ok(length) = u16::try_from(text.len()) else { return Self::default() };
        let (model, crs) = match wkt::is_geographic(wkt) {
            true => (GEOGRAPHIC, Key::GeographicCrs),
            false => (PROJECTED, Key::ProjectedCrs),
        };
        let code = Node::parse(wkt).and_then(|root| root.horizontal()?.code());
        let mut keys = vec![[Key::ModelType as u16, 0, 1, code.map_or(USER_DEFINED, |_| model)]];
        keys.extend(code.map(|code| [crs as u16, 0, 1, code]));
        keys.push([Key::ProjectedCitation as u16, Tag::GeoAsciiParams as u16, length, 0]);
        keys.insert(0, [1, 1, 0, keys.len() as u16]);
        Self { keys: keys.concat(), doubles: Vec::new(), text }
    }

    /// The system that well-known text describes, or that a name such as `EPSG:32633` stands for.
    pub(crate) fn named(name: &str) -> Result<Self> {
        let wkt = code_in(name).and_then(wkt::registered).unwrap_or(name);
        if Node::parse(wkt).is_some_and(|root| root.horizontal().is_some()) {
            return Ok(Self::from_wkt(wkt));
        }
        let expected = "well-known text, or a common code such as EPSG:32633";
        Err(Error::invalid("the coordinate system", quote(name), expected))
    }

    pub(crate) fn is_known(&self) -> bool {
        self.number(Key::ModelType).is_some() || self.epsg().is_some()
    }

    /// Whether its coordinates are longitudes and latitudes.
    pub(crate) fn is_in_angles(&self) -> bool {
        match self.number(Key::ModelType) {
            Some(PROJECTED) => false,
            Some(GEOGRAPHIC) => true,
            _ if self.number(Key::ProjectedCrs).is_some() => false,
            _ => self
                .cited_wkt()
                .map_or(self.number(Key::GeographicCrs).is_some(), |wkt| wkt::is_geographic(&wkt)),
        }
    }

    /// Whether it may be a map of a globe, and not just a plane such as a building site's.
    pub(crate) fn is_projected(&self) -> bool {
        match self.tree().filter(|root| root.horizontal().is_some()) {
            Some(root) => root.find(wkt::PROJECTED).is_some(),
            None if self.cited_wkt().is_some() => !self.is_in_angles(),
            None => self.number(Key::ModelType) == Some(PROJECTED),
        }
    }

    /// Whether the file's coordinates are those of cells' centres, not of their corners.
    pub(crate) fn ties_centres(&self) -> bool {
        self.number(Key::RasterType) == Some(PIXEL_IS_POINT)
    }

    pub(crate) fn epsg(&self) -> Option<u16> {
        self.code(if self.is_in_angles() { Key::GeographicCrs } else { Key::ProjectedCrs })
    }

    /// Its well-known text: the file's own, or that of its code, or one made from its keys.
    pub(crate) fn wkt(&self) -> Option<String> {
        let registered = || self.epsg().and_then(wkt::registered).map(String::from);
        self.cited_wkt().or_else(registered).or_else(|| self.spelt_out())
    }

    /// The degrees in a unit of its coordinates, if those are angles.
    pub(crate) fn degrees_per_unit(&self) -> Option<f64> {
        let written = || self.written_unit().map(units::degrees_in);
        self.is_in_angles().then(|| self.keyed_angle().or_else(written).unwrap_or(1.0))
    }

    /// The metres in its unit of length, if it tells. Lengths between angles are in metres.
    pub(crate) fn metres_per_unit(&self) -> Option<f64> {
        let plain = || self.keyed_length().or_else(|| self.written_unit());
        if self.is_in_angles() { Some(1.0) } else { plain() }
    }

    /// The metres in its unit of height, if it has a vertical part.
    pub(crate) fn metres_per_height(&self) -> Option<f64> {
        let keyed = self.number(Key::VerticalUnits).and_then(units::metres_coded);
        let coded = || self.code(Key::VerticalCrs).map(units::metres_of_vertical_system);
        keyed.or_else(coded).or_else(|| self.tree()?.find(wkt::VERTICAL)?.unit())
    }

    /// Whether it has a vertical part that counts downwards.
    pub(crate) fn is_of_depth(&self) -> bool {
        let points_down = || {
            let tree = self.tree()?;
            let direction = tree.find(wkt::VERTICAL)?.find(&["AXIS"])?.text(1)?;
            Some(direction.eq_ignore_ascii_case("down"))
        };
        self.code(Key::VerticalCrs).map(units::is_of_depth).or_else(points_down) == Some(true)
    }

    /// Its ellipsoid, or else that of WGS 84.
    pub(crate) fn ellipsoid(&self) -> Geodesic {
        let axes = self.tree().and_then(|root| root.ellipsoid());
        axes.map_or_else(Geodesic::wgs84, |(radius, flattening)| Geodesic::new(radius, flattening))
    }

    fn tree(&self) -> Option<Node> {
        Node::parse(&self.wkt()?)
    }

    fn written_unit(&self) -> Option<f64> {
        self.tree()?.horizontal()?.unit()
    }
}

/// The EPSG code in a name such as `EPSG:27700`, or in its URN or URL.
pub(crate) fn code_in(name: &str) -> Option<u16> {
    let name = name.trim().to_ascii_uppercase();
    match name.rsplit_once([':', '/'])? {
        (_, "CRS84") => Some(WGS_84),
        (register, code) => code.parse().ok().filter(|_| register.contains("EPSG")),
    }
}
