"""What each kind of answer costs, beside a plain field or a peer."""

from dataclasses import replace
from itertools import pairwise

import ground
import numpy as np
from inputs import SEED, digits, with_walls, workload
from jobs import WALL, Job, Pair, Question
from race import Bench, Rows, at_most, tenths

SITES = 30
WAYPOINTS = 3


def asked(job: Job, question: Question, queries: list[Pair]) -> Job:
    name = f"{question}, {len(queries)}"
    return replace(job, name=name, question=question, queries=queries, seconds=0.15)


def nearest_sites(job: Job) -> Job:
    cells = np.random.default_rng(SEED).integers(len(job.board), size=(SITES, 2)).tolist()
    return asked(job, "nearest", [((row, col), (row, col)) for row, col in cells])


def beside_field(bench: Bench, what: str, this: Job, field: Job, limit: float) -> list[str]:
    entries = [(this, "wayfare reused"), (field, "wayfare reused")]
    ours, plain = bench.race_entries(entries, [(this, "wayfare engine=buckets")])
    times = tenths(ours.ms, plain.ms)
    return [f"{what}, `{this.kind}`", "a field", *times, *at_most(ours.ms / plain.ms, limit)]


def nearest_beside_field(bench: Bench, job: Job) -> list[str]:
    nearest = nearest_sites(job)
    sites = replace(nearest, question="field")
    return beside_field(bench, f"the nearest of {SITES} sites", nearest, sites, 1.5)


def beside_fields(bench: Bench, job: Job) -> Rows:
    side, nearest = len(job.board), nearest_sites(job)
    cells = [cell for cell, _ in nearest.queries]
    first, last = (0, 0), (side - 1, side - 1)
    field = asked(job, "field", [(first, last)])
    sites = replace(nearest, question="field")
    legs = list(pairwise([first, *cells[:WAYPOINTS], last]))
    claims = [
        ("a field towards a goal", asked(job, "towards", [(last, first)]), field, 1.2),
        ("a corridor", asked(job, "corridor", field.queries), field, 2.5),
        (f"a route by {WAYPOINTS} waypoints", asked(job, "via", legs), field, WAYPOINTS + 1),
    ]
    yield from (beside_field(bench, *claim) for claim in claims)
    yield nearest_beside_field(bench, job)
    for cores, name in (("one core", "command"), ("two cores", "command threads=2")):
        ours, plain = bench.race_entries([(nearest, name), (sites, name)])
        times, verdict = tenths(ours.ms, plain.ms), at_most(ours.ms / plain.ms, 1.5)
        what = f"`field --nearest` as a process on {cores}, `{job.kind}`"
        yield [what, "`field`", *times, *verdict]


def game_turns(side: int, count: int = 1000) -> Job:
    """Copies of one board of 256², with the same units and doors spread over them."""
    board, rng = with_walls(digits(256, 2), 0.1), np.random.default_rng(SEED)
    is_open = board != WALL
    # Each unit has its door to the east, and cannot reach the edge of its copy.
    units = rng.choice(np.argwhere((is_open[:, :-1] & is_open[:, 1:])[8:-8, 8:-8]) + 8, count)
    units += 256 * rng.integers(side // 256, size=units.shape)
    queries = [((row, col), (row, col + 1)) for row, col in units.tolist()]
    board = np.tile(board, (side // 256, side // 256))
    return Job("turns", "plain", board, queries, question="reach", more_words="max-cost=8")


def answers(bench: Bench) -> Rows:
    yield ["answer", "against", "ms", "its ms", "ratio", "limit"]
    yield from beside_fields(bench, workload("plain"))
    yield from beside_fields(bench, ground.gentle().job("walk"))
    yield from beside_fields(bench, workload("run-3"))
    yield nearest_beside_field(bench, workload("state-game"))
    yield nearest_beside_field(bench, ground.gentle().job("road"))

    jobs = game_turns(256), game_turns(4096)
    entries = [(job, name) for job in jobs for name in ("wayfare reused", "pathfinding")]
    small, small_peer, large, large_peer = (result.ms for result in bench.race_entries(entries))
    for side, ours, against, other, limit in (
        (4096, large, "the same on 256²", small, 2),
        (256, small, "`dijkstra_reach`", small_peer, 1),
        (4096, large, "`dijkstra_reach`", large_peer, 1),
    ):
        what = f"1000 updates and small reaches, {side}²"
        yield [what, against, *tenths(ours, other), *at_most(ours / other, limit)]
