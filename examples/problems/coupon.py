"""Walk from the top left to the bottom right, paying for each cell entered. One cell is free.

The input is `rows cols`, and then the prices. Print the least total.
"""

START = "coupon"


def step(state, there):
    paying = [(state, there)]
    return paying + [("spent", 0)] if state == "coupon" else paying


def read(text):
    _, *rows = text.splitlines()
    return {"board": [[int(price) for price in row.split()] for row in rows]}


def generate(rng, size):
    rows, cols = rng.randint(1, 1 + size // 3), rng.randint(1, 1 + size // 3)
    lines = [" ".join(str(rng.randint(1, 9)) for _ in range(cols)) for _ in range(rows)]
    return f"{rows} {cols}\n" + "\n".join(lines)
