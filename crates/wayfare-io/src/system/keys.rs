//! Reads GeoTIFF's keys, and writes the system that they spell out as well-known text.

use super::wkt::{self, Node};
use super::{System, USER_DEFINED, WKT_PREFIX, units};
use crate::tags::{Key, Tag};

/// What a method calls the latitude and the longitude on which it is centred.
const ORIGIN: [&str; 2] = ["latitude_of_origin", "central_meridian"];
const CENTRE: [&str; 2] = ["latitude_of_center", "longitude_of_center"];

/// The values of [`Key::Method`].
const METHODS: [(u16, &str, [&str; 2]); 25] = [
    (1, "Transverse_Mercator", ORIGIN),
    (3, "Hotine_Oblique_Mercator", CENTRE),
    (7, "Mercator_1SP", ORIGIN),
    (8, "Lambert_Conformal_Conic_2SP", ORIGIN),
    (9, "Lambert_Conformal_Conic_1SP", ORIGIN),
    (10, "Lambert_Azimuthal_Equal_Area", CENTRE),
    (11, "Albers_Conic_Equal_Area", CENTRE),
    (12, "Azimuthal_Equidistant", CENTRE),
    (13, "Equidistant_Conic", CENTRE),
    (14, "Stereographic", ORIGIN),
    (15, "Polar_Stereographic", ORIGIN),
    (16, "Oblique_Stereographic", ORIGIN),
    (17, "Equirectangular", ORIGIN),
    (18, "Cassini_Soldner", ORIGIN),
    (19, "Gnomonic", ORIGIN),
    (20, "Miller_Cylindrical", CENTRE),
    (21, "Orthographic", ORIGIN),
    (22, "Polyconic", ORIGIN),
    (23, "Robinson", CENTRE),
    (24, "Sinusoidal", CENTRE),
    (25, "VanDerGrinten", ORIGIN),
    (26, "New_Zealand_Map_Grid", ORIGIN),
    (27, "Transverse_Mercator_South_Orientated", ORIGIN),
    (28, "Cylindrical_Equal_Area", ORIGIN),
    (9815, "Hotine_Oblique_Mercator_Azimuth_Center", CENTRE),
];

impl System {
    pub(super) fn number(&self, key: Key) -> Option<u16> {
        self.entry(key).filter(|entry| entry[1] == 0).map(|entry| entry[3])
    }

