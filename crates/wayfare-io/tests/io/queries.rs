//! Lists of queries.

use wayfare::Board;
use wayfare_io::read_queries;

/// Each row as four digits or its error, or else the file's error.
fn rows(name: &str, text: &str) -> Vec<String> {
    let board = Board::from_numbers(5, 6, vec![1_u8; 30]).unwrap();
    let show = |row: wayfare_io::Result<_>| match row {
        Ok(((a, b), (c, d))) => format!("{a}{b}{c}{d}"),
        Err(error) => error.to_string(),
    };
    match read_queries(name, text.as_bytes(), &board) {
        Ok(queries) => queries.rows.into_iter().map(show).collect(),
        Err(error) => vec![error.to_string()],
    }
}

#[test]
fn every_spelling_gives_the_same_query() {
    for text in [
        "1,2,3,4",
        "1 2 3 4\n\n",
        "\u{feff}from_row,from_col,to_row,to_col\r\n1,2,3,4,\r\n,,,\r\n",
        "Trips\n\nTo Col;FROM_ROW;note;\"to-row\";fromColumn\n4;1,0;\"a;b\";3.0;2",
        ",from_row,from_col,to_row,to_col\n0,1,2,3,4",
        "goal_row,goal_col,start_row,start_col\n3,4,1,2",
        "# r2 c2 r1 c1\n3 4 1 2",
        ",0,1,2,3\n0,1,2,3,4",
        "   from_row  from_col  to_row  to_col\n0  1  2  3  4",
        "| from_row | from_col | to_row | to_col |\n|---|---|---|---|\n| 1 | 2 | 3 | 4 |",
        "Trips to the north field\n1\n1 2 3 4",
        "(1, 2) -> (3, 4)",
        "0,a.map,6,5,2,1,4,3,2.8\nversion 1",
        "# trips\n1\t2\t3\t4",
        "Version 1.0\n0\tmy maps/a.map\t6\t5\t2\t1\t4\t3\t2.8",
    ] {
        assert_eq!(rows("q", text), ["1234"], "{text:?}");
    }
    assert_eq!(rows("q.SCEN", "0 a.map 6 5 2 1 4 3 2.8"), ["1234"]);
    assert!(rows("q", "from_row,from_col,to_row,to_col\n").is_empty());
}

#[test]
fn a_bad_row_keeps_its_place_and_loses_no_other() {
    assert_eq!(
        rows("q", "1,x,3,4\n1,2,3,4\n1,2,-3,4\n1,2,3\n0,1,2,3,4\n1,2,3,4.5"),
        [
            "q, line 1: from_col is \"x\"; expected a whole number from 0",
            "1234",
            "q, line 3: to_row is \"-3\"; expected a whole number from 0",
            "q, line 4: to_col is missing; expected a whole number from 0",
            "q, line 5: the number of fields is 5; expected 4, or a header that names each",
            "q, line 6: to_col is \"4.5\"; expected a whole number from 0",
        ]
    );
}

#[test]
fn columns_are_never_guessed() {
    assert!(rows("q", "x1,y1,x2,y2\n1,2,3,4")[0].contains("line 1: the header is \"x1,y1,x2,y2\""));
    assert!(rows("q", "# x1 y1 x2 y2\n1 2 3 4")[0].contains("line 1: the header"));
    assert!(rows("q", "from_row,from_col,to_row,to_cl\n1,2,3,4")[0].contains("called to_col is 0"));
    assert!(rows("q", "version 1\n0 a.map 9 9 2 1 4 3 2.8")[0].contains("9 wide and 9 high"));
    assert!(rows("q", "")[0].contains("empty"));
}

#[test]
fn a_quoted_field_may_span_lines() {
    for separator in [",", ";", "\t"] {
        let text = "r1,c1,note,r2,c2\n1,2,\"old\n\n\"\"ford\"\"\",3,4\n1,x,,3,4\n";
        let rows = rows("q", &text.replace(',', separator));
        assert!(rows.len() == 2 && rows[0] == "1234" && rows[1].contains("line 5"), "{rows:?}");
    }
    assert_eq!(rows("q", "r1,c1,r2,c2,note\n1,2,3,4,\"open\n1,2,3,4,ford\n"), ["1234"; 2]);
}
