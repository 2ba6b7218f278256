from pathlib import Path

import numpy as np
import pytest
import rasterio
from distributed import Client, LocalCluster


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def geotiff(tmp_path):
    """Writes a raster whose cells are 20 high and 10 wide, with its corner at (west, 5000)."""

    def write(name, cells, nodata=None, west=1000, crs="EPSG:32633"):
        cells = np.asarray(cells)
        layout = {"height": cells.shape[0], "width": cells.shape[1], "count": 1}
        place = {"crs": crs, "transform": rasterio.Affine(10, 0, west, 0, -20, 5000)}
        path = tmp_path / name
        with rasterio.open(path, "w", dtype=cells.dtype, nodata=nodata, **layout, **place) as out:
            out.write(cells, 1)
        return path

    return write


@pytest.fixture(scope="module")
def client():
    """That of a real cluster of two worker processes."""
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    cluster = LocalCluster(n_workers=2, threads_per_worker=2, processes=True, **local)
    with cluster, Client(cluster) as client:
        yield client
