//! Encodings, and the text formats other than tables.

use wayfare::Moves;
use wayfare_io::{Format, read_map};

use crate::{options, read, reads, refuses, show};

const ASC_HEADER: &str = "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n";

#[test]
fn every_example_survives_every_encoding_and_line_ending() {
    let maps = crate::docs::examples().into_iter().filter(|it| it.2.starts_with("Board"));
    // An image is bytes, even if they can be typed.
    for (name, text, _) in maps.filter(|it| !it.0.ends_with(".pgm")) {
        let clean = show(&read(&name, &text).board);
        for (mark, ending, tail) in
            [("", "\r", ""), ("\u{feff}", "\r\n", "\x1a"), ("", "\r\r\n", "\n")]
        {
            let text = format!("{mark}{}{tail}", text.replace('\n', ending));
            let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
            for bytes in
                [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
            {
                assert_eq!(show(&read(&name, bytes).board), clean, "{text:?}");
            }
        }
    }
}

#[test]
fn what_is_not_text_is_refused_by_name() {
    refuses("map.txt", b"12\n3\xe9\n", "line 2: the file is in another encoding");
    refuses("map.txt", b"12\n34\n5\x006\n", "line 3: the file is binary");
    refuses("map.xlsx", b"PK\x03\x04", "XLSX");
    refuses("map.bmp", b"BM6\x01\0\0\0\0\0\0", "BMP");
    refuses("map.tmx", "<?xml version=\"1.0\"?>\n<map>\n</map>", "XML");
    refuses("map.tif", "1 2", "not TIFF");
    refuses("map.txt", " \n", "empty");
}

#[test]
fn another_encoding_does_no_harm_outside_the_cells() {
    assert_eq!(show(&read("map.csv", b"H\xf6he;\xb8\xdf\n1,5;2\n").board), "1.5 2");
    refuses("map.csv", b"H\xf6he,b\n1,2\n3O,4\n", "line 3: cell (1, 0) is \"3O\"");
    refuses("map.txt", b"\xc7\xbd\xc7S\n.G\n", "line 1: the file is in another encoding");
    refuses("map.csv", b"a,b\nc,\xe9\n", "line 2: the file is in another encoding");
}

#[test]
fn a_markdown_fence_is_dropped_and_lines_keep_their_numbers() {
    reads("map", "```text\nS.\n#G\n```\n", "S . / # G", "");
    refuses("map", "```\n1,2\n3,x\n```", "line 3");
}

#[test]
fn random_chars_read_back() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let alphabet = random.choice(["0123", "0123#", ".#", "..#SGabcABC", "<>^v.#"]).unwrap();
        let (rows, cols) = (random.usize(1..6), random.usize(1..6));
        let mut cell = |_| random.choice(alphabet.as_bytes()).map(|&it| char::from(it)).unwrap();
        let lines: Vec<String> = (0..rows).map(|_| (0..cols).map(&mut cell).collect()).collect();
        let text = lines.join("\n");
        let expected = wayfare::Board::from_chars(&text).unwrap();
        reads("map.txt", &text, &show(&expected), "");
    }
}

/// Brackets, bars and words also turn up in drawings, where they must stay cells.
#[test]
fn random_drawings_are_not_taken_for_another_format() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        let (alphabet, wall) = random
            .choice([
                ("|-LJ7F.", ""),
                ("/\\|-..", ""),
                ("[]..#O", ""),
                ("(){}01.", ""),
                ("abcdefghijklmnopqrstuvwxyz", ""),
                ("0123456789", ""),
                ("#   ", "##"),
                ("#   abcABC", "#"),
                ("+-|   ", "|"),
            ])
            .unwrap();
        let (rows, cols) = (random.usize(4..9), random.usize(6..12));
        let mut cell = |_| random.choice(alphabet.as_bytes()).map(|&it| char::from(it)).unwrap();
        let mut row = |_| format!("{wall}{}{wall}\n", String::from_iter((0..cols).map(&mut cell)));
        let text: String = (0..rows).map(&mut row).collect();
        let expected = wayfare::Board::from_chars(&text).unwrap();
        assert_eq!(show(&read("map.txt", &text).board), show(&expected), "{text:?}");
    }
}

