"""Files in, and files and pictures out."""

import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
from matplotlib.figure import Figure
from matplotlib.image import imread

import wayfare

CELLS = np.array([[1, 99, 1], [1, 2, 1]])
ENDS = {"from_xy": (1001, 4999), "to_xy": [(1029, 4990)]}


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4", "f8"])
def test_a_raster_brings_its_nodata_cell_size_and_place(geotiff, dtype):
    path = geotiff("cost.tif", CELLS.astype(dtype), nodata=99)
    raster = wayfare.read_map(path)
    assert (raster.shape, raster.cell_size, raster.epsg) == ((2, 3), (20, 10), 32633)
    assert raster.weights().tolist() == [[1, np.inf, 1], [1, 2, 1]]
    assert raster.cell(1015, 4970) == (1, 1)
    solver = wayfare.Solver(raster)
    for it in (solver, pickle.loads(pickle.dumps(solver)), wayfare.Solver(path)):
        found = it.route(**ENDS)
        assert found.cost == 70
        assert found.xy()[[0, -1]].tolist() == [[1005, 4990], [1025, 4990]]
        with pytest.warns(wayfare.InputWarning, match="in EPSG:32633"):
            document = json.loads(found.geojson())
        assert document["features"][0]["geometry"]["coordinates"] == found.xy().tolist()
        assert document["crs"]["properties"]["name"].endswith("32633")
    assert wayfare.route(raster, **ENDS, cell_size=1).cost == 5
    assert wayfare.route(raster, **ENDS, blocked=CELLS == 2) is None


def test_options_leave_the_map_as_it_was(geotiff):
    raster = wayfare.read_map(geotiff("cost.tif", CELLS.astype("u1")))
    wayfare.Solver(raster, blocked=2, weight={1: 5})
    assert raster.weights().tolist() == raster.values().tolist() == CELLS.tolist()


def test_an_elevation_lends_its_place_to_an_array(geotiff):
    heights = wayfare.read_map(geotiff("dem.tif", CELLS.astype("f4"), nodata=99))
    assert wayfare.route(np.ones((2, 3)), **ENDS, elevation=heights, climb=100).cost == 160


@pytest.mark.parametrize("place", [{"west": 1005}, {"crs": "EPSG:32634"}])
def test_rasters_that_do_not_line_up(geotiff, place):
    cells = CELLS.astype("u1")
    with pytest.warns(wayfare.InputWarning, match="does not line up"):
        wayfare.Solver(geotiff("cost.tif", cells), elevation=geotiff("dem.tif", cells, **place))


def test_points_need_a_place_on_the_map(geotiff):
    with pytest.raises(wayfare.InputError, match="not georeferenced"):
        wayfare.route(CELLS, **ENDS)
    with pytest.raises(wayfare.InputError, match="outside the map"):
        wayfare.route(geotiff("cost.tif", CELLS.astype("u1")), from_xy=(0, 0))


def test_a_field_is_written_with_the_maps_place(geotiff, tmp_path):
    raster = wayfare.read_map(geotiff("cost.tif", CELLS.astype("u1"), nodata=99))
    costs = wayfare.field(raster, from_xy=ENDS["from_xy"])
    raster.write_field(tmp_path / "reach.tif", costs)
    with rasterio.open(tmp_path / "reach.tif") as written:
        assert written.xy(0, 0) == (1005, 4990)
        assert (written.read(1, masked=True).filled(np.inf) == costs).all()
    with pytest.raises(wayfare.InputError, match="shape"):
        raster.write_field(tmp_path / "reach.tif", costs.T)


def test_moving_ai_implies_eight_moves_even_after_a_pickle(tmp_path):
    path = tmp_path / "yard.map"
    path.write_text("type octile\nheight 2\nwidth 3\nmap\n..T\n...\n")
    solver = pickle.loads(pickle.dumps(wayfare.Solver(path)))
    assert solver.field()[[1, 0], [1, 2]].tolist() == [pytest.approx(2**0.5), np.inf]


def test_messages_name_keywords(tmp_path):
    path = tmp_path / "costs.csv"
    path.write_text("west,east\n1,2\n3,~\n")
    with pytest.warns(wayfare.InputWarning, match="header=False keeps it"):
        assert wayfare.read_map(path, symbols=["~"]).values().tolist() == [[1, 2], [3, "~"]]
    with pytest.raises(wayfare.InputError, match=r"costs.csv, line 3.*symbols="):
        wayfare.read_map(path)
    with pytest.raises(FileNotFoundError) as caught:
        wayfare.read_map(tmp_path / "missing.tif")
    assert caught.value.filename == str(tmp_path / "missing.tif")


def test_pictures(tmp_path):
    found = wayfare.route([["S", "<b>"], ["#", "G"]])
    assert "<b>" in ElementTree.fromstring(found._repr_svg_()).itertext()
    found.picture(tmp_path / "route.svg")
    assert (tmp_path / "route.svg").read_text("utf-8") == found._repr_svg_()
    found.picture(tmp_path / "route.PNG")
    assert imread(tmp_path / "route.PNG").std() > 0
    with pytest.raises(wayfare.InputError, match=r"\.png or \.svg"):
        found.picture(tmp_path / "route.jpg")
    assert pickle.loads(pickle.dumps(found))._repr_svg_() is None


def test_plot_puts_columns_along_x():
    found = wayfare.route(CELLS, blocked=99, elevation=CELLS)
    left, right = Figure().subplots(1, 2)
    assert found.plot(ax=left) is left
    assert left.lines[0].get_xydata().tolist() == found.path[:, ::-1].tolist()
    assert left.images[0].get_array().mask.tolist() == (CELLS == 99).tolist()
    found.plot(right, board=False, c="red")
    assert (len(right.images), right.lines[0].get_color()) == (0, "red")


def test_a_judges_cases_count_against_the_memory_limit():
    with pytest.raises(wayfare.MemoryLimitError, match="fewer cases"):
        wayfare.solve("state-game", ("1 " * 36 + "0 0 5 5\n") * 5000, max_memory="1M")
