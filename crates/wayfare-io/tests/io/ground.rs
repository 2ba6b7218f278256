//! Coordinate systems, lengths and heights. GDAL wrote the fixtures, and placed their cells.

use std::f64::consts::PI;

use wayfare::Board;
use wayfare_io::{FieldFormat, Format, Georeference, Map, open_map, read_features, write_field};

use crate::{fixture, fixture_names};

/// A map of open cells, and the notes on its lengths.
pub fn placed(shape: (usize, usize), affine: [f64; 6], system: Option<&str>) -> (Map, String) {
    let board = Board::from_numbers(shape.0, shape.1, vec![1_u8; shape.0 * shape.1]).unwrap();
    let mut map = Map::new(board, Format::Npy);
    let notes = map.place(Georeference::from_affine(affine, system).unwrap()).unwrap();
    (map, notes.iter().map(ToString::to_string).collect())
}

fn cells_at_4_east_51_north(map: &Map) -> Vec<(usize, usize)> {
    let features = read_features("p.csv", b"lon,lat\n4,51\n", map, None, u64::MAX).unwrap();
    assert_eq!(features.messages, []);
    features.rows[0].cells().collect()
}

#[test]
fn every_spelling_of_a_system_converts_as_in_gdal_and_survives_writing() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<_> = fixture_names().into_iter().filter(|it| it.starts_with("system")).collect();
    assert_eq!(names.len(), 6);
    for name in names {
        let map = fixture(&name);
        assert_eq!(cells_at_4_east_51_north(&map), [(8, 9)], "{name}");
        for path in ["out.asc", "out.tif"].map(|it| folder.path().join(it)) {
            write_field(&path, FieldFormat::of(&path).unwrap(), &map, &[0.0; 17 * 18]).unwrap();
            let back = open_map(&path, &Default::default()).unwrap();
            assert_eq!(cells_at_4_east_51_north(&back), [(8, 9)], "{name} as {path:?}");
        }
    }
}

#[test]
fn a_projection_gets_a_note_only_where_it_distorts_the_ground() {
    for name in ["conic.tif", "feet.tif", "dutch.asc"] {
        assert_eq!(fixture(&format!("system-{name}")).notes, [""; 0], "{name}");
    }
    for (name, words) in
        [("web.asc", "1.59"), ("mercator.tif", "1.49"), ("mollweide.tif", "the ground")]
    {
        let notes = fixture(&format!("system-{name}")).notes.concat();
        assert!(notes.contains(words), "{name}: {notes}");
    }
    assert_eq!(placed((2, 2), [30.0, 0.0, 0.0, 0.0, -30.0, 0.0], Some("EPSG:3857")).1, "");
}

#[test]
fn lengths_in_angles_follow_the_files_unit_and_ellipsoid() {
    // The first row lies along the equator, where a geodesic is an arc of a circle.
    for (name, length) in [
        ("angles-grads.tif", 6_378_249.2 * PI / 200.0),
        ("angles-mars.tif", 3_396_190.0 * PI / 180.0),
    ] {
        let lengths = fixture(name).row_lengths.unwrap();
        assert!((lengths.between(0, 0, 1) - length).abs() < 1e-6, "{name}");
        assert!(lengths.between(16, 16, 1) < 0.98 * length, "{name}");
    }
}

#[test]
fn a_raster_wraps_if_it_goes_once_round_and_has_no_given_size() {
    let strip =
        |cols, width| placed((1, cols), [width, 0.0, 0.0, 0.0, -1.0, 0.0], Some("EPSG:4326"));
    let (mut world, _) = strip(1080, 0.333_333);
    assert!(world.spans_globe() && !strip(359, 1.0).0.spans_globe());
    assert!(strip(361, 1.0).1.contains("more than 360"));
    world.set_cell_size((1.0, 1.0));
    assert!(!world.spans_globe() && world.row_lengths.is_none());
}

#[test]
fn a_raster_with_no_system_gets_a_note_if_it_looks_like_degrees() {
    let is_noted = |shape, size: f64, west, north| {
        placed(shape, [size, 0.0, west, 0.0, -size, north], None).1.contains("in degrees")
    };
    assert!(is_noted((18, 36), 10.0, -180.0, 90.0) && is_noted((4, 4), 0.25, 8.0, 47.0));
    assert!(!is_noted((4, 4), 1.0, 0.0, 4.0) && !is_noted((4, 4), 0.5, 500_000.0, 47.0));
}

#[test]
fn a_point_on_a_grid_line_is_in_the_cell_that_rasterio_gives() {
    let place = Georeference::from_affine([0.1, 0.0, 0.0, 0.0, -0.1, 1.0], None).unwrap();
    for index in 0..10 {
        let point = (index as f64 / 10.0, (10 - index) as f64 / 10.0);
        assert_eq!(place.cell(point), Some((index, index)));
    }
}

#[test]
fn heights_take_their_scale_from_tags_and_their_unit_from_tags_or_the_system() {
    assert_eq!(fixture("heights-vertical.tif").height_unit(), Some(1200.0 / 3937.0));
    assert_eq!(fixture("ramp-plain.tif").height_unit(), None);
    assert_eq!(fixture("system-feet.tif").length_unit(), Some(0.3048));
    let tagged = fixture("heights-tagged.tif");
    assert_eq!((tagged.height_unit(), tagged.board.weight((0, 1))), (Some(0.3048), Some(5.0)));
    assert_eq!(tagged.scaled(2.0, u64::MAX).unwrap().board.weight((0, 1)), Some(205.0));
}

#[test]
fn resampling_is_bilinear_and_keeps_holes() {
    let affine = |size| [size, 0.0, 500_000.0, 0.0, -size, 5e6];
    let (mut coarse, _) = placed((1, 3), affine(20.0), Some("EPSG:32633"));
    coarse.board = Board::from_numbers(1, 3, vec![0.0, 8.0, f64::NAN]).unwrap();
    let onto = |system| coarse.clone().resampled(&placed((1, 7), affine(10.0), system).0, u64::MAX);
    let respelt = fixture("hole.asc").georeference.unwrap().wkt();
    for system in [None, Some("EPSG:32633"), respelt.as_deref()] {
        assert_eq!(crate::show(&onto(system).unwrap().board), "0 2 6 8 # # #");
    }
    assert!(onto(Some("EPSG:32634")).unwrap_err().to_string().contains("gdalwarp"));
    let (far, _) = placed((1, 7), [10.0, 0.0, 0.0, 0.0, -10.0, 0.0], None);
    assert!(coarse.resampled(&far, u64::MAX).unwrap_err().to_string().contains("the extent"));
}

#[test]
fn a_system_that_is_not_understood_is_refused() {
    for name in ["EPSG:1", "UTM 33", &"A[".repeat(100_000)] {
        assert!(Georeference::from_affine([1.0, 0.0, 0.0, 0.0, -1.0, 0.0], Some(name)).is_err());
    }
}
