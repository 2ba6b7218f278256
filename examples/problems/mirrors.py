"""A beam leaves S in any straight direction. Bring it to G with the fewest mirrors.

A mirror turns it by a right angle, and `#` stops it. The input is `rows cols`, and then the room.
Print the number of mirrors, or -1.
"""


def step(state, move):
    if state != (-move[0], -move[1]):
        return move, 0 if state in (None, move) else 1


def read(text):
    return {"board": text.split()[2:], "start": "S", "goal": "G"}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 2), rng.randint(2, 2 + size // 2)
    room = [[rng.choice("....#") for _ in range(cols)] for _ in range(rows)]
    room[0][0], room[-1][-1] = "S", "G"
    return f"{rows} {cols}\n" + "\n".join(map("".join, room))
