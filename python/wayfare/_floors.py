"""Between a user's cells and Rust's, which are pairs whose row counts on from floor to floor."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Shape: TypeAlias = tuple[int, ...]
"""`(rows, cols)`, or `(floors, rows, cols)`."""


def axes(shape: Shape) -> tuple[str, ...]:
    """What a message calls the parts of a cell."""
    return ("floor", "row", "col")[-len(shape) :]


def stacked(cells: NDArray[np.intp], shape: Shape) -> NDArray[np.intp]:
    """Rust's pair for each of some cells of the board."""
    if len(shape) == 2:
        return cells
    return np.column_stack([cells[:, 0] * shape[1] + cells[:, 1], cells[:, 2]])


def unstacked(pairs: NDArray[np.intp], shape: Shape) -> NDArray[np.intp]:
    """The cell for each of Rust's pairs."""
    if len(shape) == 2:
        return pairs
    return np.column_stack([*np.divmod(pairs[:, 0], shape[1]), pairs[:, 1]])


def cell_of(pair: tuple[int, int], shape: Shape) -> tuple[int, ...]:
    """The cell for one pair, without a trip through NumPy."""
    return pair if len(shape) == 2 else (*divmod(pair[0], shape[1]), pair[1])
