//! Problem files. The Python package's tests check the examples against brute force.

use std::fs;

use crate::shell::Shell;

const NO_HURRY: &str = "--timeout 600 --duration 36000";

/// A problem whose input is what `read` returns, as Python.
const LITERAL: &str = "
def read(text):
    return eval(text)

def step(state, terrain, tolls=()):
    return state, terrain + sum(tolls) + (state == ('tired', 1))
";

fn solve(keywords: &str) -> Shell {
    Shell::with(&[("p.py", LITERAL), ("in", keywords)])
}

#[test]
fn read_gives_the_keywords_of_route() {
    for (keywords, answer) in [
        ("dict(board=['12', '34'])", "6"),
        ("dict(board='12\\n34', charge_start=True)", "7"),
        ("dict(board=[[1, None], [0.5, 'x']], weight={'x': 2})", "2.5"),
        ("dict(board=['S.a', '.bG'], blocked={'a', 'b'})", "-1"),
        ("dict(board=['123'], start=(0, 2), goal=[(0, 0), (0, 1)])", "2"),
        ("dict(board=['111'], start={(0, 0): 0, (0, 1): 5})", "2"),
        ("dict(board=['S.aG'], start='a', via=['S'])", "5"),
        ("dict(board=['1#1'], links=[((0, 0), (0, 2), 7)])", "7"),
        ("dict(board=[['S#'], ['.G']], floors=True)", "2"),
        ("dict(board=[[[1, 9]], [[1, 1]]], goal=(1, 0, 1))", "2"),
        ("dict(board=['11'], elevation=[[0, 2]], climb=3)", "7"),
        ("dict(board=['11'], layers={'wind': [[2, 4]]}, terrain='wind')", "3"),
        ("dict(board=['111'], settings={'tolls': frozenset([4])})", "10"),
        ("dict(board=['111'], start_state=('tired', 1))", "4"),
        ("dict(board=['S#G'], rule='break-walls', settings={'toll': 3})", "5"),
        ("dict(board=['111'], rule=lambda: (None, 4))", "8"),
        ("dict(board=['111'], max_cost=1)", "-1"),
        ("[dict(board=['#1']), dict(board=['1#']), dict(board=['11'])]", "-1\n-1\n1"),
    ] {
        let out = solve(keywords).out("wayfare solve p.py in --verify");
        assert_eq!(out.trim_end(), answer, "{keywords}");
    }
}

#[test]
fn bad_keywords_are_named_before_any_answer() {
    for (keywords, cause) in [
        ("None", "read returned None"),
        ("dict(board=['1'], gaol=1)", "did you mean \"goal\""),
        ("dict(board=['1'], picture='a.png')", "no keyword called \"picture\""),
        ("[dict(board=['1']), dict(board=['1', '22'])]", "case 2: board: the length of row 1"),
        ("dict(board=['1'], start=(0, 1))", "start: the cell is 0,1, outside the board"),
        ("dict(board=['1'], goal=(-1, -1))", "goal: expected a value, a cell"),
        ("dict(board=['1'], blocked='xy')", "no cell can hold \"xy\""),
        ("dict(board=['1'], moves=5)", "moves: expected 4, 8"),
        ("dict(board=['1'], settings={'toll': 1})", "did you mean \"tolls\""),
    ] {
        assert_eq!(solve(keywords).fails("wayfare solve p.py in", 2, cause).out, "");
    }
}

#[test]
fn a_fault_shows_its_traceback_and_the_input() {
    let sound = "def read(text):\n return {'board': text.split()}\ndef generate(rng, size):\n \
                 return 'S.G'\n";
    for (function, call) in [
        ("read(text)", "in read(text)"),
        ("answer(cost)", "in answer(cost=2)"),
        ("step()", "in step()"),
        ("generate(rng, size)", "in generate(rng, size="),
    ] {
        let shell = Shell::with(&[("p.py", &format!("{sound}def {function}:\n 1 / 0\n"))]);
        for command in ["gen p.py -o tests", "stress p.py -- true"] {
            let err = shell.fails(&format!("wayfare {command}"), 2, call).err;
            assert!(err.contains("\"p.py\", line 6") && err.contains("ZeroDivisionError"), "{err}");
            assert_eq!(err.ends_with("The input was:\n  S.G\n"), !call.contains("generate"));
        }
    }
}

