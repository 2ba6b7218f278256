use fastrand::Rng;

use crate::formula::{Formula, Part, check_layer_name};

fn parse(text: &str) -> Formula {
    Formula::parse(text, &["mud"]).unwrap_or_else(|error| panic!("{error}"))
}

fn message(text: &str) -> String {
    Formula::parse(text, &["mud"]).expect_err(text).to_string()
}

/// The levels of Python's grammar, from the loosest. The gaps are `not`, and a sign.
const LEVELS: [&str; 9] = ["if", "or", "and", "", "< <= > >= == !=", "+ -", "* /", "", "**"];

/// A formula and its text, with only the parentheses that it needs to stand at `level`.
fn written(rng: &mut Rng, depth: u32, level: usize) -> (Formula, String) {
    let own = if depth == 0 { 10 } else { rng.usize(..=10) };
    let operator = LEVELS
        .get(own)
        .map_or("", |names| rng.choice(names.split(' ').collect::<Vec<_>>()).unwrap());
    let call = |name, arguments: &[Formula]| Formula::call(name, arguments).unwrap();
    let (formula, text) = if own == 10 {
        let number = f64::from(rng.u8(..)) / 8.0;
        let leaves = [
            (number.into(), format!("{number}")),
            (number.into(), format!("{number:e}")),
            (Formula::grade(), "grade".to_owned()),
            (Formula::height(Part::Here), "height.here".to_owned()),
            (Formula::layer("mud", Part::Mean), "mud".to_owned()),
        ];
        rng.choice(leaves).unwrap()
    } else {
        let sides = match own {
            0 => [1, 0],
            3 | 7 => [own, own],
            4 => [5, 5],
            8 => [9, 7],
            9 => [0, 0],
            _ => [own, own + 1],
        };
        let [(a, left), (b, right), (c, condition)] =
            [sides[0], sides[1], 1].map(|level| written(rng, depth - 1, level));
        match own {
            0 => (c.select(a, b), format!("{left} if {condition} else {right}")),
            3 => (call("not", &[a]), format!("not {left}")),
            7 => (-a, format!("-{left}")),
            9 => (a.max(b), format!("max({left}, {right})")),
            1 | 2 => (call(operator, &[a, b]), format!("{left} {operator} {right}")),
            _ => (call(operator, &[a, b]), format!("{left}{operator}{right}")),
        }
    };
    (formula, if own < level { format!("({text})") } else { text })
}

#[test]
fn a_written_formula_reads_back() {
    for seed in 0..3000 {
        let (formula, text) = written(&mut Rng::with_seed(seed), 4, 0);
        assert_eq!(parse(&text), formula, "{text}");
    }
}

#[test]
fn values_are_pythons() {
    for (text, value) in [
        ("-2**2", -4.0),
        ("2**-1", 0.5),
        ("2**3**2", 512.0),
        ("1 < 3 < 2", 0.0),
        ("3 > 2 > 1 != 0", 1.0),
        ("(3 > 2) > 1", 0.0),
        ("1_000 * 1e-3 + .5 + 2. + +1E+1", 13.5),
        ("0 or 5 and 7", 7.0),
        ("not 1 == 2", 1.0),
        ("1 if 0 else 2 if 0 else 3", 3.0),
        ("1 if inf - inf else 2", 1.0),
        ("min(3, inf - inf, 2,) + max(1, 4, 2)", 6.0),
        ("hypot(3, 4) + sqrt(4) + abs(-1) + exp(0) + log(1)", 9.0),
        ("sin(pi / 2) + cos(pi) + tan(0) + atan(inf) / pi", 0.5),
        ("interp(0, [-1, 3/1], [2, 6])", 3.0),
        ("\t1 /\n 0 ", f64::INFINITY),
    ] {
        assert_eq!(parse(text).number(), Some(value), "{text}");
    }
}

#[test]
fn the_named_formulas_are_as_documented() {
    assert_eq!(parse("tobler / 60"), parse("terrain * 0.6 * exp(3.5 * abs(grade + 0.05)) / 60"));
    let per_metre = "6 if grade >= 0 else 1.9998 if grade >= -0.2125 else -1.9998";
    assert_eq!(parse("r.walk"), parse(&format!("terrain + 0.72 * length + rise * ({per_metre})")));
}

#[test]
fn a_message_points_at_the_place() {
    let expected = "the formula has the unknown name `terain`; did you mean `terrain`?
  2 * terain + 1
      ^^^^^^";
    assert_eq!(message("2 * terain + 1"), expected);
    let long = message(&format!("{0}\u{1b}{0}", "1 +\n".repeat(100)));
    assert!(long.lines().count() == 3 && long.len() < 300 && long.contains("U+001B"), "{long}");
}

#[test]
fn a_message_gives_the_right_spelling() {
    for (text, advice) in [
        ("", "ends too soon"),
        ("grade ^ 2", "`**`"),
        ("grade²", "`**2`"),
        ("grade > 0 && mud", "`and`"),
        ("mud = 1", "`==`"),
        ("mud ? 1 : 2", "`A if CONDITION else B`"),
        ("if(mud, 1, 2)", "`A if CONDITION else B`"),
        ("1 if mud", "expected `else`"),
        ("1 + not mud", "in parentheses"),
        ("math.exp(grade)", "did you mean `exp`?"),
        ("np.pi", "did you mean `pi`?"),
        ("np.maximum(1, 2)", "write `max`"),
        ("ln(mud)", "write `log`"),
        ("tobbler", "did you mean `tobler`?"),
        ("rwalk", "did you mean `r.walk`?"),
        ("1 − grade", "plain minus"),
        ("terrain * 1,5", "a point"),
        ("2terrain", "`*` between"),
        ("1__0", "not a number"),
        ("2 (1 + mud)", "such as `*`"),
        ("terrain(1 + mud)", "not a function"),
        ("exp * 2", "is a function"),
        ("exp(1, 2)", "arguments to exp is 2; expected 1"),
        ("(1 + mud", "or `)`"),
        ("1 + mud)", "no `(` is open"),
        ("terrain.here", "did you mean `weight.here`?"),
        ("mud.ther", "did you mean `mud.there`?"),
        ("wind", "weight, height, mud"),
        ("interp(grade, [1, 0], [1, 2])", "increasing"),
        ("interp(grade, [0, 1, 2], [1])", "3 xs and 1 ys"),
        ("interp(grade, [0, 1], [1, mud])", "only numbers"),
        ("__import__('os')", "unknown function `__import__`"),
        (&"(".repeat(5000), "256 operations deep"),
        (&"-".repeat(5000), "256 operations deep"),
        (&"mud + ".repeat(300), "256 operations deep"),
        (&" ".repeat(10_001), "10000 characters"),
    ] {
        assert!(message(text).contains(advice), "{}", message(text));
    }
}

#[test]
fn any_free_identifier_may_name_a_layer() {
    for name in ["u", "wind_2", "höhe", "slope", "e"] {
        assert!(check_layer_name(name).is_ok(), "{name}");
        let formula = format!("{name}.there").parse::<Formula>();
        assert_eq!(formula.unwrap(), Formula::layer(name, Part::There));
    }
    for name in ["", "2u", "a-b", "a.b", "if", "class", "grade", "height", "exp", "tobler", "state"]
    {
        assert!(check_layer_name(name).is_err(), "{name}");
    }
}
