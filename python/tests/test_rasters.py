"""xarray, rasterio and geometries, against the same rasters read from their files."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import rasterio
import rioxarray
import shapely
import xarray
from rasterio.features import geometry_mask
from rasterio.warp import transform_geom

import wayfare

CELLS = np.random.default_rng(9).integers(1, 9, (6, 8))
CELLS[2, 1:6] = 99
CORNER = (1005, 4990)


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4"])
def test_every_source_gives_the_field_of_the_file(geotiff, dtype):
    path = geotiff("costs.tif", CELLS.astype(dtype), nodata=99)
    expected = wayfare.field(path, from_xy=CORNER, moves=8)
    assert np.isinf(expected[2, 3]) and expected[0, 1] == 10 * CELLS[0, 1]
    with rasterio.open(path) as dataset, rioxarray.open_rasterio(path) as array:
        place = {"transform": dataset.transform, "crs": dataset.crs, "nodata": 99}
        by_hand = wayfare.Map.from_array(CELLS.astype(dtype), **place)
        assert by_hand.epsg == 32633
        decoded = rioxarray.open_rasterio(path, masked=True)
        lazy = array.chunk(3)
        for board in (dataset, rasterio.band(dataset, 1), array, decoded, lazy, by_hand):
            solver = pickle.loads(pickle.dumps(wayfare.Solver(board, moves=8)))
            np.testing.assert_array_equal(solver.field(from_xy=CORNER), expected)


def test_a_field_keeps_its_place_however_the_array_was_cut(geotiff):
    array = rioxarray.open_rasterio(geotiff("costs.tif", CELLS.astype("i2"), nodata=99))
    expected = wayfare.field(CELLS[1::2, 2:], (0, 0), cell_size=(40, 10))
    part = array[:, 1::2, 2:]
    for board in (part, part.sortby("y"), part.transpose("band", "x", "y")):
        field = wayfare.xarray.field(board, from_xy=(1025, 4970))
        assert (field.dims, field.rio.crs, field.rio.nodata) == (board.dims[1:], 32633, None)
        np.testing.assert_array_equal(field.transpose("y", "x").sel(y=part.y), expected)
    one_row = wayfare.xarray.field(
        array[:, :1], array[:, :1] == CELLS[0, 0], blocked=array[:, :1] > 9
    )
    assert one_row[0, 0] == 0 and one_row[0, 1] in (0, 10 * CELLS[0, 1])


def test_degrees_are_measured_on_the_globe_and_survive_a_pickle():
    coordinates = {"lat": np.arange(59.5, 50, -1, "f4"), "lon": np.arange(-179.5, 180, 1, "f4")}
    world = xarray.DataArray(np.ones((10, 360)), coordinates)
    with pytest.warns(wayfare.InputWarning, match="the board: turned degrees into metres"):
        solver = wayfare.Solver(world)
    for it in (solver, pickle.loads(pickle.dumps(solver))):
        # A degree of longitude at 59.5 degrees north, on WGS 84.
        assert it.route((0, 0), (0, 359)).cost == pytest.approx(56_639, abs=5)
    assert wayfare.route(world, (0, 0), (0, 359), cell_size=1).cost == 359


def test_heights_take_their_scale_and_unit(geotiff):
    path = geotiff("heights.tif", np.array([[0, 100]], "i2"))
    with rasterio.open(path, "r+") as dataset:
        dataset.scales, dataset.units = [0.5], ["ft"]
    with rasterio.open(path) as dataset:
        for heights in (dataset, rioxarray.open_rasterio(path), wayfare.read_map(path)):
            solver = pickle.loads(pickle.dumps(wayfare.Solver([[1, 1]], elevation=heights)))
            assert solver.route().ascent == pytest.approx(50 * 0.3048)


def test_an_array_with_no_place_is_only_numbers():
    indexed = xarray.DataArray(CELLS, {"y": range(6), "x": range(8)})
    for board in (xarray.DataArray(CELLS), indexed):
        np.testing.assert_array_equal(wayfare.xarray.field(board), wayfare.field(CELLS))
    uneven = indexed.assign_coords(x=np.arange(8) ** 2)
    with pytest.warns(wayfare.InputWarning, match="not evenly spaced; give cell_size="):
        wayfare.field(uneven)
    assert wayfare.field(uneven, cell_size=2)[0, 1] == 2 * CELLS[0, 1]


def test_a_mistake_is_named(geotiff):
    array = rioxarray.open_rasterio(geotiff("costs.tif", CELLS.astype("u1")))
    with pytest.raises(wayfare.InputError, match=r"the board has 2 bands; .*\.sel"):
        wayfare.field(xarray.concat([array, array], "band"))
    with pytest.raises(wayfare.InputError, match="crs is given without a transform"):
        wayfare.Map.from_array(CELLS, crs=4326)
    with pytest.raises(wayfare.InputError, match="expected an Affine"):
        wayfare.Map.from_array(CELLS, transform=(10, 10))
    with pytest.raises(wayfare.InputError, match="not georeferenced"):
        wayfare.field(CELLS, shapely.Point(1, 1))
    with pytest.raises(wayfare.InputError, match="covers no cell"):
        wayfare.field(array, shapely.Point(1, 1))


class Frame:
    """What wayfare reads of a `GeoDataFrame`."""

    crs = rasterio.CRS.from_epsg(4326)

    def __init__(self, *shapes):
        geometries = [transform_geom("EPSG:32633", self.crs, it) for it in shapes]
        features = [{"type": "Feature", "geometry": it, "properties": {}} for it in geometries]
        self.__geo_interface__ = {"type": "FeatureCollection", "features": features}


def test_a_copy_keeps_a_barrier_that_was_opened():
    ground = wayfare.Map.from_array(np.ones((1, 3)), transform=(10, 0, 1000, 0, -10, 1000))
    solver = wayfare.Solver(ground, barrier=shapely.Point(1015, 995))
    solver.update({(0, 1): 1})
    assert solver.route().cost == pickle.loads(pickle.dumps(solver)).route().cost == 20


def test_north_on_a_flipped_raster_gets_a_warning():
    ground = wayfare.Map.from_array(np.ones((2, 2)), transform=(10, 0, 1000, 0, 10, 1000))
    with pytest.warns(UserWarning, match="flipped or rotated"):
        wayfare.route(ground, terrain="length + max(north, 0)")


def test_geometries_are_ends_and_barriers(geotiff):
    with rasterio.open(geotiff("costs.tif", CELLS.astype("u1"))) as dataset:
        lake = shapely.Polygon([(1012, 4900), (1063, 4912), (1041, 4973)])
        inside = geometry_mask([lake], CELLS.shape, dataset.transform, invert=True)
        first, last = shapely.Point(CORNER), shapely.Point(1075, 4890)
        solver = wayfare.Solver(dataset)
        np.testing.assert_array_equal(solver.field(lake) == 0, inside)
        expected = solver.matrix([(0, 0), (5, 7)], [inside])
        for starts in ([first, last], Frame(first, last)):
            np.testing.assert_array_equal(solver.matrix(starts, lake), expected)
        assert solver.field({first: 5, last: 0})[0, 0] == 5
        by_cells = solver.route((0, 7), (5, 0), via=[(5, 7), (0, 0)])
        assert solver.route((0, 7), (5, 0), via=Frame(last, first)).cost == by_cells.cost
        for barrier in (lake, [Frame(lake)]):
            fenced = pickle.loads(pickle.dumps(wayfare.Solver(dataset, barrier=barrier)))
            np.testing.assert_array_equal(fenced.field(), wayfare.field(dataset, blocked=inside))


def test_none_of_the_libraries_is_imported():
    script = "import sys, wayfare; wayfare.field([[1]]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"dask", "rasterio", "xarray"}.isdisjoint(modules)


def test_coordinates_in_kilometres_get_a_warning():
    coordinates = {"y": np.arange(6) + 0.5, "x": ("x", np.arange(8) + 0.5, {"units": "km"})}
    board = xarray.DataArray(CELLS, coordinates, ("y", "x"))
    with pytest.warns(wayfare.InputWarning, match="lengths in km"):
        wayfare.field(board)
    assert wayfare.field(board, cell_size=1000)[0, 1] == 1000 * CELLS[0, 1]
