"""From a board as users have it to one that Rust owns. Nothing here changes its input."""

from __future__ import annotations

import copyreg
import itertools
import math
import os
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _features, _native, _rasters
from wayfare._map import Map, values_of
from wayfare._rasters import Raster
from wayfare.errors import InputError, _warn

_PRIMITIVES = frozenset(map(np.dtype, np.typecodes["AllInteger"] + "fd"))
# One line with a map's extension, or with a word and then any extension or a folder's slash.
_FILE_NAME = re.compile(
    r".*[\w)]\.(?i:asc|csv|jpe?g|json|map|npy|pgm|png|tiff?|tmj|tsv|txt)"
    r"|(?=.*[g-z])(?=.*[a-z]{3})[\w ./\\:~()-]*[\w)](\.[a-z]{2}\w*|[/\\]\w+)"
)
_ENDS = ("S", "G", "E")
_BOOL_NOTE = (
    "read True as 1 and False as 0, which is free; blocked=False makes False a wall, and "
    'blocked=True with charge="steps" makes True one'
)


def convert(board: object, keywords: dict[str, Any]) -> _native.Map:
    """The board. A mask leaves the keywords and is put on it, and other boards are converted too.

    Files are read now, so that a copy of the solver in another process does not need them.
    """
    weight, mask = keywords.get("weight"), None
    if weight is not None and not isinstance(weight, Mapping):
        raise TypeError(f"weight is a {type(weight).__name__}; expected a dict of value: weight")
    if (blocked := keywords.pop("blocked", None)) is not None:
        if _is_mask(blocked := _listed(_rasters.without_band(blocked))):
            mask = np.asarray(blocked)
        else:
            keywords["blocked"] = list(blocked)
    limit = _native.max_memory({"max_memory": keywords.get("max_memory")})
    named = [*(weight or ()), *keywords.get("blocked", ())]
    if (link := keywords.get("link")) is not None:
        keywords["link"] = list(_listed(link))
        named += keywords["link"]
    if (table := keywords.get("weights")) is not None:
        keywords["weights"] = rows = _rows(table, limit)
        named += [value for value, _ in rows]
    reading = {"max_memory": limit, "floors": keywords.get("floors")}
    is_sized = keywords.get("cell_size") is not None
    native = _convert(board, "the board", named, mask, reading, is_sized)
    is_sized = is_sized or native.cell_size is not None
    if (barriers := keywords.get("barrier")) is not None:
        keywords["barrier"] = _barriers(barriers)
    if isinstance(links := keywords.get("links"), str | os.PathLike):
        os.stat(links)  # A missing file is an OSError.
        keywords["links"] = _native.read_links(links, native, limit)
    if (elevation := keywords.get("elevation")) is not None:
        keywords["elevation"] = _convert(elevation, "the elevation", [], None, reading, is_sized)
    if (layers := keywords.get("layers")) is not None:
        if not isinstance(layers, Mapping):
            raise TypeError(f"layers is a {type(layers).__name__}; expected a dict of name: board")
        keywords["layers"] = {
            name: _convert(layer, f"the layer {name}", [], None, reading, is_sized)
            for name, layer in layers.items()
        }
    return native


def _barriers(given: Any) -> list[object]:
    """Paths stay as they are, and features become the bytes of their GeoJSON."""
    parts = [given] if _features.is_features(given) else _listed(given)
    return [_features.geojson(it).encode() if _features.is_features(it) else it for it in parts]


def _rows(table: object, limit: int) -> list[tuple[Any, float]]:
    if isinstance(table, Mapping):
        return list(table.items())
    if isinstance(table, str | os.PathLike):
        os.stat(table)  # A missing file is an OSError.
        return _native.read_weights(table, limit)
    raise TypeError(f"weights is a {type(table).__name__}; expected a path, or a dict")


def _listed(given: Any) -> Any:
    """A sequence of values, or of the rows of a mask."""
    if isinstance(given, str | int | float):
        return [given]
    if hasattr(given, "__array__"):
        return np.atleast_1d(given)
    return list(given) if isinstance(given, Iterable) else [given]


def _is_mask(blocked: Any) -> bool:
    if isinstance(blocked, np.ndarray) and blocked.dtype == bool and blocked.size > 1:
        return True
    return len(blocked) > 0 and isinstance(blocked[0], list | tuple | np.ndarray)


