"""The built-in rule `curves` again, for the released build, which lacks it."""

import math

Move = tuple[int, int]
# The heading, and the straight to spare.
State = tuple[Move | None, float]

START = None, 0.0
MAX_ANGLE = math.radians(45)
TOLERANCE = 1e-6


def step(
    state: State, move: Move, length: float, terrain: float, radius: float = 0
) -> tuple[State, float] | None:
    heading, spare = state
    if heading is not None and heading != move:
        turned = complex(*move) / complex(*heading)
        angle = abs(math.atan2(turned.imag, turned.real))
        needed = radius * math.tan(angle / 2)
        if angle > MAX_ANGLE + TOLERANCE or spare < needed - TOLERANCE:
            return None
        spare = -needed
    return (move, round(min(spare + length, radius * math.tan(MAX_ANGLE / 2)), 9)), terrain


def accept(state: State) -> bool:
    return state[1] >= -TOLERANCE
