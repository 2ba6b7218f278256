"""Go from S to G in a tower, a minute for each step along a floor, up or down.

The input is the number of towers. Each has `floors rows cols`, and then its floors, one below
another. For each, print `Case N: MINUTES`, or `Case N: no way`.
"""


def read(text):
    words = iter(text.split())
    for _ in range(int(next(words))):
        floors, rows, _ = (int(next(words)) for _ in range(3))
        yield {"board": [[list(next(words)) for _ in range(rows)] for _ in range(floors)]}


def answer(cost, case):
    return f"Case {case}: {'no way' if cost is None else cost}"


def generate(rng, size):
    lines = [str(count := rng.randint(1, 3))]
    for _ in range(count):
        floors, rows, cols = (rng.randint(least, 2 + size // 10) for least in (1, 1, 2))
        tower = [[rng.choice("..#") for _ in range(cols)] for _ in range(floors * rows)]
        tower[0][0], tower[-1][-1] = "S", "G"
        lines += [f"{floors} {rows} {cols}", *map("".join, tower)]
    return "\n".join(lines)
