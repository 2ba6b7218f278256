"""Routes on matplotlib's axes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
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
    path: NDArray[np.intp], layers: Layers | None, ax: Axes | None, style: dict[str, Any]
) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    if layers is not None:
        _plot_board(ax, *layers)
    rows, cols = path.T
    (line,) = ax.plot(cols, rows, **(_LINE | normalize_kwargs(style, Line2D)))
    ax.plot(cols[0], rows[0], "o", color=line.get_color(), markerfacecolor="white")
    ax.plot(cols[-1], rows[-1], "s", color=line.get_color())
    return ax


def _plot_board(ax: Axes, board: _native.Map, elevation: _native.Map | None) -> None:
    shape = board.shape
    weights = board.weights().reshape(shape)
    if elevation is not None:
        heights = np.ma.masked_invalid(elevation.weights().reshape(shape))
        weights[np.ma.getmaskarray(heights)] = np.inf
        if min(shape) > 1:
            ax.contour(heights, colors="black", linewidths=0.5, linestyles="solid", alpha=0.35)
    ax.imshow(weights, cmap=_WEIGHTS, origin="upper")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
