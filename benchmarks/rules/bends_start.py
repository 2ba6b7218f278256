"""`bends`, with a `start` that reads the position."""

from bends import Move, step

__all__ = ["start", "step"]


def start(at: tuple[int, int]) -> Move | None:
    return None if at[0] == 0 else (1, 0)
