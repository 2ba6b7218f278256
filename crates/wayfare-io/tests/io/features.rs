//! Points, lines and polygons as cells.

use serde_json::{Value, json};
use wayfare::{Board, Options, Position, Query, Solver, rules::Plain};
use wayfare_io::{Features, Map, read_features, read_queries_on};

use crate::ground::placed;

/// Cells of 1 x 1, so that x is the column and -y the row.
fn plane() -> Map {
    placed((12, 12), [1.0, 0.0, 0.0, 0.0, -1.0, 0.0], None).0
}

fn features(map: &Map, text: &str, id: Option<&str>) -> Result<Features, String> {
    read_features("f", text.as_bytes(), map, id, u64::MAX).map_err(|error| error.to_string())
}

fn cells(map: &Map, kind: &str, coordinates: Value) -> Vec<Position> {
    let text = json!({ "type": kind, "coordinates": coordinates }).to_string();
    features(map, &text, None).unwrap().rows[0].cells().collect()
}

#[test]
fn a_polygon_is_the_centres_that_it_holds() {
    let square = |a: f64, b: f64| json!([[a, -a], [b, -a], [b, -b], [a, -b], [a, -a]]);
    let ring = cells(&plane(), "Polygon", json!([square(-1e9, 2.6), square(1.2, 1.8)]));
    assert_eq!(ring, [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]);
    let twice = cells(&plane(), "MultiPolygon", json!([[square(0.0, 1.0)], [square(0.2, 0.9)]]));
    assert_eq!(twice, [(0, 0)]);
}

#[test]
fn no_move_slips_through_a_line() {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        // Whole numbers put the line through the corners of cells.
        let mut x = || f64::from(dice.u8(4..20)) / 2.0;
        let line = cells(&plane(), "LineString", json!([[x(), 1], [x(), -6], [x(), -13]]));
        let open = |at| if line.contains(&at) { f64::NAN } else { 1.0 };
        let board = Board::from_numbers(12, 12, plane().board.positions().map(open).collect());
        let mut options = Options::default();
        (options.moves, options.corners) = ("16".parse().ok(), "cut".parse().ok());
        let solver = Solver::new(board.unwrap(), Plain, options).unwrap();
        assert!(solver.route(&Query::new((6, 0), (6, 11))).unwrap().route.is_none(), "{line:?}");
        assert!(line.len() <= 12 + 2 * 8, "{line:?}");
    }
}

#[test]
fn a_longitude_is_found_a_turn_away() {
    let (pacific, _) = placed((1, 36), [10.0, 0.0, 0.0, 0.0, -10.0, 10.0], Some("EPSG:4326"));
    assert_eq!(cells(&pacific, "Point", json!([-175, 5])), [(0, 18)]);
    assert_eq!(cells(&pacific, "LineString", json!([[-5, 5], [5, 5]])), [(0, 0), (0, 35)]);
}

