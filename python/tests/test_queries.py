"""Starts, goals, options and what comes back."""

import pickle

import numpy as np
import pytest

import wayfare

BOARD = ["1911", "2738", "S11G"]


@pytest.mark.parametrize(
    "start",
    [
        (1, 0),
        [1, 0],
        np.array([1, 0], "u1"),
        (np.int64(1), np.int32(0)),
        [(0, 0), (1, 0)],
        {(0, 0), (1, 0)},
        ((1, 0), (0, 0)),
        np.array([[0, 0], [1, 0]]),
        np.arange(12).reshape(3, 4) == 4,
        2,
        np.float32(2),
        "2",
        "1,0",
        ["9", (1, 0)],
    ],
)
def test_ways_to_name_a_start(start):
    assert wayfare.route(BOARD, start, "S").path.tolist() == [[1, 0], [2, 0]]


def test_default_ends_and_whole_columns():
    assert wayfare.route(BOARD).path[[0, -1]].tolist() == [[2, 0], [2, 3]]
    assert wayfare.route(np.ones((2, 3))).path[[0, -1]].tolist() == [[0, 0], [1, 2]]
    assert wayfare.route(BOARD, (0, 2), "*,3").path.tolist() == [[0, 2], [0, 3]]


@pytest.mark.parametrize(
    "cell", [(-1, 0), (0, -1), (3, 0), (0, 4), (2**70, 0), [(0, 0), (-1, -1)], np.array([0, 4])]
)
def test_an_index_never_wraps(cell):
    solver = wayfare.Solver(BOARD)
    calls = [solver.route, solver.field, lambda it: solver.routes([((0, 0), it)])]
    for call in calls:
        with pytest.raises(IndexError, match="outside the board of 3 x 4"):
            call(cell)


@pytest.mark.parametrize(
    ("start", "kind", "message"),
    [
        ((0.5, 1), TypeError, "whole numbers"),
        (("*", 0), TypeError, "whole numbers"),
        ((0, 1, 2), wayfare.InputError, "a triple"),
        ([(0, 1), (2,)], wayfare.InputError, "uneven"),
        ([], wayfare.InputError, "empty"),
        (np.zeros((3, 4), bool), wayfare.InputError, "empty"),
        (np.ones((2, 2), bool), wayfare.InputError, "mask"),
        ("X", wayfare.InputError, "no cell holds"),
        ((0, 1), wayfare.InputError, r"start \(0, 1\) is blocked"),
    ],
)
def test_bad_starts(start, kind, message):
    with pytest.raises(kind, match=message):
        wayfare.route(BOARD, start, blocked=9)


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({}, 7),
        ({"moves": 8}, 7),
        ({"moves": "8", "corners": "cut"}, 4 * 2**0.5),
        ({"moves": np.array([[1, 1]]), "charge": "cells"}, 4),
        ({"charge": "mean"}, 6),
        ({"charge": "steps", "charge_start": True}, 4),
        ({"cell_size": (2, 1)}, 10),
        ({"cell_size": 3}, 21),
        ({"elevation": [[0, 0], [2, 0]], "climb": 10}, 27),
        ({"elevation": [[0, 0], [2, 0]], "max_grade": 1}, None),
        ({"max_cost": 6}, None),
        ({"engine": "reference", "verify": True, "revisits": "none"}, 7),
        ({"without": ["eager"], "timeout": 60, "max_memory": "1.5 GiB"}, 7),
    ],
)
def test_options(options, cost):
    found = wayfare.route(["2#", "34"], **options)
    assert (found and found.cost) == pytest.approx(cost)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"moves": 5}, wayfare.InputError, "4, 8, 16"),
        ({"moves": [(0.5, 1)]}, wayfare.InputError, "whole numbers"),
        ({"moves": (0, 1)}, wayfare.InputError, "a list of"),
        ({"charge": "free"}, wayfare.InputError, "enter, mean"),
        ({"revisits": "twice"}, wayfare.InputError, "any, none, start"),
        ({"cell_size": (1, 2, 3)}, wayfare.InputError, "cell_size"),
        ({"timeout": -1}, wayfare.InputError, "timeout"),
        ({"max_memory": "lots"}, wayfare.InputError, "max_memory"),
        ({"max_cost": -1}, wayfare.InputError, "max_cost"),
        ({"max_cost": "3"}, TypeError, "max_cost"),
        ({"climb": "steep"}, TypeError, "climb"),
        ({"rule": "trns"}, wayfare.InputError, 'did you mean "turns"'),
        ({"rule": "turns", "settings": {"trun": 1}}, wayfare.InputError, 'did you mean "turn"'),
        ({"rule": "turns", "settings": {"turn": [1]}}, wayfare.InputError, "a number"),
        ({"diagonal": True}, TypeError, "diagonal"),
    ],
)
def test_bad_options(options, kind, message):
    with pytest.raises(kind, match=message):
        wayfare.route(BOARD, **options)


