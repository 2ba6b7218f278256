"""Wade from S to G, a step each minute, never standing still. A `#` is a pool that drains for a
moment every k minutes, and may be entered only then.

The input is `rows cols k`, and then the shore. Print the minutes, or -1.
"""

START = 0  # The clock, modulo k. It has no rank: a walker who cannot wait may arrive too early.
THROUGH_WALLS = True


def step(state, wall, k=2):
    clock = (state + 1) % k
    if clock == 0 or not wall:
        return clock, 1


def read(text):
    _, _, k, *rows = text.split()
    return {"board": rows, "start": "S", "goal": "G", "settings": {"k": int(k)}}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 3), rng.randint(2, 2 + size // 3)
    shore = [[rng.choice("..#") for _ in range(cols)] for _ in range(rows)]
    shore[0][0], shore[-1][-1] = "S", "G"
    return f"{rows} {cols} {rng.randint(2, 7)}\n" + "\n".join(map("".join, shore))
