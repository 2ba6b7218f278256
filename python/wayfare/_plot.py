"""Routes on matplotlib's axes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
from wayfare._floors import Shape
from wayfare._ground import Layers

try:
    from matplotlib import colormaps
    from matplotlib.axes import Axes
    from matplotlib.cbook import normalize_kwargs
    from matplotlib.colors import ListedColormap
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("plot needs matplotlib: pip install 'wayfare[plot]'") from error

_LINE: dict[str, Any] = {"color": "#0b57d0", "linewidth": 2}
_WALL = "#303030"
# The darkest shades are left out, so that walls and the line stand apart from any weight.
_WEIGHTS = ListedColormap(colormaps["YlOrBr"](np.linspace(0, 0.65))).with_extremes(bad=_WALL)


def plot(
    ax: Axes | None,
    layers: Layers | None,
    shape: Shape,
    path: NDArray[np.intp],
    links: NDArray[np.intp],
    wraps: NDArray[np.intp],
    style: dict[str, Any],
) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    if layers is not None:
        _plot_board(ax, *layers)
    points = _points(path, shape)
    floor_changes = np.flatnonzero(np.diff(path[:, :-2], axis=0))
    jumps = np.union1d(links, floor_changes)
    broken = np.insert(points, np.union1d(jumps, wraps) + 1, np.nan, axis=0)
    (line,) = ax.plot(*broken.T, **(_LINE | normalize_kwargs(style, Line2D)))
    for step in jumps:
        ax.plot(*points[step : step + 2].T, ":", color=line.get_color())
    ax.plot(*points[0], "o", color=line.get_color(), markerfacecolor="white")
    ax.plot(*points[-1], "s", color=line.get_color())
    return ax


def _points(path: NDArray[np.intp], shape: Shape) -> NDArray[np.float64]:
    """The `(x, y)` of each cell. Floors lie side by side, a column apart."""
    left = path[:, 0] * (shape[-1] + 1) if len(shape) == 3 else 0
    return np.column_stack([left + path[:, -1], path[:, -2]]).astype(np.float64)


def _plot_board(ax: Axes, board: _native.Map, elevation: _native.Map | None) -> None:
    shape = board.shape
    weights = board.weights().reshape(shape)
    if len(shape) == 3:
        spaced = np.pad(weights, [(0, 0), (0, 0), (0, 1)], constant_values=np.inf)
        weights = np.concatenate(spaced, axis=1)[:, :-1]
    if elevation is not None:
        heights = np.ma.masked_invalid(elevation.weights().reshape(shape))
        weights[np.ma.getmaskarray(heights)] = np.inf
        if min(shape) > 1:
            ax.contour(heights, colors="black", linewidths=0.5, linestyles="solid", alpha=0.35)
    ax.imshow(weights, cmap=_WEIGHTS, origin="upper")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
