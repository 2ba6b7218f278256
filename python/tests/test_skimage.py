"""`route_through_array` against scikit-image itself."""

import inspect
import itertools
import math

import numpy as np
import pytest
from skimage.graph import route_through_array as theirs

from wayfare.skimage import route_through_array as ours

DTYPES = ["f8", "f4", "f2", ">f8", "i8", "i1", "u1", "bool"]
MODES = list(itertools.product([True, False], repeat=2))


def random_costs(random, dimensions):
    shape, dtype = random.integers(1, 9, dimensions), np.dtype(random.choice(DTYPES))
    costs = (random.random(shape) * random.choice([2, 10, 100])).astype(dtype)
    oddities = {"f": [0, -1, -7.5, np.inf], "i": [0, -1, -7]}.get(dtype.kind, [0])
    if dtype == "f8":
        oddities += [1e20, 1e200]
    if dtype == "i8":
        oddities += [2**60]
    for value in oddities:
        costs[random.random(shape) < random.choice([0, 0, 0.3])] = value
    return costs


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except ValueError as error:
        return str(error)


def cost_of(path, costs, fully_connected, geometric):
    lengths = list(map(math.dist, path, path[1:]))
    assert all(0 < length < (1.8 if fully_connected else 1.1) for length in lengths)
    cells = [float(costs[at]) for at in path]
    assert min(cells[1:], default=0) >= 0
    if not geometric:
        return sum(cells)
    return sum(length * (a + b) / 2 for length, a, b in zip(lengths, cells, cells[1:]))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("dimensions", [2, 3])
def test_costs_and_errors_agree(mode, dimensions):
    random, routes = np.random.default_rng(4), 0
    for _ in range(1000):
        costs = random_costs(random, dimensions)
        ends = [tuple(random.integers(-side, side) for side in costs.shape) for _ in range(2)]
        found, expected = (outcome(it, costs, *ends, *mode) for it in (ours, theirs))
        if isinstance(expected, str):
            assert found == expected
            continue
        routes += 1
        path, cost = found
        assert cost == pytest.approx(expected[1], rel=1e-9)
        assert cost == pytest.approx(cost_of(path, costs, *mode), rel=1e-9)
        assert (path[0], path[-1]) == (expected[0][0], expected[0][-1])
    assert 500 < routes < 1000


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("shape", [(60, 80), (9, 20, 30)])
def test_a_path_without_ties_is_the_same_in_the_same_types(mode, shape):
    costs = np.random.default_rng(5).random(shape)
    ends = [3, 4, 5][: len(shape)], np.array([-1, -2, -3][: len(shape)])
    found, expected = (it(costs, *ends, *mode) for it in (ours, theirs))
    assert repr(found[0]) == repr(expected[0])
    assert (type(found), type(found[1])) == (type(expected), type(expected[1]))


@pytest.mark.parametrize(
    "ends", [((2, 0), (0, 0)), ((0, 0), (0, 3)), ((0, 0), (-3, 0)), ((0, 0, 0), (1, 1))]
)
def test_ends_outside_the_array(ends):
    assert outcome(ours, np.ones((2, 3)), *ends) == outcome(theirs, np.ones((2, 3)), *ends)


def test_a_mask_is_ignored_and_nan_is_impassable():
    masked = np.ma.array([[1, 2, 3]], mask=[[0, 1, 0]])
    assert ours(masked, (0, 0), (0, 2)) == theirs(masked, (0, 0), (0, 2))
    assert ours([[1, np.nan, 1], [9, 9, 9]], (0, 0), (0, 2))[0] == [(0, 0), (1, 1), (0, 2)]


def test_the_signature_is_the_same():
    def parameters(function):
        given = inspect.signature(function).parameters.values()
        return [(it.name, it.kind, it.default) for it in given]

    assert parameters(ours) == parameters(theirs)
