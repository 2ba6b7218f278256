"""What an xarray `DataArray` or a rasterio dataset says about its cells. Neither is imported here.

A `DataArray` is read by the CF conventions, which rioxarray follows.
"""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from wayfare import _native
from wayfare.errors import InputError, _warn

_AXIS_NAMES = {
    "x": ("x", "lon", "longitude", "easting", "projection_x_coordinate"),
    "y": ("y", "lat", "latitude", "northing", "projection_y_coordinate"),
}
_NODATA_NAMES = ("_FillValue", "missing_value", "nodata")
_UNPLACED = "took its cells as 1 by 1, since"
_EVEN = 0.01
"""Coordinates are evenly spaced if each is within this share of a cell of its place."""
_SAME = 1e-6
"""A stored transform is still that of the coordinates if it is within this share of a cell."""


@dataclass(frozen=True)
class Raster:
    """An array, which may be masked or lazy, and what its source says about it."""

    cells: Any
    nodata: tuple[float, ...] = ()
    transform: tuple[float, ...] | None = None
    """In rasterio's order."""
    crs: str | None = None
    scale: tuple[float, float, str | None] = (1.0, 0.0, None)
    """The factor, the offset and the unit of its numbers."""
    doubt: str | None = None
    """Why its coordinates may not give the lengths that are meant."""

    def place(self, native: _native.Map, name: str, is_sized: bool) -> _native.Map:
        """Gives a map its place and scale. Unless it `is_sized` otherwise, it takes its lengths."""
        if self.doubt and not is_sized:
            _warn(f"{name}: {self.doubt}; give cell_size=")
        return native.placed(name, self.transform, self.crs, self.scale, is_sized)

    def overridden(self, transform: Any, crs: Any, nodata: float | None) -> Raster:
        """The same, with each of these that is not `None`."""
        raster = replace(self, crs=crs_name(crs) or self.crs)
        if nodata is not None:
            raster = replace(raster, nodata=(float(nodata),))
        if transform is not None:
            raster = replace(raster, transform=_affine(transform), doubt=None)
        if crs is not None and raster.transform is None:
            raise InputError("crs is given without a transform, which says where the cells are")
        return raster


def described(board: Any, name: str, max_memory: int) -> Raster | None:
    """The raster of a `DataArray`, a dataset or a band of one. `None` for any other board."""
    if is_data_array(board) and board.ndim >= 2:
        return _of_data_array(without_band(board), name)
    if _is_instance(board, "rasterio", "Band"):
        return _of_dataset(board.ds, board.bidx, name, max_memory)
    if _is_instance(board, "rasterio._io", "DatasetReaderBase"):
        if board.count != 1:
            cure = "choose one, as with rasterio.band(dataset, 1)"
            raise InputError(f"{name} has {board.count} bands; {cure}")
        return _of_dataset(board, 1, name, max_memory)
    return None


def is_data_array(given: object) -> bool:
    return _is_instance(given, "xarray", "DataArray")


def without_band(given: Any) -> Any:
    """rioxarray gives even a raster of one band a dimension for it, which is no floor."""
    return given.squeeze("band") if is_data_array(given) and given.sizes.get("band") == 1 else given


def shaped_like(array: Any, costs: Any) -> Any:
    """A `DataArray` of costs, with the coordinates and the system of another."""
    array = without_band(array)
    labelled = sys.modules["xarray"].DataArray(costs, array.coords, array.dims, "cost")
    for own, theirs in ((labelled.attrs, array.attrs), (labelled.encoding, array.encoding)):
        own.update({key: theirs[key] for key in ("grid_mapping", "crs") if key in theirs})
    return labelled


def crs_name(crs: Any) -> str | None:
    """Well-known text or a code, from either or from the `CRS` of rasterio or pyproj."""
    if isinstance(crs, Integral):
        return f"EPSG:{crs}"
    return (crs.to_wkt() if hasattr(crs, "to_wkt") else str(crs)) if crs else None


def _is_instance(given: object, module: str, kind: str) -> bool:
    """No object can be of a class whose module is yet to be imported."""
    return isinstance(given, getattr(sys.modules.get(module), kind, ()))


def _affine(transform: Any) -> tuple[float, ...]:
    is_affine = hasattr(transform, "to_gdal")
    numbers = np.ravel([getattr(transform, it) for it in "abcdef"] if is_affine else transform)
    if len(numbers) != 6 and numbers[6:].tolist() != [0, 0, 1]:
        expected = "an Affine, or its six numbers a, b, c, d, e, f"
        raise InputError(f"the transform is {transform!r}; expected {expected}")
    return tuple(map(float, numbers[:6]))


