//! No file makes a reader panic, hang, pass its budget, or say something that acts on a terminal.
//!
//! The first byte picks the reader, the second its options, and the rest is the file.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wayfare::{Board, End};
use wayfare_io::{Format, ReadOptions, Selector, read_links, read_map, read_queries, read_weights};

/// Those that come before one for each format.
const OTHER_READERS: usize = 7;

fuzz_target!(|input: &[u8]| {
    let [reader, flags, bytes @ ..] = input else { return };
    let said = match usize::from(*reader) % (OTHER_READERS + Format::ALL.len()) {
        0 => map("map", None, *flags, bytes),
        1 => map("map.csv", None, *flags, bytes),
        2 => queries("queries.csv", bytes),
        3 => queries("queries.scen", bytes),
        4 => selector(&String::from_utf8_lossy(bytes)),
        5 => weights(bytes),
        6 => links(*flags, bytes),
        other => map("map", Some(Format::ALL[other - OTHER_READERS]), *flags, bytes),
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
    options.max_memory = 1 << 20;

    let map = read_map(name, bytes, &options)?;
    assert!((map.board.rows() * map.board.cols()) as u64 <= options.max_memory);
    assert!(map.ends(End::Goal, &[])?.iter().all(|&goal| map.board.contains(goal)));
    Ok(map.notes)
}

fn queries(name: &str, bytes: &[u8]) -> Said {
    let board = Board::from_chars("12\n34").expect("the board is a rectangle");
    let queries = read_queries(name, bytes, &board)?;
    let errors = queries.rows.iter().filter_map(|row| Some(row.as_ref().err()?.to_string()));
    Ok(errors.chain(queries.notes).collect())
}

fn links(flags: u8, bytes: &[u8]) -> Said {
    let flat = Board::from_chars("12\n34").expect("the board is a rectangle");
    let board = if flags & 1 == 0 { flat } else { flat.with_floors(2).expect("it has two rows") };
    let table = read_links("links.csv", bytes, &board, 1 << 20)?;
    assert!(table.rows.iter().all(|link| board.contains(link.from) && board.contains(link.to)));
    Ok(table.messages.iter().map(ToString::to_string).collect())
}

fn weights(bytes: &[u8]) -> Said {
    let table = read_weights("weights.csv", bytes)?;
    assert!(table.rows.iter().all(|&(_, weight)| weight >= 0.0));
    Ok(table.messages.iter().map(ToString::to_string).collect())
}

fn selector(text: &str) -> Said {
    let grid = b"ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2";
    let map = read_map("map", grid, &ReadOptions::default())?;
    let selector =
        Selector::parse_xy(text.trim_start_matches('@')).ok().filter(|_| text.starts_with('@'));
    let starts = map.ends(End::Start, &[selector.map_or_else(|| text.parse(), Ok)?])?;
    assert!(starts.iter().all(|&start| map.board.contains(start)));
    Ok(Vec::new())
}
