"""The search behind `wayfare.skimage.MCP`, on an array of any number of dimensions.

All axes but the first are laid end to end as the columns of one board, with walls between, so that
every offset is a move.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayfare import _native
from wayfare._compiled import Compiled
from wayfare._recipe import recipe_of

Cell = tuple[int, ...]

START, UNREACHED = -1, -2
"""What stands for the index of a cell's last move, where it has none."""

_SAFE_BITS = 20
"""With costs below 2 to this power, no total can be too large to be exact."""


def flood(
    costs: NDArray[Any],
    starts: Sequence[Cell],
    offsets: NDArray[Any],
    sampling: Sequence[float] | None,
) -> tuple[NDArray[np.float64], NDArray[np.int16]]:
    """The cost of each cell from passable starts, and the index of the offset that enters it.

    With `sampling`, a step costs the mean of its cells x its length. Without, a path costs the sum
    of its cells.
    """
    if costs.ndim == 1:
        in_row = np.column_stack([np.zeros(len(offsets), int), offsets])
        found = flood(costs[None], [(0, *it) for it in starts], in_row, sampling and (1, *sampling))
        return found[0][0], found[1][0]
    board, unit = passable(costs)
    if costs.ndim > 2:
        walls = [(0, 0), (0, 0), *((0, int(it)) for it in abs(offsets[:, 2:]).max(axis=0))]
        board = board.astype(np.result_type(board, np.float32), copy=False)
        board = np.pad(board, walls, constant_values=np.inf)
    strides = [math.prod(board.shape[axis + 1 :]) for axis in range(1, board.ndim)]
    moves = list(zip(offsets[:, 0].tolist(), (offsets[:, 1:] @ strides).tolist()))
    charges = {"charge": "cells"} if sampling is None else _by_length(offsets, moves, sampling)
    solver = Compiled(recipe_of(board.reshape(len(board), -1), {"moves": moves, **charges})).native

    cells = np.ravel_multi_index(tuple(zip(*starts)), board.shape)
    paid = [float(board[it]) if sampling is None else 0.0 for it in starts]
    field, last_moves = _native.last_moves(solver, cells.astype(np.uintp), paid, moves)
    if unit != 1:
        with np.errstate(over="ignore"):
            field *= unit
        last_moves[field == np.inf] = UNREACHED
    inside = tuple(map(slice, costs.shape))
    return field.reshape(board.shape)[inside], last_moves.reshape(board.shape)[inside]


def passable(costs: NDArray[Any]) -> tuple[NDArray[Any], float]:
    """The costs with negative ones blocked, and in a unit that keeps huge ones within range."""
    if costs.dtype.kind == "b":
        return costs.astype(np.uint8), 1.0
    if not costs.min() >= 0:
        costs = np.where(costs >= 0, costs, np.inf)
    top = float(costs.max())
    if top == math.inf:
        top = float(costs.max(initial=0, where=costs < np.inf))
    if top * costs.size < 2**52:
        return costs, 1.0
    unit = 2.0 ** (math.frexp(top)[1] - _SAFE_BITS)
    return costs.astype(np.float64) / unit, unit


def _by_length(
    offsets: NDArray[Any], moves: Sequence[tuple[int, int]], sampling: Sequence[float]
) -> dict[str, object]:
    """The keywords that charge a step the mean of its cells x the length of its offset."""
    if len(sampling) == 2:
        return {"charge": "mean", "cell_size": sampling}
    spans = np.linalg.norm(offsets[:, 1:] * sampling[1:], axis=1).tolist()
    by_cols = {cols: span for (_, cols), span in zip(moves, spans)}
    across = "".join(f"{span} if east == {cols} else " for cols, span in by_cols.items()) + "inf"
    return {"terrain": f"weight * hypot(north, {across})", "cell_size": (sampling[0], 1)}
