//! Links, joined edges, floors and hexagons, through every question and every kind of output.

use serde_json::json;

use crate::shell::Shell;

const TOWER: &str = "S2\n#3\n\n#4\nG5\n";
const RASTER: &str = "ncols 4\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1 -9999 1\n";

/// A map with its flags, a waypoint on its cheapest route, and that route's cost and length.
const CASES: [(&str, &str, &str, u32, u32); 6] = [
    ("Sa#9\n###a\n##G2", "--link a --link-price 4", "1,3", 8, 3),
    ("S2#9\n###3\n##G2", "--links links", "1,3", 12, 3),
    ("2S#3\n###G", "--wrap cols", "0,3", 6, 3),
    ("9#G\n929\nS99", "--moves hex --cell-size 2", "1,1", 6, 4),
    ("S2\n#9\n\n#4\nG5", "--floors --cell-size 3,1,2", "1,1,1", 23, 8),
    ("S#\n\n##\n\n2G", "--floors --wrap floors --moves [[-1,0,0],[0,0,1]]", "2,0,0", 3, 2),
];

fn shell(map: &str) -> Shell {
    Shell::with(&[("map", map), ("links", "0,1,1,3,7\n1,3,0,1,0\n")])
}

#[test]
fn every_method_and_engine_finds_the_same_route() {
    for (map, flags, via, cost, length) in CASES {
        let route = |more: &str| {
            let mut answer = shell(map).json(&format!("wayfare route map {flags} {more} --json"));
            answer["stats"].take();
            answer
        };
        let expected = route("--verify");
        assert_eq!([&expected["cost"], &expected["length"]], [cost, length], "{flags}");
        let methods = ["dfs", "dfs-pruned", "fifo", "heap", "stateless"];
        let others = ["--revisits none --verify", "--engine reference", &format!("--via {via}")];
        for more in methods.map(|it| format!("--method {it}")).iter().map(|it| &**it).chain(others)
        {
            assert_eq!(route(more), expected, "{flags} {more}");
        }
    }
}

#[test]
fn every_answer_has_the_cost_of_that_route() {
    for (map, flags, _, cost, _) in CASES {
        let shell = shell(map);
        let ask = |question: &str| shell.out(&format!("wayfare {question} map {flags}"));
        let values = map.replace('\n', "");
        let on = |mark: char, grid: String| {
            let mut cells = grid.split([',', '\n']).filter(|cell| !cell.is_empty());
            cells.nth(values.find(mark).unwrap()).unwrap().parse::<u32>().unwrap()
        };
        assert_eq!(on('G', ask("field --from S -o -")), cost, "{flags}");
        assert_eq!(on('S', ask("field --to G -o -")), cost, "{flags}");
        assert_eq!(on('G', ask("field --from S -o costs.npy --nearest -")), 0, "{flags}");
        assert_eq!(on('S', ask("corridor --within 0 -o -")), cost, "{flags}");
        assert_eq!(ask("matrix"), format!("from,to,cost\n0,0,{cost}\n"), "{flags}");
        assert_eq!(ask("compare --picture page.html").matches(" right ").count(), 6, "{flags}");
    }
}

#[test]
fn json_says_which_steps_are_links_and_which_wrap() {
    let answer = shell("aS#Ga.").json("wayfare route map --link a --link-price 0.5 --json");
    assert_eq!((&answer["links"], answer.get("wraps")), (&json!([1]), None));
    let answer =
        shell("aS#Ga.").json("wayfare route map --link a --link-price 9 --wrap cols --json");
    assert_eq!([&answer["links"], &answer["wraps"]], [&json!([]), &json!([1])]);
}

#[test]
fn a_linked_letter_is_a_cell_of_a_table() {
    assert_eq!(
        shell("1,2,b\n#,#,#\nb,3,4").json("wayfare route map --link a..z --json")["cost"],
        11
    );
}

