//! Maps with floors.

use wayfare_io::{Map, Result, open_map, read_map};

use crate::{fixtures, options, reads, show};

fn read(name: &str, text: &str) -> Result<Map> {
    read_map(name, text.as_bytes(), &options(|it| it.floors = true))
}

#[test]
fn every_spelling_gives_the_same_floors() {
    for (name, text) in [
        ("map", "12\n3#\n\n56\n78"),
        ("map", "\r\n12\r\n3#\r\n \r\n\r\n56\r\n78\r\n\r\n"),
        ("map", "Floor 1:\n12\n3#\nFloor 2:\n56\n78\n"),
        ("map", "1 2\n3 #\n\n5 6\n7 8"),
        ("map", "2 2 2\n12\n3#\n\n56\n78"),
        ("map", "2 2 2\n12\n3#\n\n56\n78\n\n0 0 0\n"),
        ("map", "Ground floor\n12\n3#\n\n1st floor\n56\n78"),
        ("map", "1 2\n3 #\n# New slice\n5 6\n7 8\n# New slice\n"),
        ("map.csv", "1,2\n3,#\n,\n5,6\n7,8\n"),
        ("map.csv", "The tower\n\n1;2\n3;#\n\n5;6\n7;8\n"),
        ("map.json", "[[[1, 2], [3, null]], [[5, 6], [7, 8]]]"),
        ("map.json", r#"{"grid": [["12", "3#"], ["56", "78"]]}"#),
        ("map", "[[[ 1.  2.]\n  [ 3. nan]]\n\n [[ 5.  6.]\n  [ 7.  8.]]]"),
    ] {
        let board = read(name, text).unwrap_or_else(|error| panic!("{text:?}: {error}")).board;
        assert_eq!(
            (&*show(&board), board.floors()),
            ("1 2 / 3 # / 5 6 / 7 8", Some(2)),
            "{text:?}"
        );
    }
}

#[test]
fn no_floor_is_taken_for_a_title_or_a_size() {
    for (text, floors, rows) in [
        ("1 2 3\n4 5 6\n7 8 9", 1, 3),
        ("Sxyz\n\n....\n\n...G", 3, 3),
        ("2 1 3\n\n4 5 6\n\n7 8 9", 3, 3),
    ] {
        let board = read("map", text).unwrap().board;
        assert_eq!((board.floors(), board.rows()), (Some(floors), rows), "{text:?}");
    }
}

#[test]
fn the_first_axis_of_an_array_is_its_floors() {
    let open = |change: fn(&mut _)| {
        open_map(&fixtures().join("ramp-bands-first.npy"), &options(change)).unwrap().board
    };
    let (volume, band) = (open(|it| it.floors = true), open(|it| it.band = Some(2)));
    let on_floor = |(row, col)| volume.value(volume.locate((1, row, col)).unwrap());
    assert!(band.positions().all(|at| band.value(at) == on_floor(at)));
}

#[test]
fn a_ragged_floor_is_named() {
    for (name, text, words) in [
        ("map", "12\n34\n\n56", "line 4: the number of rows of floor 1 is 1; expected 2"),
        ("map", "12\n34\n\n56\n7", "line 5"),
        ("map.csv", "1,2\n\n3,4\n5,6", "line 3: the number of rows of floor 1 is 2"),
        ("map.csv", "1,2\n3,4\n\n1,2,3\n4,5,6", "line 4: the number of cells in the row is 3"),
        ("map.csv", "1,2\n\n3,x", "cell (1, 0, 1) is \"x\""),
        ("map.json", "[[[1, 2]], [[3, 4], [5, 6]]]", "the number of rows of floor 1 is 2"),
        ("map.json", "[[[1, 2]], [[3]]]", "the length of row 0 of floor 1 is 1"),
        ("map.json", "[[1, 2], [3, 4]]", "a flat map"),
    ] {
        let error = read(name, text).unwrap_err().to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn floors_that_were_not_asked_for_get_a_hint() {
    reads("map", "12\n34\n\n56\n78", "1 2 / 3 4 / 5 6 / 7 8", "--floors");
    crate::refuses("map.json", "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", "--floors");
}
