"""Between NumPy's arrays and the maps that Rust owns. Nothing here changes its input."""

from __future__ import annotations

import copyreg
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
from wayfare._rasters import Raster
from wayfare.errors import InputError, _warn

_PRIMITIVES = frozenset(map(np.dtype, np.typecodes["AllInteger"] + "fd"))
_ENDS = ("S", "G", "E")
_BOOL_NOTE = (
    "read True as 1 and False as 0, which is free; blocked=False makes False a wall, and "
    'blocked=True with charge="steps" makes True one'
)


class Reading(NamedTuple):
    """How to take one board."""

    name: str
    """What messages call it."""
    max_memory: int
    named: Sequence[Any] = ()
    """The values that options name."""
    mask: NDArray[Any] | None = None
    """The cells to block."""
    floors: bool | None = None


def of_raster(raster: Raster, reading: Reading) -> _native.Map:
    """Its cells, with nodata blocked."""
    if hasattr(raster.cells, "dask"):
        _native.check_copy(raster.cells.nbytes, reading.max_memory)
        array = np.asanyarray(raster.cells.compute())
    else:
        array = as_array(raster.cells, reading.name)
    if array.dtype == np.uint8:
        # Bytes are the quickest board and have no NaN, so there the number itself is blocked.
        walls = [(value, math.inf) for value in raster.nodata if value in range(256)]
        return of_array(array, reading).with_weights(walls)
    for value in raster.nodata:
        with np.errstate(over="ignore"):
            stored = array.dtype.type(value) if array.dtype.kind == "f" else value
        array = np.ma.array(array, mask=np.ma.getmaskarray(array) | (np.asarray(array) == stored))
    return of_array(array, reading)


def of_array(array: NDArray[Any], reading: Reading) -> _native.Map:
    name, limit, named, mask, _ = reading
    if array.ndim not in (2, 3):
        found = repr(array.item()) if array.ndim == 0 else f"of shape {array.shape}"
        raise InputError(f"{name} is {found}; expected 2 dimensions, or 3 for floors")
    kind = array.dtype.kind
    if kind not in "biufOSUT":
        raise TypeError(f"the dtype of {name} is {array.dtype}; expected real, bool or text")
    if kind == "b" and not named and mask is None:
        _warn(f"{name}: {_BOOL_NOTE}")
    is_ready = type(array) is np.ndarray and array.dtype in _PRIMITIVES
    if mask is not None or not is_ready or (array.ndim == 3 and not array.flags.c_contiguous):
        # NumPy makes the first copy of these. Rust checks its own.
        _native.check_copy(array.nbytes, limit)
    if type(array) is not np.ndarray:
        array = masked(np.asarray(array), np.ma.getmaskarray(array))
    native = _of_cells(array if mask is None else masked(array, mask), limit)
    if kind in "OUT":
        _warn_of_typo(native, name, named)
    return native


def with_mask(native: _native.Map, mask: NDArray[Any], limit: int) -> _native.Map:
    holed = _of_cells(masked(_narrowest(values_of(native)), mask), limit)
    return native.with_board_of(holed.with_weights(native.weights_by_value()))


def values_of(native: _native.Map) -> NDArray[Any]:
    values = native.values()
    return np.asarray(values, object if isinstance(values, list) else None).reshape(native.shape)


def masked(array: NDArray[Any], mask: NDArray[Any]) -> NDArray[Any]:
    """The array with NaN, which blocks, in each masked cell."""
    if mask.dtype != bool or mask.shape != array.shape:
        found = f"an array of {mask.dtype} and shape {mask.shape}"
        raise InputError(f"blocked is {found}; expected values, or bools of shape {array.shape}")
    if not mask.any():
        return array
    if array.dtype.kind == "S":
        array = array.astype(str)
    is_numeric = array.dtype.kind in "biuf"
    hidden = [] if is_numeric else array[mask].tolist()
    for end in _ENDS:
        if end in hidden:
            _warn(f"a masked cell holds {end}, which then marks no start or goal")
    holed = array.astype(np.result_type(array.dtype, np.float32) if is_numeric else object, "C")
    np.putmask(holed, mask, np.nan)
    return holed


