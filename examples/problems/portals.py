"""Cross a maze from S to G in the fewest moves. A jump between two equal small letters is one move.

The input is `rows cols`, and then the maze. Print the moves, or -1.
"""


def read(text):
    return {"board": text.split()[2:], "start": "S", "goal": "G", "link": "a..z"}


def generate(rng, size):
    rows, cols = rng.randint(1, 2 + size // 3), rng.randint(2, 2 + size // 3)
    maze = [rng.choices(".#abcde", [20, 15, 1, 1, 1, 1, 1], k=cols) for _ in range(rows)]
    maze[0][0], maze[-1][-1] = "S", "G"
    return f"{rows} {cols}\n" + "\n".join(map("".join, maze))
