"""Roll a die from S to G. Each roll costs the face that comes on top.

It starts with 1 on top, 2 to the north and 3 to the east, and opposite faces add up to 7. The input
is `rows cols`, and then the table, where `#` is a hole. Print the least total, or -1.
"""

START = 1, 2, 3


def step(state, move):
    top, north, east = state
    if move[0]:
        rolled = (north, 7 - top, east) if move[0] > 0 else (7 - north, top, east)
    else:
        rolled = (7 - east, north, top) if move[1] > 0 else (east, north, 7 - top)
    return rolled, rolled[0]


def read(text):
    return {"board": text.split()[2:], "start": "S", "goal": "G"}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 4), rng.randint(2, 2 + size // 4)
    table = [[rng.choice(".....#") for _ in range(cols)] for _ in range(rows)]
    table[0][0], table[-1][-1] = "S", "G"
    return f"{rows} {cols}\n" + "\n".join(map("".join, table))
