"""Boards with links or floors, and a rule that looks around."""

import numpy as np
from inputs import SEED, with_walls
from jobs import WALL, Job
from race import Bench, Rows, at_most, tenths

from sections.boards import DIJKSTRA3D

FIRST_LETTER = 100


def rolling() -> Job:
    board = with_walls(np.ones((500, 500), np.uint8), 0.07)
    board[:8, :8] = board[-8:, -8:] = 1
    return Job("a rolling block, 500², 7% walls", "rolling", board)


def portals() -> Job:
    board = with_walls(np.ones((2000, 2000), np.uint8), 0.3)
    cells = np.random.default_rng(SEED).choice(np.flatnonzero(board != WALL), 260, replace=False)
    board.flat[cells] = FIRST_LETTER + np.arange(260) % 26
    board[:20, :20] = board[-20:, -20:] = 1
    return Job("260 linked letters, 2000², 30% walls", "portals", board)


def volume(side: int = 160) -> Job:
    board = np.random.default_rng(SEED).integers(1, 10, (side * side, side), dtype=np.uint8)
    return Job(f"{side}³ bytes, 26 moves", "volume", board, more_words=f"floors={side}")


def puzzles(bench: Bench) -> Rows:
    yield ["job", "against", "ms", "its ms", "ratio", "limit", "MB", "its MB"]
    races = [
        (rolling(), "command", ["by-hand"], 8),
        (portals(), "wayfare", ["by-hand"], 2.5),
        (volume(), "wayfare", DIJKSTRA3D, 0.5),
    ]
    for job, contestant, peers, limit in races:
        ours, *results = bench.race(job, contestant, *peers)
        name, peer = min(zip(peers, results, strict=True), key=lambda it: it[1].ms)
        times, memory = tenths(ours.ms, peer.ms), tenths(ours.bytes / 1e6, peer.bytes / 1e6)
        yield [job.name, name, *times, *at_most(ours.ms / peer.ms, limit), *memory]
