"""A block of 1 x 1 x 2 rolls over its edges, and must end upright. Its cell is its top left."""

UPRIGHT, TALL, WIDE = (0, 0), (1, 0), (0, 1)  # Where its other half lies.
ROLLS = {
    UPRIGHT: {(-2, 0): TALL, (1, 0): TALL, (0, -2): WIDE, (0, 1): WIDE},
    TALL: {(-1, 0): UPRIGHT, (2, 0): UPRIGHT, (0, -1): TALL, (0, 1): TALL},
    WIDE: {(-1, 0): WIDE, (1, 0): WIDE, (0, -1): UPRIGHT, (0, 2): UPRIGHT},
}
START = UPRIGHT
MOVES = sorted({move for rolls in ROLLS.values() for move in rolls})


def step(state, move, near):
    rolled = ROLLS[state].get(move)
    if rolled and near(*rolled) is not None:
        return rolled, 1


def accept(state):
    return state == UPRIGHT
