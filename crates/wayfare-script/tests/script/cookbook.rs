//! The examples for a flat board without links, each against its puzzle solved by brute force.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use wayfare_script::RuleFile;

use crate::{board_of, random_rows};

type At = (i32, i32);

const SIDES: [At; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

struct Map {
    rows: Vec<Vec<u8>>,
    start: At,
    goal: At,
}

impl Map {
    fn new(rows: Vec<Vec<u8>>) -> Self {
        let (height, width) = (rows.len() as i32, rows[0].len() as i32);
        let find = |symbol| {
            let index = rows.concat().iter().position(|&cell| cell == symbol)? as i32;
            Some((index / width, index % width))
        };
        let (start, goal) = (find(b'S'), find(b'G'));
        Self { start: start.unwrap_or((0, 0)), goal: goal.unwrap_or((height - 1, width - 1)), rows }
    }

    /// What an open cell holds.
    fn open(&self, (row, col): At) -> Option<u8> {
        self.rows.get(row as usize)?.get(col as usize).copied().filter(|&cell| cell != b'#')
    }

    fn digit(&self, at: At) -> Option<i32> {
        self.open(at).filter(u8::is_ascii_digit).map(|cell| i32::from(cell - b'0'))
    }

    fn weight(&self, at: At) -> i32 {
        self.digit(at).unwrap_or(1)
    }

    /// Dijkstra's algorithm. `step` is given a state, the cell left, the move and the cell entered.
    fn cheapest<S: Ord + Copy>(
        &self,
        (start, moves): (S, &[At]),
        step: impl Fn(S, At, At, At) -> Option<(S, i32)>,
        accept: impl Fn(S) -> bool,
    ) -> Option<i32> {
        let (mut queue, mut done) = (BTreeSet::from([(0, self.start, start)]), BTreeSet::new());
        while let Some((cost, at, state)) = queue.pop_first() {
            if at == self.goal && accept(state) {
                return Some(cost);
            }
            if !done.insert((at, state)) {
                continue;
            }
            for &mv in moves {
                let to = (at.0 + mv.0, at.1 + mv.1);
                let outcome = self.open(to).and_then(|_| step(state, at, mv, to));
                queue.extend(outcome.map(|(next, price)| (cost + price, to, next)));
            }
        }
        None
    }
}

fn king_moves() -> Vec<At> {
    [&SIDES[..], &[(1, 1), (1, -1), (-1, 1), (-1, -1)]].concat()
}

/// Checks the rule on its own map, and on random ones made of `alphabet`.
fn check(name: &str, alphabet: &str, witness: impl Fn(&Map) -> Option<i32>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/rules").join(name);
    let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
    let rule = RuleFile::new(path.with_extension("py"), read("py"));
    let own = Map::new(read("txt").lines().map(Vec::from).collect());
    assert!(witness(&own).is_some());

    let mut rng = fastrand::Rng::with_seed(8);
    let random = (0..10).map(|_| {
        let mut map = Map::new(random_rows(&mut rng, alphabet));
        // A goal one cell in from the corner leaves room for a wide walker.
        map.goal = (map.goal.0 - 1, map.goal.1 - 1);
        map.rows[map.goal.0 as usize][map.goal.1 as usize] = map.rows[0][0];
        map
    });
    for map in std::iter::once(own).chain(random) {
        let [start, goal] = [map.start, map.goal].map(|at| (at.0 as usize, at.1 as usize));
        let route = wayfare::route(board_of(&map.rows), rule.load().unwrap(), start, goal).unwrap();
        assert_eq!(route.map(|it| it.cost), witness(&map).map(f64::from), "{:?}", map.rows);
    }
}

#[test]
fn bends() {
    check("bends", "1139#", |map| {
        let step = |last: At, _, mv, to| {
            Some((mv, map.weight(to) + 5 * i32::from(last != mv && last != (0, 0))))
        };
        map.cheapest(((0, 0), &SIDES), step, |_| true)
    });
}

#[test]
fn die() {
    // Follows the way that the 6 faces, as (row, col, up), through quarter turns.
    let roll = |(row, col, up): (i32, i32, i32), (drow, dcol): At| match drow {
        0 => (row, dcol * up, -dcol * col),
        _ => (drow * up, col, -drow * row),
    };
    check("die", "1123#", |map| {
        let step = |six, _, mv, to| Some((roll(six, mv), map.weight(to)));
        map.cheapest(((0, 0, -1), &SIDES), step, |six| six == (0, 0, 1))
    });
}

#[test]
fn fuel() {
    check("fuel", "1111199F#", |map| {
        let step = |burnt, _, _, to| {
            let next = if map.open(to) == Some(b'F') { 0 } else { burnt + 1 };
            (burnt < 6).then_some((next, map.weight(to)))
        };
        map.cheapest((0, &SIDES), step, |_| true)
    });
}

#[test]
fn arrows() {
    check("arrows", "1139^>v<", |map| {
        let step = |(), at, mv, to| {
            let arrow = b"^>v<".iter().position(|&arrow| map.open(at) == Some(arrow));
            arrow.is_none_or(|arrow| SIDES[arrow] == mv).then_some(((), map.weight(to)))
        };
        map.cheapest(((), &SIDES), step, |()| true)
    });
}

#[test]
fn climb() {
    check("climb", "11235", |map| {
        let step = |left: u32, at, _, to| {
            let rise = u32::try_from(map.weight(to) - map.weight(at)).unwrap_or(0);
            Some((left.checked_sub(rise)?, 1))
        };
        map.cheapest((3, &SIDES), step, |_| true)
    });
}

#[test]
fn lights() {
    // Waits a second at a time, with no rank.
    check("lights", "..01359#", |map| {
        let step = |clock: i32, _, mv, to| {
            let is_red = map.digit(to).is_some_and(|n| n > 0 && (clock / n) % 2 == 0);
            (clock < 200 && (mv == (0, 0) || !is_red)).then_some((clock + 1, 1))
        };
        map.cheapest((0, &[&SIDES[..], &[(0, 0)]].concat()), step, |_| true)
    });
}

#[test]
fn hex() {
    // Neighbours are the cells whose centres are close, measured in half cells.
    let centre = |(row, col): At| 2 * col + row % 2;
    check("hex", "1259#", |map| {
        let step =
            |(), at, _, to| ((centre(at) - centre(to)).abs() <= 2).then_some(((), map.weight(to)));
        map.cheapest(((), &king_moves()), step, |()| true)
    });
}

#[test]
fn wide() {
    check("wide", "111122559#", |map| {
        let step = |(), _, _, (row, col): At| {
            let others = [(row + 1, col), (row, col + 1), (row + 1, col + 1)];
            others.iter().all(|&at| map.open(at).is_some()).then_some(((), map.weight((row, col))))
        };
        map.cheapest(((), &SIDES), step, |()| true)
    });
}

#[test]
fn diagonals() {
    check("diagonals", "11239#", |map| {
        let step = |is_second: bool, at: At, mv, to: At| {
            map.open((at.0, to.1)).and(map.open((to.0, at.1)))?;
            let is_diagonal = !SIDES.contains(&mv);
            let factor = if is_diagonal && is_second { 2 } else { 1 };
            Some((is_second ^ is_diagonal, factor * map.weight(to)))
        };
        map.cheapest((false, &king_moves()), step, |_| true)
    });
}

#[test]
fn block() {
    // Keeps the block's three sides, of which a roll swaps two.
    let moves = [SIDES, SIDES.map(|(row, col)| (2 * row, 2 * col))].concat();
    check("block", "1111111111111111111#", |map| {
        let step = |(rows, cols, up): (i32, i32, i32), _, mv: At, (row, col): At| {
            let rolled = match mv {
                (drow, 0) if drow == rows || drow == -up => (up, cols, rows),
                (0, dcol) if dcol == cols || dcol == -up => (rows, up, cols),
                _ => return None,
            };
            map.open((row + rolled.0 - 1, col + rolled.1 - 1)).map(|_| (rolled, 1))
        };
        map.cheapest(((1, 1, 2), &moves), step, |sides| sides.2 == 2)
    });
}
