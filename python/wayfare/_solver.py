"""A board and a rule, compiled once for many queries."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sized
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from wayfare import _batch, _ends, _types
from wayfare._comparison import Comparison
from wayfare._compiled import UNSET, Compiled
from wayfare._reach import Reach
from wayfare._recipe import Recipe, recipe_of
from wayfare._route import Route
from wayfare._types import Board, Cells, Pairs, Terms, takes
from wayfare.errors import _warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Solver:
    """A board and a rule, compiled once. Share it between threads, or pickle it.

    The board is copied, so changing it afterwards is harmless; `update` changes the solver's own.

    Args:
        board: An array of any real or bool dtype (masked is blocked), nested lists, a list of
            strings, a multi-line string, a `Map`, a `DataArray` or a rasterio dataset. A number
            weighs itself, True 1, False 0 and a symbol 1. Zero is free. "#", NaN and infinity are
            blocked. A 3-D array has floors, and then cells, moves and `cell_size` are triples, with
            the floor first.
        rule: The name of a built-in rule, a step function, the path of a rule file, or any object
            with a rule's names.
        settings: The rule's settings, by name.
        floors: Whether a board of text has floors: a blank line between them, or a list of
            strings for each.
        moves: 4, 8, 16, "knight", "hex", or a list of `(drow, dcol)`. By default the rule's, the
            map's, or 4. On floors: 6 (the default), 18, 26, or a list of triples.
        wrap: The edges to join to their opposites: "cols", "rows", "floors", or several.
        link: A value, a range such as "a..z", or a list of those. Every two open cells that hold
            one are linked, both ways.
        links: One-way links, each `(from_cell, to_cell, price, name)` with the last two optional,
            or the path of a table of them.
        link_price: The price of each link that has none of its own. By default 1.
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
        threads: For one large search; the answer is the same for every count. By default 1.
        engine: Forces an engine; "reference" is the plain, slow one.
        without: Speed-ups to leave out, for tests and measurements.

    >>> solver = wayfare.Solver(np.ones((8, 8)), moves="knight", charge="steps")
    >>> solver.route((0, 0), (7, 7)).cost
    6.0
    """

    _warns = True

    @takes(_types.Options)
    def __init__(self, board: Board, **given: Unpack[_types.Options]) -> None:
        self.__setstate__(recipe_of(board, given))
        for note in self._compiled.native.notes if self._warns else ():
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
            start: A `(row, col)` or `(floor, row, col)`, a list or array of them, a mask, a value
                for all its cells, "*,0" for a whole column, or anything with `__geo_interface__`.
                By default "S", or else the first cell. A dict gives each start a cost, which counts
                towards the route's.
            goal: The same, without costs. By default "G", or else "E", or else the last cell.
            from_xy: Starts in a georeferenced map's own coordinates: `(x, y)`, or a list of them.
            to_xy: The same, for goals.
            via: Waypoints, to stand on in order. Each is a cell, or a value or mask for any of its
                cells.
            via_xy: Further waypoints, in the map's own coordinates.
            closest: If no goal can be reached, whether to go to the cell nearest to one.
            start_state: The state to set out in, as `Route.states` gives it.
            revisits: Whether a route may enter a cell twice; "start" allows one return there.
            max_cost: Anything dearer counts as no route.
            verify: Whether to replay the route, and have the reference engine confirm its cost.
            method: Searches by a textbook method instead: "dfs", "dfs-pruned", "fifo", "heap" or
                "stateless". An answer that may be wrong gives an `InputWarning`.
            budget: The most nodes that a method may expand. By default 20 million.
            picture: A .png or .svg file to draw in, or an .html page that plays the search.
            output: A file for a raster of the cells touched, which hold 1.
            geojson: A file for the route as a line.
            profile: A CSV file for each step's distance, height, grade, state and cost.

        Raises:
            InputError: If an end is off the board, or every start or every goal is blocked.
            LimitError: If a budget runs out.
        """
        local, keywords = self._settled(start, goal, given)
        return local.route(local.native.route(keywords))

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
            pairs: Each is `(start, goal)`, or the indices of both cells in one row.
            threads: How many searches to run at once. By default the solver's, or all cores.
            return_exceptions: Whether a pair that fails has its exception in the list. Otherwise
                that of the first such pair is raised.

        >>> solver = wayfare.Solver(["1#1", "1#1"])
        >>> solver.routes([((0, 0), (1, 0)), ((0, 0), (0, 2))], threads=2)
        [Route(cost=1, steps=1, start=(0, 0), goal=(1, 0)), None]
        """
        local = self._local()
        resolved = _batch.resolve(local.ground, pairs, return_exceptions)
        return _batch.answer(local, resolved, {**terms, "threads": threads}, return_exceptions)

    @takes(_types.FieldOptions)
    def field(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        **given: Unpack[_types.FieldOptions],
    ) -> NDArray[np.float64]:
        """The least cost from any start to each cell, in an accepting state, or else `inf`.

        With goals in place of starts, it is what `route` from each cell would cost.

        Args:
            goal: As `start` is for `route`, so with costs if it is a dict.
            output: A file for the field, as a raster or a picture.
            nearest: A file for the number of the end that serves each cell. `reach` has an array.
            direction: A file for the way from each cell back to its end, as GRASS writes it.

        The other arguments are those of `route`.
        """
        local, keywords = self._settled(start, goal, given)
        return local.native.field(keywords)

    @takes(_types.CorridorOptions)
    def corridor(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        **given: Unpack[_types.CorridorOptions],
    ) -> NDArray[np.float64]:
        """For each cell, the cost of the cheapest route that stands on it, or else `inf`.

        Args:
            within: Leaves out the cells dearer than the best route by more: a cost, or "5%".
            output: A file for the corridor, as a raster or a picture.

        The other arguments are those of `route`.
        """
        local, keywords = self._settled(start, goal, given)
        return local.native.corridor(keywords)

    @takes(_types.MatrixOptions)
    def matrix(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        **given: Unpack[_types.MatrixOptions],
    ) -> NDArray[np.float64]:
        """The least cost from each start, a row each, to each goal, or else `inf`.

        Each item of a list is one end, though it be a value, a mask or a list of cells. A value or
        a mask on its own is an end for each of its cells. `threads` is as for `routes`.
        """
        local, keywords = self._settled(start, goal, given)
        return local.native.matrix(keywords)

    @takes(_types.ReachOptions)
    def reach(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        **given: Unpack[_types.ReachOptions],
    ) -> Reach:
        """The search of `field`, kept. With `max_cost`, time and memory follow the area reached."""
        local, keywords = self._settled(start, goal, given)
        return Reach(local.native.reach(keywords), local)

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
        local, keywords = self._settled(start, goal, given)
        return Comparison(*local.native.compare(keywords))

    def update(self, changes: Mapping[Any, object] | Iterable[tuple[Cells, object]]) -> None:
        """Gives cells new values, all or none. Later answers are those of a new solver.

        If the board already holds each value, this costs by the cells changed. It waits for the
        searches of other threads.

        Args:
            changes: Cells, named as a start is, each with its new value.

        >>> solver = wayfare.Solver(["S#G", "..."])
        >>> solver.update({(0, 1): "."})
        >>> solver.route().cost
        2.0
        """
        local = self._local()
        pairs = list(changes.items() if isinstance(changes, Mapping) else changes)
        for pair in pairs:
            if not isinstance(pair, Sized) or len(pair) != 2:
                raise TypeError(f"a change is {pair!r}; expected (cell, value)")
        local.update([(_ends.listed(local.ground, "cell", at), value) for at, value in pairs])

    def __repr__(self) -> str:
        rule = self._compiled.rule
        name = getattr(rule, "path", None) or getattr(rule, "__name__", type(rule).__name__)
        shown = repr(rule) if isinstance(rule, str) else name
        return f"Solver(shape={self._compiled.ground.shape}, rule={shown})"

    def __getstate__(self) -> Recipe:
        return self._compiled.recipe()

    def __setstate__(self, recipe: Recipe) -> None:
        self._compiled = Compiled(recipe)
        self._by_process = {self._compiled.pid: self._compiled}

    def _local(self) -> Compiled:
        """A forked child compiles a copy: a thread that it lacks may hold this solver's locks."""
        if (compiled := self._compiled).pid != (pid := os.getpid()):
            compiled = self._by_process.setdefault(pid, Compiled(compiled.recipe()))
            self._compiled = compiled
        return compiled

    def _settled(self, start: Cells | None, goal: Cells | None, given: Any) -> tuple[Compiled, Any]:
        """The solver for one question, and its keywords as Rust takes them."""
        local, state = self._local(), given.pop("start_state", UNSET)
        keywords = _ends.settled(local.ground, start, goal, given)
        local = local.serving(keywords)
        keywords["start_state"] = local.number(state)
        return local, keywords


def split(board: Board, given: Any, kind: type[Solver] = Solver) -> tuple[Solver, Any]:
    """The solver for some of the keywords, and the rest, which are for its question."""
    own = {name: given.pop(name) for name in list(given) if name in _types.Options.__annotations__}
    return kind(board, **own), given