def test_limits_are_errors_of_the_matching_built_in_kind():
    board = np.random.default_rng(1).random((500, 500))
    with pytest.raises(MemoryError) as caught:
        wayfare.route(board, max_memory=10_000)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), wayfare.LimitError)
    with pytest.raises(TimeoutError) as caught:
        wayfare.route(board, timeout=0.01, rule=lambda state: ((state or 0) + 1, 1))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, wayfare.LimitError)
    assert copy.lower_bound == caught.value.lower_bound


def test_a_route_has_all_its_parts_even_after_a_pickle():
    settings = {"turn": np.int64(5), "max_run": None, "start_heading": "S"}
    found = wayfare.route(["11#", "211"], rule="turns", settings=settings)
    for it in (found, pickle.loads(pickle.dumps(found))):
        assert repr(it) == "Route(cost=9, steps=3, start=(0, 0), goal=(1, 2))"
        assert it.path.dtype == np.intp
        assert it.step_costs.tolist() == [2, 6, 1]
        assert [type(state) for state in it.states] == [str] * 4
        assert it.stats.expanded > 0


def test_a_route_that_goes_nowhere_is_true():
    found = wayfare.route(BOARD, (0, 0), (0, 0))
    assert found
    assert (found.cost, found.path.shape, found.step_costs.shape) == (0, (1, 2), (0,))


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_routes_come_in_order(threads):
    random = np.random.default_rng(2)
    solver = wayfare.Solver(random.integers(1, 9, (30, 30)), rule="turns", settings={"turn": 2})
    pairs = random.integers(0, 30, (50, 2, 2))
    expected = [solver.route(*pair).path.tolist() for pair in pairs]
    for form in (pairs, pairs.reshape(-1, 4), zip(pairs[:, 0], pairs[:, 1])):
        assert [it.path.tolist() for it in solver.routes(form, threads=threads)] == expected
    assert solver.routes([], threads=threads) == []


@pytest.mark.parametrize("threads", [1, 3])
def test_a_bad_pair_is_named_or_returned(threads):
    solver = wayfare.Solver(["11#1"])
    good, cut_off, blocked, outside = (((0, 0), (0, col)) for col in (1, 3, 2, -1))
    with pytest.raises(wayfare.InputError, match=r"^pairs\[20\]: the goal \(0, 2\) is blocked"):
        solver.routes([good] * 20 + [blocked] * 20, threads=threads)
    found = solver.routes(
        [outside, good, blocked, cut_off], threads=threads, return_exceptions=True
    )
    kinds = [wayfare.OffBoardError, wayfare.Route, wayfare.InputError, type(None)]
    assert list(map(type, found)) == kinds
    with pytest.raises(wayfare.InputError, match=r"a pair is \(0, 0\)"):
        solver.routes(good)


def test_judge_problems():
    assert wayfare.solve("chessboard", "3 2  1 1 0  3 3 0") == [None]
    games = "1 2 3 4  0 0 0 1\n1 2 3 4  0 0 1 0"
    assert [it.cost for it in wayfare.solve("state-game", games, size=2)] == [2, 3]
    with pytest.raises(wayfare.InputError, match="line 2"):
        wayfare.solve("chessboard", "2 1\n1 1 x")
    with pytest.raises(wayfare.InputError, match="only to state-game"):
        wayfare.solve("chessboard", "", size=2)


def test_each_listed_rule_takes_its_listed_defaults():
    assert {"plain", "turns", "keys"} <= set(wayfare.rules())
    for name, entry in wayfare.rules().items():
        defaults = {key: setting.default for key, setting in entry.settings.items()}
        given = wayfare.field(["12", "34"], rule=name, settings=defaults)
        assert (given == wayfare.field(["12", "34"], rule=name)).all()


