"""One search of one chunk, as a worker runs it.

A window is a board of its own, so two things could make its answer differ from the whole board's:

- A rule that looks around would take the end of the halo for the edge of the board. So a *fence*,
  which is a layer in the terrain formula, forbids the steps from which it could see that far.
- A rule compiles to the states that the board's values lead to, and a walker may arrive in others.
  So a *strip* of all the board's values lies beyond the fence.

A rule that reads no cell's value needs neither.
"""

from __future__ import annotations

import math
import pickle
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import cloudpickle  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray

from wayfare import _arrays, _chunks, _native
from wayfare._chunks import Chunk, Pair, Rim, Side
from wayfare._compiled import UNSET, Compiled
from wayfare._rasters import Raster
from wayfare._recipe import Recipe
from wayfare.errors import Error, InputError

Labels: TypeAlias = dict[Side, NDArray[np.float64]]
"""For the cells along each side, a row each, the label in each of a list of states, or `inf`."""
Starts: TypeAlias = tuple[NDArray[np.intp], NDArray[np.float64]]
"""Cells, and their costs."""

_MAX_EXACT = 2.0**53
_FENCE = "wayfare_fence"
_AMPLE_AREA = 1 << 14
"""The compiler gives up sooner on a smaller board, so a window is padded to this."""


@dataclass(frozen=True)
class Model:
    """All that is the same for every chunk."""

    recipe: Recipe
    """Its board is only a stand-in."""
    shape: Pair
    rasters: Sequence[tuple[str | None, Any, tuple[float, ...]]]
    """The name, header and nodata of the board, then of any elevation (`None`) and the layers."""
    start_state: Sequence[object]
    """Empty, unless one is given."""
    max_cost: float | None
    stride: int = 1
    """The longest move along an axis, and so the depth of a ring and an edge."""
    halo: int = 0
    sight: int = 0
    """How far the rule may look from a cell, if it reads any."""
    values: NDArray[Any] | None = None
    """Those of the strip, if it does."""

    def compiled(self, windows: Sequence[NDArray[Any]], top: int, **more: Any) -> Compiled:
        """The solver of some windows, whose first row is the board's row `top`."""
        keywords = {**self.recipe.keywords, **more}
        limit = _native.max_memory({"max_memory": keywords.get("max_memory")})
        reading = _arrays.Reading("a chunk", limit)
        maps = [
            _native.Map.blank(self.shape)
            .with_header(header)
            .with_part(_arrays.of_raster(Raster(cells, nodata), reading), top)
            for (_, header, nodata), cells in zip(self.rasters, windows)
        ]
        layers = {name: it for (name, *_), it in zip(self.rasters[1:], maps[1:])}
        keywords["elevation"] = layers.pop(None, None)
        keywords["layers"] = {**layers, **keywords.get("layers", {})}
        return Compiled(self.recipe._replace(board=maps[0], keywords=keywords))


@dataclass(frozen=True)
class Order:
    """What one search starts from. Dask would look through a bare collection for tasks."""

    model: bytes
    chunk: Chunk
    starts: Starts | None
    seeds: Labels
    states: bytes
    """A pickle, as a rule file's states can be read only once the file has run."""


@dataclass(frozen=True)
class Border:
    """What one search tells the client."""

    ring: Labels
    edge: Labels
    states: bytes
    has_open_start: bool
    notes: Sequence[str]
    overflow: tuple[float, Pair] | None
    """The least cost that is too large to be exact, and its cell on the whole board."""


def search(
    order: Order, blocks: Sequence[NDArray[Any]], rims: Mapping[Side, Rim], max_memory: int | None
) -> tuple[NDArray[np.float64], Border]:
    """The chunk's costs and labels, for the walkers who start in it or arrive on its ring."""
    window = _Window(pickle.loads(order.model), order.chunk, _chunks.windows(blocks, rims))
    try:
        return window.search(order, max_memory)
    except Error as error:
        error.args = (window.placed(str(error)),)
        raise


def _overflow(field: NDArray[np.float64], origin: Pair) -> tuple[float, Pair] | None:
    is_huge = (field >= _MAX_EXACT) & (field < np.inf)
    if not is_huge.any():
        return None
    row, col = divmod(int(np.where(is_huge, field, np.inf).argmin()), field.shape[1])
    return float(field[row, col]), (origin[0] + row, origin[1] + col)


