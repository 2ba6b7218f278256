"""Batches on a real cluster of two worker processes."""

import asyncio
import os

import numpy as np
import pytest
from distributed import Client

import wayfare
import wayfare.dask

RANDOM = np.random.default_rng(6)
BOARD = RANDOM.integers(1, 9, (20, 20))
PAIRS = RANDOM.integers(0, 19, (120, 2, 2))
LOCAL = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}


def summary(routes):
    return [it and (it.cost, it.path.tolist(), it.states, it.step_costs.tolist()) for it in routes]


def test_results_are_those_of_the_solver_in_order(client):
    solver = wayfare.Solver(BOARD, rule="turns", settings={"turn": 3}, moves=8)
    found = wayfare.dask.routes(solver, PAIRS, client, max_cost=40)
    assert summary(found) == summary(solver.routes(PAIRS, max_cost=40))
    assert None in found
    assert next(filter(None, found))._repr_svg_().startswith("<svg")
    assert wayfare.dask.routes(solver, [], client) == []


def test_a_users_rule_reaches_each_worker_once(client, tmp_path):
    def arrive():
        with open(tmp_path / "arrivals", "a") as log:
            print(os.getpid(), file=log)
        return 4

    class Toll(int):
        def __reduce__(self):
            return arrive, ()

    def step(state, move, terrain, turn=0):
        return move, terrain + (0 if state in (None, move) else turn)

    solver = wayfare.Solver(BOARD, rule=step, settings={"turn": Toll(4)})
    found = wayfare.dask.routes(solver, PAIRS, client, chunk_size=3)
    assert summary(found) == summary(solver.routes(PAIRS))
    arrivals = (tmp_path / "arrivals").read_text().split()
    assert sorted(map(int, arrivals)) == sorted(client.run(os.getpid).values())
    plugins = client.run(lambda dask_worker: list(dask_worker.plugins))
    assert "wayfare" not in str(plugins)


def test_failures_are_raised_or_returned(client):
    solver = wayfare.Solver(["11#10"], rule=lambda there: (None, 1 / there))
    good, blocked, failing, outside = (0, 0, 0, 1), (0, 0, 0, 2), (0, 3, 0, 4), (0, 0, 0, -1)
    with pytest.raises(wayfare.InputError, match=r"^pairs\[3\]"):
        wayfare.dask.routes(solver, [good] * 3 + [blocked], client, chunk_size=2)
    with pytest.raises(ZeroDivisionError):
        wayfare.dask.routes(solver, [failing], client)
    found = wayfare.dask.routes(solver, [outside, good, failing], client, return_exceptions=True)
    assert list(map(type, found)) == [wayfare.OffBoardError, wayfare.Route, ZeroDivisionError]


def test_no_result_is_lost_when_a_worker_dies(client, tmp_path):
    parent, tombstone = os.getpid(), tmp_path / "died"

    class Fatal:
        """The first worker to start from the last cell dies on the spot."""

        def start(self, at):
            if at == (19, 19) and os.getpid() != parent and not tombstone.exists():
                tombstone.write_text(str(os.getpid()))
                os._exit(1)

        def step(self, state, move, terrain):
            return move, terrain + (0 if state in (None, move) else 2)

    pairs = PAIRS.copy()
    pairs[60, 0] = 19, 19
    solver = wayfare.Solver(BOARD, rule=Fatal(), without=["eager"])
    before = client.run(os.getpid).values()
    found = wayfare.dask.routes(solver, pairs, client, chunk_size=4)
    assert int(tombstone.read_text()) in before
    assert summary(found) == summary(solver.routes(pairs))


def test_the_default_budget_keeps_to_the_workers_limit():
    board = RANDOM.integers(1, 9, (3000, 3000), "u1")
    hungry = wayfare.Solver(board, rule="turns", settings={"max_run": 9})
    with Client(n_workers=1, threads_per_worker=1, memory_limit="250MB", **LOCAL) as client:
        before = client.run(os.getpid)
        with pytest.raises(wayfare.MemoryLimitError):
            wayfare.dask.routes(hungry, [(0, 0, 2999, 2999)], client)
        assert wayfare.dask.routes(wayfare.Solver(BOARD), PAIRS[:1], client)[0]
        assert client.run(os.getpid) == before


def test_a_solvers_own_budget_stands(client):
    solver = wayfare.Solver(RANDOM.integers(1, 9, (300, 300)), engine="reference", max_memory="1M")
    with pytest.raises(wayfare.MemoryLimitError):
        wayfare.dask.routes(solver, [(0, 0, 299, 299)], client)


def test_an_asynchronous_client_is_told_what_works(client):
    solver = wayfare.Solver(BOARD)

    async def ask():
        async with Client(client.scheduler.address, asynchronous=True) as other:
            with pytest.raises(wayfare.InputError, match="asyncio.to_thread"):
                wayfare.dask.routes(solver, PAIRS, other)
            return await asyncio.to_thread(wayfare.dask.routes, solver, PAIRS, other)

    assert summary(asyncio.run(ask())) == summary(solver.routes(PAIRS))


def test_routes_over_water_are_found_and_drawn_there(client):
    solver = wayfare.Solver("type octile\nheight 2\nwidth 3\nmap\n...\nWWW\n")
    pairs = [((1, 0), (1, 2)), ((0, 0), (0, 2))]
    found = wayfare.dask.routes(solver, pairs, client)
    assert [it._repr_svg_() for it in found] == [solver.route(*it)._repr_svg_() for it in pairs]