#[test]
fn a_generator_must_exist_and_draw_only_from_rng() {
    solve("").fails("wayfare gen p.py", 2, "needs a function generate(rng, size)");
    let stray =
        "import random\nread = dict\ndef generate(rng, size):\n return str(random.random())";
    Shell::with(&[("p.py", stray)]).fails("wayfare gen p.py", 2, "draw only from rng");
}

#[test]
fn compare_runs_only_a_file_that_defines_read() {
    let shell = solve("[dict(board=['#1']), dict(board=['12'])]");
    let out = shell.out("wayfare compare p.py in");
    assert!(out.starts_with("case 1\nno route") && out.contains("case 2\nmethod"), "{out}");
    fs::write(shell.path("map.py"), "[[1, 2], [3, 4]]").unwrap();
    assert_eq!(shell.json("wayfare compare map.py --json")["methods"][0]["cost"], 6);
    fs::write(shell.path("other.py"), "open('ran', 'w')").unwrap();
    shell.fails("wayfare compare other.py in", 2, "defines read");
    assert!(!shell.path("ran").exists());
}

#[test]
fn each_kind_is_what_it_says() {
    let shell = Shell::with_examples();
    let walls = "examples/problems/walls.py";
    shell.out(&format!("wayfare gen {walls} --count 4 -o tests"));
    let length = |name: &str| fs::read(shell.path("tests").join(name)).unwrap().len();
    assert!(length("02-tiny.in") < 40 && length("03-large.in") > 40);
    let compare = format!("wayfare compare {walls} tests/04-anti-stateless.in --json");
    assert!(shell.json(&compare)["explanation"].is_object());
    let first = shell.out("cat tests/01-random.in");
    assert_eq!(shell.out(&format!("wayfare gen {walls}")), first);
    assert_ne!(shell.out(&format!("wayfare gen {walls} --seed 2")), first);
    shell.fails(&format!("wayfare gen {walls} --kind winding"), 2, "only built-in problems");
}

#[test]
fn a_kind_that_cannot_be_found_is_left_out_unless_it_is_asked_for() {
    let plain = "def read(text):\n return {'board': text.split()}\ndef generate(rng, size):\n \
                 return '12'\n";
    let shell = Shell::with(&[("p.py", plain)]);
    shell.fails("wayfare gen p.py --kind anti-stateless", 2, "found none");
    let run = shell.run(&format!("wayfare stress p.py --count 6 {NO_HURRY} -- echo 2"));
    assert!(run.status == 0 && run.err.contains("2 random, 2 tiny, 2 large\n"), "{run:?}");
}

#[test]
fn one_label_per_cell_is_caught_and_shrunk() {
    let shell = Shell::with_examples();
    let (walls, solution) = ("examples/problems/walls.py", "examples/solutions/walls.cpp");
    let run = shell.run(&format!("wayfare stress {walls} {NO_HURRY} -- {solution}"));
    assert!(run.status == 1 && run.err.starts_with("wrong answer\n"), "{run:?}");
    assert!(run.out.lines().skip(1).map(str::len).sum::<usize>() <= 20, "{}", run.out);
    fs::write(shell.path("in"), &run.out).unwrap();
    let right = shell.out(&format!("wayfare solve {walls} in"));
    assert!(run.err.contains(&format!("expected  {right}")), "{run:?}");
}

#[test]
fn of_several_cases_only_the_failing_one_is_left() {
    let shell = Shell::with_examples();
    let tower = "examples/problems/tower.py";
    let faulty = format!("wayfare solve {tower} | sed s/no.way/-1/");
    let run = shell.run(&format!("wayfare stress {tower} {NO_HURRY} -- sh -c '{faulty}'"));
    assert!(run.status == 1 && run.err.contains("expected  \"Case 1: no way\""), "{run:?}");
    assert!(run.out.starts_with("1\n") && run.out.len() < 20, "{}", run.out);
}
