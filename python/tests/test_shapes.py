"""Links, wrapping edges, hexagons and floors, against a search written out by hand."""

import heapq
import itertools
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure

import wayfare

CUBE = [move for move in itertools.product((-1, 0, 1), repeat=3) if any(move)]
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
MOVES = {
    4: SIDES,
    "hex": [*SIDES, (-1, 1), (1, -1)],
    6: [move for move in CUBE if move.count(0) == 2],
    18: [move for move in CUBE if 0 in move],
    26: CUBE,
}
VOLUME = np.arange(1, 25).reshape(2, 3, 4)


def costs_from(start, board, moves, wraps=False, links=()):
    costs, queue = np.full(board.shape, np.inf), [(0.0, start)]
    while queue:
        cost, at = heapq.heappop(queue)
        if costs[at] < np.inf or board[at] == np.inf:
            continue
        costs[at] = cost
        for move in MOVES[moves]:
            to = tuple(np.add(at, move) % board.shape)
            if wraps or to == tuple(np.add(at, move)):
                length = 1 if moves == "hex" else math.hypot(*move)
                heapq.heappush(queue, (cost + length * board[to], to))
        for _, to, price in (link for link in links if link[0] == at):
            heapq.heappush(queue, (cost + price, to))
    return costs


@pytest.mark.filterwarnings("ignore::wayfare.InputWarning")
@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize("seed", range(6))
def test_every_answer_agrees_with_a_search_by_hand(moves, seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.integers(3, 6, len(MOVES[moves][0])))
    board = random.choice([1, 2, 5, 9, 9, np.inf], shape)
    cells = [tuple(cell) for cell in random.permutation(np.argwhere(board < np.inf)).tolist()]
    start, goal, stop = cells[:3]
    links = [(cells[-1], cells[1], 0.5), (cells[0], cells[-2], 3)]
    wraps = seed % 2 == 1
    wrap = ["floors", "rows", "cols"][-len(shape) :] if wraps else []
    solver = wayfare.Solver(np.asfortranarray(board), moves=moves, wrap=wrap, links=links)
    solver = pickle.loads(pickle.dumps(solver))

    by_hand = {cell: costs_from(cell, board, moves, wraps, links) for cell in cells}
    away, towards = by_hand[start], np.full(shape, np.inf)
    for cell, costs in by_hand.items():
        towards[cell] = costs[goal]
    assert solver.field(start) == pytest.approx(away)
    assert solver.field(goal=goal) == pytest.approx(towards)
    assert solver.corridor(start, goal) == pytest.approx(away + towards)
    assert solver.matrix([start, stop], [goal])[:, 0] == pytest.approx([away[goal], towards[stop]])
    via = solver.route(start, goal, via=[stop], verify=True)
    assert (via.cost if via else np.inf) == pytest.approx(away[stop] + towards[stop])

    flow = solver.reach(goal=goal)
    assert flow.cells.tolist() == np.argwhere(towards < np.inf).tolist()
    for cell in map(tuple, flow.cells.tolist()):
        [route] = solver.routes([cell + goal])
        assert route.cost == pytest.approx(towards[cell]) == flow.cost(cell)
        path = list(map(tuple, route.path.tolist()))
        assert (path[0], path[-1]) == (cell, goal)
        for step, price in enumerate(route.step_costs):
            is_move = tuple(np.subtract(path[step + 1], path[step])) in MOVES[moves]
            if step in route.links:
                assert (*path[step : step + 2], price) in links
            else:
                assert is_move != (step in route.wraps)
        if cell != goal:
            assert flow.next(cell)[0] == tuple(flow.route(cell).path[1])

    board[stop] = np.inf
    solver.update({stop: np.inf})
    updated = pickle.loads(pickle.dumps(solver))
    assert updated.field(start) == pytest.approx(costs_from(start, board, moves, wraps, links))


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("S#\n##\n\n.2\n#G", {"floors": True}),
        (["S#", "##", "", ".2", "#G"], {"floors": True}),
        ([["S#", "##"], [".2", "#G"]], {"floors": True}),
        (["S#\n##\n", ".2\r\n#G"], {"floors": True}),
        (np.array([["S#", "##"], [".2", "#G"]]), {"floors": True}),
        ([[["S", "#"], ["#", "#"]], [[".", 2], ["#", "G"]]], {}),
        ([[[1, None], [None, None]], [[1, 2], [None, 1]]], {}),
        ([np.ma.masked_equal([[1, 0], [0, 0]], 0), [[1, 2], np.ma.masked_equal([0, 1], 0)]], {}),
        (np.array([[[1, 0], [0, 0]], [[1, 2], [0, 1]]], ">i2"), {"blocked": 0}),
        (
            [[[1, 1], [1, 1]], [[1, 2], [1, 1]]],
            {"blocked": [[[False, True], [True, True]], [[False, False], [True, False]]]},
        ),
    ],
)
def test_each_form_of_floors(board, options):
    route = wayfare.route(board, **options)
    assert (route.cost, route.path.tolist()) == (4, [[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 1]])


