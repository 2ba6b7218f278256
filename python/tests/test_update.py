"""A board that changes."""

import os
import pickle
import threading

import numpy as np
import pytest

import wayfare


def by_symbols(symbols, terrain):
    return None, terrain + len(symbols)


def by_board(board, terrain):
    return None, terrain + board[0][0]


def by_place(at, there):
    return None, at[0] + there


@pytest.mark.parametrize("rule", ["plain", "turns", by_symbols, by_board, by_place])
def test_answers_are_those_of_a_new_solver(rule):
    rng = np.random.default_rng(2)
    board = rng.integers(1, 4, (4, 5))
    options = {"rule": rule, "blocked": 7, "weight": {"5..6": 0.5}}
    solver = wayfare.Solver(board, **options)
    for _ in range(30):
        cell, value = tuple(rng.integers(0, 4, 2)), rng.integers(1, 8)
        board[cell] = value
        solver.update({cell: value})
        expected = wayfare.field(board, (0, 4), **options)
        assert np.array_equal(solver.field((0, 4)), expected)
        assert np.array_equal(pickle.loads(pickle.dumps(solver)).field((0, 4)), expected)


def test_values_pictures_and_kept_searches_after_an_update(capsys):
    solver = wayfare.Solver(["S.DG", "~~D~"], blocked="D")
    before = solver.reach("S")
    solver.update({"D": "o"})
    assert np.isinf(before.cost((0, 3)))
    solver.route("o", "G").show()
    assert "D" not in capsys.readouterr().out


@pytest.mark.parametrize("wrong", [{(0, 9): 1}, {(0, -1): 1}, {(0, 1): -5}, {(0, 1): 3}])
def test_a_refused_update_changes_nothing(wrong):
    solver = wayfare.Solver([[1, 1, 2]], weights={1: 1, 2: 2, -5: -5})
    with pytest.raises(wayfare.InputError):
        solver.update({(0, 2): 1, **wrong})
    assert solver.route().cost == 3


def test_nothing_shares_the_cells_that_an_update_changes():
    """Fresh memory for a copy of a board this large always comes from the system."""
    resource = pytest.importorskip("resource")
    board = np.ones((6000, 6000), np.uint8)
    board[0, 9] = 2
    solver, kept = wayfare.Solver(board), []

    def faults_of_a_turn(value):
        kept.extend([solver.route((0, 0), (0, 3)), solver.reach((0, 0), max_cost=3)])
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        solver.update({(0, 1): value})
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert max(map(faults_of_a_turn, [2, 1, 2, 1])) < 16


@pytest.mark.parametrize("rule", ["plain", by_place])
def test_other_threads_see_each_update_whole_or_not_at_all(rule):
    solver, seen, done = wayfare.Solver([[1, 1, 2, 1]], rule=rule), set(), threading.Event()

    def search():
        while not done.is_set():
            seen.update([solver.route().cost, solver.routes([((0, 0), (0, 3))] * 2)[1].cost])

    threads = [threading.Thread(target=search) for _ in range(2)]
    for thread in threads:
        thread.start()
    for turn in range(200):
        solver.update({(0, 1): 1 + turn % 2, (0, 2): 2 - turn % 2})
    done.set()
    for thread in threads:
        thread.join()
    assert seen == {4}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_among_updates_has_a_whole_board_of_its_own():
    solver, done = wayfare.Solver([[1, 1, 2, 1]]), threading.Event()
    solver.update({(0, 3): 2})

    def swap():
        while not done.is_set():
            solver.update({(0, 1): 2, (0, 2): 1})
            solver.update({(0, 1): 1, (0, 2): 2})

    def child():
        inherited = solver.route().cost
        solver.update({(0, 3): 9})
        return (inherited, pickle.loads(pickle.dumps(solver)).route().cost) == (5, 12)

    thread = threading.Thread(target=swap)
    thread.start()
    statuses = []
    for _ in range(10):
        if (pid := os.fork()) == 0:
            try:
                os._exit(0 if child() else 1)
            finally:
                os._exit(2)
        statuses.append(os.waitpid(pid, 0)[1])
    done.set()
    thread.join()
    assert (statuses, solver.route().cost) == ([0] * 10, 5)


def test_a_rule_cannot_update_its_own_solver():
    def step(at, terrain):
        solvers and solvers[0].update({(0, 0): 1})
        return None, terrain

    solvers = []
    solvers.append(wayfare.Solver(np.ones((1, 4)), rule=step))
    with pytest.raises(wayfare.InputError, match="a rule cannot update"):
        solvers[0].route()
