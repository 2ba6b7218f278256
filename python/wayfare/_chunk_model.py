"""From the arguments of `wayfare.dask.field` to what every chunk's search has in common."""

# mypy: allow-untyped-calls
from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import dask.array as da
import numpy as np
from dask.array.overlap import ensure_minimum_chunksize
from dask.delayed import delayed
from numpy.typing import NDArray

from wayfare import _arrays, _ends, _native, _rasters
from wayfare._chunk_search import Model, Starts
from wayfare._compiled import Compiled
from wayfare._ground import Ground
from wayfare._rasters import Raster
from wayfare._recipe import recipe_of
from wayfare.errors import InputError, _warn

_REFUSED = {
    "link": "a link may join any two chunks",
    "links": "a link may join any two chunks",
    "floors": "chunks are cut from two dimensions",
    "barrier": "it is drawn on a whole board; give a chunked mask as blocked=",
}
_BLIND_RULES = ("plain", "turns", "curves", "break-walls")
"""The built-in rules that read no cell's value."""
_OF_POSITIONS = {"at", "to", "board"}
_OF_VALUES = {"here", "there", "symbols", "near", "ahead"}
_MAX_NEAR = 8

_OVERLAP = 1 / 32
"""The share of a chunk's side that it searches beyond its ring. A cheapest route often weaves along
a border, and with no overlap each crossing would take another search."""


class ChunkedBoard:
    """The rasters, chunked alike, and the model. Nothing is computed yet."""

    def __init__(self, board: Any, given: dict[str, Any]) -> None:
        for option, why in _REFUSED.items():
            if given.get(option, False) is not False:
                raise InputError(f"a field by chunks cannot take {option}, as {why}")
        rasters = _lazy_rasters(board, given)
        mask = _lazy_mask(given, rasters[0][1].cells)
        self.arrays = [_numbers(rasters[0][1].cells, *mask)]
        self.arrays += [_numbers(it.cells) for _, it in rasters[1:]]
        self.given_chunks = rasters[0][1].cells.chunks
        shape, outlines = self.arrays[0].shape, list[_native.Map]()
        for name, raster in rasters:
            is_sized = "cell_size" in given or any(it.cell_size for it in outlines)
            called = _called(name) if outlines else "the board"
            outlines.append(raster.place(_native.Map.blank(shape), called, is_sized))
        self.outline = next((it for it in outlines if it.cell_size), outlines[0])
        """A map with the board's shape and place, and no cells."""

        # The keywords are settled and checked as for any solver, on a board of one cell.
        corner = np.zeros((1, 1), np.uint8 if mask else rasters[0][1].cells.dtype)
        model = Model(
            start_state=[given.pop("start_state")] if "start_state" in given else [],
            max_cost=given.pop("max_cost", None),
            recipe=recipe_of(corner, given),
            shape=shape,
            rasters=[(name, it.header(), own.nodata) for (name, own), it in zip(rasters, outlines)],
        )
        sample = model.compiled([np.full((1, 1), np.nan)] * len(rasters), 0)
        self.notes = sample.native.notes
        for note in self.notes:
            _warn(note)
        stride, (wraps_rows, wraps_cols) = _native.stride(sample.native)
        is_globe = self.outline.spans_globe and model.recipe.keywords.get("wrap") != []
        self.wraps = wraps_rows, wraps_cols or is_globe
        self.reads = _reads(sample)
        self.reads_values = not self.reads.isdisjoint(_OF_VALUES)
        self.model = self._for_chunks(model, max(stride, 1))

    def starts(self, start: Any, points: Any, client: Any) -> Starts:
        """The cells that `start` and `from_xy` name."""
        ground = _LazyGround(self.outline, self.arrays[0], client)
        if isinstance(mask := _cells_of(start), da.Array) and mask.dtype == bool:
            if mask.shape != ground.shape:
                found = f"the shape of the start's mask is {mask.shape}"
                raise InputError(f"{found}; expected {ground.shape}")
            start = ground.where(mask)
        ends = [] if start is None and points is not None else _ends.resolve(ground, "start", start)
        groups = ends if isinstance(ends, list) else [(ends, 0.0)]
        for x, y in () if points is None else _ends.points("start", points):
            groups.append((self.outline.ends("start", (x, y)).astype(np.uintp), 0.0))
        cells = [np.array(it, np.intp).reshape(-1, 2) for it, _ in groups]
        if not sum(map(len, cells)):
            raise InputError("the list of starts is empty; expected at least one cell")
        return np.concatenate(cells), np.repeat([it[1] for it in groups], list(map(len, cells)))

    def _for_chunks(self, model: Model, stride: int) -> Model:
        """Sets the depth of the halo, and joins the chunks that are thinner."""
        sight = max(_MAX_NEAR * ("near" in self.reads), stride * ("ahead" in self.reads))
        halo = sight + max(stride, int(min(self.arrays[0].chunksize) * _OVERLAP))
        for size, wraps in zip(model.shape, self.wraps):
            if wraps and size < halo:
                found = f"a side that wraps is {size} cells long"
                raise InputError(f"{found}; a field by chunks needs {halo} or more for this rule")
        sizes = tuple(
            ensure_minimum_chunksize(min(halo, sum(axis)), axis) for axis in self.given_chunks
        )
        self.arrays = [it.rechunk(sizes) for it in self.arrays]

        # Ranks do not serve a search for every label, and would stop a small board from compiling.
        # States that one chunk's cells cannot tell apart may differ in the next.
        keywords: dict[str, Any] = {**model.recipe.keywords, "wrap": []}
        keywords["without"] = ["rank", *["merge"] * self.reads_values, *keywords.get("without", ())]
        if "terrain" not in self.reads and "terrain" not in keywords:
            # The fence is a formula, in which a negative weight is an error though nothing pays it.
            keywords["charge"] = "steps"
        recipe = model.recipe._replace(keywords=keywords)
        return replace(model, recipe=recipe, stride=stride, halo=halo, sight=sight)


