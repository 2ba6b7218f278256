"""One route across a large board, beside libraries, plain code and the released build."""

from dataclasses import replace

import inputs
import numpy as np
from jobs import WALL, Job
from race import Bench, Rows, at_most, tenths

from sections.queries import game_maps, repeated

PATHFINDING = ["pathfinding dijkstra", "pathfinding astar"]
DIJKSTRA3D = ["dijkstra3d one-way", "dijkstra3d bidirectional", "dijkstra3d compass"]
PEERS = {
    "plain": [*DIJKSTRA3D, "pyastar2d", "scipy", "scikit-image", *PATHFINDING, "python wayfare"],
    "raster": ["scikit-image", "scipy", "python wayfare"],
}

# The ratio of each peer on each workload, for the plot.
ratios: dict[str, float] = {}


def workloads(bench: Bench) -> Rows:
    yield ["workload", "contestant", "ms", "times wayfare's", "peak MB", "bytes a cell"]
    for name in inputs.WORKLOADS:
        job, contestants = inputs.workload(name), ["wayfare", *PEERS.get(name, PATHFINDING)]
        results = dict(zip(contestants, bench.race(job, *contestants), strict=True))
        shown = set()
        for contestant, result in sorted(results.items(), key=lambda item: item[1].ms):
            # Of the forms of one peer, only the fastest counts.
            if (peer := contestant.split()[0]) in shown:
                continue
            shown.add(peer)
            ratio = result.ms / results["wayfare"].ms
            if "wayfare" not in contestant:
                ratios[f"{name}: {peer}"] = ratio
            memory = result.bytes / 1e6, result.bytes / job.board.size
            yield [name, contestant, *tenths(result.ms, ratio, *memory)]


def by_hand(bench: Bench) -> Rows:
    yield ["board", "wayfare ms", "by hand ms", "times wayfare's", "wayfare MB", "by hand MB"]
    walls = np.pad(inputs.maze_walls(500), (0, 1), constant_values=True)
    floors = {"maze": np.ones(walls.shape, np.uint8), "weighted maze": inputs.digits(len(walls))}
    mazes = [
        Job(name, "plain", np.where(walls, np.uint8(WALL), floor), [((0, 0), (998, 998))])
        for name, floor in floors.items()
    ]
    for job in [inputs.workload("plain"), *mazes]:
        ours, peer = bench.race(job, "wayfare", "by-hand")
        memory = tenths(ours.bytes / 1e6, peer.bytes / 1e6)
        yield [job.name, *tenths(ours.ms, peer.ms), f"{peer.ms / ours.ms:.2f}", *memory]


def scaling(bench: Bench) -> Rows:
    yield ["side of `plain`", "ns a cell", "bytes a cell"]
    for side in (1024, 3240):
        job = Job("scaling", "plain", inputs.digits(side))
        [result] = bench.race_entries([(job, "wayfare")], [(job, "by-hand")])
        yield [str(side), *tenths(result.ms * 1e6 / side**2, result.bytes / side**2)]


def awkward(bench: Bench) -> Rows:
    yield ["board", "planner ms", "`buckets` ms", "ratio"]
    for job in inputs.awkward_boards():
        ours, buckets = bench.race(job, "wayfare", "wayfare engine=buckets")
        yield [job.name, *tenths(ours.ms, buckets.ms), f"{ours.ms / buckets.ms:.2f}"]


def released(bench: Bench) -> Rows:
    yield ["job", "ms", "released ms", "ratio", "limit", "MB", "released MB"]
    entries = [(inputs.workload(name), "") for name in inputs.WORKLOADS]
    entries.append((replace(inputs.short_queries(), name="short queries"), "reused"))
    entries += [(replace(repeated(job), name=f"batch, {job.name}"), "") for job in game_maps(bench)]
    for job, words in entries:
        ours, old = bench.race(job, f"wayfare {words}", f"released {words}")
        memory = tenths(ours.bytes / 1e6, old.bytes / 1e6)
        yield [job.name, *tenths(ours.ms, old.ms), *at_most(ours.ms / old.ms, 1), *memory]
