"""Escape from S to any exit X. A door A, B or C opens only once its key a, b or c is picked up.

The input is `rows cols`, and then the map, which has every key. Print the steps, or TRAPPED.
"""


def read(text):
    _, _, *rows = text.split()
    return {"board": rows, "start": "S", "goal": "X", "rule": "keys"}


def answer(cost):
    return "TRAPPED" if cost is None else cost


def generate(rng, size):
    rows, cols = rng.randint(2, 2 + size // 4), rng.randint(3, 3 + size // 4)
    cells = [rng.choice("....##ABC") for _ in range(rows * cols)]
    for place, mark in zip(rng.sample(range(rows * cols), 6), "SXXabc"):
        cells[place] = mark
    lines = ["".join(cells[row * cols : (row + 1) * cols]) for row in range(rows)]
    return f"{rows} {cols}\n" + "\n".join(lines)
