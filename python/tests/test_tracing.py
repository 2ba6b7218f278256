"""Formulas, layers, and rules that are traced in this interpreter."""

import math
import pickle
import threading
import warnings

import numpy as np
import pytest
from numpy import tanh

import wayfare

RNG = np.random.default_rng(0)
BOARD, HEIGHTS, WIND = RNG.uniform([[[1]], [[0]], [[-2]]], [[[4]], [[2]], [[2]]], (3, 20, 20))
LAND = {"elevation": HEIGHTS, "moves": 8, "cell_size": 5}
GRADES, PACES = np.array([-0.2, 0, 0.1]), [2, 1, 3]


def hike(grade, terrain):
    return None, terrain * 0.6 * math.exp(3.5 * abs(grade + 0.05))


class Cyclist:
    START = 0

    def __init__(self):
        self.speeds = {0: 4, 1: 6}

    def speed(self, gear, grade):
        return self.speeds[gear] * np.exp(-grade * (1 + gear))

    def step(self, state, grade, length):
        return [(it, length / self.speed(it, grade) + (it != state)) for it in self.speeds]


def is_traced(rule, **options):
    """Either way, its field must be that of real calls."""
    solvers = [wayfare.Solver(BOARD, rule=rule, without=it, **options) for it in ([], ["trace"])]
    np.testing.assert_allclose(*(it.field() for it in solvers), rtol=1e-12)
    return len({it.route().stats.reason for it in solvers}) == 2


@pytest.mark.parametrize(
    "rule",
    [
        hike,
        Cyclist(),
        lambda grade, terrain: (0, terrain * np.interp(grade, GRADES, PACES)),
        lambda grade: (0, 1 + np.where(grade > 0, np.sqrt(np.abs(grade)), 0) + GRADES[2]),
        lambda rise: (0, 3 + np.clip(rise, -1, 0.5) + np.sign(rise) + tanh(np.square(rise))),
        lambda rise, grade: (0, 4 + np.arctan2(rise, 1) + np.maximum(rise, grade) ** 2),
        lambda rise: (0, 1 + (np.cbrt(8) * rise > 0) + ((np.exp(rise) > 1) + (np.sin(rise) > 0))),
        lambda here, there: (0, np.power(here, 2) + np.log1p(there) + max(1, np.hypot(here, 1))),
    ],
)
def test_traced(rule):
    assert is_traced(rule, **LAND)


@pytest.mark.parametrize(
    "rule",
    [
        lambda grade: (0, 1 + abs(np.float32(3) * grade)),
        lambda grade, rise: (0, np.linalg.norm([grade, rise])),
        lambda grade: (0, 1 + np.isscalar(grade)),
    ],
)
def test_not_traced(rule):
    assert not is_traced(rule, **LAND)


def test_numpy_that_is_set_to_raise_still_does():
    def step(grade):
        return None, 1 + np.where(grade > 0, np.sqrt(grade), 0)

    with np.errstate(invalid="raise"), pytest.raises(FloatingPointError):
        wayfare.field(BOARD, rule=step, **LAND)
    with warnings.catch_warnings(), pytest.raises(RuntimeWarning):
        warnings.simplefilter("error")
        wayfare.field(BOARD, rule=step, **LAND)


def test_a_layer_divides_as_a_float_does():
    def step(wind):
        return None, min(5.0, abs(wind / np.sign(wind - wind)))

    with np.errstate(divide="ignore"):
        assert is_traced(step, layers={"wind": WIND})


def test_no_stand_in_gets_out():
    seen, last = [], None

    def step(grade):
        nonlocal last
        last = grade
        return None, 1

    wayfare.route(BOARD, rule=step, **LAND)
    wayfare.route(BOARD, rule=lambda grade: (seen.append(grade), 1), **LAND)
    assert {type(it) for it in [*seen, last]} == {float}


def test_other_threads_keep_the_real_math():
    inside, checked, real, seen = threading.Event(), threading.Event(), math.exp, []

    class Pause:
        def __init__(self):
            inside.set()
            assert checked.wait(10)

    def look():
        inside.wait(10)
        seen.extend([math.exp, tanh])
        checked.set()

    thread = threading.Thread(target=look)
    thread.start()
    assert is_traced(lambda grade: (None, bool(Pause()) + math.exp(tanh(grade))), **LAND)
    thread.join()
    assert seen == [real, np.tanh]


def test_a_slow_rule_on_a_large_board_is_explained():
    def step(grade):
        return None, 1 + round(abs(grade))

    board, line = np.ones((200, 200)), step.__code__.co_firstlineno + 1
    with pytest.warns(wayfare.InputWarning, match=f"line {line} of .*test_tracing.py rounds"):
        wayfare.Solver(board, rule=step, elevation=board)


def test_a_formula_is_its_rule():
    expected = wayfare.field(BOARD, rule=hike, without=["trace"], **LAND)
    np.testing.assert_allclose(wayfare.field(BOARD, terrain="tobler", **LAND), expected, rtol=1e-12)


def test_layers_reach_formulas_and_rules_and_pickle():
    layers = {"mud": [[1, 3, np.nan], [1, 5, 1]]}
    solver = wayfare.Solver(["111", "111"], terrain="mud.there", layers=layers)
    expected = [[0, 3, np.inf], [1, 6, 7]]
    assert pickle.loads(pickle.dumps(solver)).field().tolist() == expected
    by_rule = wayfare.field(["111", "111"], rule=lambda mud: (0, mud.there), layers=layers)
    assert by_rule.tolist() == expected


def test_bad_layers():
    with pytest.raises(wayfare.InputError, match="the layer mud is 1 x 1; expected 1 x 2"):
        wayfare.route([[1, 1]], terrain="mud", layers={"mud": [[1]]})
    with pytest.raises(wayfare.InputError, match="has a meaning in formulas"):
        wayfare.route([[1, 1]], layers={"grade": [[1, 1]]})
    with pytest.raises(TypeError, match="a dict of name: board"):
        wayfare.route([[1, 1]], layers=[[1, 1]])
    with pytest.warns(wayfare.InputWarning, match="nothing reads the layer mud.*terrain="):
        wayfare.route([[1, 1]], layers={"mud": [[1, 1]]})


def test_a_layer_that_lies_elsewhere(geotiff):
    board, mud = geotiff("a.tif", [[1.0, 1]]), geotiff("b.tif", [[1.0, 1]], west=9000)
    with pytest.warns(wayfare.InputWarning, match="the layer mud does not line up"):
        wayfare.route(board, terrain="mud", layers={"mud": mud})