@pytest.mark.parametrize(
    ("board", "start", "options"),
    [
        (np.arange(12).reshape(3, 4), (0, 0), {}),
        (np.arange(12.0).reshape(4, 3).T, (0, 1), {"moves": 8, "charge": "mean"}),
        (np.ones((3, 4), "f4"), (0, 0), {"rule": "turns", "settings": {"turn": 5}}),
        (np.ones((3, 4)), (0, 0), {"rule": "turns", "settings": {"tern": 5}}),
        (np.ones((3, 4)), (0, 0), {"settings": {"turn": 5}}),
        (np.ones((3, 4)), (0, 0), {"blocked": 1}),
        (np.ones((3, 4)), (0, 0), {"mooves": None}),
        (np.ones((3, 4)), (0, 0), {"cell_size": 2.5, "charge_start": True}),
        (np.ones((3, 4)), (3, 0), {}),
        (np.ones((3, 4)), (-1, 0), {}),
        (np.ones((3, 4)), (True, False), {}),
        (-np.ones((3, 4)), (0, 0), {}),
        (np.ones((3, 4), ">f8"), (0, 0), {}),
        (np.ones(25, "u1")[1:].view("u2").reshape(3, 4), (0, 0), {}),
        (np.ma.masked_equal(np.tile([1, 2, 1, 1], (3, 1)), 2), (0, 0), {}),
    ],
)
def test_one_call_does_what_a_solver_does(board, start, options):
    def outcome(call):
        try:
            found = call()
        except (wayfare.Error, TypeError) as error:
            return type(error), str(error)
        return found and (found.cost, found.path.tolist(), found.states, found._repr_svg_())

    by_solver = outcome(lambda: wayfare.Solver(board, **options).route(start, (2, 3)))
    assert outcome(lambda: wayfare.route(board, start, (2, 3), **options)) == by_solver


def test_the_result_of_where_is_no_pair_of_cells():
    with pytest.raises(wayfare.InputError, match="two arrays"):
        wayfare.route(np.ones((4, 4)), (0, 0), (np.array([0, 1]), np.array([3, 3])))


def test_a_grade_in_percent_gives_a_warning(geotiff):
    land = geotiff("land.tif", np.ones((2, 2)))
    with pytest.warns(wayfare.InputWarning, match=r"for percent, give 0\.08"):
        wayfare.route(land, elevation=land, max_grade=8)


def test_changing_a_nested_setting_later_is_harmless():
    tolls = [[1, 2, 3]]

    def step(state, to, tolls=()):
        return state, tolls[to[0]][to[1]]

    solver = wayfare.Solver(["..."], rule=step, settings={"tolls": tolls})
    tolls[0][2] = 100
    assert solver.route().cost == 5


def test_a_textbook_method_answers_and_warns_where_it_may_be_wrong():
    solver = wayfare.Solver(["11#", "211"], rule="turns", settings={"turn": 5})
    found = solver.route(method="heap")
    assert (found.cost, found.stats.engine) == (9, "heap")
    with pytest.warns(wayfare.InputWarning, match="stateless is inexact"):
        assert solver.route(method="stateless").cost == 13
    [found] = wayfare.solve("chessboard", "2 2  1 1 0  2 2 1", method="fifo")
    assert (found.cost, found.stats.engine) == (3, "fifo")
    with pytest.raises(wayfare.LimitError, match="budget of 2 nodes"):
        wayfare.route(np.ones((5, 5)), (0, 0), (4, 4), method="heap", budget=2)


@pytest.mark.parametrize(
    "keywords",
    [
        {"method": "heep"},
        {"budget": 5},
        {"method": "heap", "budget": 0},
        {"method": "heap", "verify": True},
    ],
)
def test_a_method_is_checked(keywords):
    with pytest.raises(wayfare.InputError):
        wayfare.route(BOARD, **keywords)


@pytest.mark.parametrize(
    "board", [np.array([[1, 9, 2], [3, 0, 4]]), [[1, 9, 2], [3, 0.5, 4]], [[1, 2], [3]], [], [[]]]
)
@pytest.mark.parametrize("start", [None, (1, 0), [0, 2], [0, 7], [0, -1], [True, 0], [0, 1, 2]])
@pytest.mark.parametrize("given", [{}, {"blocked": [9, 0.5]}, {"blocked": []}, {"moves": 8}])
def test_one_call_answers_or_fails_as_a_solver_does(board, start, given):
    def outcome(ask):
        try:
            found = ask()
        except (wayfare.Error, TypeError) as error:
            return type(error), str(error)
        return found and (found.cost, found.path.tolist())

    by_solver = outcome(lambda: wayfare.Solver(board, **given).route(start))
    assert outcome(lambda: wayfare.route(board, start, **given)) == by_solver
