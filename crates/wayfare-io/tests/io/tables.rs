//! Tables as people and programs save them.

use wayfare_io::{ReadOptions, read_map};

use crate::{options, reads, refuses, show};

const BOARD: &str = "7 2.5 3 / 40 5 6";

#[track_caller]
fn with(text: &str, change: impl FnOnce(&mut ReadOptions)) -> String {
    show(&read_map("map.csv", text.as_bytes(), &options(change)).unwrap().board)
}

#[test]
fn separators_quotes_and_decimal_marks_change_nothing() {
    for text in [
        "7,2.5,3\n40,5,6",
        "7, 2.5, 3,\n40, 5, 6,\n\n",
        "7,\t2.5,\t3\n40,\t5,\t6\n",
        "7\t2,5\t3\t\n40\t5\t6\t\n",
        "7;2,5;3\n40;5;6\n;;\n",
        "   7 2.5   3\n  40   5   6\n",
        "7 2,5 3\n40 5 6\n",
        "7 2.5 3;\n40 5 6;\n",
        "\"7\",\"2,5\",\"3\"\n\"40\",\"5\",\"6\"\n",
        "'7','2.5','3'\n“40”,“5”,“6”\n",
        "+7\u{a0}25e-1\u{a0}３\n4E1\u{a0}5.\u{a0}06\n",
    ] {
        reads("map.txt", text, BOARD, "");
        reads("MAP.CSV", text, BOARD, "");
    }
}

#[test]
fn what_surrounds_the_cells_is_skipped_with_a_note() {
    for (text, note) in [
        ("a,b,c\n7,2.5,3\n40,5,6", "line 1, a header"),
        ("\"cost\n(west)\",b,c\n7,2.5,3\n40,5,6", "line 1, a header"),
        ("Costs, 2024\n\n7,2.5,3\n40,5,6", "line 1, a title"),
        ("Costs,,\nYear,2024,\n,,\nx 1,x 2,x 3\n7,2.5,3\n40,5,6", "lines 1 to 2, a title"),
        ("sep=;\n7;2,5;3\n40;5;6", "a title"),
        ("# made by savetxt\n7 2.5 3\n40 5 6", "line 1"),
        ("2 3\n7 2.5 3\n40 5 6", "line 1"),
        (",0,1,2\n0,7,2.5,3\n1,40,5,6", "an index"),
        ("id,a,b,c\n1,7,2.5,3\n2,40,5,6", "an index"),
        ("\"V1\" \"V2\" \"V3\"\n\"1\" 7 2.5 3\n\"2\" 40 5 6", "an index"),
        ("site,a,b,c\nnorth,7,2.5,3\nsouth,40,5,6", "an index"),
        ("a,b,c,notes\n7,2.5,3,\n40,5,6,", "empty columns on the right"),
        ("\t0\t1\t2\n0\t7\t2.5\t3\n1\t40\t5\t6", "an index"),
        ("    a    b  c\n0   7  2.5  3\n1  40    5  6", "an index"),
        (",7,2.5,3\n,40,5,6", "empty columns"),
        ("# rows: 2\n7 2.5 3\n40 5 6\n# made by savetxt", "line 4, which follows the map"),
        ("7,2.5,3\n40,5,6\nSource: survey,,", "line 3, which follows the map"),
        ("1\n2 3\n7 2.5 3\n40 5 6", "lines 1 to 2, a title"),
        ("    0    1  2\n0   7  2.5  3\n1  40  5.0  6\n\n[2 rows x 3 columns]", "an index"),
        ("0,1,2\n7.0,2.5,3.0\n40.0,5.0,6.0", "a header"),
        ("     [,1] [,2] [,3]\n[1,]    7  2.5    3\n[2,]   40  5.0    6", "an index"),
        ("row/col,0,1,2\n0,7,2.5,3\n1,40,5,6", "an index"),
        ("r1,7,2.5,3\nr2,40,5,6", "an index"),
        ("| a | b | c |\n|---|--:|---|\n| 7 | 2.5 | 3 |\n| 40 | 5 | 6 |", "a header"),
        ("| 0 | 1 | 2 |\n|---|--:|---|\n| 7 | 2.5 | 3 |\n| 40 | 5 | 6 |", "a header"),
        ("┌──┬───┬─┐\n│7 │2.5│3│\n├──┼───┼─┤\n│40│5  │6│\n└──┴───┴─┘", "as a separator"),
        ("--  ---  -\n 7  2.5  3\n40  5    6\n--  ---  -", "frame the table"),
        ("7，2.5，3\n40，5，6", "as a separator"),
        ("\"7,2.5,3\"\n\"40,5,6\"", "quotes round every row"),
        ("7,2.5,3\n,,\n40,5,6", "the first on line 2"),
    ] {
        reads("map.csv", text, BOARD, note);
        reads("map.txt", text, BOARD, note);
    }
    reads("map.csv", ",0,1\n0,S,.\n1,#,G", "S . / # G", "an index");
    reads("map.csv", "Level one\nS,.\n#,G", "S . / # G", "line 1");
}

