//! Ordinary mistakes get a remark, and their correct neighbours get none.

use crate::shell::Shell;

fn shell() -> Shell {
    let raster = "ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 10\n1 2\n";
    let rule = "def step(fast=True): return None, 1 if fast else 2";
    Shell::with(&[
        ("rule.py", rule),
        ("small.py", "moves = 8\ndef step(): return None, 1"),
        ("capital.py", "def step(): return None, 1\ndef Link(): return None"),
        ("helper.py", "moves = [(0, 1), (1, 0)]\ndef step(move): return None, move in moves"),
        ("no-goal", "S.T\n..."),
        ("small", ".s.\n.g."),
        ("m", "S.X\n..G"),
        ("t.csv", "0,1\n0,0\n0,2"),
        ("r.asc", raster),
    ])
}

#[test]
fn a_valid_request_that_looks_mistaken_is_answered_with_a_remark() {
    let shell = shell();
    for (flags, remark) in [
        ("m --blocked x", r#"no cell holds "x", though some hold "X""#),
        ("m --weight 'X#=2'", r#"some hold "X""#),
        ("t.csv --blocked 1,7", r#"some hold "1""#),
        ("m --rule rule.py --set fast=False", "--set fast=false"),
        ("m --rule small.py", "moves is ignored; wayfare reads MOVES"),
        ("m --rule capital.py", "Link is ignored; wayfare reads link"),
        ("no-goal", "the goal is the last cell"),
        ("small", "only capitals"),
        ("r.asc --geojson r.json", "no EPSG code"),
        ("t.csv --to 2,0", "--blocked 1 --charge steps"),
        ("r.asc --elevation r.asc --max-grade 12", "write 12%"),
    ] {
        let run = shell.run(&format!("wayfare route {flags}"));
        assert!(run.status == 0 && run.err.contains(remark), "{flags}: {run:?}");
    }
    for flags in [
        "m --blocked X --blocked x --blocked T",
        "m --rule rule.py --set fast=false",
        "m --rule helper.py",
        "no-goal --to T",
        "t.csv",
        "t.csv --to 0,0",
        "t.csv --to 2,0 --charge steps",
        "t.csv --elevation t.csv --max-grade 12",
        "r.asc --elevation r.asc --max-grade 12%",
    ] {
        let run = shell.run(&format!("wayfare route {flags}"));
        assert_eq!((run.status, &*run.err), (0, ""), "{flags}");
    }
}

#[test]
fn a_grade_may_be_a_percentage() {
    let route = |grade| format!("wayfare route r.asc --elevation r.asc --max-grade {grade}");
    assert_eq!(["9%", "11%"].map(|grade| shell().run(&route(grade)).status), [1, 0]);
}

#[test]
fn an_error_points_to_the_flag_that_was_meant() {
    let shell = shell();
    shell.fails("wayfare route m --set turn=5", 2, "hint: --rule turns has");
    shell.fails("wayfare route r.asc --to 515,905", 2, "hint: --to-xy");
    assert!(!shell.fails("wayfare route r.asc --to 0,2", 2, "outside").err.contains("hint"));
    let unknown = shell.fails("wayfare route m --diagonal", 2, "--diagonal");
    assert!(!unknown.err.contains("-- --diagonal"), "{unknown:?}");
}

#[test]
fn the_ends_also_go_by_the_names_that_the_libraries_use() {
    assert_eq!(shell().json("wayfare route m --start 1,0 --goal 1,1 --json")["cost"], 1);
}

#[test]
fn part_of_a_state_brings_up_the_states_that_begin_so() {
    let from = |flags| format!("wayfare route t.csv --start-state {flags}");
    shell().fails(&from("E --rule curves --set radius=3"), 2, "expected one of E +");
    shell().fails(&from("X --rule turns"), 2, "expected one of -, N, E");
}
