"""Fields towards goals, corridors, matrices, waypoints, kept searches, and a route's figures."""

import json
import math
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import rasterio

import wayfare

BOARD = np.random.default_rng(1).integers(1, 10, (5, 6))
CELLS = list(np.ndindex(BOARD.shape))


class Fuel:
    START = 3

    def step(self, state, there, terrain):
        return (3 if there > 6 else state - 1, terrain) if state else None

    def rank(self, state):
        return None, -state


def by_row(state, to, terrain):
    return ((state or 0) + to[0]) % 2, terrain + (state or 0)


@pytest.fixture(params=["plain", "turns", Fuel(), by_row])
def solver(request):
    settings = {"turn": 4} if request.param == "turns" else None
    return wayfare.Solver(BOARD, rule=request.param, settings=settings)


def cost(route):
    return math.inf if route is None else route.cost


def test_every_answer_agrees_with_routes(solver):
    start, goal = (0, 0), (4, 5)
    towards = [cost(solver.route(cell, goal)) for cell in CELLS]
    assert solver.field(goal=goal).ravel().tolist() == towards
    assert solver.matrix(CELLS, [goal]).ravel().tolist() == towards
    through = [cost(solver.route(start, goal, via=cell)) for cell in CELLS]
    assert solver.corridor(start, goal).ravel().tolist() == through
    kept = np.isfinite(solver.corridor(start, goal, within="10%")).ravel()
    assert kept.tolist() == [it <= 1.1 * min(through) for it in through]


def test_a_reach_has_the_field_and_the_way_to_each_cell(solver):
    starts = [(4, 0), (0, 5)]
    reach, field = solver.reach(starts, max_cost=15), solver.field(starts, max_cost=15)
    assert reach.cells.tolist() == np.argwhere(np.isfinite(field)).tolist()
    assert [reach.cost(cell) for cell in CELLS] == field.ravel().tolist()
    for cell, price, end in zip(reach.cells, reach.costs, reach.nearest, strict=True):
        assert reach.route(cell).cost == price == solver.route(starts[end], cell).cost
    assert reach.route(np.argwhere(np.isinf(field))[0]) is None


def test_a_flow_steers_by_cell_and_state(solver):
    flow, route = solver.reach(goal=(4, 5)), solver.route((0, 0), (4, 5))
    cell, state = tuple(route.path[1]), route.states[1]
    rest = route.cost - route.step_costs[0]
    assert flow.cost(cell, state) == rest == solver.route(cell, (4, 5), start_state=state).cost
    way = flow.route(cell, state)
    assert flow.next(cell, state) == (tuple(way.path[1]), way.states[1])
    assert flow.next((4, 5)) is None


def test_a_start_state_may_be_one_that_the_rule_never_makes():
    solver = wayfare.Solver(np.ones((1, 9)), rule=Fuel())
    assert solver.route() is None
    assert solver.route(start_state=8).states == list(range(8, -1, -1))
    assert solver.reach(goal=(0, 8)).next((0, 0), 20) == ((0, 1), 19)
    with pytest.raises(wayfare.InputError, match="no state called"):
        wayfare.route(BOARD, rule="turns", start_state="up")


def test_ends_may_have_costs():
    solver, starts = wayfare.Solver(np.ones((1, 5))), {(0, 0): 0, (0, 4): 50}
    assert solver.route(starts, (0, 3)).cost == solver.routes([(starts, (0, 3))])[0].cost == 3
    assert solver.field({(0, 0): 3, (0, 4): 0}).tolist() == [[3, 3, 2, 1, 0]]
    assert solver.field(goal={(0, 0): 3, (0, 4): 0}).tolist() == [[3, 3, 2, 1, 0]]
    assert solver.matrix(starts, {(0, 3): 1}, max_cost=51).tolist() == [[4], [math.inf]]
    assert solver.route({(0, 0): "west", (0, 4): "east"}, (0, 3)).cost == 1
    for wrong in (
        lambda: solver.route((0, 2), starts),
        lambda: solver.route(starts, method="heap"),
        lambda: solver.route({(0, 0): -1}),
        lambda: solver.matrix({(0, 0): math.nan}),
        lambda: solver.field((0, 0), (0, 1)),
    ):
        with pytest.raises(wayfare.InputError):
            wrong()


def test_each_item_of_a_list_is_one_end():
    solver = wayfare.Solver(["A.B..A"])
    assert solver.matrix("A", "B").tolist() == [[2], [3]]
    assert solver.matrix(["A"], ["B", [(0, 3), (0, 4)]]).tolist() == [[2, 1]]
    assert solver.reach(["B", "A"], max_cost=0).nearest.tolist() == [1, 0, 1]
    assert solver.route((0, 1), "B", via="A").cost == 3
    assert solver.route((0, 1), "B", via=[(0, 0), (0, 5)]).cost == 9


