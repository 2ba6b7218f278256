"""What a search returns."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
from wayfare._floors import unstacked
from wayfare._ground import Ground, Layers
from wayfare.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Stats:
    """Diagnostics of one search. The names of engines, the reason and the counters may change."""

    engine: str
    reason: str
    """Why the planner chose that engine."""
    compile_ms: float
    search_ms: float
    states: int
    """The states that have a label on each cell, or for a lazy table those met so far."""
    expanded: int
    """Labels expanded."""


class Route:
    """A cheapest walk from a start to a goal. In a notebook it draws itself.

    >>> found = wayfare.route([[1, 9], [2, 3]])
    >>> found
    Route(cost=5, steps=2, start=(0, 0), goal=(1, 1))
    >>> found.step_costs
    array([2., 3.])

    A pickle leaves the board out, so a route that has been through one cannot be drawn.
    """

    cost: float
    """The sum of `step_costs`, plus any cost of the start."""

    _ground: Ground | None = None

    def __init__(
        self, found: _native.Found, ground: Ground, states: Sequence[object] | None = None
    ) -> None:
        self.cost = found.cost()
        self._found = found
        self._ground = ground
        self._shape = ground.shape
        self._numbered_states = states

    @cached_property
    def path(self) -> NDArray[np.intp]:
        """An `(n, 2)` array of `(row, col)`, from start to goal. On floors it holds triples."""
        return unstacked(self._found.path(), self._shape)

    @cached_property
    def states(self) -> list[Any]:
        """The state on each cell: a Python rule's own objects, or a built-in rule's strings."""
        if self._numbered_states is None:
            return self._found.descriptions()
        return [self._numbered_states[number] for number in self._found.state_ids()]

    @cached_property
    def step_costs(self) -> NDArray[np.float64]:
        """The price of each step."""
        return self._found.step_costs()

    @cached_property
    def links(self) -> NDArray[np.intp]:
        """The steps that are links. Step `i` goes from `path[i]` to `path[i + 1]`."""
        return np.array(self._found.links(), np.intp)

    @cached_property
    def wraps(self) -> NDArray[np.intp]:
        """The steps that cross an edge that wraps."""
        return np.array(self._found.wraps(), np.intp)

    @cached_property
    def reached(self) -> bool:
        """Whether it ends on a goal. Only under `closest=True` may it not."""
        return self._found.reached()

    @property
    def length(self) -> float:
        """The length in the unit of the cell size, leaving out elevation and links."""
        return self._summary["length"]

    @property
    def ascent(self) -> float | None:
        """The sum of the rises from cell to cell of the path, or `None` without an elevation."""
        return self._summary.get("ascent")

    @property
    def descent(self) -> float | None:
        """The sum of the falls."""
        return self._summary.get("descent")

    @property
    def steepest_grade(self) -> float | None:
        """The steepest step, up or down, as a ratio."""
        return self._summary.get("steepest_grade")

    @cached_property
    def stats(self) -> Stats:
        """How the route was found."""
        return Stats(*self._found.stats)

    def xy(self) -> NDArray[np.float64]:
        """The centres of the path's cells in a georeferenced map's own `(x, y)`, as `(n, 2)`."""
        return np.array(self._drawing().xy())

    def geojson(self) -> str:
        """The route as a GeoJSON line, in a georeferenced map's own coordinates."""
        return self._drawing().geojson()

    def show(self) -> None:
        """Prints the board with the route on it, and a list of the steps."""
        print("\n".join(filter(None, self._drawing().text())), end="")

    def picture(self, path: str | os.PathLike[str]) -> None:
        """Draws the board and the route in a .png or .svg file."""
        self._drawing().write(path)

    def plot(self, ax: Axes | None = None, *, board: bool = True, **style: Any) -> Axes:
        """Plots the route with matplotlib, columns along x and rows down y, and returns the axes.

        Floors lie side by side. Links and changes of floor are dotted.

        Args:
            ax: By default, the current axes.
            board: Whether to draw the weights under it, with any elevation as contours.
            style: Keywords for the line, as for `Axes.plot`.
        """
        from wayfare._plot import plot

        layers = self._drawn_on() if board else None
        return plot(ax, layers, self._shape, self.path, self.links, self.wraps, style)

    def __repr__(self) -> str:
        cost = int(self.cost) if self.cost.is_integer() and self.cost < 1e16 else f"{self.cost:.6g}"
        start, goal = map(tuple, self.path[[0, -1]].tolist())
        end = f"goal={goal}" if self.reached else f"end={goal}, reached=False"
        return f"Route(cost={cost}, steps={len(self.path) - 1}, start={start}, {end})"

    def __getstate__(self) -> dict[str, object]:
        parts = "cost", "states", "_found", "_shape", "_summary"
        return {part: getattr(self, part) for part in parts}

    def _repr_svg_(self) -> str | None:
        return None if self._ground is None else self._drawing().svg()

    @cached_property
    def _summary(self) -> dict[str, float]:
        return dict(self._drawing().summary())

    def _drawn_on(self) -> Layers:
        if self._ground is None:
            raise InputError("this route has no board, because a pickle or a copy leaves it out")
        return self._ground.layers()

    def _drawing(self) -> _native.Drawing:
        return _native.Drawing(self._found, *self._drawn_on())
