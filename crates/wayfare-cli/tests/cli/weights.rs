//! Ranges of values, and tables of weights.

use crate::shell::Shell;

/// A route along this row enters 11, 21, 24, 42 and 90.
fn shell() -> Shell {
    Shell::with(&[("m.csv", "11,11,21,24,42,90\n")])
}

fn cost(shell: &Shell, flags: &str) -> Option<f64> {
    let run = shell.run(&format!("wayfare route m.csv --json {flags}"));
    let answer: serde_json::Value = serde_json::from_str(&run.out).expect(&run.err);
    answer["cost"].as_f64()
}

#[test]
fn a_range_weighs_its_values_and_the_later_flag_wins() {
    let shell = shell();
    for (flags, expected) in [
        ("--weight 21..24=1", Some(145.0)),
        ("--weight '>24=1' --other-weight 0", Some(2.0)),
        ("--weight '>=24=1' --other-weight 0", Some(3.0)),
        ("--weight '<21=1' --other-weight 0", Some(1.0)),
        ("--weight '<=21=1' --other-weight 0", Some(2.0)),
        ("--weight -5..100=1 --weight 42=10", Some(14.0)),
        ("--weight 42=10 --weight -5..100=1", Some(5.0)),
        ("--blocked 40..50 --weight 42=1", None),
    ] {
        assert_eq!(cost(&shell, flags), expected, "{flags}");
    }
    shell.fails("wayfare route m.csv --blocked 24..21", 2, "write 21..24");
}

#[test]
fn text_that_a_cell_holds_is_no_range() {
    let shell = Shell::with(&[("m.csv", "1,>5,9\n")]);
    assert_eq!(cost(&shell, "--weight '>5=100'"), Some(109.0));
}

#[test]
fn only_its_own_name_opens_nodata() {
    let raster = crate::shell::repository().join("crates/wayfare-io/tests/fixtures/hole-byte.tif");
    let unreached = |flags: &str| {
        let field = format!("wayfare field {} --from 0,0 -o f.csv {flags} >&2", raster.display());
        shell().out(&format!("{field} && tr , '\\n' < f.csv | grep -vc '^[0-9]' || true"))
    };
    assert_ne!(unreached(""), "0\n");
    assert_eq!(unreached("--weight 0..255=1"), unreached(""));
    assert_eq!(unreached("--other-weight 1"), unreached(""));
}

#[test]
fn a_table_is_read_as_people_save_it() {
    let shell = shell();
    for table in [
        "11,6\n21..24,1.5\n>=42,30\n",
        "\u{feff}Klasse;Kosten\r\n11;6\r\n21..24;1,5\r\n>41,5;30\r\n;\r\n",
        "Land cover\n\n# from the survey\n11\twater\t6\n21..24\ttown\t1.5\n>=42\twood\t30\n",
        ",Cost (s/m),area,class\n0,6,7,11\n1,\"1,5\",7,21..24\n2,30,7,>=42\n",
        "# 3\n11 = 6\n21..24 = 1.5\n42..90 = 30\n",
    ] {
        std::fs::write(shell.path("w.csv"), table).unwrap();
        assert_eq!(cost(&shell, "--weights w.csv"), Some(69.0), "{table}");
    }
    assert_eq!(cost(&shell, "--weight 90=0 --weights - < w.csv"), Some(39.0));
}

#[test]
fn a_bad_table_names_the_line_and_the_cause() {
    let shell = shell();
    for (table, cause) in [
        ("11..24,1\n", "no weight for 42, 90"),
        ("11,six\n21,1\n", "line 1: the weight of \"11\" is \"six\""),
        ("11,1\n21\n", "line 2: the weight of \"21\""),
        ("11,-1\n", "inf to block"),
        ("from,to,cost\n11,24,1\n", "a range is 21..24"),
        ("11,1\n11.0,2\n", "line 1 gives 1"),
        ("11,\"1,500\"\n", "1500, or 1,5000"),
        ("11;2,5\n21;1.500\n", "1500, or 1.5000"),
        ("class,cost\n11,1,5\n", "as in the header"),
        ("", "number of weights is 0"),
    ] {
        std::fs::write(shell.path("w.csv"), table).unwrap();
        shell.fails("wayfare route m.csv --weights w.csv", 2, cause);
    }
}

#[test]
fn a_name_that_can_match_nothing_gets_a_warning() {
    let warning = |name: &str| shell().run(&format!("wayfare route m.csv --blocked '{name}'")).err;
    for (name, advice) in [
        ("21-24", "write 21..24"),
        ("-9--1", "write -9..-1"),
        ("21 to 24", "write 21..24"),
        ("21...24", "write 21..24"),
        ("50+", "write >=50"),
        ("=<5", "write <=5"),
        ("water", "holds numbers"),
    ] {
        assert!(warning(name).contains(advice), "{name}: {}", warning(name));
    }
    assert_eq!([warning("#"), warning(">500"), warning("7")], ["", "", ""]);
}

#[test]
fn what_only_looks_like_a_range_or_a_comment_is_remarked_on() {
    let run = shell().run("wayfare route m.csv --weight '>=5'");
    assert!(run.err.contains("for a range, write >=BOUND=WEIGHT"), "{}", run.err);
    let run =
        Shell::with(&[("m", "1#1"), ("t", "# 2024\n1 1\n")]).run("wayfare route m --weights t");
    assert!(run.err.contains("line 1 is no comment"), "{}", run.err);
}
