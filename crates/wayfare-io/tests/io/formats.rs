//! Tiled, GRASS and images by their own definitions, and the files that are no maps.

use wayfare_io::{Format, read_map};

use crate::{fixture, fixtures, options, read, reads, refuses, show};

const GRASS_HEADER: &str = "north: 60\nsouth: 0\neast: 120\nwest: 100\nrows: 2\ncols: 2\n";

fn tiled(layers: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "infinite": false, "width": 3, "height": 1,
            "tilesets": [], "layers": [{layers}]}}"#
    )
}

#[test]
fn a_tile_is_its_id_however_it_is_flipped_or_packed() {
    for layer in [
        r#"{"data": [1, 2147483650, 1879048195]}"#,
        r#"{"layers": [{"data": [1, 2, 3]}]}"#,
        r#"{"data": "AQAAAAIAAIADAAAA", "compression": ""}"#,
        r#"{"data": "eJxjZGBgYGJgaGAG0gACtACH", "compression": "zlib"}"#,
        r#"{"data": "H4sIAAAAAAACA2NkYGBgYmBoYAbSAAGSBgEMAAAA", "compression": "gzip"}"#,
        r#"{"data": "KLUv/SAMYQAAAQAAAAIAAIADAAAA", "compression": "zstd"}"#,
    ] {
        reads("map.tmj", &tiled(layer), "1 2 3", "");
    }
    let objects = r#"{"data": [1, 2, 3]}, {"objects": [{"width": 1, "height": 3}]}"#;
    reads("map", &tiled(objects), "1 2 3", "no objects");
    reads("map", &tiled(r#"{"data": [1, 0, 3]}"#), "1 0 3", "--blocked 0");
}

#[test]
fn tile_layers_are_bands() {
    let text =
        tiled(r#"{"name": "grass", "data": [1, 1, 1]}, {"name": "walls", "data": [4, 5, 6]}"#);
    refuses("map.tmj", &text, r#"2 ("grass", "walls")"#);
    let second = read_map("map.tmj", text.as_bytes(), &options(|it| it.band = Some(2)));
    assert_eq!(show(&second.unwrap().board), "4 5 6");
}

#[test]
fn a_tiled_map_must_be_a_finite_square_grid() {
    let text = tiled(r#"{"data": [1, 2, 3]}"#);
    refuses("map", text.replace("orthogonal", "staggered"), "staggered");
    refuses("map", text.replace("false", "true"), "infinite");
    refuses("map", text.replace("2, ", ""), "too short");
    refuses("map", tiled(r#"{"data": "AAAA", "compression": "lzma"}"#), "lzma");
    refuses("map", tiled(""), "tile layers is 0");
}

#[test]
fn what_only_resembles_a_tiled_map_is_plain_json() {
    let inner = tiled(r#"{"width": 3, "height": 1, "data": [1, 2, 3]}"#);
    reads("map", &format!(r#"{{"map": {inner}}}"#), "1 2 3", "not as Tiled writes it");
    reads("map", &tiled(r#"{"data": [[1, 2], [3, 4]]}"#), "1 2 / 3 4", "not as Tiled writes it");
}

#[test]
fn a_grass_grid_has_its_own_null_and_multiplier() {
    reads("map", &format!("{GRASS_HEADER}1 *\n-9999 4\n"), "1 # / -9999 4", "");
    let text = format!("{GRASS_HEADER}null: 2\ntype: float\nmultiplier: 2.\n1 2\n2.0 4\n");
    reads("map", &text, "2 # / # 8", "");
    refuses("map", format!("{GRASS_HEADER}1 2\n3\n"), "line 8");
    refuses("map", GRASS_HEADER.replace("60", "-60"), "north above south");
    refuses("map", GRASS_HEADER.replace("east: 120\n", ""), "east is missing");
}

#[test]
fn a_grass_grid_gives_its_edges_as_numbers_or_angles() {
    let map = read("map", format!("{GRASS_HEADER}1 2\n3 4\n"));
    assert_eq!((map.format, map.cell_size), (Format::Asc, Some((30.0, 10.0))));
    assert_eq!(map.georeference.unwrap().centre((0, 0)), (105.0, 45.0));

    let text = "north: 0:30N\nsouth: 1:30:00S\neast: 179W\nwest: 179E\nrows: 1\ncols: 2\n1 2\n";
    let place = read("map", text).georeference.unwrap();
    assert_eq!((place.centre((0, 1)), place.epsg()), ((180.5, -0.5), Some(4326)));
}

#[test]
fn netpbm_gives_grey_levels() {
    reads("map", "P2\n# by hand\n3 1\n255\n0 205\n254\n", "0 205 254", "");
    reads("map", "P2\r\n2 1\r\n65535\r\n1 300\r\n", "1 300", "");
    reads("map", "P2\n2 1\n15\n0 15\n", "0 255", "white as 255");
    reads("map", "P1\n2 1\n1 0\n", "0 255", "white as 255");
    reads("map", "P3\n1 1\n255\n200 100 50\n", "124", "grey levels");
    reads("map", "P2\n2 1\n255\n1 2 3\n", "1 2", "ignored what follows");
    reads("map", "P2\n2 1\n255\n1 2\n\n", "1 2", "");
    reads("map", "P2\n12\n", "P 2 / 1 2", "");
    refuses("map", "P2\n2 2\n255\n1 2 3\n", "unreadable");
    refuses("map", "P2\n2 1\n255\n1 256\n", "unreadable");
}

#[test]
fn a_jpeg_gives_the_grey_levels_that_were_saved_or_nearly() {
    for name in ["lossy-grey.jpg", "lossy-progressive.jpg"] {
        let (board, ramp) = (fixture(name).board, fixture("ramp-grey.png").board);
        let error = |at| (board.weight(at).unwrap() - ramp.weight(at).unwrap()).abs();
        assert!(ramp.positions().all(|at| error(at) <= 2.0), "{name}");
        let bytes = std::fs::read(fixtures().join(name)).unwrap();
        refuses(name, &bytes[..bytes.len() - 20], "unreadable");
    }
}

#[test]
fn another_kind_of_file_is_refused_with_the_command_that_converts_it() {
    for (name, text, command) in [
        ("map", "<VRTDataset rasterXSize=\"3\">\n</VRTDataset>\n", "gdal_translate"),
        ("map", "\u{feff}<?xml version=\"1.0\"?>\n<map>\n</map>", "tiled --export-map"),
        ("map", "<grid rows=\"2\"/>", "XML"),
        ("map", "image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n", "yq"),
        ("map", "---\nname: cellar\nmaze: |\n  S.#\n  #.G\n", "yq"),
        ("map", "rows:\n  - S.#\n  - '#.G'\n", "yq"),
        ("map.YML", "- S.#\n", "yq"),
        ("map", "SQLite format 3\0", "gdal_translate"),
        ("map", "BZh91AY&SY", "bunzip2"),
        ("map", &format!("{:\0<257}ustar\0", "map.txt"), "tar xf"),
    ] {
        refuses(name, text, command);
    }
    reads("map", "<v>\n^<<\n", "< v > / ^ < <", "");
    reads("map", "Name: cellar\n  1 2\n  3 4\n", "1 2 / 3 4", "line 1");
    reads("map", "r1: 7 2\nr2: 3 4\n", "7 2 / 3 4", "an index");
}