#[test]
fn what_could_be_cells_is_kept() {
    reads("map.csv", "S,#\n80,G", "S # / 80 G", "");
    reads("map.csv", "#,#\n80,#", "# # / 80 #", "");
    reads("map.txt", "80,#", "80 #", "");
    reads("map.csv", "10\n20\n", "10 / 20", "");
    reads("map.txt", "1.5\n20.25\n", "1.5 / 20.25", "");
    reads("map.txt", "1 2\n3 4\n", "1 2 / 3 4", "");
    reads("map.csv", "101\n110\n111", "101 / 110 / 111", "--format chars");
    reads("map.csv", "a1,b2", "a1 b2", "weigh 1");
    reads("map.txt", "2 2\n7 8\n9 9", "2 2 / 7 8 / 9 9", "may be the size");
    reads("map.txt", "+-+-+\n|S|G|\n+-+-+", "+ - + - + / | S | G | / + - + - +", "");
    reads("map.txt", "Level1\n\ngrass sand\nsand grass", "grass sand / sand grass", "a title");
    reads("map.txt", "#   #\nS   G", "# # / S G", "--format chars");
    reads("map.csv", "grass,sand\nsand,#", "grass sand / sand #", "");
    reads("map.csv", "0,1,2,3\n4,5,6,7", "0 1 2 3 / 4 5 6 7", "--header");
    reads("map.csv", "1,9\n2,9\n3,9\n4,9", "1 9 / 2 9 / 3 9 / 4 9", "--index");
    reads("map.txt", "−2 NaN\n-nan(ind) Infinity", "-2 # / # #", "");
}

#[test]
fn a_typo_or_a_gap_is_never_a_cell() {
    refuses("map.txt", "1 2 3\n4 5 6x", "line 2: cell (1, 2) is \"6x\"");
    refuses("map.csv", "l,2,3\n4,5,6", "line 1: cell (0, 0) is \"l\"");
    refuses("map.txt", "S . .\n1 2 G", "cell (0, 1) is \".\"");
    refuses("map.txt", "1\t\t3\n4\t\t6", "cell (0, 1) is empty");
    refuses("map.csv", "1,2\n3,4\nfive or so,6", "line 3: cell (2, 0)");
    refuses("map.csv", "NA,NA\n3,4", "line 1: cell (0, 0) is \"NA\"");
    refuses("map.csv", "S,x,x\n3,4,5", "line 1: cell (0, 1) is \"x\"");
    refuses("map.csv", "5%,7%", "a bare number");
    refuses("map.csv", "S.#\n#.G", "--format chars");
    refuses("map.csv", "x,y,z\n0,0,7\n1,0,2\n2,0,4\n0,1,5\n1,1,5\n2,1,5", "a list of positions");
    refuses("map.csv", "1O\n20\n30", "\"1O\"");
    refuses("map.csv", "1,2\n#N/A,4", "\"#N/A\"");
    refuses("map.csv", "1,1e999", "\"1e999\"");
    refuses("map.csv", "1,,3\n4,5,6", "line 1: cell (0, 1) is empty");
    refuses("map.csv", ",2,3\n4,5,6", "cell (0, 0) is empty");
    refuses("map.csv", "1\n2\n\n4", "line 3: cell (2, 0) is empty");
    refuses("map.csv", "1,2,3\n4,5,\n", "line 2: the number of cells in the row is 2");
    refuses("map.txt", "1 2 3\n4 5 6\n7", "line 3: the number of cells in the row is 1");
    refuses("map.csv", "1,2,3\n4,5;6", "line 2");
    refuses("map.csv", "1 2 3\n4,5,6\n7,8,9", "line 2");
    refuses("map.csv", ",,\n", "empty");
}

