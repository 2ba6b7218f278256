"""A 1 x 1 x 2 block, whose cell is its top left one."""

from collections.abc import Callable

Move = tuple[int, int]

ROLLS = {
    "upright": {(0, 1): "row", (0, -2): "row", (1, 0): "column", (-2, 0): "column"},
    "row": {(0, 2): "upright", (0, -1): "upright", (1, 0): "row", (-1, 0): "row"},
    "column": {(2, 0): "upright", (-1, 0): "upright", (0, 1): "column", (0, -1): "column"},
}
OTHER_HALF = {"upright": (0, 0), "row": (0, 1), "column": (1, 0)}

MOVES = sorted({move for rolls in ROLLS.values() for move in rolls})
START = "upright"


def step(state: str, move: Move, near: Callable[[int, int], object]) -> tuple[str, int] | None:
    pose = ROLLS[state].get(move)
    if pose and near(*OTHER_HALF[pose]) is not None:
        return pose, 1
    return None


def accept(state: str) -> bool:
    return state == "upright"
