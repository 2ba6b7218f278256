"""Floors are moments, so every move goes one floor up. Waiting is a move too."""

MOVES = [(1, 0, 0), (1, -1, 0), (1, 0, 1), (1, 1, 0), (1, 0, -1)]


def step():
    return None, 1
