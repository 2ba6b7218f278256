"""`bends`, with an `accept` that reads the cell."""

from bends import step

__all__ = ["accept", "step"]


def accept(here: int) -> bool:
    return here > 0
