"""Ranges of values, and tables of weights."""

import pickle

import numpy as np
import pytest

import wayfare

ROW = np.array([[11, 11, 21, 24, 42, 90]])


def test_ranges_on_a_raster_equal_weights_worked_out_by_numpy():
    depth = np.random.default_rng(1).uniform(-5, 50, (30, 30)).astype(np.float32)
    depth[0, 0] = 1
    weights = np.select([depth < 0, depth <= 10, depth > 40], [np.inf, 2, 7], 3)
    named = wayfare.field(
        depth, (0, 0), blocked="<0", weight={"0..10": 2, ">40": 7}, other_weight=3
    )
    np.testing.assert_array_equal(named, wayfare.field(weights, (0, 0)))


def test_a_range_applies_to_digits():
    assert wayfare.route(["1239"], weight={"2..3": 0}).cost == 9


def test_a_mask_leaves_symbols_to_the_other_weight():
    mask = [[False, False, False], [True, True, True]]
    assert wayfare.route(["abc", "aaa"], (0, 0), (0, 2), blocked=mask, other_weight=4).cost == 8


def test_a_table_is_read_once(tmp_path):
    table = tmp_path / "w.csv"
    table.write_text("class,cost\n11..42,1\n90,5\n")
    solvers = [wayfare.Solver(ROW, weights=path) for path in (table, str(table))]
    table.unlink()
    assert [pickle.loads(pickle.dumps(solver)).route().cost for solver in solvers] == [9, 9]


def test_a_table_must_be_whole():
    with pytest.raises(wayfare.InputError, match=r"no weight for 90.*other_weight="):
        wayfare.route(ROW, weights={"11..42": 1})
    assert wayfare.route(ROW, weights={"11..42": 1}, other_weight=0).cost == 4


def test_a_dash_is_no_range():
    with pytest.warns(UserWarning, match=r"21\.\.24"):
        assert wayfare.route(ROW, weight={"21-24": 0}).cost == 188
