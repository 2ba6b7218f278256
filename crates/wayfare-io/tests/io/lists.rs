//! Lists as JSON has them, programs print them, and source code spells them.

use wayfare_io::read_map;

use crate::{options, read, reads, refuses, show};

#[test]
fn lists_are_read_as_they_are_pasted() {
    for text in
        ["[[1,2],[3,4]]", "[[1 2]\n [3 4]]", "[['1', '2'],\n ['3', '4'],\n];", "[1, 2]\n[3, 4]\n"]
    {
        reads("map.txt", text, "1 2 / 3 4", "");
    }
    reads("map.txt", "[10, 20]", "10 20", "");
    reads("map.json", r#"{"grid": [[true, null]]}"#, "1 #", "nothing else of the object");
    reads("map.txt", r#"["\u5899\\", "]\""]"#, "墙 \\ / ] \"", "");
    refuses("map.txt", "[[1,2],\n[3]]", "line 2: the length of row 1 is 1");
    refuses("map.txt", "[[1,,2]]", "a comma");
    refuses("map.txt", "[[1, ..., 2]]", "\"...\"");
    refuses("map.txt", "[[1,2],[3,", "the end of the file");
    refuses("map.txt", "a = [[1]], b = [[2]]", "the number of maps is 2");
    refuses("map.json", "[]", "empty");
    refuses("map.json", "[[[1]]]", "two deep");
    refuses("map.json", "[".repeat(100_000), "the end of the file");
}

#[test]
fn any_languages_literal_is_a_list() {
    for text in [
        "((1, 2), (3, 4))",
        "(1, 2)\n(3, 4)\n",
        "int grid[2][2] = {\n  {1, 2}, // north\n  {3, 4}\n};",
        "grid: list[list[int]] = [\n  [1, 2],  # it's north\n  [3, 4],\n]",
        "let grid = vec![vec![1, 2], vec![3, 4]];",
        "Out[3]:\narray([[1, 2],\n       [3, 4]], dtype=uint8)",
        "[[np.int64(1), float('2')], [3, 4]]",
        "A = [1 2; 3 4];",
        "[1, 2,\n 3, 4]",
        "grid:\n  - [1, 2]\n  - [3, 4]\n",
        "[[1,2],[3,4]]\n[0,0]\n[1,1]",
    ] {
        assert_eq!(show(&read("map.txt", text).board), "1 2 / 3 4", "{text:?}");
    }
    reads("map.txt", "[[1 --]\n [np.inf 4]]", "1 # / # 4", "");
    refuses("map.txt", "[[1, 2]], [3, 4]]", "closed twice");
}

#[test]
fn brackets_in_another_format_are_no_list() {
    reads("map.txt", "#[][]#\n#((.)#\n", "# [ ] [ ] # / # ( ( . ) #", "");
    reads("map.txt", "Costs (2024)\n1 2\n3 4\n", "1 2 / 3 4", "line 1");
    reads("map.txt", "S.\n.G\n\nstart at (0, 0)\n", "S . / . G", "follows the map");
}

#[test]
fn an_object_gives_the_one_map_that_it_holds() {
    for text in [
        r#"{"start": [0, 0], "walls": [[0, 1]], "heights": [[1, 2], [3, 4]]}"#,
        r#"{"columns": ["a", "b"], "index": [0, 1], "data": [[1, 2], [3, 4]]}"#,
        r#"{"tags": ["easy", "maze"], "rows": 2, "cols": 2, "values": [1, 2, 3, 4]}"#,
        r#"{"layers": [{"data": [1, 2, 3, 4], "height": 2, "width": 2}], "tilewidth": 1}"#,
        "{'grid': [[1, 2], [3, 4]]}",
    ] {
        reads("level", text, "1 2 / 3 4", "nothing else of the object");
    }
    refuses("map.json", r#"{"a": [1, 2], "b": [3, 4]}"#, "the object is without a map");
    refuses("map.json", r#"[{"a": 1, "b": 2}]"#, "the object is without a map");
    refuses("map.json", r#"{"coordinates": [[1, 2], [3, 4]]}"#, "a list of positions");
}

#[test]
fn several_maps_count_as_bands() {
    let text = r#"{"width": 2, "height": 1, "layers": [{"data": [1, 2]}, {"data": [3, 4]}]}"#;
    refuses("map.json", text, "the number of maps is 2");
    let second = read_map("map.json", text.as_bytes(), &options(|it| it.band = Some(2)));
    assert_eq!(show(&second.unwrap().board), "3 4");
}

#[test]
fn between_semicolons_a_point_may_group_thousands() {
    let read = |text: &str| wayfare_io::read_weights("w.csv", text.as_bytes());
    assert!(read("1;1\n2;2.500").unwrap_err().to_string().contains("ambiguous"));
    assert_eq!(read("1;1.5\n2;2.500").unwrap().rows[1].1, 2.5);
}