#[test]
fn messages_cannot_act_on_a_terminal() {
    refuses(
        "\x1b[2J.csv",
        "1,\x1b]0x\x07",
        r#"\u{1b}[2J.csv, line 1: cell (0, 1) is "\u{1b}]0x\u{7}""#,
    );
    refuses("map.txt", "S\x1bG", r#"a cell is "\u{1b}""#);
}

#[test]
fn a_space_is_floor_unless_it_is_padding() {
    reads("map.txt", "####\n#S #\n# G#\n", "# # # # / # S _ # / # _ G #", "");
    reads("map.txt", "#S  #\n#  G#\n", "# S _ _ # / # _ _ G #", "");
    reads("map.txt", "S #\n\n G\n", "S _ # / _ _ _ / _ G _", "filled short rows");
    reads("map.txt", "S#\n  \n G\n", "S # / _ _ / _ G", "");
    reads("map.txt", "S# \n#G\n", "S # / # G", "");
    reads("map.txt", "  S#\n  #G\n", "S # / # G", "ignored the spaces");
    reads("map.txt", "S . #\n# . G\n", "S . # / # . G", "");
    reads("map.txt", "#S # \n#### \n", "# S _ # _ / # # # # _", "spaces at the end");
    reads("map.txt", "Sabc#\n#G # \n", "S a b c # / # G _ # _", "");
    refuses("map.txt", "S.#\n.G\n", "line 2: the row's length is 2; expected 3");
}

#[test]
fn chars_may_have_a_title_and_any_script() {
    reads("map.txt", "Level 1: the cellar\n\nS.\n#G\n", "S . / # G", "line 1, a title");
    reads("map.txt", "2\n12\n34\n", "1 2 / 3 4", "line 1, a title");
    reads("map.txt", "起墙\n⬜\u{fe0f}终\n", "起 墙 / ⬜ 终", "");
    reads("map.txt", "1.2\n..3\n", "1 . 2 / . . 3", "");
    reads("map.txt", "[]\n..\n", "[ ] / . .", "");
    reads("map.txt", "\"S.#\",\n\"#.G\"\n", "S . # / # . G", "quotes or separators");
    reads("map.txt", "S.#;\n#.G;\n", "S . # / # . G", "quotes or separators");
    reads("map.txt", "S.\n\n.G\n", "S . / . G", "blank lines");
    refuses("map.txt", "5\n100\n", "--format table");
    refuses("map.txt", "abcd\nabc\ncab\n", "the row's length");
}

#[test]
fn what_is_pasted_round_a_drawing_is_skipped_with_a_note() {
    for (text, note) in [
        ("2 3 5\nS.#\n#.G\n", "line 1, a title"),
        ("1\n2 3\nS.#\n#.G\n", "lines 1 to 2, a title"),
        ("2x3\nS.#\n#.G\n", "line 1, a title"),
        ("// v2\nS.#\n#.G\n", "line 1, a title"),
        ("2 3\nS.#\n#.G\n0 0\n", "line 4, which follows the map"),
        ("S.#\n#.G\nS = start, G = goal\n", "line 3, which follows the map"),
        ("Try this:\n\n```\nS.#\n#.G\n```\nGood luck", "the block that opens on line 3"),
        ("maze = \"\"\"\nS.#\n#.G\n\"\"\"\n", "the block that opens on line 1"),
        ("'S.#',\n'#.G'\n", "quotes"),
        (r"S.#\n#.G", "the end of a row"),
        ("S.#\u{200b}\u{2028}#.G", ""),
    ] {
        reads("map.txt", text, "S . # / # . G", note);
    }
    reads("map.txt", "Map A\n#S G#\n#####\n", "# S _ G # / # # # # #", "line 1, a title");
}

#[test]
fn a_slip_in_a_drawing_is_pointed_out() {
    refuses("map.txt", "S.#\n#. .\n##G\n", "line 2: the row's length is 4; expected 3");
    refuses("map.txt", "S . #\n# .\n# # G\n", "line 2: the number of cells in the row is 2");
    reads("map.txt", "123\n4O6\n", "1 2 3 / 4 O 6", "the letter O on line 2");
}

#[test]
fn a_moving_ai_map_must_match_its_header() {
    let map = read("map", "TYPE octile\nHeight 1\nwidth 5\nMAP\n.W1SB\n");
    assert_eq!((map.format, map.moves), (Format::MovingAi, Some(Moves::Eight)));
    assert_eq!(show(&map.board), ". # # S B");
    reads("map", "type hex\nheight 1\nwidth 1\nmap\n.\n", ".", "--moves");
    refuses("map", "type octile\nheight 9\nwidth 1\nmap\n.\n", "line 2: height is \"9\"");
}

#[test]
fn an_ascii_grid_is_a_stream_of_numbers() {
    reads("map", &format!("{ASC_HEADER}1,5 2\n3 4\n").to_uppercase(), "1.5 2 / 3 4", "");
    reads("map", &format!("{ASC_HEADER}1 2\n3 4\n").replace(' ', ","), "1 2 / 3 4", "");
    reads("map", &format!("Survey\n{ASC_HEADER}1 2\n3 4\n"), "1 2 / 3 4", "a title");
    reads("map", &format!("{ASC_HEADER}1 2 3\n4\n"), "1 2 / 3 4", "line 6 has 3");
    reads("map", &format!("{ASC_HEADER}1 -9999\n3 4\n"), "1 # / 3 4", "the format's default");
    reads("map", &format!("{ASC_HEADER}byteorder LSBFIRST\n1,2\n3,4\n"), "1 2 / 3 4", "");
    reads("map", &format!("{ASC_HEADER}nodata_value NA\n1 NA\n3 4\n"), "1 # / 3 4", "");
    refuses("map", ASC_HEADER.replace("size 5", "size 5 5"), "line 5: the line is");
    let lowest = "-1.79769313486232e+308";
    reads(
        "map",
        &format!("{ASC_HEADER}nodata_value {lowest}\n{lowest} -9999\n3 4"),
        "# -9999 / 3 4",
        "",
    );
    refuses("map", format!("{ASC_HEADER}1 2\n3\n"), "line 7: the number of cells in the row is 1");
    refuses("map", format!("{ASC_HEADER}1 2\n3 4\n5 6\n"), "the number of cells is 6");
    refuses("map", format!("{ASC_HEADER}1 2\n3 x\n"), "line 7: a cell is \"x\"");
    refuses("map", ASC_HEADER.replace("cellsize 5", "cellsize 0"), "line 5: cellsize is \"0\"");
}

#[test]
fn an_ascii_grid_gives_its_corner_or_its_centre() {
    let centre = |header: &str| {
        read("map", format!("{header}1 2\n3 4")).georeference.unwrap().centre((1, 0))
    };
    assert_eq!(centre(ASC_HEADER), (12.5, 22.5));
    assert_eq!(centre(&ASC_HEADER.replace("corner", "center")), (10.0, 20.0));
    assert_eq!(centre(&ASC_HEADER.replace("corner", "centre")), (10.0, 20.0));
}

#[test]
fn a_header_as_wide_as_the_map_is_no_row_of_it() {
    for header in ["Lev 1", "Stage", "Maze:"] {
        reads("map", &format!("{header}\nS.#..\n..#.G"), "S . # . . / . . # . G", "a header");
    }
    reads("map", "Cost\n5219\n4567", "5 2 1 9 / 4 5 6 7", "a header");
    reads("map", "Sxyz\n.#.G", "S x y z / . # . G", "may be a header");
    reads("map", "123\nS#G", "1 2 3 / S # G", "may be a header");
    reads("map", "Xyz.\nS#.G", "X y z . / S # . G", "");
    for (text, header) in [("Cost\n5219", false), ("....\n....\n5219", true)] {
        let map = read_map("map", text.as_bytes(), &options(|it| it.header = Some(header)));
        assert_eq!(map.unwrap().board.rows(), 2);
    }
}

#[test]
fn several_maps_are_not_joined_by_their_sizes() {
    refuses("map", "2\n2 4\nS#..\n.#.G\n2 4\nS#..\n.#.G", "line 5: the line is \"2 4\", the size");
    refuses("map", "1 3\nS#G\n\n2 2\nS.\n#G", "line 4");
}

#[test]
fn an_indent_that_becomes_floor_is_noted() {
    reads("map", " S G\n ###", "_ S _ G / _ # # #", "at the start of every row");
}

#[test]
fn the_numbers_round_a_contest_map_are_never_floor() {
    reads("map", "1\n2 3\nS#G\n.#.\n0 0", "S # G / . # .", "follows the map");
    reads("map", "2 3\n.,#,.\nS,#,G", ". # . / S # G", "skipped line 1");
}

#[test]
fn walls_that_are_letters_do_not_hide_a_title() {
    let options = options(|it| it.symbols.push('X'.into()));
    let map = read_map("map", b"Maze 1:\nS..X..G\n..XX...\nX..X..X", &options).unwrap();
    assert_eq!(map.board.rows(), 3);
}
