//! A rule's `link`, and what a rule reads on floors.

use serde_json::json;
use wayfare::{Board, Engine, Link, Moves, Options, Result, Route};

use crate::{assert_says, file, route, solve, states};

/// The route along `a#b`, whose wall only a link can pass.
fn across(text: &str, name: Option<&str>, engine: Option<Engine>) -> Result<Option<Route>> {
    let (mut options, mut link) = (Options::default(), Link::new((0, 0), (0, 2)));
    (link.price, link.name) = (Some(3.0), name.map(Into::into));
    (options.links, options.engine) = (vec![link], engine);
    let mut rule = file(&format!("START = 0\ndef step(state, k=1): return state, k\n{text}"));
    rule.settings.push((if text.contains("toll=") { "toll" } else { "k" }.into(), json!(10)));
    solve(&rule, Board::from_chars("a#b").unwrap(), options)
}

#[test]
fn link_reads_its_facts_and_answers_as_step_does() {
    let text = "
def link(state, name, here, there, terrain, board, toll=0):
    return [((state, name, here, there, len(board)), 2 * terrain + toll), ('dear', 99)]";
    for engine in [None, Some(Engine::Reference)] {
        let route = across(text, Some("up"), engine).unwrap().unwrap();
        assert_eq!((route.cost, states(&route)[1]), (16.0, "(0, 'up', 'a', 'b', 1)"));
        assert_eq!(across("def link(name): return name and (0, 1)", None, engine).unwrap(), None);
        let kept = across("", None, engine).unwrap().unwrap();
        assert_eq!((kept.cost, states(&kept)), (3.0, vec!["0", "0"]));
    }
}

#[test]
fn a_faulty_link_is_reported() {
    let cases: [(&str, &[&str]); 3] = [
        ("def link(state, name): 1 / state", &["in link(state=0, name='up')", "line 3", "Zero"]),
        ("def link(): return 5", &["link returned 5; expected None"]),
        ("def link(): return 0, -1", &["-1", "link("]),
    ];
    for (text, parts) in cases {
        assert_says(&across(text, Some("up"), None).unwrap_err(), parts);
    }
}

#[test]
fn something_else_called_link_matters_only_where_there_are_links() {
    let cases = [
        ("link = 5", "link is 5; expected a function"),
        ("def link(a, b): pass", "link (rule.py, line 3) cannot read `a`"),
        ("def link(move): pass", "it may read state, name, here, there, terrain"),
        ("def link(name=None): pass", "gives `name` a default"),
        ("def link(*parts): pass", "takes *parts"),
    ];
    for (text, message) in cases {
        assert_eq!(route(&format!("def step(): return None, 1\n{text}"), "...").cost, 2.0);
        assert_says(&across(text, None, None).unwrap_err(), &[message]);
    }
}

#[test]
fn on_floors_the_facts_are_triples() {
    let expected = [
        ("move", "move", "(1, 0, 1)"),
        ("at", "at", "(0, 0, 0)"),
        ("to", "to", "(1, 0, 1)"),
        ("cell_size", "cell_size", "(3.0, 1.0, 1.0)"),
        ("board", "board", "(((1, 2),), ((3, 4),))"),
        ("near", "near(-1, 0, 0), near(0, 0, -1), near(0, -1, 0)", "(2, 3, None)"),
    ];
    let attempt = |parameter: &str, state: &str| {
        let text = format!("MOVES = [(1, 0, 1)]\ndef step({parameter}): return repr(({state})), 1");
        let mut options = Options::default();
        options.floor_height = 3.0;
        solve(&file(&text), Board::from_chars("12\n34").unwrap().with_floors(2).unwrap(), options)
    };
    for (parameter, state, value) in expected {
        assert_eq!(states(&attempt(parameter, state).unwrap().unwrap())[1], value);
    }
    assert_says(&attempt("near", "near(0, 1)").unwrap_err(), &["near(dfloor, drow, dcol)"]);
}

#[test]
fn moves_may_be_hexagonal_or_between_floors() {
    let moves = |given: &str| file(&format!("MOVES = {given}\ndef step(): pass")).load();
    let named = [("'hex'", Moves::Hex), ("6", Moves::Six), ("26", Moves::TwentySix)];
    for (given, expected) in named {
        assert_eq!(moves(given).unwrap().defaults().moves, Some(expected));
    }
    assert_says(&moves("[(0, 1), (1, 0, 0)]").unwrap_err(), &["MOVES is", "(dfloor, drow, dcol)"]);
}
