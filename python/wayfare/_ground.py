"""The board and the elevation that a solver shares with its routes."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wayfare import _features, _native

Layers: TypeAlias = tuple[_native.Map, _native.Map | None]
"""The board, and any elevation."""


class Ground:
    """Holds the maps, and so lets a route outlive its solver's labels, until the board changes.

    From then on it asks the solver each time: an update copies the cells if anything shares them.
    """

    __slots__ = ("_source", "shape")

    def __init__(self, layers: Layers) -> None:
        self._source: Layers | _native.Solver = layers
        self.shape = layers[0].shape

    def follow(self, solver: _native.Solver) -> None:
        self._source = solver

    def layers(self) -> Layers:
        source = self._source
        return source if isinstance(source, tuple) else source.layers()

    def ends(self, end: str, given: str | float | None) -> NDArray[np.intp]:
        return self.layers()[0].ends(end, given)

    def features(self, end: str, given: object) -> list[NDArray[np.intp]]:
        """The cells of each feature. One that is off the map has none, unless it is a waypoint."""
        return self.layers()[0].features(_features.geojson(given), end == "waypoint")
