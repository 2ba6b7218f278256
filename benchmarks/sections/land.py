"""Walks and roads over land, beside GRASS, the released build and the `pathfinding` crate."""

import shutil
import sys
from dataclasses import replace

import ground
from ground import Ground
from jobs import Job
from programs import Result
from race import Bench, Rows, at_least, at_most, tenths

GRASS_TOOLS = {"walk": "r.walk", "knights": "r.cost -k"}
GRASS_FLOOR = 6
ROAD_FLOORS = {"road": 5, "road-runs": 3, "curves": 3}
LARGE_SIDE = 4096
HEADER = ["job", "against", "ms", "its ms", "times wayfare's", "floor", "MB", "its MB"]


def grounds(bench: Bench) -> list[Ground]:
    return [ground.gentle(), ground.steep(bench.dem, bench.dem_cell_size)]


def row(job: Job, against: str, ours: Result, peer: Result, floor: float | None) -> list[str]:
    ratio = peer.ms / ours.ms
    verdict = at_least(ratio, floor) if floor else [f"{ratio:.2f}", ""]
    memory = [f"{result.bytes / 1e6:.0f}" for result in (ours, peer)]
    return [job.name, against, *tenths(ours.ms, peer.ms), *verdict, *memory]


def land(bench: Bench) -> Rows:
    if not (has_grass := shutil.which("grass")):
        print("GRASS is not installed, so `walk` and `knights` are left out.", file=sys.stderr)
    yield HEADER
    for it in grounds(bench):
        for kind, tool in GRASS_TOOLS.items() if has_grass else ():
            job = it.job(kind)
            # Without heights, both grounds are the same.
            if job.heights is not None or it.name == "gentle":
                ours, peer = bench.race(job, "command", f"grass {tool}")
                yield row(job, f"GRASS `{tool}`", ours, peer, GRASS_FLOOR)
        for kind, floor in ROAD_FLOORS.items():
            job = it.job(kind)
            # The released build has no `curves` of its own.
            released = "released-command" + " rule=curves.py" * (kind == "curves")
            ours, old, peer = bench.race(job, "command", released, "pathfinding dijkstra")
            yield row(job, "the released build", ours, old, floor)
            yield row(job, "pathfinding", ours, peer, None)


def threads(bench: Bench) -> Rows:
    yield HEADER
    for it in grounds(bench):
        job = it.sized(LARGE_SIDE).job("walk")
        # It takes more rounds to find both cores quiet at once.
        two, one = bench.race(job, "command threads=2", "command", longer=2)
        solving = [replace(run, ms=run.compile_ms + run.search_ms) for run in (two, one)]
        yield row(job, "one thread", solving[0], solving[1], 1.5)
        yield row(job, "the same, as whole processes", two, one, None)


def large_road(bench: Bench) -> Rows:
    yield ["`road`", "figure", "limit"]
    sides = round(LARGE_SIDE / 10**0.5), LARGE_SIDE
    entries = [(ground.gentle().sized(side).job("road"), "command") for side in sides]
    witnesses = [(job, "wayfare without=bound threads=2") for job, _ in entries]
    results = bench.race_entries(entries, witnesses)
    small, large = (it.ms * 1e6 / side**2 for it, side in zip(results, sides, strict=True))
    yield [f"ns a cell on {sides[0]}²", f"{small:.0f}", ""]
    yield [f"ns a cell on {sides[1]}²", f"{large:.0f}", ""]
    yield ["growth at ten times the cells", *at_most(large / small, 1.5)]
    yield [f"peak GB on {sides[1]}²", *at_most(results[1].bytes / 1e9, 4)]
