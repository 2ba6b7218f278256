//! The files beside a raster. The precedence is that which rasterio shows.

use std::fs;

use wayfare_io::{FieldFormat, Map, open_map, write_field};

use crate::{fixture, fixtures, read};

const WORLD: &str = "7,0\r\n0\r\n0\r\n-7\r\n103,5\r\n196,5\r\n";
const AUXILIARY: &str = r#"<PAMDataset><SRS>EPSG:32634</SRS>
  <GeoTransform>500000, 9, 0, 4000000, 0, -9</GeoTransform>
  <PAMRasterBand band="1"><NoDataValue>5</NoDataValue><Scale>2</Scale><UnitType>cm</UnitType>
  </PAMRasterBand></PAMDataset>"#;

/// A fixture, with these files beside it. Each is named by what follows the stem.
fn beside(name: &str, files: &[(&str, &str)]) -> wayfare_io::Result<Map> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::copy(fixtures().join(name), &path).unwrap();
    files.iter().for_each(|(end, text)| fs::write(path.with_extension(end), text).unwrap());
    open_map(&path, &Default::default())
}

#[test]
fn each_source_of_a_place_has_its_rank() {
    let width = |name, files: &[_]| beside(name, files).unwrap().cell_size.map(|it| it.1);
    assert_eq!(width("ramp-plain.tif", &[("tfw", WORLD)]), Some(10.0));
    assert_eq!(width("ramp-identity.tif", &[("tfw", WORLD)]), Some(7.0));
    assert_eq!(width("ramp-plain.tif", &[("tif.aux.xml", AUXILIARY)]), Some(9.0));
    assert_eq!(width("ramp-pillow.tif", &[("tfw", WORLD), ("tif.aux.xml", AUXILIARY)]), Some(9.0));
    assert_eq!(width("ramp-grey.png", &[("pgw", WORLD), ("png.aux.xml", AUXILIARY)]), Some(7.0));
    assert_eq!(width("ramp-grey.png", &[("png.aux.xml", AUXILIARY)]), Some(9.0));
    assert_eq!(width("ramp-grey.png", &[("tfw", WORLD), ("png.aux.xml", "")]), None);
    assert_eq!(width("hole.asc", &[("asc.aux.xml", AUXILIARY)]), Some(10.0));
    for extension in ["tfw", "TFW", "tifw", "wld"] {
        let place = beside("ramp-pillow.tif", &[(extension, WORLD)]).unwrap().georeference.unwrap();
        assert_eq!(place.affine(), [7.0, 0.0, 100.0, 0.0, -7.0, 200.0]);
    }
}

#[test]
fn the_auxiliary_file_gives_a_system_a_scale_and_nodata() {
    for name in ["heights-tagged.tif", "ramp-grey.png", "hole.asc"] {
        let end = format!("{}.aux.xml", &name[name.len() - 3..]);
        let map = beside(name, &[(&end, AUXILIARY)]).unwrap();
        assert_eq!((map.scale.factor, map.height_unit()), (2.0, Some(0.01)), "{name}");
        assert_eq!(map.board.weight((0, 1)), None, "{name}");
        assert_eq!(map.georeference.unwrap().epsg(), Some(32634), "{name}");
    }
}

#[test]
fn a_damaged_file_is_named_and_a_mask_gets_advice() {
    for (end, text) in [
        ("tfw", "7\n0\n0\n"),
        ("tfw", "7\n0\n0\n-7\n500 003\n9\n"),
        ("tif.aux.xml", "<PAMDataset>"),
    ] {
        let error = beside("ramp-pillow.tif", &[(end, text)]).unwrap_err().to_string();
        assert!(error.contains(&format!("ramp-pillow.{end}: ")), "{error}");
    }
    let notes = beside("ramp-plain.tif", &[("tif.msk", "")]).unwrap().notes.concat();
    assert!(notes.contains("--config GDAL_TIFF_INTERNAL_MASK YES"));
}

#[test]
fn an_empty_file_gets_a_note() {
    for (name, end) in [("ramp-grey.png", "pgw"), ("hole.asc", "prj"), ("hole.asc", "asc.aux.xml")]
    {
        let notes = beside(name, &[(end, "\n")]).unwrap().notes.concat();
        assert!(notes.contains(&format!("{end}, which is empty")), "{notes}");
    }
}

#[test]
fn a_prj_file_may_hold_a_code_and_gets_a_note_if_it_is_not_understood() {
    let grid = |text| beside("hole.asc", &[("prj", text)]).unwrap();
    assert_eq!(grid("EPSG:32633\n").georeference.unwrap().epsg(), Some(32633));
    for text in ["+proj=longlat +datum=WGS84", "WGS84", "EPSG:12345"] {
        assert!(grid(text).notes.concat().contains("cannot tell"), "{text}");
    }
}

#[test]
fn writing_removes_the_stale_files_but_not_those_of_another_raster() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let stale = ["a.prj", "a.asc.ovr", "a.asc.aux.xml", "b.tif.ovr", "b.tif.aux.xml", "b.tfw"];
    stale.iter().for_each(|name| fs::write(path(name), "old").unwrap());
    write_field(&path("b.asc"), FieldFormat::Asc, &fixture("hole.asc"), &[0.0; 17 * 18]).unwrap();
    write_field(&path("a.asc"), FieldFormat::Asc, &read("map", "1"), &[0.0]).unwrap();
    write_field(&path("b.tif"), FieldFormat::GeoTiff, &read("map", "1"), &[0.0]).unwrap();
    assert!(stale.iter().all(|name| !path(name).exists()) && path("b.prj").exists());
    fs::write(path("c.tfw"), WORLD).unwrap();
    write_field(&path("c.tiff"), FieldFormat::GeoTiff, &read("map", "1"), &[0.0]).unwrap();
    assert!(!path("c.tfw").exists());
}
