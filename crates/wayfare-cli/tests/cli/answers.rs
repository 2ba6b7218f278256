//! Fields towards goals, nearest ends, directions, corridors, matrices, waypoints, and a route's
//! files.

use serde_json::json;

use crate::shell::Shell;

const HEADER: &str = "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\n";

fn shell() -> Shell {
    Shell::with(&[
        ("row.txt", "1231#1"),
        ("split.txt", "S.#..\n..#.G"),
        ("flat.asc", &format!("{HEADER}1 1 1 1\n1 1 1 1\n1 1 1 1\n")),
        ("hill.asc", &format!("{HEADER}5 7 4 5\n5 5 5 5\n5 5 5 5\n")),
    ])
}

#[test]
fn a_field_towards_goals_is_not_the_field_from_them() {
    let shell = shell();
    assert_eq!(shell.out("wayfare field row.txt --from 0,2 -o -"), "3,2,0,1,inf,inf\n");
    assert_eq!(shell.out("wayfare field row.txt --to 0,2 -o -"), "5,3,0,3,inf,inf\n");
    shell.fails("wayfare field row.txt --from 0,0 --to 0,2 -o -", 2, "corridor");
    shell.fails("wayfare field split.txt --from X -o -", 2, r#"such as "S", ".", "G""#);
}

#[test]
fn ends_are_numbered_by_flag_in_the_order_given() {
    let shell = shell();
    let nearest = |flags| shell.out(&format!("wayfare field {flags} -o c.npy --nearest -"));
    assert_eq!(nearest("row.txt --from 0,3 --from 0,0"), "1,1,0,0,-1,-1\n");
    assert_eq!(
        nearest("flat.asc --to-xy 35,15 --to '*,0' --to '*,3' --max-cost 0"),
        "1,-1,-1,2\n1,-1,-1,0\n1,-1,-1,2\n"
    );
    let run = shell.run("wayfare field row.txt --from 1 -o c.npy --nearest n.asc; cat n.asc");
    assert!(run.err.contains("the 3 cells are one start"), "{run:?}");
    assert!(run.out.ends_with("NODATA_value -1\n0 0 0 0 -1 0\n"), "{run:?}");
    shell.fails("wayfare field row.txt -o c.csv --nearest ./c.csv", 2, "twice");
    shell.fails("mkdir d; wayfare field row.txt -o c.csv --nearest d/../c.csv", 2, "twice");
    shell.fails("ln -s c.csv l.csv; wayfare field row.txt -o c.csv --nearest l.csv", 2, "twice");
    let run = shell.run("wayfare field row.txt --to 0,4 --to 0,0 -o c.npy --nearest -");
    assert!(run.err.contains(r#"the goal "0" is blocked"#), "{run:?}");
    shell.fails("wayfare matrix row.txt -o m.npy", 2, "a matrix is CSV");
    shell.fails("wayfare field row.txt -o c.csv --nearest n.xls", 2, "extension");
}

#[test]
fn costs_and_nearest_ends_are_both_written_on_any_threads() {
    let shell = shell();
    for (threads, costs, nearest) in [(1, "a", "b"), (2, "c", "d")] {
        let field = format!("wayfare field row.txt --from 0,3 --from 0,0 --threads {threads}");
        let files = format!("-o {costs}.csv --nearest {nearest}.csv");
        let run = shell.run(&format!("{field} {files} && cat {costs}.csv {nearest}.csv"));
        assert_eq!(run.out, "0,2,3,0,inf,inf\n1,1,0,0,-1,-1\n");
    }
}

#[test]
fn towards_goals_each_cell_is_charged_as_a_start() {
    let (shell, field) = (shell(), "wayfare field - --format table --charge steps --charge-start");
    shell.fails(&format!("echo 1,-2,3 | {field} --to 0,0 -o -"), 2, "negative weight -2");
    for flags in ["", "--without eager"] {
        let flags = format!("{flags} --to 0,2 --max-cost 5 -o - --direction -");
        assert_eq!(shell.out(&format!("echo 1,9,1 | {field} {flags}")), "3,inf,1\n360,360,inf\n");
    }
}

#[test]
fn a_lazy_rule_does_not_know_all_its_states() {
    let route = "wayfare route row.txt --rule turns --start-state E --without eager";
    shell().fails(route, 2, "not all its states are known");
}

#[test]
fn a_redirected_output_gets_what_a_pipe_does() {
    let (shell, command) = (shell(), "wayfare route row.txt --to 0,2 --profile -");
    assert_eq!(shell.out(&format!("{command} > out.txt; cat out.txt")), shell.out(command));
}

#[test]
fn a_thin_polygon_across_the_map_is_not_said_to_be_outside() {
    let ring = "[[1,-9],[2,-9],[2,99],[1,99],[1,-9]]";
    let polygon = format!(r#"{{"type":"Polygon","crs":null,"coordinates":[{ring}]}}"#);
    let run = shell().run(&format!("echo '{polygon}' | wayfare route flat.asc --barrier -"));
    assert!(run.err.contains("holds the centre of none"), "{run:?}");
}

#[test]
fn a_route_through_drawn_walls_gets_a_note() {
    let maze = r"printf '+-+-+\n|S|G|\n|   |\n+---+' | wayfare route -";
    assert!(shell().run(maze).err.contains("the route crosses |"));
    assert_eq!(shell().run(&format!("{maze} --blocked '|'")).err, "");
}

#[test]
fn a_column_of_row_numbers_among_weights_gets_a_note() {
    let notes =
        |table| shell().run(&format!("printf '{table}' | wayfare route flat.asc --weights -")).err;
    assert!(notes(r"id,cover,cost\n1,11,2").contains("from the column id"));
    assert_eq!(notes(r"id,name,cost\n1,grass,2"), "");
}

#[test]
fn a_direction_round_an_edge_is_a_move_that_walls_allow() {
    let shell = Shell::with(&[("m.txt", "...#\n...#")]);
    let field = "wayfare field m.txt --wrap cols --moves 16 --from 0,2 -o c.npy --direction -";
    assert!(shell.out(field).contains("\n22.5,"));
}

#[test]
fn directions_are_those_of_grass() {
    let shell = shell();
    let directions = |flags| format!("wayfare field flat.asc -o c.npy --direction - {flags}");
    let by_r_cost = "inf,180,180,180\n90,135,157.5,";
    assert!(shell.out(&directions("--from 0,0 --moves 16")).starts_with(by_r_cost));
    let to_corner = shell.out(&directions("--to 2,3 --moves 16"));
    assert!(to_corner.ends_with(",337.5,315,270\n360,360,360,inf\n"), "{to_corner}");
    shell.fails(&directions("--moves '[[0,3]]'"), 2, "no angle for the move [0,-3]");
    shell.fails(&directions("--rule turns --set turn=1"), 2, "--direction gives one way");
}

#[test]
fn a_corridor_keeps_the_cells_within_a_margin() {
    let shell = shell();
    let corridor = |flags| shell.out(&format!("wayfare corridor flat.asc --to 0,3 -o - {flags}"));
    assert_eq!(corridor(""), "30,30,30,30\n50,50,50,50\n70,70,70,70\n");
    assert_eq!(corridor("--within 20"), "30,30,30,30\n50,50,50,50\ninf,inf,inf,inf\n");
    assert_eq!(corridor("--within 70%"), corridor("--within 20"));
    assert_eq!(corridor("--within 20%"), corridor("--within 0"));
    let report = shell.json("wayfare corridor flat.asc --to 0,3 --within 0 -o c.svg --json");
    assert_eq!((&report["cost"], &report["reached"]), (&json!(30), &json!(4)));
    let picture = shell.out("cat c.svg");
    assert!(picture.contains("best 30") && picture.contains("outside"));
    assert_eq!(shell.run("wayfare corridor split.txt -o c.csv").status, 1);
    shell.fails("wayfare corridor flat.asc -o - --within -1", 2, "percentage");
}

#[test]
fn a_matrix_has_a_row_for_each_pair() {
    let (shell, matrix) = (shell(), "wayfare matrix row.txt --from 0,0 --from 3 --to 2 --to 0,5");
    assert_eq!(shell.out(matrix), "from,to,cost\n0,0,2\n0,1,\n1,0,2\n1,1,\n");
    let last = shell.json(&format!("{matrix} --json -o m.json && tail -n 1 m.json"));
    assert_eq!(last, json!({ "from": 1, "to": 1, "cost": null }));
}

#[test]
fn waypoints_are_met_in_the_order_given() {
    let shell = shell();
    let cost = |flags| {
        shell.json(&format!("wayfare route flat.asc --to 0,3 --json {flags}"))["cost"].clone()
    };
    assert_eq!(cost("--via-xy 5,5 --via 2,3"), 70);
    assert_eq!(cost("--via 2,3 --via-xy 5,5"), 130);
    assert_eq!(cost("--via '2,*'"), 70);
    shell.fails("wayfare route split.txt --via Q", 2, "the waypoint is");
    for flags in ["--via 1,1 --method heap", "--closest --picture p.html"] {
        shell.fails(&format!("wayfare route flat.asc {flags}"), 2, "textbook");
    }
}

#[test]
fn a_start_state_replaces_the_rules_own() {
    let route = "wayfare route flat.asc --to 0,3 --rule turns --set turn=5 --json --start-state";
    assert_eq!(shell().json(&format!("{route} S"))["cost"], 35);
}

#[test]
fn no_route_says_how_near_the_search_came() {
    let shell = shell();
    let plain = shell.run("wayfare route split.txt");
    assert_eq!((plain.status, &*plain.out), (1, "no route\n"));
    assert!(plain.err.contains("at 1,1, 3 from the goal 1,4"), "{plain:?}");
    let answer = |flags| shell.json(&format!("wayfare route split.txt --json {flags}; [ $? = 1 ]"));
    let closest = json!({ "cell": [1, 1], "goal": [1, 4], "distance": 3, "cost": 2 });
    assert_eq!((&answer("")["cost"], &answer("")["closest"]), (&json!(null), &closest));
    let partial = answer("--closest --to 0,2");
    assert_eq!((&partial["path"], &partial["reached"]), (&json!([[0, 0], [0, 1]]), &json!(false)));
    assert_eq!(shell.json("wayfare route flat.asc --closest --json")["reached"], true);
    shell.fails("wayfare route split.txt --to 0,2", 2, "--closest");
}

#[test]
fn a_route_is_handed_over_with_its_figures() {
    let shell = shell();
    let files = "--profile p.csv --geojson line.json";
    let answer =
        shell.json(&format!("wayfare route flat.asc --elevation hill.asc --to 0,3 --json {files}"));
    let line = &shell.json("cat line.json")["features"][0];
    for (name, figure) in
        [("length", 30.0), ("ascent", 3.0), ("descent", 3.0), ("steepest_grade", 0.3)]
    {
        assert!(answer[name] == figure && line["properties"][name] == figure, "{name}");
    }
    assert_eq!(line["properties"]["heights"], json!([5.0, 7.0, 4.0, 5.0]));
    assert_eq!(line["geometry"]["coordinates"][0], json!([5.0, 25.0]));
    let rows = shell.out("cut -d, -f1-8,10 p.csv | head -n 4");
    let expected = "0,0,0,5,25,0,5,,0\n1,0,1,15,25,10,7,0.2,10\n2,0,2,25,25,20,4,-0.3,20\n";
    assert_eq!(rows, format!("step,row,col,x,y,distance,height,grade,cost\n{expected}"));
    assert_eq!(shell.json("wayfare route flat.asc --cell-size 2,3 --json")["length"], 13);
}

#[test]
fn a_routes_raster_has_the_cells_passed_over_but_not_those_jumped() {
    let shell = shell();
    let raster = |moves| {
        shell.out(&format!(
            "wayfare route flat.asc --to 1,2 --moves {moves} -o r.csv >&2; cat r.csv"
        ))
    };
    assert_eq!(raster("16"), "1,1,0,0\n0,1,1,0\n0,0,0,0\n");
    assert_eq!(raster("knight"), "1,0,0,0\n0,0,1,0\n0,0,0,0\n");
    assert!(shell.run("wayfare route split.txt -o none.csv").err.contains("was not written"));
    assert!(!shell.path("none.csv").exists());
}

#[test]
fn a_loop_is_warned_of_on_the_ground_but_not_in_a_game() {
    let shell = shell();
    let warns = |route| shell.run(&format!("wayfare route {route}")).err.contains("crosses itself");
    assert!(warns("flat.asc --via 0,3 --to 0,1") && !warns("flat.asc --via 0,3"));
    assert!(!warns("row.txt --via 0,3 --to 0,1") && warns("row.txt --via 0,3 --to 0,1 -o r.csv"));
}

#[test]
fn a_corridor_has_the_walls_that_a_route_stands_on() {
    let shell = Shell::with(&[("m", "S#G\n.##\n")]);
    for engine in ["buckets", "tiles", "reference"] {
        let flags = format!("--rule break-walls --within 0 -o - --engine {engine}");
        assert_eq!(shell.out(&format!("wayfare corridor m {flags}")), "2,2,2\ninf,inf,inf\n");
    }
}

#[test]
fn no_route_names_the_first_waypoint_that_is_out_of_reach() {
    let shell = Shell::with(&[("m", "S.#..\n..#..\nG.#..\n")]);
    let note = |flags| shell.run(&format!("wayfare route m {flags}")).err;
    assert!(note("--via 1,1 --via 0,4 --via 1,4").contains("passes the waypoint 0,4"));
    assert!(note("--via 0,1 --via 2,1 --max-cost 2 --closest").contains("the waypoint 2,1"));
    assert!(note("--via 1,1 --to 0,4").contains("came nearest at 0,1"));
}

#[test]
fn no_route_has_a_cause_in_a_corridor_too_and_where_no_state_is_accepted() {
    let shell = Shell::with(&[("m", "S.#.G\n")]);
    assert!(shell.run("wayfare corridor m -o c.csv").err.contains("nearest at 0,1, 3 from"));
    for command in ["route m", "route m --closest", "corridor m -o c.csv"] {
        let run =
            shell.run(&format!("wayfare {command} --to 0,1 --rule turns --set end_heading=N"));
        assert!(run.err.contains("in a state that the rule accepts"), "{command}: {}", run.err);
    }
}

#[test]
fn directions_do_not_move_a_tie_between_ends() {
    let shell = Shell::with(&[("m", "...\n...\n...\n")]);
    let field =
        |flags| shell.out(&format!("wayfare field m --from 0,2 --from 2,0 -o c.csv {flags}"));
    assert_eq!(field("--nearest - --direction d.csv"), field("--nearest -"));
    assert_eq!(field("--nearest n.csv --direction -"), field("--direction -"));
}

#[test]
fn a_file_is_not_written_under_another_formats_name() {
    let shell = Shell::with(&[("m", "S.G\n")]);
    shell.fails("wayfare matrix m -o m.json", 2, "JSON with --json");
    shell.fails("wayfare matrix m -o m.csv --json", 2, "a matrix is CSV");
    shell.fails("wayfare matrix m -o m.htm", 2, "a matrix is CSV");
    shell.fails("wayfare route m --profile p.PNG", 2, "a profile is CSV");
    assert!(shell.out("wayfare matrix m -o m.txt && cat m.txt").starts_with("from,to,cost"));
}

#[test]
fn a_line_that_stops_short_says_so() {
    let shell = shell();
    let reached = |flags| {
        let script = format!("wayfare route flat.asc {flags} --geojson r.json >&2; cat r.json");
        shell.json(&script)["features"][0]["properties"]["reached"].clone()
    };
    assert_eq!(reached("--closest --max-cost 15"), json!(false));
    assert_eq!(reached("--closest"), json!(null));
}

#[test]
fn a_blocked_end_is_named_with_its_cause() {
    let shell = shell();
    std::fs::write(shell.path("sites.csv"), "name,x,y\nmill,5,25\nlake,15,25\n").unwrap();
    std::fs::write(shell.path("wall.csv"), "x,y\n15,25\n").unwrap();
    let matrix = "wayfare matrix flat.asc --to-file sites.csv --id name --barrier wall.csv";
    shell.fails(matrix, 2, "the goal (0, 1) is blocked: it lies under a barrier");
    shell.fails(matrix, 2, r#"move the goal "lake""#);
}

#[test]
fn water_takes_the_other_weight_and_never_meets_land() {
    let shell = Shell::with(&[("w.map", "type octile\nheight 1\nwidth 4\nmap\n.WWT\n")]);
    let afloat = "wayfare route w.map --from 0,1";
    assert_eq!(shell.json(&format!("{afloat} --to 0,2 --other-weight 3 --json"))["cost"], 3);
    shell.fails(&format!("{afloat} --to 0,0"), 2, "land and water never meet");
    shell.fails("wayfare route w.map --from 0,0 --to 0,2", 2, "land and water never meet");
    assert!(!shell.run(&format!("{afloat} --to 0,3")).err.contains("never meet"));
}

#[test]
fn a_flag_that_does_nothing_is_warned_of() {
    let shell = shell();
    let warnings = shell.run("wayfare route flat.asc --id name --budget 5").err;
    assert!(warnings.contains("--id applies only") && warnings.contains("--budget applies only"));
}
