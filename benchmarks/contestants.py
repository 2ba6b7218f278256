"""The contestants that are called from Python, each in its fastest form.

Usage: `contestants.py JOB.json CONTESTANT`. It prints what the Rust contestants print. Whatever a
peer needs before it can search, such as a graph or a copy in another type, is left out of its time.
"""

import json
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from jobs import Board, Job

Search = Callable[[], float]


def cost_of(board: Board, path: Board) -> float:
    """What a path pays for the cells that it enters."""
    return float(board[tuple(path[1:].T)].sum(dtype=np.int64))


def with_dijkstra3d(job: Job, **options: bool) -> Search:
    import dijkstra3d

    [(start, goal)] = job.queries
    board, ends, moves = job.board, [[*start], [*goal]], 4
    if job.kind == "volume":
        side = board.shape[1]
        board, moves = board.reshape(-1, side, side), 26
        ends = [[*divmod(row, side), col] for row, col in ends]
    board = np.asfortranarray(board)
    return lambda: cost_of(board, dijkstra3d.dijkstra(board, *ends, connectivity=moves, **options))


def with_pyastar2d(job: Job) -> Search:
    import pyastar2d

    [(start, goal)] = job.queries
    weights = job.board.astype(np.float32)
    return lambda: cost_of(job.board, pyastar2d.astar_path(weights, start, goal))


def with_scikit_image(job: Job) -> Search:
    from skimage.graph import route_through_array

    [(start, goal)] = job.queries
    is_raster = job.kind == "raster"
    unpaid = 0.0 if is_raster else float(job.board[start])
    search = partial(route_through_array, fully_connected=is_raster, geometric=is_raster)
    return lambda: float(search(job.board, start, goal)[1]) - unpaid


def with_scipy(job: Job) -> Search:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    is_raster = job.kind == "raster"
    nodes = np.arange(job.board.size, dtype=np.int32).reshape(job.board.shape)
    pairs: list[tuple[Board, Board, float]]
    pairs = [(nodes[:, :-1], nodes[:, 1:], 1.0), (nodes[:-1], nodes[1:], 1.0)]
    if is_raster:
        pairs += [
            (nodes[:-1, :-1], nodes[1:, 1:], 2**0.5),
            (nodes[:-1, 1:], nodes[1:, :-1], 2**0.5),
        ]
    pairs += [(b, a, length) for a, b, length in pairs]
    here = np.concatenate([a.ravel() for a, _, _ in pairs])
    there = np.concatenate([b.ravel() for _, b, _ in pairs])
    lengths = np.concatenate([np.full(a.size, length) for a, _, length in pairs])
    weights = job.board.ravel().astype(np.float64)
    prices = (weights[here] + weights[there]) / 2 * lengths if is_raster else weights[there]
    graph = csr_array((prices, (here, there)))
    [(start, goal)] = job.queries
    search = partial(dijkstra, graph, indices=nodes[start], return_predecessors=True)
    return lambda: float(search()[0][nodes[goal]])


def with_wayfare(job: Job) -> Search:
    import wayfare

    options: dict[str, Any] = {"elevation": job.heights} if job.heights is not None else {}
    for name, value in (word.split("=") for word in job.words.split()):
        if value.endswith(".py"):
            options[name] = Path(__file__).parent / "rules" / value
        else:
            options[name.replace("-", "_")] = float(value) if value[0].isdigit() else value

    def search() -> float:
        route = wayfare.route(job.board, start, goal, **options)
        return route.cost if route and len(route.path) else math.inf

    [(start, goal)] = job.queries
    return search


CONTESTANTS: dict[str, Callable[[Job], Search]] = {
    "dijkstra3d one-way": with_dijkstra3d,
    "dijkstra3d bidirectional": partial(with_dijkstra3d, bidirectional=True),
    "dijkstra3d compass": partial(with_dijkstra3d, compass=True),
    "pyastar2d": with_pyastar2d,
    "scikit-image": with_scikit_image,
    "scipy": with_scipy,
    "python wayfare": with_wayfare,
}


def memory(figure: str) -> int:
    """A figure of this process in bytes, as Linux reports it."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * int(next(line for line in lines if line.startswith(figure)).split()[1])


def main() -> None:
    job = Job.read(Path(sys.argv[1]))
    search = CONTESTANTS[sys.argv[2]](job)
    # Forgets the peak that setting up made.
    Path("/proc/self/clear_refs").write_text("5")
    before = memory("VmRSS")
    times: list[float] = []
    peak = 0
    while not times or sum(times) < job.seconds * 1e3:
        began = time.perf_counter()
        cost = search()
        times.append((time.perf_counter() - began) * 1e3)
        peak = peak or memory("VmHWM") - before
    print(json.dumps({"costs": [cost], "ms": min(times), "bytes": peak}))


if __name__ == "__main__":
    main()
