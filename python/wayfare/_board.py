"""From a board as users have it to one that Rust owns. Nothing here changes its input."""

from __future__ import annotations

import copyreg
import os
import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
from wayfare._map import Map, values_of
from wayfare.errors import InputError, _warn

_PRIMITIVES = frozenset(map(np.dtype, np.typecodes["AllInteger"] + "fd"))
# One line with a map's extension, or with a word and then any extension or a folder's slash.
_FILE_NAME = re.compile(
    r".*[\w)]\.(?i:asc|csv|json|map|npy|png|tiff?|tsv|txt)"
    r"|(?=.*[g-z])(?=.*[a-z]{3})[\w ./\\:~()-]*[\w)](\.[a-z]{2}\w*|[/\\]\w+)"
)
_ENDS = ("S", "G", "E")
_BOOL_NOTE = (
    "read True as 1 and False as 0, which is free; blocked=False makes False a wall, and "
    'blocked=True with charge="steps" makes True one'
)


def convert(board: object, keywords: dict[str, Any]) -> _native.Map:
    """The board. A mask leaves the keywords and is put on it, and other boards are converted too."""
    weight, mask = keywords.get("weight"), None
    if weight is not None and not isinstance(weight, Mapping):
        raise TypeError(f"weight is a {type(weight).__name__}; expected a dict of value: weight")
    if (blocked := keywords.pop("blocked", None)) is not None:
        if _is_mask(blocked := _listed(blocked)):
            mask = np.asarray(blocked)
        else:
            keywords["blocked"] = list(blocked)
    limit = _native.max_memory({"max_memory": keywords.get("max_memory")})
    named = [*(weight or ()), *keywords.get("blocked", ())]
    if (table := keywords.get("weights")) is not None:
        keywords["weights"] = rows = _rows(table, limit)
        named += [value for value, _ in rows]
    native = _convert(board, "the board", named, mask, limit)
    if (elevation := keywords.get("elevation")) is not None:
        keywords["elevation"] = _convert(elevation, "the elevation", [], None, limit)
    if (layers := keywords.get("layers")) is not None:
        if not isinstance(layers, Mapping):
            raise TypeError(f"layers is a {type(layers).__name__}; expected a dict of name: board")
        keywords["layers"] = {
            name: _convert(layer, f"the layer {name}", [], None, limit)
            for name, layer in layers.items()
        }
    return native


def _rows(table: object, limit: int) -> list[tuple[Any, float]]:
    """A file is read now, so that a copy of the solver in another process does not need it."""
    if isinstance(table, Mapping):
        return list(table.items())
    if isinstance(table, str | os.PathLike):
        return _native.read_weights(table, limit)
    raise TypeError(f"weights is a {type(table).__name__}; expected a path, or a dict")


def _listed(blocked: Any) -> Any:
    """A sequence of values, or of the rows of a mask."""
    if isinstance(blocked, str | int | float):
        return [blocked]
    if hasattr(blocked, "__array__"):
        return np.atleast_1d(blocked)
    return list(blocked) if isinstance(blocked, Iterable) else [blocked]


def _is_mask(blocked: Any) -> bool:
    if isinstance(blocked, np.ndarray) and blocked.dtype == bool and blocked.size > 1:
        return True
    return len(blocked) > 0 and isinstance(blocked[0], list | tuple | np.ndarray)


def _convert(
    board: Any, name: str, named: list[Any], mask: NDArray[Any] | None, limit: int
) -> _native.Map:
    if type(board) is np.ndarray:
        return _of_array(board, name, named, mask, limit)
    if isinstance(board, Map):
        native = board._native
    elif isinstance(board, os.PathLike):
        native = _native.read_map(board, None, named, {"max_memory": limit})
    elif isinstance(board, str):
        native = _of_text(board, name, named, limit)
    elif _is_lines(board):
        native = _native.Map.of_chars("".join(line.rstrip("\r\n") + "\n" for line in board))
    else:
        return _of_array(_as_array(board, name), name, named, mask, limit)
    if mask is None:
        return native
    holed = _of_cells(_masked(_narrowest(values_of(native)), mask), limit)
    return native.with_board_of(holed.with_weights(native.weights_by_value()))


def _is_lines(board: object) -> bool:
    return isinstance(board, list | tuple) and all(isinstance(row, str) for row in board)


def _of_text(text: str, name: str, named: list[Any], limit: int) -> _native.Map:
    if len(text) < 4096 and _FILE_NAME.fullmatch(text):
        cure = f"for the file, give read_map({text!r}), and for a row of cells, a list of it"
        raise InputError(f"{name} is the text {text!r}; {cure}")
    # A literal opens with a line break, or has its closing quotes indented.
    if text.startswith("\n") or (text[:1].isspace() and text.rpartition("\n")[2].isspace()):
        text = textwrap.dedent(text)
    return _native.read_map(name, text.encode(), named, {"max_memory": limit})


def _as_array(board: object, name: str) -> NDArray[Any]:
    if not isinstance(board, list | tuple):
        return np.asanyarray(board)
    lengths = [len(row) for row in board if hasattr(row, "__len__")]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            found = f"the length of row {index} of {name} is {length}"
            raise InputError(f"{found}; expected {lengths[0]}, as in row 0")
    try:
        # Rows that are arrays may have masks, which only `np.ma` keeps.
        has_arrays = any(isinstance(row, np.ndarray) for row in board)
        array = np.ma.asarray(board) if has_arrays else np.asarray(board)
    except ValueError:
        raise InputError(f"{name} is uneven; expected rows of numbers or symbols") from None
    # NumPy turns every number into text if one cell is a symbol.
    return np.asarray(board, object) if array.dtype.kind == "U" else array


def _of_array(
    array: NDArray[Any], name: str, named: list[Any], mask: NDArray[Any] | None, limit: int
) -> _native.Map:
    if array.ndim != 2:
        if array.ndim == 1 and array.dtype.kind == "U":
            return _convert(array.tolist(), name, named, mask, limit)
        found = repr(array.item()) if array.ndim == 0 else f"of shape {array.shape}"
        raise InputError(f"{name} is {found}; expected 2 dimensions")
    kind = array.dtype.kind
    if kind not in "biufOSUT":
        raise TypeError(f"the dtype of {name} is {array.dtype}; expected real, bool or text")
    if kind == "b" and not named and mask is None:
        _warn(f"{name}: {_BOOL_NOTE}")
    if mask is not None or type(array) is not np.ndarray or array.dtype not in _PRIMITIVES:
        # NumPy makes the first copy of these. Rust checks its own.
        _native.check_copy(array.nbytes, limit)
    if type(array) is not np.ndarray:
        array = _masked(np.asarray(array), np.ma.getmaskarray(array))
    native = _of_cells(array if mask is None else _masked(array, mask), limit)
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


def _masked(array: NDArray[Any], mask: NDArray[Any]) -> NDArray[Any]:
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
    if array.dtype in _PRIMITIVES and array.flags.aligned:
        return _native.Map.of_numbers(array, limit)
    kind = array.dtype.kind
    if kind == "b":
        return _native.Map.of_numbers(array.astype(np.uint8), limit)
    if kind in "iuf":
        size = min(max(array.itemsize, 4), 8) if kind == "f" else array.itemsize
        return _native.Map.of_numbers(array.astype(f"{kind}{size}"), limit)
    rows, cols = array.shape
    cells = array.astype(str) if kind == "S" else array
    return _native.Map.of_values(rows, cols, cells.ravel().tolist())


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