#[test]
fn geojson_is_in_the_system_that_it_names_or_else_in_degrees() {
    let (map, _) = placed((3, 11), [30.0, 0.0, 5e5, 0.0, -30.0, 5_000_090.0], Some("EPSG:32633"));
    let own = r#""coordinates":[500255,5000015]"#;
    for (members, notes) in [
        (r#""coordinates":[15.003244,45.153611,120]"#.to_owned(), 0),
        (
            r#""coordinates":[1670153.5,5645737],"crs":{"properties":{"name":"EPSG:3857"}}"#.into(),
            0,
        ),
        (format!(r#"{own},"crs":{{"properties":{{"name":"urn:ogc:def:crs:EPSG::32633"}}}}"#), 0),
        (format!(r#"{own},"crs":null"#), 0),
        (own.to_owned(), 1),
    ] {
        let read = features(&map, &format!(r#"{{"type":"Point",{members}}}"#), None).unwrap();
        assert_eq!(
            (read.rows[0].cells().next(), read.messages.len()),
            (Some((2, 8)), notes),
            "{members}"
        );
    }
}

#[test]
fn an_unknown_shift_of_datum_gets_a_note() {
    let (map, _) = placed((1, 1), [1e3, 0.0, 5e5, 0.0, -1e3, 5e6], Some("EPSG:26710"));
    let read = features(&map, "lon,lat\n-123,45.15\n", None).unwrap();
    assert!(read.messages[0].to_string().contains("datum"));
}

#[test]
fn old_grids_convert_as_in_proj() {
    let esri = |datum: &str, spheroid: &str, meridian: f64, [x, y, lon, lat, scale]: [f64; 5]| {
        format!(
            r#"PROJCS["Grid",GEOGCS["GCS_{datum}",DATUM["D_{datum}",SPHEROID["S",{spheroid}]],
            PRIMEM["P",{meridian}],UNIT["Degree",0.0174532925199433]],
            PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",{x}],
            PARAMETER["False_Northing",{y}],PARAMETER["Central_Meridian",{lon}],
            PARAMETER["Latitude_Of_Origin",{lat}],PARAMETER["Scale_Factor",{scale}],UNIT["Meter",1]]"#
        )
    };
    let (modern, bessel) = ("6378137,298.257222101", "6377397.155,299.1528128");
    let israel = [219_529.584, 626_907.39, 35.204_516_944, 31.734_393_611, 1.000_006_7];
    for (system, degrees, (x, y)) in [
        (
            esri("GGRS_1987", modern, 0.0, [5e5, 0.0, 24.0, 0.0, 0.9996]),
            "23.7,38",
            (473_511.0, 4_205_570.0),
        ),
        (
            esri("VN_2000", modern, 0.0, [5e5, 0.0, 105.0, 0.0, 0.9996]),
            "105.8,21",
            (582_949.0, 2_322_464.0),
        ),
        (esri("Israel", modern, 0.0, israel), "35,32", (200_138.0, 656_337.0)),
        (
            esri("MGI_Ferro", bessel, -17.666_666_667, [0.0, -5e6, 28.0, 0.0, 1.0]),
            "11,47.2",
            (50_538.0, 229_226.0),
        ),
        ("EPSG:5513".into(), "15,50", (1_058_147.0, 703_012.0)),
    ] {
        let (map, _) = placed((3, 3), [30.0, 0.0, x - 45.0, 0.0, -30.0, y + 45.0], Some(&system));
        let read = features(&map, &format!("lon,lat\n{degrees}\n"), None).unwrap();
        assert_eq!(read.rows[0].cells().next(), Some((1, 1)), "{system}");
    }
}

#[test]
fn a_part_that_cannot_be_converted_gets_a_note() {
    let (map, _) = placed((3, 11), [30.0, 0.0, 5e5, 0.0, -30.0, 5_000_090.0], Some("EPSG:32633"));
    let text = r#"{"type":"MultiPoint","coordinates":[[15.003244,45.153611],[105,0]]}"#;
    let read = features(&map, text, None).unwrap();
    assert_eq!(read.rows[0].area(), 1);
    assert!(read.messages[0].to_string().contains("left out the parts"));
}

#[test]
fn points_are_read_as_people_save_them() {
    for text in [
        "name,x,y\nmill,2.5,-1.5\n",
        "\u{feff}Sites\r\n\r\nY;Name;X\r\n-1,5;mill;2,5;\r\n;;\r\n",
        "notes\tEasting (m)\tNorthing (m)\tname\n\"two\nlines\"\t2.5\t−1.5\tmill\n",
        "name  x    y\nmill  2.5  -1.5\n",
    ] {
        let rows = features(&plane(), text, Some("name")).unwrap().rows;
        let read: Vec<_> = rows.iter().map(|it| (it.id.as_deref(), it.cells().next())).collect();
        assert_eq!(read, [(Some("mill"), Some((1, 2)))], "{text:?}");
    }
}

#[test]
fn a_fault_is_named() {
    for (text, words) in [
        ("x,y\n1,-1\n\n2,north\n", r#"line 4: the column "y" is "north""#),
        ("x,y\n1,5,-1,5\n", "the number of fields is 4"),
        ("x,y,X\n1,1,1\n", "columns like \"x\" is 2"),
        ("lon,lat\n500000,4000000\n", "called x and y"),
        ("1,-1\n", "x,y or lon,lat"),
        (r#"{"type":"Point"}"#, "expected GeoJSON"),
        ("SQLite format 3\0", "ogr2ogr"),
        ("\0\0\x27\x0a", "a shapefile"),
    ] {
        let error = features(&plane(), text, None).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
    assert!(features(&plane(), "x,y\n1,-1\n", Some("name")).unwrap_err().contains(r#""x", "y""#));
    let misses = features(&plane(), "x,y\n1,-1\n-1,1\n", None).unwrap().misses.unwrap().to_string();
    assert!(misses.contains("1 of 2") && misses.contains("line 3") && misses.contains("swapped"));
}

#[test]
fn names_must_be_there_and_be_decoded() {
    let point = r#""geometry":{"type":"Point","coordinates":[1,-1]}"#;
    let geojson = format!(r#"{{"type":"Feature","properties":{{"name":""}},{point}}}"#);
    for (file, words) in [
        (&b"name,x,y\n,1,-1\n"[..], "missing or empty"),
        (geojson.as_bytes(), "missing or empty"),
        (b"name,x,y\nZ\xfcrich,1,-1\n", "in another encoding"),
    ] {
        let error = read_features("f", file, &plane(), Some("name"), u64::MAX).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn queries_may_be_points_unless_they_also_have_rows() {
    let rows = |text: &str| read_queries_on("q", text.as_bytes(), &plane()).unwrap().rows;
    let points = rows("x1,y1,to_x,to_y\n1,-2,3,-4\n1,-2,99,-4\n");
    assert!(matches!(points[..], [Ok(((2, 1), (4, 3))), Err(_)]));
    let both = rows("x1,y1,x2,y2,r1,c1,r2,c2\n1,-2,3,-4,5,6,7,8\n");
    assert!(matches!(both[..], [Ok(((5, 6), (7, 8)))]));
}

#[test]
fn a_shape_behind_the_globe_covers_nothing_and_one_round_the_map_covers_all() {
    let ring = |x: f64, y: f64, r: f64| {
        json!([[x - r, y - r], [x + r, y - r], [x + r, y + r], [x - r, y + r], [x - r, y - r]])
    };
    let (utm, _) = placed((3, 11), [30.0, 0.0, 5e5, 0.0, -30.0, 5_000_090.0], Some("EPSG:32633"));
    assert_eq!(cells(&utm, "Polygon", json!([ring(-165.0, 0.0, 1.0)])), []);
    assert_eq!(cells(&utm, "Polygon", json!([ring(14.0, 44.0, 2.0)])).len(), 33);
    assert_eq!(cells(&utm, "LineString", ring(15.003244, 45.153611, 1e-7)), [(2, 8)]);

    let (pacific, _) = placed((4, 4), [1e5, 0.0, 3.1e6, 0.0, -1e5, 0.0], Some("EPSG:3832"));
    assert_eq!(cells(&pacific, "Polygon", json!([ring(-30.0, -2.0, 5.0)])), []);
    assert_eq!(cells(&pacific, "LineString", json!([[-35, -2], [-25, -2]])), []);
    assert_eq!(cells(&pacific, "Polygon", json!([ring(180.0, -2.0, 5.0)])).len(), 16);
}
