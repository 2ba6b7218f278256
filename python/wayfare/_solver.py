"""A board and a rule, compiled once for many queries."""

from __future__ import annotations

import copy
import math
import os
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfare import _batch, _board, _ends, _native, _rules
from wayfare._route import Layers, Route
from wayfare._types import Blocked, Board, Cells, Charge, Corners, Moves, Pairs, Revisits
from wayfare.errors import Error, InputError, _warn

# No road or path is this steep, so on real ground such a grade is a percentage.
_CLIFF = 2


class Solver:
    """A board and a rule, compiled once. Share it between threads, or pickle it.

    The board is copied, so changing it afterwards is harmless.

    Args:
        board: A 2-D array of any real or bool dtype (masked is blocked), nested lists, a list of
            strings, a multi-line string, or a `Map`. A number weighs itself, True 1, False 0 and
            a symbol 1. Zero is free. "#", NaN and infinity are blocked.
        rule: The name of a built-in rule, a step function, the path of a rule file, or any object
            with a rule's names.
        settings: The rule's settings, by name.
        moves: 4, 8, 16, "knight", or a list of `(drow, dcol)`. By default the rule's, the map's,
            or 4.
        corners: When a diagonal may pass a blocked cell. By default "no-cut", but "cut" for a
            list of moves.
        charge: The terrain of a step: "enter" (the default) is the weight entered x the length,
            "mean" counts the cell left too, "cells" is the weight entered, and "steps" is 1.
        charge_start: Whether to pay once for the start's weight.
        cell_size: `(height, width)`, or one number. By default the map's, or 1.
        blocked: More cells to block: a value, a list of values, or a mask.
        weight: A dict that gives values their weights.
        elevation: Heights, on a board of the same shape. Its blocked cells block.
        max_grade: Forbids steeper steps, up or down; 0.1 is 10%.
        climb: Added to the terrain for each unit of height gained.
        max_memory: Bytes, or a size such as "500M". By default 2/3 of what the system allows.
        timeout: The most seconds that compiling, and each search, may take.
        engine: Forces an engine; "reference" is the plain, slow one.
        without: Speed-ups to leave out, for tests and measurements.

    >>> solver = wayfare.Solver(np.ones((8, 8)), moves="knight", charge="steps")
    >>> solver.route((0, 0), (7, 7)).cost
    6.0
    """

    def __init__(
        self,
        board: Board,
        *,
        rule: object = "plain",
        settings: Mapping[str, object] | None = None,
        moves: Moves | None = None,
        corners: Corners | None = None,
        charge: Charge | None = None,
        charge_start: bool = False,
        cell_size: float | Sequence[float] | None = None,
        blocked: Blocked | None = None,
        weight: Mapping[Any, float] | None = None,
        elevation: Board | None = None,
        max_grade: float | None = None,
        climb: float | None = None,
        max_memory: float | str | None = None,
        timeout: float | None = None,
        engine: str | None = None,
        without: Sequence[str] | None = None,
    ) -> None:
        layers = _layers(_board.convert(board, "the board", blocked, weight), elevation)
        keywords = {
            "moves": None if moves is None else _own_moves(moves),
            "corners": corners,
            "charge": charge,
            "charge_start": charge_start,
            "cell_size": layers[0].cell_size if cell_size is None else _own(cell_size),
            "max_grade": max_grade,
            "climb": climb,
            "max_memory": max_memory,
            "timeout": timeout,
            "engine": engine,
            "without": without,
        }
        self.__setstate__((layers, _rules.resolve(rule), _own_settings(settings), keywords))
        if max_grade is not None and _CLIFF <= max_grade < math.inf and layers[0].cell_size:
            cure = f"for percent, give {max_grade / 100:g}"
            _warn(f"max_grade={max_grade:g} allows a rise of {max_grade:g} in 1; {cure}")

    def route(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        from_xy: ArrayLike | None = None,
        to_xy: ArrayLike | None = None,
        revisits: Revisits = "any",
        max_cost: float | None = None,
        verify: bool = False,
        method: str | None = None,
        budget: int | None = None,
    ) -> Route | None:
        """The cheapest route from any start to any goal, or `None` if there is none.

        Args:
            start: A `(row, col)`, a list or `(n, 2)` array of them, a mask, a value for all its
                cells, or "*,0" for a whole column. By default "S", or else the first cell.
            goal: The same. By default "G", or else "E", or else the last cell.
            from_xy: Starts in a georeferenced map's own coordinates: `(x, y)`, or a list of them.
            to_xy: The same, for goals.
            revisits: Whether a route may enter a cell twice; "start" allows one return there.
            max_cost: Anything dearer counts as no route.
            verify: Whether to replay the route, and have the reference engine confirm its cost.
            method: Searches by a textbook method instead: "dfs", "dfs-pruned", "fifo", "heap" or
                "stateless". An answer that may be wrong gives an `InputWarning`.
            budget: The most nodes that a method may expand. By default 20 million.

        Raises:
            InputError: If an end is off the board, or every start or every goal is blocked.
            LimitError: If a budget runs out.
        """
        starts = _ends.resolve(self._board, "start", start, from_xy)
        goals = _ends.resolve(self._board, "goal", goal, to_xy)
        terms = revisits, max_cost, bool(verify)
        local = self._local()
        found = local._native.route(starts, goals, terms, (method, budget))
        return None if found is None else Route(found, self._layers, local._states)

    @overload
    def routes(
        self,
        pairs: Pairs,
        *,
        threads: int | None = None,
        revisits: Revisits = "any",
        max_cost: float | None = None,
        verify: bool = False,
        return_exceptions: Literal[False] = False,
    ) -> list[Route | None]: ...

    @overload
    def routes(
        self,
        pairs: Pairs,
        *,
        threads: int | None = None,
        revisits: Revisits = "any",
        max_cost: float | None = None,
        verify: bool = False,
        return_exceptions: bool,
    ) -> list[Route | BaseException | None]: ...

    def routes(
        self,
        pairs: Pairs,
        *,
        threads: int | None = None,
        revisits: Revisits = "any",
        max_cost: float | None = None,
        verify: bool = False,
        return_exceptions: bool = False,
    ) -> list[Any]:
        """What `route` gives for each pair, in order.

        Args:
            pairs: Each is `(start, goal)`, or `(from_row, from_col, to_row, to_col)`.
            threads: How many searches to run at once. By default one for each core.
            return_exceptions: Whether a pair that fails has its exception in the list. Otherwise
                that of the first such pair is raised.

        >>> solver = wayfare.Solver(["1#1", "1#1"])
        >>> solver.routes([((0, 0), (1, 0)), ((0, 0), (0, 2))], threads=2)
        [Route(cost=1, steps=1, start=(0, 0), goal=(1, 0)), None]
        """
        if threads is not None and threads < 1:
            raise InputError(f"threads is {threads}; expected 1 or more")
        resolved = _batch.resolve(self._board, pairs, return_exceptions)
        terms = revisits, max_cost, bool(verify)
        return self._local()._answer(resolved, terms, threads, return_exceptions)

    def field(
        self,
        start: Cells | None = None,
        *,
        from_xy: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> NDArray[np.float64]:
        """The least cost from any start to each cell, in an accepting state, or else `inf`.

        The arguments are those of `route`.
        """
        starts = _ends.resolve(self._board, "start", start, from_xy)
        return self._local()._native.field(starts, max_cost)

    def __repr__(self) -> str:
        rule = self._recipe[1]
        name = getattr(rule, "path", None) or getattr(rule, "__name__", type(rule).__name__)
        shown = repr(rule) if isinstance(rule, str) else name
        return f"Solver(shape={self._board.shape}, rule={shown})"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._recipe

    def __setstate__(self, recipe: tuple[Any, ...]) -> None:
        self._recipe, self._pid = recipe, os.getpid()
        self._copies: dict[int, Solver] = {}
        layers, rule, settings, keywords = recipe
        self._layers: Layers = layers
        self._board, elevation = self._layers
        self._states: list[object] | None = None
        if type(rule) is not str:
            from wayfare._host import Host

            self._host = Host(rule, settings)
            self._states, rule = self._host.states, weakref.proxy(self._host)
        self._native = _native.Solver(self._board, elevation, rule, settings, keywords)

    def _local(self) -> Solver:
        """A forked child compiles a copy: a thread that it lacks may hold this solver's locks."""
        if (pid := os.getpid()) == self._pid:
            return self
        return self._copies.get(pid) or self._copies.setdefault(pid, copy.copy(self))

    def _answer(
        self,
        pairs: Sequence[_batch.Pair | Error],
        terms: _batch.Terms,
        threads: int | None,
        carry_on: bool,
        first_index: int = 0,
    ) -> list[Route | BaseException | None]:
        sound = [pair for pair in pairs if not isinstance(pair, Error)]
        outcomes = iter(self._native.routes(sound, terms, threads))
        answers: list[Route | BaseException | None] = []
        for index, pair in enumerate(pairs, first_index):
            if isinstance(pair, Error):
                answers.append(pair)
            elif isinstance(outcome := next(outcomes), BaseException):
                _batch.blame(outcome, index)
                if not carry_on:
                    raise outcome
                answers.append(outcome)
            else:
                answers.append(outcome and Route(outcome, self._layers, self._states))
        return answers


def _layers(board: _native.Map, elevation: Board | None) -> Layers:
    if elevation is None:
        return board, None
    heights = _board.convert(elevation, "the elevation")
    board, difference = board.over(heights)
    if difference:
        cure = "Cells are paired by row and column, so resample one to the other's grid"
        _warn(f"the elevation does not line up with the board: {difference}. {cure}")
    return board, heights


def _own(value: Any) -> Any:
    """A copy of arrays and containers. Lazy searches and pickles read it long after this call."""
    if type(value) is dict:
        return {key: _own(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_own, value))
    return value.copy() if isinstance(value, np.ndarray | set) else value


def _own_settings(settings: Mapping[str, object] | None) -> Any:
    if isinstance(settings, str):
        raise TypeError(f"settings is {settings!r}; expected a dict of name: value")
    return None if settings is None else _own(dict(settings))


def _own_moves(moves: Moves) -> object:
    if isinstance(moves, int | str) or not isinstance(moves, Iterable):
        return moves
    return tuple(tuple(move) if isinstance(move, Iterable) else move for move in moves)