#[test]
fn what_is_seldom_meant_as_a_symbol_is_pointed_out() {
    reads("map.csv", "TRUE,FALSE\nTRUE,TRUE", "TRUE FALSE / TRUE TRUE", "--blocked TRUE");
    reads("map.txt", "False true\ntrue False", "False true / true False", "both weigh 1");
    reads("map.csv", ",V1,V2\n1,TRUE,FALSE\n2,TRUE,TRUE", "TRUE FALSE / TRUE TRUE", "a header");
    let named = options(|it| it.symbols = vec!["TRUE".into()]);
    assert!(read_map("map.csv", b"TRUE,FALSE", &named).unwrap().notes.is_empty());

    reads("map.txt", "7:2:3\n4:5:6", "7 : 2 : 3 / 4 : 5 : 6", "read : as a cell");
    reads("map.txt", "7/2", "7 / 2", "read / as a cell");
    reads("map.txt", "7:2\n:45", "7 : 2 / : 4 5", "");
    refuses("map.csv", "7:2:3\n4:5:6", "a bare number");
    refuses("map.csv", "1,2\nNA,4", "--blocked 'NA'");
}

#[test]
fn flags_settle_what_is_ambiguous() {
    refuses("map.csv", "\"1,250\",3", "--decimal-comma or --decimal-point");
    refuses("map.csv", "1.250;980", "--decimal-comma or --decimal-point");
    refuses("map.csv", "1,5;2.5", "line 1 has \"2.5\"");
    assert_eq!(with("\"1,250\",3", |it| it.decimal_comma = Some(false)), "1250 3");
    assert_eq!(with("1.250,5;3", |it| it.decimal_comma = Some(true)), "1250.5 3");
    assert_eq!(with("1,5\n2,5", |it| it.decimal_comma = Some(true)), "1.5 / 2.5");
    assert_eq!(with("0,1\n5,6", |it| it.header = Some(true)), "5 6");
    assert_eq!(with("0,1\n5,6", |it| it.index = Some(true)), "1 / 6");
    assert_eq!(with("y,a\n0,6", |it| it.index = Some(false)), "0 6");
    assert_eq!(with("~,~\n5,6", |it| it.symbols = vec!['~'.into()]), "~ ~ / 5 6");
}

#[test]
fn random_tables_read_back() {
    const CELLS: [&str; 8] = ["0", "1", "2", "3", "300", "2.5", "#", "S"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let (rows, cols) = (random.usize(1..6), random.usize(2..6));
        let mut row = |_| (0..cols).map(|_| random.choice(CELLS).unwrap()).collect::<Vec<_>>();
        let table: Vec<_> = (0..rows).map(&mut row).collect();
        let join = |gap, end| table.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join(end);
        let text = join(random.choice([",", ", ", ";", "\t", " "]).unwrap(), "\n");
        assert_eq!(show(&crate::read("map.txt", &text).board), join(" ", " / "), "{text:?}");
    }
}

#[test]
fn a_space_between_thousands_does_not_split_a_field() {
    for space in [' ', '\u{a0}', '\u{202f}'] {
        for separator in ['\t', ';'] {
            let text = format!("Costs\n1{space}200{separator}500\n300{separator}4{space}000");
            refuses("map.csv", &text, "a mark between its thousands; expected --decimal-comma");
            assert_eq!(with(&text, |it| it.decimal_comma = Some(true)), "1200 500 / 300 4000");
        }
    }
    reads("map", "1 200\n3 400", "1 200 / 3 400", "");
    reads("map", "1 200\n3\t400", "1 200 / 3 400", "");
}

#[test]
fn names_above_symbols_are_noted() {
    reads("map.csv", "west,east\nmud,#\nmud,ice", "west east / mud # / mud ice", "may be names");
    reads("map.csv", "ice,sand\nmud,#\nmud,ice", "ice sand / mud # / mud ice", "");
}
