"""From the arguments of a `Solver` to what Rust compiles and a pickle keeps."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from wayfare import _board, _features, _native, _rasters, _rules
from wayfare._arrays import Reading


class Recipe(NamedTuple):
    """All that a solver is made of. It shares nothing that the caller could change."""

    board: _native.Map
    rule: object
    settings: Mapping[str, object] | None
    keywords: dict[str, Any]


def recipe_of(board: object, given: Mapping[str, Any]) -> Recipe:
    """Maps and tables are read now, so that a copy in another process does not need their files."""
    keywords = {name: value for name, value in given.items() if value is not None}
    rule, settings = keywords.pop("rule", None), keywords.pop("settings", None)
    if isinstance(settings, str):
        raise TypeError(f"settings is {settings!r}; expected a dict of name: value")
    reading = _reading(keywords)
    native = _board.convert(board, reading, is_sized="cell_size" in keywords)

    def overlay(other: object, name: str) -> _native.Map:
        is_sized = "cell_size" in keywords or native.cell_size is not None
        return _board.convert(other, reading._replace(name=name, named=(), mask=None), is_sized)

    if "barrier" in keywords:
        keywords["barrier"] = _barriers(keywords["barrier"])
    if isinstance(links := keywords.get("links"), str | os.PathLike):
        os.stat(links)  # A missing file is an OSError.
        keywords["links"] = _native.read_links(links, native, reading.max_memory)
    if "elevation" in keywords:
        keywords["elevation"] = overlay(keywords["elevation"], "the elevation")
    if (layers := keywords.get("layers")) is not None:
        if not isinstance(layers, Mapping):
            raise TypeError(f"layers is a {type(layers).__name__}; expected a dict of name: board")
        keywords["layers"] = {name: overlay(it, f"the layer {name}") for name, it in layers.items()}
    settings = None if settings is None else _own(dict(settings))
    keywords = {name: _plain(value) for name, value in keywords.items()}
    return Recipe(native, _rules.resolve(rule), settings, keywords)


def _reading(keywords: dict[str, Any]) -> Reading:
    """Settles the keywords that name values of the board. A mask leaves them."""
    weight, mask = keywords.get("weight", {}), None
    if not isinstance(weight, Mapping):
        raise TypeError(f"weight is a {type(weight).__name__}; expected a dict of value: weight")
    if (blocked := keywords.pop("blocked", None)) is not None:
        if _is_mask(blocked := _listed(_rasters.without_band(blocked))):
            mask = np.asarray(blocked)
        else:
            keywords["blocked"] = list(blocked)
    if "link" in keywords:
        keywords["link"] = list(_listed(keywords["link"]))
    limit = _native.max_memory({"max_memory": keywords.get("max_memory")})
    if "weights" in keywords:
        keywords["weights"] = _rows(keywords["weights"], limit)
    named = [*weight, *keywords.get("blocked", ()), *keywords.get("link", ())]
    named += (value for value, _ in keywords.get("weights", ()))
    return Reading("the board", limit, named, mask, keywords.get("floors"))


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


def _own(value: Any) -> Any:
    """A copy of arrays and containers. Lazy searches and pickles read it long after this call."""
    if type(value) is dict:
        return {key: _own(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_own, value))
    return value.copy() if isinstance(value, np.ndarray | set) else value


def _plain(value: Any) -> Any:
    """An option's value as lists and dicts of its own, which Rust reads and a pickle keeps."""
    if isinstance(value, (str, bytes, int, float)) or not isinstance(value, Iterable):
        return value
    if isinstance(value, np.ndarray):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else [_plain(item) for item in value]
