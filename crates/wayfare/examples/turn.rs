//! One turn of a tactics game: where the hero can go, a door that opens, and the monsters' reply.

use wayfare::rules::Plain;
use wayfare::{Board, Flood, Options, Query, Result, Solver};

const MAP: &str = "\
..~~#....
..~.D....
....#.##.
....#....";

fn main() -> Result<()> {
    let mut board = Board::from_chars(MAP)?;
    board.set_weight('~', 3.0);
    board.block('D');
    let mut solver = Solver::new(board, Plain, Options::default())?;
    let (hero, monsters) = ((0, 0), [(1, 8), (3, 6)]);

    // One search gives every cell within 6 movement points, and the way to each.
    let mut range = Flood::from_starts([hero]);
    range.max_cost = Some(6.0);
    let reach = solver.reach(&range)?;
    println!("the hero can reach {} cells", reach.cells().len());

    // The player clicks on a monster behind the door, so the hero goes as near as the walls allow.
    let mut click = Query::new(hero, monsters[0]);
    (click.closest, click.max_cost) = (true, range.max_cost);
    let Some(walk) = solver.route(&click)?.route else { return Ok(()) };
    let hero = walk.path[walk.path.len() - 1];
    println!("the hero walks {:?}", walk.path);
    assert_eq!((hero, walk.reached), ((1, 3), false));

    solver.update(&[((1, 4), '.'.into())])?;

    // One search towards the hero steers every monster.
    let flow = solver.reach(&Flood::to_goals([hero]))?;
    for monster in monsters {
        let step = flow.next(monster, None)?.expect("the door is open");
        println!("the monster on {monster:?} steps to {:?}", step.at);
        assert!(flow.cost(step.at, None)? < flow.cost(monster, None)?);
    }
    Ok(())
}

#[test]
fn the_turn_plays_out() -> Result<()> {
    main()
}