#[test]
fn cells_on_floors_are_triples_in_every_output() {
    let shell = shell(TOWER);
    let path = json!([[0, 0, 0], [0, 0, 1], [1, 0, 1]]);
    assert_eq!(shell.json("wayfare route map --floors --to 1,0,1 --json")["path"], path);
    let profile = shell.out("wayfare route map --floors --to 1,0,1 --profile -");
    assert!(profile.starts_with("step,floor,row,col,") && profile.contains("\n2,1,0,1,,,2,"));
    let batch = shell.run("printf '0,0,0,1,0,1\n0,0,1,1' | wayfare batch map - --floors").out;
    let rows: Vec<_> = batch.lines().collect();
    assert_eq!(rows[1], "0,0,0,1,0,1,6,2,");
    assert!(rows[0].starts_with("from_floor,") && rows[2].starts_with(",,,,,,,,\""), "{batch}");

    assert_eq!(shell.out("wayfare field map --floors -o -"), "0,2\ninf,5\n\ninf,6\n11,10\n");
    shell.out("wayfare field map --floors -o costs.npy");
    let again = shell.json("wayfare route costs.npy --floors --to 1,0,1 --json");
    assert_eq!([&again["path"], &again["cost"]], [&path, &json!(8)]);
}

#[test]
fn the_closest_cell_is_measured_on_the_board_as_it_is() {
    for (map, flags, cell, distance) in [
        ("S..#G#", "--wrap cols --blocked .", json!([0, 0]), 2),
        ("##G\n###\nS##", "--moves hex", json!([2, 0]), 2),
        ("S\n\n.\n\n#\n\nG", "--floors --cell-size 3,1,1", json!([1, 0, 0]), 6),
    ] {
        let run = shell(map).run(&format!("wayfare route map {flags} --closest --json"));
        let closest = &run.out.parse::<serde_json::Value>().unwrap()["closest"];
        assert_eq!([&closest["cell"], &closest["distance"]], [&cell, &json!(distance)], "{flags}");
    }
}

#[test]
fn a_line_on_the_ground_breaks_at_a_joined_edge() {
    let shell = shell(RASTER);
    shell.out("wayfare route map --from 0,1 --wrap cols --geojson line.json");
    let line = &shell.json("cat line.json")["features"][0];
    let parts = json!([[[15.0, 5.0], [5.0, 5.0]], [[35.0, 5.0], [35.0, 5.0]]]);
    assert_eq!(line["geometry"], json!({ "type": "MultiLineString", "coordinates": parts }));
    assert_eq!(line["properties"]["length"], 20);
}

#[test]
fn a_knights_move_over_an_edge_touches_the_cells_beside_that_edge() {
    let touched = shell("S1111\n111G1").out("wayfare route map --moves 16 --wrap cols -o -");
    assert!(touched.starts_with("1,0,0,0,1\n0,0,0,1,1\n"), "{touched}");
}

#[test]
fn a_mistake_is_named() {
    let shell = Shell::with(&[("flat", "S.G"), ("tower", TOWER), ("links", "0,0,0,2\n0,0,5,5")]);
    for (command, cause) in [
        ("route flat --links links", "links, line 2: the link's end is 5,5, outside the board"),
        ("route flat --link z..a", "the range \"z..a\""),
        ("route flat --from 0,0,0", "the start is 0,0,0, a triple; expected ROW,COL, unless"),
        ("route flat --cell-size 1,2,3", "--cell-size is a triple"),
        ("route flat --moves 26", "for floors"),
        ("route flat --wrap floors", "without floors"),
        ("field flat --link . -o - --direction d.csv", "--direction has no angle for a link"),
        ("route tower --floors --links links", "expected 6 on floors"),
        ("route tower --floors --to 1,1", "the goal is 1,1, a pair; expected FLOOR,ROW,COL"),
        ("route tower --floors --via 1,1", "the waypoint is 1,1, a pair"),
        ("route tower --floors --to 2,0,0", "floor is 2"),
        ("route tower --floors --to 1,0,0", "the goal (1, 0, 0) is blocked"),
        ("route tower --floors --cell-size 1,2", "--cell-size is a pair"),
        ("route tower --floors --moves 8", "6, 18, 26"),
        ("field tower --floors -o costs.tif", "cannot hold floors"),
    ] {
        shell.fails(&format!("wayfare {command}"), 2, cause);
    }
    for (flags, warning) in [("--link x", "joins nothing"), ("--link-price 2", "has no effect")] {
        assert!(shell.run(&format!("wayfare route flat {flags}")).err.contains(warning), "{flags}");
    }
}
