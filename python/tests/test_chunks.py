"""Fields by chunks on a real cluster, against the field of one process."""

import os
import sys
from collections import Counter

import cloudpickle
import dask.array as da
import numpy as np
import pytest
import rioxarray
import shapely
import xarray
from distributed import Client

import wayfare
import wayfare.dask
from wayfare._chunked_field import ChunkedField

# The workers cannot import this file, so its rules travel as those of a notebook do.
cloudpickle.register_pickle_by_value(sys.modules[__name__])

RANDOM = np.random.default_rng(10)
SHAPE, CHUNKS = (31, 41), (15, 14)
BOARD = RANDOM.integers(1, 6, SHAPE).astype("u1")
WALLS = RANDOM.random(SHAPE) < 0.15
WALLS[:3, :3] = False
REALS = RANDOM.uniform(1, 3, SHAPE)
# The only 9 and the only 7 are far from each other, and from most chunks.
RARE = BOARD.copy()
RARE[1, 38], RARE[20:, 5:9] = 9, 7


def check(client, board, start=(0, 0), chunks=CHUNKS, **options):
    expected = wayfare.field(board, start, **options)
    assert np.isfinite(expected).sum() > 20
    found = wayfare.dask.field(da.from_array(board, chunks), start, client=client, **options)
    assert found.chunks == da.from_array(board, chunks).chunks
    np.testing.assert_allclose(found.compute(), expected, rtol=1e-12)


@pytest.fixture
def searches(monkeypatch):
    """How often each chunk is searched."""
    counts, take = Counter(), ChunkedField._take

    def counted(self, index, border):
        counts[index] += 1
        take(self, index, border)

    monkeypatch.setattr(ChunkedField, "_take", counted)
    return counts


@pytest.mark.parametrize(
    "options",
    [
        {"moves": 8, "charge_start": True, "max_cost": 60},
        {"moves": 16, "rule": "turns", "settings": {"turn": 2, "max_angle": 45, "min_run": 2}},
        {"rule": "curves", "settings": {"radius": 1.5}, "blocked": None},
        {"rule": "break-walls", "settings": {"walls": 2}, "weight": {5: np.inf}},
        {"rule": "ice"},
        {"rule": "state-game"},
        {"moves": [(0, 3), (1, 0), (-2, -1)], "wrap": "rows,cols"},
        {"moves": 8, "wrap": "cols", "chunks": (15, -1)},
        {"moves": 8, "elevation": REALS, "terrain": "tobler * mud", "layers": {"mud": REALS}},
        {"start": {(30, 40): 0, "*,0": 40.5}, "rule": "turns", "settings": {"max_run": 3}},
    ],
    ids=lambda options: "-".join(options) + str(options.get("rule", "")),
)
def test_options_mean_the_same(client, options):
    check(client, BOARD, **{"blocked": WALLS, **options})


def keyed(state, there, terrain, symbols):
    """A 7 is a door, whose key is the board's greatest value."""
    if there != 7 or state:
        return (frozenset([there]) if there == max(symbols) else state), terrain


def wary(state, near, terrain):
    """A step beside a wall or the edge is cheaper, so a false edge would show."""
    return None, terrain * (0.1 if near(0, 8) is None or near(-3, 0) is None else 1)


def scarred(state, there, terrain):
    return state or there > 2.99, terrain * (0.5 if state else 1)


def hilly(here, there):
    return None, abs(there - here)


@pytest.mark.parametrize(
    ("rule", "board"),
    [
        (keyed, RARE),
        (wary, RARE),
        (scarred, np.where(np.arange(SHAPE[1]) < 12, REALS, 1.5)),
        (hilly, BOARD - 3.0),
    ],
)
def test_a_python_rule_reads_the_whole_boards_cells(client, rule, board):
    check(client, board, rule=rule)


def test_a_rule_files_states_travel(client, tmp_path):
    (tmp_path / "rule.py").write_text(
        "import collections\n"
        "State = collections.namedtuple('State', 'odd')\n"
        "START = State(1)\n"
        "def step(state, terrain): return State(1 - state.odd), terrain * (1 + state.odd)\n"
        "def accept(state, here): return state.odd or here > 2\n"
    )
    check(client, BOARD, rule=tmp_path / "rule.py")


def test_a_route_may_wind_through_the_chunks_many_times(client, searches):
    board = np.ones((13, 12))
    board[1::4, :-1] = board[3::4, 1:] = np.nan
    check(client, board, chunks=(13, 4), rule="turns", settings={"turn": 3})
    assert searches[0, 1] >= 7


