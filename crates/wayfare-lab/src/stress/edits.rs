//! Ways to make a built-in problem's case smaller, the boldest first. Every result is valid input.

use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use wayfare::{Position, Revisits};

use crate::judge::Data;
use crate::judge::chessboard::Colouring;
use crate::judge::state_game::Game;
use crate::{Case, Kind, Shrunk};

/// Up to this side, every row is tried with every column.
const SMALL_SIDE: usize = 12;

/// Makes a candidate, if there is one, only when its turn comes.
type Edit<'a, T = Case> = Box<dyn Fn() -> Option<T> + 'a>;

/// Goes on from each smaller case that `test` keeps, until none is left to try.
pub(crate) fn shrink(mut best: Case, kind: Kind, seed: u64, mut test: impl FnMut(&Case) -> Shrunk) {
    let mut offer = |case: &Case, best: &Case| match size(case) < size(best) {
        true => test(case),
        false => Shrunk::Dropped,
    };
    for case in fresh(&best, kind, seed) {
        match offer(&case, &best) {
            Shrunk::Kept => best = case,
            Shrunk::Dropped => {}
            Shrunk::Spent => return,
        }
    }
    // After a success the list is made anew, and taken up at the same place: the edits before it
    // have just failed. They get their next chance in the next round.
    let (mut place, mut round_helped) = (0, false);
    loop {
        let found = edits(&best).into_iter().enumerate().skip(place).find_map(|(index, edit)| {
            let case = edit()?;
            let outcome = offer(&case, &best);
            (outcome != Shrunk::Dropped).then_some((outcome, index, case))
        });
        match found {
            Some((Shrunk::Kept, index, case)) => (best, place, round_helped) = (case, index, true),
            None if round_helped => (place, round_helped) = (0, false),
            _ => return,
        }
    }
}

/// The order in which cases count as smaller.
fn size(case: &Case) -> [usize; 5] {
    match &case.0 {
        Data::Chessboard(Colouring { side, colours }) => {
            let ones = colours.iter().filter(|cell| cell.1 == 1).count();
            [*side, colours.len(), ones, usize::from(!colours.is_sorted()), 0]
        }
        Data::StateGame(Game { values, start, goal, .. }) => [
            start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1),
            values.iter().filter(|&&value| value > 1).count(),
            values.iter().sum::<u64>() as usize,
            start.0 + goal.0,
            start.1 + goal.1,
        ],
    }
}

fn edits(case: &Case) -> Vec<Edit<'_>> {
    fn wrap<'a, T: 'a>(edits: Vec<Edit<'a, T>>, data: fn(T) -> Data) -> Vec<Edit<'a>> {
        edits.into_iter().map(|edit| Box::new(move || edit().map(data).map(Case)) as _).collect()
    }
    match &case.0 {
        Data::Chessboard(board) => wrap(of_chessboard(case, board), Data::Chessboard),
        Data::StateGame(game) => wrap(of_game(game), Data::StateGame),
    }
}

/// New cases to try in place of this one, from small to large. A mistake that needs a long route or
/// many paths shows on a purpose-built board far smaller than cutting would ever leave.
fn fresh(case: &Case, kind: Kind, seed: u64) -> impl Iterator<Item = Case> + use<> {
    let limit = if let Data::Chessboard(board) = &case.0 { board.side } else { 0 };
    let sides = iter::successors(Some(3), |side| Some(side + 1 + side / 10));
    sides.take_while(move |&side| side < limit).flat_map(move |side| {
        let kinds = [Kind::SlowDfs, Kind::Winding, Kind::Winding, kind];
        (0..).zip(kinds).map(move |(index, kind)| kind.chessboard(side, seed ^ side as u64, index))
    })
}

