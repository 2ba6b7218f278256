//! Lists of links.

use wayfare::{Board, Link, Value};
use wayfare_io::{Result, read_links};

fn board() -> Board {
    Board::from_numbers(6, 6, vec![1_u8; 36]).unwrap()
}

fn read(text: &str, board: &Board) -> Result<Vec<Link>> {
    Ok(read_links("links", text.as_bytes(), board, u64::MAX)?.rows)
}

#[test]
fn every_spelling_gives_the_same_link() {
    for text in [
        "1,2,3,4,2.5,ferry",
        "1 2 3 4 2.5 ferry\n\n",
        "Ferries\n\nfrom_row;from_col;to_row;to_col;price;name\r\n1;2;3;4;2,5;\"ferry\"\r\n;;;;;",
        "name,cost,r2,c2,r1,c1\nferry,2.5,3,4,1,2",
        ",from_row,from_col,to_row,to_col,price,name\n0,1,2,3,4,2.5,ferry",
    ] {
        let [link] = &read(text, &board()).unwrap()[..] else { panic!("{text:?}") };
        let expected = ((1, 2), (3, 4), Some(2.5), &Some(Value::from("ferry")));
        assert_eq!((link.from, link.to, link.price, &link.name), expected, "{text:?}");
    }
}

#[test]
fn on_floors_the_ends_are_triples() {
    let tower = board().with_floors(3).unwrap();
    let link = &read("0,1,2,2,0,4", &tower).unwrap()[0];
    assert_eq!((tower.triple(link.from), tower.triple(link.to)), ((0, 1, 2), (2, 0, 4)));
    let error = read("0,2,0,1,0,0", &tower).unwrap_err().to_string();
    assert!(
        error.contains("start is 0,2,0, outside the board; expected 0,0,0 to 2,1,5"),
        "{error}"
    );
}

#[test]
fn one_bad_link_is_an_error() {
    for (text, words) in [
        ("1,2,3,4\n1,2,3,6", "line 2: the link's end is 3,6, outside the board"),
        ("1,2,3,4,-1", "the price is \"-1\""),
        ("1,2,3,4,ferry", "the price is \"ferry\""),
        ("from_floor,from_row,from_col,to_floor,to_row,to_col\n0,0,0,0,1,1", "--floors"),
        ("", "empty"),
    ] {
        let error = read(text, &board()).unwrap_err().to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
    assert!(read_links("links", b"1,2,3,4", &board(), 10).unwrap_err().is_limit());
}

#[test]
fn what_may_have_been_misread_gets_a_note() {
    for (text, words) in [
        ("from_row,from_col,to_row,to_col,fare\n1,2,3,4,5", "ignored the column \"fare\""),
        ("0,1,2,1,3,4", "read line 1 as from_row,from_col,to_row,to_col,price,name"),
    ] {
        let notes = read_links("links", text.as_bytes(), &board(), u64::MAX).unwrap().messages;
        assert!(notes.iter().any(|note| note.to_string().contains(words)), "{notes:?}");
    }
}
