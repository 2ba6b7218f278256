"""Where the chunks of a board lie, and how each is joined to the edges of its neighbours.

    +-------------------+
    |       halo        |    A *window* is a chunk with a halo of its neighbours' cells.
    |   +-----------+   |    The *ring* is the part of the halo within one move of the chunk,
    |   |   ring    |   |    and the *edge* is the part of the chunk within one move of the halo.
    |   |  +-----+  |   |    So a chunk's edge on one side is the ring of its neighbour there,
    |   |  |chunk|  |   |    on the opposite side.

An edge of the board that wraps only makes more neighbours, and a chunk may be its own.
"""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Pair: TypeAlias = tuple[int, int]
Side: TypeAlias = tuple[int, int]
"""The `(drow, dcol)` from a chunk to a neighbour."""
Rim: TypeAlias = dict[Side, list[NDArray[Any]]]
"""On each side of a chunk, as much of each raster as a neighbour's halo takes."""

STRAIGHT_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SIDES = (*STRAIGHT_SIDES, (-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True)
class Chunk:
    origin: Pair
    shape: Pair
    neighbours: Mapping[Side, Pair]
    """The index of each."""


def laid_out(sizes: Sequence[Sequence[int]], wraps: Sequence[bool]) -> dict[Pair, Chunk]:
    """The chunks by index, given their sizes along each axis."""
    firsts = [[0, *itertools.accumulate(axis)] for axis in sizes]

    def moved(axis: int, index: int) -> int:
        return index % len(sizes[axis]) if wraps[axis] else index

    indices = dict.fromkeys(itertools.product(range(len(sizes[0])), range(len(sizes[1]))))
    chunks = {}
    for row, col in indices:
        around = {side: (moved(0, row + side[0]), moved(1, col + side[1])) for side in _SIDES}
        chunks[row, col] = Chunk(
            (firsts[0][row], firsts[1][col]),
            (sizes[0][row], sizes[1][col]),
            {side: index for side, index in around.items() if index in indices},
        )
    return chunks


def opposite(side: Side) -> Side:
    return -side[0], -side[1]


def band(shape: Pair, side: Side, depth: int, is_outside: bool = False) -> tuple[slice, slice]:
    """The cells along a side, counted from the chunk's first."""
    shift = depth if is_outside else 0
    rows, cols = (
        [(-shift, depth - shift), (0, size), (size - depth + shift, size + shift)][way + 1]
        for way, size in zip(side, shape)
    )
    return slice(*rows), slice(*cols)


def rim(blocks: Sequence[NDArray[Any]], halo: int) -> Rim:
    """It is all that travels between workers."""
    rows, cols = blocks[0].shape
    bands = {side: band((rows, cols), side, halo) for side in _SIDES}
    return {side: [it[cells].copy() for it in blocks] for side, cells in bands.items()}


def windows(blocks: Sequence[NDArray[Any]], rims: Mapping[Side, Rim]) -> list[NDArray[Any]]:
    """Each of a chunk's rasters with its halo, from the rims of its neighbours."""
    pieces = {side: it[opposite(side)] for side, it in rims.items()}
    pieces[0, 0] = list(blocks)
    rows, cols = (sorted(set(ways)) for ways in zip(*pieces))
    return [
        np.block([[pieces[row, col][raster] for col in cols] for row in rows])
        for raster in range(len(blocks))
    ]
