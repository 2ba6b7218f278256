//! The tests of the readers and writers, in one binary.

#![allow(clippy::unwrap_used)]

mod damage;
mod docs;
mod drawings;
mod ends;
mod features;
mod floors;
mod formats;
mod ground;
mod links;
mod lists;
mod output;
mod queries;
mod rasters;
mod sidecars;
mod tables;
mod text_maps;

use std::path::{Path, PathBuf};

use wayfare::Board;
use wayfare_io::{Map, ReadOptions, open_map, read_map};

/// The cells with `/` between rows, `#` where blocked and `_` for a space.
fn show(board: &Board) -> String {
    let cell = |at| board.weight(at).and(board.value(at)).map_or("#".into(), |it| it.to_string());
    let row =
        |row| (0..board.cols()).map(|col| cell((row, col)).replace(' ', "_")).collect::<Vec<_>>();
    (0..board.rows()).map(|it| row(it).join(" ")).collect::<Vec<_>>().join(" / ")
}

fn options(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

#[track_caller]
fn read(name: &str, text: impl AsRef<[u8]>) -> Map {
    read_map(name, text.as_ref(), &ReadOptions::default()).unwrap()
}

/// Checks that a file gives `board`, with `note` among its notes. An empty `note` means no notes.
#[track_caller]
fn reads(name: &str, text: &str, board: &str, note: &str) {
    let map = read_map(name, text.as_bytes(), &ReadOptions::default());
    let map = map.unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let notes = map.notes.join("\n");
    assert_eq!(show(&map.board), board, "{text:?}");
    assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text:?}: {notes:?}");
}

#[track_caller]
fn refuses(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    match read_map(name, bytes.as_ref(), &ReadOptions::default()) {
        Ok(map) => panic!("expected {words:?}, but read {}", show(&map.board)),
        Err(error) => assert!(error.to_string().contains(words) && !error.is_limit(), "{error}"),
    }
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

#[track_caller]
fn fixture(name: &str) -> Map {
    let options = options(|it| it.band = name.contains("bands").then_some(2));
    open_map(&fixtures().join(name), &options).unwrap()
}

fn fixture_names() -> Vec<String> {
    let entries = fixtures().read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.ends_with(".prj") && !name.starts_with('.'));
    names.sort();
    names
}