def as_array(board: object, name: str) -> NDArray[Any]:
    if not isinstance(board, list | tuple):
        return np.asanyarray(board)
    parts = board
    if all(map(_is_nested, board)) and any(_is_nested(row) for it in board for row in it[:1]):
        check_floors(board, name)
        parts = [as_array(floor, name) for floor in board]
    else:
        _check_lengths(((f"row {index}", row) for index, row in enumerate(board)), name)
    try:
        # Parts that are arrays may have masks, which only `np.ma` keeps.
        has_arrays = any(isinstance(part, np.ndarray) for part in parts)
        array = np.ma.asarray(parts) if has_arrays else np.asarray(parts)
    except ValueError:
        raise InputError(f"{name} is uneven; expected rows of numbers or symbols") from None
    # NumPy turns every number into text if one cell is a symbol.
    return np.asarray(board, object) if array.dtype.kind == "U" else array


def _is_nested(item: object) -> bool:
    return isinstance(item, list | tuple) or getattr(item, "ndim", 0) > 0


def check_floors(floors: Sequence[Sequence[Any]], name: str) -> None:
    _check_lengths(((f"floor {index}", it) for index, it in enumerate(floors)), name)
    rows = (
        (f"row {row} of floor {floor}", cells)
        for floor, rows in enumerate(floors)
        for row, cells in enumerate(rows)
    )
    _check_lengths(rows, name)


def _check_lengths(parts: Iterable[tuple[str, Any]], name: str) -> None:
    """Each part comes with what a message calls it."""
    lengths = [(called, len(part)) for called, part in parts if hasattr(part, "__len__")]
    for called, length in lengths:
        if length != lengths[0][1]:
            found = f"the length of {called} of {name} is {length}"
            raise InputError(f"{found}; expected {lengths[0][1]}, as in {lengths[0][0]}")


def _warn_of_typo(native: _native.Map, name: str, named: Sequence[Any]) -> None:
    """Among numbers, text such as "NA" or "1,5" is seldom meant as a symbol."""
    cells = native.values()
    words = [cell for cell in cells if isinstance(cell, str)]
    typo = next((word for word in words if len(word) != 1 and word not in named), None)
    if typo is not None and 2 * len(words) < len(cells):
        _warn(f"{name}: read {typo!r} as a symbol that weighs 1; name it in blocked= or weight=")


def _of_cells(array: NDArray[Any], limit: int) -> _native.Map:
    kind = array.dtype.kind
    if kind not in "biuf":
        cells = array.astype(str) if kind == "S" else array
        return _native.Map.of_values(array.shape, cells.ravel().tolist())
    if array.ndim == 3:
        floors, rows, cols = array.shape
        return _of_cells(array.reshape(floors * rows, cols), limit).with_floors(floors)
    if kind == "b":
        array = array.astype(np.uint8)
    elif array.dtype not in _PRIMITIVES or not array.flags.aligned:
        size = min(max(array.itemsize, 4), 8) if kind == "f" else array.itemsize
        array = array.astype(f"{kind}{size}")
    return _native.Map.of_numbers(array, limit)


def _rebuilt(values: NDArray[Any], header: Any, weights: list[tuple[Any, float]]) -> _native.Map:
    return _of_cells(values, _native.max_memory({})).with_weights(weights).with_header(header)


def _reduce(native: _native.Map) -> tuple[Any, ...]:
    return _rebuilt, (_narrowest(values_of(native)), native.header(), native.weights_by_value())


def _narrowest(values: NDArray[Any]) -> NDArray[Any]:
    """The same values in the fewest bytes."""
    for dtype in (np.uint8, np.float32) if values.dtype.kind == "f" else ():
        with np.errstate(all="ignore"):
            narrow = values.astype(dtype)
        if np.array_equal(narrow, values, equal_nan=True):
            return narrow
    return values


copyreg.pickle(_native.Map, _reduce)
