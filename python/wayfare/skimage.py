"""Stand-ins for `route_through_array`, `MCP` and `MCP_Geometric` of `skimage.graph`.

They need only NumPy. scikit-image's conventions hold here, not those of `wayfare.route`: a negative
or infinite cost is impassable, a diagonal passes between any cells, a negative index counts from
the end, and a mask is ignored. NaN is impassable too. Of equally cheap paths, they may give another.

A start whose cost is negative is an error. It is most likely nodata, which scikit-image would add
to every cost.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfare import _mcp
from wayfare._mcp import START, UNREACHED, Cell
from wayfare._solver import Solver
from wayfare.errors import Error, InputError, OffBoardError

__all__ = ["MCP", "MCP_Geometric", "route_through_array"]

_MOVES = {2: (4, 8), 3: (6, 26)}
"""By the number of dimensions: without diagonals, and with them."""

_NO_PATH = "no minimum-cost path was found to the specified end point"


def route_through_array(
    array: ArrayLike,
    start: Iterable[int],
    end: Iterable[int],
    fully_connected: bool = True,
    geometric: bool = True,
) -> tuple[list[tuple[int, ...]], np.float64]:
    """The cheapest path from `start` to `end`, and its cost, as scikit-image counts it.

    Args:
        array: The costs, in 2 or 3 dimensions.
        start: An index for each axis.
        end: The same.
        fully_connected: Whether diagonal moves are allowed.
        geometric: Whether a step costs the mean of its two cells x its length. Otherwise a path
            costs the sum of its cells, the start included.

    Raises:
        ValueError: If there is no path, an end is outside the array, or the start is negative.

    >>> path, cost = wayfare.skimage.route_through_array([[1, 3], [10, 12]], [0, 0], [1, 1])
    >>> path, round(float(cost), 4)
    ([(0, 0), (1, 1)], 9.1924)
    """
    costs = _real(array)
    if costs.ndim not in _MOVES:
        raise InputError(f"the costs array is of shape {costs.shape}; expected 2 or 3 dimensions")
    source, target = _cell(start, costs, "start points"), _cell(end, costs, "end points")
    own = _start_cost(costs, source)
    path, cost = [source], 0.0 if geometric else own
    if source != target:
        if not (own < math.inf and 0 <= costs[target] < math.inf):
            raise InputError(_NO_PATH)
        board, unit = _mcp.passable(costs)
        moves = _MOVES[costs.ndim][bool(fully_connected)]
        solver = Solver(board, moves=moves, corners="cut", charge="mean" if geometric else "cells")
        # Unlike `route`, this never warns that zeros are free, as they are in scikit-image too.
        [found] = solver.routes([(source, target)], threads=1)
        if found is None:
            raise InputError(_NO_PATH)
        path, cost = list(zip(*found.path.T.tolist())), cost + found.cost * unit
    if not cost < math.inf:
        raise InputError(_NO_PATH)
    return path, np.float64(cost)


class MCP:
    """Cheapest paths through an array, where a path costs the sum of its cells.

    Args:
        costs: An array of any number of dimensions. It is copied.
        offsets: The moves, each with a number for each axis. By default those to the neighbours.
        fully_connected: Whether the neighbours include the diagonal ones.
        sampling: The distance between cells along each axis, which only `MCP_Geometric` uses.

    >>> paths = wayfare.skimage.MCP([[1, 3], [10, 12]], fully_connected=False)
    >>> paths.find_costs([(0, 0)])[0].tolist(), paths.traceback((1, 1))
    ([[1.0, 4.0], [11.0, 16.0]], [(0, 0), (0, 1), (1, 1)])
    """

    _is_geometric = False

    def __init__(
        self,
        costs: ArrayLike,
        offsets: ArrayLike | None = None,
        fully_connected: bool = True,
        sampling: Iterable[float] | None = None,
    ) -> None:
        if hasattr(self, "goal_reached"):
            raise TypeError("goal_reached would never be called; use `ends`, or a wayfare rule")
        self._costs = _real(costs).copy()
        axes = self._costs.ndim
        self._sampling = (1.0,) * axes if sampling is None else tuple(map(float, sampling))
        if len(self._sampling) != axes:
            raise InputError("Need one sampling element per dimension.")
        if offsets is None:
            around = itertools.product((-1, 0, 1), repeat=axes)
            most = axes if fully_connected else 1
            offsets = [it for it in around if 0 < np.count_nonzero(it) <= most]
        self.offsets: NDArray[np.int64] = np.array(offsets, np.int64)
        """The moves, a row each. The second array of `find_costs` holds indices into them."""
        if self.offsets.shape[1:] != (axes,):
            found = f"the offsets are of shape {self.offsets.shape}"
            raise InputError(f"{found}; expected a row of {axes} numbers for each")
        if self._is_geometric and abs(self.offsets).max(initial=0) > 1:
            raise InputError("all offset components must be 0, 1, or -1")
        self._last_moves: NDArray[np.int16] | None = None

    def find_costs(
        self,
        starts: Iterable[Iterable[int]],
        ends: Iterable[Iterable[int]] | None = None,
        find_all_ends: bool = True,
        max_coverage: float = 1.0,
        *,
        max_step_cost: float | None = None,
    ) -> tuple[NDArray[np.float64], NDArray[np.int16]]:
        """The least cost from any start to each cell, and the index of the offset that enters it.

        A start has the index -1. An unreached cell has -2, and costs `inf`.

        Args:
            starts: Some cells.
            ends: Cells dearer than the dearest of these count as unreached.
            find_all_ends: If false, so do those dearer than the cheapest.
            max_coverage: So do those dearer than this share of all cells.
            max_step_cost: A cell that costs more than this cannot be entered.

        Raises:
            ValueError: If a start or an end is outside the array, or a start is negative.
        """
        costs = self._costs
        sources = [_cell(it, costs, "start points") for it in starts]
        targets = [_cell(it, costs, "end points") for it in (() if ends is None else ends)]
        if not sources:
            raise InputError("no valid start points to start front propagation")
        own = {it: _start_cost(costs, it) for it in sources}
        if max_step_cost is not None:
            is_open = costs <= np.float64(max_step_cost)
            is_open[tuple(zip(*sources))] = True
            costs = np.where(is_open, costs, np.inf)
        if passable := [it for it in sources if own[it] < math.inf]:
            sampling = self._sampling if self._is_geometric else None
            field, last_moves = _mcp.flood(costs, passable, self.offsets, sampling)
        else:
            field = np.full(costs.shape, np.inf)
            last_moves = np.full(costs.shape, UNREACHED, np.int16)
        for it in sources:
            field[it], last_moves[it] = 0.0 if self._is_geometric else own[it], START

        limit = (max if find_all_ends else min)((field[it] for it in targets), default=math.inf)
        if (count := int(max_coverage * field.size)) < field.size:
            covered = np.partition(field, count - 1, axis=None)[count - 1] if count > 0 else -1
            limit = min(limit, covered)
        if limit < math.inf:
            is_beyond = field > limit
            field[is_beyond], last_moves[is_beyond] = np.inf, UNREACHED
        self._last_moves = last_moves
        return field, last_moves

    def traceback(self, end: Iterable[int]) -> list[tuple[int, ...]]:
        """The path from a start to `end` that the latest `find_costs` found.

        Raises:
            ValueError: If there is none, or `end` is outside the array.
        """
        if self._last_moves is None:
            raise Error("find_costs() must be run before traceback()")
        path, offsets = [_cell(end, self._costs, None)], self.offsets.tolist()
        while (index := self._last_moves.item(path[-1])) != START:
            if index == UNREACHED:
                raise InputError(_NO_PATH)
            path.append(tuple(at - by for at, by in zip(path[-1], offsets[index])))
        return path[::-1]


class MCP_Geometric(MCP):
    """An `MCP` where a step costs the mean of its two cells x its length."""

    _is_geometric = True


def _real(array: ArrayLike) -> NDArray[Any]:
    costs = np.asarray(array)
    if costs.dtype.kind not in "biuf":
        raise TypeError(f"cannot cast costs array to {np.float64}")
    return costs


def _cell(given: Iterable[int], costs: NDArray[Any], points: str | None) -> Cell:
    """`points` is what the error calls the list that the cell is in, if any."""
    indices, shape = tuple(map(int, given)), costs.shape
    if len(indices) != len(shape) or not all(-n <= at < n for at, n in zip(indices, shape)):
        subject = f"{points} must all" if points else "the specified end point must"
        raise OffBoardError(f"{subject} be within the costs array")
    return tuple(at % side for at, side in zip(indices, shape))


def _start_cost(costs: NDArray[Any], start: Cell) -> float:
    if (cost := float(costs[start])) < 0:
        raise InputError(f"the start {start} costs {cost:g}, so is impassable; expected 0 or more")
    return math.inf if math.isnan(cost) else cost
