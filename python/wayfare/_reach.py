"""One search, kept for many questions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _ends, _native
from wayfare._compiled import UNSET, Compiled
from wayfare._floors import cell_of, unstacked
from wayfare._route import Route, Stats

Cell = Sequence[int] | NDArray[np.integer[Any]]


class Reach:
    """The cells within reach of some starts, or from which some goals are. `Solver.reach` makes one.

    It answers for the board as it was when it was made. Towards goals, a `state` is the walker's on
    that cell, as `Route.states` gives it. Left out, it is the one in which a walker sets out.

    >>> reach = wayfare.Solver(["119", "1#1"]).reach((0, 0), max_cost=2)
    >>> reach.cells.tolist(), reach.costs.tolist()
    ([[0, 0], [0, 1], [1, 0]], [0.0, 1.0, 1.0])
    """

    def __init__(self, native: _native.Reach, compiled: Compiled) -> None:
        self._native = native
        self._compiled = compiled

    @cached_property
    def cells(self) -> NDArray[np.intp]:
        """An `(n, 2)` array of the cells reached, row by row, or on floors `(n, 3)`."""
        return unstacked(self._native.cells(), self._compiled.ground.shape)

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """The cost of each of `cells`."""
        return self._native.costs()

    @cached_property
    def nearest(self) -> NDArray[np.intp]:
        """The number of the end that serves each of `cells`, from 0 in the order given."""
        return self._native.nearest()

    @cached_property
    def stats(self) -> Stats:
        """How the search went."""
        return Stats(*self._native.stats)

    def cost(self, cell: Cell, state: object = UNSET) -> float:
        """The cost to a cell, or from it to the goals. It is `inf` if the cell was not reached."""
        cost = self._native.cost(*self._node(cell, state))
        return math.inf if cost is None else cost

    def route(self, cell: Cell, state: object = UNSET) -> Route | None:
        """The route to a cell, or from it to a goal, or `None` if the cell was not reached."""
        return self._compiled.route(self._native.route(*self._node(cell, state)))

    def next(self, cell: Cell, state: object = UNSET) -> tuple[tuple[int, ...], Any] | None:
        """Towards goals: the cell and the state one step on, or `None` at the end of the way."""
        node = self._native.next(*self._node(cell, state))
        shape = self._compiled.ground.shape
        return node and (cell_of(node[0], shape), self._compiled.state(node[1], self._native))

    def __repr__(self) -> str:
        return f"Reach(cells={len(self.costs)})"

    def _node(self, cell: Cell, state: object) -> tuple[tuple[int, int], int | None]:
        return _ends.one(self._compiled.ground, cell), self._compiled.number(state)
