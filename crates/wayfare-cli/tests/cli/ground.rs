//! Rasters on real ground: lengths in degrees, heights in other units, and features from files.

use serde_json::{Value, json};

use crate::shell::Shell;

const UTM: &str = "<PAMDataset><SRS>EPSG:32633</SRS></PAMDataset>";
const DEGREES: &str = "<PAMDataset><SRS>EPSG:4326</SRS></PAMDataset>";
const SITES: &str = "name,x,y\n=mill,500005,5\nfar,0,0\nford,500035,25\n";

fn grid(
    (rows, cols): (usize, usize),
    (x, y): (f64, f64),
    size: f64,
    cell: fn(usize) -> usize,
) -> String {
    let row = (0..cols).map(|col| format!("{} ", cell(col))).collect::<String>() + "\n";
    let body = row.repeat(rows);
    format!("ncols {cols}\nnrows {rows}\nxllcorner {x}\nyllcorner {y}\ncellsize {size}\n{body}")
}

fn world(west: f64) -> Shell {
    let raster = grid((180, 360), (west, -90.0), 1.0, |_| 1);
    Shell::with(&[("w.asc", &raster), ("w.asc.aux.xml", DEGREES)])
}

/// A field of 3 x 4 cells of 10 m, and these files.
fn field(files: &[(&str, &str)]) -> Shell {
    let raster = grid((3, 4), (5e5, 0.0), 10.0, |_| 1);
    Shell::with(
        &[&[("m.asc", &*raster), ("m.asc.aux.xml", UTM), ("sites.csv", SITES)], files].concat(),
    )
}

fn number(answer: &Value, name: &str) -> f64 {
    answer[name].as_f64().unwrap()
}

#[test]
fn oslo_to_helsinki_is_measured_on_the_globe() {
    let trip = "wayfare route w.asc --from-xy 10.5,60.5 --to-xy 24.5,60.5 --json";
    let shell = world(-180.0);
    let answer = shell.json(&format!("{trip} --verify"));
    // Fourteen degrees of 54.95 km.
    assert!((number(&answer, "cost") - 769_400.0).abs() < 100.0, "{answer}");
    assert!((number(&answer, "length") - number(&answer, "cost")).abs() < 1e-6);
    assert_eq!(shell.json(&format!("{trip} --cell-size 2"))["length"], 28);
}

#[test]
fn a_world_wraps_and_its_geojson_is_cut_at_the_antimeridian() {
    for west in [-180.0, 0.0] {
        let shell = world(west);
        let geometry = |from, to| {
            let ends = format!("--from-xy {from} --to-xy {to} --moves 8 --geojson r.json");
            let file = shell.json(&format!("wayfare route w.asc {ends} >/dev/null; cat r.json"));
            file["features"][0]["geometry"]["coordinates"].clone()
        };
        let cut = json!([[[179.5, 0.5], [180.0, 1.0]], [[-180.0, 1.0], [-179.5, 1.5]]]);
        assert_eq!(geometry("179.5,0.5", "-179.5,1.5"), cut);
        assert_eq!(geometry("0.5,0.5", "-0.5,0.5"), json!([[0.5, 0.5], [-0.5, 0.5]]));
    }
    let flat = "wayfare route w.asc --from 0,0 --to 0,359 --cell-size 1 --json";
    assert_eq!(world(0.0).json(flat)["cost"], 359);
}

#[test]
fn a_line_is_cut_in_any_system_of_the_earth_and_has_no_empty_part() {
    let aleutians = grid((1, 5), (177.5, 51.5), 1.0, |_| 1);
    let shell =
        Shell::with(&[("a.asc", &aleutians), ("a.asc.aux.xml", &DEGREES.replace("4326", "4269"))]);
    let line = |from, to| {
        let route = format!("wayfare route a.asc --from 0,{from} --to 0,{to} --geojson r.json");
        let file = shell.json(&format!("{route} >/dev/null 2>&1; cat r.json"));
        file["features"][0]["geometry"]["coordinates"].clone()
    };
    assert_eq!(line(3, 4), json!([[-179.0, 52.0], [-178.0, 52.0]]));
    assert_eq!(line(1, 3)[0], json!([[179.0, 52.0], [180.0, 52.0]]));
    assert_eq!(line(1, 2), json!([[179.0, 52.0], [180.0, 52.0]]));
    assert_eq!(line(2, 1), json!([[180.0, 52.0], [179.0, 52.0]]));
}

#[test]
fn depths_get_a_warning_until_they_have_a_factor() {
    let system = r#"VERT_CS["sea",VERT_DATUM["sea",2005],UNIT["metre",1],AXIS["Depth",DOWN]]"#;
    let depths = grid((3, 4), (5e5, 0.0), 10.0, |col| col);
    let shell = field(&[("h.asc", &depths), ("h.prj", system)]);
    let warns = |flags| {
        let run = shell.run(&format!("wayfare route m.asc --elevation h.asc {flags}"));
        run.err.contains("of depths")
    };
    assert!(warns("") && !warns("--height-factor=-1"));
}

