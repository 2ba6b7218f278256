"""A dash of up to 1000 cells in a straight line costs 1."""

Move = tuple[int, int]
State = tuple[Move, int]

START = (0, 0), 0


def step(state: State, move: Move) -> tuple[State, int]:
    heading, run = state
    return ((move, run + 1), 0) if move == heading and run < 1000 else ((move, 1), 1)
