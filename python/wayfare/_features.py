"""Anything with a `__geo_interface__`, as the GeoJSON that Rust reads."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from wayfare._rasters import crs_name


def is_features(given: object) -> bool:
    # On a GeoDataFrame the attribute is a property that converts every row.
    return hasattr(type(given), "__geo_interface__") or hasattr(given, "__geo_interface__")


def geojson(given: Any) -> str:
    """Its geometries, in its `crs`. Without one, they are in the raster's own coordinates."""
    whole = given.__geo_interface__
    parts = whole["features"] if whole["type"] == "FeatureCollection" else [whole]
    geometries = (it["geometry"] if it["type"] == "Feature" else it for it in parts)
    features = [{"type": "Feature", "geometry": it, "properties": None} for it in geometries]
    crs = whole.get("crs") or crs_name(getattr(given, "crs", None))
    collection = {"type": "FeatureCollection", "features": features, "crs": crs}
    return json.dumps(collection, default=_plain)


def _plain(value: Any) -> Any:
    """Coordinates may be NumPy's, and a geometry any object with the interface."""
    return value.__geo_interface__ if is_features(value) else np.asarray(value, float).tolist()
