//! Drawings that look like something else, and lines of them that look like titles.

use wayfare::{Board, Value};
use wayfare_io::{Format, Map, ReadOptions, read_map};

use crate::{options, reads, refuses, show};

fn naming(symbols: &str) -> ReadOptions {
    options(|it| it.symbols = symbols.chars().map(Value::from).collect())
}

#[track_caller]
fn read(text: &str, options: &ReadOptions) -> Map {
    let map = read_map("map.txt", text.as_bytes(), options);
    map.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// What is wrong, unless every character is a cell and nothing is said.
fn fault(text: &str, named: &str) -> Option<String> {
    let expected = show(&Board::from_chars(text).unwrap());
    match read_map("map.txt", text.as_bytes(), &naming(named)) {
        Ok(map) if show(&map.board) == expected && map.notes.is_empty() => None,
        Ok(map) => Some(format!("read as {} with the notes {:?}:\n{text}", map.format, map.notes)),
        Err(error) => Some(format!("{error}:\n{text}")),
    }
}

#[track_caller]
fn is_unchanged(text: &str, named: &str) {
    assert_eq!(fault(text, named), None);
}

#[test]
fn random_mazes_in_many_styles_come_back_unchanged_with_no_note() {
    let mut random = fastrand::Rng::with_seed(17);
    let mut faults = Vec::new();
    for _ in 0..4000 {
        let wall = random.choice("#XW*@%+|=█▓墙🌲1".chars().collect::<Vec<_>>()).unwrap();
        let floor = random.choice([' ', ' ', ' ', '.', '_', '-', '0', '·', ',']).unwrap();
        let extras = random.choice(["", "23456789", "abcABC", "TRM", "~^", "<>^v"]).unwrap();
        let (rows, cols) = (random.usize(5..12), random.usize(7..20));
        let (has_border, walls) = (random.bool(), random.usize(25..50));
        let mut cell = |row, col| match random.usize(..100) {
            _ if has_border && (row % (rows - 1) == 0 || col % (cols - 1) == 0) => wall,
            roll if roll < walls => wall,
            roll if roll < walls + 12 => {
                random.choice(extras.as_bytes()).map_or(floor, |&it| it.into())
            }
            _ => floor,
        };
        let mut maze: Vec<Vec<_>> =
            (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect();
        // Ends on the sides double as doors, and leave no margin of spaces to remark on.
        maze[random.usize(..rows)][0] = 'S';
        maze[random.usize(..rows)][cols - 1] = 'G';
        let text: String = maze.iter().map(|row| String::from_iter(row) + "\n").collect();
        let weighed = if floor == ',' { "TRM," } else { "TRM" };
        faults.extend(fault(&text, &format!("{wall}{weighed}")));
    }
    assert!(
        faults.is_empty(),
        "{} faults\n{}",
        faults.len(),
        faults[..faults.len().min(12)].concat()
    );
}

#[test]
fn walls_that_split_evenly_are_no_table() {
    is_unchanged("XXX XXXXX\nXSX XXXGX\nXXX XXXXX\n", "");
    is_unchanged("** **\n*S G*\n*  **\n", "*");
    is_unchanged("# S  #\n#  G #\n", "");
    is_unchanged("#######\n#S 9  #\n# 2 5G#\n#######\n", "");
    is_unchanged("11111\n1   1\n11111\n", "1");
    is_unchanged("┌──────┐\n│S  │  │\n│   │ G│\n└───┴──┘\n", "");
    is_unchanged("+---+---+\n| 1 | 2 |\n+   +---+\n| 3 | 4 |\n+---+---+\n", "");
    reads("map.txt", "   S1  S2\n0   7  11\n1   5   6\n", "7 11 / 5 6", "an index");
    reads("map.txt", "-> ->\n<- ->\n", "-> -> / <- ->", "");
    reads("map.txt", "│ mud │ ice │\n│ ice │ mud │\n", "mud ice / ice mud", "as a separator");
    refuses("map.txt", "1   2   3\n4       6\n", "--format chars");
}

#[test]
fn a_rim_of_spaces_is_kept_or_noted() {
    reads("map.txt", "   \nS#G\n", "S # G", "skipped line 1, all spaces");
    let keeping = options(|it| it.header = Some(false));
    assert_eq!(read("   \nS#G\n   \n", &keeping).board.rows(), 3);
}

#[test]
fn a_table_of_nothing_but_separators_has_no_header_to_skip() {
    let skipping = options(|it| (it.format, it.header) = (Some(Format::Table), Some(true)));
    let error = read_map("map.csv", b",,\n", &skipping).unwrap_err();
    assert!(error.to_string().contains("the map is empty"), "{error}");
}

#[test]
fn a_named_symbol_is_a_cell() {
    is_unchanged("111.1\n1.991\n", ".");
    is_unchanged("1,2\n3,4\n", ",");
    is_unchanged("S.,\n.G,\n", ",");
    is_unchanged("TWRM\nS...\n...G\n", "TWRM");
}

#[test]
fn a_doubt_gets_a_note_that_names_the_other_reading() {
    reads("map.txt", "111.1\n1.991\n", "111.1 / 1.991", "--format chars");
    reads("map.txt", "# 1  2\n#  3 4\n", "# 1 2 / # 3 4", "--format chars");
    reads("map.txt", "2 3 9\n1 1 1\n1 1 1\n", "2 3 9 / 1 1 1 / 1 1 1", "--header");
}

#[test]
fn a_row_that_is_needed_is_never_skipped() {
    for (text, named) in [
        ("TTWWR  S\n  #      #\nG         \n", ""),
        ("TTWWR\nS #      #\nG         \n", "W"),
        ("TREE  S\n  #      #\nG         \n", ""),
        ("S  #\n  ##  ##\nTREE  TREE G\n", ""),
        ("S  #\n  ##  #G\nTTT  TTT TT\n", ""),
        ("Stone\n.....\n....G\n", ""),
        ("Trade\nS....\n....G\n", "T"),
    ] {
        assert_eq!(read(text, &naming(named)).board.rows(), 3, "\n{text}");
    }
    let whole = options(|it| it.header = Some(false));
    assert_eq!(read("TREE\nS #   #\n#     G\nTREE  TREES\n", &whole).board.rows(), 4);
}

#[test]
fn what_is_written_round_a_maze_is_not_walked_on_in_silence() {
    for (text, line) in [
        ("3 4\nS#G\n.#.\n.#.\n", 1),
        ("Level 3:\nSoxooooG\nooxooooo\nooxooooo\n", 1),
        ("Maze\n----\nS.#G\n..#.\n..#.\n", 2),
        ("S.#.G\n..#..\n..#..\n=====\n", 4),
    ] {
        let notes = read(text, &naming("x")).notes.concat();
        assert!(notes.contains(&format!("read line {line} as cells")), "{text}{notes}");
    }
    refuses("map.txt", "  012\n0 S#G\n1 .#.\n2 ...\n", "row numbers");
    refuses("map.txt", "1 S#G\n2 .#.\n3 ...\n", "row numbers");
    refuses("map.txt", "S.#.G // start\n..#..\n.....\n", "line 1");
}

#[test]
fn a_list_of_cells_may_leave_some_out() {
    let text = "x,y,z\n5,25,1\n15,25,2\n25,25,2\n5,15,3\n25,15,4\n5,5,1\n15,5,1\n25,5,1\n";
    refuses("map.csv", text, "a list of positions");
    let commas = "0,5;1,5;1\n1,5;1,5;2\n2,5;1,5;3\n0,5;0,5;4\n1,5;0,5;5\n2,5;0,5;6\n";
    refuses("map.csv", commas, "a list of positions");
    assert_eq!(read("1,1,1\n1,2,1\n1,3,1\n2,4,1\n2,5,1\n2,6,1\n", &naming("")).board.rows(), 6);
}

#[test]
fn titles_and_legends_may_hold_named_symbols_and_ends() {
    for text in [
        "Simple Walls\n#W #\n#  #\n",
        "BFS\n#W.#\n#..#\n",
        "#W #\n#  #\n#  #\nW = water, # = wall\n",
        "Wall\n\n#W.#\n#..#\n",
    ] {
        let map = read(text, &naming("W"));
        assert!(show(&map.board).starts_with("# W") && map.board.cols() == 4, "\n{text}");
        assert!(map.notes[0].contains("skipped"), "{:?}", map.notes);
    }
}

#[test]
fn numbers_below_a_sized_map_are_no_row_of_it() {
    reads("map.txt", "2 4 4\n....\n###.\n1 1 3 1\n", ". . . . / # # # .", "follows the map");
    reads("map.txt", "Input\n2 4\n#S #\n# G#\n1 1\n", "# S _ # / # _ G #", "follows the map");
    reads("map.txt", "2 3\n# .\n.  \n1 1\n", "# _ . / . _ _", "follows the map");
}
