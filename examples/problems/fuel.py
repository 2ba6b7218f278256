"""Drive from S to G in the fewest steps. A step burns one unit of fuel, and F fills the tank.

The input is `rows cols tank`, and then the map. The tank starts full. Print the steps, or -1.
"""


def start(tank=1):
    return tank


def step(state, there, tank=1):
    if state > 0:
        return (tank if there == "F" else state - 1), 1


def read(text):
    _, _, tank, *rows = text.split()
    return {"board": rows, "start": "S", "goal": "G", "settings": {"tank": int(tank)}}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 3), rng.randint(2, 2 + size // 3)
    land = [[rng.choice("......#F") for _ in range(cols)] for _ in range(rows)]
    land[0][0], land[-1][-1] = "S", "G"
    return f"{rows} {cols} {rng.randint(1, 3 + size // 10)}\n" + "\n".join(map("".join, land))
