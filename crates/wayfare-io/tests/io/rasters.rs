//! Files that NumPy, rasterio and Pillow wrote. See make_fixtures.py.

use std::fs;

use wayfare::Position;
use wayfare_io::open_map;

use crate::{fixture, fixture_names, fixtures, options, refuses, show};

fn ramp((row, col): Position) -> f64 {
    ((3 * row + 5 * col) % 16) as f64
}

#[track_caller]
fn holds(name: &str, weight: impl Fn(Position) -> Option<f64>) {
    let board = fixture(name).board;
    assert_eq!((board.rows(), board.cols()), (17, 18), "{name}");
    board.positions().for_each(|at| assert_eq!(board.weight(at), weight(at), "{name} at {at:?}"));
}

#[test]
fn every_encoding_gives_the_stored_samples() {
    let mut checked = 0;
    for name in fixture_names() {
        match &name[..4] {
            "ramp" => holds(&name, |at| Some(ramp(at))),
            "real" => holds(&name, |at| Some(ramp(at) * 1.25 - 4.0)),
            "hole" => holds(&name, |at| (at != (1, 2)).then(|| ramp(at))),
            _ => continue,
        }
        checked += 1;
    }
    assert!(checked > 40, "only {checked} fixtures");
}

#[test]
fn tiles_left_out_are_nodata() {
    holds("sparse.tif", |at| (at.0 == 16).then(|| ramp(at)));
}

#[test]
fn bools_and_colours_become_numbers_with_a_note() {
    // Pillow's `convert("L")` also makes 124 of the orange.
    for (name, cells) in
        [("bool.npy", "1 0"), ("black-and-white.png", "255 0"), ("orange.png", "124")]
    {
        let map = fixture(name);
        assert_eq!((&*show(&map.board), map.notes.len()), (cells, 1));
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (name, words) in [
        ("lerc.tif", "LERC"),
        ("complex.npy", "complex"),
        ("ramp-bands-planar.tif", "bands is 3; expected 1, or --band"),
        ("ramp-bands-first.npy", "--band"),
    ] {
        refuses(name, fs::read(fixtures().join(name)).unwrap(), words);
    }
    let error = open_map(&fixtures().join("ramp-plain.tif"), &options(|it| it.band = Some(2)));
    assert!(error.unwrap_err().to_string().contains("the band is 2"));
}

#[test]
fn cells_lie_where_the_writer_put_them() {
    for (name, centre, cell_size) in [
        ("ramp-plain.tif", (500_025.0, 3_999_955.0), (30.0, 10.0)),
        ("ramp-point.tif", (500_025.0, 3_999_955.0), (30.0, 10.0)),
        ("hole.asc", (500_025.0, 3_999_955.0), (30.0, 10.0)),
        ("ramp-rotated.tif", (119.5, 201.0), (10.0, 5.0)),
    ] {
        let map = fixture(name);
        let georeference = map.georeference.unwrap();
        assert_eq!(georeference.centre((1, 2)), centre, "{name}");
        assert_eq!(georeference.cell(centre), Some((1, 2)), "{name}");
        assert_eq!(map.cell_size, Some(cell_size), "{name}");
    }
    assert_eq!(fixture("ramp-plain.tif").georeference.unwrap().epsg(), Some(32633));
    assert_eq!(fixture("ramp-pillow.tif").georeference, None);
}

#[test]
fn degrees_become_metres() {
    // At 60 degrees north, a degree of latitude is 111,412 m and one of longitude 55,800 m.
    for name in ["ramp-degrees.tif", "ramp-degrees.asc"] {
        let map = fixture(name);
        let (height, width) = map.cell_size.unwrap();
        assert!(
            (height - 1114.12).abs() < 0.01 && (width - 558.0).abs() < 0.01,
            "{height} x {width}"
        );
        assert!(map.notes[0].contains("degrees into metres at latitude 60.00"));
    }
}

#[test]
fn a_given_cell_size_replaces_the_files_and_its_notes() {
    let given = crate::options(|it| it.cell_size = Some((2.0, 3.0)));
    let text = b"ncols 1\nnrows 1\nxllcorner 8\nyllcorner 47\ncellsize 0.001\n1\n";
    let read = |options| wayfare_io::read_map("degrees.asc", text, options).unwrap();
    let default = wayfare_io::ReadOptions::default();
    assert_eq!(read(&default).notes.len(), 1);
    assert_eq!((read(&given).cell_size, read(&given).notes), (Some((2.0, 3.0)), vec![]));
}

#[test]
fn a_georeference_travels_as_bytes() {
    for name in ["ramp-plain.tif", "ramp-point.tif", "ramp-rotated.tif", "ramp-degrees.asc"] {
        let sent = fixture(name).georeference.unwrap();
        let back = wayfare_io::Georeference::from_bytes(&sent.to_bytes()).unwrap();
        assert_eq!((back.centre((3, 4)), back.epsg()), (sent.centre((3, 4)), sent.epsg()));
    }
    assert!(wayfare_io::Georeference::from_bytes(b"123").is_err());
}
