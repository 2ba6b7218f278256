"""Batches, short queries and small calls."""

from dataclasses import replace
from functools import partial
from timeit import timeit
from typing import Any

import inputs
import numpy as np
from jobs import Job
from race import Bench, Rows, check, tenths


def game_maps(bench: Bench) -> list[Job]:
    folder = bench.moving_ai
    return inputs.moving_ai_maps(folder) if folder else inputs.generated_game_maps()


def repeated(job: Job) -> Job:
    """Starting a thread takes as long as dozens of queries on a small map."""
    return replace(job, queries=job.queries * -(-5000 // len(job.queries)))


def batch(bench: Bench) -> Rows:
    yield ["map", "µs a query", "pathfinding's A*", "ratio", "gain from 2 threads"]
    for job in game_maps(bench):
        # Both cores are quiet at once far less often than one is.
        many = replace(repeated(job), seconds=0.1)
        one, two = bench.race(many, "wayfare", "wayfare threads=2", longer=3)
        # The peer would take minutes over them all.
        some = replace(job, queries=job.queries[:: -(-len(job.queries) // 200)])
        results = bench.race(some, "wayfare", "pathfinding astar")
        ours, peer = (result.ms * 1e3 / len(some.queries) for result in results)
        yield [job.name, *tenths(ours, peer, peer / ours), f"{one.ms / two.ms:.2f}"]


def latency(bench: Bench) -> Rows:
    yield ["task", "time"]
    job = inputs.short_queries()
    results = bench.race(job, "wayfare reused", "pathfinding astar")
    ours, peer = (result.ms * 1e3 / len(job.queries) for result in results)
    yield ["a query of 20 steps on a reused solver, side 4096", f"{ours:.0f} µs"]
    yield ["the same with pathfinding's A*", f"{peer:.0f} µs"]
    for side in (100, 1000):
        job = Job("no-revisits", "no-revisits", inputs.digits(side, 10))
        [result] = bench.race_entries([(job, "wayfare")], [(job, "wayfare without=fold")])
        yield [f"`state-game` without revisits, side {side}", f"{result.ms:.1f} ms"]


def small_calls(_: Bench) -> Rows:
    import wayfare

    yield ["rule", "µs a call"]
    calls = {}
    for rule in wayfare.rules():
        board = inputs.small_board(rule)
        settings = {"blank": 0} if rule == "chessboard" else {}
        options: dict[str, Any] = {"rule": rule, "settings": settings}
        call = partial(wayfare.route, board, (0, 0), (9, 9), **options)
        routes = call(), call(engine="reference")
        check(rule, *(np.array([route.cost if route else np.inf]) for route in routes))
        calls[rule] = call
    rounds = [[timeit(call, number=100) for call in calls.values()] for _ in range(100)]
    for rule, seconds in zip(calls, np.min(rounds, axis=0), strict=True):
        yield [f"`{rule}`", f"{seconds * 1e4:.0f}"]
