"""A field by chunks: which chunk to search next, and when to stop.

The client keeps the least label known on each chunk's ring. A search of a chunk gives labels on its
edge, which are offered to its neighbours, and a neighbour is searched again if one is less than it
knew. When none is, every label is exact: a cheapest route enters a chunk from its ring, and by
induction along the route, the label there was exact.

A search depends on nothing but its arguments, so Dask can redo any whose result a dead worker held.
"""

# mypy: allow-untyped-calls
from __future__ import annotations

import math
import operator
import pickle
import uuid
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import dask.array as da
import numpy as np
from distributed import as_completed, futures_of, get_worker
from numpy.typing import NDArray

from wayfare import _chunk_search, _chunks
from wayfare._chunk_model import ChunkedBoard
from wayfare._chunk_search import Border, Labels, Order, Starts
from wayfare._chunks import Pair, Side
from wayfare._host import Numbering
from wayfare.errors import InputError, _warn

_MANY_VALUES = (1 << 13) + 2
"""More than the compiler tells apart, even if one is nodata. A strip needs no more than that."""


class ChunkedField:
    def __init__(self, board: ChunkedBoard, starts: Starts, client: Any) -> None:
        self._board, self._client = board, client
        self._name = f"wayfare-{uuid.uuid4().hex}"
        self._sizes = board.arrays[0].chunks
        self._chunks = _chunks.laid_out(self._sizes, board.wraps)
        self._starts = dict(self._by_chunk(*starts))
        self._states = Numbering("state")
        self._rings: dict[Pair, Labels] = {index: {} for index in self._chunks}
        """The columns are the first of `_states`."""
        self._waiting = {index: float(costs.min()) for index, (_, costs) in self._starts.items()}
        """The chunks to search, each with its least new label."""
        self._running: set[Pair] = set()
        self._searches: dict[Pair, Any] = {}
        """The latest of each chunk, which holds its costs."""
        self._overflows: dict[Pair, tuple[float, Pair] | None] = {}
        """Those of the latest searches. An earlier one may have gone a dearer way."""

    def solve(self) -> Any:
        """The field, as a Dask array whose chunks the workers hold."""
        client, board = self._client, self._board
        arrays = client.persist(board.arrays)
        held = [{it.key[1:]: it for it in futures_of(array)} for array in arrays]
        blocks = {index: [it[index] for it in held] for index in self._chunks}
        halo, key = board.model.halo, f"rim-{self._name}"
        rims = dict(zip(blocks, client.map(_chunks.rim, [*blocks.values()], halo=halo, key=key)))
        values = self._values([*held[0].values()]) if board.reads_values else None
        model = cloudpickle.dumps(replace(board.model, values=values))

        threads, borders = max(sum(client.nthreads().values()), 1), as_completed(loop=client.loop)
        indices, has_open_start, notes = {}, False, list[str]()
        while self._waiting or self._running:
            for index in self._due(threads):
                around = [rims[it] for it in self._chunks[index].neighbours.values()]
                order = self._order(model, index)
                search = client.submit(_search, order, blocks[index], around, pure=False)
                self._searches[index] = search
                borders.add(future := client.submit(operator.getitem, search, 1))
                indices[future.key] = index
            border: Border = (future := next(borders)).result()
            self._take(indices.pop(future.key), border)
            has_open_start |= border.has_open_start
            notes = notes or [it for it in border.notes if it not in board.notes]
        if not has_open_start:
            raise InputError("every start is blocked; start= names another")
        for note in notes:
            _warn(f"in one chunk, counting from near its corner: {note}")
        costs = self._array()
        self._check_exact(costs)
        return costs.rechunk(board.given_chunks)

    def _check_exact(self, costs: Any) -> None:
        """No route is at hand to show its prices, so they count as whole if all the costs are."""
        overflow = min(filter(None, self._overflows.values()), default=None)
        if overflow and self._client.compute((costs == np.floor(costs)).all(), sync=True):
            found = f"the cost reaches 2^53 at cell {overflow[1]}, too large to be exact"
            cure = "scale the weights down, or if a huge one marks a barrier, name it in blocked="
            raise InputError(f"{found}; {cure}")

    def _by_chunk(self, cells: NDArray[Any], costs: NDArray[Any]) -> Iterator[tuple[Pair, Starts]]:
        ends = [np.cumsum(sizes) for sizes in self._sizes]
        rows, cols = (np.searchsorted(it, at, "right") for it, at in zip(ends, cells.T))
        flat = rows * len(ends[1]) + cols
        order = np.argsort(flat, kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(flat[order])) + 1):
            yield (int(rows[group[0]]), int(cols[group[0]])), (cells[group], costs[group])

    def _values(self, blocks: list[Any]) -> NDArray[Any]:
        """The board's distinct values, or enough of them to count as many."""
        values = np.empty(0, np.uint8)
        for future in self._client.map(_distinct, blocks):
            values = _distinct(np.concatenate([values, future.result()]))
            if len(values) == _MANY_VALUES:
                if "symbols" in self._board.reads:
                    found = "the rule reads `symbols`, and the board has many values"
                    raise InputError(f"{found}; for a field by chunks, give them as a setting")
                break
        return values

    def _due(self, threads: int) -> Iterator[Pair]:
        """The cheapest chunks that no neighbour is about to improve. They count as running."""
        ahead = set(self._running)
        for index in sorted(self._waiting, key=self._waiting.__getitem__):
            if len(self._running) >= threads:
                return
            if ahead.isdisjoint(self._chunks[index].neighbours.values()):
                del self._waiting[index]
                self._running.add(index)
                yield index
            ahead.add(index)

    def _order(self, model: bytes, index: Pair) -> Order:
        """It names only the states of its seeds."""
        ring = {side: self._widened(labels) for side, labels in self._rings[index].items()}
        used = np.flatnonzero(sum((it < np.inf).any(axis=0) for it in ring.values()))
        states = cloudpickle.dumps([self._states.items[number] for number in used])
        seeds = {side: labels[:, used] for side, labels in ring.items()}
        return Order(model, self._chunks[index], self._starts.get(index), seeds, states)

    def _take(self, index: Pair, border: Border) -> None:
        self._running.remove(index)
        self._overflows[index] = border.overflow
        columns = list(map(self._states.number, pickle.loads(border.states)))
        # What a chunk found on its own ring is no news to it.
        for side, labels in border.ring.items():
            self._lower(index, side, columns, labels)
        for side, neighbour in self._chunks[index].neighbours.items():
            least = self._lower(neighbour, _chunks.opposite(side), columns, border.edge[side])
            if least < self._waiting.get(neighbour, math.inf):
                self._waiting[neighbour] = least

    def _lower(self, index: Pair, side: Side, columns: list[int], offer: NDArray[Any]) -> float:
        """Lowers the labels on one side of a ring, and returns the least that is new, or `inf`."""
        ring = self._rings[index]
        known = ring[side] = self._widened(ring.get(side, offer[:, :0]))
        is_less = offer < known[:, columns]
        known[:, columns] = np.minimum(offer, known[:, columns])
        return float(offer.min(initial=np.inf, where=is_less))

    def _widened(self, labels: NDArray[Any]) -> NDArray[np.float64]:
        """With a column for each state that has been met since."""
        lacking = len(self._states.items) - labels.shape[1]
        return np.hstack([labels, np.full((len(labels), lacking), np.inf)]) if lacking else labels

    def _array(self) -> Any:
        graph = {
            (self._name, *index): (operator.getitem, self._searches[index], 0)
            if index in self._searches
            else (np.full, chunk.shape, np.inf)
            for index, chunk in self._chunks.items()
        }
        return da.Array(graph, self._name, self._sizes, np.float64)


def _distinct(block: NDArray[Any]) -> NDArray[Any]:
    return np.unique(block)[:_MANY_VALUES].copy()


def _search(order: Order, blocks: list[Any], rims: list[Any]) -> tuple[NDArray[Any], Border]:
    # A worker spills its data above 60% of its limit, and is killed at 95%.
    worker = get_worker()
    max_memory = (worker.memory_manager.memory_limit or 0) // (3 * worker.state.nthreads)
    around = dict(zip(order.chunk.neighbours, rims))
    return _chunk_search.search(order, blocks, around, max_memory or None)
