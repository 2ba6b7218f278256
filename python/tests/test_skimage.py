"""`wayfare.skimage` against scikit-image itself."""

import inspect
import itertools
import math

import numpy as np
import pytest
import skimage.graph
from skimage.graph import route_through_array as theirs

import wayfare.skimage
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
    assert min(cells) >= 0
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
        if costs[ends[0]] < 0:
            assert "so is impassable" in found
            continue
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


def random_search(random, name, dimensions):
    """The arguments of the class, and then those of `find_costs`."""
    costs = random_costs(random, dimensions)
    costs[(0,) * dimensions] = 1
    made = {"costs": costs, "fully_connected": random.random() < 0.5}
    if random.random() < 0.3:
        far = 2 if name == "MCP" else 1
        made["offsets"] = random.integers(-far, far + 1, (random.integers(1, 9), dimensions))
    if random.random() < 0.3:
        made["sampling"] = tuple(random.uniform(0.2, 3, dimensions))
    asked = {"starts": random.choice(np.argwhere(costs >= 0), random.integers(1, 4)).tolist()}
    if random.random() < 0.3:
        asked["max_step_cost"] = random.integers(1, 50)
    return made, asked


@pytest.mark.parametrize("name", ["MCP", "MCP_Geometric"])
@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_fields_agree_and_their_paths_cost_as_much(name, dimensions):
    random, steps = np.random.default_rng(7), 0
    for _ in range(200):
        made, asked = random_search(random, name, dimensions)
        mine, other = (getattr(it, name)(**made) for it in (wayfare.skimage, skimage.graph))
        (field, moves), (expected, their_moves) = (it.find_costs(**asked) for it in (mine, other))
        assert np.array_equal(mine.offsets, other.offsets)
        np.testing.assert_allclose(field, expected, rtol=1e-9)
        assert np.array_equal(np.minimum(moves, 0), np.minimum(their_moves, 0))
        for end in random.choice(np.argwhere(moves > -2), 3):
            path = mine.traceback(end)
            cells = np.array([made["costs"][at] for at in path], float)
            lengths = np.linalg.norm(np.diff(path, axis=0) * made.get("sampling", 1), axis=1)
            cost = cells.sum() if name == "MCP" else lengths @ (cells[1:] + cells[:-1]) / 2
            assert list(path[0]) in asked["starts"] and path[-1] == tuple(end)
            assert cost == pytest.approx(field[path[-1]], rel=1e-9)
            steps += len(lengths)
    assert steps > 300


@pytest.mark.parametrize("name", ["MCP", "MCP_Geometric"])
@pytest.mark.parametrize("shape", [(130, 140), (9, 20, 30), (4, 5, 6, 7)])
def test_a_search_without_ties_is_the_same_and_stops_as_early(name, shape):
    costs = np.random.default_rng(8).random(shape)
    starts, ends = [(2,) * len(shape)], [(3,) * len(shape), (-2,) * len(shape)]
    mine, other = (getattr(it, name)(costs) for it in (wayfare.skimage, skimage.graph))
    for more in ((), (ends,), (ends, False), (None, True, 0.3)):
        found, expected = (it.find_costs(starts, *more) for it in (mine, other))
        np.testing.assert_allclose(found[0], expected[0], rtol=1e-9)
        is_reached = expected[0] < np.inf
        assert np.array_equal(found[1][is_reached], expected[1][is_reached])
        assert [it.dtype for it in found] == [it.dtype for it in expected]
        dearest = np.unravel_index(np.where(is_reached, expected[0], 0).argmax(), shape)
        assert repr(mine.traceback(dearest)) == repr(other.traceback(dearest))


def test_the_classes_fail_alike():
    def failures(module):
        costs = np.array([[1, -1, 1]])
        paths = module.MCP(costs)
        paths.find_costs([(0, 0)])
        return [
            outcome(paths.traceback, (0, 2)),
            outcome(paths.traceback, (0, 3)),
            outcome(paths.find_costs, [(1, 0)]),
            outcome(paths.find_costs, [(0, 0)], [(1, 0)]),
            outcome(module.MCP_Geometric, costs, [(0, 2)]),
            outcome(module.MCP_Geometric, costs, None, True, (1,)),
        ]

    assert failures(wayfare.skimage) == failures(skimage.graph)


def test_what_would_mislead_is_refused():
    class Hooked(wayfare.skimage.MCP):
        def goal_reached(self, index, cost):
            return 2

    with pytest.raises(TypeError, match="goal_reached would never be called"):
        Hooked([[1]])
    with pytest.raises(ValueError, match=r"the start \(0, 1\) costs -9999"):
        wayfare.skimage.MCP_Geometric([[1, -9999]]).find_costs([(0, 0), (0, 1)])
