"""Every change of direction costs 5."""

Move = tuple[int, int]


def step(state: Move | None, move: Move, terrain: float) -> tuple[Move, float]:
    return move, terrain + (0 if state in (None, move) else 5)
