"""In a Moving AI map, land and water never meet."""

import pickle

import numpy as np
import pytest

import wayfare

LAND, WATER, SHORE = ((0, 0), (0, 2)), ((1, 0), (1, 2)), ((1, 0), (0, 0))
FROM_WATER = [[np.inf] * 3, [0, 1, 2]]


def counted(state, terrain):
    return min((state or 0) + 1, 3), terrain


@pytest.fixture
def lake(tmp_path):
    path = tmp_path / "lake.map"
    path.write_text("type octile\nheight 2\nwidth 3\nmap\n...\nWWW\n")
    return path


@pytest.mark.parametrize("rule", ["plain", counted])
def test_each_question_keeps_to_the_side_of_its_starts(lake, rule):
    original = wayfare.Solver(lake, rule=rule)
    for solver in (original, pickle.loads(pickle.dumps(original))):
        assert [solver.route(*pair).cost for pair in (WATER, LAND, WATER)] == [2, 2, 2]
        assert solver.field((1, 0)).tolist() == solver.field(goal=(1, 0)).tolist() == FROM_WATER
        assert solver.reach((1, 0)).route((1, 2)).path[:, 0].tolist() == [1, 1, 1]
        assert solver.matrix([(1, 0), (1, 1)], (1, 2)).tolist() == [[2], [1]]
        with pytest.raises(wayfare.InputError, match="goal"):
            solver.route(*SHORE)
    assert wayfare.route(lake, *WATER, rule=rule).cost == 2


def test_states_are_the_rules_own_on_water_too(lake):
    solver = wayfare.Solver(lake, rule=counted)
    assert solver.route(*WATER, start_state=2).states == [2, 3, 3]


def test_a_batch_may_mix_them(lake):
    solver = wayfare.Solver(lake)
    afloat, ashore, error = solver.routes([WATER, LAND, SHORE], return_exceptions=True)
    assert (afloat.path[:, 0].tolist(), ashore.path[:, 0].tolist()) == ([1] * 3, [0] * 3)
    assert str(error).startswith("pairs[2]: ")
    with pytest.raises(wayfare.InputError, match=r"pairs\[0\]"):
        solver.routes([SHORE, SHORE[::-1]])


def test_the_water_follows_an_update(lake):
    solver = wayfare.Solver(lake)
    assert solver.route(*WATER).cost == 2
    solver.update({(1, 1): "."})
    assert solver.route(*WATER) is None


@pytest.mark.parametrize("terrain", "@OTWX")
def test_a_terrain_that_the_file_lacks_is_closed_too(terrain):
    solver = pickle.loads(
        pickle.dumps(wayfare.Solver("type octile\nheight 1\nwidth 3\nmap\n...\n"))
    )
    solver.update({(0, 1): terrain})
    assert solver.route() is None


def test_options_on_the_water_come_first(lake):
    assert wayfare.route(lake, *SHORE, weight={"W": 5}).cost == 1
    with pytest.raises(wayfare.InputError, match="start"):
        wayfare.route(lake, *WATER, blocked="W")