    /// The EPSG code that a key holds.
    pub(super) fn code(&self, key: Key) -> Option<u16> {
        self.number(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    pub(super) fn cited_wkt(&self) -> Option<String> {
        let citations = [Key::ProjectedCitation, Key::Citation, Key::GeographicCitation];
        citations.into_iter().find_map(|key| {
            let citation =
                String::from_utf8_lossy(self.part(key, Tag::GeoAsciiParams, &self.text)?);
            Some(citation.trim_end_matches('|').split_once(WKT_PREFIX)?.1.to_owned())
        })
    }

    /// The metres in the unit of length.
    pub(super) fn keyed_length(&self) -> Option<f64> {
        let coded = self.number(Key::LinearUnits).and_then(units::metres_coded);
        coded.or_else(|| self.size(Key::LinearUnitSize))
    }

    /// The degrees in the unit of angle.
    pub(super) fn keyed_angle(&self) -> Option<f64> {
        let coded = self.number(Key::AngularUnits).and_then(units::degrees_coded);
        coded.or_else(|| self.size(Key::AngularUnitSize).map(units::degrees_in))
    }

    /// The text of a system that the keys define part by part.
    pub(super) fn spelt_out(&self) -> Option<String> {
        if self.is_in_angles() {
            return self.globe();
        }
        let (projection, metres) = (self.projection()?, self.keyed_length().unwrap_or(1.0));
        let unit = if metres == 1.0 { "metre" } else { "unknown" };
        Some(format!(r#"PROJCS["unknown",{},{projection},UNIT["{unit}",{metres}]]"#, self.globe()?))
    }

    fn globe(&self) -> Option<String> {
        let registered = self.code(Key::GeographicCrs).and_then(wkt::registered);
        if let Some(wkt) = registered.filter(|wkt| wkt.starts_with("GEOGCS")) {
            return Some(wkt.to_owned());
        }
        let datum = self.registered(Key::Datum, "DATUM").or_else(|| self.datum())?;
        let degrees = self.keyed_angle().unwrap_or(1.0);
        let meridian = self.registered(Key::PrimeMeridian, "PRIMEM").unwrap_or_else(|| {
            let longitude = self.double(Key::PrimeMeridianLongitude).unwrap_or(0.0);
            let name = if longitude == 0.0 { "Greenwich" } else { "unknown" };
            format!(r#"PRIMEM["{name}",{longitude}]"#)
        });
        let (unit, radians) =
            (if degrees == 1.0 { "degree" } else { "unknown" }, degrees.to_radians());
        Some(format!(r#"GEOGCS["unknown",{datum},{meridian},UNIT["{unit}",{radians}]]"#))
    }

    fn datum(&self) -> Option<String> {
        let ellipsoid = self.registered(Key::Ellipsoid, "SPHEROID").or_else(|| {
            let major = self.size(Key::SemiMajorAxis)?;
            let minor = self.size(Key::SemiMinorAxis).filter(|&minor| minor < major);
            let inverse =
                self.double(Key::InverseFlattening).or(minor.map(|it| major / (major - it)));
            Some(format!(r#"SPHEROID["unknown",{major},{}]"#, inverse.unwrap_or(0.0)))
        })?;
        let shift = self.part(Key::ToWgs84, Tag::GeoDoubleParams, &self.doubles);
        let shift = shift.map_or(String::new(), |numbers| format!(",TOWGS84{numbers:?}"));
        Some(format!(r#"DATUM["unknown",{ellipsoid}{shift}]"#))
    }

    /// The part of a geographic system whose code a key holds.
    fn registered(&self, key: Key, keyword: &str) -> Option<String> {
        let code = self.code(key)?;
        let part = |globe: Node| {
            globe.find(&[keyword]).filter(|part| part.code() == Some(code)).map(Node::to_string)
        };
        wkt::registered_globes().find_map(part)
    }

    fn projection(&self) -> Option<String> {
        let (method, parameters) = self.utm().or_else(|| self.method())?;
        let parameters =
            parameters.iter().map(|(name, it)| format!(r#",PARAMETER["{name}",{it}]"#));
        Some(format!(r#"PROJECTION["{method}"]{}"#, parameters.collect::<String>()))
    }

    /// The zones of UTM have the codes from 16001 in the north, and from 16101 in the south.
    fn utm(&self) -> Option<(&str, Vec<(&str, f64)>)> {
        let code @ (16001..=16060 | 16101..=16160) = self.code(Key::Projection)? else {
            return None;
        };
        let metres = self.keyed_length().unwrap_or(1.0);
        let parameters = vec![
            ("latitude_of_origin", 0.0),
            ("central_meridian", f64::from(code % 100) * 6.0 - 183.0),
            ("scale_factor", 0.9996),
            ("false_easting", 5e5 / metres),
            ("false_northing", if code > 16100 { 1e7 / metres } else { 0.0 }),
        ];
        Some(("Transverse_Mercator", parameters))
    }

    /// Writers differ on which key holds a parameter, so each is looked for in all that might.
    fn method(&self) -> Option<(&str, Vec<(&str, f64)>)> {
        use Key::*;
        let code = self.number(Method)?;
        let (_, name, [latitude, longitude]) = METHODS.into_iter().find(|it| it.0 == code)?;
        let places: [(&str, &[Key]); 9] = [
            (latitude, &[OriginLatitude, FalseOriginLatitude, CentreLatitude]),
            (longitude, &[PoleLongitude, OriginLongitude, FalseOriginLongitude, CentreLongitude]),
            ("standard_parallel_1", &[Parallel1]),
            ("standard_parallel_2", &[Parallel2]),
            ("azimuth", &[Azimuth]),
            ("rectified_grid_angle", &[GridAngle]),
            ("scale_factor", &[OriginScale, CentreScale]),
            ("false_easting", &[FalseEasting, FalseOriginEasting, CentreEasting]),
            ("false_northing", &[FalseNorthing, FalseOriginNorthing, CentreNorthing]),
        ];
        let value = |keys: &[Key]| keys.iter().find_map(|&key| self.double(key));
        let parameters = places.into_iter().filter_map(|(name, keys)| Some((name, value(keys)?)));
        let is_secant = name == "Mercator_1SP" && self.double(Parallel1).is_some();
        Some((if is_secant { "Mercator_2SP" } else { name }, parameters.collect()))
    }

    fn entry(&self, key: Key) -> Option<[u16; 4]> {
        self.keys.as_chunks().0.iter().skip(1).copied().find(|entry| entry[0] == key as u16)
    }

    /// The values of a key that are among `all` those of `tag`.
    fn part<'a, T>(&self, key: Key, tag: Tag, all: &'a [T]) -> Option<&'a [T]> {
        let [.., length, start] = self.entry(key).filter(|entry| entry[1] == tag as u16)?;
        all.get(start.into()..)?.get(..length.into())
    }

    fn double(&self, key: Key) -> Option<f64> {
        let numbers = self.part(key, Tag::GeoDoubleParams, &self.doubles)?;
        numbers.first().copied().filter(|number| number.is_finite())
    }

    fn size(&self, key: Key) -> Option<f64> {
        self.double(key).filter(|&size| size > 0.0)
    }
}
