"""Push a cart from the top left to the bottom right, paying the digit of each cell entered.

It cannot reverse, or take more than k steps in a straight line. The input is `rows cols k`, and
then the digits. Print the least total, or -1.
"""

START = (0, 0), 0  # The heading, and the steps taken on it.


def step(state, move, terrain, k=3):
    heading, run = state
    run = run + 1 if move == heading else 1
    if run <= k and heading != (-move[0], -move[1]):
        return (move, run), terrain


def read(text):
    _, _, k, *rows = text.split()
    return {"board": rows, "settings": {"k": int(k)}}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 3), rng.randint(1, 2 + size // 3)
    lines = ["".join(rng.choices("123456789", k=cols)) for _ in range(rows)]
    return f"{rows} {cols} {rng.randint(1, 3)}\n" + "\n".join(lines)
