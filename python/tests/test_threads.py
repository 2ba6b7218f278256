"""The GIL, shared solvers and Ctrl-C. The searches that are interrupted would outlast the test."""

import _thread
import contextlib
import multiprocessing
import os
import select
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayfare

RANDOM = np.random.default_rng(3)
NEAR, ENDLESS = ((0, 0), (0, 1)), ((0, 0), (0, 2))


def turns(state, move, terrain):
    return move, terrain + (0 if state in (None, move) else 3)


def turns_by_position(state, move, terrain, to):
    return move, terrain + (0 if state in (None, move) else sum(to) % 3)


class Endless:
    """Counts its steps, and accepts only beside the start."""

    START = 0

    def step(self, state):
        return state + 1, 1

    def accept(self, at):
        return at == (0, 1)


@contextlib.contextmanager
def interrupted():
    """The timer's thread needs the GIL, so this also shows that a search lets go of it."""
    timer = threading.Timer(0.15, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        timer.cancel()


@pytest.fixture(scope="module")
def slow():
    """Many seconds for a far goal, all of them in Rust."""
    board = RANDOM.integers(1, 9, (3000, 3000), "u1")
    return wayfare.Solver(board, rule="turns", settings={"max_run": 9}, engine="reference")


@pytest.mark.parametrize("rule", ["turns", turns, turns_by_position])
def test_threads_share_a_solver(rule):
    board, pairs = RANDOM.integers(1, 9, (24, 24)), RANDOM.integers(0, 24, (40, 2, 2))
    expected = [it.cost for it in wayfare.Solver(board, rule=rule).routes(pairs, threads=1)]
    solver = wayfare.Solver(board, rule=rule)
    with ThreadPoolExecutor(4) as pool:
        batches = [pool.submit(solver.routes, pairs, threads=2) for _ in range(2)]
        assert list(pool.map(lambda pair: solver.route(*pair).cost, pairs)) == expected
    assert [[it.cost for it in batch.result()] for batch in batches] == [expected] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda solver: solver.route(),
        lambda solver: solver.field(),
        lambda solver: solver.routes([(None, None)] * 1000, threads=1),
        lambda solver: solver.routes([(None, None)] * 1000, threads=3),
    ],
)
def test_ctrl_c_stops_a_search_and_not_the_next(slow, call):
    with interrupted():
        call(slow)
    assert slow.route((0, 0), (40, 40)).cost == slow.routes([(0, 0, 40, 40)] * 2)[0].cost


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_batch_of_short_searches(threads):
    solver = wayfare.Solver(RANDOM.integers(1, 9, (60, 60)), engine="reference")
    with interrupted():
        solver.routes([((0, 0), (59, 59))] * 30_000, threads=threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_rule_in_python(threads):
    solver = wayfare.Solver(["..."], rule=Endless(), without=["eager"])
    with interrupted():
        solver.routes([ENDLESS] * 2, threads=threads)
    assert solver.route(*NEAR).states == [0, 1]


def test_ctrl_c_stops_a_rule_that_hangs():
    def hang():
        while True:
            pass

    with interrupted():
        wayfare.route(["..."], rule=hang)


def test_ctrl_c_spares_other_threads():
    board = RANDOM.integers(1, 9, (400, 400))
    solver = wayfare.Solver(board, engine="reference")
    done = threading.Event()

    def search_until_done():
        costs = set()
        while not (done.is_set() and costs):
            costs.add(solver.route().cost)
        return costs

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(search_until_done)
        try:
            with interrupted():
                solver.routes([((0, 0), (399, 399))] * 10_000, threads=2)
        finally:
            done.set()
    assert other.result() == {wayfare.route(board).cost}


needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@needs_fork
def test_a_child_forked_during_a_search_can_use_the_solver():
    inside, forked = threading.Event(), threading.Event()

    def step(at):
        if at == (0, 1) and threading.current_thread() is searcher:
            inside.set()
            forked.wait()
        return at, 1

    def search():
        assert solver.route().states == [None, (0, 0), (0, 1)]
        assert solver.routes([NEAR])[0].cost == 1
        assert solver.field().tolist() == [[0, 1, 2]]

    searcher = threading.Thread(target=search)
    solver = wayfare.Solver(["..."], rule=step)
    searcher.start()
    assert inside.wait(30)
    child = multiprocessing.get_context("fork").Process(target=search)
    child.start()
    forked.set()
    child.join(30)
    child.kill()
    searcher.join()
    assert child.exitcode == 0


def fork_during_batches():
    sys.setswitchinterval(1e-4)  # Each fork waits for the GIL several times.
    solver, done = wayfare.Solver(np.ones((40, 40)), rule=turns_by_position), threading.Event()

    def search():
        while not done.is_set():
            solver.routes([(None, None)] * 4, threads=2)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(search)
        try:
            for _ in range(20):
                closed, held = os.pipe()
                children = [os.fork() or os._exit(0) for _ in range(50)]
                os.close(held)
                have_ended = select.select([closed], [], [], 10)[0]
                os.close(closed)
                for child in children:
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)
                assert have_ended
        finally:
            done.set()


@needs_fork
def test_a_fork_does_not_catch_a_batchs_thread_entering_python():
    """It is a race, which about one fork in 700 lost without the lock in fork.rs."""
    # A new process is small, and so forks far sooner than this one.
    process = multiprocessing.get_context("spawn").Process(target=fork_during_batches)
    process.start()
    process.join()
    assert process.exitcode == 0


def test_one_search_gives_the_same_path_on_any_number_of_threads():
    friction, heights = RANDOM.uniform(1, 9, (300, 300)), RANDOM.uniform(0, 2, (300, 300))
    road = {"moves": 16, "charge": "mean", "elevation": heights, "climb": 3}
    one, three = (wayfare.Solver(friction, threads=count, **road) for count in (1, 3))
    assert np.array_equal(one.route().path, three.route().path)
    assert np.array_equal(one.field(), three.field())