#[test]
fn heights_are_scaled_converted_and_resampled() {
    let band = |unit| {
        let band = format!("<Scale>0.5</Scale><UnitType>{unit}</UnitType>");
        format!("<PAMDataset><PAMRasterBand band='1'>{band}</PAMRasterBand></PAMDataset>")
    };
    let same = grid((3, 4), (5e5, 0.0), 10.0, |col| 100 * col);
    let coarse = grid((2, 3), (499_990.0, 0.0), 20.0, |col| 200 * col);
    for (heights, unit, flags, ascent, note) in [
        (&same, "cm", "", 1.5, ""),
        (&same, "cm", "--height-factor 2", 300.0, ""),
        (&same, "cm", "--cell-size 5", 1.5, "multiplied the heights"),
        (&same, "cubit", "", 150.0, "no known unit"),
        (&coarse, "Centimeters", "", 1.5, "resampled"),
    ] {
        let shell = field(&[("h.asc", heights), ("h.asc.aux.xml", &band(unit))]);
        let run = shell.run(&format!("wayfare route m.asc --elevation h.asc --json {flags}"));
        assert!((number(&run.out.parse().unwrap(), "ascent") - ascent).abs() < 1e-9, "{run:?}");
        assert!(run.err.contains(note) && run.err.is_empty() == note.is_empty(), "{run:?}");
    }
    let shell = field(&[("h.asc", &same), ("h.asc.aux.xml", &band("m"))]);
    let layered = "wayfare route m.asc --layer h=h.asc --terrain h.there --to 0,1 --json";
    assert_eq!(shell.json(layered)["cost"], 50);
    assert!(shell.run("wayfare route h.asc").err.contains("without the file's scale"));
}

#[test]
fn features_keep_their_numbers_and_names() {
    let shell = field(&[("far.csv", "x,y\n0,0\n")]);
    let run = shell.run("wayfare matrix m.asc --from 0,0 --to-file sites.csv --id name");
    assert_eq!(run.out, "from,to,cost\n0,'=mill,20\n0,far,\n0,ford,30\n");
    assert!(run.err.contains("1 of 3 features covers no cell; line 3"), "{run:?}");
    let route = shell.json("wayfare route m.asc --from 0,2 --to-file sites.csv --id name --json");
    assert_eq!([&route["from"], &route["to"]], [&json!(0), &json!("ford")]);
    let nearest = shell.out("wayfare field m.asc --to-file sites.csv -o f.csv --nearest -");
    assert_eq!(nearest, "0,2,2,2\n0,0,2,2\n0,0,0,2\n");
    shell.fails("wayfare route m.asc --to-file far.csv", 2, "outside the map");
    shell.fails("wayfare route m.asc --via-file sites.csv", 2, "line 3");
    shell.fails("wayfare field m.asc --to-file sites.csv -o sites.csv", 2, "it is an input");
}

#[test]
fn a_barrier_blocks_and_waypoints_are_met_in_order() {
    let fence = r#"{"type":"LineString","crs":null,"coordinates":[[500015,99],[500015,15]]}"#;
    let shell = field(&[("fence.json", fence), ("via.csv", "x,y\n500035,25\n500005,15\n")]);
    let cost =
        |flags| shell.json(&format!("wayfare route m.asc --to 0,2 --json {flags}"))["cost"].clone();
    assert_eq!(cost("--barrier fence.json --verify"), 60);
    assert_eq!(cost("--barrier fence.json --weight '#=1' --other-weight 1"), 60);
    assert_eq!(cost("--via-file via.csv"), 100);
}

#[test]
fn a_batch_takes_points_and_writes_its_routes() {
    let trips = "from_x,from_y,to_x,to_y\n0,0,0,0\n500005,5,500015,5\n500005,5,500005,25\n";
    let shell = field(&[("trips.csv", trips)]);
    let run = shell.fails("wayfare batch m.asc trips.csv --geojson r.json", 2, "line 2: the start");
    assert!(run.out.ends_with("2,0,2,1,10,1,\n2,0,0,0,20,2,\n"), "{run:?}");
    let file = shell.json("cat r.json");
    let properties: Vec<_> =
        file["features"].as_array().unwrap().iter().map(|it| &it["properties"]).collect();
    let expected = |query, steps: u32| {
        let length = 10 * steps;
        json!({ "query": query, "cost": length, "steps": steps, "length": length })
    };
    assert_eq!(properties, [&expected(1, 1), &expected(2, 2)]);
}

#[test]
fn a_grid_that_cannot_hold_the_system_gets_a_note() {
    let shell = field(&[]);
    let is_noted = |command: &str| shell.run(command).err.contains("gets no .prj file");
    assert!(!is_noted("wayfare field m.asc -o m.tif; wayfare field m.tif -o known.asc"));

    // The same raster, with a code that no table has in its keys, and no text.
    let mut file = std::fs::read(shell.path("m.tif")).unwrap();
    let mut replace = |old: &[u8], new: &[u8]| {
        let start = file.windows(old.len()).position(|it| it == old).unwrap();
        file[start..][..new.len()].copy_from_slice(new);
    };
    replace(&32633_u16.to_le_bytes(), &12345_u16.to_le_bytes());
    replace(b"ESRI PE", b"no text");
    std::fs::write(shell.path("new.tif"), file).unwrap();
    for command in ["field", "route", "corridor"] {
        assert!(is_noted(&format!("wayfare {command} new.tif -o out.asc")), "{command}");
    }
    assert!(!is_noted("wayfare field new.tif -o out.tif"));
}

#[test]
fn the_closest_cell_is_the_nearest_on_the_globe() {
    // Near the pole, ten columns are a shorter way than six rows.
    let row = |row| {
        (0..41).map(move |col: i32| if row < 8 && (col - 20).abs() < 10 { "0 " } else { "1 " })
    };
    let rows: String = (0..80).flat_map(|it| row(it).chain(["\n"])).collect();
    let raster = format!("ncols 41\nnrows 80\nxllcorner 0\nyllcorner 0\ncellsize 1\n{rows}");
    let shell = Shell::with(&[("w.asc", &raster), ("w.asc.aux.xml", DEGREES)]);
    let run = shell.run("wayfare route w.asc --blocked 0 --from 30,0 --to 2,20 --closest --json");
    assert_eq!(run.out.parse::<Value>().unwrap()["closest"]["cell"], json!([2, 10]), "{run:?}");
}
