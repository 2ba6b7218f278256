"""From the many ways to name starts and goals to the cells themselves, as Rust takes them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wayfare._features import is_features
from wayfare._floors import Shape, axes, stacked
from wayfare._ground import Ground
from wayfare._rasters import without_band
from wayfare.errors import InputError, OffBoardError, _warn

Listed: TypeAlias = tuple[int, int] | NDArray[np.uintp]
"""One cell, or an `(n, 2)` array of them."""
Resolved: TypeAlias = Listed | list[tuple[Listed, float]]
"""An end for each of some cells, or for each `(cells, cost)` of a list."""

_WHOLE = frozenset([int, *(np.dtype(code).type for code in np.typecodes["AllInteger"])])


def settled(board: Ground, start: Any, goal: Any, keywords: Any) -> Any:
    """The keywords, with the cells of any ends that are given. Rust chooses the others."""
    if start is not None:
        keywords["from"] = resolve(board, "start", start)
    if goal is not None:
        keywords["to"] = resolve(board, "goal", goal)
    if (via := keywords.get("via")) is not None:
        if isinstance(via, set | frozenset) and len(via) > 1:
            raise TypeError("the waypoints are a set, which has no order; expected a list")
        # A value or a mask is one waypoint, though as a start it is an end for each of its cells.
        if isinstance(via, str | Real) or getattr(via, "dtype", None) == bool:
            via = {via: 0} if isinstance(via, Real) else [via]
        keywords["via"] = resolve(board, "waypoint", via)
    for name, end in (("from_xy", "start"), ("to_xy", "goal"), ("via_xy", "waypoint")):
        if keywords.get(name) is not None:
            keywords[name] = points(end, keywords[name])
    return keywords


def resolve(board: Ground, end: str, given: Any) -> Resolved:
    """The ends that `given` names."""
    if cell := _plain_cell(given, board.shape):
        return cell
    if is_features(given):
        return [(cells.astype(np.uintp), 0.0) for cells in board.features(end, given)]
    if (costs := _costs(end, given)) is not None:
        return [(listed(board, end, cells), cost) for cells, cost in costs]
    if (
        isinstance(given, Iterable)
        and not isinstance(given, str)
        and not hasattr(given, "__array__")
    ):
        _check_not_columns(end, given, board.shape)
        if isinstance(given, Mapping) and any(map(_may_mean_cost, given.values())):
            _warn(f"the values of the {end}s are not numbers, and so are not taken as costs")
        given = list(given)
        if any(map(_is_group, given)):
            # A bare number among these could be meant as half of a cell.
            if any(isinstance(part, Real) for part in given):
                raise TypeError(f"the {end} is {given!r}; expected {_expected(board.shape)}")
            return [(listed(board, end, part), 0.0) for part in given]
    return listed(board, end, given)


def listed(board: Ground, end: str, given: Any) -> Listed:
    """The cells of one end."""
    return _plain_cell(given, board.shape) or _cells(board, end, given).astype(np.uintp)


def one(board: Ground, given: Any) -> tuple[int, int]:
    """The one cell that `given` names."""
    cells = listed(board, "cell", given)
    if isinstance(cells, tuple):
        return cells
    if len(cells) != 1:
        raise InputError(f"{given!r} names {len(cells)} cells; expected one")
    return int(cells[0, 0]), int(cells[0, 1])


def _costs(end: str, given: Any) -> list[tuple[Any, float]] | None:
    """The ends of a dict, or of a series by row and column, if it gives them costs and not names."""
    if getattr(given, "ndim", 0) == 1 and getattr(getattr(given, "index", 0), "nlevels", 1) > 1:
        given = given.to_dict()
    if not isinstance(given, Mapping) or not any(map(_is_number, given.values())):
        return None
    for cells, cost in given.items():
        if not _is_number(cost):
            raise TypeError(f"the cost of the {end} {cells!r} is {cost!r}; expected a number")
    return [(cells, float(cost)) for cells, cost in given.items()]


def _is_number(value: Any) -> bool:
    return not isinstance(value, str) and hasattr(value, "__float__") and np.ndim(value) == 0


def _may_mean_cost(value: Any) -> bool:
    """Whether it spells a number or holds one, as a mere name would not."""
    if isinstance(value, str):
        return value.strip().replace(".", "", 1).isdigit()
    items = value.values() if isinstance(value, Mapping) else value
    return isinstance(items, Collection) and any(map(_is_number, items))


def _plain_cell(given: Any, shape: Shape) -> tuple[int, int] | None:
    """One cell is the commonest case by far, and a trip through NumPy outlasts a small search."""
    if type(given) is np.ndarray and given.shape == (len(shape),):
        given = given.tolist()
    if type(given) not in (tuple, list) or len(given) != len(shape):
        return None
    flat = 0
    for index, side in zip(given, shape):
        if type(index) not in _WHOLE or not 0 <= index < side:
            return None
        flat = flat * side + int(index)
    return divmod(flat, shape[-1])


def _is_group(part: Any) -> bool:
    """Whether an item of a list is a name, a mask, features or a list of cells, and not a cell."""
    if isinstance(part, list | tuple):
        return len(part) > 0 and isinstance(part[0], Iterable)
    return isinstance(part, str) or getattr(part, "ndim", 0) >= 2 or is_features(part)


def _check_not_columns(end: str, given: Any, shape: Shape) -> None:
    if type(given) is tuple and [getattr(part, "ndim", 0) for part in given] == [1] * len(shape):
        count, parts = ("two", "rows") if len(shape) == 2 else ("three", "floors, rows")
        found = f"{count} arrays, which may be cells or {parts} and columns"
        cure = "give a list of cells, or the mask in place of np.where(mask)"
        raise InputError(f"the {end} is {found}; {cure}")


def points(end: str, given: Any) -> Any:
    rows = np.atleast_2d(np.asarray(given, np.float64))
    if rows.shape[1:] != (2,) or not len(rows):
        raise InputError(f"the {end}'s point is {given!r}; expected (x, y), or a list of those")
    return rows.tolist()


def _cells(board: Ground, end: str, given: Any) -> NDArray[np.intp]:
    if given is None and end not in ("start", "goal"):
        raise TypeError(f"the {end} is None; expected {_expected(board.shape)}")
    if given is None or isinstance(given, str):
        return board.ends(end, given)
    if isinstance(given, Real | np.bool_):
        return board.ends(end, float(given))
    if is_features(given):
        return np.concatenate(board.features(end, given))
    _check_not_columns(end, given, board.shape)
    if isinstance(given, Iterable) and not hasattr(given, "__array__"):
        given = list(given)
    try:
        array = np.asarray(without_band(given))
    except ValueError:
        raise InputError(f"the {end} is uneven; expected {_expected(board.shape)}") from None
    if array.dtype == bool and array.shape == board.shape:
        return np.argwhere(array.reshape(-1, board.shape[-1]))
    return _of_indices(end, array, board.shape) if array.size else np.empty((0, 2), np.intp)


def _of_indices(end: str, array: NDArray[Any], shape: Shape) -> NDArray[np.intp]:
    size, expected = " x ".join(map(str, shape)), _expected(shape)
    if array.dtype == bool:
        raise InputError(f"the shape of the {end}'s mask is {array.shape}; expected {shape}")
    if array.dtype.kind not in "iu" and not all(type(index) is int for index in array.flat):
        raise TypeError(f"the {end} is {np.array2string(array, threshold=8)}; expected {expected}")
    if array.ndim > 2 or array.shape[-1:] not in ((2,), (3,)):
        raise InputError(f"the shape of the {end} is {array.shape}; expected {expected}")
    cells = np.atleast_2d(array)
    if cells.shape[1] != len(shape):
        found = f"{tuple(cells[0].tolist())} is a {'pair' if len(shape) == 3 else 'triple'}"
        raise InputError(f"the {end} {found}, but the board is {size}; expected {expected}")
    for cell in cells[((cells < 0) | (cells >= shape)).any(axis=1)][:1].tolist():
        place = f"the board of {size} cells, counted from 0"
        raise OffBoardError(f"the {end} {tuple(cell)} is outside {place}")
    return stacked(cells.astype(np.intp), shape)


def _expected(shape: Shape) -> str:
    return f"({', '.join(axes(shape))}) in whole numbers, a list of such cells, a value, or a mask"
