//! What cannot be traced is called as it is, and its line is named.

use super::{Land, rule};

const PRELUDE: &str = "import contextlib, random; SEEN = []; kind = type";

#[test]
fn the_reason_names_the_line() {
    let cases = [
        ("x = int(grade)", "rounds a varying number"),
        ("x = math.floor(grade)", "passes a varying number to `floor`"),
        ("x = grade % 1", "uses `%`"),
        ("x = len(f'{grade:.1f}')", "formats"),
        ("x = grade in {0}", "in a set"),
        ("x = isinstance(grade, float)", "`isinstance`"),
        ("x = kind(grade) == float", "`type`"),
        ("x = grade.__class__ == float", "`__class__`"),
        ("x = grade.is_integer()", "`.is_integer`"),
        ("x = grade is rise", "`is`"),
        ("with contextlib.suppress(ZeroDivisionError): x = 0; x = 1 / grade", "`with`"),
        ("x = 0; SEEN.append(grade)", "calls `append`"),
        ("x = 0; print(end=''); grade", "calls `print`"),
        ("x = 0 * random.random() * grade", "calls `random`"),
        ("global x; x = grade", "changes a global"),
        ("x = step.last = grade", "changes an attribute"),
        ("x = grade * 10**30 > 0", "an int too large"),
        ("x = grade.here", "`.here`"),
        ("x = grade + SEEN[0]", "raises IndexError"),
    ];
    let land = Land::new(7, 200, 4);
    for (line, deed) in cases {
        let text = rule(PRELUDE, &format!("{line}\nreturn None, 9 + x"));
        let reason = land.solver(&text, &[]).unwrap().slowness().expect(line);
        assert!(reason.contains("line 4 of rule.py") && reason.contains(deed), "{line}: {reason}");
    }
}

#[test]
fn other_reasons_name_the_function() {
    let cases = [
        ("return grade, 1", "keeps a varying number in the state"),
        ("return None, sum(grade * k > rise for k in range(12))", "ways through its branches"),
    ];
    let land = Land::new(8, 200, 4);
    for (body, deed) in cases {
        let reason = land.solver(&rule("", body), &[]).unwrap().slowness().expect(body);
        assert!(reason.contains("rule.py, line 3") && reason.contains(deed), "{body}: {reason}");
    }
}

#[test]
fn a_position_is_blamed_rather_than_the_slope_beside_it() {
    let solver = Land::new(8, 200, 4).solver("def step(at, grade): return None, 1", &[]).unwrap();
    assert!(solver.slowness().unwrap().contains("`step` reads `at`"));
}

#[test]
fn a_trace_that_real_calls_contradict_is_dropped() {
    // A constructor is called for real, and this one is not pure.
    let prelude = "class Toll:\n    made = 0\n    def __init__(self): Toll.made += 1";
    let text = rule(prelude, "return None, abs(grade) + Toll().made");
    let reason = Land::new(9, 200, 4).solver(&text, &[]).unwrap().slowness().unwrap();
    assert!(reason.contains("real calls"), "{reason}");
}
