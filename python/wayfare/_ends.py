"""From the many ways to name starts and goals to the cells themselves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wayfare._ground import Ground
from wayfare.errors import InputError, OffBoardError

Listed: TypeAlias = tuple[int, int] | NDArray[np.uintp]
"""One cell, or an `(n, 2)` array of them."""
Resolved: TypeAlias = Listed | list[tuple[Listed, float]]
"""An end for each of some cells, or for each `(cells, cost)` of a list."""

_EXPECTED = "(row, col) in whole numbers, a list of such cells, a value, or a mask"
_WHOLE = frozenset([int, *(np.dtype(code).type for code in np.typecodes["AllInteger"])])
_MAX_INDEX = 1 << 31


def settled(board: Ground, start: Any, goal: Any, keywords: Any) -> Any:
    """The keywords, with the cells of any ends that are given. Rust chooses the others."""
    if start is not None:
        keywords["from"] = resolve(board, "start", start)
    if goal is not None:
        keywords["to"] = resolve(board, "goal", goal)
    if (via := keywords.get("via")) is not None:
        # A value or a mask is one waypoint, though as a start it is an end for each of its cells.
        if isinstance(via, str | Real) or getattr(via, "dtype", None) == bool:
            via = {via: 0} if isinstance(via, Real) else [via]
        keywords["via"] = resolve(board, "waypoint", via)
    for name, end in (("from_xy", "start"), ("to_xy", "goal"), ("via_xy", "waypoint")):
        if keywords.get(name) is not None:
            keywords[name] = _points(end, keywords[name])
    return keywords


def resolve(board: Ground, end: str, given: Any) -> Resolved:
    """The ends that `given` names."""
    if cell := _plain_cell(given):
        return cell
    if isinstance(given, Mapping) and given and all(isinstance(it, Real) for it in given.values()):
        return [(listed(board, end, cells), float(cost)) for cells, cost in given.items()]
    if (
        isinstance(given, Iterable)
        and not isinstance(given, str)
        and not hasattr(given, "__array__")
    ):
        _check_not_two_arrays(end, given)
        given = list(given)
        if any(map(_is_group, given)):
            # A bare number among these could be meant as half of a cell.
            if any(isinstance(part, Real) for part in given):
                raise TypeError(f"the {end} is {given!r}; expected {_EXPECTED}")
            return [(listed(board, end, part), 0.0) for part in given]
    return listed(board, end, given)


def listed(board: Ground, end: str, given: Any) -> Listed:
    """The cells of one end."""
    return _plain_cell(given) or _cells(board, end, given).astype(np.uintp)


def one(board: Ground, given: Any) -> tuple[int, int]:
    """The one cell that `given` names."""
    cells = listed(board, "cell", given)
    if isinstance(cells, tuple):
        return cells
    if len(cells) != 1:
        raise InputError(f"{given!r} names {len(cells)} cells; expected one")
    return int(cells[0, 0]), int(cells[0, 1])


def _plain_cell(given: Any) -> tuple[int, int] | None:
    """One cell is the commonest case by far, and a trip through NumPy outlasts a small search."""
    if type(given) is np.ndarray and given.shape == (2,):
        given = given.tolist()
    if type(given) in (tuple, list) and len(given) == 2:
        row, col = given
        are_whole = type(row) in _WHOLE and type(col) in _WHOLE
        if are_whole and 0 <= row < _MAX_INDEX and 0 <= col < _MAX_INDEX:
            return row, col
    return None


def _is_group(part: Any) -> bool:
    """Whether an item of a list is a name, a mask or a list of cells, and not just a cell."""
    if isinstance(part, list | tuple):
        return len(part) > 0 and isinstance(part[0], Iterable)
    return isinstance(part, str) or getattr(part, "ndim", 0) == 2


def _check_not_two_arrays(end: str, given: Any) -> None:
    if type(given) is tuple and [getattr(part, "ndim", 0) for part in given] == [1, 1]:
        cure = "give a list of cells, or the mask in place of np.where(mask)"
        raise InputError(f"the {end} is two arrays, which may be cells or rows and columns; {cure}")


def _points(end: str, given: Any) -> Any:
    points = np.atleast_2d(np.asarray(given, np.float64))
    if points.shape[1:] != (2,) or not len(points):
        raise InputError(f"the {end}'s point is {given!r}; expected (x, y), or a list of those")
    return points.tolist()


def _cells(board: Ground, end: str, given: Any) -> NDArray[np.intp]:
    if given is None or isinstance(given, str):
        return board.ends(end, given)
    if isinstance(given, Real | np.bool_):
        return board.ends(end, float(given))
    _check_not_two_arrays(end, given)
    if isinstance(given, Iterable) and not hasattr(given, "__array__"):
        given = list(given)
    try:
        array = np.asarray(given)
    except ValueError:
        raise InputError(f"the {end} is uneven; expected {_EXPECTED}") from None
    if array.dtype == bool and array.shape == board.shape:
        return np.argwhere(array)
    return _of_indices(board, end, array) if array.size else np.empty((0, 2), np.intp)


def _of_indices(board: Ground, end: str, array: NDArray[Any]) -> NDArray[np.intp]:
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
