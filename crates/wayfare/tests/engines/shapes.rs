//! Links, wrapping edges, hexagons, floors and `near`, on cases worked out on paper.

use wayfare::rule::{self, Outcomes, Passage, Place, Rule, Step};
use wayfare::rules::{Plain, Turns};
use wayfare::{AnyRule, Board, Engine, Link, Moves, Options, Query, Result, Route, Solver};

use crate::errors::assert_says;

fn solver(
    board: Board,
    rule: impl Into<AnyRule>,
    set: impl FnOnce(&mut Options),
) -> Result<Solver> {
    let mut options = Options::default();
    set(&mut options);
    Solver::new(board, rule, options)
}

fn chars(text: &str) -> Board {
    Board::from_chars(text).expect("a rectangle")
}

fn ones(rows: usize, cols: usize) -> Board {
    Board::from_numbers(rows, cols, vec![1_u8; rows * cols]).expect("the shape is right")
}

fn across(solver: &Solver) -> Option<Route> {
    let last = (solver.board().rows() - 1, solver.board().cols() - 1);
    solver.route(&Query::new((0, 0), last)).expect("a valid query").route
}

#[test]
fn a_route_says_which_steps_are_links() -> Result<()> {
    let solver = solver(chars(".a#a.b#b."), Plain, |options| {
        (options.link, options.link_price) = (vec!['a'.into(), 'b'.into()], 10.0);
    })?;
    let route = across(&solver).expect("a route");
    assert_eq!((route.cost, route.links), (24.0, vec![1, 4]));
    Ok(())
}

#[test]
fn a_link_between_neighbours_is_named_only_if_it_was_taken() -> Result<()> {
    for (price, links) in [(0.5, vec![0]), (2.0, vec![])] {
        let solver = solver(chars(".."), Plain, |options| {
            (options.links, options.link_price) = (vec![Link::new((0, 0), (0, 1))], price);
        })?;
        assert_eq!(across(&solver).expect("a route").links, links);
    }
    Ok(())
}

#[test]
fn a_route_says_which_steps_wrap() -> Result<()> {
    let solver = solver(ones(1, 9), Plain, |options| options.wrap.cols = true)?;
    let route = across(&solver).expect("a route");
    assert_eq!((route.cost, route.wraps), (1.0, vec![(0, (0, -1).into())]));
    Ok(())
}

#[test]
fn every_move_on_hexagons_has_length_one() -> Result<()> {
    let solver = solver(ones(6, 6), Plain, |options| options.moves = Some(Moves::Hex))?;
    let cost = |start, goal| solver.route(&Query::new(start, goal)).map(|it| Some(it.route?.cost));
    assert_eq!([cost((5, 0), (0, 5))?, cost((0, 0), (5, 5))?], [Some(5.0), Some(10.0)]);
    Ok(())
}

/// With a step for each pair, this would need 10^10 of them.
#[test]
fn a_large_group_is_searched() -> Result<()> {
    let solver = solver(ones(320, 320), Plain, |options| options.link = vec![1.into()])?;
    assert_eq!(across(&solver).map(|route| route.cost), Some(1.0));
    assert!(solver.field(&[(0, 0)], None)?.costs[1..].iter().all(|&cost| cost == 1.0));
    Ok(())
}

#[test]
fn a_few_links_and_wrapping_keep_the_fast_engine() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let board = Board::from_numbers(256, 256, (0..1 << 16).map(|_| rng.u8(1..10)).collect())?;
    let mut cell = || (rng.usize(..256), rng.usize(..256));
    let links = (0..50).map(|_| Link::new(cell(), cell())).collect();
    let solver = solver(board, Plain, |it| (it.links, it.wrap.cols) = (links, true))?;
    assert_eq!(solver.field(&[(0, 0)], None)?.stats.engine, Engine::Tiles);
    Ok(())
}

#[test]
fn an_update_joins_and_leaves_a_group() -> Result<()> {
    let mut solver = solver(chars("a.#.."), Plain, |options| options.link = vec!['a'.into()])?;
    assert_eq!(across(&solver), None);
    solver.update(&[((0, 3), 'a'.into())])?;
    assert_eq!(across(&solver).map(|route| route.cost), Some(2.0));
    solver.update(&[((0, 3), '.'.into())])?;
    assert_eq!(across(&solver), None);
    Ok(())
}

/// The walker has one ticket.
struct OneLink;

impl Rule for OneLink {
    type State = bool;

    fn start(&self, _: &Place) -> Vec<bool> {
        vec![true]
    }

    fn step(&self, &has_ticket: &bool, step: &Step) -> impl Outcomes<bool> {
        (has_ticket, step.terrain())
    }

    fn link(&self, &has_ticket: &bool, passage: &Passage) -> impl Outcomes<bool> {
        has_ticket.then(|| (false, passage.terrain()))
    }
}

#[test]
fn a_rule_prices_links() -> Result<()> {
    let link = |options: &mut Options| options.link = vec!['a'.into(), 'b'.into()];
    let route = across(&solver(chars("a..ab....b"), OneLink, link)?).expect("a route");
    assert_eq!((route.cost, route.links), (5.0, vec![4]));
    Ok(())
}

#[test]
fn a_rule_that_looks_around_is_asked_by_view_and_not_by_cell() -> Result<()> {
    let calls = std::sync::Arc::new(std::sync::atomic::AtomicU32::new(0));
    let counter = std::sync::Arc::clone(&calls);
    let wide = rule::from_fn((), move |(), step| {
        counter.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        step.near((0, -1)).or(step.near((-1, 0))).map(|_| ((), 1))
    });
    assert_eq!(across(&solver(ones(99, 99), wide, |_| ())?).map(|it| it.cost), Some(196.0));
    assert!(calls.load(std::sync::atomic::Ordering::Relaxed) < 50);
    Ok(())
}

#[test]
fn what_a_shape_cannot_have_is_refused() -> Result<()> {
    let floors = || ones(4, 3).with_floors(2);
    let off_board = |options: &mut Options| options.links = vec![Link::new((0, 0), (0, 3))];
    assert_says(solver(ones(1, 3), Plain, off_board).map(drop), "an end of link 0 is (0, 3)");
    assert_says(ones(4, 3).with_floors(3), "divides the 4 rows");
    assert_says(solver(floors()?, Turns::default(), |_| ()).map(drop), "for one floor");
    assert_says(solver(floors()?, Plain, |it| it.moves = Some(Moves::Eight)).map(drop), "triples");
    assert_says(solver(ones(2, 2), Plain, |it| it.wrap.floors = true).map(drop), "without floors");
    let far = rule::from_fn((), |(), step| step.near((0, 9)).map(|_| ((), 1)));
    assert_says(wayfare::route(ones(2, 2), far, (0, 0), (1, 1)), "(0, 9)");
    Ok(())
}

#[test]
fn a_direction_is_a_move_however_short_the_side_that_wraps() -> Result<()> {
    let solver = solver(ones(1, 3), Plain, |options| {
        (options.moves, options.wrap.rows) = (Some(Moves::List(vec![(1, 2)])), true);
    })?;
    let mut flood = wayfare::Flood::from_starts([(0, 0)]);
    flood.direction = true;
    assert_eq!(solver.flood(&flood)?.direction, [None, None, Some((-1, -2))]);
    Ok(())
}
