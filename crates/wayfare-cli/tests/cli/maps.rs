//! `route` and `field`: what the flags do to a map.

use serde_json::json;

use crate::shell::Shell;

fn raster(corner: f64, cells: &str) -> String {
    format!("ncols 3\nnrows 1\nxllcorner {corner}\nyllcorner -10\ncellsize 10\n{cells}\n")
}

#[test]
fn negative_numbers_are_values_and_not_flags() {
    let shell = Shell::with(&[("t.csv", "1,-9,1\n1,2,-1\n"), ("r.asc", &raster(-30.0, "1 2 3"))]);
    let route = shell.json("wayfare route t.csv --blocked -9 --weight -1=4 --to -1 --json");
    assert_eq!(route["cost"], 7);
    let route = shell.json("wayfare route r.asc --from-xy -3.5,-1 --to-xy -15,-5 --json");
    assert_eq!([&route["path"], &route["cost"]], [&json!([[0, 2], [0, 1]]), &json!(20)]);
    shell.fails("wayfare route t.csv --max-cost -1", 2, "0 or more");
    shell.fails("wayfare route t.csv", 2, "hint: --blocked -9 ");
}

#[test]
fn moves_come_from_the_flag_then_the_rule_then_the_format() {
    let shell = Shell::with(&[
        ("m.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n"),
        ("rule.py", "MOVES = 4\ndef step(): return None, 1\n"),
    ]);
    let cost = |flags| {
        shell.json(&format!("wayfare route m.map --charge steps --json {flags}"))["cost"].clone()
    };
    assert_eq!(cost(""), 2);
    assert_eq!(cost("--rule rule.py"), 4);
    assert_eq!(cost("--rule rule.py --moves '[(2,2)]'"), 1);
    shell.fails("wayfare route m.map --rule rule", 2, "--rule rule.py");
}

#[test]
fn engines_and_speed_ups_can_be_chosen() {
    let shell = Shell::with_examples();
    let route =
        |flags| shell.json(&format!("wayfare route examples/maze.txt --rule keys --json {flags}"));
    let [usual, lazy, plain] =
        ["--verify", "--without eager --without merge", "--engine reference"].map(route);
    assert!([&usual, &lazy, &plain].iter().all(|answer| answer["cost"] == 42));
    assert_ne!(usual["stats"]["reason"], lazy["stats"]["reason"]);
    assert_eq!(plain["stats"]["engine"], "reference");
}

#[test]
fn an_engine_that_cannot_serve_is_noted_once() {
    let shell = Shell::with_examples();
    for command in [
        "route examples/costs.csv",
        "field examples/costs.csv -o -",
        "batch examples/terrain.asc examples/queries.csv",
        "solve state-game examples/state-game.in",
    ] {
        let notes = |engine| {
            let run = shell.run(&format!("wayfare {command} --engine {engine}"));
            run.err.matches(&format!("note: {engine} cannot serve")).count()
        };
        assert_eq!(["jumps", "buckets", "reference"].map(notes), [1, 0, 0], "{command}");
    }
    assert_eq!(shell.run("wayfare route examples/yard.map --engine jumps").err, "");
}

#[test]
fn no_route_is_status_one_with_a_null_cost() {
    let run = Shell::with(&[("m", "1#1")]).run("wayfare route m --json");
    assert_eq!(run.status, 1);
    assert!(run.out.starts_with(r#"{"cost":null,"path":[],"states":[],"step_costs":[],"#));
}

#[test]
fn an_elevation_lends_its_cell_size_and_must_line_up() {
    let shell = Shell::with(&[
        ("plain.txt", "111"),
        ("cost.asc", &raster(0.0, "1 1 1")),
        ("dem.asc", &raster(0.01, "0 2 1")),
        ("shifted.asc", &raster(25.0, "0 2 1")),
    ]);
    assert_eq!(
        shell.json("wayfare route plain.txt --elevation dem.asc --climb 3 --json")["cost"],
        26
    );
    let steep = shell.run("wayfare route cost.asc --elevation dem.asc --max-grade 0.19");
    assert!(steep.status == 1 && !steep.err.contains("warning"), "{steep:?}");
    shell.fails("echo 1 | wayfare route - --elevation dem.asc", 2, "with dem.asc: the shape");
    let warning = shell.run("wayfare route cost.asc --elevation shifted.asc").err;
    assert!(
        warning.starts_with("warning: shifted.asc") && warning.contains("2.5 cells"),
        "{warning}"
    );
}

#[test]
fn a_field_reads_back_from_every_format() {
    let shell = Shell::with(&[("m", "12#3")]);
    assert_eq!(shell.out("wayfare field m -o -"), "0,2,inf,inf\n");
    for name in ["f.csv", "f.npy", "f.ASC", "f.tif"] {
        let again = shell.out(&format!("wayfare field m -o {name} && wayfare field {name} -o -"));
        assert_eq!(again, "0,2,inf,inf\n", "{name}");
    }
    assert_eq!(shell.out("wayfare field m -o f.PNG && head -c 4 f.PNG | tail -c 3"), "PNG");
}

#[test]
fn land_and_water_never_meet() {
    let map = "type octile\nheight 3\nwidth 3\nmap\nW.W\nWWW\n.B.\n";
    let shell = Shell::with(&[("m.map", map), ("q", "0,0,0,2\n2,0,2,2\n1,0,1,1\n")]);
    assert_eq!(shell.json("wayfare route m.map --from 0,0 --to 0,2 --json")["cost"], 4);
    assert_eq!(
        shell.json("wayfare route m.map --from 0,0 --to 0,2 --weight W=1 --json")["cost"],
        2
    );
    shell.fails("wayfare route m.map --from 0,0 --to 2,0", 2, "blocked");
    shell.fails("wayfare route m.map --from 0,0 --to 0,2 --blocked W", 2, "blocked");
    let rows = shell.out("wayfare batch m.map q");
    let costs: Vec<_> = rows.lines().skip(1).filter_map(|row| row.split(',').nth(4)).collect();
    assert_eq!(costs, ["4", "2", "1"]);
}

#[test]
fn walls_that_are_nearly_black_get_a_note() {
    let shell = Shell::with(&[("m.pgm", "P2\n3 2\n255\n255 0 255\n255 3 255\n")]);
    assert!(shell.out("wayfare route m.pgm --blocked 0 2>&1").contains("--blocked '<128'"));
    assert!(!shell.out("wayfare route m.pgm --blocked 0 --weight 3=9 2>&1").contains("note"));
}

#[test]
fn the_weight_that_takes_a_field_past_exact_costs_is_named() {
    let shell = Shell::with(&[("m.csv", "1,1\n1,1e30\n")]);
    shell.fails("wayfare field m.csv -o -", 2, "cell (1, 1) weighs 1e30; if that marks a barrier");
    shell.out("wayfare field m.csv -o - --blocked 1e30");
}
