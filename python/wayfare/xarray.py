"""Fields as labelled arrays. It needs the `xarray` extra."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wayfare import _calls, _rasters
from wayfare._types import Cells, FieldCall, takes

try:
    from xarray import DataArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("wayfare.xarray needs: pip install 'wayfare[xarray]'") from error

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["field"]


@takes(FieldCall)
def field(
    board: DataArray,
    start: Cells | None = None,
    goal: Cells | None = None,
    **given: Unpack[FieldCall],
) -> DataArray:
    """What `wayfare.field` gives, with the board's dimensions, coordinates and system.

    >>> import xarray
    >>> board = xarray.DataArray([[1, 2], [3, 4]], {"y": [7050, 7020], "x": [5010, 5040]})
    >>> float(wayfare.xarray.field(board, from_xy=(5010, 7050)).sel(x=5040, y=7020))
    180.0
    """
    if not isinstance(board, DataArray):
        cure = "wayfare.field takes any board"
        raise TypeError(f"the board is a {type(board).__name__}; expected a DataArray ({cure})")
    costs: DataArray = _rasters.shaped_like(board, _calls.field(board, start, goal, **given))
    return costs
