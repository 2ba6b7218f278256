//! Formulas and layers: known costs, faults, and what compiles.

use wayfare::formula::Part;
use wayfare::rules::{Plain, StateGame};
use wayfare::{AnyRule, Board, Engine, Formula, Options, Query, Result, Solver, rule};

fn row(numbers: &[f64]) -> Board {
    Board::from_numbers(1, numbers.len(), numbers.to_vec()).expect("a row")
}

/// The cost across a row, on which the planner and the reference must agree.
fn across(weights: &[f64], rule: impl Fn() -> AnyRule, options: &Options) -> Result<Option<f64>> {
    let [planned, reference] = [None, Some(Engine::Reference)].map(|engine| {
        let mut options = options.clone();
        options.engine = engine;
        let query = Query::new((0, 0), (0, weights.len() - 1));
        Ok(Solver::new(row(weights), rule(), options)?.route(&query)?.route.map(|it| it.cost))
    });
    let text = |cost: &Result<Option<f64>>| cost.clone().map_err(|error| error.to_string());
    assert_eq!(text(&planned), text(&reference));
    planned
}

fn with_terrain(formula: &str, layer: &[f64]) -> Options {
    let mut options = Options::default();
    options.terrain = Some(formula.parse().expect("a formula"));
    options.layers = vec![("a".to_owned(), row(layer))];
    options
}

fn message(result: Result<Option<f64>>) -> String {
    result.expect_err("an error").to_string()
}

#[test]
fn a_formula_reads_layers_and_headings() {
    let options = with_terrain("terrain * a + a.there + east", &[1.0, 3.0, 5.0]);
    assert_eq!(across(&[9.0, 2.0, 1.0], || Plain.into(), &options).unwrap(), Some(8.0 + 10.0));
}

#[test]
fn beside_nodata_a_result_that_is_not_finite_forbids() {
    let cost =
        |formula| across(&[1.0; 3], || Plain.into(), &with_terrain(formula, &[1.0, f64::NAN, 1.0]));
    assert_eq!(cost("0 * a").unwrap(), None);
    assert_eq!(cost("3 - a").unwrap(), None);
    assert_eq!(cost("min(a, 4)").unwrap(), Some(8.0));
}

#[test]
fn a_bad_terrain_names_its_step() {
    let cost =
        |formula| across(&[5.0, 5.0, 1.0], || Plain.into(), &with_terrain(formula, &[0.0; 3]));
    assert!(message(cost("weight.there - 3")).contains("from (0, 1) to (0, 2) is negative, -2"));
    assert!(message(cost("a / a")).contains("is NaN"));
    assert!(message(cost("aa")).contains("did you mean \"a\"?"));
}

#[test]
fn a_bad_formula_of_a_rule_counts_only_where_the_search_goes() {
    let formula = Formula::value(Part::There) - 3.0;
    let rule = || {
        let formula = formula.clone();
        rule::from_fn((), move |(), step| ((), step.price(&formula))).into()
    };
    let options = Options::default();
    assert_eq!(across(&[1.0, 5.0], rule, &options).unwrap(), Some(2.0));
    assert!(
        message(across(&[5.0, 1.0, 5.0], rule, &options)).contains("the rule's price of the step")
    );

    let mixed = || {
        rule::from_fn((), |(), step| ((), step.terrain() + step.price(&Formula::length()))).into()
    };
    assert!(message(across(&[1.0, 1.0], mixed, &options)).contains("add the formulas first"));
}

#[test]
fn a_negative_number_is_fine_where_no_price_uses_its_weight() {
    let swims = || {
        let step = |(): &(), step: &rule::Step| {
            Ok(((), if step.there().number()? < 0.0 { 7.into() } else { step.terrain() }))
        };
        rule::from_fn((), step).into()
    };
    let (coast, options) = ([1.0, -40.0, 2.0], Options::default());
    assert_eq!(across(&coast, swims, &options).unwrap(), Some(9.0));
    assert!(message(across(&coast, || Plain.into(), &options)).contains("negative weight -40"));

    let cost = |formula| across(&coast, || Plain.into(), &with_terrain(formula, &[0.0; 3]));
    assert_eq!(cost("abs(weight.there)").unwrap(), Some(42.0));
    assert!(message(cost("terrain + 100")).contains("negative weight -40"));
}

#[test]
fn a_rule_that_is_called_for_each_step_is_noted_on_a_large_board() {
    let slowness = |side: usize, rule: AnyRule| {
        let numbers = (0..side * side).map(|cell| (cell % 400) as f64).collect();
        Solver::new(Board::from_numbers(side, side, numbers).unwrap(), rule, Options::default())
            .unwrap()
            .slowness()
    };
    let positional = || rule::from_fn((), |(), step| ((), step.to().0 as f64)).into();
    assert!(slowness(200, positional()).is_some_and(|note| note.contains("reads positions")));
    assert_eq!(slowness(20, positional()), None);
    assert_eq!(slowness(200, StateGame::default().into()), None);
}
