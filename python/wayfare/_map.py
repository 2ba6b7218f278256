"""Maps, from files and arrays."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayfare import _arrays, _native, _rasters
from wayfare.errors import InputError


class Map:
    """A board together with what its file says about it. `read_map` and `from_array` make one.

    Given as a board or an elevation, it brings its nodata, cell size and georeferencing.
    """

    def __init__(self, native: _native.Map) -> None:
        if not isinstance(native, _native.Map):
            raise TypeError("a Map comes from wayfare.read_map or Map.from_array")
        self._native = native

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        *,
        transform: object = None,
        crs: object = None,
        nodata: float | None = None,
    ) -> Map:
        """A copy of an array, with its place. A `DataArray` or a dataset keeps what is not given.

        Args:
            array: Numbers in two dimensions, masked or not.
            transform: An `Affine`, or its numbers `(a, b, c, d, e, f)`. That is rasterio's order,
                in which the corner is `(c, f)`, and not GDAL's.
            crs: An EPSG code, well-known text, or the `CRS` of rasterio or pyproj.
            nodata: The value of the cells that are blocked.

        >>> place = {"transform": (30, 0, 500_000, 0, -30, 4_202_000), "crs": 32633}
        >>> wayfare.Map.from_array([[1, -9], [1, 1]], nodata=-9, **place).cell(500_040, 4_201_990)
        (0, 1)
        """
        name, limit = "the array", _native.max_memory({})
        raster = _rasters.described(array, name, limit) or _rasters.Raster(array)
        raster = raster.overridden(transform, crs, nodata)
        native = _arrays.of_raster(raster, _arrays.Reading(name, limit))
        if raster.transform is not None and len(native.shape) != 2:
            raise InputError(f"{name} is of shape {native.shape}; a transform needs 2 dimensions")
        return cls(raster.place(native, name, is_sized=False))

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of rows and columns, after that of the floors if it has any."""
        return self._native.shape

    @property
    def format(self) -> str:
        """The format that the file was read as."""
        return self._native.format

    @property
    def cell_size(self) -> tuple[float, float] | None:
        """The `(height, width)` of a cell, if the file gives one. Degrees have become metres."""
        return self._native.cell_size

    @property
    def epsg(self) -> int | None:
        """The EPSG code of the coordinate system, if the file gives one."""
        return self._native.epsg

    def values(self) -> NDArray[Any]:
        """A new array of the cells' values: `float64`, or `object` if some are symbols."""
        return _arrays.values_of(self._native)

    def weights(self) -> NDArray[np.float64]:
        """A new array of the cells' weights, with `inf` where blocked, as by nodata."""
        return self._native.weights().reshape(self.shape)

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The `(row, col)` that holds a point in the map's own coordinates."""
        row, col = self._native.ends("start", (float(x), float(y)))[0].tolist()
        return row, col

    def write_field(self, path: str | os.PathLike[str], costs: ArrayLike) -> None:
        """Writes a field of this map as .csv, .npy, .asc or .tif. Rasters are georeferenced."""
        costs = np.require(costs, np.float64, ["ALIGNED"])
        if costs.shape != self.shape:
            raise InputError(f"the shape of the costs is {costs.shape}; expected {self.shape}")
        self._native.write_field(path, costs)

    def __repr__(self) -> str:
        return f"Map(shape={self.shape}, format={self.format!r}, cell_size={self.cell_size})"


def read_map(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    floors: bool | None = None,
    band: int | None = None,
    symbols: Iterable[str] = (),
    header: bool | None = None,
    index: bool | None = None,
    decimal_comma: bool | None = None,
    max_memory: float | str | None = None,
) -> Map:
    """Reads a map. Whatever is skipped or assumed gives an `InputWarning`.

    Args:
        path: The file.
        format: "chars", "table", "json", "movingai", "npy", "asc", "geotiff", "png", "pgm" or
            "jpeg". By default it is found from the content, and then the extension.
        floors: Whether the map has three dimensions. Text then has a blank line between floors.
        band: The band to read, from 1, if a raster has several.
        symbols: Those that may stand among the numbers of a table, besides #, S, G and E.
        header: Whether the first row of text is a header. By default it is detected.
        index: Whether a table's first column names its rows. By default it is detected.
        decimal_comma: Whether a table writes one and a half as 1,5. By default it is detected.
        max_memory: As for `Solver`.

    >>> wayfare.read_map("examples/terrain.asc")
    Map(shape=(40, 60), format='asc', cell_size=(50.0, 50.0))
    """
    keywords = {"format": format, "floors": floors, "band": band, "max_memory": max_memory}
    table = {"header": header, "index": index, "decimal_comma": decimal_comma}
    symbols = [symbols] if isinstance(symbols, str) else list(symbols or ())
    return Map(_native.read_map(path, None, symbols, {**keywords, **table}))