def test_the_closest_route_says_that_it_fell_short():
    route = pickle.loads(pickle.dumps(wayfare.route(["S.#G"], closest=True)))
    assert (route.reached, route.path.tolist(), route.length) == (False, [[0, 0], [0, 1]], 1)
    assert wayfare.route(np.ones((2, 2)), (0, 0), (1, 1), closest=True).reached


@pytest.mark.filterwarnings("ignore:the raster has no EPSG")
def test_gdal_reads_the_files(root, tmp_path):
    land, heights = (root / f"examples/{name}.asc" for name in ("terrain", "elevation"))
    solver, ends = wayfare.Solver(land, elevation=heights, moves=8), [(5, 5), (30, 50)]
    field = solver.field(goal=ends, output=tmp_path / "f.tif", nearest=tmp_path / "n.tif")
    with rasterio.open(tmp_path / "f.tif") as costs, rasterio.open(tmp_path / "n.tif") as nearest:
        assert costs.compression == nearest.compression == rasterio.enums.Compression.deflate
        assert np.array_equal(costs.read(1, masked=True).filled(np.inf), field)
        assert (nearest.dtypes, nearest.nodata) == (("int32",), -1)
        numbers = nearest.read(1, masked=True).compressed()
        assert np.array_equal(numbers, solver.reach(goal=ends).nearest)

    route = solver.route(*ends, output=tmp_path / "r.npy")
    assert np.argwhere(np.load(tmp_path / "r.npy")).tolist() == sorted(route.path.tolist())
    rises = np.diff(wayfare.read_map(heights).values()[tuple(route.path.T)])
    assert (route.ascent, route.descent) == (rises[rises > 0].sum(), -rises[rises < 0].sum())
    assert route.length == pytest.approx(np.hypot(*np.diff(route.xy(), axis=0).T).sum())
    properties = json.loads(route.geojson())["features"][0]["properties"]
    assert properties["steepest_grade"] == route.steepest_grade > 0


def test_a_comparison_names_keywords():
    looped = wayfare.compare(["aSAG"], rule="keys", revisits="none")
    assert "revisits='none'" in looped.methods["heap"].note
    assert "revisits='none'" in repr(looped)


def test_a_waypoint_with_a_cost_is_refused():
    with pytest.raises(wayfare.InputError, match="a waypoint has a cost"):
        wayfare.route([[1] * 3] * 3, via={(0, 2): 100, (2, 0): 0})


@pytest.mark.parametrize("cost", [Decimal(50), np.array(50.0), np.float32(50)])
def test_any_kind_of_number_is_a_cost(cost):
    assert wayfare.field(["S..G"], {(0, 1): cost, (0, 3): 0}).tolist() == [[3, 2, 1, 0]]


def test_a_series_by_row_and_column_gives_costs():
    starts = pd.Series({(0, 1): 50, (0, 3): 0})
    assert wayfare.field(["S..G"], starts).tolist() == [[3, 2, 1, 0]]


def test_costs_are_never_dropped_in_silence():
    solver = wayfare.Solver(["S..G"])
    with pytest.raises(TypeError, match=r"cost of the start \(0, 3\) is None"):
        solver.field({(0, 1): 50, (0, 3): None})
    for value in ("50", (50, "E"), np.array([50]), {"cost": 50}):
        with pytest.warns(wayfare.InputWarning, match="not taken as costs"):
            solver.field({(0, 1): value})
    assert solver.field({(0, 1): "clinic"}).tolist() == [[1, 0, 1, 2]]


def test_waypoints_need_an_order():
    with pytest.raises(TypeError, match="a set, which has no order"):
        wayfare.route(["S..G"], via={(0, 1), (0, 2)})


def test_two_outputs_may_not_be_one_file(tmp_path):
    path = tmp_path / "x.csv"
    with pytest.raises(wayfare.InputError, match="twice"):
        wayfare.field(["S..G"], output=path, nearest=path)
    assert not path.exists()


def test_a_walker_may_hold_a_key_that_has_left_the_board():
    solver = wayfare.Solver(["S..Ab.G"], rule="keys")
    assert list(solver.route(start_state="az").states)[-1] == "abz"
    with pytest.raises(wayfare.InputError, match="no state called"):
        solver.route(start_state="north")
    solver = wayfare.Solver(["S##G"], rule="break-walls", settings={"walls": 1_000_000})
    assert solver.route(start_state="999998").cost == 3
    assert solver.route(start_state="999999") is None


@pytest.mark.parametrize(
    ("ask", "error", "words"),
    [
        (lambda solver: solver.update({None: "#"}), TypeError, "the cell is None"),
        (lambda solver: solver.reach().cost(None), TypeError, "the cell is None"),
        (lambda solver: solver.update([(0, 1, 5)]), TypeError, "expected .cell, value."),
        (lambda solver: solver.update({"z": 5}), wayfare.InputError, 'the cell is "z"'),
        (lambda solver: solver.route(via="z"), wayfare.InputError, 'waypoint is "z".*via='),
    ],
)
def test_a_bad_cell_is_not_taken_for_the_goal(ask, error, words):
    with pytest.raises(error, match=words):
        ask(wayfare.Solver(["S..G"]))
