"""From the many ways to name starts and goals to the cells themselves."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
from wayfare.errors import InputError, OffBoardError

Resolved: TypeAlias = tuple[int, int] | NDArray[np.uintp]
"""One cell, or an `(n, 2)` array of them."""

_EXPECTED = "(row, col) in whole numbers, a list of such cells, a value, or a mask"
_WHOLE = frozenset([int, *(np.dtype(code).type for code in np.typecodes["AllInteger"])])
_MAX_INDEX = 1 << 31


def settled(board: _native.Map, start: Any, goal: Any, keywords: Any) -> Any:
    """The keywords, with the cells of any ends that are given. Rust chooses the others."""
    for name, end, given in (("from", "start", start), ("to", "goal", goal)):
        points = keywords.pop(f"{name}_xy", None)
        if given is not None or points is not None:
            keywords[name] = resolve(board, end, given, points)
    return keywords


def resolve(board: _native.Map, end: str, given: Any, points: Any = None) -> Resolved:
    """The cells that `given` names, and those at the map coordinates of `points`."""
    if points is not None:
        parts = [board.ends(end, point) for point in _points(end, points)]
        if given is not None:
            parts.append(_cells(board, end, given))
        return np.concatenate(parts).astype(np.uintp)
    # One cell is the commonest case by far, and a trip through NumPy outlasts a small search.
    if type(given) is np.ndarray and given.shape == (2,):
        given = given.tolist()
    if type(given) in (tuple, list) and len(given) == 2:
        row, col = given
        are_whole = type(row) in _WHOLE and type(col) in _WHOLE
        if are_whole and 0 <= row < _MAX_INDEX and 0 <= col < _MAX_INDEX:
            return row, col
    return _cells(board, end, given).astype(np.uintp)


def _points(end: str, given: Any) -> list[tuple[float, float]]:
    points = np.atleast_2d(np.asarray(given, np.float64))
    if points.shape[1:] != (2,) or not len(points):
        raise InputError(f"the {end}'s point is {given!r}; expected (x, y), or a list of those")
    return [(x, y) for x, y in points.tolist()]


def _cells(board: _native.Map, end: str, given: Any) -> NDArray[np.intp]:
    if given is None or isinstance(given, str):
        return board.ends(end, given)
    if isinstance(given, Real | np.bool_):
        return board.ends(end, float(given))
    if type(given) is tuple and [getattr(part, "ndim", 0) for part in given] == [1, 1]:
        cure = "give a list of cells, or the mask in place of np.where(mask)"
        raise InputError(f"the {end} is two arrays, which may be cells or rows and columns; {cure}")
    if isinstance(given, Iterable) and not hasattr(given, "__array__"):
        given = list(given)
        if any(isinstance(part, str) for part in given):
            return _of_names(board, end, given)
    try:
        array = np.asarray(given)
    except ValueError:
        raise InputError(f"the {end} is uneven; expected {_EXPECTED}") from None
    if array.dtype == bool and array.shape == board.shape:
        return np.argwhere(array)
    return _of_indices(board, end, array) if array.size else np.empty((0, 2), np.intp)


def _of_names(board: _native.Map, end: str, parts: list[Any]) -> NDArray[np.intp]:
    """A bare number among these could be meant as half of a cell, so it is refused."""
    if any(isinstance(part, Real) for part in parts):
        raise TypeError(f"the {end} is {parts!r}; expected {_EXPECTED}")
    return np.concatenate([_cells(board, end, part) for part in parts])


def _of_indices(board: _native.Map, end: str, array: NDArray[Any]) -> NDArray[np.intp]:
    if array.dtype == bool:
        raise InputError(f"the shape of the {end}'s mask is {array.shape}; expected {board.shape}")
    if array.dtype.kind not in "iu" and not all(type(index) is int for index in array.flat):
        raise TypeError(f"the {end} is {np.array2string(array, threshold=8)}; expected {_EXPECTED}")
    if array.ndim > 2 or array.shape[-1:] != (2,):
        raise InputError(f"the shape of the {end} is {array.shape}; expected {_EXPECTED}")
    cells = array.reshape(-1, 2)
    rows, cols = board.shape
    for row, col in cells[((cells < 0) | (cells >= (rows, cols))).any(axis=1)][:1]:
        place = f"the board of {rows} x {cols} cells, counted from 0"
        raise OffBoardError(f"the {end} ({row}, {col}) is outside {place}")
    return cells.astype(np.intp)
