"""Cross a maze from S to G in the fewest steps, breaking through at most k walls.

The input is `rows cols k`, and then the maze. Print the steps, or -1.
"""

START = 0  # The walls broken so far.
THROUGH_WALLS = True


def step(state, wall, k=0):
    if state + wall <= k:
        return state + wall, 1


def read(text):
    _, _, k, *rows = text.split()
    return {"board": rows, "start": "S", "goal": "G", "settings": {"k": int(k)}}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 2), rng.randint(2, 2 + size // 2)
    maze = [[rng.choice("...##") for _ in range(cols)] for _ in range(rows)]
    maze[0][0], maze[-1][-1] = "S", "G"
    return f"{rows} {cols} {rng.randint(0, 1 + size // 10)}\n" + "\n".join(map("".join, maze))