def _of_dataset(dataset: Any, band: Any, name: str, max_memory: int) -> Raster:
    if band not in dataset.indexes:
        raise InputError(f"the band of {name} is {band!r}; expected 1 to {dataset.count}")
    size = np.dtype(dataset.dtypes[band - 1]).itemsize
    _native.check_copy(math.prod(dataset.shape) * size, max_memory)
    # Nodata is kept apart from other masks where it can be, so that bytes stay bytes.
    by_nodata = [flag.name for flag in dataset.mask_flag_enums[band - 1]] == ["nodata"]
    return Raster(
        dataset.read(band, masked=not by_nodata),
        (dataset.nodatavals[band - 1],) if by_nodata else (),
        None if dataset.transform.is_identity else _affine(dataset.transform),
        crs_name(dataset.crs),
        (dataset.scales[band - 1], dataset.offsets[band - 1], dataset.units[band - 1]),
    )


def _of_data_array(array: Any, name: str) -> Raster:
    if "band" in array.dims:
        cure = "choose one, as with .sel(band=1)"
        raise InputError(f"{name} has {array.sizes['band']} bands; {cure}")
    attrs = array.attrs
    mapping = _grid_mapping(array)
    axes = {axis: dim for dim in array.dims[-2:] if (axis := _axis_of(array, dim))}
    crs = crs_name(mapping.get("crs_wkt") or mapping.get("spatial_ref") or attrs.get("crs"))
    if crs is None and "x" in axes and _is_longitude(array[axes["x"]]):
        crs = "EPSG:4326"
    nodata = [it for key in _NODATA_NAMES for it in np.ravel(attrs.get(key, ())).tolist()]
    unit = str(attrs.get("units", ""))
    scale = float(attrs.get("scale_factor", 1)), float(attrs.get("add_offset", 0)), unit
    raster = Raster(array.data, tuple(it for it in nodata if it is not None), None, crs, scale)

    transform: tuple[float, ...] | None = None
    if "GeoTransform" in mapping:
        x, x_col, x_row, y, y_col, y_row = map(float, mapping["GeoTransform"].split())
        transform = x_col, x_row, x, y_col, y_row, y
    if len(axes) == 2:
        if crs is None and all(_is_index(array[dim]) for dim in axes.values()):
            return raster
        if (transform := _of_coordinates(array, axes, transform)) is None:
            return replace(raster, doubt=f"{_UNPLACED} its coordinates are not evenly spaced")
        if str(array[axes["x"]].attrs.get("units")).lower().startswith(("km", "kilomet")):
            raster = replace(raster, doubt="took its lengths in km, though heights seldom are")
    if transform is not None and array.ndim > 2:
        return replace(raster, doubt=f"{_UNPLACED} its dimension {array.dims[0]} is read as floors")
    return replace(raster, transform=transform)


def _grid_mapping(array: Any) -> Any:
    """The attributes of the coordinate that holds the system."""
    names = array.attrs.get("grid_mapping"), array.encoding.get("grid_mapping"), "spatial_ref"
    return next((array.coords[it].attrs for it in names if it in array.coords), {})


def _axis_of(array: Any, dim: object) -> str | None:
    """Which of x and y a dimension's coordinates are, if either."""
    if dim not in array.coords or array[dim].dtype.kind not in "iuf":
        return None
    attrs = array[dim].attrs
    words = {str(it).lower() for it in (dim, attrs.get("axis"), attrs.get("standard_name"))}
    return next((axis for axis, names in _AXIS_NAMES.items() if words.intersection(names)), None)


def _is_longitude(x: Any) -> bool:
    is_named = str(x.name).lower() in ("lon", "longitude")
    return is_named or str(x.attrs.get("units")).lower().startswith(("degrees_e", "degree_e"))


def _is_index(centres: Any) -> bool:
    return np.array_equal(centres, np.arange(len(centres)))


def _of_coordinates(
    array: Any, axes: dict[str, Any], stored: tuple[float, ...] | None
) -> tuple[float, ...] | None:
    """Slicing leaves a stored transform stale, so it only supplies the last digits."""
    x = _spacing(array[axes["x"]].values, stored and (stored[0], stored[2]))
    y = _spacing(array[axes["y"]].values, stored and (stored[4], stored[5]))
    if x is None or y is None:
        return None
    if array.dims[-1] == axes["x"]:
        return x[0], 0.0, x[1], 0.0, y[0], y[1]
    return 0.0, x[0], x[1], y[0], 0.0, y[1]


def _spacing(centres: Any, stored: Any) -> tuple[float, float] | None:
    """The step along an axis, and the outer edge of its first cell."""
    rounding = float(np.spacing(abs(centres).max())) if centres.dtype.kind == "f" else 0
    centres, counts = centres.astype(np.float64), np.arange(len(centres))
    if len(centres) > 1:
        step = float(centres[-1] - centres[0]) / (len(centres) - 1)
    else:
        step = stored[0] if stored else 0.0
    slack = max(_EVEN * abs(step), 2 * rounding)
    if not (step and abs(centres - centres[0] - step * counts).max() <= slack):
        return None
    found = step, float(centres[0]) - step / 2
    pairs = zip(found, stored or found)
    step, edge = (old if abs(new - old) <= _SAME * abs(step) else new for new, old in pairs)
    return step, edge