def _convert(
    board: Any,
    name: str,
    named: list[Any],
    mask: NDArray[Any] | None,
    reading: dict[str, Any],
    is_sized: bool,
) -> _native.Map:
    """`reading` has the keywords `max_memory`, in bytes, and `floors`.

    If the size of a cell is already known, a raster brings none.
    """
    limit, has_floors = reading["max_memory"], reading["floors"]
    line_axes = 2 if has_floors else 1
    if raster := _rasters.described(board, name, limit):
        return raster.place(of_raster(raster, name, named, mask, limit), name, is_sized)
    if isinstance(board, Map):
        native = board._native
    elif isinstance(board, os.PathLike):
        native = _native.read_map(board, None, named, reading)
    elif isinstance(board, str):
        native = _of_text(board, name, named, reading)
    elif _is_lines(board):
        native = _of_floors(_paragraphs(board), name) if has_floors else _of_lines(board)
    elif has_floors and isinstance(board, list | tuple) and all(map(_is_lines, board)):
        native = _of_floors(board, name)
    elif (array := _as_array(board, name)).ndim == line_axes and array.dtype.kind == "U":
        return _convert(array.tolist(), name, named, mask, reading, is_sized)
    else:
        return _of_array(array, name, named, mask, limit)
    if mask is None:
        return native
    holed = _of_cells(masked(_narrowest(values_of(native)), mask), limit)
    return native.with_board_of(holed.with_weights(native.weights_by_value()))


def of_raster(
    raster: Raster, name: str, named: list[Any], mask: NDArray[Any] | None, limit: int
) -> _native.Map:
    """Its cells, with nodata blocked."""
    if hasattr(raster.cells, "dask"):
        _native.check_copy(raster.cells.nbytes, limit)
        array = np.asanyarray(raster.cells.compute())
    else:
        array = _as_array(raster.cells, name)
    if array.dtype == np.uint8:
        # Bytes are the quickest board and have no NaN, so there the number itself is blocked.
        walls = [(value, math.inf) for value in raster.nodata if value in range(256)]
        return _of_array(array, name, named, mask, limit).with_weights(walls)
    for value in raster.nodata:
        with np.errstate(over="ignore"):
            stored = array.dtype.type(value) if array.dtype.kind == "f" else value
        array = np.ma.array(array, mask=np.ma.getmaskarray(array) | (np.asarray(array) == stored))
    return _of_array(array, name, named, mask, limit)


def _is_lines(board: object) -> bool:
    return isinstance(board, list | tuple) and all(isinstance(row, str) for row in board)


def _of_lines(lines: Iterable[str]) -> _native.Map:
    return _native.Map.of_chars("".join(line.rstrip("\r\n") + "\n" for line in lines))


def _paragraphs(lines: Iterable[str]) -> list[list[str]]:
    """The lines of each floor. A blank line ends one, and a string of several lines is one."""
    rows = [line.strip("\r\n") for line in lines]
    text = "\n".join(f"\n{row}\n" if "\n" in row else row for row in rows)
    groups = itertools.groupby(re.split(r"\r?\n", text), bool)
    return [list(group) for is_filled, group in groups if is_filled]


def _of_floors(floors: Sequence[Sequence[str]], name: str) -> _native.Map:
    floors = [[line.rstrip("\r\n") for line in floor] for floor in floors]
    _check_floors(floors, name)
    return _of_lines(itertools.chain(*floors)).with_floors(len(floors))


def _of_text(text: str, name: str, named: list[Any], reading: dict[str, Any]) -> _native.Map:
    if len(text) < 4096 and _FILE_NAME.fullmatch(text):
        cure = f"for the file, give read_map({text!r}), and for a row of cells, a list of it"
        raise InputError(f"{name} is the text {text!r}; {cure}")
    # A literal opens with a line break, or has its closing quotes indented.
    if text.startswith("\n") or (text[:1].isspace() and text.rpartition("\n")[2].isspace()):
        text = textwrap.dedent(text)
    return _native.read_map(name, text.encode(), named, reading)


def _as_array(board: object, name: str) -> NDArray[Any]:
    if not isinstance(board, list | tuple):
        return np.asanyarray(board)
    parts = board
    if all(map(_is_nested, board)) and any(_is_nested(row) for it in board for row in it[:1]):
        _check_floors(board, name)
        parts = [_as_array(floor, name) for floor in board]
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


def _check_floors(floors: Sequence[Sequence[Any]], name: str) -> None:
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


def _of_array(
    array: NDArray[Any], name: str, named: list[Any], mask: NDArray[Any] | None, limit: int
) -> _native.Map:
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


def _warn_of_typo(native: _native.Map, name: str, named: list[Any]) -> None:
    """Among numbers, text such as "NA" or "1,5" is seldom meant as a symbol."""
    cells = native.values()
    words = [cell for cell in cells if isinstance(cell, str)]
    typo = next((word for word in words if len(word) != 1 and word not in named), None)
    if typo is not None and 2 * len(words) < len(cells):
        _warn(f"{name}: read {typo!r} as a symbol that weighs 1; name it in blocked= or weight=")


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