class _LazyGround(Ground):
    """Finds ends on a board that only the workers hold."""

    def __init__(self, outline: _native.Map, board: Any, client: Any) -> None:
        super().__init__((outline, None))
        self._board, self._client = board, client

    def ends(self, end: str, given: str | float | None) -> NDArray[np.intp]:
        if given is None or (isinstance(given, str) and "," in given):
            return super().ends(end, given or "0,0")
        if isinstance(given, str) or not len(cells := self.where(self._board == given)):
            found = f"the {end} is {given!r}, which no cell holds"
            raise InputError(f"{found}; expected a cell, or a number on the board")
        return cells

    def where(self, mask: Any) -> NDArray[np.intp]:
        """Dask's own `argwhere` would join whole rows of chunks."""
        blocks = zip(mask.to_delayed().flat, da.core.slices_from_chunks(mask.chunks))
        found = [delayed(_true_cells)(it, (rows.start, cols.start)) for it, (rows, cols) in blocks]
        return np.concatenate(self._client.compute(found, sync=True))


def _true_cells(mask: NDArray[Any], origin: tuple[int, int]) -> NDArray[np.intp]:
    cells: NDArray[np.intp] = np.argwhere(np.ma.filled(mask, False)) + origin
    return cells


def _called(layer: str | None) -> str:
    return "the elevation" if layer is None else f"the layer {layer}"


def _cells_of(given: Any) -> Any:
    return _rasters.without_band(given).data if _rasters.is_data_array(given) else given


def _lazy_rasters(board: Any, given: dict[str, Any]) -> list[tuple[str | None, Raster]]:
    """The board, any elevation and the layers, by name. They leave the keywords."""
    first = _lazy_raster(board, "the board", None)
    layers = given.pop("layers", {})
    if not isinstance(layers, Mapping):
        raise TypeError(f"layers is a {type(layers).__name__}; expected a dict of name: array")
    others = {None: given.pop("elevation"), **layers} if "elevation" in given else layers
    rasters = [(name, _lazy_raster(it, _called(name), first.cells)) for name, it in others.items()]
    return [("", first), *rasters]


def _lazy_mask(given: dict[str, Any], board: Any) -> list[Any]:
    """The mask of blocked cells, if there is one. It leaves the keywords."""
    if getattr(given.get("blocked"), "ndim", 0) < 2:
        return []
    mask = _lazy_raster(given.pop("blocked"), "blocked", board).cells
    if mask.dtype != bool:
        raise InputError(f"blocked is an array of {mask.dtype}; expected values, or bools")
    return [mask.rechunk(board.chunks)]


def _numbers(cells: Any, *mask: Any) -> Any:
    """Plain chunks, with NaN for each masked cell. Dask cannot send a masked array of bytes."""
    return da.map_blocks(_unmasked, cells, *mask, meta=np.empty((0, 0)))


def _unmasked(block: NDArray[Any], mask: Any = False) -> NDArray[Any]:
    numbers = np.asarray(block, np.uint8 if block.dtype == bool else None)
    return _arrays.masked(numbers, np.ma.getmaskarray(block) | np.asarray(mask))


def _lazy_raster(given: Any, name: str, board: Any) -> Raster:
    """Any but the board itself may be an array in memory, and is chunked as the `board` is."""
    raster = _rasters.described(given, name, _native.max_memory({})) or Raster(given)
    cells = raster.cells
    if not isinstance(cells, da.Array if board is None else (da.Array, np.ndarray)):
        cure = "expected a Dask array, or a DataArray with chunks"
        raise TypeError(f"{name} holds a {type(cells).__name__}; {cure}")
    if cells.dtype.kind not in "biuf":
        raise TypeError(f"the dtype of {name} is {cells.dtype}; expected real or bool")
    is_flat = cells.ndim == 2 and cells.size > 0
    if not is_flat or (board is not None and cells.shape != board.shape):
        expected = "2 dimensions of known sizes" if board is None else f"the board's, {board.shape}"
        raise InputError(f"the shape of {name} is {cells.shape}; expected {expected}")
    if isinstance(cells, np.ndarray):
        cells = da.from_array(
            _unmasked(cells) if np.ma.is_masked(cells) else np.asarray(cells), board.chunks
        )
    return replace(raster, cells=cells)


def _reads(sample: Compiled) -> set[str]:
    """The names of all that the rule may read."""
    if sample.host is None:
        return {"terrain"} if sample.rule in _BLIND_RULES else {"terrain", "there", "near", "ahead"}
    reads = sample.host.parameters()
    for name in sorted(reads & _OF_POSITIONS):
        cure = "a field by chunks needs one that reads only the cells around, or a layer"
        raise InputError(f"the rule reads `{name}`; {cure}")
    return reads
