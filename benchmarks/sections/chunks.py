"""A field by chunks on Dask, beside one process and xarray-spatial, in processor time."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from inputs import raster
from race import Bench, Rows, at_most, check

SIDE = 4096
CHUNKS_A_SIDE = 4
LIMIT = 4
SMALL_SIDE = 64
FLOAT32_TOLERANCE = 1e-5
MODEL: dict[str, Any] = {"moves": 8, "corners": "cut", "charge": "mean"}


class Contest:
    """One board and start, in this process and on the workers."""

    def __init__(self, client: Any, side: int, shares: tuple[float, float]) -> None:
        from xarray import DataArray

        self.client = client
        self.start = int(side * shares[0]), int(side * shares[1])
        self.board = DataArray(raster(side), {"y": np.arange(side), "x": np.arange(side)})
        self.sources = self.board * 0
        self.sources[self.start] = 1
        chunked = (it.chunk(side // CHUNKS_A_SIDE) for it in (self.board, self.sources))
        self.chunked_board, self.chunked_sources = map(held, chunked)

    def whole(self) -> Any:
        import wayfare

        return wayfare.field(self.board.values, self.start, **MODEL)

    def by_chunks(self) -> Any:
        import wayfare.dask

        return held(wayfare.dask.field(self.chunked_board, self.start, self.client, **MODEL))

    def peer_whole(self) -> Any:
        from xrspatial import cost_distance

        return cost_distance(self.sources, self.board)

    def peer_by_chunks(self) -> Any:
        from xrspatial import cost_distance

        return held(cost_distance(self.chunked_sources, self.chunked_board))


def held(array: Any) -> Any:
    """The array, once the workers hold all of it."""
    from distributed import wait

    wait(array := array.persist())  # type: ignore[no-untyped-call]
    return array


def timed(client: Any, work: Callable[[], Any], rounds: int) -> tuple[float, Any]:
    """The fewest seconds of all processes together, and the field. The scheduler is in this one."""

    def seconds() -> float:
        return float(time.process_time() + sum(client.run(time.process_time).values()))

    times = []
    for _ in range(rounds):
        began, field = seconds(), work()
        times.append(seconds() - began)
    return min(times), np.asarray(field).ravel()


def chunks(bench: Bench, side: int = SIDE) -> Rows:
    from distributed import Client

    yield ["start", "contestant", "processor s", "times one process", "limit"]
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:  # type: ignore[no-untyped-call]
        small = Contest(client, SMALL_SIDE, (0.5, 0.5))
        for warm_up in (small.by_chunks, small.peer_whole, small.peer_by_chunks):
            warm_up()
        for name, shares in {"off centre": (0.3, 0.4), "on a corner": (0.5, 0.5)}.items():
            contest = Contest(client, side, shares)
            base, expected = timed(client, contest.whole, bench.rounds)
            yield [name, "wayfare, one process", f"{base:.2f}", "", ""]
            seconds, field = timed(client, contest.by_chunks, bench.rounds)
            check("the field by chunks", field, expected)
            yield [name, "wayfare, by chunks", f"{seconds:.2f}", *at_most(seconds / base, LIMIT)]
            peers = {"one process": contest.peer_whole, "by chunks": contest.peer_by_chunks}
            for how, work in peers.items():
                seconds, field = timed(client, work, 1)
                if not np.allclose(field, expected, rtol=FLOAT32_TOLERANCE):
                    sys.exit(f"xarray-spatial, {how}, gives another field")
                yield [
                    name,
                    f"xarray-spatial, {how}",
                    f"{seconds:.2f}",
                    f"{seconds / base:.2f}",
                    "",
                ]
