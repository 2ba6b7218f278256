"""Take a knight from one square to another in the fewest moves. It may not land on a pawn.

The input is `side pawns`, and then `row col`, from 1, of the start, the goal and each pawn. Print
the moves, or -1, as also when a pawn stands on the start or the goal.
"""

MOVES = "knight"
CORNERS = "cut"  # It jumps over pawns.
CHARGE = "steps"


def read(text):
    side, _, *numbers = map(int, text.split())
    start, goal, *pawns = [(row - 1, col - 1) for row, col in zip(numbers[::2], numbers[1::2])]
    board = [["."] * side for _ in range(side)]
    for row, col in pawns:
        board[row][col] = "#"
    return {"board": board, "start": start, "goal": goal}


def generate(rng, size):
    side, pawns = rng.randint(1, 3 + size // 2), rng.randint(0, size)
    squares = [f"{rng.randint(1, side)} {rng.randint(1, side)}" for _ in range(2 + pawns)]
    return f"{side} {pawns}\n" + "\n".join(squares)
