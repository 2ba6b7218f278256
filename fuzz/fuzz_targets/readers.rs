//! No file makes a reader panic, hang, pass its budget, or say something that acts on a terminal.
//!
//! The first byte picks the reader, the second its options, and the rest is the file.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;
use wayfare::{Board, End};
use wayfare_io::{
    Format, Georeference, Map, ReadOptions, Selector, open_map, read_features, read_links,
    read_map, read_queries_on, read_weights,
};
use wayfare_lab::Problem;

/// Those that come before one for each format. `seed-readers` knows them by number.
const OTHER_READERS: usize = 12;
const MAX_MEMORY: u64 = 1 << 20;
const GRID: &str = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2";
const IMAGE: &str = "P2\n2 1\n255\n1 2\n";

/// A map with no place, one with no system, one in UTM, and one of the globe.
static MAPS: LazyLock<[Map; 4]> = LazyLock::new(|| {
    let map = |place: Option<([f64; 6], Option<&str>)>| {
        let board = Board::from_chars("123\n456").expect("the board is a rectangle");
        let mut map = Map::new(board, Format::Chars);
        let place = place.map(|(affine, system)| Georeference::from_affine(affine, system));
        map.georeference = place.transpose().expect("the system is a common one");
        map
    };
    let local = [1e3, 0.0, 5e5, 0.0, -1e3, 5e6];
    let globe = [120.0, 0.0, -180.0, 0.0, -90.0, 90.0];
    [None, Some((local, None)), Some((local, Some("EPSG:32633"))), Some((globe, Some("EPSG:4326")))]
        .map(map)
});

fuzz_target!(|input: &[u8]| {
    let &[reader, flags, ref bytes @ ..] = input else { return };
    let ground = &MAPS[usize::from(flags & 3)];
    let said = match usize::from(reader) % (OTHER_READERS + Format::ALL.len()) {
        0 => map("map", None, flags, bytes),
        1 => map("map.csv", None, flags, bytes),
        2 => queries("queries.csv", bytes, ground),
        3 => queries("queries.scen", bytes, ground),
        4 => selector(&String::from_utf8_lossy(bytes)),
        5 => weights(bytes),
        6 => links(flags, bytes),
        7 => features(flags, bytes, ground),
        8 => beside(("map.pgm", IMAGE), "map.wld", bytes),
        9 => beside(("map.asc", GRID), "map.prj", bytes),
        10 => beside(("map.pgm", IMAGE), "map.pgm.aux.xml", bytes),
        11 => Ok(judge(flags, &String::from_utf8_lossy(bytes))),
        other => map("map", Some(Format::ALL[other - OTHER_READERS]), flags, bytes),
    };
    for message in said.unwrap_or_else(|error| vec![error.to_string()]) {
        assert!(!message.contains(char::is_control), "{message:?}");
    }
});

/// What a reader tells the user: its notes, or its error.
type Said = wayfare_io::Result<Vec<String>>;

fn map(name: &str, format: Option<Format>, flags: u8, bytes: &[u8]) -> Said {
    let choice = |shift: u8| [None, Some(true), Some(false), None][usize::from(flags >> shift & 3)];
    let mut options = ReadOptions::default();
    options.format = format;
    (options.header, options.index, options.decimal_comma) = (choice(0), choice(2), choice(4));
    options.band = Some(usize::from(flags >> 6)).filter(|&band| band > 0);
    // The spare setting of the header's two bits.
    options.floors = flags & 3 == 3;
    // And that of the index's.
    if flags >> 2 & 3 == 3 {
        options.symbols = ['W', '.', '1'].map(Into::into).into();
    }
    options.max_memory = MAX_MEMORY;

    let map = read_map(name, bytes, &options)?;
    assert!((map.board.rows() * map.board.cols()) as u64 <= options.max_memory);
    assert!(map.ends(End::Goal, &[])?.iter().all(|&goal| map.board.contains(goal)));
    Ok(map.notes)
}

fn queries(name: &str, bytes: &[u8], map: &Map) -> Said {
    let queries = read_queries_on(name, bytes, map)?;
    let errors = queries.rows.iter().filter_map(|row| Some(row.as_ref().err()?.to_string()));
    Ok(errors.chain(queries.notes).collect())
}

fn features(flags: u8, bytes: &[u8], map: &Map) -> Said {
    let id = (flags & 4 != 0).then_some("name");
    let features = read_features("features", bytes, map, id, MAX_MEMORY)?;
    assert!(features.rows.iter().flat_map(|it| it.cells()).all(|at| map.board.contains(at)));
    Ok(features.messages.iter().chain(&features.misses).map(ToString::to_string).collect())
}

/// Reads a raster with one side file, and converts a point to whatever system that gives it.
fn beside((name, raster): (&str, &str), side_name: &str, bytes: &[u8]) -> Said {
    let folder = TempDir::new().expect("there is a place for temporary files");
    for (name, bytes) in [(name, raster.as_bytes()), (side_name, bytes)] {
        fs::write(folder.path().join(name), bytes).expect("the folder takes a small file");
    }
    let map = open_map(&folder.path().join(name), &ReadOptions::default())?;
    Ok([features(0, b"lon,lat\n4,51", &map)?, map.notes].concat())
}

fn judge(flags: u8, text: &str) -> Vec<String> {
    let problem = Problem::ALL[usize::from(flags) % Problem::ALL.len()];
    problem.read(text).map_or_else(|error| vec![error.to_string()], |input| input.notes)
}

fn links(flags: u8, bytes: &[u8]) -> Said {
    let flat = Board::from_chars("12\n34").expect("the board is a rectangle");
    let board = if flags & 1 == 0 { flat } else { flat.with_floors(2).expect("it has two rows") };
    let table = read_links("links.csv", bytes, &board, MAX_MEMORY)?;
    assert!(table.rows.iter().all(|link| board.contains(link.from) && board.contains(link.to)));
    Ok(table.messages.iter().map(ToString::to_string).collect())
}

fn weights(bytes: &[u8]) -> Said {
    let table = read_weights("weights.csv", bytes)?;
    assert!(table.rows.iter().all(|&(_, weight)| weight >= 0.0));
    Ok(table.messages.iter().map(ToString::to_string).collect())
}

fn selector(text: &str) -> Said {
    let map = read_map("map", GRID.as_bytes(), &ReadOptions::default())?;
    let selector =
        Selector::parse_xy(text.trim_start_matches('@')).ok().filter(|_| text.starts_with('@'));
    let starts = map.ends(End::Start, &[selector.map_or_else(|| text.parse(), Ok)?])?;
    assert!(starts.iter().all(|&start| map.board.contains(start)));
    Ok(Vec::new())
}
