"""One call for one answer."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

import numpy as np
from numpy.typing import NDArray

from wayfare import _native, _problems
from wayfare._comparison import Comparison
from wayfare._ground import Ground
from wayfare._route import Route
from wayfare._solver import Solver, split
from wayfare._types import (
    Board,
    Cells,
    CompareCall,
    CorridorCall,
    FieldCall,
    File,
    MatrixCall,
    RouteCall,
    SolveOptions,
    takes,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes(RouteCall)
def route(
    board: Board, start: Cells | None = None, goal: Cells | None = None, **given: Unpack[RouteCall]
) -> Route | None:
    """The cheapest route from any start to any goal, or `None` if there is none.

    The board and its options (rule, settings, moves, charge, blocked, elevation and so on) are
    those of `Solver`, and the rest are those of `Solver.route`.

    >>> wayfare.route(np.ones((10, 10)), (0, 0), (9, 9), rule="turns", settings={"turn": 5})
    Route(cost=23, steps=18, start=(0, 0), goal=(9, 9))
    >>> print(wayfare.route("S#G"))
    None
    """
    if (answer := _native.shortcut(board, start, goal, given)) is not None:
        numbers, found = answer
        return None if found is None else Route(found, Ground((numbers, None)))
    solver, rest = split(board, given)
    return solver.route(start, goal, **rest)


@takes(FieldCall)
def field(
    board: Board, start: Cells | None = None, goal: Cells | None = None, **given: Unpack[FieldCall]
) -> NDArray[np.float64]:
    """The least cost from any start to each cell, or from each cell to any goal, or else `inf`.

    The arguments are those of `Solver` and `Solver.field`.

    >>> wayfare.field(["12", "#3"], [(0, 0)])
    array([[ 0.,  2.],
           [inf,  5.]])
    """
    solver, rest = split(board, given)
    return solver.field(start, goal, **rest)


@takes(CorridorCall)
def corridor(
    board: Board,
    start: Cells | None = None,
    goal: Cells | None = None,
    **given: Unpack[CorridorCall],
) -> NDArray[np.float64]:
    """For each cell, the cost of the cheapest route that stands on it, or else `inf`.

    The arguments are those of `Solver` and `Solver.corridor`.

    >>> wayfare.corridor(["112", "911"], within=1)
    array([[ 3.,  3.,  4.],
           [inf,  3.,  3.]])
    """
    solver, rest = split(board, given)
    return solver.corridor(start, goal, **rest)


@takes(MatrixCall)
def matrix(
    board: Board, start: Cells | None = None, goal: Cells | None = None, **given: Unpack[MatrixCall]
) -> NDArray[np.float64]:
    """The least cost from each start, a row each, to each goal, or else `inf`.

    The arguments are those of `Solver` and `Solver.matrix`.

    >>> wayfare.matrix(["12#1"], [(0, 0), (0, 1)], [(0, 1), (0, 3)])
    array([[ 2., inf],
           [ 0., inf]])
    """
    solver, rest = split(board, given)
    return solver.matrix(start, goal, **rest)


@overload
def compare(  # type: ignore[overload-overlap]
    board: File, start: str, /, **given: Unpack[CompareCall]
) -> list[Comparison]: ...


@overload
def compare(
    board: Board,
    start: Cells | None = None,
    goal: Cells | None = None,
    **given: Unpack[CompareCall],
) -> Comparison: ...


@takes(CompareCall)
def compare(
    board: Board,
    start: Cells | None = None,
    goal: Cells | None = None,
    **given: Unpack[CompareCall],
) -> Comparison | list[Comparison]:
    """The textbook methods side by side. The arguments are those of `route`.

    `compare(problem, text)` takes a judge's input as `solve` does, and gives a list with a
    comparison for each case.

    >>> [it.methods["heap"].cost for it in wayfare.compare("chessboard", "2 2  1 1 0  2 2 1")]
    [3]
    """
    if isinstance(start, str) and goal is None and _problems.is_problem(board):
        return _problems.compare(board, start, given)
    solver, rest = split(board, given)
    return solver.compare(start, goal, **rest)


@takes(SolveOptions)
def solve(problem: File, text: str, **given: Unpack[SolveOptions]) -> list[Route | None]:
    """The route for each case in a judge's input, or `None` where there is none.

    Paths count from 0, whatever the input does.

    Args:
        problem: "chessboard", "state-game", or the path of a problem file, which is run as code.
        text: The input.
        size: The side of a state-game board. By default 6.
        revisits: By default as the judge has it: "any", but "start" for state-game.

    The other keywords are those of `route`.

    >>> wayfare.solve("chessboard", "2 2  1 1 0  2 2 1")
    [Route(cost=3, steps=2, start=(0, 0), goal=(1, 1))]
    """
    if _problems.is_file(problem):
        return _problems.ask_each(problem, text, given, Solver.route, lambda: None)
    cases = _native.solve(str(problem), text, given)
    return [found and Route(found, Ground((board, None))) for board, found in cases]
