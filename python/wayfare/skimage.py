"""A stand-in for `skimage.graph.route_through_array`, in 2-D and 3-D. It needs only NumPy."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfare._solver import Solver
from wayfare.errors import InputError, OffBoardError

__all__ = ["route_through_array"]

_Cell = tuple[int, ...]
_Found = tuple[list[_Cell], float]

_MOVES = {2: (4, 8), 3: (6, 26)}
"""By the number of dimensions: without diagonals, and with them."""

_SAFE_BITS = 20
"""With costs below 2 to this power, no total can be too large to be exact."""


def route_through_array(
    array: ArrayLike,
    start: Iterable[int],
    end: Iterable[int],
    fully_connected: bool = True,
    geometric: bool = True,
) -> tuple[list[tuple[int, ...]], np.float64]:
    """The cheapest path from `start` to `end`, and its cost, as scikit-image counts it.

    Its conventions hold here, not those of `wayfare.route`: a negative or infinite cost is
    impassable, a diagonal passes between any cells, a negative index counts from the end, and a
    mask is ignored. NaN is impassable too. Of equally cheap paths, it may return another.

    Args:
        array: The costs.
        start: An index for each axis.
        end: The same.
        fully_connected: Whether diagonal moves are allowed.
        geometric: Whether a step costs the mean of its two cells x its length. Otherwise a path
            costs the sum of its cells, the start included.

    Raises:
        ValueError: If there is no path, or an end is outside the array.

    >>> path, cost = wayfare.skimage.route_through_array([[1, 3], [10, 12]], [0, 0], [1, 1])
    >>> path, round(float(cost), 4)
    ([(0, 0), (1, 1)], 9.1924)
    """
    costs = np.asarray(array)
    if costs.dtype.kind not in "biuf":
        raise TypeError(f"cannot cast costs array to {np.float64}")
    if costs.ndim not in _MOVES:
        raise InputError(f"the costs array is of shape {costs.shape}; expected 2 or 3 dimensions")
    source, target = _cell(start, costs.shape, "start"), _cell(end, costs.shape, "end")
    found = _search(costs, source, target, bool(fully_connected), bool(geometric))
    if found is None or not found[1] < math.inf:
        raise InputError("no minimum-cost path was found to the specified end point")
    return found[0], np.float64(found[1])


def _cell(given: Iterable[int], shape: tuple[int, ...], name: str) -> _Cell:
    indices = tuple(map(operator.index, given))
    if len(indices) != len(shape) or not all(-n <= at < n for at, n in zip(indices, shape)):
        raise OffBoardError(f"{name} points must all be within the costs array")
    return tuple(at % side for at, side in zip(indices, shape))


def _search(
    costs: NDArray[Any], start: _Cell, end: _Cell, diagonals: bool, geometric: bool
) -> _Found | None:
    own = float(costs[start])
    if start == end:
        return [start], 0.0 if geometric else own
    if not (own < math.inf and 0 <= costs[end] < math.inf):
        return None
    board, unit = _passable(costs)
    charge: Any = "mean" if geometric else "cells"
    solver = Solver(board, moves=_MOVES[costs.ndim][diagonals], corners="cut", charge=charge)

    def onward(cell: _Cell, paid: float) -> _Found | None:
        # Unlike `route`, this never warns that zeros are free, as they are in scikit-image too.
        [found] = solver.routes([(cell, end)], threads=1)
        if found is None:
            return None
        return list(zip(*found.path.T.tolist())), paid + found.cost * unit

    if own >= 0:
        return onward(start, 0.0 if geometric else own)
    # scikit-image lets a path leave a negative cell and counts its cost, so try each first step.
    options = []
    for cell, length in _neighbours(start, costs.shape, diagonals):
        if 0 <= (entered := float(costs[cell])) < math.inf:
            options.append(onward(cell, (own + entered) * (length / 2 if geometric else 1)))
    best = min(filter(None, options), key=operator.itemgetter(1), default=None)
    return best and ([start, *best[0]], best[1])


def _passable(costs: NDArray[Any]) -> tuple[NDArray[Any], float]:
    """The costs with negative ones blocked, and in a unit that keeps huge ones within range."""
    if costs.dtype.kind == "b":
        return costs.astype(np.uint8), 1.0
    if not costs.min() >= 0:
        costs = np.where(costs >= 0, costs, np.inf)
    top = float(costs.max())
    if top == math.inf:
        top = float(costs.max(initial=0, where=costs < np.inf))
    if top * costs.size < 2**52:
        return costs, 1.0
    unit = 2.0 ** (math.frexp(top)[1] - _SAFE_BITS)
    return costs.astype(np.float64) / unit, unit


def _neighbours(
    cell: _Cell, shape: tuple[int, ...], diagonals: bool
) -> Iterable[tuple[_Cell, float]]:
    spans = (range(max(at - 1, 0), min(at + 2, side)) for at, side in zip(cell, shape))
    for other in itertools.product(*spans):
        length = math.dist(cell, other)
        if length == 1 or (length > 1 and diagonals):
            yield other, length