fn of_chessboard<'a>(case: &'a Case, board: &'a Colouring) -> Vec<Edit<'a, Colouring>> {
    let Colouring { side, ref colours } = *board;
    let mut edits: Vec<Edit<_>> = vec![Box::new(move || {
        let route = case.routes(&[Revisits::Any]).ok()?.pop()??;
        let path: HashSet<_> = route.path.into_iter().collect();
        Some(rebuilt(board, side, |_, cell| path.contains(&cell.0).then_some(cell)))
    })];
    let bands = pieces(side).filter(|band| band.len() < side).map(|band| (band.clone(), band));
    let crosses = (0..side * side).filter(|_| (2..=SMALL_SIDE).contains(&side));
    let crosses = crosses.map(|it| (it / side..it / side + 1, it % side..it % side + 1));
    for (rows, cols) in bands.chain(crosses) {
        edits.push(Box::new(move || Some(without(board, &rows, &cols))));
    }
    edits.push(Box::new(move || {
        let mut sorted = board.clone();
        sorted.colours.sort_unstable();
        Some(sorted)
    }));
    edits.push(Box::new(move || Some(rebuilt(board, side, |_, (at, it)| Some((at, 1 - it))))));
    for colour in [None, Some(0)] {
        for piece in pieces(colours.len()) {
            let change = move |index, (at, old)| {
                Some((at, if piece.contains(&index) { colour? } else { old }))
            };
            edits.push(Box::new(move || Some(rebuilt(board, side, &change))));
        }
    }
    edits
}

/// The board with some rows and as many columns cut out, and the rest closed up.
fn without(board: &Colouring, rows: &Range<usize>, cols: &Range<usize>) -> Colouring {
    let closed = |index: usize, cut: &Range<usize>| match index {
        _ if cut.contains(&index) => None,
        _ if index < cut.start => Some(index),
        _ => Some(index - cut.len()),
    };
    rebuilt(board, board.side - rows.len(), |_, ((row, col), colour)| {
        Some(((closed(row, rows)?, closed(col, cols)?), colour))
    })
}

/// The board with each cell changed or left out, given its place in the list. The start is painted
/// again if that leaves it blank.
fn rebuilt(
    board: &Colouring,
    side: usize,
    change: impl Fn(usize, (Position, u8)) -> Option<(Position, u8)>,
) -> Colouring {
    let cells = board.colours.iter().enumerate();
    let mut colours: Vec<_> = cells.filter_map(|(index, &cell)| change(index, cell)).collect();
    if colours.iter().all(|cell| cell.0 != (0, 0)) {
        colours.insert(0, ((0, 0), 0));
    }
    Colouring { side, colours }
}

/// The judge fixes the side, so a game gets simpler instead: nearer ends, and values of 1.
fn of_game<'a>(game: &'a Game) -> Vec<Edit<'a, Game>> {
    let (side, area) = (usize::from(game.side.get()), game.values.len());
    let mut edits: Vec<Edit<_>> = Vec::new();
    let mut add = |change: Box<dyn Fn(&mut Game) + 'a>| {
        edits.push(Box::new(move || {
            let mut changed = game.clone();
            change(&mut changed);
            Some(changed)
        }));
    };
    add(Box::new(move |it| (it.values, it.start, it.goal) = (vec![1; area], (0, 0), (0, 0))));
    for at in (0..area).map(|index| (index / side, index % side)) {
        add(Box::new(move |it| it.goal = at));
        add(Box::new(move |it| it.start = at));
    }
    for piece in pieces(area) {
        add(Box::new(move |it| it.values[piece.clone()].fill(1)));
    }
    for (down, right) in [(1, 0), (0, 1)] {
        add(Box::new(move |it| {
            let moved =
                |(row, col): Position| ((row + side - down) % side, (col + side - right) % side);
            it.values.rotate_left(down * side);
            it.values.chunks_mut(side).for_each(|row| row.rotate_left(right));
            (it.start, it.goal) = (moved(it.start), moved(it.goal));
        }));
    }
    // Taking 4 from a value leaves the next state as it was.
    for (cut, index) in [8, 4, 2, 1].into_iter().flat_map(|cut| (0..area).map(move |it| (cut, it)))
    {
        add(Box::new(move |it| it.values[index] = it.values[index].saturating_sub(cut).max(1)));
    }
    edits
}

/// The whole of `0..length`, then its halves, its quarters and so on, down to each item alone.
fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = iter::successors(Some(length), |&width| (width > 1).then_some(width / 2));
    widths.flat_map(move |width| {
        (0..length).step_by(width).map(move |first| first..length.min(first + width))
    })
}
