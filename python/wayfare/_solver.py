"""A board and a rule, compiled once for many queries."""

from __future__ import annotations

import copy
import os
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from wayfare import _batch, _board, _ends, _native, _rules, _types
from wayfare._comparison import Comparison
from wayfare._route import Route
from wayfare._types import Board, Cells, Layers, Pairs, Terms, takes
from wayfare.errors import Error, _warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
        blocked: More cells to block: a value, a range such as "21..24" or "<0", a list of those,
            or a mask.
        weight: A dict that gives values and ranges their weights. The later entry counts.
        weights: The path of a table of the same, or a dict, which must cover the board.
        other_weight: The weight of every value that nothing names.
        elevation: Heights, on a board of the same shape. Its blocked cells block.
        max_grade: Forbids steeper steps, up or down; 0.1 or "10%".
        climb: Added to the terrain for each unit of height gained.
        terrain: A formula for what a step costs, in place of the board's own price, such as
            "tobler" or "length / (5 + wind * east / length)".
        layers: Boards of numbers of the same shape, by name, for `terrain` or the rule to read.
        max_memory: Bytes, or a size such as "500M". By default 2/3 of what the system allows.
        timeout: The most seconds that compiling, and each search, may take.
        engine: Forces an engine; "reference" is the plain, slow one.
        without: Speed-ups to leave out, for tests and measurements.

    >>> solver = wayfare.Solver(np.ones((8, 8)), moves="knight", charge="steps")
    >>> solver.route((0, 0), (7, 7)).cost
    6.0
    """

    @takes(_types.Options)
    def __init__(self, board: Board, **given: Unpack[_types.Options]) -> None:
        rule, settings = given.pop("rule", None), _own_settings(given.pop("settings", None))
        keywords: dict[str, Any] = dict(given)
        native = _board.convert(board, keywords)
        keywords = {name: _plain(value) for name, value in keywords.items()}
        self.__setstate__((native, _rules.resolve(rule), settings, keywords))
        for note in self._native.notes:
            _warn(note)

    @takes(_types.RouteOptions)
    def route(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        **given: Unpack[_types.RouteOptions],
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
            picture: A .png or .svg file to draw in, or an .html page that plays the search.

        Raises:
            InputError: If an end is off the board, or every start or every goal is blocked.
            LimitError: If a budget runs out.
        """
        local = self._local()
        found = local._native.route(_ends.settled(self._board, start, goal, given))
        return None if found is None else Route(found, self._layers, local._states)

    @overload
    def routes(
        self,
        pairs: Pairs,
        *,
        threads: int | None = None,
        return_exceptions: Literal[False] = False,
        **terms: Unpack[Terms],
    ) -> list[Route | None]: ...

    @overload
    def routes(
        self,
        pairs: Pairs,
        *,
        threads: int | None = None,
        return_exceptions: bool,
        **terms: Unpack[Terms],
    ) -> list[Route | BaseException | None]: ...

    @takes(Terms)
    def routes(
        self,
        pairs: Pairs,
        *,
        threads: int | None = None,
        return_exceptions: bool = False,
        **terms: Unpack[Terms],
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
        resolved = _batch.resolve(self._board, pairs, return_exceptions)
        return self._local()._answer(resolved, terms, threads, return_exceptions)

    @takes(_types.FieldOptions)
    def field(
        self, start: Cells | None = None, **given: Unpack[_types.FieldOptions]
    ) -> NDArray[np.float64]:
        """The least cost from any start to each cell, in an accepting state, or else `inf`.

        The arguments are those of `route`.
        """
        return self._local()._native.field(_ends.settled(self._board, start, None, given))

    @takes(_types.CompareOptions)
    def compare(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        **given: Unpack[_types.CompareOptions],
    ) -> Comparison:
        """The textbook methods side by side. The arguments are those of `route`.

        Each method stops after a million nodes or 5 seconds, unless there is a `budget`.
        """
        keywords = _ends.settled(self._board, start, goal, given)
        return Comparison(*self._local()._native.compare(keywords))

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
        board, rule, settings, keywords = recipe
        self._states: list[object] | None = None
        if type(rule) is not str:
            from wayfare._host import Host

            self._host = Host(rule, settings)
            self._states, rule = self._host.states, weakref.proxy(self._host)
        self._native = _native.Solver(board, rule, settings, keywords)
        self._layers: Layers = self._native.layers()
        self._board = self._layers[0]

    def _local(self) -> Solver:
        """A forked child compiles a copy: a thread that it lacks may hold this solver's locks."""
        if (pid := os.getpid()) == self._pid:
            return self
        return self._copies.get(pid) or self._copies.setdefault(pid, copy.copy(self))

    def _answer(
        self,
        pairs: Sequence[_batch.Pair | Error],
        terms: Terms,
        threads: int | None,
        carry_on: bool,
        first_index: int = 0,
    ) -> list[Route | BaseException | None]:
        sound = [pair for pair in pairs if not isinstance(pair, Error)]
        outcomes = iter(self._native.routes(sound, {**terms, "threads": threads}))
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


def _plain(value: Any) -> Any:
    """An option's value as lists and dicts of its own, which Rust reads and a pickle keeps."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, np.ndarray):
        return value.tolist()
    is_single = isinstance(value, str) or not isinstance(value, Iterable)
    return value if is_single else [_plain(item) for item in value]
