"""Each cell has a sign that points to a neighbour. Turn the fewest signs so that they lead from the
top left to the bottom right.

The input is `rows cols`, and then the signs. Print how many to turn.
"""

SIGNS = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}


def step(move, here):
    return None, 0 if SIGNS[here] == move else 1


def read(text):
    return {"board": text.split()[2:]}


def generate(rng, size):
    rows, cols = rng.randint(1, 1 + size // 2), rng.randint(1, 1 + size // 2)
    lines = ["".join(rng.choices("^>v<", k=cols)) for _ in range(rows)]
    return f"{rows} {cols}\n" + "\n".join(lines)