def test_a_map_with_floors(tmp_path):
    np.save(tmp_path / "volume.npy", VOLUME)
    volume = pickle.loads(pickle.dumps(wayfare.read_map(tmp_path / "volume.npy", floors=True)))
    assert (volume.shape, volume.values().tolist()) == (VOLUME.shape, VOLUME.tolist())
    costs = wayfare.field(volume, (0, 0, 0), nearest=tmp_path / "nearest.npy")
    volume.write_field(tmp_path / "costs.npy", costs)
    assert np.load(tmp_path / "costs.npy").tolist() == costs.tolist()
    assert np.load(tmp_path / "nearest.npy").shape == VOLUME.shape


@pytest.mark.parametrize(
    "goal", [18, "1,1,1", "1,1,*", VOLUME == 18, [VOLUME == 18], np.array([1, 1, 1])]
)
def test_each_form_of_an_end_on_floors(goal):
    assert wayfare.route(VOLUME, (0, 1, 1), goal).path.tolist() == [[0, 1, 1], [1, 1, 1]]


def test_nearest_ends_and_the_closest_cell_on_floors():
    board = [["1#1"], ["111"], ["##1"]]
    reach = wayfare.Solver(board, floors=True).reach({(0, 0, 0): 0.5, (2, 0, 2): 0})
    assert reach.nearest.tolist() == [0, 1, 0, 1, 1, 1]
    short = wayfare.route(board, (0, 0, 2), (2, 0, 0), floors=True, closest=True)
    assert repr(short) == "Route(cost=3, steps=3, start=(0, 0, 2), end=(1, 0, 0), reached=False)"


def test_cell_size_and_listed_moves_are_triples():
    route = wayfare.route(np.ones((2, 1, 2)), moves=[(1, 0, 1)], cell_size=(3, 9, 4))
    assert (route.cost, route.length) == (5, 5)


def test_a_rule_reads_links_and_looks_around():
    class Ferry:
        START = "foot"

        def step(self, state, near):
            return state, 1 + (near(0, 1) is None)

        def link(self, name, terrain):
            return name, 2 * terrain

    links = [((0, 0), (0, 2), None, "boat"), [np.array([0, 3]), (0, 5)]]
    route = wayfare.route([".#..#."], rule=Ferry(), links=iter(links), link_price=3)
    assert (route.step_costs.tolist(), route.links.tolist()) == ([6, 2, 6], [0, 2])
    assert route.states == ["foot", "boat", "boat", None]


@pytest.mark.parametrize("link", [7, "7", [7], "6..8", np.array([7])])
def test_linked_values_follow_an_update(link):
    assert wayfare.route([[7, 9, 9, 7]], link=link, link_price=2).cost == 2
    solver = wayfare.Solver([[7, 9, 7, 9, 1]], link=link)
    solver.update({(0, 4): 7})
    assert solver.route().links.tolist() == [0]


