"""Batches of routes, and fields too large for one machine, on Dask. It needs the `dask` extra.

For a batch, the solver travels as a worker plugin, which the scheduler keeps. So each worker
receives it once, even one that joins late or replaces a dead one, and a task carries only its pairs.
"""

from __future__ import annotations

import math
import pickle
import threading
import uuid
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wayfare import _batch, _rasters
from wayfare._compiled import Compiled
from wayfare._route import Route
from wayfare._solver import Solver
from wayfare._types import Cells, ChunkedCall, Pairs, Revisits, takes
from wayfare.errors import Error, InputError

try:
    import cloudpickle  # type: ignore[import-untyped]
    from distributed import Client, Worker, WorkerPlugin, default_client, get_worker
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("wayfare.dask needs: pip install 'wayfare[dask]'") from error

from wayfare._chunk_model import ChunkedBoard
from wayfare._chunked_field import ChunkedField

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["field", "routes"]

_CHUNKS_PER_THREAD = 8
_MAX_CHUNK_SIZE = 1000


@takes(ChunkedCall)
def field(
    array: Any,
    start: Cells | None = None,
    client: Client | None = None,
    **given: Unpack[ChunkedCall],
) -> Any:
    """What `wayfare.field` gives from some starts, for a board that no process holds whole.

    It blocks until the field is complete, and returns it with the board's chunks, which stay on the
    workers. If a worker dies, others redo its chunks.

    Args:
        array: A Dask array, or a `DataArray` of one, for which the field is a `DataArray` too.
        start: As for `wayfare.field`. A mask may be chunked.
        client: By default the current one.

    The keywords are those of `Solver` and `Solver.reach`. An elevation, the layers and a mask of
    blocked cells may be chunked. `max_memory` and `timeout` apply to each search of a chunk.

    Raises:
        InputError: For what chunks cannot answer exactly: links, floors, a barrier, or a rule that
            reads positions or does not compile.
    """
    client = client or default_client()  # type: ignore[no-untyped-call]
    _check_blocking(client, "field, array, start, client")
    keywords = {name: value for name, value in given.items() if value is not None}
    if "start_state" in given:
        keywords["start_state"] = given["start_state"]  # A rule may have `None` for a state.
    points = keywords.pop("from_xy", None)
    board = ChunkedBoard(array, keywords)
    costs = ChunkedField(board, board.starts(start, points, client), client).solve()
    return _rasters.shaped_like(array, costs) if _rasters.is_data_array(array) else costs


def routes(
    solver: Solver,
    pairs: Pairs,
    client: Client,
    *,
    chunk_size: int | None = None,
    revisits: Revisits = "any",
    max_cost: float | None = None,
    verify: bool = False,
    return_exceptions: bool = False,
) -> list[Any]:
    """What `solver.routes` gives, in order, worked out by the workers of `client`.

    If a worker dies, others redo its chunks. Every worker needs this version of wayfare. Unless the
    solver has a `max_memory`, a worker's threads share 2/3 of what its `memory_limit` leaves free.

    Args:
        chunk_size: The pairs in one task. By default each worker thread gets about 8 tasks, of at
            most 1000 pairs.

    The other arguments are those of `Solver.routes`.
    """
    _check_blocking(client, "routes, solver, pairs, client")
    local = solver._local()
    resolved = _batch.resolve(local.ground, pairs, return_exceptions)
    size = _default_chunk_size(len(resolved), client) if chunk_size is None else chunk_size
    if size < 1:
        raise InputError(f"chunk_size is {size}; expected 1 or more")
    firsts = range(0, len(resolved), size)
    chunks = [_Chunk(resolved[first : first + size], first) for first in firsts]
    keywords = {"revisits": revisits, "max_cost": max_cost, "verify": verify, "threads": 1}
    answers = _run(client, _Parcel(local), chunks, keywords, return_exceptions) if chunks else []
    for pair, answer in zip(resolved, answers):
        if isinstance(answer, Route) and not isinstance(pair, Error):
            answer._ground = local.serving({"from": pair[0]}).ground
    return answers


def _check_blocking(client: Any, call: str) -> None:
    if client.asynchronous:
        cure = f"await asyncio.to_thread(wayfare.dask.{call})"
        raise InputError(f"the client is asynchronous, and this call blocks; use `{cure}`")


class _Chunk:
    """Some pairs. Dask would search a bare list for tasks, cell by cell."""

    def __init__(self, pairs: Sequence[_batch.Pair | Error], first_index: int) -> None:
        self.pairs = pairs
        self.first_index = first_index


class _Parcel(WorkerPlugin):
    """A pickled solver. The first task to need it compiles it, off the worker's event loop."""

    def __init__(self, solver: Compiled) -> None:
        self.name = f"wayfare-{uuid.uuid4().hex}"
        self._solver: Compiled | bytes = cloudpickle.dumps(solver.recipe())

    def setup(self, worker: object) -> None:
        self._lock = threading.Lock()

    def open(self, worker: Worker) -> Compiled:
        with self._lock:
            if isinstance(self._solver, bytes):
                recipe = pickle.loads(self._solver)
                recipe.keywords.setdefault("max_memory", _memory_per_thread(worker))
                self._solver = Compiled(recipe)
            return self._solver


def _memory_per_thread(worker: Any) -> int | None:
    """A worker is killed near its limit, and a search's estimate leaves some things out."""
    if not (limit := worker.memory_manager.memory_limit):
        return None
    free = limit - worker.monitor.get_process_memory()
    return max(int(free * 2 / 3 / worker.state.nthreads), 1)


def _default_chunk_size(pairs: int, client: Any) -> int:
    threads: int = max(sum(client.nthreads().values()), 1)
    return min(max(math.ceil(pairs / (threads * _CHUNKS_PER_THREAD)), 1), _MAX_CHUNK_SIZE)


def _run(
    client: Any, parcel: _Parcel, chunks: list[_Chunk], keywords: Any, carry_on: bool
) -> list[Any]:
    client.register_plugin(parcel, name=parcel.name)
    futures = []
    try:
        shared = {"parcel": parcel.name, "keywords": keywords, "carry_on": carry_on}
        futures = client.map(_answer, chunks, key=parcel.name, pure=False, **shared)
        return [answer for future in futures for answer in future.result()]
    finally:
        client.cancel(futures)
        client.unregister_worker_plugin(parcel.name)


def _answer(chunk: _Chunk, parcel: str, keywords: Any, carry_on: bool) -> list[Any]:
    plugin = get_worker().plugins[parcel]
    assert isinstance(plugin, _Parcel)
    solver = plugin.open(get_worker())
    return _batch.answer(solver, chunk.pairs, keywords, carry_on, chunk.first_index)
