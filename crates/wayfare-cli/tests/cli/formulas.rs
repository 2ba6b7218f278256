//! `--terrain` and `--layer`, and the note on a slow rule.

use crate::shell::Shell;

fn shell() -> Shell {
    Shell::with(&[
        ("map.csv", "1,1,1\n1,1,1\n"),
        ("mud=wet.csv", "1,3,nan\n1,5,1\n"),
        ("words.txt", "abc\ndef\n"),
        ("small.csv", "1,2\n"),
        ("rule.py", "def step(mud): return None, mud.there\n"),
    ])
}

#[test]
fn a_formula_or_a_rule_reads_a_layer() {
    for reader in ["--terrain mud.there", "--terrain '-mud.there * -1'", "--rule rule.py"] {
        let run = shell().run(&format!("wayfare route map.csv --layer mud=mud=wet.csv {reader}"));
        assert_eq!((run.out.lines().next(), &*run.err), (Some("cost   7"), ""), "{reader}");
    }
}

#[test]
fn bad_layers_are_named() {
    let cases = [
        ("--layer mud=small.csv", "small.csv (the layer mud) is 1 x 2; expected 2 x 3"),
        ("--layer mud=words.txt --terrain mud", "map.csv with words.txt"),
        ("--layer small.csv", "NAME=FILE"),
        ("--layer grade=map.csv", "has a meaning in formulas"),
        ("--layer a=map.csv --layer a=map.csv", "names a twice"),
        ("--layer muddy=map.csv --terrain mudy", "muddy"),
        ("--rule rule.py", "cannot read `mud`"),
    ];
    for (flags, cause) in cases {
        shell().fails(&format!("wayfare route map.csv {flags}"), 2, cause);
    }
    shell().fails("wayfare field map.csv --layer a=small.csv -o small.csv", 2, "input");
}

#[test]
fn a_layer_that_nothing_reads_gets_a_warning() {
    let run = shell().run("wayfare route map.csv --layer a=map.csv --layer b=map.csv --terrain a");
    assert!(run.err.contains("nothing reads the layer b") && !run.err.contains("layer a"));
}

#[test]
fn only_a_rule_that_is_called_step_by_step_gets_a_note() {
    let map = format!("{}\n", "1".repeat(200)).repeat(200);
    let note = |price: &str| {
        let rule = format!("def step(grade):\n    return None, 1 + {price}\n");
        let shell = Shell::with(&[("map.txt", &map), ("rule.py", &rule)]);
        shell.run("wayfare route map.txt --rule rule.py --to 1,1").err
    };
    assert_eq!(note("abs(grade)"), "");
    assert!(note("int(grade)").contains("line 2 of rule.py rounds a varying number"));
}

#[test]
fn slopes_without_an_elevation_get_a_warning() {
    for (flags, warns) in
        [("tobler", true), ("'1+grade'", true), ("r.walk --elevation map.csv", false)]
    {
        let run = shell().run(&format!("wayfare route map.csv --terrain {flags}"));
        assert_eq!(run.err.contains("the ground is flat"), warns, "{flags}: {}", run.err);
    }
}

#[test]
fn a_climb_that_the_formula_leaves_out_gets_a_warning() {
    let err = |terrain| {
        let climb = "wayfare route map.csv --elevation map.csv --climb 2 --terrain";
        shell().run(&format!("{climb} {terrain}")).err
    };
    assert!(err("length").contains("--climb has no effect"));
    assert_eq!(err("tobler"), "");
}

#[test]
fn nodata_that_makes_steps_cheap_gets_a_warning() {
    let err = |map, terrain| {
        let route = format!("wayfare route {map} --layer mud=mud=wet.csv --terrain '{terrain}'");
        shell().run(&route).err
    };
    for terrain in ["length / mud", "1 + length / (5 + mud.there)"] {
        assert!(err("map.csv", terrain).contains("mud has nodata, first at 0,2"), "{terrain}");
    }
    for terrain in ["length / mud if mud < inf else inf", "min(mud, 9)", "2 if mud < inf else 1"] {
        assert_eq!(err("map.csv", terrain), "", "{terrain}");
    }
    assert_eq!(err("mud=wet.csv", "length / mud"), "", "the map blocks that cell");
}