def test_a_table_of_links_travels_in_a_pickle(tmp_path):
    table = tmp_path / "links.csv"
    table.write_text("0,0,0,1,2,3,0.5,lift\n")
    pickled = pickle.dumps(wayfare.Solver(VOLUME, links=str(table)))
    table.unlink()
    for keyword in ("links", "weights"):
        with pytest.raises(FileNotFoundError):
            wayfare.Solver(VOLUME, **{keyword: table})
    route = pickle.loads(pickle.dumps(pickle.loads(pickled).route()))
    assert (route.cost, route.links.tolist(), route.wraps.tolist()) == (0.5, [0], [])
    assert route.path.tolist() == [[0, 0, 0], [1, 2, 3]]


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (VOLUME, {"start": (0, 1)}, r"start \(0, 1\) is a pair, but the board is 2 x 3 x 4"),
        (VOLUME, {"via": [(0, 1)]}, r"waypoint \(0, 1\) is a pair.*\(floor, row, col\)"),
        (VOLUME, {"goal": "0,1"}, "a pair"),
        (VOLUME[0], {"goal": (0, 1, 1)}, r"goal \(0, 1, 1\) is a triple"),
        (VOLUME, {"goal": (0, 3, 0)}, r"goal \(0, 3, 0\) is outside the board of 2 x 3 x 4"),
        (VOLUME, {"goal": np.where(VOLUME > 21)}, "three arrays"),
        (VOLUME, {"blocked": 1}, r"\(0, 0, 0\)"),
        (VOLUME, {"moves": 8}, "floors"),
        (VOLUME, {"cell_size": (1, 2)}, "a pair"),
        (VOLUME[0], {"elevation": VOLUME[:1]}, "elevation"),
        (VOLUME[0], {"floors": True}, "floors=True needs a board of three dimensions"),
        (VOLUME[0], {"wrap": "floors"}, "floors"),
        (VOLUME, {"links": [((0, 0), (1, 1))]}, "link 0 is 0,0, a pair"),
        (VOLUME[0], {"links": [((0, 0), (1, 1)), ((0, 0), (3, 0))]}, "link 1 is 3,0, outside"),
        (VOLUME[0], {"links": [((0, 0), (-1, 0))]}, "link 0"),
        (VOLUME[0], {"links": [((0, 0), (1, 0), math.nan)]}, "link 0"),
        (VOLUME[0], {"links": [((0, 0), (1, 0))] * 999 + [()]}, r"^.{,120}; link 999: .{,80}$"),
        ([[[1], [1]], [[1]]], {}, "floor 1 of the board is 1; expected 2, as in floor 0"),
        ([["..", ".."], ["..", "."]], {"floors": True}, "row 1 of floor 1 of the board is 1"),
        ([[[1, 1]], [[1, -2]]], {}, r"\(1, 0, 1\)"),
        (np.ones((0, 2, 2)), {}, "empty"),
        (np.ones((1, 1, 1, 1)), {}, "2 dimensions, or 3"),
    ],
)
def test_a_mistake_is_named(board, options, message):
    with pytest.raises(wayfare.InputError, match=message):
        wayfare.route(board, **options)


def test_a_plot_lays_floors_side_by_side_and_draws_no_line_across_the_board():
    route = wayfare.route(
        [["S#a"], ["a.G"]], floors=True, wrap="cols", moves=[(0, 0, -1)], link="a"
    )
    assert (route.wraps.tolist(), route.links.tolist()) == ([0, 2], [1])
    axes = route.plot(Figure().subplots())
    walked, jump = (line.get_xdata() for line in axes.lines[:2])
    np.testing.assert_array_equal(walked, [0, np.nan, 2, np.nan, 4, np.nan, 6])
    assert (jump.tolist(), axes.images[0].get_array().shape) == ([2, 4], (1, 7))


def test_a_route_is_drawn_as_the_command_draws_it(tmp_path):
    board, ours, theirs = (tmp_path / name for name in ("board.txt", "ours.svg", "theirs.svg"))
    board.write_text("S##a\n\n#a.G\n")
    wayfare.route(board, floors=True, wrap="cols", link="a").picture(ours)
    flags = ["--floors", "--wrap", "cols", "--link", "a", "--picture", theirs]
    subprocess.run([sys.executable, "-m", "wayfare", "route", board, *flags], check=True)
    assert ours.read_text() == theirs.read_text()