class _Window:
    def __init__(self, model: Model, chunk: Chunk, rasters: list[NDArray[Any]]) -> None:
        self._model, self._chunk, self._rasters = model, chunk, rasters
        self._first = [model.halo * (side in chunk.neighbours) for side in ((-1, 0), (0, -1))]
        """Where the chunk's first cell is in the window."""
        self._fence: NDArray[Any] | None = None
        sides = [side for side in _chunks.STRAIGHT_SIDES if side in chunk.neighbours]
        padding = min(_AMPLE_AREA, math.prod(model.shape)) - rasters[0].size
        if sides and (model.values is not None or padding > 0):
            self._add_fence(sides)
            self._add_strip(sides[0], padding)

    def placed(self, message: str) -> str:
        """Rust's messages count cells from the window's first."""
        row, col = np.subtract(self._chunk.origin, self._first).tolist()
        return f"in the chunk at {self._chunk.origin}, counting from ({row}, {col}): {message}"

    def search(self, order: Order, max_memory: int | None) -> tuple[NDArray[np.float64], Border]:
        model, chunk = self._model, self._chunk
        compiled = self._compiled(max_memory)
        states = _States(compiled)
        ring, edge = self._bands(is_outside=True), self._bands(is_outside=False)

        numbers = states.numbers(pickle.loads(order.states))
        seeds = [(np.empty(0, np.uintp), numbers[:0], np.empty(0))]
        for side, labels in order.seeds.items():
            rows, columns = np.nonzero(labels < np.inf)
            seeds.append((ring[side][rows], numbers[columns], labels[rows, columns]))
        first_labels = order.starts and self._first_labels(compiled, *order.starts)
        seeds += [first_labels] if first_labels else []

        watched = np.unique(np.concatenate([seeds[0][0], *ring.values(), *edge.values()]))
        joined: Any = tuple(map(np.concatenate, zip(*seeds)))
        field, (cells, reached, costs) = _native.resume(
            compiled.native, joined, watched, model.max_cost
        )
        numbers, columns = np.unique(reached, return_inverse=True)
        labels = np.full((len(watched), len(numbers)), np.inf)
        labels[np.searchsorted(watched, cells), columns] = costs
        on_ring, on_edge = (
            {side: labels[np.searchsorted(watched, it)] for side, it in bands.items()}
            for bands in (ring, edge)
        )
        names = cloudpickle.dumps(states.portable(numbers))
        inside = tuple(slice(first, first + size) for first, size in zip(self._first, chunk.shape))
        field = field.reshape(self._rasters[0].shape)[inside].copy()
        notes, overflow = compiled.native.notes, _overflow(field, chunk.origin)
        return field, Border(on_ring, on_edge, names, bool(first_labels), notes, overflow)

    def _add_fence(self, sides: Sequence[Side]) -> None:
        rows, cols = self._rasters[0].shape
        self._fence = np.ones((rows, cols), np.uint8)
        for side in sides:
            self._fence[_chunks.band((rows, cols), side, self._model.sight)] = 0

    def _add_strip(self, side: Side, area: int) -> None:
        """It lies where there is a halo, so that no true edge of the board is hidden."""
        board, values, axis = self._rasters[0], self._model.values, side.index(0) ^ 1
        values = board.flat[:1] if values is None else values
        shape = list(board.shape)
        shape[axis] = math.ceil(max(len(values), area) / shape[1 - axis])

        def extended(raster: Any, filling: Any) -> NDArray[Any]:
            return np.concatenate([raster, np.resize(filling, shape)][:: side[axis]], axis)

        others = [extended(it, it.flat[:1]) for it in self._rasters[1:]]
        self._rasters = [extended(board, values), *others]
        self._fence = extended(self._fence, np.uint8(0))
        self._first[axis] += shape[axis] * (side[axis] < 0)

    def _compiled(self, max_memory: int | None) -> Compiled:
        keywords = self._model.recipe.keywords
        more = {"max_memory": keywords.get("max_memory") or max_memory}
        if self._fence is not None:
            more["terrain"] = f"({keywords.get('terrain') or 'terrain'}) if {_FENCE}.there else inf"
            more["layers"] = {_FENCE: _native.Map.of_numbers(self._fence, self._fence.nbytes)}
        return self._model.compiled(self._rasters, self._chunk.origin[0] - self._first[0], **more)

    def _bands(self, is_outside: bool) -> dict[Side, NDArray[np.uintp]]:
        chunk, depth = self._chunk, self._model.stride
        bands = {it: _chunks.band(chunk.shape, it, depth, is_outside) for it in chunk.neighbours}
        return {side: self._indices(*np.mgrid[band]) for side, band in bands.items()}

    def _indices(self, rows: Any, cols: Any) -> NDArray[np.uintp]:
        """Rust's index for each of some cells, which are counted from the chunk's first."""
        cells = rows + self._first[0], cols + self._first[1]
        return np.ravel(np.ravel_multi_index(cells, self._rasters[0].shape)).astype(np.uintp)

    def _first_labels(self, compiled: Compiled, cells: Any, costs: Any) -> Any:
        state = compiled.number(next(iter(self._model.start_state), UNSET))
        indices = self._indices(*(cells - self._chunk.origin).T)
        return _native.first_labels(compiled.native, indices, costs.tolist(), state)


class _States:
    """Between one solver's numbers for states and forms that every solver knows.

    A Python rule's states travel as themselves. A built-in rule's travel as their descriptions,
    each with a count, since a description may round what tells two states apart.
    """

    def __init__(self, compiled: Compiled) -> None:
        self._host = compiled.host
        self._numbers: dict[object, int] = {}
        counts: Counter[str] = Counter()
        for name in () if self._host else _native.state_names(compiled.native):
            counts[name] += 1
            self._numbers[name, counts[name]] = len(self._numbers)

    def portable(self, numbers: NDArray[Any]) -> list[object]:
        states = self._host.states if self._host else list(self._numbers)
        return [states[number] for number in numbers.tolist()]

    def numbers(self, states: Sequence[object]) -> NDArray[np.uint32]:
        count = len(self._host.states if self._host else self._numbers)
        numbers = list(map(self._host.number if self._host else self._numbers.get, states))
        for state, number in zip(states, numbers):
            if number is None or number >= count:
                found = f"a walker arrives in the state {state!r}, which this chunk did not compile"
                cause = (
                    "it must equal its own pickle, and not need a pattern that `near` lacks here"
                )
                raise InputError(f"{found}; {cause}")
        return np.array(numbers, np.uint32)