def test_open_ground_is_searched_about_once_and_the_unreached_never(client, searches):
    board = RANDOM.uniform(1, 10, (512, 384))
    board[380:384] = np.nan
    check(client, board, (150, 170), 128, moves=8)
    # Which worker finishes first decides a few of the repeats.
    assert len(searches) == 9 and searches.total() < 2 * 9


def test_a_data_array_keeps_its_place(client, geotiff):
    costs = geotiff("costs.tif", np.where(WALLS, 99, BOARD).astype("i2"), nodata=99)
    heights = geotiff("heights.tif", REALS)
    board, relief = (rioxarray.open_rasterio(it, chunks=16) for it in (costs, heights))
    start, options = shapely.Point(1005, 4990), {"moves": 8, "climb": 3}
    found = wayfare.dask.field(board, start, elevation=relief.chunk(9), **options)
    assert (found.chunks, found.rio.crs) == (board.chunks[1:], 32633)
    np.testing.assert_allclose(found, wayfare.field(costs, start, elevation=heights, **options))
    for start in (board == 5, 5):
        np.testing.assert_array_equal(wayfare.dask.field(board, start), wayfare.field(costs, 5))


@pytest.mark.filterwarnings("ignore:.*turned degrees into metres")
def test_a_globe_wraps_and_each_row_has_its_own_lengths(client):
    place = {"lat": np.arange(85, -90, -10), "lon": np.arange(-175, 180, 10)}
    world = xarray.DataArray(REALS[:18, :36], place)
    found = wayfare.dask.field(world.chunk(12), from_xy=(170, 60), moves=8)
    expected = wayfare.field(world, from_xy=(170, 60), moves=8)
    np.testing.assert_allclose(found, expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"link": 3}, "cannot take link, as"),
        ({"rule": lambda at: (None, 1)}, "the rule reads `at`"),
        ({"rule": lambda state: ((state or 0) + 1, 1)}, "as the rule has many states"),
        ({"start": (31, 0)}, "outside the board of 31 x 41"),
        ({"start": 8}, "which no cell holds"),
        ({"blocked": "1..5"}, "every start is blocked"),
        ({"weight": {9: -1}}, r"chunk at \(0, 28\), counting from \(0, 27\): .*\(1, 11\)"),
        ({"elevation": REALS[1:]}, r"the shape of the elevation is \(30, 41\)"),
    ],
)
def test_what_cannot_be_exact_is_refused(client, options, message):
    with pytest.raises(wayfare.InputError, match=message):
        wayfare.dask.field(da.from_array(RARE, CHUNKS), **options)


def test_whole_costs_past_2_to_the_53_are_refused_as_in_one_process(client):
    board = np.ones((6, 12))
    board[:, 5] = 2.0**53 - 7
    with pytest.raises(wayfare.InputError, match=r"reaches 2\^53"):
        wayfare.field(board, (0, 0))
    with pytest.raises(wayfare.InputError, match=r"reaches 2\^53 at cell \(3, 5\).*blocked="):
        wayfare.dask.field(da.from_array(board[:, :6], 2), (0, 0))
    with pytest.raises(wayfare.InputError, match=r"reaches 2\^53"):
        wayfare.dask.field(da.from_array(board, 4), (0, 0))
    check(client, board, chunks=4, max_cost=100)
    check(client, board, chunks=4, moves=8)


def test_a_huge_cost_that_a_later_search_improves_is_no_error(client):
    board = np.ones((6, 8))
    board[2, :6] = np.nan
    board[2, 0] = 2.0**53 - 100
    board[3, 0] = 200
    check(client, board, chunks=(6, 4))


def test_a_killed_worker_does_not_spoil_the_field(client, monkeypatch):
    take, killed = ChunkedField._take, []

    def fatal(self, index, border):
        if index == (1, 1) and not killed:
            [[worker, *_]] = client.who_has([self._searches[0, 0]]).values()
            killed.extend(client.run(os.getpid, workers=[worker]).values())
            os.kill(killed[0], 9)
        take(self, index, border)

    monkeypatch.setattr(ChunkedField, "_take", fatal)
    check(client, BOARD, rule="turns", settings={"turn": 2})
    assert killed and killed[0] not in client.run(os.getpid).values()


def test_the_labels_may_exceed_a_workers_memory():
    # Every cell has room for a label in each state, but a town of few streets is quick to search.
    board = np.full((150, 9600), np.nan, "f4")
    board[::20] = board[:, ::20] = 1.5
    limit, options = 300e6, {"rule": "turns", "settings": {"max_run": 20}}
    with pytest.raises(wayfare.MemoryLimitError):
        wayfare.field(board, max_memory=limit, without=["contract"], **options)
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, memory_limit=limit, **local) as client:
        before = client.run(os.getpid)
        check(client, board, chunks=(150, 600), engine="buckets", **options)
        assert client.run(os.getpid) == before
