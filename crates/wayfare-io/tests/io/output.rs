//! Fields, GeoJSON, and files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};

use serde_json::json;
use tempfile::tempdir;
use wayfare_io::text::csv_cell;
use wayfare_io::{
    FieldFormat, ReadOptions, geojson, open_map, write_field, write_integers, write_whole,
};

use crate::{fixture, read};

#[test]
fn a_field_reads_back_exactly_and_in_place() {
    let folder = tempdir().unwrap();
    let mut costs: Vec<_> = (0..17 * 18).map(|index| f64::from(index) / 7.0).collect();
    costs[..3].copy_from_slice(&[f64::INFINITY, 1e-20, 1e80]);
    for (source, name) in [
        ("ramp-plain.tif", "a.csv"),
        ("ramp-plain.tif", "b.npy"),
        ("hole.asc", "c.ASC"),
        ("hole.asc", "d.tif"),
        ("ramp-point.tif", "e.tif"),
        ("ramp-rotated.tif", "f.tiff"),
        ("ramp-grey.png", "g.tif"),
    ] {
        let (map, path) = (fixture(source), folder.path().join(name));
        let format = FieldFormat::of(&path).unwrap();
        write_field(&path, format, &map, &costs).unwrap();
        let back = open_map(&path, &ReadOptions::default()).unwrap();
        let weights =
            back.board.positions().map(|at| back.board.weight(at).unwrap_or(f64::INFINITY));
        assert_eq!(weights.collect::<Vec<_>>(), costs, "{name}");
        if matches!(format, FieldFormat::Asc | FieldFormat::GeoTiff) {
            assert_eq!(back.georeference, map.georeference, "{name}");
        }
    }
}

#[test]
fn integers_read_back_from_every_format() {
    let (folder, map) = (tempdir().unwrap(), fixture("hole.asc"));
    let cells: Vec<_> = (0..17 * 18).map(|index| index * 7919 % 70_001 - 1).collect();
    for name in ["a.csv", "b.npy", "c.asc", "d.tif"] {
        let path = folder.path().join(name);
        write_integers(&path, FieldFormat::of(&path).unwrap(), &map, &cells, -1).unwrap();
        let back = open_map(&path, &ReadOptions::default()).unwrap().board;
        let numbers = back.positions().map(|at| back.weight(at).unwrap_or(-1.0) as i32);
        assert_eq!(numbers.collect::<Vec<_>>(), cells, "{name}");
        assert_eq!(back.weight((0, 0)).is_none(), name > "c", "{name}: only rasters have nodata");
    }
}

#[test]
fn a_field_that_does_not_fit_is_refused() {
    let folder = tempdir().unwrap();
    let write = |source, count| {
        let path = folder.path().join("field.asc");
        write_field(&path, FieldFormat::Asc, &fixture(source), &vec![0.0; count])
            .unwrap_err()
            .to_string()
    };
    assert!(write("ramp-rotated.tif", 17 * 18).contains("rotated"));
    assert!(write("ramp-plain.tif", 3).contains("the number of costs is 3"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let rotated = fixture("ramp-rotated.tif");
    assert!(
        FieldFormat::Asc.check(&rotated).is_err() && FieldFormat::GeoTiff.check(&rotated).is_ok()
    );
    assert!(FieldFormat::of("field.xlsx".as_ref()).is_err());
}

#[test]
fn geojson_is_a_line_through_centres_in_a_named_system() {
    let map = fixture("ramp-plain.tif");
    let route = |goal| {
        let plain = wayfare::rule::from_fn((), |_, step| ((), step.terrain()));
        wayfare::route(map.board.clone(), plain, (0, 0), goal).unwrap().unwrap()
    };
    let parsed = |goal| geojson(&map, &route(goal)).unwrap().parse::<serde_json::Value>().unwrap();
    let (step, stay) = (parsed((0, 1)), parsed((0, 0)));
    assert_eq!(step["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32633");
    assert_eq!(step["features"][0]["properties"], json!({ "cost": 5, "steps": 1, "length": 10 }));
    let (first, second) = ([500_005.0, 3_999_985.0], [500_015.0, 3_999_985.0]);
    assert_eq!(step["features"][0]["geometry"]["coordinates"], json!([first, second]));
    assert_eq!(stay["features"][0]["geometry"]["coordinates"], json!([first, first]));
    let standard = geojson(&fixture("ramp-degrees.tif"), &route((0, 1))).unwrap();
    assert!(!standard.contains("crs"), "RFC 7946 has no such member");
    assert!(geojson(&read("map", "12"), &route((0, 1))).is_err());
}

#[test]
fn no_csv_cell_is_a_formula() {
    for text in ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "-inf"] {
        assert_eq!(csv_cell(text), format!("'{text}"));
    }
    assert_eq!(csv_cell("a \"b\"\n"), r#""a ""b""\n""#);
}

#[test]
fn a_failure_harms_no_file_and_leaves_no_draft() {
    let folder = tempdir().unwrap();
    let old = folder.path().join("old");
    fs::write(&old, "before").unwrap();
    let fail = |out: &mut dyn Write| {
        out.write_all(&[0; 200_000]).and(Err(io::ErrorKind::StorageFull.into()))
    };
    for name in ["old", "new", "missing/new"] {
        assert!(
            write_whole(&folder.path().join(name), fail).unwrap_err().to_string().contains(name)
        );
    }
    assert_eq!(fs::read_to_string(&old).unwrap(), "before");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    symlink("file", &link).unwrap();
    write_whole(&link, |out| out.write_all(b"first")).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write_whole(&link, |out| out.write_all(b"second")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "second");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_directly_and_may_close() {
    use std::io::Read;
    use std::os::fd::AsRawFd;

    let (mut reader, writer) = io::pipe().unwrap();
    let path = format!("/dev/fd/{}", writer.as_raw_fd());
    write_whole(path.as_ref(), |out| out.write_all(b"1")).unwrap();
    let mut byte = [0];
    reader.read_exact(&mut byte).unwrap();
    assert_eq!(&byte, b"1");

    let close_then_write = |out: &mut dyn Write| {
        drop(reader);
        out.write_all(b"2")
    };
    assert!(write_whole(path.as_ref(), close_then_write).unwrap_err().is_broken_pipe());
}
